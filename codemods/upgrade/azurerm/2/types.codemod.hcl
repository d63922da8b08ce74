# Types that azurerm 2 renamed or removed.
codemod "azurerm-2-types" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/2.0.0/docs/guides/2.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_autoscale_setting" {
    change_type "azurerm_monitor_autoscale_setting" {}
  }

  resource "azurerm_ddos_protection_plan" {
    change_type "azurerm_network_ddos_protection_plan" {}
  }

  resource "azurerm_iot_dps" {
    change_type "azurerm_iothub_dps" {}
  }

  resource "azurerm_iot_dps_certificate" {
    change_type "azurerm_iothub_dps_certificate" {}
  }

  resource "azurerm_log_analytics_workspace_linked_service" {
    change_type "azurerm_log_analytics_linked_service" {}
  }

  resource "azurerm_private_link_endpoint" {
    change_type "azurerm_private_endpoint" {}
  }

  resource "azurerm_recovery_network_mapping" {
    change_type "azurerm_site_recovery_network_mapping" {}
  }

  resource "azurerm_recovery_replicated_vm" {
    change_type "azurerm_site_recovery_replicated_vm" {}
  }

  resource "azurerm_recovery_services_fabric" {
    change_type "azurerm_site_recovery_fabric" {}
  }

  resource "azurerm_recovery_services_protection_container" {
    change_type "azurerm_site_recovery_protection_container" {}
  }

  resource "azurerm_recovery_services_protection_container_mapping" {
    change_type "azurerm_site_recovery_protection_container_mapping" {}
  }

  resource "azurerm_recovery_services_replication_policy" {
    change_type "azurerm_site_recovery_replication_policy" {}
  }

  resource "azurerm_recovery_services_protected_vm" {
    change_type "azurerm_backup_protected_vm" {}
  }

  resource "azurerm_recovery_services_protection_policy_vm" {
    change_type "azurerm_backup_policy_vm" {}
  }

  data "azurerm_builtin_role_definition" {
    change_type "azurerm_role_definition" {}
  }

  data "azurerm_private_link_endpoint_connection" {
    change_type "azurerm_private_endpoint_connection" {}
  }

  data "azurerm_recovery_services_protection_policy_vm" {
    change_type "azurerm_backup_policy_vm" {}
  }

  resource "azurerm_azuread_application" "azurerm_azuread_service_principal" "azurerm_azuread_service_principal_password" {
    report = "this type moved to the azuread provider, without the `azurerm_` prefix"
  }

  data "azurerm_azuread_application" "azurerm_azuread_service_principal" {
    report = "this type moved to the azuread provider, without the `azurerm_` prefix"
  }

  resource "azurerm_container_service" {
    report = "Azure Container Service is retired; use azurerm_kubernetes_cluster"
  }

  resource "azurerm_metric_alertrule" "azurerm_monitor_metric_alertrule" {
    report = "classic alerts are retired; use azurerm_monitor_metric_alert"
  }

  resource "azurerm_scheduler_job" "azurerm_scheduler_job_collection" {
    report = "Azure Scheduler is retired; use azurerm_logic_app_workflow"
  }

  example {
    before = <<-HCL
      resource "azurerm_autoscale_setting" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        target_resource_id  = var.target_resource_id

        profile {
          name = var.name

          capacity {
            default = var.default
            maximum = var.maximum
            minimum = var.minimum
          }
        }
      }

      resource "azurerm_ddos_protection_plan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iot_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_iot_dps_certificate" "example" {
        name                = var.name
        certificate_content = var.certificate_content
        iot_dps_name        = var.iot_dps_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_log_analytics_workspace_linked_service" "example" {
        resource_id         = var.resource_id
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name
      }

      resource "azurerm_private_link_endpoint" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        subnet_id           = var.subnet_id

        private_service_connection {
          name                           = var.name
          is_manual_connection           = var.is_manual_connection
          private_connection_resource_id = var.private_connection_resource_id
        }
      }

      resource "azurerm_recovery_network_mapping" "example" {
        name                        = var.name
        recovery_vault_name         = var.recovery_vault_name
        resource_group_name         = var.resource_group_name
        source_network_id           = var.source_network_id
        source_recovery_fabric_name = var.source_recovery_fabric_name
        target_network_id           = var.target_network_id
        target_recovery_fabric_name = var.target_recovery_fabric_name
      }

      resource "azurerm_recovery_replicated_vm" "example" {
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
      }
    HCL

    after = <<-HCL
      resource "azurerm_monitor_autoscale_setting" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        target_resource_id  = var.target_resource_id

        profile {
          name = var.name

          capacity {
            default = var.default
            maximum = var.maximum
            minimum = var.minimum
          }
        }
      }

      resource "azurerm_network_ddos_protection_plan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iothub_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_iothub_dps_certificate" "example" {
        name                = var.name
        certificate_content = var.certificate_content
        iot_dps_name        = var.iot_dps_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_log_analytics_linked_service" "example" {
        resource_id         = var.resource_id
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name
      }

      resource "azurerm_private_endpoint" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        subnet_id           = var.subnet_id

        private_service_connection {
          name                           = var.name
          is_manual_connection           = var.is_manual_connection
          private_connection_resource_id = var.private_connection_resource_id
        }
      }

      resource "azurerm_site_recovery_network_mapping" "example" {
        name                        = var.name
        recovery_vault_name         = var.recovery_vault_name
        resource_group_name         = var.resource_group_name
        source_network_id           = var.source_network_id
        source_recovery_fabric_name = var.source_recovery_fabric_name
        target_network_id           = var.target_network_id
        target_recovery_fabric_name = var.target_recovery_fabric_name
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
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_recovery_services_fabric" "example" {
        name                = var.name
        location            = var.location
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_recovery_services_protection_container" "example" {
        name                 = var.name
        recovery_fabric_name = var.recovery_fabric_name
        recovery_vault_name  = var.recovery_vault_name
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_recovery_services_protection_container_mapping" "example" {
        name                                      = var.name
        recovery_fabric_name                      = var.recovery_fabric_name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_source_protection_container_name = var.recovery_source_protection_container_name
        recovery_target_protection_container_id   = var.recovery_target_protection_container_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name
      }

      resource "azurerm_recovery_services_replication_policy" "example" {
        name                                                 = var.name
        application_consistent_snapshot_frequency_in_minutes = var.application_consistent_snapshot_frequency_in_minutes
        recovery_point_retention_in_minutes                  = var.recovery_point_retention_in_minutes
        recovery_vault_name                                  = var.recovery_vault_name
        resource_group_name                                  = var.resource_group_name
      }

      resource "azurerm_recovery_services_protected_vm" "example" {
        backup_policy_id    = var.backup_policy_id
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
        source_vm_id        = var.source_vm_id
      }

      resource "azurerm_recovery_services_protection_policy_vm" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        backup {
          frequency = var.frequency
          time      = var.time
        }
      }

      data "azurerm_builtin_role_definition" "existing" {
        name = var.name
      }

      data "azurerm_private_link_endpoint_connection" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_site_recovery_fabric" "example" {
        name                = var.name
        location            = var.location
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_site_recovery_protection_container" "example" {
        name                 = var.name
        recovery_fabric_name = var.recovery_fabric_name
        recovery_vault_name  = var.recovery_vault_name
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_site_recovery_protection_container_mapping" "example" {
        name                                      = var.name
        recovery_fabric_name                      = var.recovery_fabric_name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_source_protection_container_name = var.recovery_source_protection_container_name
        recovery_target_protection_container_id   = var.recovery_target_protection_container_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name
      }

      resource "azurerm_site_recovery_replication_policy" "example" {
        name                                                 = var.name
        application_consistent_snapshot_frequency_in_minutes = var.application_consistent_snapshot_frequency_in_minutes
        recovery_point_retention_in_minutes                  = var.recovery_point_retention_in_minutes
        recovery_vault_name                                  = var.recovery_vault_name
        resource_group_name                                  = var.resource_group_name
      }

      resource "azurerm_backup_protected_vm" "example" {
        backup_policy_id    = var.backup_policy_id
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
        source_vm_id        = var.source_vm_id
      }

      resource "azurerm_backup_policy_vm" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        backup {
          frequency = var.frequency
          time      = var.time
        }
      }

      data "azurerm_role_definition" "existing" {
        name = var.name
      }

      data "azurerm_private_endpoint_connection" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      data "azurerm_recovery_services_protection_policy_vm" "existing" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      data "azurerm_backup_policy_vm" "existing" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_azuread_application" "example" {
        name = var.name
      }

      data "azurerm_azuread_application" "existing" {
      }

      resource "azurerm_container_service" "example" {
        name                   = var.name
        location               = var.location
        orchestration_platform = var.orchestration_platform
        resource_group_name    = var.resource_group_name

        agent_pool_profile {
          name       = var.name
          dns_prefix = var.dns_prefix
          vm_size    = var.vm_size
        }

        diagnostics_profile {
          enabled = var.enabled
        }

        linux_profile {
          admin_username = var.admin_username

          ssh_key {
            key_data = var.key_data
          }
        }

        master_profile {
          dns_prefix = var.dns_prefix
        }
      }

      resource "azurerm_metric_alertrule" "example" {
        name                = var.name
        aggregation         = var.aggregation
        location            = var.location
        metric_name         = var.metric_name
        operator            = var.operator
        period              = var.period
        resource_group_name = var.resource_group_name
        resource_id         = var.resource_id
        threshold           = var.threshold
      }

      resource "azurerm_scheduler_job" "example" {
        name                = var.name
        job_collection_name = var.job_collection_name
        resource_group_name = var.resource_group_name
      }
    HCL
  }
}
