# Defaults that changed in azurerm 3, pinned to their values in azurerm 2.
codemod "azurerm-3-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_automation_schedule" {
    attribute "timezone" { default = "UTC" }
  }

  resource "azurerm_frontdoor_rules_engine" {
    attribute "rule.match_condition.negate_condition" { default = true }
  }

  resource "azurerm_iothub_dps" {
    attribute "linked_hub.apply_allocation_policy" { default = false }
    attribute "linked_hub.allocation_weight" { default = 0 }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "default_node_pool.kubelet_config.cpu_cfs_quota_enabled" { default = false }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    attribute "kubelet_config.cpu_cfs_quota_enabled" { default = false }
  }

  resource "azurerm_mssql_server" {
    attribute "minimum_tls_version" {
      default = "Disabled"
      safety  = "unsafe"
      help    = "Azure now requires TLS 1.2; prefer to accept the new default"
    }
  }

  resource "azurerm_postgresql_server" "azurerm_mysql_server" {
    attribute "ssl_minimal_tls_version_enforced" { default = "TLSEnforcementDisabled" }
  }

  resource "azurerm_postgresql_server" "azurerm_mariadb_server" "azurerm_mysql_server" {
    attribute "auto_grow_enabled" {
      default   = false
      when      = absent(_BLOCK.storage_profile.auto_grow)
      only_from = 2
      safety    = "unsafe"
      help      = "the value was computed and now defaults to true; use the value that is in the state"
    }
  }

  resource "azurerm_redis_cache" {
    attribute "minimum_tls_version" { default = "1.0" }
  }

  resource "azurerm_storage_account" {
    attribute "min_tls_version" { default = "TLS1_0" }

    attribute "allow_nested_items_to_be_public" {
      default   = false
      when      = absent(_BLOCK.allow_blob_public_access)
      only_from = 2
    }
  }

  resource "azurerm_public_ip_prefix" {
    attribute "zones" {
      required        = true
      when            = absent(_BLOCK.availability_zone)
      only_when_older = true
      only_from       = 2
      message         = "`zones` no longer defaults to zone-redundant, and a change replaces the resource"
      help            = "set it to the value that is in the state"
    }
  }

  resource "azurerm_public_ip" {
    attribute "zones" {
      required        = true
      when            = absent(_BLOCK.availability_zone) && matches(_BLOCK.sku, "(?i)standard")
      only_when_older = true
      only_from       = 2
      message         = "`zones` no longer defaults to zone-redundant, and a change replaces the resource"
      help            = "set it to the value that is in the state"
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_automation_schedule" "example" {
        name                    = var.name
        automation_account_name = var.automation_account_name
        frequency               = var.frequency
        resource_group_name     = var.resource_group_name
      }

      resource "azurerm_frontdoor_rules_engine" "example" {
        name                = var.name
        frontdoor_name      = var.frontdoor_name
        resource_group_name = var.resource_group_name

        rule {
          name     = var.name
          priority = var.priority

          match_condition {
            operator = var.operator
          }
        }
      }

      resource "azurerm_iothub_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        linked_hub {
          connection_string = var.connection_string
          location          = var.location
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size

          kubelet_config {}
        }

        identity {
          type = "SystemAssigned"
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                  = var.name
        kubernetes_cluster_id = var.kubernetes_cluster_id
        vm_size               = var.vm_size

        kubelet_config {}
      }

      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version
      }

      resource "azurerm_postgresql_server" "example" {
        name                    = var.name
        ssl_enforcement_enabled = true
        location                = var.location
        resource_group_name     = var.resource_group_name
        sku_name                = var.sku_name
        version                 = var.server_version
      }

      resource "azurerm_postgresql_server" "example_2" {
        name                    = var.name
        ssl_enforcement_enabled = true
        location                = var.location
        resource_group_name     = var.resource_group_name
        sku_name                = var.sku_name
        version                 = var.server_version
      }
    HCL

    after = <<-HCL
      resource "azurerm_automation_schedule" "example" {
        name                    = var.name
        automation_account_name = var.automation_account_name
        frequency               = var.frequency
        resource_group_name     = var.resource_group_name
        timezone                = "UTC"
      }

      resource "azurerm_frontdoor_rules_engine" "example" {
        name                = var.name
        frontdoor_name      = var.frontdoor_name
        resource_group_name = var.resource_group_name

        rule {
          name     = var.name
          priority = var.priority

          match_condition {
            operator         = var.operator
            negate_condition = true
          }
        }
      }

      resource "azurerm_iothub_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        linked_hub {
          connection_string       = var.connection_string
          location                = var.location
          apply_allocation_policy = false
          allocation_weight       = 0
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size

          kubelet_config {
            cpu_cfs_quota_enabled = false
          }
        }

        identity {
          type = "SystemAssigned"
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                  = var.name
        kubernetes_cluster_id = var.kubernetes_cluster_id
        vm_size               = var.vm_size

        kubelet_config {
          cpu_cfs_quota_enabled = false
        }
      }

      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version
        minimum_tls_version          = "Disabled"
      }

      resource "azurerm_postgresql_server" "example" {
        name                             = var.name
        ssl_enforcement_enabled          = true
        location                         = var.location
        resource_group_name              = var.resource_group_name
        sku_name                         = var.sku_name
        version                          = var.server_version
        ssl_minimal_tls_version_enforced = "TLSEnforcementDisabled"
        auto_grow_enabled                = false
      }

      resource "azurerm_postgresql_server" "example_2" {
        name                             = var.name
        ssl_enforcement_enabled          = true
        location                         = var.location
        resource_group_name              = var.resource_group_name
        sku_name                         = var.sku_name
        version                          = var.server_version
        ssl_minimal_tls_version_enforced = "TLSEnforcementDisabled"
        auto_grow_enabled                = false
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        minimum_tls_version = "1.0"
      }

      resource "azurerm_storage_account" "example" {
        name                            = var.name
        account_replication_type        = var.account_replication_type
        account_tier                    = var.account_tier
        location                        = var.location
        resource_group_name             = var.resource_group_name
        min_tls_version                 = "TLS1_0"
        allow_nested_items_to_be_public = false
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_public_ip_prefix" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        sku                 = "Standard"
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }
}
