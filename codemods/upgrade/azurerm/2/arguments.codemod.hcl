# Arguments that azurerm 2 renamed, restructured or removed.
codemod "azurerm-2-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/2.0.0/docs/guides/2.0-upgrade-guide"
  safety = "safe"

  provider "azurerm" {
    # A block with only an `alias` may be a proxy configuration, which must stay empty.
    group {
      when    = absent(_BLOCK.alias) || present(_BLOCK.subscription_id) || present(_BLOCK.client_id) || present(_BLOCK.tenant_id)
      message = "the azurerm provider requires a `features` block"

      add {
        features {}
      }
    }
  }

  resource "azurerm_api_management" {
    block "sku" {
      replace_with {
        sku_name = "${_VALUE.name}_${coalesce(_VALUE.capacity, 1)}"
      }
    }
  }

  resource "azurerm_automation_account" {
    block "sku" {
      replace_with { sku_name = coalesce(_VALUE.name, "Basic") }
    }
  }

  resource "azurerm_key_vault" "azurerm_notification_hub_namespace" "azurerm_relay_namespace" {
    block "sku" {
      replace_with { sku_name = _VALUE.name }
    }

    read "sku.name" { move_to = "sku_name" }
  }

  resource "azurerm_cognitive_account" {
    block "sku" {
      attribute "tier" { remove = true }
      replace_with { sku_name = _VALUE.name }
    }

    read "sku.name" { move_to = "sku_name" }
  }

  resource "azurerm_postgresql_server" "azurerm_mariadb_server" "azurerm_mysql_server" {
    block "sku" {
      attribute "capacity" { remove = true }
      attribute "family" { remove = true }
      attribute "tier" { remove = true }
      replace_with { sku_name = _VALUE.name }
    }

    read "sku.name" { move_to = "sku_name" }
  }

  resource "azurerm_api_management" {
    # The old names were misleading: `true` enabled the protocol, so the value is not inverted.
    in "security" {
      attribute "disable_backend_ssl30" { rename = "enable_backend_ssl30" }
      attribute "disable_backend_tls10" { rename = "enable_backend_tls10" }
      attribute "disable_backend_tls11" { rename = "enable_backend_tls11" }
      attribute "disable_frontend_ssl30" { rename = "enable_frontend_ssl30" }
      attribute "disable_frontend_tls10" { rename = "enable_frontend_tls10" }
      attribute "disable_frontend_tls11" { rename = "enable_frontend_tls11" }
      attribute "disable_triple_des_ciphers" { rename = "enable_triple_des_ciphers" }
      attribute "disable_triple_des_chipers" { rename = "enable_triple_des_ciphers" }
    }
  }

  resource "azurerm_app_service" "azurerm_app_service_slot" {
    attribute "site_config.virtual_network_name" {
      remove = true
      safety = "unsafe"
      help   = "use azurerm_app_service_virtual_network_swift_connection"
    }

    in "site_config.ip_restriction" {
      sequence {
        when    = present(_BLOCK.subnet_mask)
        message = "`ip_address` is now in CIDR notation, and `subnet_mask` was removed"

        attribute "ip_address" {
          value     = "${_VALUE}/${sum([for octet in split(".", _BLOCK.subnet_mask) : index(["0", "128", "192", "224", "240", "248", "252", "254", "255"], octet)])}"
          keep_null = false
        }

        attribute "subnet_mask" { remove = true }
      }
    }
  }

  resource "azurerm_function_app" {
    attribute "site_config.virtual_network_name" {
      remove = true
      safety = "unsafe"
      help   = "use azurerm_app_service_virtual_network_swift_connection"
    }

    attribute "site_config.ip_restriction.subnet_id" { rename = "virtual_network_subnet_id" }
  }

  resource "azurerm_app_service_plan" {
    block "properties" { flatten = true }
  }

  resource "azurerm_application_gateway" {
    attribute "backend_address_pool.fqdn_list" { rename = "fqdns" }
    attribute "backend_address_pool.ip_address_list" { rename = "ip_addresses" }
    attribute "disabled_ssl_protocols" { move_to = "ssl_policy.disabled_protocols" }

    attribute "identity.type" {
      default         = "UserAssigned"
      only_when_older = false
    }

    read "frontend_port" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "redirect_configuration" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "request_routing_rule" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }
  }

  resource "azurerm_automation_credential" "azurerm_automation_runbook" "azurerm_automation_schedule" {
    attribute "account_name" { rename = "automation_account_name" }
  }

  resource "azurerm_container_group" {
    in "container" {
      attribute "command" {
        rename = "commands"
        value  = _VALUE == "" ? null : split(" ", _VALUE)
      }

      attribute "port" {
        also_remove = ["protocol"]

        replace_with {
          ports {
            port     = _VALUE
            protocol = upper(_BLOCK.protocol)
          }
        }
      }

      attribute "protocol" {
        when   = absent(_BLOCK.port)
        remove = true
      }
    }
  }

  resource "azurerm_container_registry" {
    block "storage_account" {
      remove = true
      safety = "unsafe"
      help   = "only the retired Classic SKU used a storage account"
    }
  }

  resource "azurerm_cosmosdb_account" {
    block "failover_policy" {
      rename = "geo_location"

      attribute "priority" { rename = "failover_priority" }
    }
  }

  resource "azurerm_cosmosdb_mongo_collection" {
    block "indexes" {
      remove = true
      safety = "unsafe"
      help   = "the configuration no longer declares these indexes; check the collection's indexes in the plan"
    }
  }

  resource "azurerm_dns_ns_record" {
    block "record" {
      rename  = "records"
      to_list = true
      element = _VALUE.nsdname
    }
  }

  resource "azurerm_dns_zone" {
    attribute "zone_type" {
      when   = lower(_VALUE) == "public"
      remove = true
      help   = "a private zone is now an azurerm_private_dns_zone"
    }
  }

  resource "azurerm_eventhub" "azurerm_eventhub_authorization_rule" "azurerm_eventhub_consumer_group" "azurerm_eventhub_namespace_authorization_rule" {
    attribute "location" { remove = true }
  }

  resource "azurerm_lb_backend_address_pool" "azurerm_lb_nat_pool" "azurerm_lb_nat_rule" "azurerm_lb_probe" "azurerm_lb_rule" {
    attribute "location" { remove = true }
  }

  resource "azurerm_servicebus_queue" "azurerm_servicebus_subscription" "azurerm_servicebus_topic" {
    attribute "location" { remove = true }
  }

  resource "azurerm_eventhub_namespace" {
    attribute "kafka_enabled" { remove = true }
  }

  resource "azurerm_eventgrid_domain" {
    attribute "input_schema" {
      map    = { CloudEventV01Schema = "CloudEventSchemaV1_0" }
      safety = "unsafe"
    }
  }

  resource "azurerm_eventgrid_event_subscription" {
    attribute "event_delivery_schema" {
      map    = { CloudEventV01Schema = "CloudEventSchemaV1_0" }
      safety = "unsafe"
    }
  }

  resource "azurerm_firewall" {
    attribute "ip_configuration.internal_public_ip_address_id" { rename = "public_ip_address_id" }
  }

  resource "azurerm_frontdoor" {
    in "frontend_endpoint" {
      attribute "custom_https_provisioning_enabled" {
        when   = !_VALUE
        remove = true
        help   = "custom HTTPS is now an azurerm_frontdoor_custom_https_configuration"
      }
    }
  }

  resource "azurerm_iothub" "azurerm_iothub_dps" {
    attribute "sku.tier" { remove = true }
  }

  resource "azurerm_key_vault_access_policy" {
    attribute "vault_name" {
      rename      = "key_vault_id"
      id_of       = "azurerm_key_vault"
      also_remove = ["resource_group_name"]

      data_source "azurerm_key_vault" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_key_vault_secret" "azurerm_key_vault_certificate" "azurerm_key_vault_key" {
    attribute "vault_uri" {
      rename         = "key_vault_id"
      id_of          = "azurerm_key_vault"
      name_attribute = "vault_uri"
    }
  }

  data "azurerm_key_vault_secret" "azurerm_key_vault_key" {
    attribute "vault_uri" {
      rename         = "key_vault_id"
      id_of          = "azurerm_key_vault"
      name_attribute = "vault_uri"
    }
  }

  resource "azurerm_kubernetes_cluster" {
    # `fqdn` is never set, so the condition only rejects a cluster with more than one pool.
    block "agent_pool_profile" {
      rename = "default_node_pool"
      when   = _BLOCK.agent_pool_profile.fqdn == null
      safety = "unsafe"
      help   = "the default `type` is now VirtualMachineScaleSets, which replaces an AvailabilitySet cluster; each further pool is an azurerm_kubernetes_cluster_node_pool"

      attribute "count" { default = 1 }
      attribute "count" { rename = "node_count" }
      attribute "os_type" { remove = true }
    }
  }

  resource "azurerm_log_analytics_linked_service" {
    block "linked_service_properties" { flatten = true }
  }

  resource "azurerm_mssql_elasticpool" {
    read "elastic_pool_properties.max_size_bytes" { move_to = "max_size_bytes" }
    read "elastic_pool_properties.zone_redundant" { move_to = "zone_redundant" }
    read "elastic_pool_properties.license_type" { move_to = "license_type" }
  }

  resource "azurerm_network_interface" {
    attribute "internal_fqdn" { remove = true }
  }

  resource "azurerm_network_interface_application_security_group_association" {
    attribute "ip_configuration_name" {
      remove = true
      safety = "unsafe"
      help   = "the association now covers every IP configuration of the interface"
    }
  }

  resource "azurerm_public_ip" {
    attribute "public_ip_address_allocation" {
      rename    = "allocation_method"
      recase    = ["Static", "Dynamic"]
      keep_null = false
    }
  }

  resource "azurerm_servicebus_queue" {
    attribute "support_ordering" { remove = true }
  }

  resource "azurerm_servicebus_subscription" {
    attribute "dead_lettering_on_filter_evaluation_exceptions" { remove = true }
  }

  resource "azurerm_servicebus_topic" {
    attribute "enable_filtering_messages_before_publishing" { remove = true }
  }

  resource "azurerm_storage_account" {
    attribute "account_type" {
      when      = absent(_BLOCK.account_tier)
      keep_null = false

      replace_with {
        account_tier             = split("_", _VALUE)[0]
        account_replication_type = split("_", _VALUE)[1]
      }
    }

    attribute "account_type" {
      when   = present(_BLOCK.account_tier)
      remove = true
    }

    attribute "enable_blob_encryption" {
      remove      = true
      unsafe_when = _BLOCK.enable_blob_encryption != true
      help        = "azurerm 2 cannot disable blob encryption"
    }

    attribute "enable_file_encryption" {
      remove      = true
      unsafe_when = _BLOCK.enable_file_encryption != true
      help        = "azurerm 2 cannot disable file encryption"
    }

    attribute "account_encryption_source" {
      when   = _VALUE == "Microsoft.Storage"
      remove = true
      help   = "a Key Vault key is now an azurerm_storage_account_customer_managed_key"
    }
  }

  resource "azurerm_storage_container" "azurerm_storage_blob" "azurerm_storage_queue" "azurerm_storage_share" "azurerm_storage_table" {
    attribute "resource_group_name" { remove = true }
  }

  resource "azurerm_storage_blob" {
    attribute "attempts" { remove = true }
  }

  resource "azurerm_virtual_machine_extension" {
    attribute "virtual_machine_name" {
      rename = "virtual_machine_id"
      id_of = [
        "azurerm_linux_virtual_machine", "azurerm_windows_virtual_machine", "azurerm_virtual_machine",
      ]
      also_remove = ["resource_group_name"]

      data_source "azurerm_virtual_machine" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }

    attribute "location" { remove = true }

    attribute "resource_group_name" {
      when   = absent(_BLOCK.virtual_machine_name)
      remove = true
    }
  }

  resource "azurerm_virtual_wan" {
    attribute "security_provider_name" { remove = true }
  }

  resource "azurerm_web_application_firewall_policy" {
    group {
      safety  = "unsafe"
      message = "`managed_rules` is now required"
      help    = "the fix enables the OWASP 3.1 rule set"

      add {
        managed_rules {
          managed_rule_set { version = "3.1" }
        }
      }
    }
  }

  data "azurerm_client_config" {
    read "service_principal_application_id" { rename = "client_id" }
    read "service_principal_object_id" { rename = "object_id" }
  }

  data "azurerm_firewall" {
    read "ip_configuration.internal_public_ip_address_id" { rename = "public_ip_address_id" }
  }

  data "azurerm_key_vault" {
    read "sku.name" { move_to = "sku_name" }
  }

  data "azurerm_virtual_network" {
    read "address_spaces" { rename = "address_space" }
  }

  example {
    before = <<-HCL
      provider "azurerm" {
      }
    HCL

    after = <<-HCL
      provider "azurerm" {
        features {}
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_virtual_machine_extension" "example" {
        count                = 2
        name                 = "hostname"
        location             = var.location
        resource_group_name  = var.resource_group_name
        virtual_machine_name = element(data.azurerm_virtual_machine.example.*.name, count.index)
        publisher            = "Microsoft.Azure.Extensions"
        type                 = "CustomScript"
        type_handler_version = "2.0"
      }

      data "azurerm_virtual_machine" "example" {
        count               = 2
        name                = "vm-$${count.index}"
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_virtual_machine_extension" "example" {
        count                = 2
        name                 = "hostname"
        virtual_machine_id   = element(data.azurerm_virtual_machine.example.*.id, count.index)
        publisher            = "Microsoft.Azure.Extensions"
        type                 = "CustomScript"
        type_handler_version = "2.0"
      }

      data "azurerm_virtual_machine" "example" {
        count               = 2
        name                = "vm-$${count.index}"
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        sku {
          name     = "Developer"
          capacity = 1
        }
      }

      resource "azurerm_automation_account" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = "Basic"
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id

        sku {
          name = "standard"
        }
      }

      output "key_vault" {
        sensitive = true
        value = [
          azurerm_key_vault.example.sku[0].name,
        ]
      }

      resource "azurerm_cognitive_account" "example" {
        name                = var.name
        kind                = var.kind
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = "S0"
          tier = var.tier
        }
      }

      output "cognitive_account" {
        sensitive = true
        value = [
          azurerm_cognitive_account.example.sku[0].name,
        ]
      }

      resource "azurerm_postgresql_server" "example" {
        name                         = var.name
        ssl_enforcement              = "Enabled"
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        sku {
          name     = "B_Gen5_2"
          capacity = var.capacity
          family   = var.family
          tier     = var.tier
        }

        storage_profile {
          storage_mb = var.storage_mb
        }
      }

      output "postgresql_server" {
        sensitive = true
        value = [
          azurerm_postgresql_server.example.sku[0].name,
        ]
      }

      resource "azurerm_api_management" "example_2" {
        name                = var.name
        sku_name            = "Developer_1"
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        security {
          disable_backend_ssl30      = false
          disable_backend_tls10      = false
          disable_backend_tls11      = false
          disable_frontend_ssl30     = false
          disable_frontend_tls10     = false
          disable_frontend_tls11     = false
          disable_triple_des_ciphers = false
        }
      }

      resource "azurerm_api_management" "example_3" {
        name                = var.name
        sku_name            = "Developer_1"
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        security {
          disable_triple_des_chipers = true
        }
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          virtual_network_name = var.virtual_network_name

          ip_restriction {
            ip_address  = "10.0.0.0"
            subnet_mask = "255.255.255.0"
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        sku_name = "Developer_1"
      }

      resource "azurerm_automation_account" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku_name = "Basic"
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id

        sku_name = "standard"
      }

      output "key_vault" {
        sensitive = true
        value = [
          azurerm_key_vault.example.sku_name,
        ]
      }

      resource "azurerm_cognitive_account" "example" {
        name                = var.name
        kind                = var.kind
        location            = var.location
        resource_group_name = var.resource_group_name

        sku_name = "S0"
      }

      output "cognitive_account" {
        sensitive = true
        value = [
          azurerm_cognitive_account.example.sku_name,
        ]
      }

      resource "azurerm_postgresql_server" "example" {
        name                         = var.name
        ssl_enforcement              = "Enabled"
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        sku_name = "B_Gen5_2"

        storage_profile {
          storage_mb = var.storage_mb
        }
      }

      output "postgresql_server" {
        sensitive = true
        value = [
          azurerm_postgresql_server.example.sku_name,
        ]
      }

      resource "azurerm_api_management" "example_2" {
        name                = var.name
        sku_name            = "Developer_1"
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        security {
          enable_backend_ssl30      = false
          enable_backend_tls10      = false
          enable_backend_tls11      = false
          enable_frontend_ssl30     = false
          enable_frontend_tls10     = false
          enable_frontend_tls11     = false
          enable_triple_des_ciphers = false
        }
      }

      resource "azurerm_api_management" "example_3" {
        name                = var.name
        sku_name            = "Developer_1"
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name

        security {
          enable_triple_des_ciphers = true
        }
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          ip_restriction {
            ip_address = "10.0.0.0/24"
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_storage_account" "parent" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_function_app" "example" {
        name                      = var.name
        storage_connection_string = azurerm_storage_account.parent.primary_connection_string
        app_service_plan_id       = var.app_service_plan_id
        location                  = var.location
        resource_group_name       = var.resource_group_name

        site_config {
          virtual_network_name = var.virtual_network_name

          ip_restriction {
            subnet_id = var.subnet_id
          }
        }
      }

      resource "azurerm_app_service_plan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        properties {
          reserved = true
        }

        sku {
          size = var.size
          tier = var.tier
        }
      }

      resource "azurerm_application_gateway" "example" {
        name                   = var.name
        disabled_ssl_protocols = var.disabled_ssl_protocols
        location               = var.location
        resource_group_name    = var.resource_group_name

        backend_address_pool {
          name            = var.name
          fqdn_list       = var.fqdn_list
          ip_address_list = var.ip_address_list
        }

        identity {
          identity_ids = var.identity_ids
        }

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = var.cookie_based_affinity
          port                  = var.port
          protocol              = var.protocol
        }

        frontend_ip_configuration {
          name = var.name
        }

        frontend_port {
          name = var.name
          port = var.port
        }

        gateway_ip_configuration {
          name      = var.name
          subnet_id = var.subnet_id
        }

        http_listener {
          name                           = var.name
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
          protocol                       = var.protocol
        }

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }

        sku {
          name = var.name
          tier = var.tier
        }
      }

      output "application_gateway" {
        sensitive = true
        value = [
          azurerm_application_gateway.example.frontend_port[0],
          azurerm_application_gateway.example.redirect_configuration[0],
          azurerm_application_gateway.example.request_routing_rule[0],
        ]
      }

      resource "azurerm_automation_credential" "example" {
        name                = var.name
        account_name        = var.account_name
        password            = var.password
        resource_group_name = var.resource_group_name
        username            = var.username
      }

      resource "azurerm_container_group" "example" {
        name                = var.name
        location            = var.location
        os_type             = var.os_type
        resource_group_name = var.resource_group_name

        container {
          name     = var.name
          command  = "sleep 60"
          port     = 80
          protocol = "tcp"
          cpu      = var.cpu
          image    = var.image
          memory   = var.memory
        }
      }

      resource "azurerm_container_group" "example_2" {
        name                = var.name
        location            = var.location
        os_type             = var.os_type
        resource_group_name = var.resource_group_name

        container {
          name     = var.name
          protocol = "tcp"
          cpu      = var.cpu
          image    = var.image
          memory   = var.memory
        }
      }

      resource "azurerm_container_registry" "example" {
        name                = var.name
        sku                 = "Basic"
        location            = var.location
        resource_group_name = var.resource_group_name

        storage_account {
          name       = var.name
          access_key = var.access_key
        }
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        failover_policy {
          priority = var.priority
          location = var.location
        }

        consistency_policy {
          consistency_level = var.consistency_level
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_storage_account" "parent" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_function_app" "example" {
        name                      = var.name
        storage_connection_string = azurerm_storage_account.parent.primary_connection_string
        app_service_plan_id       = var.app_service_plan_id
        location                  = var.location
        resource_group_name       = var.resource_group_name

        site_config {
          ip_restriction {
            virtual_network_subnet_id = var.subnet_id
          }
        }
      }

      resource "azurerm_app_service_plan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        reserved = true

        sku {
          size = var.size
          tier = var.tier
        }
      }

      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        backend_address_pool {
          name         = var.name
          fqdns        = var.fqdn_list
          ip_addresses = var.ip_address_list
        }

        identity {
          identity_ids = var.identity_ids
          type         = "UserAssigned"
        }

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = var.cookie_based_affinity
          port                  = var.port
          protocol              = var.protocol
        }

        frontend_ip_configuration {
          name = var.name
        }

        frontend_port {
          name = var.name
          port = var.port
        }

        gateway_ip_configuration {
          name      = var.name
          subnet_id = var.subnet_id
        }

        http_listener {
          name                           = var.name
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
          protocol                       = var.protocol
        }

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }

        sku {
          name = var.name
          tier = var.tier
        }

        ssl_policy {
          disabled_protocols = var.disabled_ssl_protocols
        }
      }

      output "application_gateway" {
        sensitive = true
        value = [
          tolist(azurerm_application_gateway.example.frontend_port)[0],
          tolist(azurerm_application_gateway.example.redirect_configuration)[0],
          tolist(azurerm_application_gateway.example.request_routing_rule)[0],
        ]
      }

      resource "azurerm_automation_credential" "example" {
        name                    = var.name
        automation_account_name = var.account_name
        password                = var.password
        resource_group_name     = var.resource_group_name
        username                = var.username
      }

      resource "azurerm_container_group" "example" {
        name                = var.name
        location            = var.location
        os_type             = var.os_type
        resource_group_name = var.resource_group_name

        container {
          name     = var.name
          commands = ["sleep", "60"]
          cpu      = var.cpu
          image    = var.image
          memory   = var.memory

          ports {
            port     = 80
            protocol = "TCP"
          }
        }
      }

      resource "azurerm_container_group" "example_2" {
        name                = var.name
        location            = var.location
        os_type             = var.os_type
        resource_group_name = var.resource_group_name

        container {
          name   = var.name
          cpu    = var.cpu
          image  = var.image
          memory = var.memory
        }
      }

      resource "azurerm_container_registry" "example" {
        name                = var.name
        sku                 = "Basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        geo_location {
          failover_priority = var.priority
          location          = var.location
        }

        consistency_policy {
          consistency_level = var.consistency_level
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_cosmosdb_mongo_collection" "example" {
        name                = var.name
        account_name        = var.account_name
        database_name       = var.database_name
        resource_group_name = var.resource_group_name

        indexes {
          key = var.key
        }
      }

      resource "azurerm_dns_ns_record" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        ttl                 = var.ttl
        zone_name           = var.zone_name

        record {
          nsdname = var.nsdname
        }
      }

      resource "azurerm_dns_zone" "example" {
        name                = var.name
        zone_type           = "Public"
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_eventhub" "example" {
        name                = var.name
        location            = var.location
        message_retention   = var.message_retention
        namespace_name      = var.namespace_name
        partition_count     = var.partition_count
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_lb_backend_address_pool" "example" {
        name                = var.name
        location            = var.location
        loadbalancer_id     = var.loadbalancer_id
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                = var.name
        location            = var.location
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        kafka_enabled       = true
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_eventgrid_domain" "example" {
        name                = var.name
        input_schema        = "CloudEventV01Schema"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_cosmosdb_mongo_collection" "example" {
        name                = var.name
        account_name        = var.account_name
        database_name       = var.database_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_dns_ns_record" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        ttl                 = var.ttl
        zone_name           = var.zone_name

        records = [
          var.nsdname,
        ]
      }

      resource "azurerm_dns_zone" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_eventhub" "example" {
        name                = var.name
        message_retention   = var.message_retention
        namespace_name      = var.namespace_name
        partition_count     = var.partition_count
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_lb_backend_address_pool" "example" {
        name                = var.name
        loadbalancer_id     = var.loadbalancer_id
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                = var.name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_eventgrid_domain" "example" {
        name                = var.name
        input_schema        = "CloudEventSchemaV1_0"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_eventgrid_event_subscription" "example" {
        name                  = var.name
        event_delivery_schema = "CloudEventV01Schema"
        scope                 = var.scope
      }

      resource "azurerm_firewall" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = var.name
          internal_public_ip_address_id = var.internal_public_ip_address_id
        }
      }

      resource "azurerm_frontdoor" "example" {
        name                                         = var.name
        enforce_backend_pools_certificate_name_check = var.enforce_backend_pools_certificate_name_check
        location                                     = var.location
        resource_group_name                          = var.resource_group_name

        frontend_endpoint {
          name                              = var.name
          custom_https_provisioning_enabled = false
          host_name                         = var.host_name
        }

        backend_pool {
          name                = var.name
          health_probe_name   = var.health_probe_name
          load_balancing_name = var.load_balancing_name

          backend {
            address     = var.address
            host_header = var.host_header
            http_port   = var.http_port
            https_port  = var.https_port
          }
        }

        backend_pool_health_probe {
          name = var.name
        }

        backend_pool_load_balancing {
          name = var.name
        }

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match
        }
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          tier     = var.tier
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault_access_policy" "example" {
        vault_name          = var.vault_name
        resource_group_name = var.resource_group_name
        object_id           = var.object_id
        tenant_id           = var.tenant_id
      }

      resource "azurerm_key_vault" "parent" {
        name                = var.name
        sku_name            = "standard"
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_key_vault_secret" "example" {
        name      = var.name
        vault_uri = azurerm_key_vault.parent.vault_uri
        value     = var.value
      }

      data "azurerm_key_vault_secret" "existing" {
        name      = var.name
        vault_uri = azurerm_key_vault.parent.vault_uri
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        agent_pool_profile {
          count   = 3
          name    = var.name
          os_type = "Linux"
          vm_size = var.vm_size
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_eventgrid_event_subscription" "example" {
        name                  = var.name
        event_delivery_schema = "CloudEventSchemaV1_0"
        scope                 = var.scope
      }

      resource "azurerm_firewall" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                 = var.name
          public_ip_address_id = var.internal_public_ip_address_id
        }
      }

      resource "azurerm_frontdoor" "example" {
        name                                         = var.name
        enforce_backend_pools_certificate_name_check = var.enforce_backend_pools_certificate_name_check
        location                                     = var.location
        resource_group_name                          = var.resource_group_name

        frontend_endpoint {
          name      = var.name
          host_name = var.host_name
        }

        backend_pool {
          name                = var.name
          health_probe_name   = var.health_probe_name
          load_balancing_name = var.load_balancing_name

          backend {
            address     = var.address
            host_header = var.host_header
            http_port   = var.http_port
            https_port  = var.https_port
          }
        }

        backend_pool_health_probe {
          name = var.name
        }

        backend_pool_load_balancing {
          name = var.name
        }

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match
        }
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault_access_policy" "example" {
        key_vault_id = data.azurerm_key_vault.example.id
        object_id    = var.object_id
        tenant_id    = var.tenant_id
      }

      data "azurerm_key_vault" "example" {
        name                = var.vault_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_key_vault" "parent" {
        name                = var.name
        sku_name            = "standard"
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_key_vault_secret" "example" {
        name         = var.name
        key_vault_id = azurerm_key_vault.parent.id
        value        = var.value
      }

      data "azurerm_key_vault_secret" "existing" {
        name         = var.name
        key_vault_id = azurerm_key_vault.parent.id
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        default_node_pool {
          node_count = 3
          name       = var.name
          vm_size    = var.vm_size
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        agent_pool_profile {
          name    = var.name
          vm_size = var.vm_size
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }

      resource "azurerm_log_analytics_linked_service" "example" {
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name

        linked_service_properties {
          resource_id = var.resource_id
        }
      }

      resource "azurerm_mssql_elasticpool" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        per_database_settings {
          max_capacity = var.max_capacity
          min_capacity = var.min_capacity
        }

        sku {
          name     = var.name
          capacity = var.capacity
          tier     = var.tier
        }
      }

      output "mssql_elasticpool" {
        sensitive = true
        value = [
          azurerm_mssql_elasticpool.example.elastic_pool_properties[0].max_size_bytes,
          azurerm_mssql_elasticpool.example.elastic_pool_properties[0].zone_redundant,
          azurerm_mssql_elasticpool.example.elastic_pool_properties[0].license_type,
        ]
      }

      resource "azurerm_network_interface" "example" {
        name                = var.name
        internal_fqdn       = var.internal_fqdn
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = var.private_ip_address_allocation
        }
      }

      resource "azurerm_network_interface_application_security_group_association" "example" {
        ip_configuration_name         = var.ip_configuration_name
        application_security_group_id = var.application_security_group_id
        network_interface_id          = var.network_interface_id
      }

      resource "azurerm_public_ip" "example" {
        name                         = var.name
        public_ip_address_allocation = "static"
        location                     = var.location
        resource_group_name          = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                = var.name
        support_ordering    = true
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                                           = var.name
        dead_lettering_on_filter_evaluation_exceptions = true
        max_delivery_count                             = var.max_delivery_count
        namespace_name                                 = var.namespace_name
        resource_group_name                            = var.resource_group_name
        topic_name                                     = var.topic_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        default_node_pool {
          name       = var.name
          vm_size    = var.vm_size
          node_count = 1
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }

      resource "azurerm_log_analytics_linked_service" "example" {
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name

        resource_id = var.resource_id
      }

      resource "azurerm_mssql_elasticpool" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        per_database_settings {
          max_capacity = var.max_capacity
          min_capacity = var.min_capacity
        }

        sku {
          name     = var.name
          capacity = var.capacity
          tier     = var.tier
        }
      }

      output "mssql_elasticpool" {
        sensitive = true
        value = [
          azurerm_mssql_elasticpool.example.max_size_bytes,
          azurerm_mssql_elasticpool.example.zone_redundant,
          azurerm_mssql_elasticpool.example.license_type,
        ]
      }

      resource "azurerm_network_interface" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = var.private_ip_address_allocation
        }
      }

      resource "azurerm_network_interface_application_security_group_association" "example" {
        application_security_group_id = var.application_security_group_id
        network_interface_id          = var.network_interface_id
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        allocation_method   = "Static"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                = var.name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                = var.name
        max_delivery_count  = var.max_delivery_count
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
        topic_name          = var.topic_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_servicebus_topic" "example" {
        name                                        = var.name
        enable_filtering_messages_before_publishing = true
        namespace_name                              = var.namespace_name
        resource_group_name                         = var.resource_group_name
      }

      resource "azurerm_storage_account" "example" {
        name                      = var.name
        account_type              = "Standard_LRS"
        enable_blob_encryption    = true
        enable_file_encryption    = true
        account_encryption_source = "Microsoft.Storage"
        location                  = var.location
        resource_group_name       = var.resource_group_name
      }

      resource "azurerm_storage_account" "example_2" {
        name                     = var.name
        account_type             = "Standard_LRS"
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_storage_container" "example" {
        name                 = var.name
        resource_group_name  = var.resource_group_name
        storage_account_name = var.storage_account_name
      }

      resource "azurerm_storage_blob" "example" {
        name                   = var.name
        attempts               = var.attempts
        storage_account_name   = var.storage_account_name
        storage_container_name = var.storage_container_name
        type                   = var.type
      }

      resource "azurerm_virtual_machine_extension" "example" {
        name                 = var.name
        virtual_machine_name = var.virtual_machine_name
        resource_group_name  = var.resource_group_name
        location             = var.location
        publisher            = var.publisher
        type                 = var.type
        type_handler_version = var.type_handler_version
      }

      resource "azurerm_virtual_machine_extension" "example_2" {
        name                 = var.name
        virtual_machine_id   = var.virtual_machine_id
        resource_group_name  = var.resource_group_name
        publisher            = var.publisher
        type                 = var.type
        type_handler_version = var.type_handler_version
      }

      resource "azurerm_virtual_wan" "example" {
        name                   = var.name
        security_provider_name = var.security_provider_name
        location               = var.location
        resource_group_name    = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_servicebus_topic" "example" {
        name                = var.name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_tier             = "Standard"
        account_replication_type = "LRS"
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_storage_account" "example_2" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_storage_container" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
      }

      resource "azurerm_storage_blob" "example" {
        name                   = var.name
        storage_account_name   = var.storage_account_name
        storage_container_name = var.storage_container_name
        type                   = var.type
      }

      resource "azurerm_virtual_machine_extension" "example" {
        name                 = var.name
        virtual_machine_id   = data.azurerm_virtual_machine.example.id
        publisher            = var.publisher
        type                 = var.type
        type_handler_version = var.type_handler_version
      }

      data "azurerm_virtual_machine" "example" {
        name                = var.virtual_machine_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_virtual_machine_extension" "example_2" {
        name                 = var.name
        virtual_machine_id   = var.virtual_machine_id
        publisher            = var.publisher
        type                 = var.type
        type_handler_version = var.type_handler_version
      }

      resource "azurerm_virtual_wan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_web_application_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      data "azurerm_client_config" "existing" {
      }

      output "data_client_config" {
        sensitive = true
        value = [
          data.azurerm_client_config.existing.service_principal_application_id,
          data.azurerm_client_config.existing.service_principal_object_id,
        ]
      }

      data "azurerm_firewall" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_firewall" {
        sensitive = true
        value = [
          data.azurerm_firewall.existing.ip_configuration[0].internal_public_ip_address_id,
        ]
      }

      data "azurerm_key_vault" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_key_vault" {
        sensitive = true
        value = [
          data.azurerm_key_vault.existing.sku[0].name,
        ]
      }

      data "azurerm_virtual_network" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_virtual_network" {
        sensitive = true
        value = [
          data.azurerm_virtual_network.existing.address_spaces,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_web_application_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        managed_rules {
          managed_rule_set {
            version = "3.1"
          }
        }
      }

      data "azurerm_client_config" "existing" {
      }

      output "data_client_config" {
        sensitive = true
        value = [
          data.azurerm_client_config.existing.client_id,
          data.azurerm_client_config.existing.object_id,
        ]
      }

      data "azurerm_firewall" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_firewall" {
        sensitive = true
        value = [
          data.azurerm_firewall.existing.ip_configuration[0].public_ip_address_id,
        ]
      }

      data "azurerm_key_vault" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_key_vault" {
        sensitive = true
        value = [
          data.azurerm_key_vault.existing.sku_name,
        ]
      }

      data "azurerm_virtual_network" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_virtual_network" {
        sensitive = true
        value = [
          data.azurerm_virtual_network.existing.address_space,
        ]
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_container_group" "optional_command" {
        name                = "example"
        location            = "westeurope"
        resource_group_name = "group"
        os_type             = "Linux"

        container {
          name   = "example"
          image  = "nginx"
          cpu    = 1
          memory = 1

          command = ""
        }

        container {
          name   = "example"
          image  = "nginx"
          cpu    = 1
          memory = 1

          command = var.command
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_container_group" "optional_command" {
        name                = "example"
        location            = "westeurope"
        resource_group_name = "group"
        os_type             = "Linux"

        container {
          name   = "example"
          image  = "nginx"
          cpu    = 1
          memory = 1
        }

        container {
          name   = "example"
          image  = "nginx"
          cpu    = 1
          memory = 1

          commands = var.command == null ? null : (var.command == "" ? null : split(" ", var.command))
        }
      }
    HCL
  }
}
