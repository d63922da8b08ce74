# The restructuring of azurerm_kubernetes_cluster in azurerm 3.
codemod "azurerm-3-kubernetes" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_kubernetes_cluster" {
    attribute "private_link_enabled" { rename = "private_cluster_enabled" }
    attribute "default_node_pool.availability_zones" { rename = "zones" }

    attribute "identity.user_assigned_identity_id" {
      match  = _ARGUMENT
      rename = "identity_ids"
      wrap   = true

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "identity.user_assigned_identity_id" {
      match   = ""
      message = "azurerm_kubernetes_cluster: `identity.user_assigned_identity_id` is now the list `identity_ids`; remove the empty string or set a value"
    }

    attribute "sku_tier" { map = { Paid = "Standard" } }

    block "addon_profile" {
      flatten = true

      block "kube_dashboard" { remove = true }

      block "azure_policy" {
        replace_with { azure_policy_enabled = _VALUE.enabled }
      }

      block "http_application_routing" {
        replace_with { http_application_routing_enabled = _VALUE.enabled }
      }

      block "open_service_mesh" {
        replace_with { open_service_mesh_enabled = _VALUE.enabled }
      }

      block "aci_connector_linux" { enabled_by = "enabled" }
      block "oms_agent" { enabled_by = "enabled" }
      block "ingress_application_gateway" { enabled_by = "enabled" }
      block "azure_keyvault_secrets_provider" { enabled_by = "enabled" }
      block "azure_keyvault_secrets_provider" { rename = "key_vault_secrets_provider" }
    }

    block "role_based_access_control" {
      flatten = true

      attribute "enabled" { rename = "role_based_access_control_enabled" }
      block "azure_active_directory" { rename = "azure_active_directory_role_based_access_control" }
    }

    read "addon_profile.azure_policy.enabled" { move_to = "azure_policy_enabled" }
    read "addon_profile.http_application_routing.enabled" { move_to = "http_application_routing_enabled" }
    read "addon_profile.open_service_mesh.enabled" { move_to = "open_service_mesh_enabled" }

    read "addon_profile.http_application_routing.http_application_routing_zone_name" {
      move_to = "http_application_routing_zone_name"
    }

    read "addon_profile.aci_connector_linux" { move_to = "aci_connector_linux" }
    read "addon_profile.oms_agent" { move_to = "oms_agent" }
    read "addon_profile.ingress_application_gateway" { move_to = "ingress_application_gateway" }
    read "addon_profile.azure_keyvault_secrets_provider" { move_to = "key_vault_secrets_provider" }
    read "role_based_access_control.enabled" { move_to = "role_based_access_control_enabled" }

    read "role_based_access_control.azure_active_directory" {
      move_to = "azure_active_directory_role_based_access_control"
    }

    group {
      message = "the add-on has no `enabled`; its list is empty when it is disabled, so test the list's length"
      read "aci_connector_linux.enabled" {}
      read "oms_agent.enabled" {}
      read "ingress_application_gateway.enabled" {}
      read "key_vault_secrets_provider.enabled" {}
    }

    # A `read` rule replaces what `flatten` implies, which would skip the renames above.
    read "addon_profile" { message = "`addon_profile` was removed; its contents are now top-level arguments" }

    read "role_based_access_control" {
      message = "`role_based_access_control` was removed; its contents are now top-level arguments"
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "role_based_access_control_enabled" {
      required        = true
      when            = absent(_BLOCK.role_based_access_control)
      only_when_older = true
      message         = "`role_based_access_control_enabled` now defaults to true, and a change replaces the cluster"
      help            = "set it to the value that is in the state"
    }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    attribute "availability_zones" { rename = "zones" }
  }

  data "azurerm_kubernetes_cluster" {
    read "addon_profile.azure_policy.enabled" { move_to = "azure_policy_enabled" }
    read "addon_profile.http_application_routing.enabled" { move_to = "http_application_routing_enabled" }
    read "addon_profile.open_service_mesh.enabled" { move_to = "open_service_mesh_enabled" }

    read "addon_profile.http_application_routing.http_application_routing_zone_name" {
      move_to = "http_application_routing_zone_name"
    }

    read "addon_profile.aci_connector_linux" { move_to = "aci_connector_linux" }
    read "addon_profile.oms_agent" { move_to = "oms_agent" }
    read "addon_profile.ingress_application_gateway" { move_to = "ingress_application_gateway" }
    read "addon_profile.azure_keyvault_secrets_provider" { move_to = "key_vault_secrets_provider" }
    read "role_based_access_control.enabled" { move_to = "role_based_access_control_enabled" }

    read "role_based_access_control.azure_active_directory" {
      move_to = "azure_active_directory_role_based_access_control"
    }

    group {
      message = "the add-on has no `enabled`; its list is empty when it is disabled, so test the list's length"
      read "aci_connector_linux.enabled" {}
      read "oms_agent.enabled" {}
      read "ingress_application_gateway.enabled" {}
      read "key_vault_secrets_provider.enabled" {}
    }

    read "private_link_enabled" { rename = "private_cluster_enabled" }
    read "agent_pool_profile.availability_zones" { rename = "zones" }
    read "identity.user_assigned_identity_id" { value = one(_OBJECT.identity_ids) }
  }

  data "azurerm_kubernetes_cluster_node_pool" {
    read "availability_zones" { rename = "zones" }
  }

  example {
    before = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                 = var.name
        private_link_enabled = true
        sku_tier             = "Paid"
        dns_prefix           = "example"
        location             = var.location
        resource_group_name  = var.resource_group_name

        default_node_pool {
          name               = var.name
          availability_zones = var.availability_zones
          vm_size            = var.vm_size
        }

        identity {
          user_assigned_identity_id = var.user_assigned_identity_id
          type                      = "UserAssigned"
        }

        addon_profile {
          kube_dashboard {
            enabled = var.enabled
          }

          azure_policy {
            enabled = true
          }

          http_application_routing {
            enabled = true
          }

          open_service_mesh {
            enabled = true
          }

          aci_connector_linux {
            enabled     = true
            subnet_name = var.subnet_name
          }

          oms_agent {
            enabled                    = true
            log_analytics_workspace_id = var.log_analytics_workspace_id
          }

          ingress_application_gateway {
            enabled    = true
            gateway_id = var.gateway_id
          }

          azure_keyvault_secrets_provider {
            enabled                 = true
            secret_rotation_enabled = var.secret_rotation_enabled
          }
        }

        role_based_access_control {
          enabled = true

          azure_active_directory {
            managed                = true
            admin_group_object_ids = var.admin_group_object_ids
          }
        }
      }

      output "kubernetes_cluster" {
        sensitive = true
        value = [
          azurerm_kubernetes_cluster.example.addon_profile[0].azure_policy[0].enabled,
          azurerm_kubernetes_cluster.example.addon_profile[0].http_application_routing[0].enabled,
          azurerm_kubernetes_cluster.example.addon_profile[0].open_service_mesh[0].enabled,
          azurerm_kubernetes_cluster.example.addon_profile[0].http_application_routing[0].http_application_routing_zone_name,
          azurerm_kubernetes_cluster.example.addon_profile[0].aci_connector_linux,
          azurerm_kubernetes_cluster.example.addon_profile[0].oms_agent,
          azurerm_kubernetes_cluster.example.addon_profile[0].ingress_application_gateway,
          azurerm_kubernetes_cluster.example.addon_profile[0].azure_keyvault_secrets_provider,
          azurerm_kubernetes_cluster.example.role_based_access_control[0].enabled,
          azurerm_kubernetes_cluster.example.role_based_access_control[0].azure_active_directory,
        ]
      }

      resource "azurerm_kubernetes_cluster" "example_2" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        identity {
          type = "SystemAssigned"
        }

        addon_profile {
          oms_agent {
            enabled                    = var.is_monitored
            log_analytics_workspace_id = var.workspace_id
          }

          aci_connector_linux {
            enabled = false
          }

          dynamic "azure_policy" {
            for_each = var.has_policy ? [1] : []
            content {
              enabled = true
            }
          }

          dynamic "ingress_application_gateway" {
            for_each = var.gateways
            content {
              enabled    = ingress_application_gateway.value.enabled
              gateway_id = ingress_application_gateway.value.id
            }
          }
        }

        role_based_access_control {
          enabled = true

          dynamic "azure_active_directory" {
            for_each = var.directories
            content {
              tenant_id = azure_active_directory.value.tenant_id
            }
          }
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                  = var.name
        availability_zones    = var.availability_zones
        kubernetes_cluster_id = var.kubernetes_cluster_id
        vm_size               = var.vm_size
      }

      data "azurerm_kubernetes_cluster" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_kubernetes_cluster" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].azure_policy[0].enabled,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].http_application_routing[0].enabled,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].open_service_mesh[0].enabled,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].http_application_routing[0].http_application_routing_zone_name,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].aci_connector_linux,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].oms_agent,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].ingress_application_gateway,
          data.azurerm_kubernetes_cluster.existing.addon_profile[0].azure_keyvault_secrets_provider,
          data.azurerm_kubernetes_cluster.existing.role_based_access_control[0].enabled,
          data.azurerm_kubernetes_cluster.existing.role_based_access_control[0].azure_active_directory,
          data.azurerm_kubernetes_cluster.existing.private_link_enabled,
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].availability_zones,
          data.azurerm_kubernetes_cluster.existing.identity[0].user_assigned_identity_id,
        ]
      }

      data "azurerm_kubernetes_cluster_node_pool" "existing" {
        name                    = var.name
        kubernetes_cluster_name = var.kubernetes_cluster_name
        resource_group_name     = var.resource_group_name
      }

      output "data_kubernetes_cluster_node_pool" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster_node_pool.existing.availability_zones,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                    = var.name
        private_cluster_enabled = true
        sku_tier                = "Standard"
        dns_prefix              = "example"
        location                = var.location
        resource_group_name     = var.resource_group_name

        default_node_pool {
          name    = var.name
          zones   = var.availability_zones
          vm_size = var.vm_size
        }

        identity {
          identity_ids = var.user_assigned_identity_id == null ? null : [var.user_assigned_identity_id]
          type         = "UserAssigned"
        }

        azure_policy_enabled = true

        http_application_routing_enabled = true

        open_service_mesh_enabled = true

        aci_connector_linux {
          subnet_name = var.subnet_name
        }

        oms_agent {
          log_analytics_workspace_id = var.log_analytics_workspace_id
        }

        ingress_application_gateway {
          gateway_id = var.gateway_id
        }

        key_vault_secrets_provider {
          secret_rotation_enabled = var.secret_rotation_enabled
        }

        role_based_access_control_enabled = true

        azure_active_directory_role_based_access_control {
          managed                = true
          admin_group_object_ids = var.admin_group_object_ids
        }
      }

      output "kubernetes_cluster" {
        sensitive = true
        value = [
          azurerm_kubernetes_cluster.example.azure_policy_enabled,
          azurerm_kubernetes_cluster.example.http_application_routing_enabled,
          azurerm_kubernetes_cluster.example.open_service_mesh_enabled,
          azurerm_kubernetes_cluster.example.http_application_routing_zone_name,
          azurerm_kubernetes_cluster.example.aci_connector_linux,
          azurerm_kubernetes_cluster.example.oms_agent,
          azurerm_kubernetes_cluster.example.ingress_application_gateway,
          azurerm_kubernetes_cluster.example.key_vault_secrets_provider,
          azurerm_kubernetes_cluster.example.role_based_access_control_enabled,
          azurerm_kubernetes_cluster.example.azure_active_directory_role_based_access_control,
        ]
      }

      resource "azurerm_kubernetes_cluster" "example_2" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        identity {
          type = "SystemAssigned"
        }

        dynamic "oms_agent" {
          for_each = var.is_monitored ? [1] : []

          content {
            log_analytics_workspace_id = var.workspace_id
          }
        }

        azure_policy_enabled = var.has_policy ? true : null

        dynamic "ingress_application_gateway" {
          for_each = [for ingress_application_gateway in var.gateways : ingress_application_gateway if ingress_application_gateway.enabled]
          content {
            gateway_id = ingress_application_gateway.value.id
          }
        }

        role_based_access_control_enabled = true

        dynamic "azure_active_directory_role_based_access_control" {
          for_each = var.directories
          content {
            tenant_id = azure_active_directory_role_based_access_control.value.tenant_id
          }
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                  = var.name
        zones                 = var.availability_zones
        kubernetes_cluster_id = var.kubernetes_cluster_id
        vm_size               = var.vm_size
      }

      data "azurerm_kubernetes_cluster" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_kubernetes_cluster" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster.existing.azure_policy_enabled,
          data.azurerm_kubernetes_cluster.existing.http_application_routing_enabled,
          data.azurerm_kubernetes_cluster.existing.open_service_mesh_enabled,
          data.azurerm_kubernetes_cluster.existing.http_application_routing_zone_name,
          data.azurerm_kubernetes_cluster.existing.aci_connector_linux,
          data.azurerm_kubernetes_cluster.existing.oms_agent,
          data.azurerm_kubernetes_cluster.existing.ingress_application_gateway,
          data.azurerm_kubernetes_cluster.existing.key_vault_secrets_provider,
          data.azurerm_kubernetes_cluster.existing.role_based_access_control_enabled,
          data.azurerm_kubernetes_cluster.existing.azure_active_directory_role_based_access_control,
          data.azurerm_kubernetes_cluster.existing.private_cluster_enabled,
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].zones,
          one(data.azurerm_kubernetes_cluster.existing.identity[0].identity_ids),
        ]
      }

      data "azurerm_kubernetes_cluster_node_pool" "existing" {
        name                    = var.name
        kubernetes_cluster_name = var.kubernetes_cluster_name
        resource_group_name     = var.resource_group_name
      }

      output "data_kubernetes_cluster_node_pool" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster_node_pool.existing.zones,
        ]
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                = "example"
        location            = "westeurope"
        resource_group_name = "group"
        dns_prefix          = "example"

        default_node_pool {
          name    = "default"
          vm_size = "Standard_D2_v2"
        }

        identity {
          type = "SystemAssigned"
        }
      }

      data "azurerm_kubernetes_cluster" "existing" {
        name                = "example"
        resource_group_name = "group"
      }

      output "enabled_reads_are_only_reported" {
        value = [
          azurerm_kubernetes_cluster.example.aci_connector_linux[0].enabled,
          azurerm_kubernetes_cluster.example.oms_agent[0].enabled,
          azurerm_kubernetes_cluster.example.ingress_application_gateway[0].enabled,
          azurerm_kubernetes_cluster.example.key_vault_secrets_provider[0].enabled,
          data.azurerm_kubernetes_cluster.existing.aci_connector_linux[0].enabled,
          data.azurerm_kubernetes_cluster.existing.oms_agent[0].enabled,
          data.azurerm_kubernetes_cluster.existing.ingress_application_gateway[0].enabled,
          data.azurerm_kubernetes_cluster.existing.key_vault_secrets_provider[0].enabled,
        ]
      }
    HCL
  }

  # An empty string is reported, not wrapped.
  example {
    before = <<-HCL
      resource "azurerm_kubernetes_cluster" "empty_identity" {
        identity {
          user_assigned_identity_id = ""
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_kubernetes_cluster" "empty_identity" {
        identity {
          user_assigned_identity_id = ""
        }
      }
    HCL
  }
}
