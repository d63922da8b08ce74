# Changes to AKS clusters and node pools in azurerm 4, which moved to the stable API.
codemod "azurerm-4-kubernetes" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_kubernetes_cluster" {
    attribute "automatic_channel_upgrade" { rename = "automatic_upgrade_channel" }
    attribute "node_os_channel_upgrade" { rename = "node_os_upgrade_channel" }
    attribute "api_server_authorized_ip_ranges" { move_to = "api_server_access_profile.authorized_ip_ranges" }
    attribute "enable_pod_security_policy" { remove = true }
    attribute "public_network_access_enabled" { remove = true }
    attribute "network_profile.docker_bridge_cidr" { remove = true }

    read "network_profile.docker_bridge_cidr" {
      value   = ""
      safety  = "unsafe"
      message = "AKS no longer has a Docker bridge"
    }

    attribute "api_server_access_profile.vnet_integration_enabled" { rename = "virtual_network_integration_enabled" }
    attribute "network_profile.ebpf_data_plane" { rename = "network_data_plane" }

    attribute "storage_profile.disk_driver_version" {
      remove = true
      safety = "unsafe"
      help   = "this preview feature is not in the stable AKS API"
    }

    attribute "web_app_routing.dns_zone_id" {
      rename    = "dns_zone_ids"
      value     = compact([_VALUE])
      keep_null = false
    }

    in "default_node_pool" {
      attribute "enable_auto_scaling" { rename = "auto_scaling_enabled" }
      attribute "enable_host_encryption" { rename = "host_encryption_enabled" }
      attribute "enable_node_public_ip" { rename = "node_public_ip_enabled" }

      attribute "custom_ca_trust_enabled" {
        remove = true
        safety = "unsafe"
        help   = "this preview feature is not in the stable AKS API"
      }

      attribute "message_of_the_day" {
        remove = true
        safety = "unsafe"
        help   = "this preview feature is not in the stable AKS API"
      }

      attribute "os_sku" {
        map    = { CBLMariner = "AzureLinux", Mariner = "AzureLinux" }
        safety = "unsafe"
      }

      attribute "node_taints" {
        remove = true
        safety = "unsafe"
        help   = "the default pool takes no taints; see `only_critical_addons_enabled`"
      }

      attribute "type" {
        match   = "AvailabilitySet"
        replace = "VirtualMachineScaleSets"
        safety  = "unsafe"
        message = "AKS retired availability sets"
        help    = "migrate the cluster first, or the plan replaces it"
      }
    }

    in "azure_active_directory_role_based_access_control" {
      attribute "managed" {
        match  = true
        remove = true
      }

      sequence {
        safety  = "unsafe"
        message = "AKS retired the legacy Azure AD integration; only the managed one remains"

        attribute "managed" {
          match  = _MANAGED
          remove = true

          where "_MANAGED" { not_regex = "^true$" }
        }

        attribute "client_app_id" { remove = true }
        attribute "server_app_id" { remove = true }
        attribute "server_app_secret" { remove = true }
      }

      group {
        when    = absent(_BLOCK.tenant_id)
        message = "the block now requires `tenant_id` or `admin_group_object_ids`"

        add { admin_group_object_ids = [] }
      }
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "service_mesh_profile.revisions" {
      required = true
      message  = "`revisions` is now required"
      help     = "`az aks show` lists the installed revisions"
    }

    read "workload_autoscaler_profile.vertical_pod_autoscaler_update_mode" {
      message = "AKS no longer returns this value"
    }

    read "workload_autoscaler_profile.vertical_pod_autoscaler_controlled_values" {
      message = "AKS no longer returns this value"
    }
  }

  resource "azurerm_kubernetes_cluster_node_pool" {
    attribute "enable_auto_scaling" { rename = "auto_scaling_enabled" }
    attribute "enable_host_encryption" { rename = "host_encryption_enabled" }
    attribute "enable_node_public_ip" { rename = "node_public_ip_enabled" }

    attribute "custom_ca_trust_enabled" {
      remove = true
      safety = "unsafe"
      help   = "this preview feature is not in the stable AKS API"
    }

    attribute "message_of_the_day" {
      remove = true
      safety = "unsafe"
      help   = "this preview feature is not in the stable AKS API"
    }

    attribute "os_sku" {
      map    = { CBLMariner = "AzureLinux", Mariner = "AzureLinux" }
      safety = "unsafe"
    }
  }

  resource "azurerm_kubernetes_fleet_manager" {
    # The block is still accepted, and has no effect.
    block "hub_profile" {
      remove          = true
      only_when_older = true
    }
  }

  data "azurerm_kubernetes_cluster" {
    read "agent_pool_profile.enable_auto_scaling" { rename = "auto_scaling_enabled" }
    read "agent_pool_profile.enable_node_public_ip" { rename = "node_public_ip_enabled" }
  }

  data "azurerm_kubernetes_cluster_node_pool" {
    read "enable_auto_scaling" { rename = "auto_scaling_enabled" }
    read "enable_node_public_ip" { rename = "node_public_ip_enabled" }
  }

  example {
    before = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                            = var.name
        automatic_channel_upgrade       = var.automatic_channel_upgrade
        node_os_channel_upgrade         = var.node_os_channel_upgrade
        api_server_authorized_ip_ranges = var.api_server_authorized_ip_ranges
        enable_pod_security_policy      = true
        public_network_access_enabled   = true
        dns_prefix                      = "example"
        location                        = var.location
        resource_group_name             = var.resource_group_name

        network_profile {
          docker_bridge_cidr = var.docker_bridge_cidr
          ebpf_data_plane    = var.ebpf_data_plane
          network_plugin     = var.network_plugin
        }

        api_server_access_profile {
          vnet_integration_enabled = true
        }

        storage_profile {
          disk_driver_version = var.disk_driver_version
        }

        web_app_routing {
          dns_zone_id = var.dns_zone_id
        }

        default_node_pool {
          name                    = var.name
          enable_auto_scaling     = true
          enable_host_encryption  = true
          enable_node_public_ip   = true
          custom_ca_trust_enabled = true
          message_of_the_day      = var.message_of_the_day
          os_sku                  = "Mariner"
          node_taints             = var.node_taints
          type                    = "AvailabilitySet"
          vm_size                 = var.vm_size
        }

        azure_active_directory_role_based_access_control {
          managed = true
        }

        identity {
          type = "SystemAssigned"
        }
      }

      output "kubernetes_cluster" {
        sensitive = true
        value = [
          azurerm_kubernetes_cluster.example.network_profile[0].docker_bridge_cidr,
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

        azure_active_directory_role_based_access_control {
          managed           = var.managed
          client_app_id     = var.client_app_id
          server_app_id     = var.server_app_id
          server_app_secret = var.server_app_secret
          tenant_id         = var.tenant_id
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                    = var.name
        enable_auto_scaling     = true
        enable_host_encryption  = true
        enable_node_public_ip   = true
        custom_ca_trust_enabled = true
        message_of_the_day      = var.message_of_the_day
        os_sku                  = "Mariner"
        kubernetes_cluster_id   = var.kubernetes_cluster_id
        vm_size                 = var.vm_size
      }

      resource "azurerm_kubernetes_fleet_manager" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        hub_profile {
          dns_prefix = var.dns_prefix
        }
      }

      data "azurerm_kubernetes_cluster" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_kubernetes_cluster" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].enable_auto_scaling,
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].enable_node_public_ip,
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
          data.azurerm_kubernetes_cluster_node_pool.existing.enable_auto_scaling,
          data.azurerm_kubernetes_cluster_node_pool.existing.enable_node_public_ip,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_kubernetes_cluster" "example" {
        name                      = var.name
        automatic_upgrade_channel = var.automatic_channel_upgrade
        node_os_upgrade_channel   = var.node_os_channel_upgrade
        dns_prefix                = "example"
        location                  = var.location
        resource_group_name       = var.resource_group_name

        network_profile {
          network_data_plane = var.ebpf_data_plane
          network_plugin     = var.network_plugin
        }

        api_server_access_profile {
          virtual_network_integration_enabled = true
          authorized_ip_ranges                = var.api_server_authorized_ip_ranges
        }

        storage_profile {
        }

        web_app_routing {
          dns_zone_ids = compact([var.dns_zone_id])
        }

        default_node_pool {
          name                    = var.name
          auto_scaling_enabled    = true
          host_encryption_enabled = true
          node_public_ip_enabled  = true
          os_sku                  = "AzureLinux"
          type                    = "VirtualMachineScaleSets"
          vm_size                 = var.vm_size
        }

        azure_active_directory_role_based_access_control {
          admin_group_object_ids = []
        }

        identity {
          type = "SystemAssigned"
        }
      }

      output "kubernetes_cluster" {
        sensitive = true
        value = [
          "",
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

        azure_active_directory_role_based_access_control {
          tenant_id = var.tenant_id
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_kubernetes_cluster_node_pool" "example" {
        name                    = var.name
        auto_scaling_enabled    = true
        host_encryption_enabled = true
        node_public_ip_enabled  = true
        os_sku                  = "AzureLinux"
        kubernetes_cluster_id   = var.kubernetes_cluster_id
        vm_size                 = var.vm_size
      }

      resource "azurerm_kubernetes_fleet_manager" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      data "azurerm_kubernetes_cluster" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_kubernetes_cluster" {
        sensitive = true
        value = [
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].auto_scaling_enabled,
          data.azurerm_kubernetes_cluster.existing.agent_pool_profile[0].node_public_ip_enabled,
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
          data.azurerm_kubernetes_cluster_node_pool.existing.auto_scaling_enabled,
          data.azurerm_kubernetes_cluster_node_pool.existing.node_public_ip_enabled,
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

        service_mesh_profile {
          mode = "Istio"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      output "kubernetes_cluster" {
        sensitive = true
        value = [
          azurerm_kubernetes_cluster.example.workload_autoscaler_profile[0].vertical_pod_autoscaler_update_mode,
          azurerm_kubernetes_cluster.example.workload_autoscaler_profile[0].vertical_pod_autoscaler_controlled_values,
        ]
      }
    HCL
  }
}
