# Defaults that changed in azurerm 4, pinned to their values in azurerm 3.
codemod "azurerm-4-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_api_management_diagnostic" {
    attribute "operation_name_format" { default = "Name" }
  }

  resource "azurerm_databricks_workspace" {
    attribute "custom_parameters.no_public_ip" {
      default = false
      safety  = "unsafe"
      help    = "the value was computed and now defaults to true; use the value that is in the state"
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "auto_scaler_profile.skip_nodes_with_local_storage" { default = true }

    attribute "image_cleaner_interval_hours" {
      default = 48
      when    = present(_BLOCK.image_cleaner_enabled)
    }
  }

  resource "azurerm_lb" "azurerm_public_ip" {
    attribute "sku" {
      default = "Basic"
      help    = "Azure retired the Basic SKU for new resources; a change of `sku` replaces the resource"
    }
  }

  resource "azurerm_log_analytics_cluster" {
    attribute "size_gb" { default = 1000 }
  }

  resource "azurerm_logic_app_standard" {
    attribute "version" { default = "~3" }
  }

  resource "azurerm_machine_learning_workspace" {
    attribute "public_network_access_enabled" {
      default   = false
      when      = absent(_BLOCK.public_access_behind_virtual_network_enabled)
      only_from = 3
      safety    = "unsafe"
      help      = "azurerm 3 created the workspace without public access; use the value that is in the state"
    }
  }

  resource "azurerm_redis_cache" {
    attribute "redis_configuration.data_persistence_authentication_method" {
      default   = "SAS"
      only_from = 3
    }
  }

  resource "azurerm_storage_account" {
    attribute "cross_tenant_replication_enabled" {
      default   = true
      only_from = 3
    }
  }

  resource "azurerm_subnet" {
    attribute "private_endpoint_network_policies" {
      default = "Enabled"
      safety  = "unsafe"
      help    = "azurerm 3 created subnets with \"Enabled\", but kept later changes; use the value that is in the state"
      when    = absent(_BLOCK.private_endpoint_network_policies_enabled) && absent(_BLOCK.enforce_private_link_endpoint_network_policies)
    }
  }

  resource "azurerm_synapse_sql_pool_vulnerability_assessment" "azurerm_synapse_workspace_vulnerability_assessment" {
    attribute "recurring_scans.email_subscription_admins_enabled" { default = false }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    attribute "extension_operations_enabled" {
      default = _BLOCK.provision_vm_agent
      safety  = "unsafe"
      help    = "the value was computed and now defaults to true; a change replaces the scale set"
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_api_management_diagnostic" "example" {
        api_management_logger_id = var.api_management_logger_id
        api_management_name      = var.api_management_name
        identifier               = var.identifier
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_databricks_workspace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        custom_parameters {
          storage_account_name = var.storage_account_name
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                  = var.name
        dns_prefix            = "example"
        image_cleaner_enabled = true
        location              = var.location
        resource_group_name   = var.resource_group_name

        auto_scaler_profile {}

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_log_analytics_cluster" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        identity {
          type = var.type
        }
      }

      resource "azurerm_logic_app_standard" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                    = var.name
        application_insights_id = var.application_insights_id
        key_vault_id            = var.key_vault_id
        location                = var.location
        resource_group_name     = var.resource_group_name
        storage_account_id      = var.storage_account_id

        identity {
          type = var.type
        }
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        redis_configuration {}
      }
    HCL

    after = <<-HCL
      resource "azurerm_api_management_diagnostic" "example" {
        api_management_logger_id = var.api_management_logger_id
        api_management_name      = var.api_management_name
        identifier               = var.identifier
        resource_group_name      = var.resource_group_name
        operation_name_format    = "Name"
      }

      resource "azurerm_databricks_workspace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        custom_parameters {
          storage_account_name = var.storage_account_name
          no_public_ip         = false
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                         = var.name
        dns_prefix                   = "example"
        image_cleaner_enabled        = true
        location                     = var.location
        resource_group_name          = var.resource_group_name
        image_cleaner_interval_hours = 48

        auto_scaler_profile {
          skip_nodes_with_local_storage = true
        }

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = "Basic"
      }

      resource "azurerm_log_analytics_cluster" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        size_gb             = 1000

        identity {
          type = var.type
        }
      }

      resource "azurerm_logic_app_standard" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name
        version                    = "~3"
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                          = var.name
        application_insights_id       = var.application_insights_id
        key_vault_id                  = var.key_vault_id
        location                      = var.location
        resource_group_name           = var.resource_group_name
        storage_account_id            = var.storage_account_id
        public_network_access_enabled = false

        identity {
          type = var.type
        }
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        redis_configuration {
          data_persistence_authentication_method = "SAS"
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_subnet" "example" {
        name                 = var.name
        address_prefixes     = var.address_prefixes
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      resource "azurerm_synapse_sql_pool_vulnerability_assessment" "example" {
        sql_pool_security_alert_policy_id = var.sql_pool_security_alert_policy_id
        storage_container_path            = var.storage_container_path

        recurring_scans {}
      }

      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                = var.name
        provision_vm_agent  = false
        source_image_id     = var.source_image_id
        admin_username      = var.admin_username
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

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
    HCL

    after = <<-HCL
      resource "azurerm_storage_account" "example" {
        name                             = var.name
        account_replication_type         = var.account_replication_type
        account_tier                     = var.account_tier
        location                         = var.location
        resource_group_name              = var.resource_group_name
        cross_tenant_replication_enabled = true
      }

      resource "azurerm_subnet" "example" {
        name                              = var.name
        address_prefixes                  = var.address_prefixes
        resource_group_name               = var.resource_group_name
        virtual_network_name              = var.virtual_network_name
        private_endpoint_network_policies = "Enabled"
      }

      resource "azurerm_synapse_sql_pool_vulnerability_assessment" "example" {
        sql_pool_security_alert_policy_id = var.sql_pool_security_alert_policy_id
        storage_container_path            = var.storage_container_path

        recurring_scans {
          email_subscription_admins_enabled = false
        }
      }

      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                         = var.name
        provision_vm_agent           = false
        source_image_id              = var.source_image_id
        admin_username               = var.admin_username
        location                     = var.location
        resource_group_name          = var.resource_group_name
        sku                          = var.sku
        extension_operations_enabled = false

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
    HCL
  }
}
