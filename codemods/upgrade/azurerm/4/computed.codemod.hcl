# Arguments that were computed in azurerm 3 and have a default in azurerm 4. The plan changes a resource whose
# remote value differs, so the fix writes the argument out for review.
codemod "azurerm-4-computed" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "unsafe"

  resource "azurerm_cosmosdb_account" {
    attribute "minimal_tls_version" {
      default = "Tls12"
      message = "`minimal_tls_version` is no longer computed, and defaults to \"Tls12\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" {
    attribute "minimum_tls_version" {
      default = "1.2"
      message = "`minimum_tls_version` is no longer computed, and defaults to \"1.2\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_redis_cache" {
    attribute "redis_version" {
      default = "6"
      message = "`redis_version` is no longer computed, and defaults to \"6\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_digital_twins_time_series_database_connection" {
    attribute "kusto_table_name" {
      default = "AdtPropertyEvents"
      message = "`kusto_table_name` is no longer computed, and defaults to \"AdtPropertyEvents\""
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_firewall_policy" {
    attribute "sku" {
      default = "Standard"
      message = "`sku` is no longer computed, and defaults to \"Standard\""
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_iotcentral_application" {
    attribute "template" {
      default = "iotc-pnp-preview@1.0.0"
      message = "`template` is no longer computed, and defaults to \"iotc-pnp-preview@1.0.0\""
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_iothub" {
    attribute "event_hub_partition_count" {
      default = 4
      message = "`event_hub_partition_count` is no longer computed, and defaults to 4"
      help    = "use the value that is in the state"
    }

    attribute "fallback_route.enabled" {
      default = true
      message = "`enabled` is no longer computed, and defaults to true"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_machine_learning_compute_cluster" {
    attribute "ssh_public_access_enabled" {
      default = false
      message = "`ssh_public_access_enabled` is no longer computed, and defaults to false"
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_netapp_pool" {
    attribute "qos_type" {
      default = "Auto"
      message = "`qos_type` is no longer computed, and defaults to \"Auto\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_network_watcher_flow_log" {
    attribute "version" {
      default = 1
      message = "`version` is no longer computed, and defaults to 1"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_vpn_gateway" {
    attribute "routing_preference" {
      default = "Microsoft Network"
      message = "`routing_preference` is no longer computed, and defaults to \"Microsoft Network\""
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_analysis_services_server" {
    attribute "querypool_connection_mode" {
      default = "All"
      message = "`querypool_connection_mode` is no longer computed, and defaults to \"All\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_application_insights" {
    attribute "daily_data_cap_in_gb" {
      default = 100
      message = "`daily_data_cap_in_gb` is no longer computed, and defaults to 100"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_bot_channels_registration" {
    attribute "icon_url" {
      default = "https://docs.botframework.com/static/devportal/client/images/bot-framework-default.png"
      message = "`icon_url` is no longer computed, and defaults to \"https://docs.botframework.com/static/devportal/client/images/bot-framework-default.png\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_data_factory_integration_runtime_azure" {
    attribute "cleanup_enabled" {
      default = true
      message = "`cleanup_enabled` is no longer computed, and defaults to true"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_express_route_port" {
    attribute "billing_type" {
      default = "MeteredData"
      message = "`billing_type` is no longer computed, and defaults to \"MeteredData\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_iothub" {
    attribute "event_hub_retention_in_days" {
      default = 1
      message = "`event_hub_retention_in_days` is no longer computed, and defaults to 1"
      help    = "use the value that is in the state"
    }

    in "file_upload" {
      attribute "sas_ttl" {
        default = "PT1H"
        message = "`sas_ttl` is no longer computed, and defaults to \"PT1H\""
        help    = "use the value that is in the state"
      }

      attribute "default_ttl" {
        default = "PT1H"
        message = "`default_ttl` is no longer computed, and defaults to \"PT1H\""
        help    = "use the value that is in the state"
      }

      attribute "lock_duration" {
        default = "PT1M"
        message = "`lock_duration` is no longer computed, and defaults to \"PT1M\""
        help    = "use the value that is in the state"
      }
    }
  }

  resource "azurerm_lb_nat_rule" "azurerm_lb_rule" {
    attribute "idle_timeout_in_minutes" {
      default = 4
      message = "`idle_timeout_in_minutes` is no longer computed, and defaults to 4"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_lb_rule" {
    attribute "load_distribution" {
      default = "Default"
      message = "`load_distribution` is no longer computed, and defaults to \"Default\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_servicebus_queue" "azurerm_servicebus_subscription" {
    attribute "lock_duration" {
      default = "PT1M"
      message = "`lock_duration` is no longer computed, and defaults to \"PT1M\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_servicebus_queue" "azurerm_servicebus_topic" {
    attribute "duplicate_detection_history_time_window" {
      default = "PT10M"
      when    = present(_BLOCK.requires_duplicate_detection)
      message = "`duplicate_detection_history_time_window` is no longer computed, and defaults to \"PT10M\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_site_recovery_protection_container_mapping" {
    attribute "automatic_update.authentication_type" {
      default = "SystemAssignedIdentity"
      message = "`authentication_type` is no longer computed, and defaults to \"SystemAssignedIdentity\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_stream_analytics_job" {
    attribute "data_locale" {
      default = "en-US"
      message = "`data_locale` is no longer computed, and defaults to \"en-US\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_traffic_manager_azure_endpoint" "azurerm_traffic_manager_external_endpoint" "azurerm_traffic_manager_nested_endpoint" {
    attribute "weight" {
      default = 1
      message = "`weight` is no longer computed, and defaults to 1"
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_traffic_manager_profile" {
    attribute "profile_status" {
      default = "Enabled"
      message = "`profile_status` is no longer computed, and defaults to \"Enabled\""
      help    = "use the value that is in the state"
    }
  }

  resource "azurerm_orchestrated_virtual_machine_scale_set" {
    attribute "extension_operations_enabled" {
      default = true
      message = "`extension_operations_enabled` is no longer computed, and defaults to true"
      help    = "use the value that is in the state, or the plan replaces the resource"
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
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

      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_digital_twins_time_series_database_connection" "example" {
        name                            = var.name
        digital_twins_id                = var.digital_twins_id
        eventhub_name                   = var.eventhub_name
        eventhub_namespace_endpoint_uri = var.eventhub_namespace_endpoint_uri
        eventhub_namespace_id           = var.eventhub_namespace_id
        kusto_cluster_id                = var.kusto_cluster_id
        kusto_cluster_uri               = var.kusto_cluster_uri
        kusto_database_name             = var.kusto_database_name
      }

      resource "azurerm_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iotcentral_application" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sub_domain          = var.sub_domain
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        fallback_route {}

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_machine_learning_compute_cluster" "example" {
        name                          = var.name
        location                      = var.location
        machine_learning_workspace_id = var.machine_learning_workspace_id
        vm_priority                   = var.vm_priority
        vm_size                       = var.vm_size

        scale_settings {
          max_node_count                       = var.max_node_count
          min_node_count                       = var.min_node_count
          scale_down_nodes_after_idle_duration = var.scale_down_nodes_after_idle_duration
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name
        minimal_tls_version = "Tls12"

        consistency_policy {
          consistency_level = var.consistency_level
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      resource "azurerm_eventhub_namespace" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
        minimum_tls_version = "1.2"
      }

      resource "azurerm_redis_cache" "example" {
        name                = var.name
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        redis_version       = "6"
      }

      resource "azurerm_digital_twins_time_series_database_connection" "example" {
        name                            = var.name
        digital_twins_id                = var.digital_twins_id
        eventhub_name                   = var.eventhub_name
        eventhub_namespace_endpoint_uri = var.eventhub_namespace_endpoint_uri
        eventhub_namespace_id           = var.eventhub_namespace_id
        kusto_cluster_id                = var.kusto_cluster_id
        kusto_cluster_uri               = var.kusto_cluster_uri
        kusto_database_name             = var.kusto_database_name
        kusto_table_name                = "AdtPropertyEvents"
      }

      resource "azurerm_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = "Standard"
      }

      resource "azurerm_iotcentral_application" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sub_domain          = var.sub_domain
        template            = "iotc-pnp-preview@1.0.0"
      }

      resource "azurerm_iothub" "example" {
        name                        = var.name
        location                    = var.location
        resource_group_name         = var.resource_group_name
        event_hub_partition_count   = 4
        event_hub_retention_in_days = 1

        fallback_route {
          enabled = true
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_machine_learning_compute_cluster" "example" {
        name                          = var.name
        location                      = var.location
        machine_learning_workspace_id = var.machine_learning_workspace_id
        vm_priority                   = var.vm_priority
        vm_size                       = var.vm_size
        ssh_public_access_enabled     = false

        scale_settings {
          max_node_count                       = var.max_node_count
          min_node_count                       = var.min_node_count
          scale_down_nodes_after_idle_duration = var.scale_down_nodes_after_idle_duration
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_netapp_pool" "example" {
        name                = var.name
        account_name        = var.account_name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        size_in_tb          = var.size_in_tb
      }

      resource "azurerm_network_watcher_flow_log" "example" {
        name                 = var.name
        target_resource_id   = var.target_resource_id
        enabled              = var.enabled
        network_watcher_name = var.network_watcher_name
        resource_group_name  = var.resource_group_name
        storage_account_id   = var.storage_account_id

        retention_policy {
          days    = var.days
          enabled = var.enabled
        }
      }

      resource "azurerm_vpn_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        virtual_hub_id      = var.virtual_hub_id
      }

      resource "azurerm_analysis_services_server" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_application_insights" "example" {
        name                = var.name
        application_type    = var.application_type
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_bot_channels_registration" "example" {
        name                = var.name
        location            = var.location
        microsoft_app_id    = var.microsoft_app_id
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_data_factory_integration_runtime_azure" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
        location        = var.location
      }

      resource "azurerm_express_route_port" "example" {
        name                = var.name
        bandwidth_in_gbps   = var.bandwidth_in_gbps
        encapsulation       = var.encapsulation
        location            = var.location
        peering_location    = var.peering_location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_netapp_pool" "example" {
        name                = var.name
        account_name        = var.account_name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        size_in_tb          = var.size_in_tb
        qos_type            = "Auto"
      }

      resource "azurerm_network_watcher_flow_log" "example" {
        name                 = var.name
        target_resource_id   = var.target_resource_id
        enabled              = var.enabled
        network_watcher_name = var.network_watcher_name
        resource_group_name  = var.resource_group_name
        storage_account_id   = var.storage_account_id
        version              = 1

        retention_policy {
          days    = var.days
          enabled = var.enabled
        }
      }

      resource "azurerm_vpn_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        virtual_hub_id      = var.virtual_hub_id
        routing_preference  = "Microsoft Network"
      }

      resource "azurerm_analysis_services_server" "example" {
        name                      = var.name
        location                  = var.location
        resource_group_name       = var.resource_group_name
        sku                       = var.sku
        querypool_connection_mode = "All"
      }

      resource "azurerm_application_insights" "example" {
        name                 = var.name
        application_type     = var.application_type
        location             = var.location
        resource_group_name  = var.resource_group_name
        daily_data_cap_in_gb = 100
      }

      resource "azurerm_bot_channels_registration" "example" {
        name                = var.name
        location            = var.location
        microsoft_app_id    = var.microsoft_app_id
        resource_group_name = var.resource_group_name
        sku                 = var.sku
        icon_url            = "https://docs.botframework.com/static/devportal/client/images/bot-framework-default.png"
      }

      resource "azurerm_data_factory_integration_runtime_azure" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
        location        = var.location
        cleanup_enabled = true
      }

      resource "azurerm_express_route_port" "example" {
        name                = var.name
        bandwidth_in_gbps   = var.bandwidth_in_gbps
        encapsulation       = var.encapsulation
        location            = var.location
        peering_location    = var.peering_location
        resource_group_name = var.resource_group_name
        billing_type        = "MeteredData"
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        file_upload {
          connection_string = var.connection_string
          container_name    = var.container_name
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_lb_nat_rule" "example" {
        name                           = var.name
        backend_address_pool_id        = var.backend_address_pool_id
        frontend_port_start            = 50000
        frontend_port_end              = 50010
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
        resource_group_name            = var.resource_group_name
      }

      resource "azurerm_lb_rule" "example" {
        name                           = var.name
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port                  = var.frontend_port
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
      }

      resource "azurerm_servicebus_queue" "example" {
        name         = var.name
        namespace_id = var.namespace_id
      }

      resource "azurerm_servicebus_queue" "example_2" {
        name                         = var.name
        requires_duplicate_detection = true
        namespace_id                 = var.namespace_id
      }

      resource "azurerm_site_recovery_protection_container_mapping" "example" {
        name                                      = var.name
        recovery_fabric_name                      = var.recovery_fabric_name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_source_protection_container_name = var.recovery_source_protection_container_name
        recovery_target_protection_container_id   = var.recovery_target_protection_container_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name

        automatic_update {}
      }

      resource "azurerm_stream_analytics_job" "example" {
        name                 = var.name
        location             = var.location
        resource_group_name  = var.resource_group_name
        transformation_query = var.transformation_query
      }

      resource "azurerm_traffic_manager_azure_endpoint" "example" {
        name               = var.name
        profile_id         = var.profile_id
        target_resource_id = var.target_resource_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_iothub" "example" {
        name                        = var.name
        location                    = var.location
        resource_group_name         = var.resource_group_name
        event_hub_partition_count   = 4
        event_hub_retention_in_days = 1

        file_upload {
          connection_string = var.connection_string
          container_name    = var.container_name
          sas_ttl           = "PT1H"
          default_ttl       = "PT1H"
          lock_duration     = "PT1M"
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_lb_nat_rule" "example" {
        name                           = var.name
        backend_address_pool_id        = var.backend_address_pool_id
        frontend_port_start            = 50000
        frontend_port_end              = 50010
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
        resource_group_name            = var.resource_group_name
        idle_timeout_in_minutes        = 4
      }

      resource "azurerm_lb_rule" "example" {
        name                           = var.name
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port                  = var.frontend_port
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
        idle_timeout_in_minutes        = 4
        load_distribution              = "Default"
      }

      resource "azurerm_servicebus_queue" "example" {
        name          = var.name
        namespace_id  = var.namespace_id
        lock_duration = "PT1M"
      }

      resource "azurerm_servicebus_queue" "example_2" {
        name                                    = var.name
        requires_duplicate_detection            = true
        namespace_id                            = var.namespace_id
        lock_duration                           = "PT1M"
        duplicate_detection_history_time_window = "PT10M"
      }

      resource "azurerm_site_recovery_protection_container_mapping" "example" {
        name                                      = var.name
        recovery_fabric_name                      = var.recovery_fabric_name
        recovery_replication_policy_id            = var.recovery_replication_policy_id
        recovery_source_protection_container_name = var.recovery_source_protection_container_name
        recovery_target_protection_container_id   = var.recovery_target_protection_container_id
        recovery_vault_name                       = var.recovery_vault_name
        resource_group_name                       = var.resource_group_name

        automatic_update {
          authentication_type = "SystemAssignedIdentity"
        }
      }

      resource "azurerm_stream_analytics_job" "example" {
        name                 = var.name
        location             = var.location
        resource_group_name  = var.resource_group_name
        transformation_query = var.transformation_query
        data_locale          = "en-US"
      }

      resource "azurerm_traffic_manager_azure_endpoint" "example" {
        name               = var.name
        profile_id         = var.profile_id
        target_resource_id = var.target_resource_id
        weight             = 1
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_traffic_manager_profile" "example" {
        name                   = var.name
        resource_group_name    = var.resource_group_name
        traffic_routing_method = var.traffic_routing_method

        dns_config {
          relative_name = var.relative_name
          ttl           = var.ttl
        }

        monitor_config {
          port     = var.port
          protocol = var.protocol
        }
      }

      resource "azurerm_orchestrated_virtual_machine_scale_set" "example" {
        name                        = var.name
        location                    = var.location
        platform_fault_domain_count = var.platform_fault_domain_count
        resource_group_name         = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_traffic_manager_profile" "example" {
        name                   = var.name
        resource_group_name    = var.resource_group_name
        traffic_routing_method = var.traffic_routing_method
        profile_status         = "Enabled"

        dns_config {
          relative_name = var.relative_name
          ttl           = var.ttl
        }

        monitor_config {
          port     = var.port
          protocol = var.protocol
        }
      }

      resource "azurerm_orchestrated_virtual_machine_scale_set" "example" {
        name                         = var.name
        location                     = var.location
        platform_fault_domain_count  = var.platform_fault_domain_count
        resource_group_name          = var.resource_group_name
        extension_operations_enabled = true
      }
    HCL
  }
}
