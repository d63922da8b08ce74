# Arguments that azurerm 4 renamed, restructured or removed.
codemod "azurerm-4-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  provider "azurerm" {
    attribute "skip_provider_registration" {
      rename          = "resource_provider_registrations"
      map             = { true = "none", false = null }
      only_when_older = true
    }
  }

  resource "azurerm_analysis_services_server" {
    attribute "enable_power_bi_service" { rename = "power_bi_service_enabled" }
  }

  resource "azurerm_api_management_api" {
    attribute "soap_pass_through" {
      rename = "api_type"
      map    = { true = "soap", false = null }
    }
  }

  resource "azurerm_attestation_provider" {
    block "policy" {
      remove = true
      help   = "the block had no effect; use `open_enclave_policy_base64`, `sgx_enclave_policy_base64` or `tpm_policy_base64`"
    }
  }

  resource "azurerm_automation_account" {
    attribute "encryption.key_source" { remove = true }
  }

  resource "azurerm_automation_software_update_configuration" {
    attribute "operating_system" { remove = true }

    attribute "linux.classification_included" {
      match  = _ARGUMENT
      rename = "classifications_included"
      wrap   = true

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "linux.classification_included" {
      match   = ""
      message = "azurerm_automation_software_update_configuration: `linux.classification_included` is now the list `classifications_included`; remove the empty string or set a value"
    }

    read "linux.classification_included" { move_to = "linux[0].classifications_included[0]" }

    attribute "windows.classification_included" {
      match  = _ARGUMENT
      rename = "classifications_included"
      wrap   = true

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "windows.classification_included" {
      match   = ""
      message = "azurerm_automation_software_update_configuration: `windows.classification_included` is now the list `classifications_included`; remove the empty string or set a value"
    }

    read "windows.classification_included" { move_to = "windows[0].classifications_included[0]" }

    read "error_meesage" { rename = "error_message" }
  }

  resource "azurerm_bot_channel_web_chat" {
    attribute "site_names" {
      safety = "unsafe"

      replace_with {
        dynamic "site" {
          for_each = _VALUE
          content { name = site.value }
        }
      }
    }
  }

  resource "azurerm_bot_channels_registration" {
    attribute "isolated_network_enabled" {
      rename = "public_network_access_enabled"
      invert = true
    }
  }

  resource "azurerm_bot_connection" {
    attribute "tags" { remove = true }
  }

  resource "azurerm_cdn_endpoint_custom_domain" {
    attribute "user_managed_https.key_vault_certificate_id" {
      rename    = "key_vault_secret_id"
      value     = replace(_VALUE, "/\\/certificates\\//", "/secrets/")
      keep_null = false
      safety    = "unsafe"
    }
  }

  resource "azurerm_cdn_frontdoor_origin" {
    attribute "health_probes_enabled" { rename = "enabled" }
  }

  resource "azurerm_cognitive_deployment" {
    block "scale" {
      rename = "sku"

      attribute "type" { rename = "name" }
    }
  }

  resource "azurerm_consumption_budget_resource_group" "azurerm_consumption_budget_management_group" "azurerm_consumption_budget_subscription" {
    block "filter.not" {
      remove = true
      safety = "unsafe"
      help   = "Azure no longer supports this filter"
    }
  }

  resource "azurerm_container_app_job" {
    block "secrets" { rename = "secret" }
    block "registries" { rename = "registry" }
  }

  resource "azurerm_container_group" {
    block "container.gpu" {
      remove = true
      safety = "unsafe"
      help   = "Azure retired GPU container instances"
    }

    block "container.gpu_limit" {
      remove = true
      safety = "unsafe"
      help   = "Azure retired GPU container instances"
    }
  }

  resource "azurerm_container_registry" {
    block "retention_policy" {
      replace_with { retention_policy_in_days = _VALUE.enabled ? coalesce(_VALUE.days, 7) : null }
    }

    block "trust_policy" {
      replace_with { trust_policy_enabled = _VALUE.enabled }
    }

    block "encryption" { enabled_by = "enabled" }

    block "network_rule_set.virtual_network" {
      remove = true
      safety = "unsafe"
      help   = "Azure retired service endpoints for registries; use azurerm_private_endpoint"
    }
  }

  resource "azurerm_cosmosdb_account" {
    attribute "enable_automatic_failover" { rename = "automatic_failover_enabled" }
    attribute "enable_free_tier" { rename = "free_tier_enabled" }
    attribute "enable_multiple_write_locations" { rename = "multiple_write_locations_enabled" }

    attribute "ip_range_filter" {
      match   = _FILTER
      value   = compact(split(",", _VALUE))
      message = "`ip_range_filter` is now a set"

      where "_FILTER" { regex = "^(\"|join\\()" }
    }

    attribute "ip_range_filter" {
      match           = _FILTER
      value           = compact(split(",", _VALUE))
      only_when_older = true
      safety          = "unsafe"
      message         = "`ip_range_filter` is now a set"

      where "_FILTER" { regex = "^(var|local|each)\\." }
    }

    group {
      safety = "unsafe"
      when   = !matches(_RESOURCE.kind, "(?i)mongodb")

      read "connection_strings" {
        value = [
          _OBJECT.primary_sql_connection_string,
          _OBJECT.secondary_sql_connection_string,
          _OBJECT.primary_readonly_sql_connection_string,
          _OBJECT.secondary_readonly_sql_connection_string,
        ]
      }
    }
  }

  resource "azurerm_cosmosdb_account" {
    group {
      safety = "unsafe"
      when   = matches(_RESOURCE.kind, "(?i)mongodb")

      read "connection_strings" {
        value = [
          _OBJECT.primary_mongodb_connection_string,
          _OBJECT.secondary_mongodb_connection_string,
          _OBJECT.primary_readonly_mongodb_connection_string,
          _OBJECT.secondary_readonly_mongodb_connection_string,
        ]
      }
    }
  }

  data "azurerm_cosmosdb_account" {
    read "enable_automatic_failover" { rename = "automatic_failover_enabled" }
    read "enable_free_tier" { rename = "free_tier_enabled" }
    read "enable_multiple_write_locations" { rename = "multiple_write_locations_enabled" }

    group {
      safety = "unsafe"
      help   = "for a MongoDB account, read the `*_mongodb_connection_string` attributes"

      read "connection_strings" {
        value = [
          _OBJECT.primary_sql_connection_string,
          _OBJECT.secondary_sql_connection_string,
          _OBJECT.primary_readonly_sql_connection_string,
          _OBJECT.secondary_readonly_sql_connection_string,
        ]
      }
    }
  }

  resource "azurerm_cosmosdb_sql_container" {
    attribute "partition_key_path" {
      match     = _ARGUMENT
      rename    = "partition_key_paths"
      wrap      = true
      keep_null = false

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "partition_key_path" {
      match   = ""
      message = "azurerm_cosmosdb_sql_container: `partition_key_path` is now the list `partition_key_paths`; remove the empty string or set a value"
    }

    read "partition_key_path" { move_to = "partition_key_paths[0]" }
  }

  resource "azurerm_dashboard_grafana" {
    attribute "grafana_major_version" {
      required = true
      message  = "`grafana_major_version` is now required, and its default, 9, is retired"
    }
  }

  resource "azurerm_data_protection_backup_policy_blob_storage" {
    attribute "retention_duration" { rename = "operational_default_retention_duration" }
  }

  resource "azurerm_dev_test_lab" {
    attribute "storage_type" { remove = true }
  }

  resource "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" {
    attribute "zone_redundant" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 3 sent this argument to the API, and azurerm 4 does not"
    }
  }

  resource "azurerm_hdinsight_kafka_cluster" {
    attribute "roles.kafka_management_node.username" { remove = true }
  }

  resource "azurerm_image" {
    attribute "os_disk.storage_type" {
      default         = "Standard_LRS"
      only_when_older = false
      safety          = "unsafe"
      message         = "`storage_type` is now required"
      help            = "use the value that is in the state, or the plan replaces the image"
    }

    attribute "data_disk.storage_type" {
      default         = "Standard_LRS"
      only_when_older = false
      safety          = "unsafe"
      message         = "`storage_type` is now required"
      help            = "use the value that is in the state, or the plan replaces the image"
    }
  }

  resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" "azurerm_key_vault_managed_hardware_security_module_role_definition" {
    attribute "vault_base_url" {
      rename         = "managed_hsm_id"
      id_of          = "azurerm_key_vault_managed_hardware_security_module"
      name_attribute = "hsm_uri"
    }
  }

  resource "azurerm_kusto_cluster" {
    attribute "engine" { remove = true }
  }

  resource "azurerm_kusto_cluster" {
    attribute "language_extensions" {
      safety = "unsafe"

      replace_with {
        dynamic "language_extensions" {
          for_each = _VALUE
          content {
            name  = language_extensions.value
            image = language_extensions.value == "R" ? "R" : "Python3_6_5"
          }
        }
      }
    }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    attribute "scale_in_policy" { move_to = "scale_in.rule" }
    block "terminate_notification" { rename = "termination_notification" }

    block "gallery_applications" {
      rename = "gallery_application"

      attribute "package_reference_id" { rename = "version_id" }
      attribute "configuration_reference_blob_uri" { rename = "configuration_blob_uri" }
    }
  }

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    in "site_config" {
      attribute "auto_heal_enabled" {
        remove = true
        safety = "unsafe"
        help   = "auto heal is now enabled wherever `auto_heal_setting` is present"
      }

      in "auto_heal_setting.trigger" {
        block "slow_request" {
          rename = "slow_request_with_path"
          when   = present(_VALUE.path)
          safety = "unsafe"
        }

        attribute "status_code.win32_status" { rename = "win32_status_code" }
      }

      attribute "health_check_eviction_time_in_min" {
        default         = 10
        when            = present(_BLOCK.health_check_path)
        only_when_older = false
        safety          = "unsafe"
        message         = "`health_check_path` now requires `health_check_eviction_time_in_min`"
      }
    }
  }

  resource "azurerm_linux_function_app" "azurerm_linux_function_app_slot" "azurerm_windows_function_app" "azurerm_windows_function_app_slot" {
    attribute "site_config.health_check_eviction_time_in_min" {
      default         = 10
      when            = present(_BLOCK.health_check_path)
      only_when_older = false
      safety          = "unsafe"
      message         = "`health_check_path` now requires `health_check_eviction_time_in_min`"
    }
  }

  resource "azurerm_linux_web_app" "azurerm_linux_web_app_slot" {
    attribute "site_config.application_stack.docker_image" {
      also_remove = ["docker_image_tag"]
      safety      = "unsafe"
      help        = "move the DOCKER_REGISTRY_SERVER_* app settings to the `docker_registry_*` arguments"

      replace_with {
        docker_image_name   = "${replace(_VALUE, "/^[^/]*[.:][^/]*[/]/", "")}:${_BLOCK.docker_image_tag}"
        docker_registry_url = "https://${coalesce(one(regexall("^[^/]*[.:][^/]*", dirname(_VALUE) == "." ? "" : _VALUE)), "index.docker.io")}"
      }
    }
  }

  resource "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    in "site_config.application_stack" {
      attribute "docker_container_name" {
        also_remove = ["docker_container_registry", "docker_container_tag"]
        safety      = "unsafe"
        help        = "move the DOCKER_REGISTRY_SERVER_* app settings to the `docker_registry_*` arguments"

        replace_with {
          docker_image_name   = "${_VALUE}:${_BLOCK.docker_container_tag}"
          docker_registry_url = "https://${coalesce(_BLOCK.docker_container_registry, "index.docker.io")}"
        }
      }

      attribute "python_version" {
        rename = "python"
        value  = _VALUE != ""
        safety = "unsafe"
      }
    }
  }

  resource "azurerm_log_analytics_workspace" {
    attribute "sku" {
      match   = "Free"
      replace = "PerGB2018"
      safety  = "unsafe"
      message = "the Free SKU is retired"
      help    = "PerGB2018 is billed by ingested volume"
    }
  }

  resource "azurerm_machine_learning_compute_instance" {
    attribute "location" { remove = true }
  }

  resource "azurerm_machine_learning_workspace" {
    attribute "public_access_behind_virtual_network_enabled" { rename = "public_network_access_enabled" }
  }

  resource "azurerm_managed_application" {
    attribute "parameters" {
      rename = "parameter_values"
      value  = jsonencode({ for name, value in _VALUE : name => { value = tostring(value) } })
    }
  }

  resource "azurerm_managed_disk" "azurerm_snapshot" {
    block "encryption_settings" { enabled_by = "enabled" }
  }

  resource "azurerm_resource_group_policy_remediation" "azurerm_management_group_policy_remediation" "azurerm_resource_policy_remediation" "azurerm_subscription_policy_remediation" {
    attribute "policy_definition_id" {
      rename = "policy_definition_reference_id"
      safety = "unsafe"
    }
  }

  resource "azurerm_management_group_policy_remediation" {
    attribute "resource_discovery_mode" { remove = true }
  }

  resource "azurerm_maps_account" {
    attribute "location" {
      default         = "global"
      only_when_older = false
    }
  }

  resource "azurerm_monitor_activity_log_alert" {
    attribute "location" {
      default         = "global"
      only_when_older = false
    }
  }

  resource "azurerm_monitor_action_group" {
    attribute "event_hub_receiver.event_hub_id" {
      keep_null = false

      replace_with {
        event_hub_namespace = split("/", _VALUE)[8]
        event_hub_name      = split("/", _VALUE)[10]
        subscription_id     = split("/", _VALUE)[2]
      }
    }
  }

  data "azurerm_monitor_action_group" {
    read "event_hub_receiver.event_hub_id" {
      message = "`event_hub_id` is now `event_hub_namespace` and `event_hub_name`"
    }
  }

  resource "azurerm_monitor_data_collection_rule" {
    attribute "data_sources.syslog.streams" {
      default         = ["Microsoft-Syslog"]
      only_when_older = false
      safety          = "unsafe"
    }
  }

  resource "azurerm_monitor_diagnostic_setting" {
    sequence {
      when    = present(_BLOCK.log)
      message = "`log` is now `enabled_log`, which lists only the enabled categories"

      block "log" {
        rename = "enabled_log"

        attribute "enabled" { default = true }
      }

      block "enabled_log" { enabled_by = "enabled" }
    }
  }

  resource "azurerm_monitor_aad_diagnostic_setting" {
    sequence {
      when    = present(_BLOCK.log)
      message = "`log` is now `enabled_log`, which lists only the enabled categories"

      block "log" {
        rename = "enabled_log"

        attribute "enabled" { default = true }
      }

      block "enabled_log" { enabled_by = "enabled" }
    }
  }

  data "azurerm_monitor_diagnostic_categories" {
    read "logs" { rename = "log_category_types" }
  }

  resource "azurerm_network_interface" {
    attribute "enable_accelerated_networking" { rename = "accelerated_networking_enabled" }
    attribute "enable_ip_forwarding" { rename = "ip_forwarding_enabled" }
  }

  data "azurerm_network_interface" {
    read "enable_accelerated_networking" { rename = "accelerated_networking_enabled" }
    read "enable_ip_forwarding" { rename = "ip_forwarding_enabled" }
  }

  resource "azurerm_palo_alto_local_rulestack_rule" {
    attribute "protocol" {
      default         = "application-default"
      when            = absent(_BLOCK.protocol_ports)
      only_when_older = false
    }
  }

  resource "azurerm_recovery_services_vault_resource_guard_association" {
    attribute "name" { remove = true }
  }

  resource "azurerm_redis_cache" {
    attribute "enable_non_ssl_port" { rename = "non_ssl_port_enabled" }
    attribute "redis_configuration.enable_authentication" { rename = "authentication_enabled" }
  }

  data "azurerm_redis_cache" {
    read "enable_non_ssl_port" { rename = "non_ssl_port_enabled" }
    read "redis_configuration.enable_authentication" { rename = "authentication_enabled" }
  }

  resource "azurerm_redis_enterprise_database" {
    attribute "resource_group_name" { remove = true }
  }

  data "azurerm_redis_enterprise_database" {
    attribute "resource_group_name" { remove = true }
  }

  resource "azurerm_route_table" {
    attribute "disable_bgp_route_propagation" {
      rename = "bgp_route_propagation_enabled"
      invert = true
    }
  }

  resource "azurerm_security_center_contact" {
    attribute "name" {
      default         = "default1"
      only_when_older = false
    }
  }

  resource "azurerm_sentinel_alert_rule_nrt" {
    group {
      safety  = "unsafe"
      message = "`event_grouping` is now required"

      add {
        event_grouping { aggregation_method = "SingleAlert" }
      }
    }
  }

  resource "azurerm_sentinel_alert_rule_scheduled" {
    block "incident_configuration" {
      rename = "incident"

      attribute "create_incident" { rename = "create_incident_enabled" }
      attribute "grouping.group_by_entities" { rename = "by_entities" }
      attribute "grouping.group_by_alert_details" { rename = "by_alert_details" }
      attribute "grouping.group_by_custom_details" { rename = "by_custom_details" }
    }
  }

  resource "azurerm_sentinel_automation_rule" {
    sequence {
      when    = present(_BLOCK.condition)
      safety  = "unsafe"
      message = "`condition` blocks are now `condition_json`"

      block "condition" {
        rename  = "condition_json"
        to_list = true
        element = {
          conditionType       = "Property"
          conditionProperties = { propertyName = _VALUE.property, operator = _VALUE.operator, propertyValues = _VALUE.values }
        }
      }

      attribute "condition_json" {
        value     = jsonencode(_VALUE)
        keep_null = false
      }
    }
  }

  resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" {
    attribute "bing_safety_phishing_url_lookback_date" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 3 sent this argument to the API, and azurerm 4 does not"
    }
  }

  resource "azurerm_sentinel_log_analytics_workspace_onboarding" {
    attribute "workspace_name" {
      rename      = "workspace_id"
      id_of       = "azurerm_log_analytics_workspace"
      also_remove = ["resource_group_name"]

      data_source "azurerm_log_analytics_workspace" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
    attribute "enable_batched_operations" { rename = "batched_operations_enabled" }
    attribute "enable_express" { rename = "express_enabled" }
    attribute "enable_partitioning" { rename = "partitioning_enabled" }
  }

  resource "azurerm_servicebus_subscription" {
    attribute "enable_batched_operations" { rename = "batched_operations_enabled" }
  }

  data "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" {
    attribute "namespace_name" {
      rename          = "namespace_id"
      id_of           = "azurerm_servicebus_namespace"
      also_remove     = ["resource_group_name"]
      only_when_older = true

      data_source "azurerm_servicebus_namespace" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  data "azurerm_servicebus_subscription" {
    attribute "topic_name" {
      rename          = "topic_id"
      id_of           = "azurerm_servicebus_topic"
      also_remove     = ["namespace_name", "resource_group_name"]
      only_when_older = true

      data_source "azurerm_servicebus_topic" {
        name                = _VALUE
        namespace_name      = _BLOCK.namespace_name
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_signalr_service" {
    attribute "live_trace_enabled" {
      move_to         = "live_trace.enabled"
      only_when_older = true
      safety          = "unsafe"
    }
  }

  resource "azurerm_site_recovery_replicated_vm" {
    attribute "network_interface.is_primary" { remove = true }
  }

  resource "azurerm_spring_cloud_gateway_route_config" {
    attribute "protocol" {
      default         = "HTTP"
      only_when_older = false
    }
  }

  resource "azurerm_storage_account" {
    attribute "enable_https_traffic_only" { rename = "https_traffic_only_enabled" }
  }

  data "azurerm_storage_account" {
    read "enable_https_traffic_only" { rename = "https_traffic_only_enabled" }
  }

  resource "azurerm_storage_share_directory" {
    attribute "share_name" {
      rename      = "storage_share_url"
      value       = "https://${_BLOCK.storage_account_name}.file.core.windows.net/${_VALUE}"
      keep_null   = false
      also_remove = ["storage_account_name"]
      safety      = "unsafe"
      help        = "outside the public cloud, change the domain"
    }
  }

  resource "azurerm_storage_table_entity" {
    attribute "table_name" {
      rename      = "storage_table_id"
      id_of       = "azurerm_storage_table"
      also_remove = ["storage_account_name"]

      data_source "azurerm_storage_table" {
        name                 = _VALUE
        storage_account_name = _BLOCK.storage_account_name
      }
    }
  }

  data "azurerm_storage_table_entity" "azurerm_storage_table_entities" {
    attribute "table_name" {
      rename      = "storage_table_id"
      id_of       = "azurerm_storage_table"
      also_remove = ["storage_account_name"]

      data_source "azurerm_storage_table" {
        name                 = _VALUE
        storage_account_name = _BLOCK.storage_account_name
      }
    }
  }

  resource "azurerm_subnet" {
    attribute "enforce_private_link_endpoint_network_policies" {
      rename = "private_endpoint_network_policies"
      map    = { true = "Disabled", false = "Enabled" }
    }

    attribute "private_endpoint_network_policies_enabled" {
      rename = "private_endpoint_network_policies"
      map    = { true = "Enabled", false = "Disabled" }
    }

    attribute "enforce_private_link_service_network_policies" {
      rename = "private_link_service_network_policies_enabled"
      invert = true
    }

    read "enforce_private_link_endpoint_network_policies" {
      value = _OBJECT.private_endpoint_network_policies == "Disabled"
    }

    read "private_endpoint_network_policies_enabled" { value = _OBJECT.private_endpoint_network_policies == "Enabled" }

    read "delegation.service_delegation.actions" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }
  }

  data "azurerm_subnet" {
    read "enforce_private_link_endpoint_network_policies" {
      value = _OBJECT.private_endpoint_network_policies == "Disabled"
    }

    read "private_endpoint_network_policies_enabled" { value = _OBJECT.private_endpoint_network_policies == "Enabled" }

    read "enforce_private_link_service_network_policies" {
      value = !_OBJECT.private_link_service_network_policies_enabled
    }
  }

  resource "azurerm_synapse_spark_pool" {
    attribute "spark_version" {
      default         = "3.4"
      only_when_older = false
      safety          = "unsafe"
      message         = "`spark_version` is now required, and its default, 2.4, is retired"
    }
  }

  resource "azurerm_synapse_sql_pool" {
    attribute "storage_account_type" {
      default         = "GRS"
      only_when_older = false
    }
  }

  resource "azurerm_virtual_network" {
    attribute "subnet.address_prefix" {
      rename    = "address_prefixes"
      wrap      = true
      keep_null = false
      safety    = "unsafe"
      help      = "an inline subnet now also manages its route table, delegations, service endpoints and network policies"
    }

    read "address_space" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order, which matters if there is more than one range"
    }
  }

  resource "azurerm_vpn_gateway_nat_rule" {
    attribute "resource_group_name" { remove = true }

    attribute "external_address_space_mappings" {
      replace_with {
        dynamic "external_mapping" {
          for_each = _VALUE
          content { address_space = external_mapping.value }
        }
      }
    }

    attribute "internal_address_space_mappings" {
      replace_with {
        dynamic "internal_mapping" {
          for_each = _VALUE
          content { address_space = internal_mapping.value }
        }
      }
    }
  }

  resource "azurerm_web_application_firewall_policy" {
    attribute "managed_rules.managed_rule_set.rule_group_override.disabled_rules" {
      replace_with {
        dynamic "rule" {
          for_each = _VALUE
          content {
            id      = rule.value
            enabled = false
          }
        }
      }
    }
  }

  example {
    before = <<-HCL
      provider "azurerm" {
        skip_provider_registration = true

        features {}
      }

      resource "azurerm_analysis_services_server" "example" {
        name                    = var.name
        enable_power_bi_service = true
        location                = var.location
        resource_group_name     = var.resource_group_name
        sku                     = var.sku
      }

      resource "azurerm_api_management_api" "example" {
        name                = var.name
        soap_pass_through   = true
        api_management_name = var.api_management_name
        resource_group_name = var.resource_group_name
        revision            = var.revision
      }

      resource "azurerm_attestation_provider" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        policy {}
      }

      resource "azurerm_automation_account" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        encryption {
          key_source       = var.key_source
          key_vault_key_id = var.key_vault_key_id
        }
      }

      resource "azurerm_automation_software_update_configuration" "example" {
        name                  = var.name
        operating_system      = var.operating_system
        virtual_machine_ids   = var.virtual_machine_ids
        automation_account_id = var.automation_account_id

        linux {
          classification_included = "Security"
        }

        schedule {
          frequency = "Hour"
        }
      }

      output "automation_software_update_configuration" {
        sensitive = true
        value = [
          azurerm_automation_software_update_configuration.example.error_meesage,
        ]
      }

      resource "azurerm_automation_software_update_configuration" "example_2" {
        name                  = var.name
        operating_system      = "Windows"
        virtual_machine_ids   = var.virtual_machine_ids
        automation_account_id = var.automation_account_id

        windows {
          classification_included = "Security"
        }

        schedule {
          frequency = "Hour"
        }
      }

      resource "azurerm_bot_channel_web_chat" "example" {
        site_names          = ["first", "second"]
        bot_name            = var.bot_name
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      provider "azurerm" {
        resource_provider_registrations = "none"

        features {}
      }

      resource "azurerm_analysis_services_server" "example" {
        name                     = var.name
        power_bi_service_enabled = true
        location                 = var.location
        resource_group_name      = var.resource_group_name
        sku                      = var.sku
      }

      resource "azurerm_api_management_api" "example" {
        name                = var.name
        api_type            = "soap"
        api_management_name = var.api_management_name
        resource_group_name = var.resource_group_name
        revision            = var.revision
      }

      resource "azurerm_attestation_provider" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_automation_account" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        encryption {
          key_vault_key_id = var.key_vault_key_id
        }
      }

      resource "azurerm_automation_software_update_configuration" "example" {
        name                  = var.name
        virtual_machine_ids   = var.virtual_machine_ids
        automation_account_id = var.automation_account_id

        linux {
          classifications_included = ["Security"]
        }

        schedule {
          frequency = "Hour"
        }
      }

      output "automation_software_update_configuration" {
        sensitive = true
        value = [
          azurerm_automation_software_update_configuration.example.error_message,
        ]
      }

      resource "azurerm_automation_software_update_configuration" "example_2" {
        name                  = var.name
        virtual_machine_ids   = var.virtual_machine_ids
        automation_account_id = var.automation_account_id

        windows {
          classifications_included = ["Security"]
        }

        schedule {
          frequency = "Hour"
        }
      }

      resource "azurerm_bot_channel_web_chat" "example" {
        bot_name            = var.bot_name
        location            = var.location
        resource_group_name = var.resource_group_name

        site {
          name = "first"
        }

        site {
          name = "second"
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_bot_channels_registration" "example" {
        name                     = var.name
        isolated_network_enabled = true
        location                 = var.location
        microsoft_app_id         = var.microsoft_app_id
        resource_group_name      = var.resource_group_name
        sku                      = var.sku
      }

      resource "azurerm_bot_connection" "example" {
        name                  = var.name
        tags                  = var.tags
        bot_name              = var.bot_name
        client_id             = var.client_id
        client_secret         = var.client_secret
        location              = var.location
        resource_group_name   = var.resource_group_name
        service_provider_name = var.service_provider_name
      }

      resource "azurerm_cdn_endpoint_custom_domain" "example" {
        name            = var.name
        cdn_endpoint_id = var.cdn_endpoint_id
        host_name       = var.host_name

        user_managed_https {
          key_vault_certificate_id = var.key_vault_certificate_id
        }
      }

      resource "azurerm_cdn_frontdoor_origin" "example" {
        name                           = var.name
        health_probes_enabled          = true
        cdn_frontdoor_origin_group_id  = var.cdn_frontdoor_origin_group_id
        certificate_name_check_enabled = var.certificate_name_check_enabled
        host_name                      = var.host_name
      }

      resource "azurerm_cognitive_deployment" "example" {
        name                 = var.name
        cognitive_account_id = var.cognitive_account_id

        scale {
          type = var.type
        }

        model {
          name    = var.name
          format  = var.format
          version = var.model_version
        }
      }

      resource "azurerm_consumption_budget_resource_group" "example" {
        name              = var.name
        amount            = var.amount
        resource_group_id = var.resource_group_id

        filter {
          not {
            tag {
              name   = "stage"
              values = var.values
            }
          }

          tag {
            name   = "team"
            values = var.values
          }
        }

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_container_app_job" "example" {
        name                         = var.name
        container_app_environment_id = var.container_app_environment_id
        location                     = var.location
        replica_timeout_in_seconds   = var.replica_timeout_in_seconds
        resource_group_name          = var.resource_group_name

        secrets {
          name  = "token"
          value = var.token
        }

        registries {
          server = var.server
        }

        manual_trigger_config {}

        template {
          container {
            name   = var.name
            cpu    = var.cpu
            image  = var.image
            memory = var.memory
          }
        }
      }

      resource "azurerm_container_group" "example" {
        name                = var.name
        location            = var.location
        os_type             = var.os_type
        resource_group_name = var.resource_group_name

        container {
          name   = var.name
          cpu    = var.cpu
          image  = var.image
          memory = var.memory

          gpu {}

          gpu_limit {}
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_bot_channels_registration" "example" {
        name                          = var.name
        public_network_access_enabled = false
        location                      = var.location
        microsoft_app_id              = var.microsoft_app_id
        resource_group_name           = var.resource_group_name
        sku                           = var.sku
      }

      resource "azurerm_bot_connection" "example" {
        name                  = var.name
        bot_name              = var.bot_name
        client_id             = var.client_id
        client_secret         = var.client_secret
        location              = var.location
        resource_group_name   = var.resource_group_name
        service_provider_name = var.service_provider_name
      }

      resource "azurerm_cdn_endpoint_custom_domain" "example" {
        name            = var.name
        cdn_endpoint_id = var.cdn_endpoint_id
        host_name       = var.host_name

        user_managed_https {
          key_vault_secret_id = replace(var.key_vault_certificate_id, "/\\/certificates\\//", "/secrets/")
        }
      }

      resource "azurerm_cdn_frontdoor_origin" "example" {
        name                           = var.name
        enabled                        = true
        cdn_frontdoor_origin_group_id  = var.cdn_frontdoor_origin_group_id
        certificate_name_check_enabled = var.certificate_name_check_enabled
        host_name                      = var.host_name
      }

      resource "azurerm_cognitive_deployment" "example" {
        name                 = var.name
        cognitive_account_id = var.cognitive_account_id

        sku {
          name = var.type
        }

        model {
          name    = var.name
          format  = var.format
          version = var.model_version
        }
      }

      resource "azurerm_consumption_budget_resource_group" "example" {
        name              = var.name
        amount            = var.amount
        resource_group_id = var.resource_group_id

        filter {
          tag {
            name   = "team"
            values = var.values
          }
        }

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_container_app_job" "example" {
        name                         = var.name
        container_app_environment_id = var.container_app_environment_id
        location                     = var.location
        replica_timeout_in_seconds   = var.replica_timeout_in_seconds
        resource_group_name          = var.resource_group_name

        secret {
          name  = "token"
          value = var.token
        }

        registry {
          server = var.server
        }

        manual_trigger_config {}

        template {
          container {
            name   = var.name
            cpu    = var.cpu
            image  = var.image
            memory = var.memory
          }
        }
      }

      resource "azurerm_container_group" "example" {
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
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_container_registry" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        retention_policy {
          enabled = true
          days    = 30
        }

        trust_policy {
          enabled = true
        }

        encryption {
          enabled            = true
          key_vault_key_id   = var.key_id
          identity_client_id = var.client_id
        }

        network_rule_set {
          virtual_network {}
        }
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                            = var.name
        enable_automatic_failover       = true
        enable_free_tier                = true
        enable_multiple_write_locations = true
        ip_range_filter                 = "10.0.0.1,10.0.1.0/24"
        kind                            = "GlobalDocumentDB"
        location                        = var.location
        offer_type                      = var.offer_type
        resource_group_name             = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      output "cosmosdb_account" {
        sensitive = true
        value = [
          azurerm_cosmosdb_account.example.connection_strings,
        ]
      }

      resource "azurerm_cosmosdb_account" "example_2" {
        name                = var.name
        ip_range_filter     = var.ip_range_filter
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      resource "azurerm_cosmosdb_account" "example_3" {
        name                = var.name
        kind                = "MongoDB"
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      output "cosmosdb_account_3" {
        sensitive = true
        value = [
          azurerm_cosmosdb_account.example_3.connection_strings,
        ]
      }

      data "azurerm_cosmosdb_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_cosmosdb_account" {
        sensitive = true
        value = [
          data.azurerm_cosmosdb_account.existing.enable_automatic_failover,
          data.azurerm_cosmosdb_account.existing.enable_free_tier,
          data.azurerm_cosmosdb_account.existing.enable_multiple_write_locations,
          data.azurerm_cosmosdb_account.existing.connection_strings,
        ]
      }

      resource "azurerm_cosmosdb_sql_container" "example" {
        name                = var.name
        partition_key_path  = "/id"
        account_name        = var.account_name
        database_name       = var.database_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_data_protection_backup_policy_blob_storage" "example" {
        name               = var.name
        retention_duration = var.retention_duration
        vault_id           = var.vault_id
      }

      resource "azurerm_dev_test_lab" "example" {
        name                = var.name
        storage_type        = var.storage_type
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_container_registry" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        retention_policy_in_days = 30

        trust_policy_enabled = true

        encryption {
          key_vault_key_id   = var.key_id
          identity_client_id = var.client_id
        }

        network_rule_set {
        }
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                             = var.name
        automatic_failover_enabled       = true
        free_tier_enabled                = true
        multiple_write_locations_enabled = true
        ip_range_filter                  = ["10.0.0.1", "10.0.1.0/24"]
        kind                             = "GlobalDocumentDB"
        location                         = var.location
        offer_type                       = var.offer_type
        resource_group_name              = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      output "cosmosdb_account" {
        sensitive = true
        value = [
          [
            azurerm_cosmosdb_account.example.primary_sql_connection_string,
            azurerm_cosmosdb_account.example.secondary_sql_connection_string,
            azurerm_cosmosdb_account.example.primary_readonly_sql_connection_string,
            azurerm_cosmosdb_account.example.secondary_readonly_sql_connection_string,
          ],
        ]
      }

      resource "azurerm_cosmosdb_account" "example_2" {
        name                = var.name
        ip_range_filter     = var.ip_range_filter == null ? null : compact(split(",", var.ip_range_filter))
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      resource "azurerm_cosmosdb_account" "example_3" {
        name                = var.name
        kind                = "MongoDB"
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      output "cosmosdb_account_3" {
        sensitive = true
        value = [
          [
            azurerm_cosmosdb_account.example_3.primary_mongodb_connection_string,
            azurerm_cosmosdb_account.example_3.secondary_mongodb_connection_string,
            azurerm_cosmosdb_account.example_3.primary_readonly_mongodb_connection_string,
            azurerm_cosmosdb_account.example_3.secondary_readonly_mongodb_connection_string,
          ],
        ]
      }

      data "azurerm_cosmosdb_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_cosmosdb_account" {
        sensitive = true
        value = [
          data.azurerm_cosmosdb_account.existing.automatic_failover_enabled,
          data.azurerm_cosmosdb_account.existing.free_tier_enabled,
          data.azurerm_cosmosdb_account.existing.multiple_write_locations_enabled,
          [
            data.azurerm_cosmosdb_account.existing.primary_sql_connection_string,
            data.azurerm_cosmosdb_account.existing.secondary_sql_connection_string,
            data.azurerm_cosmosdb_account.existing.primary_readonly_sql_connection_string,
            data.azurerm_cosmosdb_account.existing.secondary_readonly_sql_connection_string,
          ],
        ]
      }

      resource "azurerm_cosmosdb_sql_container" "example" {
        name                = var.name
        partition_key_paths = ["/id"]
        account_name        = var.account_name
        database_name       = var.database_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_data_protection_backup_policy_blob_storage" "example" {
        name                                   = var.name
        operational_default_retention_duration = var.retention_duration
        vault_id                               = var.vault_id
      }

      resource "azurerm_dev_test_lab" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        zone_redundant      = true
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_hdinsight_kafka_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        roles {
          kafka_management_node {
            username = var.username
            vm_size  = var.vm_size
          }

          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          worker_node {
            number_of_disks_per_node = var.number_of_disks_per_node
            target_instance_count    = var.target_instance_count
            username                 = var.username
            vm_size                  = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        rest_proxy {
          security_group_id   = var.security_group_id
          security_group_name = var.security_group_name
        }

        component_version {
          kafka = var.kafka
        }

        gateway {
          password = var.password
          username = var.username
        }
      }

      resource "azurerm_image" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        os_disk {}

        data_disk {}
      }

      resource "azurerm_key_vault_managed_hardware_security_module" "parent" {
        name                = var.name
        admin_object_ids    = var.admin_object_ids
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" "example" {
        name               = var.name
        vault_base_url     = azurerm_key_vault_managed_hardware_security_module.parent.hsm_uri
        principal_id       = var.principal_id
        role_definition_id = var.role_definition_id
        scope              = var.scope
      }

      resource "azurerm_kusto_cluster" "example" {
        name                = var.name
        engine              = var.engine
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = var.name
        }
      }

      resource "azurerm_kusto_cluster" "example_2" {
        name                = var.name
        language_extensions = ["PYTHON", "R"]
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = var.name
        }
      }

      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                = var.name
        scale_in_policy     = "OldestVM"
        source_image_id     = var.source_image_id
        admin_username      = var.admin_username
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        terminate_notification {
          enabled = var.enabled
        }

        gallery_applications {
          package_reference_id             = var.package_reference_id
          configuration_reference_blob_uri = var.configuration_reference_blob_uri
        }

        network_interface {
          name = var.name

          ip_configuration {
            name = var.name
          }
        }

        os_disk {
          caching              = var.caching
          storage_account_type = var.storage_account_type
        }
      }

      resource "azurerm_linux_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          auto_heal_enabled = true
          health_check_path = "/health"

          auto_heal_setting {
            trigger {
              slow_request {
                count      = var.slow_request_count
                path       = "/api"
                interval   = var.interval
                time_taken = var.time_taken
              }

              status_code {
                count             = var.status_code_count
                win32_status      = var.win32_status
                interval          = var.interval
                status_code_range = var.status_code_range
              }
            }

            action {
              action_type = var.action_type
            }
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_hdinsight_kafka_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        roles {
          kafka_management_node {
            vm_size = var.vm_size
          }

          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          worker_node {
            number_of_disks_per_node = var.number_of_disks_per_node
            target_instance_count    = var.target_instance_count
            username                 = var.username
            vm_size                  = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        rest_proxy {
          security_group_id   = var.security_group_id
          security_group_name = var.security_group_name
        }

        component_version {
          kafka = var.kafka
        }

        gateway {
          password = var.password
          username = var.username
        }
      }

      resource "azurerm_image" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        os_disk {
          storage_type = "Standard_LRS"
        }

        data_disk {
          storage_type = "Standard_LRS"
        }
      }

      resource "azurerm_key_vault_managed_hardware_security_module" "parent" {
        name                = var.name
        admin_object_ids    = var.admin_object_ids
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" "example" {
        name               = var.name
        managed_hsm_id     = azurerm_key_vault_managed_hardware_security_module.parent.id
        principal_id       = var.principal_id
        role_definition_id = var.role_definition_id
        scope              = var.scope
      }

      resource "azurerm_kusto_cluster" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = var.name
        }
      }

      resource "azurerm_kusto_cluster" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name = var.name
        }

        language_extensions {
          name  = "PYTHON"
          image = "Python3_6_5"
        }

        language_extensions {
          name  = "R"
          image = "R"
        }
      }

      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                = var.name
        source_image_id     = var.source_image_id
        admin_username      = var.admin_username
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        termination_notification {
          enabled = var.enabled
        }

        gallery_application {
          version_id             = var.package_reference_id
          configuration_blob_uri = var.configuration_reference_blob_uri
        }

        network_interface {
          name = var.name

          ip_configuration {
            name = var.name
          }
        }

        os_disk {
          caching              = var.caching
          storage_account_type = var.storage_account_type
        }

        scale_in {
          rule = "OldestVM"
        }
      }

      resource "azurerm_linux_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          health_check_path                 = "/health"
          health_check_eviction_time_in_min = 10

          auto_heal_setting {
            trigger {
              slow_request_with_path {
                count      = var.slow_request_count
                path       = "/api"
                interval   = var.interval
                time_taken = var.time_taken
              }

              status_code {
                count             = var.status_code_count
                win32_status_code = var.win32_status
                interval          = var.interval
                status_code_range = var.status_code_range
              }
            }

            action {
              action_type = var.action_type
            }
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          health_check_path = "/health"
        }
      }

      resource "azurerm_linux_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_image     = "example.azurecr.io/web"
            docker_image_tag = "latest"
          }
        }
      }

      resource "azurerm_linux_web_app" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_image     = "nginx"
            docker_image_tag = var.tag
          }
        }
      }

      resource "azurerm_windows_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_container_name = "web"
            python_version        = "3.4.0"
            docker_container_tag  = "latest"
          }
        }
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                = var.name
        sku                 = "Free"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_machine_learning_compute_instance" "example" {
        name                          = var.name
        location                      = var.location
        machine_learning_workspace_id = var.machine_learning_workspace_id
        virtual_machine_size          = var.virtual_machine_size
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                                         = var.name
        public_access_behind_virtual_network_enabled = true
        application_insights_id                      = var.application_insights_id
        key_vault_id                                 = var.key_vault_id
        location                                     = var.location
        resource_group_name                          = var.resource_group_name
        storage_account_id                           = var.storage_account_id

        identity {
          type = var.type
        }
      }

      resource "azurerm_managed_application" "example" {
        name                        = var.name
        parameters                  = { location = "westeurope" }
        kind                        = var.kind
        location                    = var.location
        managed_resource_group_name = var.managed_resource_group_name
        resource_group_name         = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          health_check_path                 = "/health"
          health_check_eviction_time_in_min = 10
        }
      }

      resource "azurerm_linux_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_image_name   = "web:latest"
            docker_registry_url = "https://example.azurecr.io"
          }
        }
      }

      resource "azurerm_linux_web_app" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_image_name   = "nginx:$${var.tag}"
            docker_registry_url = "https://index.docker.io"
          }
        }
      }

      resource "azurerm_windows_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            docker_image_name   = "web:latest"
            docker_registry_url = "https://index.docker.io"
            python              = true
          }
        }
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                = var.name
        sku                 = "PerGB2018"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_machine_learning_compute_instance" "example" {
        name                          = var.name
        machine_learning_workspace_id = var.machine_learning_workspace_id
        virtual_machine_size          = var.virtual_machine_size
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                          = var.name
        public_network_access_enabled = true
        application_insights_id       = var.application_insights_id
        key_vault_id                  = var.key_vault_id
        location                      = var.location
        resource_group_name           = var.resource_group_name
        storage_account_id            = var.storage_account_id

        identity {
          type = var.type
        }
      }

      resource "azurerm_managed_application" "example" {
        name                        = var.name
        parameter_values            = jsonencode({ location = { value = "westeurope" } })
        kind                        = var.kind
        location                    = var.location
        managed_resource_group_name = var.managed_resource_group_name
        resource_group_name         = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type

        encryption_settings {
          enabled = true

          disk_encryption_key {
            secret_url      = var.secret_url
            source_vault_id = var.source_vault_id
          }
        }
      }

      resource "azurerm_managed_disk" "example_2" {
        name                 = var.name
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type

        encryption_settings {
          enabled = false
        }
      }

      resource "azurerm_resource_group_policy_remediation" "example" {
        name                 = var.name
        policy_definition_id = var.policy_definition_id
        policy_assignment_id = var.policy_assignment_id
        resource_group_id    = var.resource_group_id
      }

      resource "azurerm_management_group_policy_remediation" "example" {
        name                    = var.name
        resource_discovery_mode = var.resource_discovery_mode
        management_group_id     = var.management_group_id
        policy_assignment_id    = var.policy_assignment_id
      }

      resource "azurerm_maps_account" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_monitor_activity_log_alert" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        criteria {
          category = var.category
        }
      }

      resource "azurerm_monitor_action_group" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        short_name          = var.short_name

        event_hub_receiver {
          name         = var.name
          event_hub_id = var.event_hub_id
        }
      }

      resource "azurerm_monitor_data_collection_rule" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        data_sources {
          syslog {
            name           = var.name
            facility_names = var.facility_names
            log_levels     = var.log_levels
          }
        }

        destinations {
          azure_monitor_metrics {
            name = var.name
          }
        }

        data_flow {
          destinations = var.destinations
          streams      = var.streams
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type

        encryption_settings {
          disk_encryption_key {
            secret_url      = var.secret_url
            source_vault_id = var.source_vault_id
          }
        }
      }

      resource "azurerm_managed_disk" "example_2" {
        name                 = var.name
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type
      }

      resource "azurerm_resource_group_policy_remediation" "example" {
        name                           = var.name
        policy_definition_reference_id = var.policy_definition_id
        policy_assignment_id           = var.policy_assignment_id
        resource_group_id              = var.resource_group_id
      }

      resource "azurerm_management_group_policy_remediation" "example" {
        name                 = var.name
        management_group_id  = var.management_group_id
        policy_assignment_id = var.policy_assignment_id
      }

      resource "azurerm_maps_account" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        location            = "global"
      }

      resource "azurerm_monitor_activity_log_alert" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        scopes              = var.scopes
        location            = "global"

        criteria {
          category = var.category
        }
      }

      resource "azurerm_monitor_action_group" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        short_name          = var.short_name

        event_hub_receiver {
          name                = var.name
          event_hub_namespace = split("/", var.event_hub_id)[8]
          event_hub_name      = split("/", var.event_hub_id)[10]
          subscription_id     = split("/", var.event_hub_id)[2]
        }
      }

      resource "azurerm_monitor_data_collection_rule" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        data_sources {
          syslog {
            name           = var.name
            facility_names = var.facility_names
            log_levels     = var.log_levels
            streams        = ["Microsoft-Syslog"]
          }
        }

        destinations {
          azure_monitor_metrics {
            name = var.name
          }
        }

        data_flow {
          destinations = var.destinations
          streams      = var.streams
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_monitor_diagnostic_setting" "example" {
        name               = var.name
        storage_account_id = var.storage_account_id
        target_resource_id = var.target_resource_id

        log {
          category = "AuditEvent"
          enabled  = true
        }

        log {
          category = "Other"
          enabled  = false

          retention_policy {
            enabled = false
          }
        }
      }

      resource "azurerm_monitor_diagnostic_setting" "example_2" {
        name               = var.name
        storage_account_id = var.storage_account_id
        target_resource_id = var.target_resource_id

        dynamic "log" {
          for_each = var.logs
          content {
            category = log.value.category
            enabled  = log.value.enabled
          }
        }
      }

      resource "azurerm_monitor_aad_diagnostic_setting" "example" {
        name               = var.name
        storage_account_id = var.storage_account_id

        log {
          category = "AuditEvent"
          enabled  = true

          retention_policy {}
        }

        log {
          category = "Other"
          enabled  = false

          retention_policy {
            enabled = false
          }
        }

        log {
          category = "SignInLogs"

          retention_policy {}
        }
      }

      data "azurerm_monitor_diagnostic_categories" "existing" {
        resource_id = var.resource_id
      }

      output "data_monitor_diagnostic_categories" {
        sensitive = true
        value = [
          data.azurerm_monitor_diagnostic_categories.existing.logs,
        ]
      }

      resource "azurerm_network_interface" "example" {
        name                          = var.name
        enable_accelerated_networking = true
        enable_ip_forwarding          = true
        location                      = var.location
        resource_group_name           = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = var.private_ip_address_allocation
        }
      }

      data "azurerm_network_interface" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_network_interface" {
        sensitive = true
        value = [
          data.azurerm_network_interface.existing.enable_accelerated_networking,
          data.azurerm_network_interface.existing.enable_ip_forwarding,
        ]
      }

      resource "azurerm_palo_alto_local_rulestack_rule" "example" {
        name         = var.name
        action       = var.action
        applications = var.applications
        priority     = var.priority
        rulestack_id = var.rulestack_id

        source {
          cidrs = var.cidrs
        }

        destination {
          cidrs = var.cidrs
        }
      }

      resource "azurerm_recovery_services_vault_resource_guard_association" "example" {
        name              = var.name
        resource_guard_id = var.resource_guard_id
        vault_id          = var.vault_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_monitor_diagnostic_setting" "example" {
        name               = var.name
        storage_account_id = var.storage_account_id
        target_resource_id = var.target_resource_id

        enabled_log {
          category = "AuditEvent"
        }
      }

      resource "azurerm_monitor_diagnostic_setting" "example_2" {
        name               = var.name
        storage_account_id = var.storage_account_id
        target_resource_id = var.target_resource_id

        dynamic "enabled_log" {
          for_each = [for enabled_log in var.logs : enabled_log if coalesce(enabled_log.enabled, true)]
          content {
            category = enabled_log.value.category
          }
        }
      }

      resource "azurerm_monitor_aad_diagnostic_setting" "example" {
        name               = var.name
        storage_account_id = var.storage_account_id

        enabled_log {
          category = "AuditEvent"

          retention_policy {}
        }

        enabled_log {
          category = "SignInLogs"

          retention_policy {}
        }
      }

      data "azurerm_monitor_diagnostic_categories" "existing" {
        resource_id = var.resource_id
      }

      output "data_monitor_diagnostic_categories" {
        sensitive = true
        value = [
          data.azurerm_monitor_diagnostic_categories.existing.log_category_types,
        ]
      }

      resource "azurerm_network_interface" "example" {
        name                           = var.name
        accelerated_networking_enabled = true
        ip_forwarding_enabled          = true
        location                       = var.location
        resource_group_name            = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = var.private_ip_address_allocation
        }
      }

      data "azurerm_network_interface" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_network_interface" {
        sensitive = true
        value = [
          data.azurerm_network_interface.existing.accelerated_networking_enabled,
          data.azurerm_network_interface.existing.ip_forwarding_enabled,
        ]
      }

      resource "azurerm_palo_alto_local_rulestack_rule" "example" {
        name         = var.name
        action       = var.action
        applications = var.applications
        priority     = var.priority
        rulestack_id = var.rulestack_id
        protocol     = "application-default"

        source {
          cidrs = var.cidrs
        }

        destination {
          cidrs = var.cidrs
        }
      }

      resource "azurerm_recovery_services_vault_resource_guard_association" "example" {
        resource_guard_id = var.resource_guard_id
        vault_id          = var.vault_id
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                = var.name
        enable_non_ssl_port = true
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        redis_configuration {
          enable_authentication = true
        }
      }

      data "azurerm_redis_cache" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_redis_cache" {
        sensitive = true
        value = [
          data.azurerm_redis_cache.existing.enable_non_ssl_port,
          data.azurerm_redis_cache.existing.redis_configuration[0].enable_authentication,
        ]
      }

      resource "azurerm_redis_enterprise_database" "example" {
        resource_group_name = var.resource_group_name
        cluster_id          = var.cluster_id
      }

      data "azurerm_redis_enterprise_database" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
        cluster_id          = var.cluster_id
      }

      resource "azurerm_route_table" "example" {
        name                          = var.name
        disable_bgp_route_propagation = true
        location                      = var.location
        resource_group_name           = var.resource_group_name
      }

      resource "azurerm_route_table" "example_2" {
        name                          = var.name
        disable_bgp_route_propagation = var.is_propagation_disabled
        location                      = var.location
        resource_group_name           = var.resource_group_name
      }

      resource "azurerm_security_center_contact" "example" {
        alert_notifications = var.alert_notifications
        alerts_to_admins    = var.alerts_to_admins
        email               = var.email
      }

      resource "azurerm_sentinel_alert_rule_nrt" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity
      }
    HCL

    after = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                 = var.name
        non_ssl_port_enabled = true
        capacity             = var.capacity
        family               = var.family
        location             = var.location
        resource_group_name  = var.resource_group_name
        sku_name             = var.sku_name

        redis_configuration {
          authentication_enabled = true
        }
      }

      data "azurerm_redis_cache" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_redis_cache" {
        sensitive = true
        value = [
          data.azurerm_redis_cache.existing.non_ssl_port_enabled,
          data.azurerm_redis_cache.existing.redis_configuration[0].authentication_enabled,
        ]
      }

      resource "azurerm_redis_enterprise_database" "example" {
        cluster_id = var.cluster_id
      }

      data "azurerm_redis_enterprise_database" "existing" {
        name       = var.name
        cluster_id = var.cluster_id
      }

      resource "azurerm_route_table" "example" {
        name                          = var.name
        bgp_route_propagation_enabled = false
        location                      = var.location
        resource_group_name           = var.resource_group_name
      }

      resource "azurerm_route_table" "example_2" {
        name                          = var.name
        bgp_route_propagation_enabled = var.is_propagation_disabled == null ? null : !var.is_propagation_disabled
        location                      = var.location
        resource_group_name           = var.resource_group_name
      }

      resource "azurerm_security_center_contact" "example" {
        alert_notifications = var.alert_notifications
        alerts_to_admins    = var.alerts_to_admins
        email               = var.email
        name                = "default1"
      }

      resource "azurerm_sentinel_alert_rule_nrt" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity

        event_grouping {
          aggregation_method = "SingleAlert"
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_sentinel_alert_rule_scheduled" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity

        incident_configuration {
          create_incident = true

          grouping {
            group_by_entities       = var.group_by_entities
            group_by_alert_details  = var.group_by_alert_details
            group_by_custom_details = var.group_by_custom_details
          }
        }
      }

      resource "azurerm_sentinel_automation_rule" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        order                      = var.order

        condition {
          operator = var.operator
          property = var.property
          values   = var.values
        }

        action_incident {
          status = "Active"
          order  = var.order
        }
      }

      resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" "example" {
        name                                         = var.name
        bing_safety_phishing_url_lookback_date       = var.bing_safety_phishing_url_lookback_date
        microsoft_emerging_threat_feed_lookback_date = var.lookback_date
        log_analytics_workspace_id                   = var.log_analytics_workspace_id
      }

      resource "azurerm_sentinel_log_analytics_workspace_onboarding" "example" {
        workspace_name      = var.workspace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                      = var.name
        enable_batched_operations = true
        enable_express            = true
        enable_partitioning       = true
        namespace_id              = var.namespace_id
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                      = var.name
        enable_batched_operations = true
        max_delivery_count        = var.max_delivery_count
        topic_id                  = var.topic_id
      }

      data "azurerm_servicebus_queue" "existing" {
        name                = var.name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      data "azurerm_servicebus_subscription" "existing" {
        name                = var.name
        topic_name          = var.topic_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_sentinel_alert_rule_scheduled" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity

        incident {
          create_incident_enabled = true

          grouping {
            by_entities       = var.group_by_entities
            by_alert_details  = var.group_by_alert_details
            by_custom_details = var.group_by_custom_details
          }
        }
      }

      resource "azurerm_sentinel_automation_rule" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        order                      = var.order

        condition_json = jsonencode([
          {
            conditionType       = "Property"
            conditionProperties = { propertyName = var.property, operator = var.operator, propertyValues = var.values }
          },
        ])

        action_incident {
          status = "Active"
          order  = var.order
        }
      }

      resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" "example" {
        name                                         = var.name
        microsoft_emerging_threat_feed_lookback_date = var.lookback_date
        log_analytics_workspace_id                   = var.log_analytics_workspace_id
      }

      resource "azurerm_sentinel_log_analytics_workspace_onboarding" "example" {
        workspace_id = data.azurerm_log_analytics_workspace.example.id
      }

      data "azurerm_log_analytics_workspace" "example" {
        name                = var.workspace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                       = var.name
        batched_operations_enabled = true
        express_enabled            = true
        partitioning_enabled       = true
        namespace_id               = var.namespace_id
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                       = var.name
        batched_operations_enabled = true
        max_delivery_count         = var.max_delivery_count
        topic_id                   = var.topic_id
      }

      data "azurerm_servicebus_queue" "existing" {
        name         = var.name
        namespace_id = data.azurerm_servicebus_namespace.existing.id
      }

      data "azurerm_servicebus_namespace" "existing" {
        name                = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      data "azurerm_servicebus_subscription" "existing" {
        name     = var.name
        topic_id = data.azurerm_servicebus_topic.existing.id
      }

      data "azurerm_servicebus_topic" "existing" {
        name         = var.topic_name
        namespace_id = data.azurerm_servicebus_namespace.existing.id
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_signalr_service" "example" {
        name                = var.name
        live_trace_enabled  = true
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_site_recovery_replicated_vm" "example" {
        name                                      = var.name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name
        source_recovery_fabric_name               = var.source_recovery_fabric_name
        source_recovery_protection_container_name = var.source_recovery_protection_container_name
        source_vm_id                              = var.source_vm_id
        target_recovery_fabric_id                 = var.target_recovery_fabric_id
        target_recovery_protection_container_id   = var.target_recovery_protection_container_id
        target_resource_group_id                  = var.target_resource_group_id

        network_interface {
          is_primary = true
        }
      }

      resource "azurerm_spring_cloud_gateway_route_config" "example" {
        name                    = var.name
        spring_cloud_gateway_id = var.spring_cloud_gateway_id
      }

      resource "azurerm_storage_account" "example" {
        name                      = var.name
        enable_https_traffic_only = true
        account_replication_type  = var.account_replication_type
        account_tier              = var.account_tier
        location                  = var.location
        resource_group_name       = var.resource_group_name
      }

      data "azurerm_storage_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_storage_account" {
        sensitive = true
        value = [
          data.azurerm_storage_account.existing.enable_https_traffic_only,
        ]
      }

      resource "azurerm_storage_share_directory" "example" {
        name                 = var.name
        share_name           = var.share_name
        storage_account_name = var.storage_account_name
      }

      resource "azurerm_storage_table_entity" "example" {
        table_name           = var.table_name
        storage_account_name = var.storage_account_name
        entity               = var.entity
        partition_key        = var.partition_key
        row_key              = var.row_key
      }

      data "azurerm_storage_table_entity" "existing" {
        table_name           = var.table_name
        storage_account_name = var.storage_account_name
        partition_key        = var.partition_key
        row_key              = var.row_key
      }
    HCL

    after = <<-HCL
      resource "azurerm_signalr_service" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          capacity = var.capacity
        }

        live_trace {
          enabled = true
        }
      }

      resource "azurerm_site_recovery_replicated_vm" "example" {
        name                                      = var.name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name
        source_recovery_fabric_name               = var.source_recovery_fabric_name
        source_recovery_protection_container_name = var.source_recovery_protection_container_name
        source_vm_id                              = var.source_vm_id
        target_recovery_fabric_id                 = var.target_recovery_fabric_id
        target_recovery_protection_container_id   = var.target_recovery_protection_container_id
        target_resource_group_id                  = var.target_resource_group_id

        network_interface {
        }
      }

      resource "azurerm_spring_cloud_gateway_route_config" "example" {
        name                    = var.name
        spring_cloud_gateway_id = var.spring_cloud_gateway_id
        protocol                = "HTTP"
      }

      resource "azurerm_storage_account" "example" {
        name                       = var.name
        https_traffic_only_enabled = true
        account_replication_type   = var.account_replication_type
        account_tier               = var.account_tier
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      data "azurerm_storage_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_storage_account" {
        sensitive = true
        value = [
          data.azurerm_storage_account.existing.https_traffic_only_enabled,
        ]
      }

      resource "azurerm_storage_share_directory" "example" {
        name              = var.name
        storage_share_url = "https://$${var.storage_account_name}.file.core.windows.net/$${var.share_name}"
      }

      resource "azurerm_storage_table_entity" "example" {
        storage_table_id = data.azurerm_storage_table.example.id
        entity           = var.entity
        partition_key    = var.partition_key
        row_key          = var.row_key
      }

      data "azurerm_storage_table" "example" {
        name                 = var.table_name
        storage_account_name = var.storage_account_name
      }

      data "azurerm_storage_table_entity" "existing" {
        storage_table_id = data.azurerm_storage_table.existing.id
        partition_key    = var.partition_key
        row_key          = var.row_key
      }

      data "azurerm_storage_table" "existing" {
        name                 = var.table_name
        storage_account_name = var.storage_account_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_subnet" "example" {
        name                                           = var.name
        enforce_private_link_endpoint_network_policies = true
        enforce_private_link_service_network_policies  = true
        address_prefixes                               = var.address_prefixes
        resource_group_name                            = var.resource_group_name
        virtual_network_name                           = var.virtual_network_name
      }

      output "subnet" {
        sensitive = true
        value = [
          azurerm_subnet.example.enforce_private_link_endpoint_network_policies,
          azurerm_subnet.example.private_endpoint_network_policies_enabled,
          azurerm_subnet.example.delegation[0].service_delegation[0].actions[0],
        ]
      }

      resource "azurerm_subnet" "example_2" {
        name                                      = var.name
        private_endpoint_network_policies_enabled = var.has_policies
        address_prefixes                          = var.address_prefixes
        resource_group_name                       = var.resource_group_name
        virtual_network_name                      = var.virtual_network_name
      }

      data "azurerm_subnet" "existing" {
        name                 = var.name
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      output "data_subnet" {
        sensitive = true
        value = [
          data.azurerm_subnet.existing.enforce_private_link_endpoint_network_policies,
          data.azurerm_subnet.existing.private_endpoint_network_policies_enabled,
          data.azurerm_subnet.existing.enforce_private_link_service_network_policies,
        ]
      }

      resource "azurerm_synapse_spark_pool" "example" {
        name                 = var.name
        node_count           = 3
        node_size            = var.node_size
        node_size_family     = var.node_size_family
        synapse_workspace_id = var.synapse_workspace_id
      }

      resource "azurerm_synapse_sql_pool" "example" {
        name                 = var.name
        sku_name             = var.sku_name
        synapse_workspace_id = var.synapse_workspace_id
      }

      resource "azurerm_virtual_network" "example" {
        name                = var.name
        address_space       = var.address_space
        location            = var.location
        resource_group_name = var.resource_group_name

        subnet {
          address_prefix = var.address_prefix
        }
      }

      output "virtual_network" {
        sensitive = true
        value = [
          azurerm_virtual_network.example.address_space[0],
        ]
      }

      resource "azurerm_vpn_gateway_nat_rule" "example" {
        name                            = var.name
        resource_group_name             = var.resource_group_name
        external_address_space_mappings = ["192.168.21.0/26"]
        internal_address_space_mappings = ["192.168.21.0/26"]
        vpn_gateway_id                  = var.vpn_gateway_id
      }

      resource "azurerm_web_application_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        managed_rules {
          managed_rule_set {
            version = var.managed_rule_set_version

            rule_group_override {
              disabled_rules  = ["920300", "920440"]
              rule_group_name = var.rule_group_name
            }
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_subnet" "example" {
        name                                          = var.name
        private_endpoint_network_policies             = "Disabled"
        private_link_service_network_policies_enabled = false
        address_prefixes                              = var.address_prefixes
        resource_group_name                           = var.resource_group_name
        virtual_network_name                          = var.virtual_network_name
      }

      output "subnet" {
        sensitive = true
        value = [
          azurerm_subnet.example.private_endpoint_network_policies == "Disabled",
          azurerm_subnet.example.private_endpoint_network_policies == "Enabled",
          tolist(azurerm_subnet.example.delegation[0].service_delegation[0].actions)[0],
        ]
      }

      resource "azurerm_subnet" "example_2" {
        name                              = var.name
        private_endpoint_network_policies = var.has_policies == null ? null : (var.has_policies ? "Enabled" : "Disabled")
        address_prefixes                  = var.address_prefixes
        resource_group_name               = var.resource_group_name
        virtual_network_name              = var.virtual_network_name
      }

      data "azurerm_subnet" "existing" {
        name                 = var.name
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      output "data_subnet" {
        sensitive = true
        value = [
          data.azurerm_subnet.existing.private_endpoint_network_policies == "Disabled",
          data.azurerm_subnet.existing.private_endpoint_network_policies == "Enabled",
          !data.azurerm_subnet.existing.private_link_service_network_policies_enabled,
        ]
      }

      resource "azurerm_synapse_spark_pool" "example" {
        name                 = var.name
        node_count           = 3
        node_size            = var.node_size
        node_size_family     = var.node_size_family
        synapse_workspace_id = var.synapse_workspace_id
        spark_version        = "3.4"
      }

      resource "azurerm_synapse_sql_pool" "example" {
        name                 = var.name
        sku_name             = var.sku_name
        synapse_workspace_id = var.synapse_workspace_id
        storage_account_type = "GRS"
      }

      resource "azurerm_virtual_network" "example" {
        name                = var.name
        address_space       = var.address_space
        location            = var.location
        resource_group_name = var.resource_group_name

        subnet {
          address_prefixes = [var.address_prefix]
        }
      }

      output "virtual_network" {
        sensitive = true
        value = [
          tolist(azurerm_virtual_network.example.address_space)[0],
        ]
      }

      resource "azurerm_vpn_gateway_nat_rule" "example" {
        name           = var.name
        vpn_gateway_id = var.vpn_gateway_id

        external_mapping {
          address_space = "192.168.21.0/26"
        }

        internal_mapping {
          address_space = "192.168.21.0/26"
        }
      }

      resource "azurerm_web_application_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        managed_rules {
          managed_rule_set {
            version = var.managed_rule_set_version

            rule_group_override {
              rule_group_name = var.rule_group_name

              rule {
                id      = "920300"
                enabled = false
              }

              rule {
                id      = "920440"
                enabled = false
              }
            }
          }
        }
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_dashboard_grafana" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      data "azurerm_monitor_action_group" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_monitor_action_group" {
        sensitive = true
        value = [
          data.azurerm_monitor_action_group.existing.event_hub_receiver[0].event_hub_id,
        ]
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_managed_application" "string_parameters" {
        name                        = "example"
        location                    = "westeurope"
        resource_group_name         = "group"
        kind                        = "MarketPlace"
        managed_resource_group_name = "managed"

        parameters = { size = 3, region = var.region }
      }
    HCL

    after = <<-HCL
      resource "azurerm_managed_application" "string_parameters" {
        name                        = "example"
        location                    = "westeurope"
        resource_group_name         = "group"
        kind                        = "MarketPlace"
        managed_resource_group_name = "managed"

        parameter_values = jsonencode({ region = { value = tostring(var.region) }, size = { value = "3" } })
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_automation_software_update_configuration" "main" {
        name                  = "example"
        automation_account_id = var.account_id

        linux {
          classifications_included = ["Security"]
        }

        schedule {
          frequency = "Day"
        }
      }

      resource "azurerm_cosmosdb_sql_container" "main" {
        name                = "example"
        resource_group_name = "group"
        account_name        = "account"
        database_name       = "database"
        partition_key_paths = ["/id"]
      }

      output "wrapped" {
        value = [
          azurerm_automation_software_update_configuration.main.linux[0].classification_included,
          azurerm_automation_software_update_configuration.main.windows[0].classification_included,
          azurerm_cosmosdb_sql_container.main.partition_key_path,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_automation_software_update_configuration" "main" {
        name                  = "example"
        automation_account_id = var.account_id

        linux {
          classifications_included = ["Security"]
        }

        schedule {
          frequency = "Day"
        }
      }

      resource "azurerm_cosmosdb_sql_container" "main" {
        name                = "example"
        resource_group_name = "group"
        account_name        = "account"
        database_name       = "database"
        partition_key_paths = ["/id"]
      }

      output "wrapped" {
        value = [
          azurerm_automation_software_update_configuration.main.linux[0].classifications_included[0],
          azurerm_automation_software_update_configuration.main.windows[0].classifications_included[0],
          azurerm_cosmosdb_sql_container.main.partition_key_paths[0],
        ]
      }
    HCL
  }

  # An empty string is reported, not wrapped.
  example {
    before = <<-HCL
      resource "azurerm_automation_software_update_configuration" "empty_linux" {
        linux {
          classification_included = ""
        }
      }

      resource "azurerm_automation_software_update_configuration" "empty_windows" {
        windows {
          classification_included = ""
        }
      }

      resource "azurerm_cosmosdb_sql_container" "empty_partition_key_path" {
        partition_key_path = ""
      }
    HCL

    after = <<-HCL
      resource "azurerm_automation_software_update_configuration" "empty_linux" {
        linux {
          classification_included = ""
        }
      }

      resource "azurerm_automation_software_update_configuration" "empty_windows" {
        windows {
          classification_included = ""
        }
      }

      resource "azurerm_cosmosdb_sql_container" "empty_partition_key_path" {
        partition_key_path = ""
      }
    HCL
  }
}
