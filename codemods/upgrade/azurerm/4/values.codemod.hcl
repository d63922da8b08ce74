# Values that became case-sensitive in azurerm 4.
codemod "azurerm-4-values" {
  url            = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety         = "safe"
  only_constants = true

  resource "azurerm_container_group" {
    attribute "container.liveness_probe.http_get.scheme" { recase = ["http", "https"] }
    attribute "container.readiness_probe.http_get.scheme" { recase = ["http", "https"] }
  }

  resource "azurerm_log_analytics_linked_storage_account" {
    attribute "data_source_type" {
      recase    = ["CustomLogs", "AzureWatson", "Query", "Alerts", "Ingestion"]
      keep_null = false
    }
  }

  resource "azurerm_redis_cache" {
    attribute "family" {
      recase    = ["C", "P"]
      keep_null = false
    }
  }

  resource "azurerm_key_vault_key" {
    attribute "key_opts" {
      recase    = ["decrypt", "encrypt", "sign", "unwrapKey", "verify", "wrapKey"]
      elements  = true
      keep_null = false
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "network_profile.network_plugin_mode" { recase = ["overlay"] }
  }

  resource "azurerm_netapp_volume" {
    attribute "security_style" { recase = ["ntfs", "unix"] }
  }

  resource "azurerm_security_center_setting" {
    attribute "setting_name" {
      recase    = ["Sentinel"]
      keep_null = false
    }
  }

  example {
    before = <<-HCL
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

          liveness_probe {
            http_get {
              scheme = "HTTP"
            }
          }

          readiness_probe {
            http_get {
              scheme = "HTTP"
            }
          }
        }
      }

      resource "azurerm_log_analytics_linked_storage_account" "example" {
        data_source_type    = "customlogs"
        workspace_id        = var.workspace_id
        resource_group_name = var.resource_group_name
        storage_account_ids = var.storage_account_ids
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        family              = "c"
        capacity            = var.capacity
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_key_vault_key" "example" {
        name         = var.name
        key_opts     = ["Decrypt", "WrapKey"]
        key_type     = var.key_type
        key_vault_id = var.key_vault_id
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          network_plugin_mode = "Overlay"
          network_plugin      = var.network_plugin
        }

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name = var.name
        }
      }

      resource "azurerm_netapp_volume" "example" {
        name                = var.name
        security_style      = "Unix"
        account_name        = var.account_name
        location            = var.location
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        storage_quota_in_gb = var.storage_quota_in_gb
        subnet_id           = var.subnet_id
        volume_path         = var.volume_path
      }

      resource "azurerm_security_center_setting" "example" {
        setting_name = "SENTINEL"
        enabled      = var.enabled
      }
    HCL

    after = <<-HCL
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

          liveness_probe {
            http_get {
              scheme = "http"
            }
          }

          readiness_probe {
            http_get {
              scheme = "http"
            }
          }
        }
      }

      resource "azurerm_log_analytics_linked_storage_account" "example" {
        data_source_type    = "CustomLogs"
        workspace_id        = var.workspace_id
        resource_group_name = var.resource_group_name
        storage_account_ids = var.storage_account_ids
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        family              = "C"
        capacity            = var.capacity
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_key_vault_key" "example" {
        name         = var.name
        key_opts     = ["decrypt", "wrapKey"]
        key_type     = var.key_type
        key_vault_id = var.key_vault_id
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          network_plugin_mode = "overlay"
          network_plugin      = var.network_plugin
        }

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name = var.name
        }
      }

      resource "azurerm_netapp_volume" "example" {
        name                = var.name
        security_style      = "unix"
        account_name        = var.account_name
        location            = var.location
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        storage_quota_in_gb = var.storage_quota_in_gb
        subnet_id           = var.subnet_id
        volume_path         = var.volume_path
      }

      resource "azurerm_security_center_setting" "example" {
        setting_name = "Sentinel"
        enabled      = var.enabled
      }
    HCL
  }
}
