# Types that azurerm 3 renamed, replaced or removed.
codemod "azurerm-3-types" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_api_management_property" {
    change_type "azurerm_api_management_named_value" {
      import_id = "${regex("^(.*)/[^/]+/[^/]+$", _RESOURCE.id)[0]}/namedValues/${_RESOURCE.name}"
    }
  }

  resource "azurerm_packet_capture" {
    change_type "azurerm_network_packet_capture" {}
  }

  resource "azurerm_security_center_assessment_metadata" {
    change_type "azurerm_security_center_assessment_policy" {}
  }

  resource "azurerm_virtual_machine_configuration_policy_assignment" {
    change_type "azurerm_policy_virtual_machine_configuration_assignment" {
      attribute "configuration.name" {
        remove      = true
        unsafe_when = _BLOCK.name != _RESOURCE.name
        help        = "the new type uses the resource's `name` as the name of the guest configuration"
      }
    }
  }

  resource "azurerm_cost_management_export_resource_group" {
    change_type "azurerm_resource_group_cost_management_export" {
      attribute "recurrence_period_start" { rename = "recurrence_period_start_date" }
      attribute "recurrence_period_end" { rename = "recurrence_period_end_date" }
      block "query" { rename = "export_data_options" }

      block "delivery_info" {
        rename = "export_data_storage_location"

        attribute "container_name" {
          rename      = "container_id"
          value       = "${_BLOCK.storage_account_id}/blobServices/default/containers/${_VALUE}"
          keep_null   = false
          also_remove = ["storage_account_id"]
        }
      }
    }
  }

  resource "azurerm_kusto_database_principal" {
    report = "use azurerm_kusto_database_principal_assignment, with the name that Azure gave the assignment"
  }

  resource "azurerm_traffic_manager_endpoint" {
    change_type "azurerm_traffic_manager_azure_endpoint" {
      when      = lower(_RESOURCE.type) == "azureendpoints"
      import_id = replace(_RESOURCE.id, "azureEndpoints", "AzureEndpoints")

      attribute "profile_name" {
        rename      = "profile_id"
        id_of       = "azurerm_traffic_manager_profile"
        also_remove = ["resource_group_name"]

        data_source "azurerm_traffic_manager_profile" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "endpoint_status" {
        rename = "enabled"
        value  = lower(_VALUE) == "enabled"
      }

      attribute "type" { remove = true }
      attribute "target" { remove = true }
      attribute "endpoint_location" { remove = true }
    }

    change_type "azurerm_traffic_manager_external_endpoint" {
      when      = lower(_RESOURCE.type) == "externalendpoints"
      import_id = replace(_RESOURCE.id, "externalEndpoints", "ExternalEndpoints")

      attribute "profile_name" {
        rename      = "profile_id"
        id_of       = "azurerm_traffic_manager_profile"
        also_remove = ["resource_group_name"]

        data_source "azurerm_traffic_manager_profile" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "endpoint_status" {
        rename = "enabled"
        value  = lower(_VALUE) == "enabled"
      }

      attribute "type" { remove = true }
    }

    change_type "azurerm_traffic_manager_nested_endpoint" {
      when      = lower(_RESOURCE.type) == "nestedendpoints"
      import_id = replace(_RESOURCE.id, "nestedEndpoints", "NestedEndpoints")

      attribute "profile_name" {
        rename      = "profile_id"
        id_of       = "azurerm_traffic_manager_profile"
        also_remove = ["resource_group_name"]

        data_source "azurerm_traffic_manager_profile" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "endpoint_status" {
        rename = "enabled"
        value  = lower(_VALUE) == "enabled"
      }

      attribute "type" { remove = true }
      attribute "target" { remove = true }
      attribute "min_child_endpoints" { default = 1 }
      attribute "min_child_endpoints" { rename = "minimum_child_endpoints" }
    }
  }

  # The form of `scope` selects the new type: these rules rename it, and those below read the new name.
  resource "azurerm_policy_assignment" "azurerm_policy_remediation" {
    attribute "scope" {
      match   = _SCOPE
      rename  = "management_group_id"
      safety  = "unsafe"
      message = "a policy at management group scope has its own type, which takes `management_group_id`"

      where "_SCOPE" { regex = "(?i)management_?group" }
    }

    attribute "scope" {
      match   = _SCOPE
      rename  = "resource_group_id"
      safety  = "unsafe"
      message = "a policy at resource group scope has its own type, which takes `resource_group_id`"

      where "_SCOPE" { regex = "(?i)resource_group\\.[^.]+\\.id|resource_group_id|/resourceGroups/[^/]+\"$" }
    }

    attribute "scope" {
      match   = _SCOPE
      rename  = "subscription_id"
      safety  = "unsafe"
      message = "a policy at subscription scope has its own type, which takes `subscription_id`"

      where "_SCOPE" { regex = "(?i)subscription\\.[^.]+\\.id|subscription_id$|^\"/subscriptions/[^/]+\"$" }
    }
  }

  resource "azurerm_policy_assignment" {
    change_type "azurerm_management_group_policy_assignment" {
      when = present(_RESOURCE.management_group_id)

      attribute "enforcement_mode" { rename = "enforce" }
    }

    change_type "azurerm_resource_group_policy_assignment" {
      when = present(_RESOURCE.resource_group_id)

      attribute "enforcement_mode" { rename = "enforce" }
    }

    change_type "azurerm_subscription_policy_assignment" {
      when = present(_RESOURCE.subscription_id)

      attribute "enforcement_mode" { rename = "enforce" }
    }
  }

  resource "azurerm_policy_remediation" {
    change_type "azurerm_management_group_policy_remediation" { when = present(_RESOURCE.management_group_id) }
    change_type "azurerm_resource_group_policy_remediation" { when = present(_RESOURCE.resource_group_id) }
    change_type "azurerm_subscription_policy_remediation" { when = present(_RESOURCE.subscription_id) }
  }

  resource "azurerm_data_lake_store" "azurerm_data_lake_store_*" "azurerm_data_lake_analytics_*" "azurerm_data_share_dataset_data_lake_gen1" {
    report = "Data Lake Gen1 is retired; use azurerm_storage_account with `is_hns_enabled`"
  }

  resource "azurerm_devspace_controller" "azurerm_hdinsight_ml_services_cluster" "azurerm_hdinsight_rserver_cluster" "azurerm_hdinsight_storm_cluster" "azurerm_service_fabric_mesh_*" "azurerm_storage_disks_pool" {
    report = "Azure retired this service, and the type has no successor"
  }

  example {
    before = <<-HCL
      resource "azurerm_api_management_property" "example" {
        name                = var.name
        api_management_name = var.api_management_name
        display_name        = var.display_name
        resource_group_name = var.resource_group_name
        value               = var.value
      }

      resource "azurerm_packet_capture" "example" {
        name                 = var.name
        network_watcher_name = var.network_watcher_name
        resource_group_name  = var.resource_group_name
        target_resource_id   = var.target_resource_id

        storage_location {
          file_path = var.file_path
        }
      }

      resource "azurerm_security_center_assessment_metadata" "example" {
        description  = var.description
        display_name = var.display_name
      }

      resource "azurerm_virtual_machine_configuration_policy_assignment" "example" {
        name               = var.name
        location           = var.location
        virtual_machine_id = var.virtual_machine_id

        configuration {
          name = var.name
        }
      }

      resource "azurerm_cost_management_export_resource_group" "example" {
        name                    = var.name
        recurrence_period_start = var.recurrence_period_start
        recurrence_period_end   = var.recurrence_period_end
        recurrence_type         = var.recurrence_type
        resource_group_id       = var.resource_group_id

        query {
          time_frame = var.time_frame
          type       = var.type
        }

        delivery_info {
          container_name     = var.container_name
          root_folder_path   = var.root_folder_path
          storage_account_id = var.storage_account_id
        }
      }

      resource "azurerm_traffic_manager_endpoint" "example" {
        name                = var.name
        endpoint_status     = "Enabled"
        weight              = 1
        type                = "azureEndpoints"
        target_resource_id  = var.target_resource_id
        target              = var.target
        endpoint_location   = var.location
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_traffic_manager_endpoint" "example_2" {
        name                = var.name
        endpoint_status     = "Enabled"
        weight              = 1
        type                = "externalEndpoints"
        target              = var.target
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_traffic_manager_endpoint" "example_3" {
        name                = var.name
        endpoint_status     = "Enabled"
        weight              = 1
        type                = "nestedEndpoints"
        target_resource_id  = var.target_resource_id
        target              = var.target
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_api_management_named_value" "example" {
        name                = var.name
        api_management_name = var.api_management_name
        display_name        = var.display_name
        resource_group_name = var.resource_group_name
        value               = var.value
      }

      resource "azurerm_network_packet_capture" "example" {
        name                 = var.name
        network_watcher_name = var.network_watcher_name
        resource_group_name  = var.resource_group_name
        target_resource_id   = var.target_resource_id

        storage_location {
          file_path = var.file_path
        }
      }

      resource "azurerm_security_center_assessment_policy" "example" {
        description  = var.description
        display_name = var.display_name
      }

      resource "azurerm_policy_virtual_machine_configuration_assignment" "example" {
        name               = var.name
        location           = var.location
        virtual_machine_id = var.virtual_machine_id

        configuration {
        }
      }

      resource "azurerm_resource_group_cost_management_export" "example" {
        name                         = var.name
        recurrence_period_start_date = var.recurrence_period_start
        recurrence_period_end_date   = var.recurrence_period_end
        recurrence_type              = var.recurrence_type
        resource_group_id            = var.resource_group_id

        export_data_options {
          time_frame = var.time_frame
          type       = var.type
        }

        export_data_storage_location {
          container_id     = "$${var.storage_account_id}/blobServices/default/containers/$${var.container_name}"
          root_folder_path = var.root_folder_path
        }
      }

      resource "azurerm_traffic_manager_azure_endpoint" "example" {
        name               = var.name
        enabled            = true
        weight             = 1
        target_resource_id = var.target_resource_id
        profile_id         = data.azurerm_traffic_manager_profile.example.id
      }

      data "azurerm_traffic_manager_profile" "example" {
        name                = var.profile_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_traffic_manager_external_endpoint" "example_2" {
        name       = var.name
        enabled    = true
        weight     = 1
        target     = var.target
        profile_id = data.azurerm_traffic_manager_profile.example_2.id
      }

      data "azurerm_traffic_manager_profile" "example_2" {
        name                = var.profile_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_traffic_manager_nested_endpoint" "example_3" {
        name                    = var.name
        enabled                 = true
        weight                  = 1
        target_resource_id      = var.target_resource_id
        profile_id              = data.azurerm_traffic_manager_profile.example_3.id
        minimum_child_endpoints = 1
      }

      data "azurerm_traffic_manager_profile" "example_3" {
        name                = var.profile_name
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_policy_assignment" "example" {
        name                 = var.name
        scope                = var.management_group_id
        enforcement_mode     = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_policy_assignment" "example_2" {
        name                 = var.name
        scope                = var.resource_group_id
        enforcement_mode     = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_policy_assignment" "example_3" {
        name                 = var.name
        scope                = var.subscription_id
        enforcement_mode     = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_policy_remediation" "example" {
        name                 = var.name
        scope                = var.management_group_id
        policy_assignment_id = var.policy_assignment_id
      }

      resource "azurerm_policy_remediation" "example_2" {
        name                 = var.name
        scope                = var.resource_group_id
        policy_assignment_id = var.policy_assignment_id
      }

      resource "azurerm_policy_remediation" "example_3" {
        name                 = var.name
        scope                = var.subscription_id
        policy_assignment_id = var.policy_assignment_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_management_group_policy_assignment" "example" {
        name                 = var.name
        management_group_id  = var.management_group_id
        enforce              = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_resource_group_policy_assignment" "example_2" {
        name                 = var.name
        resource_group_id    = var.resource_group_id
        enforce              = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_subscription_policy_assignment" "example_3" {
        name                 = var.name
        subscription_id      = var.subscription_id
        enforce              = false
        policy_definition_id = var.policy_definition_id
      }

      resource "azurerm_management_group_policy_remediation" "example" {
        name                 = var.name
        management_group_id  = var.management_group_id
        policy_assignment_id = var.policy_assignment_id
      }

      resource "azurerm_resource_group_policy_remediation" "example_2" {
        name                 = var.name
        resource_group_id    = var.resource_group_id
        policy_assignment_id = var.policy_assignment_id
      }

      resource "azurerm_subscription_policy_remediation" "example_3" {
        name                 = var.name
        subscription_id      = var.subscription_id
        policy_assignment_id = var.policy_assignment_id
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_kusto_database_principal" "example" {
        client_id           = var.client_id
        cluster_name        = var.cluster_name
        database_name       = var.database_name
        object_id           = var.object_id
        resource_group_name = var.resource_group_name
        role                = var.role
        type                = var.type
      }

      resource "azurerm_data_lake_store" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_devspace_controller" "example" {
        name                                     = var.name
        location                                 = var.location
        resource_group_name                      = var.resource_group_name
        sku_name                                 = var.sku_name
        target_container_host_credentials_base64 = var.target_container_host_credentials_base64
        target_container_host_resource_id        = var.target_container_host_resource_id
      }
    HCL
  }
}
