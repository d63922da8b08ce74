# Types that azurerm 4 renamed, replaced or removed.
codemod "azurerm-4-types" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_dashboard" {
    change_type "azurerm_portal_dashboard" {}
  }

  resource "azurerm_data_factory_integration_runtime_managed" {
    change_type "azurerm_data_factory_integration_runtime_azure_ssis" {}
  }

  resource "azurerm_databricks_workspace_customer_managed_key" {
    change_type "azurerm_databricks_workspace_root_dbfs_customer_managed_key" { only_when_older = true }
  }

  resource "azurerm_graph_account" {
    change_type "azurerm_graph_services_account" {}
  }

  resource "azurerm_security_center_server_vulnerability_assessment" {
    change_type "azurerm_security_center_server_vulnerability_assessment_virtual_machine" {
      when = absent(_RESOURCE.hybrid_machine_id)
    }
  }

  resource "azurerm_template_deployment" {
    change_type "azurerm_resource_group_template_deployment" {
      safety = "unsafe"
      help   = "destroying the new type also deletes what the template created, unless `features.template_deployment` says otherwise"

      attribute "template_body" { rename = "template_content" }

      attribute "parameters" {
        rename = "parameters_content"
        value  = jsonencode({ for name, value in _VALUE : name => { value = value } })
      }

      attribute "parameters_body" { rename = "parameters_content" }

      attribute "deployment_mode" {
        recase    = ["Complete", "Incremental"]
        keep_null = false
      }

      read "outputs" { value = { for name, output in jsondecode(_OBJECT.output_content) : name => output.value } }
    }
  }

  resource "azurerm_monitor_action_rule_action_group" {
    change_type "azurerm_monitor_alert_processing_rule_action_group" {
      when   = present(_RESOURCE.scope)
      safety = "unsafe"

      block "scope" {
        attribute "type" { remove = true }
        replace_with { scopes = _VALUE.resource_ids }
      }

      block "condition.monitor" { rename = "monitor_condition" }

      attribute "action_group_id" {
        rename    = "add_action_group_ids"
        wrap      = true
        keep_null = false
      }
    }
  }

  resource "azurerm_monitor_action_rule_suppression" {
    change_type "azurerm_monitor_alert_processing_rule_suppression" {
      when   = present(_RESOURCE.scope) && absent(_RESOURCE.suppression.schedule)
      safety = "unsafe"

      block "scope" {
        attribute "type" { remove = true }
        replace_with { scopes = _VALUE.resource_ids }
      }

      block "condition.monitor" { rename = "monitor_condition" }
      block "suppression" { remove = true }
    }
  }

  data "azurerm_hybrid_compute_machine" {
    change_type "azurerm_arc_machine" {
      read "ad_fqdn" { rename = "active_directory_fqdn" }
      read "agent_configuration" { rename = "agent" }
      read "last_status_change" { rename = "last_status_change_time" }
    }
  }

  resource "azurerm_app_service_environment" {
    report = "App Service Environment v2 is retired; migrate to azurerm_app_service_environment_v3"
  }

  resource "azurerm_mariadb_*" "azurerm_mysql_server" "azurerm_mysql_server_key" "azurerm_mysql_database" "azurerm_mysql_configuration" "azurerm_mysql_firewall_rule" "azurerm_mysql_virtual_network_rule" "azurerm_mysql_active_directory_administrator" {
    report = "Azure retired this database service; migrate the data to an azurerm_mysql_flexible_server"
  }

  resource "azurerm_servicebus_namespace_network_rule_set" {
    report = "move this to a `network_rule_set` block of the azurerm_servicebus_namespace"
  }

  resource "azurerm_monitor_log_profile" {
    report = "log profiles are retired; use an azurerm_monitor_diagnostic_setting on the subscription"
  }

  resource "azurerm_disk_pool" "azurerm_disk_pool_*" "azurerm_integration_service_environment" "azurerm_iot_time_series_insights_*" "azurerm_lab_service_*" "azurerm_logz_*" "azurerm_media_*" "azurerm_video_analyzer" "azurerm_video_analyzer_edge_module" {
    report = "Azure retired this service, and the type has no successor"
  }

  example {
    before = <<-HCL
      resource "azurerm_dashboard" "example" {
        name                 = var.name
        dashboard_properties = var.dashboard_properties
        location             = var.location
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_data_factory_integration_runtime_managed" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
        location        = var.location
        node_size       = var.node_size
      }

      resource "azurerm_databricks_workspace_customer_managed_key" "example" {
        key_vault_key_id = var.key_vault_key_id
        workspace_id     = var.workspace_id
      }

      resource "azurerm_graph_account" "example" {
        name                = var.name
        application_id      = var.application_id
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_security_center_server_vulnerability_assessment" "example" {
        virtual_machine_id = var.virtual_machine_id
      }

      resource "azurerm_template_deployment" "example" {
        name                = var.name
        template_body       = var.template_body
        parameters          = { name = var.name }
        deployment_mode     = "incremental"
        resource_group_name = var.resource_group_name
      }

      output "template_deployment" {
        sensitive = true
        value = [
          azurerm_template_deployment.example.outputs,
        ]
      }

      resource "azurerm_template_deployment" "example_2" {
        name                = var.name
        template_body       = var.template_body
        parameters_body     = var.parameters_body
        deployment_mode     = "Complete"
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_monitor_action_rule_action_group" "example" {
        name                = var.name
        action_group_id     = var.action_group_id
        resource_group_name = var.resource_group_name

        scope {
          resource_ids = var.resource_ids
          type         = var.type
        }

        condition {
          monitor {
            operator = var.operator
            values   = var.values
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_portal_dashboard" "example" {
        name                 = var.name
        dashboard_properties = var.dashboard_properties
        location             = var.location
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_data_factory_integration_runtime_azure_ssis" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
        location        = var.location
        node_size       = var.node_size
      }

      resource "azurerm_databricks_workspace_root_dbfs_customer_managed_key" "example" {
        key_vault_key_id = var.key_vault_key_id
        workspace_id     = var.workspace_id
      }

      resource "azurerm_graph_services_account" "example" {
        name                = var.name
        application_id      = var.application_id
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_security_center_server_vulnerability_assessment_virtual_machine" "example" {
        virtual_machine_id = var.virtual_machine_id
      }

      resource "azurerm_resource_group_template_deployment" "example" {
        name                = var.name
        template_content    = var.template_body
        parameters_content  = jsonencode({ name = { value = var.name } })
        deployment_mode     = "Incremental"
        resource_group_name = var.resource_group_name
      }

      output "template_deployment" {
        sensitive = true
        value = [
          { for name, output in jsondecode(azurerm_resource_group_template_deployment.example.output_content) : name => output.value },
        ]
      }

      resource "azurerm_resource_group_template_deployment" "example_2" {
        name                = var.name
        template_content    = var.template_body
        parameters_content  = var.parameters_body
        deployment_mode     = "Complete"
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_monitor_alert_processing_rule_action_group" "example" {
        name                 = var.name
        add_action_group_ids = [var.action_group_id]
        resource_group_name  = var.resource_group_name

        scopes = var.resource_ids

        condition {
          monitor_condition {
            operator = var.operator
            values   = var.values
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_monitor_action_rule_suppression" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name

        scope {
          resource_ids = var.resource_ids
          type         = var.type
        }

        condition {
          monitor {
            operator = var.operator
            values   = var.values
          }
        }

        suppression {
          recurrence_type = "Always"
        }
      }

      data "azurerm_hybrid_compute_machine" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_hybrid_compute_machine" {
        sensitive = true
        value = [
          data.azurerm_hybrid_compute_machine.existing.ad_fqdn,
          data.azurerm_hybrid_compute_machine.existing.agent_configuration,
          data.azurerm_hybrid_compute_machine.existing.last_status_change,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_monitor_alert_processing_rule_suppression" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name

        scopes = var.resource_ids

        condition {
          monitor_condition {
            operator = var.operator
            values   = var.values
          }
        }
      }

      data "azurerm_arc_machine" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_hybrid_compute_machine" {
        sensitive = true
        value = [
          data.azurerm_arc_machine.existing.active_directory_fqdn,
          data.azurerm_arc_machine.existing.agent,
          data.azurerm_arc_machine.existing.last_status_change_time,
        ]
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_app_service_environment" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        subnet_id           = var.subnet_id
      }

      resource "azurerm_mariadb_configuration" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
        value               = var.value
      }

      resource "azurerm_servicebus_namespace_network_rule_set" "example" {
        namespace_id = var.namespace_id
      }

      resource "azurerm_monitor_log_profile" "example" {
        name       = var.name
        categories = var.categories
        locations  = var.locations

        retention_policy {
          enabled = var.enabled
        }
      }

      resource "azurerm_disk_pool" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        subnet_id           = var.subnet_id
        zones               = var.zones
      }
    HCL
  }
}
