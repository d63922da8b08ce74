# Defaults that changed in azurerm 2, pinned to their values in azurerm 1.
codemod "azurerm-2-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/2.0.0/docs/guides/2.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_availability_set" {
    attribute "managed" { default = false }
  }

  resource "azurerm_frontdoor" {
    in "routing_rule.forwarding_configuration" {
      attribute "cache_enabled" { default = true }
      attribute "cache_query_parameter_strip_directive" { default = "StripNone" }
      attribute "forwarding_protocol" { default = "MatchRequest" }
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "network_profile.load_balancer_sku" { default = "basic" }
  }

  resource "azurerm_monitor_metric_alert" {
    attribute "auto_mitigate" { default = false }
  }

  resource "azurerm_storage_account" {
    attribute "account_kind" { default = "Storage" }

    attribute "enable_https_traffic_only" {
      default = false
      when    = absent(_BLOCK.https_traffic_only_enabled)
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_availability_set" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_frontdoor" "example" {
        name                                         = var.name
        enforce_backend_pools_certificate_name_check = var.enforce_backend_pools_certificate_name_check
        location                                     = var.location
        resource_group_name                          = var.resource_group_name

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match

          forwarding_configuration {
            backend_pool_name = var.backend_pool_name
          }
        }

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
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          network_plugin = var.network_plugin
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }

      resource "azurerm_monitor_metric_alert" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        criteria {
          aggregation      = var.aggregation
          metric_name      = var.metric_name
          metric_namespace = var.metric_namespace
          operator         = var.operator
          threshold        = var.threshold
        }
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
      resource "azurerm_availability_set" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        managed             = false
      }

      resource "azurerm_frontdoor" "example" {
        name                                         = var.name
        enforce_backend_pools_certificate_name_check = var.enforce_backend_pools_certificate_name_check
        location                                     = var.location
        resource_group_name                          = var.resource_group_name

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match

          forwarding_configuration {
            backend_pool_name                     = var.backend_pool_name
            cache_enabled                         = true
            cache_query_parameter_strip_directive = "StripNone"
            forwarding_protocol                   = "MatchRequest"
          }
        }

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
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          network_plugin    = var.network_plugin
          load_balancer_sku = "basic"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }

        service_principal {
          client_id     = var.client_id
          client_secret = var.client_secret
        }
      }

      resource "azurerm_monitor_metric_alert" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        scopes              = var.scopes
        auto_mitigate       = false

        criteria {
          aggregation      = var.aggregation
          metric_name      = var.metric_name
          metric_namespace = var.metric_namespace
          operator         = var.operator
          threshold        = var.threshold
        }
      }

      resource "azurerm_storage_account" "example" {
        name                      = var.name
        account_replication_type  = var.account_replication_type
        account_tier              = var.account_tier
        location                  = var.location
        resource_group_name       = var.resource_group_name
        account_kind              = "Storage"
        enable_https_traffic_only = false
      }
    HCL
  }
}
