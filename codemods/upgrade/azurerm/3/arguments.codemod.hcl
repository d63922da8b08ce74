# Arguments that azurerm 3 renamed, restructured or removed.
codemod "azurerm-3-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  provider "azurerm" {
    attribute "skip_credentials_validation" { remove = true }
    attribute "use_msal" { remove = true }
    attribute "metadata_url" { rename = "metadata_host" }
    block "features.network" { remove = true }
  }

  resource "azurerm_api_management" {
    attribute "security.enable_triple_des_ciphers" { rename = "triple_des_ciphers_enabled" }
  }

  resource "azurerm_api_management_api_operation" {
    attribute "request.representation.sample" {
      safety = "unsafe"

      replace_with {
        example {
          name  = "default"
          value = _VALUE
        }
      }
    }

    attribute "response.representation.sample" {
      safety = "unsafe"

      replace_with {
        example {
          name  = "default"
          value = _VALUE
        }
      }
    }
  }

  resource "azurerm_api_management_custom_domain" {
    block "proxy" { rename = "gateway" }
  }

  resource "azurerm_api_management_diagnostic" {
    attribute "enabled" { remove = true }
  }

  resource "azurerm_app_service_certificate" {
    attribute "hosting_environment_profile_id" {
      rename = "app_service_plan_id"
      safety = "unsafe"
      help   = "the value must now be the ID of an App Service plan in that environment"
    }
  }

  resource "azurerm_app_service_environment" {
    attribute "user_whitelisted_ip_ranges" { rename = "allowed_user_ip_cidrs" }
  }

  resource "azurerm_app_service" "azurerm_app_service_slot" {
    attribute "site_config.remote_debugging_version" {
      replace_regex = { "(?i)^VS201[235]$" = "VS2022" }
      safety        = "unsafe"
      message       = "App Service no longer supports this remote debugger"
    }
  }

  resource "azurerm_linux_function_app" "azurerm_linux_function_app_slot" {
    attribute "site_config.application_stack.dotnet_version" { replace_regex = { "^6$" = "6.0" } }
  }

  resource "azurerm_windows_function_app" "azurerm_windows_function_app_slot" {
    in "site_config.application_stack" {
      only_constants = true
      safety         = "unsafe"

      attribute "dotnet_version" { map = { "3.1" = "v3.0", "6" = "v6.0" } }
      attribute "java_version" { map = { "8" = "1.8" } }
      attribute "node_version" { map = { "12" = "~12", "14" = "~14" } }
    }
  }

  resource "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    attribute "site_config.application_stack.node_version" {
      replace_regex = { "^(1[46])-LTS$" = "~$1" }
      safety        = "unsafe"
    }
  }

  resource "azurerm_application_gateway" {
    read "backend_address_pool" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "backend_http_settings" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "http_listener" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "probe" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    read "ssl_certificate" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }

    attribute "probe.match.status_code" {
      default         = ["200-399"]
      only_when_older = false
      safety          = "unsafe"
    }
  }

  resource "azurerm_backup_policy_vm" "azurerm_backup_policy_file_share" "azurerm_backup_protected_vm" "azurerm_log_analytics_storage_insights" "azurerm_netapp_snapshot" {
    attribute "tags" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }
  }

  resource "azurerm_batch_account" {
    attribute "storage_account_authentication_mode" {
      default         = "StorageKeys"
      when            = present(_BLOCK.storage_account_id)
      only_when_older = false
      message         = "`storage_account_id` now requires `storage_account_authentication_mode`"
    }
  }

  resource "azurerm_batch_pool" {
    attribute "start_task.environment" { rename = "common_environment_properties" }
    attribute "start_task.max_task_retry_count" { rename = "task_retry_maximum" }
  }

  data "azurerm_batch_pool" {
    read "start_task.environment" { rename = "common_environment_properties" }
    read "start_task.max_task_retry_count" { rename = "task_retry_maximum" }
  }

  resource "azurerm_cdn_endpoint" {
    read "host_name" { rename = "fqdn" }
  }

  resource "azurerm_cognitive_account" {
    attribute "outbound_network_access_restrited" { rename = "outbound_network_access_restricted" }

    attribute "network_acls.virtual_network_subnet_ids" {
      replace_with {
        dynamic "virtual_network_rules" {
          for_each = _VALUE
          content { subnet_id = virtual_network_rules.value }
        }
      }
    }
  }

  resource "azurerm_consumption_budget_subscription" {
    attribute "subscription_id" {
      match           = _SOURCE.subscription_id
      replace         = "/subscriptions/${_SOURCE.subscription_id}"
      only_when_older = true
      safety          = "unsafe"
      message         = "`subscription_id` is now a resource ID"
    }

    attribute "subscription_id" {
      replace_regex = { "^([0-9a-fA-F-]{36})$" = "/subscriptions/$1" }
      message       = "`subscription_id` is now a resource ID"
    }
  }

  resource "azurerm_container_registry" {
    attribute "georeplication_locations" {
      safety = "unsafe"
      help   = "`georeplications` is ordered; list the locations alphabetically"

      replace_with {
        dynamic "georeplications" {
          for_each = _VALUE
          content { location = georeplications.value }
        }
      }
    }

    attribute "storage_account_id" { remove = true }

    attribute "sku" {
      default         = "Basic"
      only_when_older = false
      safety          = "unsafe"
      message         = "`sku` is now required, and its default, Classic, is retired"
    }

    attribute "sku" {
      map     = { Classic = "Basic" }
      match   = "Classic"
      safety  = "unsafe"
      message = "the Classic SKU is retired"
    }
  }

  resource "azurerm_cosmosdb_account" {
    attribute "geo_location.prefix" { remove = true }
    read "primary_master_key" { rename = "primary_key" }
    read "secondary_master_key" { rename = "secondary_key" }
    read "primary_readonly_master_key" { rename = "primary_readonly_key" }
    read "secondary_readonly_master_key" { rename = "secondary_readonly_key" }
  }

  data "azurerm_cosmosdb_account" {
    read "primary_master_key" { rename = "primary_key" }
    read "secondary_master_key" { rename = "secondary_key" }
    read "primary_readonly_master_key" { rename = "primary_readonly_key" }
    read "secondary_readonly_master_key" { rename = "secondary_readonly_key" }
  }

  resource "azurerm_data_factory_dataset_snowflake" {
    block "structure_column" {
      rename = "schema_column"
      safety = "unsafe"
      help   = "`schema_column.type` takes Snowflake types"

      attribute "description" { remove = true }
    }
  }

  resource "azurerm_data_factory_integration_runtime_self_hosted" {
    read "auth_key_1" { rename = "primary_authorization_key" }
    read "auth_key_2" { rename = "secondary_authorization_key" }
  }

  resource "azurerm_managed_disk" "azurerm_dedicated_host_group" {
    attribute "zones" {
      rename = "zone"
      unwrap = true
    }
  }

  resource "azurerm_eventgrid_event_subscription" {
    attribute "topic_name" { remove = true }

    block "eventhub_endpoint" {
      replace_with { eventhub_endpoint_id = _VALUE.eventhub_id }
    }

    block "hybrid_connection_endpoint" {
      replace_with { hybrid_connection_endpoint_id = _VALUE.hybrid_connection_id }
    }
  }

  resource "azurerm_eventhub_namespace_disaster_recovery_config" {
    attribute "alternate_name" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }
  }

  resource "azurerm_firewall" {
    attribute "sku_name" {
      default         = present(_BLOCK.virtual_hub) ? "AZFW_Hub" : "AZFW_VNet"
      only_when_older = false
      safety          = "unsafe"
      message         = "`sku_name` is now required"
    }

    attribute "sku_tier" {
      default         = "Standard"
      only_when_older = false
      safety          = "unsafe"
      message         = "`sku_tier` is now required"
    }

    attribute "threat_intel_mode" {
      match  = ""
      remove = true
    }
  }

  resource "azurerm_firewall_policy" {
    attribute "dns.network_rule_fqdn_enabled" { remove = true }
    attribute "identity.user_assigned_identity_ids" { rename = "identity_ids" }
  }

  resource "azurerm_frontdoor" {
    attribute "location" { remove = true }

    attribute "enforce_backend_pools_certificate_name_check" {
      move_to = "backend_pool_settings.enforce_backend_pools_certificate_name_check"
    }

    attribute "backend_pools_send_receive_timeout_seconds" {
      move_to = "backend_pool_settings.backend_pools_send_receive_timeout_seconds"
    }
  }

  resource "azurerm_function_app" {
    attribute "client_affinity_enabled" {
      remove = true
      safety = "unsafe"
      help   = "the configuration no longer controls client affinity; check whether the app depends on it"
    }

    sequence {
      when    = present(_BLOCK.storage_connection_string)
      message = "`storage_connection_string` is now `storage_account_name` and `storage_account_access_key`"

      attribute "storage_connection_string" {
        match     = _ACCOUNT.primary_connection_string
        keep_null = false

        replace_with {
          storage_account_name       = _ACCOUNT.name
          storage_account_access_key = _ACCOUNT.primary_access_key
        }
      }

      attribute "storage_connection_string" {
        match     = _ACCOUNT.secondary_connection_string
        keep_null = false

        replace_with {
          storage_account_name       = _ACCOUNT.name
          storage_account_access_key = _ACCOUNT.secondary_access_key
        }
      }

      attribute "storage_connection_string" {
        keep_null = false
        safety    = "unsafe"

        replace_with {
          storage_account_name       = regex("AccountName=([^;]+)", _VALUE)[0]
          storage_account_access_key = regex("AccountKey=([^;]+)", _VALUE)[0]
        }
      }
    }
  }

  resource "azurerm_function_app_slot" {
    attribute "client_affinity_enabled" {
      remove = true
      safety = "unsafe"
      help   = "the configuration no longer controls client affinity; check whether the app depends on it"
    }
  }

  data "azurerm_function_app_host_keys" {
    read "master_key" { rename = "primary_key" }
  }

  resource "azurerm_hdinsight_*_cluster" {
    attribute "gateway.enabled" { remove = true }
    attribute "roles.*.min_instance_count" { remove = true }
  }

  resource "azurerm_hpc_cache" {
    # The argument had no effect. Its successor is `default_access_policy.access_rule.root_squash_enabled`.
    attribute "root_squash_enabled" { remove = true }
  }

  resource "azurerm_iot_security_device_group" {
    attribute "allow_rule.connection_to_ip_not_allowed" { rename = "connection_to_ips_not_allowed" }
    attribute "allow_rule.local_user_not_allowed" { rename = "local_users_not_allowed" }
    attribute "allow_rule.process_not_allowed" { rename = "processes_not_allowed" }
  }

  resource "azurerm_key_vault" {
    attribute "soft_delete_enabled" { remove = true }
    read "soft_delete_enabled" { value = true }
  }

  data "azurerm_key_vault" {
    read "soft_delete_enabled" { value = true }
  }

  resource "azurerm_key_vault_certificate" {
    read "certificate_policy.x509_certificate_properties.key_usage" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }
  }

  resource "azurerm_key_vault_key" {
    attribute "curve" { map = { SECP256K1 = "P-256K" } }
  }

  resource "azurerm_kusto_cluster" {
    attribute "enable_auto_stop" { rename = "auto_stop_enabled" }
    attribute "enable_disk_encryption" { rename = "disk_encryption_enabled" }
    attribute "enable_streaming_ingest" { rename = "streaming_ingestion_enabled" }
    attribute "enable_purge" { rename = "purge_enabled" }

    attribute "trusted_external_tenants" {
      match   = ["MyTenantOnly"]
      replace = []
    }
  }

  resource "azurerm_lb_backend_address_pool" "azurerm_lb_outbound_rule" "azurerm_lb_probe" "azurerm_lb_rule" {
    attribute "resource_group_name" { remove = true }
  }

  data "azurerm_lb_rule" {
    attribute "resource_group_name" { remove = true }
  }

  resource "azurerm_lb_backend_address_pool" {
    block "backend_address" {
      remove = true
      help   = "the block had no effect; use azurerm_lb_backend_address_pool_address"
    }
  }

  resource "azurerm_lb_rule" {
    attribute "backend_address_pool_id" {
      match  = _ARGUMENT
      rename = "backend_address_pool_ids"
      wrap   = true

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "backend_address_pool_id" {
      match   = ""
      message = "azurerm_lb_rule: `backend_address_pool_id` is now the list `backend_address_pool_ids`; remove the empty string or set a value"
    }

    read "backend_address_pool_id" { move_to = "backend_address_pool_ids[0]" }
  }

  resource "azurerm_lb" {
    attribute "frontend_ip_configuration.availability_zone" {
      rename = "zones"
      value  = _VALUE == "No-Zone" ? [] : _VALUE == "Zone-Redundant" ? ["1", "2", "3"] : [_VALUE]
      safety = "unsafe"
      help   = "`zones` must equal the zones in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_public_ip" "azurerm_public_ip_prefix" {
    attribute "availability_zone" {
      rename = "zones"
      value  = _VALUE == "No-Zone" ? [] : _VALUE == "Zone-Redundant" ? ["1", "2", "3"] : [_VALUE]
      safety = "unsafe"
      help   = "`zones` must equal the zones in the state, or the plan replaces the resource"
    }
  }

  resource "azurerm_linux_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
    attribute "data_disk.disk_iops_read_write" { rename = "ultra_ssd_disk_iops_read_write" }
    attribute "data_disk.disk_mbps_read_write" { rename = "ultra_ssd_disk_mbps_read_write" }
  }

  resource "azurerm_load_test" {
    read "dataplane_uri" { rename = "data_plane_uri" }
  }

  resource "azurerm_log_analytics_linked_service" {
    attribute "workspace_name" {
      rename = "workspace_id"
      id_of  = "azurerm_log_analytics_workspace"

      data_source "azurerm_log_analytics_workspace" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }

    attribute "resource_id" { rename = "read_access_id" }
    attribute "linked_service_name" { remove = true }

    attribute "tags" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }
  }

  resource "azurerm_log_analytics_workspace" {
    attribute "reservation_capcity_in_gb_per_day" { rename = "reservation_capacity_in_gb_per_day" }
  }

  resource "azurerm_log_analytics_workspace" {
    read "portal_url" {
      value   = ""
      message = "`portal_url` was removed; it was always empty"
    }
  }

  data "azurerm_log_analytics_workspace" {
    read "portal_url" {
      value   = ""
      message = "`portal_url` was removed; it was always empty"
    }
  }

  resource "azurerm_postgresql_flexible_server" {
    read "cmk_enabled" {
      message = "Azure no longer returns `cmk_enabled`"
      help    = "read `customer_managed_key`"
    }
  }

  resource "azurerm_redis_enterprise_cluster" {
    read "version" { message = "Azure never returned `version`" }
  }

  resource "azurerm_management_group" {
    attribute "group_id" { rename = "name" }
  }

  data "azurerm_management_group" {
    attribute "group_id" { rename = "name" }
  }

  resource "azurerm_postgresql_server" "azurerm_mariadb_server" "azurerm_mysql_server" {
    attribute "ssl_enforcement" {
      rename    = "ssl_enforcement_enabled"
      keep_null = false
      value     = lower(_VALUE) == "enabled"
    }

    block "storage_profile" {
      flatten = true

      attribute "auto_grow" {
        rename = "auto_grow_enabled"
        value  = lower(_VALUE) == "enabled"
      }

      attribute "geo_redundant_backup" {
        rename = "geo_redundant_backup_enabled"
        value  = lower(_VALUE) == "enabled"
      }
    }
  }

  resource "azurerm_mssql_database" "azurerm_sql_database" {
    attribute "threat_detection_policy.use_server_default" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }
  }

  resource "azurerm_mssql_database" {
    attribute "storage_account_type" { map = { GRS = "Geo", LRS = "Local", ZRS = "Zone" } }
  }

  resource "azurerm_mssql_server" {
    attribute "identity.user_assigned_identity_ids" { rename = "identity_ids" }
  }

  data "azurerm_mssql_server" {
    read "identity.user_assigned_identity_ids" { rename = "identity_ids" }
  }

  resource "azurerm_netapp_volume" {
    in "export_policy_rule" {
      sequence {
        when    = present(_BLOCK.cifs_enabled) || present(_BLOCK.nfsv3_enabled) || present(_BLOCK.nfsv4_enabled)
        safety  = "unsafe"
        message = "the protocol flags are now `protocols_enabled`, which takes one protocol"

        add { protocols_enabled = _BLOCK.nfsv4_enabled ? ["NFSv4.1"] : _BLOCK.nfsv3_enabled ? ["NFSv3"] : _BLOCK.cifs_enabled ? ["CIFS"] : null }
        attribute "cifs_enabled" { remove = true }
        attribute "nfsv3_enabled" { remove = true }
        attribute "nfsv4_enabled" { remove = true }
      }
    }
  }

  data "azurerm_netapp_volume" {
    read "data_protection_replication.replication_schedule" {
      rename = "replication_frequency"
      safety = "unsafe"
      help   = "`replication_schedule` was never set, so the value changes"
    }
  }

  resource "azurerm_network_connection_monitor" {
    attribute "endpoint.virtual_machine_id" { rename = "target_resource_id" }
    attribute "auto_start" { remove = true }
    attribute "interval_in_seconds" { remove = true }

    block "source" {
      remove = true
      safety = "unsafe"
      help   = "this block belongs to the retired connection monitor v1; use `endpoint` and `test_group`"
    }

    block "destination" {
      remove = true
      safety = "unsafe"
      help   = "this block belongs to the retired connection monitor v1; use `endpoint` and `test_group`"
    }
  }

  resource "azurerm_network_watcher_flow_log" {
    attribute "name" {
      required = true
      message  = "`name` is now required"
      help     = "use the name that is in the state, or the plan replaces the flow log"
    }
  }

  resource "azurerm_policy_definition" "azurerm_policy_set_definition" {
    attribute "management_group_name" {
      rename = "management_group_id"
      value  = _VALUE == "" ? null : "/providers/Microsoft.Management/managementGroups/${_VALUE}"
    }

    attribute "management_group_id" {
      match = _NAME
      value = "/providers/Microsoft.Management/managementGroups/${_VALUE}"

      where "_NAME" { regex = "^\"[\\w().-]+\"$" }
    }

    attribute "management_group_id" {
      match   = azurerm_management_group._NAME.name
      replace = azurerm_management_group._NAME.id
    }
  }

  data "azurerm_policy_definition" {
    attribute "management_group_id" { rename = "management_group_name" }
  }

  resource "azurerm_policy_set_definition" {
    attribute "policy_definition_reference.parameters" {
      rename = "parameter_values"
      value  = jsonencode({ for name, value in _VALUE : name => { value = tostring(value) } })
    }

    attribute "policy_definitions" {
      keep_null = false
      safety    = "unsafe"

      replace_with {
        dynamic "policy_definition_reference" {
          for_each = jsondecode(_VALUE)
          content {
            policy_definition_id = policy_definition_reference.value.policyDefinitionId
            parameter_values     = jsonencode(lookup(policy_definition_reference.value, "parameters", {}))
          }
        }
      }
    }
  }

  resource "azurerm_policy_virtual_machine_configuration_assignment" {
    attribute "configuration.name" { remove = true }
  }

  data "azurerm_public_ips" {
    attribute "attached" {
      rename = "attachment_status"
      map    = { true = "Attached", false = "Unattached" }
    }
  }

  resource "azurerm_purview_account" {
    attribute "sku_name" { remove = true }

    group {
      message = "`identity` is now required; azurerm 2 always created a system-assigned identity"

      add {
        identity { type = "SystemAssigned" }
      }
    }
  }

  resource "azurerm_route_table" {
    read "route" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }
  }

  resource "azurerm_sentinel_alert_rule_ms_security_incident" {
    attribute "text_whitelist" { rename = "display_name_filter" }
  }

  resource "azurerm_sentinel_alert_rule_scheduled" {
    in "incident_configuration.grouping" {
      attribute "group_by" { rename = "group_by_entities" }
      attribute "entity_matching_method" { map = { All = "AllEntities", Custom = "Selected", None = "AnyAlert" } }
    }
  }

  resource "azurerm_signalr_service" {
    block "features" {
      when = _VALUE.flag == "ServiceMode"

      attribute "flag" { remove = true }
      replace_with { service_mode = _VALUE.value }
    }

    block "features" {
      when = _VALUE.flag == "EnableConnectivityLogs"

      attribute "flag" { remove = true }
      replace_with { connectivity_logs_enabled = lower(_VALUE.value) == "true" }
    }

    block "features" {
      when = _VALUE.flag == "EnableMessagingLogs"

      attribute "flag" { remove = true }
      replace_with { messaging_logs_enabled = lower(_VALUE.value) == "true" }
    }

    block "features" {
      when = _VALUE.flag == "EnableLiveTrace"

      attribute "flag" { remove = true }
      replace_with { live_trace_enabled = lower(_VALUE.value) == "true" }
    }
  }

  resource "azurerm_spring_cloud_java_deployment" {
    attribute "cpu" { move_to = "quota.cpu" }

    attribute "memory_in_gb" {
      move_to = "quota.memory"
      value   = "${_VALUE}Gi"
    }
  }

  resource "azurerm_spring_cloud_service" {
    attribute "trace.instrumentation_key" {
      remove = true
      safety = "unsafe"
      help   = "set `connection_string` to keep tracing"
    }
  }

  resource "azurerm_storage_account" {
    attribute "allow_blob_public_access" { rename = "allow_nested_items_to_be_public" }
  }

  data "azurerm_storage_account" {
    read "allow_blob_public_access" { rename = "allow_nested_items_to_be_public" }
  }

  data "azurerm_storage_account_sas" {
    in "permissions" {
      attribute "tag" {
        default         = false
        only_when_older = false
      }

      attribute "filter" {
        default         = false
        only_when_older = false
      }
    }
  }

  resource "azurerm_storage_account" "azurerm_data_factory" "azurerm_machine_learning_compute_cluster" "azurerm_machine_learning_compute_instance" "azurerm_machine_learning_inference_cluster" "azurerm_machine_learning_synapse_spark" {
    attribute "identity.type" { replace_regex = { "^SystemAssigned,UserAssigned$" = "SystemAssigned, UserAssigned" } }
  }

  resource "azurerm_storage_blob_inventory_policy" {
    attribute "storage_container_name" { remove = true }
  }

  resource "azurerm_storage_management_policy" {
    in "rule" {
      sequence {
        safety  = "unsafe"
        message = "`filters.blob_types` is now required"
        when    = absent(_BLOCK.filters.blob_types)

        add {
          filters {}
        }

        attribute "filters.blob_types" {
          default         = ["blockBlob"]
          only_when_older = false
        }
      }
    }
  }

  resource "azurerm_storage_share" {
    attribute "quota" {
      default         = 5120
      only_when_older = false
    }
  }

  resource "azurerm_subnet" {
    attribute "address_prefix" {
      match     = _ARGUMENT
      rename    = "address_prefixes"
      wrap      = true
      keep_null = false

      where "_ARGUMENT" { not_regex = "^\"\"$" }
    }

    attribute "address_prefix" {
      match   = ""
      message = "azurerm_subnet: `address_prefix` is now the list `address_prefixes`; remove the empty string or set a value"
    }

    read "address_prefix" { move_to = "address_prefixes[0]" }

    read "service_endpoints" {
      value   = tolist(_VALUE)
      indexed = true
      safety  = "unsafe"
      help    = "a set has its own order; select the element by name"
    }
  }

  resource "azurerm_synapse_role_assignment" {
    attribute "role_name" {
      map = {
        "Workspace Admin"    = "Synapse Administrator"
        "Apache Spark Admin" = "Apache Spark Administrator"
        "Sql Admin"          = "Synapse SQL Administrator"
      }
    }
  }

  resource "azurerm_synapse_workspace" {
    group {
      only_when_older = true
      message         = "azurerm 2 always created a system-assigned identity, which now needs an `identity` block"

      add {
        identity { type = "SystemAssigned" }
      }
    }
  }

  resource "azurerm_synapse_workspace_key" {
    attribute "cusomter_managed_key_name" { rename = "customer_managed_key_name" }
  }

  resource "azurerm_virtual_hub_connection" {
    attribute "hub_to_vitual_network_traffic_allowed" { remove = true }
    attribute "vitual_network_to_hub_gateways_traffic_allowed" { remove = true }
  }

  resource "azurerm_virtual_network" {
    attribute "vm_protection_enabled" {
      remove      = true
      unsafe_when = _BLOCK.vm_protection_enabled
      help        = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }
  }

  resource "azurerm_virtual_network_gateway" {
    attribute "bgp_settings.peering_address" {
      remove = true
      safety = "unsafe"
      help   = "azurerm 2 sent this argument to the API, and azurerm 3 does not"
    }

    read "bgp_settings.peering_address" {
      move_to = "bgp_settings[0].peering_addresses[0].default_addresses[0]"
      safety  = "unsafe"
    }
  }

  resource "azurerm_virtual_wan" {
    attribute "allow_vnet_to_vnet_traffic" { remove = true }
  }

  resource "azurerm_vpn_gateway_connection" {
    attribute "routing.propagated_route_tables" { move_to = "routing.propagated_route_table.route_table_ids" }
  }

  resource "azurerm_vpn_server_configuration" {
    block "radius_server" {
      rename = "radius"
      safety = "unsafe"

      attribute "address" {
        also_remove = ["secret"]
        keep_null   = false

        replace_with {
          server {
            address = _VALUE
            secret  = _BLOCK.secret
            score   = 1
          }
        }
      }
    }
  }

  resource "azurerm_iothub" {
    block "ip_filter_rule" {
      message = "`ip_filter_rule` is now `network_rule_set.ip_rule`, which can only allow addresses"
    }
  }

  example {
    before = <<-HCL
      provider "azurerm" {
        skip_credentials_validation = true
        use_msal                    = true
        metadata_url                = var.metadata_host

        features {
          network {
            relaxed_locking = var.relaxed_locking
          }
        }
      }

      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        security {
          enable_triple_des_ciphers = true
        }
      }

      resource "azurerm_api_management_api_operation" "example" {
        api_management_name = var.api_management_name
        api_name            = var.api_name
        display_name        = var.display_name
        method              = var.method
        operation_id        = var.operation_id
        resource_group_name = var.resource_group_name
        url_template        = var.url_template

        request {
          representation {
            sample       = var.sample
            content_type = var.content_type
          }
        }

        response {
          status_code = var.status_code

          representation {
            sample       = var.sample
            content_type = var.content_type
          }
        }
      }

      resource "azurerm_api_management_custom_domain" "example" {
        api_management_id = var.api_management_id

        proxy {
          host_name = var.host_name
        }
      }

      resource "azurerm_api_management_diagnostic" "example" {
        enabled                  = true
        api_management_logger_id = var.api_management_logger_id
        api_management_name      = var.api_management_name
        identifier               = var.identifier
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_app_service_certificate" "example" {
        name                           = var.name
        hosting_environment_profile_id = var.hosting_environment_profile_id
        pfx_blob                       = var.pfx_blob
        location                       = var.location
        resource_group_name            = var.resource_group_name
      }

      resource "azurerm_app_service_environment" "example" {
        name                       = var.name
        user_whitelisted_ip_ranges = var.user_whitelisted_ip_ranges
        subnet_id                  = var.subnet_id
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          remote_debugging_version = "VS2015"
        }
      }
    HCL

    after = <<-HCL
      provider "azurerm" {
        metadata_host = var.metadata_host

        features {
        }
      }

      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        security {
          triple_des_ciphers_enabled = true
        }
      }

      resource "azurerm_api_management_api_operation" "example" {
        api_management_name = var.api_management_name
        api_name            = var.api_name
        display_name        = var.display_name
        method              = var.method
        operation_id        = var.operation_id
        resource_group_name = var.resource_group_name
        url_template        = var.url_template

        request {
          representation {
            content_type = var.content_type

            dynamic "example" {
              for_each = var.sample == null ? [] : [1]

              content {
                name  = "default"
                value = var.sample
              }
            }
          }
        }

        response {
          status_code = var.status_code

          representation {
            content_type = var.content_type

            dynamic "example" {
              for_each = var.sample == null ? [] : [1]

              content {
                name  = "default"
                value = var.sample
              }
            }
          }
        }
      }

      resource "azurerm_api_management_custom_domain" "example" {
        api_management_id = var.api_management_id

        gateway {
          host_name = var.host_name
        }
      }

      resource "azurerm_api_management_diagnostic" "example" {
        api_management_logger_id = var.api_management_logger_id
        api_management_name      = var.api_management_name
        identifier               = var.identifier
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_app_service_certificate" "example" {
        name                = var.name
        app_service_plan_id = var.hosting_environment_profile_id
        pfx_blob            = var.pfx_blob
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_app_service_environment" "example" {
        name                  = var.name
        allowed_user_ip_cidrs = var.user_whitelisted_ip_ranges
        subnet_id             = var.subnet_id
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          remote_debugging_version = "VS2022"
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            dotnet_version = "6"
          }
        }
      }

      resource "azurerm_windows_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            dotnet_version = "6"
          }
        }
      }

      resource "azurerm_windows_function_app" "example_2" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            java_version = "8"
          }
        }
      }

      resource "azurerm_windows_function_app" "example_3" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            node_version = "14"
          }
        }
      }

      resource "azurerm_windows_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            node_version = "16-LTS"
          }
        }
      }

      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        probe {
          name                = var.name
          interval            = var.interval
          path                = var.path
          protocol            = var.protocol
          timeout             = var.timeout
          unhealthy_threshold = var.unhealthy_threshold

          match {}
        }

        backend_address_pool {
          name = var.name
        }

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = var.cookie_based_affinity
          port                  = var.port
          protocol              = var.protocol
        }

        frontend_ip_configuration {
          name = var.name
        }

        frontend_port {
          name = var.name
          port = var.port
        }

        gateway_ip_configuration {
          name      = var.name
          subnet_id = var.subnet_id
        }

        http_listener {
          name                           = var.name
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
          protocol                       = var.protocol
        }

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }

        sku {
          name = var.name
          tier = var.tier
        }
      }

      output "application_gateway" {
        sensitive = true
        value = [
          azurerm_application_gateway.example.backend_address_pool[0],
          azurerm_application_gateway.example.backend_http_settings[0],
          azurerm_application_gateway.example.http_listener[0],
          azurerm_application_gateway.example.probe[0],
          azurerm_application_gateway.example.ssl_certificate[0],
        ]
      }

      resource "azurerm_backup_policy_vm" "example" {
        name                = var.name
        tags                = var.tags
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        backup {
          frequency = var.frequency
          time      = var.time
        }
      }

      resource "azurerm_batch_account" "example" {
        name                = var.name
        storage_account_id  = var.storage_account_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            dotnet_version = "6.0"
          }
        }
      }

      resource "azurerm_windows_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            dotnet_version = "v6.0"
          }
        }
      }

      resource "azurerm_windows_function_app" "example_2" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            java_version = "1.8"
          }
        }
      }

      resource "azurerm_windows_function_app" "example_3" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        site_config {
          application_stack {
            node_version = "~14"
          }
        }
      }

      resource "azurerm_windows_web_app" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        service_plan_id     = var.service_plan_id

        site_config {
          application_stack {
            node_version = "~16"
          }
        }
      }

      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        probe {
          name                = var.name
          interval            = var.interval
          path                = var.path
          protocol            = var.protocol
          timeout             = var.timeout
          unhealthy_threshold = var.unhealthy_threshold

          match {
            status_code = ["200-399"]
          }
        }

        backend_address_pool {
          name = var.name
        }

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = var.cookie_based_affinity
          port                  = var.port
          protocol              = var.protocol
        }

        frontend_ip_configuration {
          name = var.name
        }

        frontend_port {
          name = var.name
          port = var.port
        }

        gateway_ip_configuration {
          name      = var.name
          subnet_id = var.subnet_id
        }

        http_listener {
          name                           = var.name
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
          protocol                       = var.protocol
        }

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }

        sku {
          name = var.name
          tier = var.tier
        }
      }

      output "application_gateway" {
        sensitive = true
        value = [
          tolist(azurerm_application_gateway.example.backend_address_pool)[0],
          tolist(azurerm_application_gateway.example.backend_http_settings)[0],
          tolist(azurerm_application_gateway.example.http_listener)[0],
          tolist(azurerm_application_gateway.example.probe)[0],
          tolist(azurerm_application_gateway.example.ssl_certificate)[0],
        ]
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

      resource "azurerm_batch_account" "example" {
        name                                = var.name
        storage_account_id                  = var.storage_account_id
        location                            = var.location
        resource_group_name                 = var.resource_group_name
        storage_account_authentication_mode = "StorageKeys"
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_batch_pool" "example" {
        name                = var.name
        account_name        = var.account_name
        node_agent_sku_id   = var.node_agent_sku_id
        resource_group_name = var.resource_group_name
        vm_size             = var.vm_size

        start_task {
          environment          = var.environment
          max_task_retry_count = var.max_task_retry_count
          command_line         = var.command_line

          user_identity {
            user_name = "admin"
          }
        }

        storage_image_reference {
          id = var.image_id
        }
      }

      data "azurerm_batch_pool" "existing" {
        name                = var.name
        account_name        = var.account_name
        resource_group_name = var.resource_group_name
      }

      output "data_batch_pool" {
        sensitive = true
        value = [
          data.azurerm_batch_pool.existing.start_task[0].environment,
          data.azurerm_batch_pool.existing.start_task[0].max_task_retry_count,
        ]
      }

      resource "azurerm_cdn_endpoint" "example" {
        name                = var.name
        location            = var.location
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name

        origin {
          name      = var.name
          host_name = var.host_name
        }
      }

      output "cdn_endpoint" {
        sensitive = true
        value = [
          azurerm_cdn_endpoint.example.host_name,
        ]
      }

      resource "azurerm_cognitive_account" "example" {
        name                              = var.name
        outbound_network_access_restrited = true
        custom_subdomain_name             = "example"
        kind                              = var.kind
        location                          = var.location
        resource_group_name               = var.resource_group_name
        sku_name                          = var.sku_name

        network_acls {
          virtual_network_subnet_ids = var.virtual_network_subnet_ids
          default_action             = var.default_action
        }
      }

      resource "azurerm_consumption_budget_subscription" "example" {
        name            = var.name
        subscription_id = var.account.subscription_id
        amount          = var.amount

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_consumption_budget_subscription" "example_2" {
        name            = var.name
        subscription_id = "00000000-0000-0000-0000-000000000000"
        amount          = var.amount

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_container_registry" "example" {
        name                     = var.name
        georeplication_locations = ["eastus", "westeurope"]
        storage_account_id       = var.storage_account_id
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_container_registry" "example_2" {
        name                = var.name
        sku                 = "Classic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_batch_pool" "example" {
        name                = var.name
        account_name        = var.account_name
        node_agent_sku_id   = var.node_agent_sku_id
        resource_group_name = var.resource_group_name
        vm_size             = var.vm_size

        start_task {
          common_environment_properties = var.environment
          task_retry_maximum            = var.max_task_retry_count
          command_line                  = var.command_line

          user_identity {
            user_name = "admin"
          }
        }

        storage_image_reference {
          id = var.image_id
        }
      }

      data "azurerm_batch_pool" "existing" {
        name                = var.name
        account_name        = var.account_name
        resource_group_name = var.resource_group_name
      }

      output "data_batch_pool" {
        sensitive = true
        value = [
          data.azurerm_batch_pool.existing.start_task[0].common_environment_properties,
          data.azurerm_batch_pool.existing.start_task[0].task_retry_maximum,
        ]
      }

      resource "azurerm_cdn_endpoint" "example" {
        name                = var.name
        location            = var.location
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name

        origin {
          name      = var.name
          host_name = var.host_name
        }
      }

      output "cdn_endpoint" {
        sensitive = true
        value = [
          azurerm_cdn_endpoint.example.fqdn,
        ]
      }

      resource "azurerm_cognitive_account" "example" {
        name                               = var.name
        outbound_network_access_restricted = true
        custom_subdomain_name              = "example"
        kind                               = var.kind
        location                           = var.location
        resource_group_name                = var.resource_group_name
        sku_name                           = var.sku_name

        network_acls {
          default_action = var.default_action

          dynamic "virtual_network_rules" {
            for_each = var.virtual_network_subnet_ids == null ? [] : var.virtual_network_subnet_ids

            content {
              subnet_id = virtual_network_rules.value
            }
          }
        }
      }

      resource "azurerm_consumption_budget_subscription" "example" {
        name            = var.name
        subscription_id = "/subscriptions/$${var.account.subscription_id}"
        amount          = var.amount

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_consumption_budget_subscription" "example_2" {
        name            = var.name
        subscription_id = "/subscriptions/00000000-0000-0000-0000-000000000000"
        amount          = var.amount

        notification {
          operator  = var.operator
          threshold = var.threshold
        }

        time_period {
          start_date = var.start_date
        }
      }

      resource "azurerm_container_registry" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = "Basic"

        georeplications {
          location = "eastus"
        }

        georeplications {
          location = "westeurope"
        }
      }

      resource "azurerm_container_registry" "example_2" {
        name                = var.name
        sku                 = "Basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        geo_location {
          prefix            = var.prefix
          failover_priority = var.failover_priority
          location          = var.location
        }

        consistency_policy {
          consistency_level = var.consistency_level
        }
      }

      output "cosmosdb_account" {
        sensitive = true
        value = [
          azurerm_cosmosdb_account.example.primary_master_key,
          azurerm_cosmosdb_account.example.secondary_master_key,
          azurerm_cosmosdb_account.example.primary_readonly_master_key,
          azurerm_cosmosdb_account.example.secondary_readonly_master_key,
        ]
      }

      data "azurerm_cosmosdb_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_cosmosdb_account" {
        sensitive = true
        value = [
          data.azurerm_cosmosdb_account.existing.primary_master_key,
          data.azurerm_cosmosdb_account.existing.secondary_master_key,
          data.azurerm_cosmosdb_account.existing.primary_readonly_master_key,
          data.azurerm_cosmosdb_account.existing.secondary_readonly_master_key,
        ]
      }

      resource "azurerm_data_factory_dataset_snowflake" "example" {
        name                = var.name
        data_factory_id     = var.data_factory_id
        linked_service_name = var.linked_service_name

        structure_column {
          name        = var.name
          description = var.description
        }
      }

      resource "azurerm_data_factory_integration_runtime_self_hosted" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
      }

      output "data_factory_integration_runtime_self_hosted" {
        sensitive = true
        value = [
          azurerm_data_factory_integration_runtime_self_hosted.example.auth_key_1,
          azurerm_data_factory_integration_runtime_self_hosted.example.auth_key_2,
        ]
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        zones                = ["1"]
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type
      }

      resource "azurerm_eventgrid_event_subscription" "example" {
        name       = var.name
        topic_name = var.topic_name
        scope      = var.scope

        eventhub_endpoint {
          eventhub_id = var.eventhub_id
        }
      }

      resource "azurerm_eventgrid_event_subscription" "example_2" {
        name  = var.name
        scope = var.scope

        hybrid_connection_endpoint {
          hybrid_connection_id = var.hybrid_connection_id
        }
      }

      resource "azurerm_eventhub_namespace_disaster_recovery_config" "example" {
        name                 = var.name
        alternate_name       = var.alternate_name
        namespace_name       = var.namespace_name
        partner_namespace_id = var.partner_namespace_id
        resource_group_name  = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        location            = var.location
        offer_type          = var.offer_type
        resource_group_name = var.resource_group_name

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }

        consistency_policy {
          consistency_level = var.consistency_level
        }
      }

      output "cosmosdb_account" {
        sensitive = true
        value = [
          azurerm_cosmosdb_account.example.primary_key,
          azurerm_cosmosdb_account.example.secondary_key,
          azurerm_cosmosdb_account.example.primary_readonly_key,
          azurerm_cosmosdb_account.example.secondary_readonly_key,
        ]
      }

      data "azurerm_cosmosdb_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_cosmosdb_account" {
        sensitive = true
        value = [
          data.azurerm_cosmosdb_account.existing.primary_key,
          data.azurerm_cosmosdb_account.existing.secondary_key,
          data.azurerm_cosmosdb_account.existing.primary_readonly_key,
          data.azurerm_cosmosdb_account.existing.secondary_readonly_key,
        ]
      }

      resource "azurerm_data_factory_dataset_snowflake" "example" {
        name                = var.name
        data_factory_id     = var.data_factory_id
        linked_service_name = var.linked_service_name

        schema_column {
          name = var.name
        }
      }

      resource "azurerm_data_factory_integration_runtime_self_hosted" "example" {
        name            = var.name
        data_factory_id = var.data_factory_id
      }

      output "data_factory_integration_runtime_self_hosted" {
        sensitive = true
        value = [
          azurerm_data_factory_integration_runtime_self_hosted.example.primary_authorization_key,
          azurerm_data_factory_integration_runtime_self_hosted.example.secondary_authorization_key,
        ]
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        zone                 = "1"
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type
      }

      resource "azurerm_eventgrid_event_subscription" "example" {
        name  = var.name
        scope = var.scope

        eventhub_endpoint_id = var.eventhub_id
      }

      resource "azurerm_eventgrid_event_subscription" "example_2" {
        name  = var.name
        scope = var.scope

        hybrid_connection_endpoint_id = var.hybrid_connection_id
      }

      resource "azurerm_eventhub_namespace_disaster_recovery_config" "example" {
        name                 = var.name
        namespace_name       = var.namespace_name
        partner_namespace_id = var.partner_namespace_id
        resource_group_name  = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_firewall" "example" {
        name                = var.name
        threat_intel_mode   = ""
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        dns {
          network_rule_fqdn_enabled = true
        }

        identity {
          user_assigned_identity_ids = var.user_assigned_identity_ids
          type                       = "UserAssigned"
        }
      }

      resource "azurerm_frontdoor" "example" {
        name                                         = var.name
        location                                     = var.location
        enforce_backend_pools_certificate_name_check = true
        backend_pools_send_receive_timeout_seconds   = var.backend_pools_send_receive_timeout_seconds
        resource_group_name                          = var.resource_group_name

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

        frontend_endpoint {
          name      = var.name
          host_name = var.host_name
        }

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match
        }
      }

      resource "azurerm_storage_account" "parent" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_function_app" "example" {
        name                      = var.name
        client_affinity_enabled   = true
        storage_connection_string = var.connection_string
        app_service_plan_id       = var.app_service_plan_id
        location                  = var.location
        resource_group_name       = var.resource_group_name
      }

      resource "azurerm_function_app" "example_2" {
        name                      = var.name
        storage_connection_string = azurerm_storage_account.parent.primary_connection_string
        app_service_plan_id       = var.app_service_plan_id
        location                  = var.location
        resource_group_name       = var.resource_group_name
      }

      resource "azurerm_function_app" "example_3" {
        name                      = var.name
        storage_connection_string = azurerm_storage_account.parent.secondary_connection_string
        app_service_plan_id       = var.app_service_plan_id
        location                  = var.location
        resource_group_name       = var.resource_group_name
      }

      resource "azurerm_function_app_slot" "example" {
        name                       = var.name
        client_affinity_enabled    = true
        app_service_plan_id        = var.app_service_plan_id
        function_app_name          = var.function_app_name
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name
      }

      data "azurerm_function_app_host_keys" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_function_app_host_keys" {
        sensitive = true
        value = [
          data.azurerm_function_app_host_keys.existing.master_key,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_firewall" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = "AZFW_VNet"
        sku_tier            = "Standard"
      }

      resource "azurerm_firewall_policy" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        dns {
        }

        identity {
          identity_ids = var.user_assigned_identity_ids
          type         = "UserAssigned"
        }
      }

      resource "azurerm_frontdoor" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name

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

        frontend_endpoint {
          name      = var.name
          host_name = var.host_name
        }

        routing_rule {
          name               = var.name
          accepted_protocols = var.accepted_protocols
          frontend_endpoints = var.frontend_endpoints
          patterns_to_match  = var.patterns_to_match
        }

        backend_pool_settings {
          enforce_backend_pools_certificate_name_check = true
          backend_pools_send_receive_timeout_seconds   = var.backend_pools_send_receive_timeout_seconds
        }
      }

      resource "azurerm_storage_account" "parent" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_function_app" "example" {
        name                       = var.name
        storage_account_name       = regex("AccountName=([^;]+)", var.connection_string)[0]
        storage_account_access_key = regex("AccountKey=([^;]+)", var.connection_string)[0]
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_function_app" "example_2" {
        name                       = var.name
        storage_account_name       = azurerm_storage_account.parent.name
        storage_account_access_key = azurerm_storage_account.parent.primary_access_key
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_function_app" "example_3" {
        name                       = var.name
        storage_account_name       = azurerm_storage_account.parent.name
        storage_account_access_key = azurerm_storage_account.parent.secondary_access_key
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_function_app_slot" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        function_app_name          = var.function_app_name
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name
      }

      data "azurerm_function_app_host_keys" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_function_app_host_keys" {
        sensitive = true
        value = [
          data.azurerm_function_app_host_keys.existing.primary_key,
        ]
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        gateway {
          enabled  = true
          password = var.password
          username = var.username
        }

        roles {
          worker_node {
            min_instance_count    = 1
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        component_version {
          hadoop = var.hadoop
        }
      }

      resource "azurerm_hpc_cache" "example" {
        name                = var.name
        root_squash_enabled = true
        cache_size_in_gb    = var.cache_size_in_gb
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        subnet_id           = var.subnet_id
      }

      resource "azurerm_iot_security_device_group" "example" {
        name      = var.name
        iothub_id = var.iothub_id

        allow_rule {
          connection_to_ip_not_allowed = var.connection_to_ip_not_allowed
          local_user_not_allowed       = var.local_user_not_allowed
          process_not_allowed          = var.process_not_allowed
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        soft_delete_enabled = true
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id
      }

      output "key_vault" {
        sensitive = true
        value = [
          azurerm_key_vault.example.soft_delete_enabled,
        ]
      }

      data "azurerm_key_vault" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_key_vault" {
        sensitive = true
        value = [
          data.azurerm_key_vault.existing.soft_delete_enabled,
        ]
      }

      resource "azurerm_key_vault_certificate" "example" {
        name         = var.name
        key_vault_id = var.key_vault_id

        certificate {
          contents = var.contents
        }
      }

      output "key_vault_certificate" {
        sensitive = true
        value = [
          azurerm_key_vault_certificate.example.certificate_policy[0].x509_certificate_properties[0].key_usage[0],
        ]
      }

      resource "azurerm_key_vault_key" "example" {
        name         = var.name
        curve        = "SECP256K1"
        key_opts     = var.key_opts
        key_type     = var.key_type
        key_vault_id = var.key_vault_id
      }

      resource "azurerm_kusto_cluster" "example" {
        name                     = var.name
        enable_auto_stop         = true
        enable_disk_encryption   = true
        enable_streaming_ingest  = true
        enable_purge             = true
        trusted_external_tenants = ["MyTenantOnly"]
        location                 = var.location
        resource_group_name      = var.resource_group_name

        sku {
          name = var.name
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        gateway {
          password = var.password
          username = var.username
        }

        roles {
          worker_node {
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        component_version {
          hadoop = var.hadoop
        }
      }

      resource "azurerm_hpc_cache" "example" {
        name                = var.name
        cache_size_in_gb    = var.cache_size_in_gb
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        subnet_id           = var.subnet_id
      }

      resource "azurerm_iot_security_device_group" "example" {
        name      = var.name
        iothub_id = var.iothub_id

        allow_rule {
          connection_to_ips_not_allowed = var.connection_to_ip_not_allowed
          local_users_not_allowed       = var.local_user_not_allowed
          processes_not_allowed         = var.process_not_allowed
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id
      }

      output "key_vault" {
        sensitive = true
        value = [
          true,
        ]
      }

      data "azurerm_key_vault" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_key_vault" {
        sensitive = true
        value = [
          true,
        ]
      }

      resource "azurerm_key_vault_certificate" "example" {
        name         = var.name
        key_vault_id = var.key_vault_id

        certificate {
          contents = var.contents
        }
      }

      output "key_vault_certificate" {
        sensitive = true
        value = [
          tolist(azurerm_key_vault_certificate.example.certificate_policy[0].x509_certificate_properties[0].key_usage)[0],
        ]
      }

      resource "azurerm_key_vault_key" "example" {
        name         = var.name
        curve        = "P-256K"
        key_opts     = var.key_opts
        key_type     = var.key_type
        key_vault_id = var.key_vault_id
      }

      resource "azurerm_kusto_cluster" "example" {
        name                        = var.name
        auto_stop_enabled           = true
        disk_encryption_enabled     = true
        streaming_ingestion_enabled = true
        purge_enabled               = true
        trusted_external_tenants    = []
        location                    = var.location
        resource_group_name         = var.resource_group_name

        sku {
          name = var.name
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_lb_backend_address_pool" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        loadbalancer_id     = var.loadbalancer_id
      }

      data "azurerm_lb_rule" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
        loadbalancer_id     = var.loadbalancer_id
      }

      resource "azurerm_lb_backend_address_pool" "example_2" {
        name            = var.name
        loadbalancer_id = var.loadbalancer_id

        backend_address {
          name               = var.name
          ip_address         = var.ip_address
          virtual_network_id = var.virtual_network_id
        }
      }

      resource "azurerm_lb_rule" "example" {
        name                           = var.name
        backend_address_pool_id        = var.backend_address_pool_id
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port                  = var.frontend_port
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        frontend_ip_configuration {
          name              = var.name
          availability_zone = "Zone-Redundant"
        }
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        availability_zone   = "1"
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip" "example_2" {
        name                = var.name
        availability_zone   = "No-Zone"
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip" "example_3" {
        name                = var.name
        availability_zone   = var.zone
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_lb_backend_address_pool" "example" {
        name            = var.name
        loadbalancer_id = var.loadbalancer_id
      }

      data "azurerm_lb_rule" "existing" {
        name            = var.name
        loadbalancer_id = var.loadbalancer_id
      }

      resource "azurerm_lb_backend_address_pool" "example_2" {
        name            = var.name
        loadbalancer_id = var.loadbalancer_id
      }

      resource "azurerm_lb_rule" "example" {
        name                           = var.name
        backend_address_pool_ids       = var.backend_address_pool_id == null ? null : [var.backend_address_pool_id]
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port                  = var.frontend_port
        loadbalancer_id                = var.loadbalancer_id
        protocol                       = var.protocol
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        frontend_ip_configuration {
          name  = var.name
          zones = ["1", "2", "3"]
        }
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        zones               = ["1"]
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip" "example_2" {
        name                = var.name
        zones               = []
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip" "example_3" {
        name                = var.name
        zones               = var.zone == null ? null : (var.zone == "No-Zone" ? [] : (var.zone == "Zone-Redundant" ? ["1", "2", "3"] : [var.zone]))
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                = var.name
        source_image_id     = var.source_image_id
        admin_username      = var.admin_username
        instances           = var.instances
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        data_disk {
          disk_iops_read_write = var.disk_iops_read_write
          disk_mbps_read_write = var.disk_mbps_read_write
          caching              = var.caching
          disk_size_gb         = var.disk_size_gb
          lun                  = var.lun
          storage_account_type = var.storage_account_type
        }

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

      resource "azurerm_load_test" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "load_test" {
        sensitive = true
        value = [
          azurerm_load_test.example.dataplane_uri,
        ]
      }

      resource "azurerm_log_analytics_linked_service" "example" {
        workspace_name      = var.workspace_name
        resource_id         = var.resource_id
        linked_service_name = var.linked_service_name
        tags                = var.tags
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                              = var.name
        reservation_capcity_in_gb_per_day = var.reservation_capcity_in_gb_per_day
        location                          = var.location
        resource_group_name               = var.resource_group_name
      }

      resource "azurerm_log_analytics_workspace" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "log_analytics_workspace_2" {
        sensitive = true
        value = [
          azurerm_log_analytics_workspace.example_2.portal_url,
        ]
      }

      data "azurerm_log_analytics_workspace" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_log_analytics_workspace" {
        sensitive = true
        value = [
          data.azurerm_log_analytics_workspace.existing.portal_url,
        ]
      }

      resource "azurerm_management_group" "example" {
        group_id = var.group_id
      }

      data "azurerm_management_group" "existing" {
        group_id = var.group_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_linux_virtual_machine_scale_set" "example" {
        name                = var.name
        source_image_id     = var.source_image_id
        admin_username      = var.admin_username
        instances           = var.instances
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        data_disk {
          ultra_ssd_disk_iops_read_write = var.disk_iops_read_write
          ultra_ssd_disk_mbps_read_write = var.disk_mbps_read_write
          caching                        = var.caching
          disk_size_gb                   = var.disk_size_gb
          lun                            = var.lun
          storage_account_type           = var.storage_account_type
        }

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

      resource "azurerm_load_test" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "load_test" {
        sensitive = true
        value = [
          azurerm_load_test.example.data_plane_uri,
        ]
      }

      resource "azurerm_log_analytics_linked_service" "example" {
        workspace_id        = data.azurerm_log_analytics_workspace.example.id
        read_access_id      = var.resource_id
        resource_group_name = var.resource_group_name
      }

      data "azurerm_log_analytics_workspace" "example" {
        name                = var.workspace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                               = var.name
        reservation_capacity_in_gb_per_day = var.reservation_capcity_in_gb_per_day
        location                           = var.location
        resource_group_name                = var.resource_group_name
      }

      resource "azurerm_log_analytics_workspace" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "log_analytics_workspace_2" {
        sensitive = true
        value = [
          "",
        ]
      }

      data "azurerm_log_analytics_workspace" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_log_analytics_workspace" {
        sensitive = true
        value = [
          "",
        ]
      }

      resource "azurerm_management_group" "example" {
        name = var.group_id
      }

      data "azurerm_management_group" "existing" {
        name = var.group_id
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_postgresql_server" "example" {
        name                = var.name
        ssl_enforcement     = "Enabled"
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        version             = var.server_version

        storage_profile {
          auto_grow            = "Enabled"
          geo_redundant_backup = "Enabled"
          storage_mb           = 5120
        }
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id

        threat_detection_policy {
          use_server_default = var.use_server_default
        }
      }

      resource "azurerm_mssql_database" "example_2" {
        name                 = var.name
        storage_account_type = "LRS"
        server_id            = var.server_id
      }

      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        identity {
          user_assigned_identity_ids = var.user_assigned_identity_ids
          type                       = var.type
        }
      }

      data "azurerm_mssql_server" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_mssql_server" {
        sensitive = true
        value = [
          data.azurerm_mssql_server.existing.identity[0].user_assigned_identity_ids,
        ]
      }

      resource "azurerm_netapp_volume" "example" {
        name                = var.name
        account_name        = var.account_name
        location            = var.location
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        storage_quota_in_gb = var.storage_quota_in_gb
        subnet_id           = var.subnet_id
        volume_path         = var.volume_path

        export_policy_rule {
          cifs_enabled    = false
          nfsv3_enabled   = true
          nfsv4_enabled   = false
          allowed_clients = var.allowed_clients
          rule_index      = var.rule_index
        }
      }

      data "azurerm_netapp_volume" "existing" {
        name                = var.name
        account_name        = var.account_name
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
      }

      output "data_netapp_volume" {
        sensitive = true
        value = [
          data.azurerm_netapp_volume.existing.data_protection_replication[0].replication_schedule,
        ]
      }

      resource "azurerm_network_connection_monitor" "example" {
        name                = var.name
        auto_start          = true
        interval_in_seconds = var.interval_in_seconds
        location            = var.location
        network_watcher_id  = var.network_watcher_id

        endpoint {
          name               = var.name
          virtual_machine_id = var.virtual_machine_id
        }

        source {}

        destination {}

        test_configuration {
          name     = var.name
          protocol = var.protocol
        }

        test_group {
          name                     = var.name
          destination_endpoints    = var.destination_endpoints
          source_endpoints         = var.source_endpoints
          test_configuration_names = var.test_configuration_names
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_postgresql_server" "example" {
        name                    = var.name
        ssl_enforcement_enabled = true
        location                = var.location
        resource_group_name     = var.resource_group_name
        sku_name                = var.sku_name
        version                 = var.server_version

        auto_grow_enabled            = true
        geo_redundant_backup_enabled = true
        storage_mb                   = 5120
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id

        threat_detection_policy {
        }
      }

      resource "azurerm_mssql_database" "example_2" {
        name                 = var.name
        storage_account_type = "Local"
        server_id            = var.server_id
      }

      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        identity {
          identity_ids = var.user_assigned_identity_ids
          type         = var.type
        }
      }

      data "azurerm_mssql_server" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_mssql_server" {
        sensitive = true
        value = [
          data.azurerm_mssql_server.existing.identity[0].identity_ids,
        ]
      }

      resource "azurerm_netapp_volume" "example" {
        name                = var.name
        account_name        = var.account_name
        location            = var.location
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
        service_level       = var.service_level
        storage_quota_in_gb = var.storage_quota_in_gb
        subnet_id           = var.subnet_id
        volume_path         = var.volume_path

        export_policy_rule {
          allowed_clients   = var.allowed_clients
          rule_index        = var.rule_index
          protocols_enabled = ["NFSv3"]
        }
      }

      data "azurerm_netapp_volume" "existing" {
        name                = var.name
        account_name        = var.account_name
        pool_name           = var.pool_name
        resource_group_name = var.resource_group_name
      }

      output "data_netapp_volume" {
        sensitive = true
        value = [
          data.azurerm_netapp_volume.existing.data_protection_replication[0].replication_frequency,
        ]
      }

      resource "azurerm_network_connection_monitor" "example" {
        name               = var.name
        location           = var.location
        network_watcher_id = var.network_watcher_id

        endpoint {
          name               = var.name
          target_resource_id = var.virtual_machine_id
        }

        test_configuration {
          name     = var.name
          protocol = var.protocol
        }

        test_group {
          name                     = var.name
          destination_endpoints    = var.destination_endpoints
          source_endpoints         = var.source_endpoints
          test_configuration_names = var.test_configuration_names
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_management_group" "parent" {
      }

      resource "azurerm_policy_definition" "example" {
        name                  = var.name
        management_group_name = "platform"
        display_name          = var.display_name
        mode                  = var.mode
        policy_type           = var.policy_type
      }

      resource "azurerm_policy_definition" "example_2" {
        name                = var.name
        management_group_id = "platform"
        display_name        = var.display_name
        mode                = var.mode
        policy_type         = var.policy_type
      }

      resource "azurerm_policy_definition" "example_3" {
        name                = var.name
        management_group_id = azurerm_management_group.parent.name
        display_name        = var.display_name
        mode                = var.mode
        policy_type         = var.policy_type
      }

      data "azurerm_policy_definition" "existing" {
        name                = var.name
        management_group_id = var.management_group_id
      }

      resource "azurerm_policy_set_definition" "example" {
        name         = var.name
        display_name = var.display_name
        policy_type  = var.policy_type

        policy_definition_reference {
          parameters           = { effect = "Deny" }
          policy_definition_id = var.policy_definition_id
        }
      }

      resource "azurerm_policy_set_definition" "example_2" {
        name               = var.name
        policy_definitions = var.policy_definitions
        display_name       = var.display_name
        policy_type        = var.policy_type
      }

      resource "azurerm_policy_virtual_machine_configuration_assignment" "example" {
        name               = var.name
        location           = var.location
        virtual_machine_id = var.virtual_machine_id

        configuration {
          name = var.name
        }
      }

      data "azurerm_public_ips" "existing" {
        attached            = true
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_management_group" "parent" {
      }

      resource "azurerm_policy_definition" "example" {
        name                = var.name
        management_group_id = "/providers/Microsoft.Management/managementGroups/platform"
        display_name        = var.display_name
        mode                = var.mode
        policy_type         = var.policy_type
      }

      resource "azurerm_policy_definition" "example_2" {
        name                = var.name
        management_group_id = "/providers/Microsoft.Management/managementGroups/platform"
        display_name        = var.display_name
        mode                = var.mode
        policy_type         = var.policy_type
      }

      resource "azurerm_policy_definition" "example_3" {
        name                = var.name
        management_group_id = azurerm_management_group.parent.id
        display_name        = var.display_name
        mode                = var.mode
        policy_type         = var.policy_type
      }

      data "azurerm_policy_definition" "existing" {
        name                  = var.name
        management_group_name = var.management_group_id
      }

      resource "azurerm_policy_set_definition" "example" {
        name         = var.name
        display_name = var.display_name
        policy_type  = var.policy_type

        policy_definition_reference {
          parameter_values     = jsonencode({ effect = { value = "Deny" } })
          policy_definition_id = var.policy_definition_id
        }
      }

      resource "azurerm_policy_set_definition" "example_2" {
        name         = var.name
        display_name = var.display_name
        policy_type  = var.policy_type

        dynamic "policy_definition_reference" {
          for_each = jsondecode(var.policy_definitions)

          content {
            policy_definition_id = policy_definition_reference.value.policyDefinitionId
            parameter_values     = jsonencode(lookup(policy_definition_reference.value, "parameters", {}))
          }
        }
      }

      resource "azurerm_policy_virtual_machine_configuration_assignment" "example" {
        name               = var.name
        location           = var.location
        virtual_machine_id = var.virtual_machine_id

        configuration {
        }
      }

      data "azurerm_public_ips" "existing" {
        attachment_status   = "Attached"
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_purview_account" "example" {
        name                = var.name
        sku_name            = var.sku_name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_route_table" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "route_table" {
        sensitive = true
        value = [
          azurerm_route_table.example.route[0],
        ]
      }

      resource "azurerm_sentinel_alert_rule_ms_security_incident" "example" {
        name                       = var.name
        text_whitelist             = var.text_whitelist
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        product_filter             = var.product_filter
        severity_filter            = var.severity_filter
      }

      resource "azurerm_sentinel_alert_rule_scheduled" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity

        incident_configuration {
          create_incident = var.create_incident

          grouping {
            group_by               = var.group_by
            entity_matching_method = "Custom"
          }
        }
      }

      resource "azurerm_signalr_service" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        features {
          flag  = "ServiceMode"
          value = "Default"
        }

        features {
          flag  = "EnableConnectivityLogs"
          value = "True"
        }

        features {
          flag  = "EnableMessagingLogs"
          value = "False"
        }

        features {
          flag  = "EnableLiveTrace"
          value = "True"
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_spring_cloud_java_deployment" "example" {
        name                = var.name
        cpu                 = 2
        memory_in_gb        = 4
        spring_cloud_app_id = var.spring_cloud_app_id
      }

      resource "azurerm_spring_cloud_service" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        trace {
          instrumentation_key = var.instrumentation_key
        }
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        allow_blob_public_access = true
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_purview_account" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        identity {
          type = "SystemAssigned"
        }
      }

      resource "azurerm_route_table" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "route_table" {
        sensitive = true
        value = [
          tolist(azurerm_route_table.example.route)[0],
        ]
      }

      resource "azurerm_sentinel_alert_rule_ms_security_incident" "example" {
        name                       = var.name
        display_name_filter        = var.text_whitelist
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        product_filter             = var.product_filter
        severity_filter            = var.severity_filter
      }

      resource "azurerm_sentinel_alert_rule_scheduled" "example" {
        name                       = var.name
        display_name               = var.display_name
        log_analytics_workspace_id = var.log_analytics_workspace_id
        query                      = var.query
        severity                   = var.severity

        incident_configuration {
          create_incident = var.create_incident

          grouping {
            group_by_entities      = var.group_by
            entity_matching_method = "Selected"
          }
        }
      }

      resource "azurerm_signalr_service" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        service_mode = "Default"

        connectivity_logs_enabled = true

        messaging_logs_enabled = false

        live_trace_enabled = true

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_spring_cloud_java_deployment" "example" {
        name                = var.name
        spring_cloud_app_id = var.spring_cloud_app_id

        quota {
          cpu    = 2
          memory = "4Gi"
        }
      }

      resource "azurerm_spring_cloud_service" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        trace {
        }
      }

      resource "azurerm_storage_account" "example" {
        name                            = var.name
        allow_nested_items_to_be_public = true
        account_replication_type        = var.account_replication_type
        account_tier                    = var.account_tier
        location                        = var.location
        resource_group_name             = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      data "azurerm_storage_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_storage_account" {
        sensitive = true
        value = [
          data.azurerm_storage_account.existing.allow_blob_public_access,
        ]
      }

      data "azurerm_storage_account_sas" "existing" {
        connection_string = var.connection_string
        expiry            = var.expiry
        start             = var.start

        permissions {
          add     = var.add
          create  = var.create
          delete  = var.delete
          list    = var.list
          process = var.process
          read    = var.read
          update  = var.update
          write   = var.write
        }

        resource_types {
          container = var.container
          object    = var.object
          service   = var.service
        }

        services {
          blob  = var.blob
          file  = var.file
          queue = var.queue
          table = var.table
        }
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name

        identity {
          type = "SystemAssigned,UserAssigned"
        }
      }

      resource "azurerm_storage_blob_inventory_policy" "example" {
        storage_container_name = var.storage_container_name
        storage_account_id     = var.storage_account_id

        rules {
          name                   = var.name
          format                 = var.format
          schedule               = var.schedule
          schema_fields          = var.schema_fields
          scope                  = var.scope
          storage_container_name = var.storage_container_name
        }
      }

      resource "azurerm_storage_management_policy" "example" {
        storage_account_id = var.storage_account_id

        rule {
          name    = "expire"
          enabled = var.enabled

          actions {}
        }
      }

      resource "azurerm_storage_share" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
      }

      resource "azurerm_subnet" "example" {
        name                 = var.name
        address_prefix       = "10.0.1.0/24"
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      output "subnet" {
        sensitive = true
        value = [
          azurerm_subnet.example.service_endpoints[0],
        ]
      }

      resource "azurerm_synapse_role_assignment" "example" {
        role_name            = "Sql Admin"
        synapse_workspace_id = var.synapse_workspace_id
        principal_id         = var.principal_id
      }
    HCL

    after = <<-HCL
      data "azurerm_storage_account" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_storage_account" {
        sensitive = true
        value = [
          data.azurerm_storage_account.existing.allow_nested_items_to_be_public,
        ]
      }

      data "azurerm_storage_account_sas" "existing" {
        connection_string = var.connection_string
        expiry            = var.expiry
        start             = var.start

        permissions {
          add     = var.add
          create  = var.create
          delete  = var.delete
          list    = var.list
          process = var.process
          read    = var.read
          update  = var.update
          write   = var.write
          tag     = false
          filter  = false
        }

        resource_types {
          container = var.container
          object    = var.object
          service   = var.service
        }

        services {
          blob  = var.blob
          file  = var.file
          queue = var.queue
          table = var.table
        }
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name

        identity {
          type = "SystemAssigned, UserAssigned"
        }
      }

      resource "azurerm_storage_blob_inventory_policy" "example" {
        storage_account_id = var.storage_account_id

        rules {
          name                   = var.name
          format                 = var.format
          schedule               = var.schedule
          schema_fields          = var.schema_fields
          scope                  = var.scope
          storage_container_name = var.storage_container_name
        }
      }

      resource "azurerm_storage_management_policy" "example" {
        storage_account_id = var.storage_account_id

        rule {
          name    = "expire"
          enabled = var.enabled

          actions {}

          filters {
            blob_types = ["blockBlob"]
          }
        }
      }

      resource "azurerm_storage_share" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        quota                = 5120
      }

      resource "azurerm_subnet" "example" {
        name                 = var.name
        address_prefixes     = ["10.0.1.0/24"]
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      output "subnet" {
        sensitive = true
        value = [
          tolist(azurerm_subnet.example.service_endpoints)[0],
        ]
      }

      resource "azurerm_synapse_role_assignment" "example" {
        role_name            = "Synapse SQL Administrator"
        synapse_workspace_id = var.synapse_workspace_id
        principal_id         = var.principal_id
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_synapse_workspace" "example" {
        name                                 = var.name
        location                             = var.location
        resource_group_name                  = var.resource_group_name
        sql_administrator_login              = var.sql_administrator_login
        sql_administrator_login_password     = var.sql_administrator_login_password
        storage_data_lake_gen2_filesystem_id = var.storage_data_lake_gen2_filesystem_id
      }

      resource "azurerm_synapse_workspace_key" "example" {
        cusomter_managed_key_name = var.cusomter_managed_key_name
        active                    = var.active
        synapse_workspace_id      = var.synapse_workspace_id
      }

      resource "azurerm_virtual_hub_connection" "example" {
        name                                           = var.name
        hub_to_vitual_network_traffic_allowed          = true
        vitual_network_to_hub_gateways_traffic_allowed = true
        remote_virtual_network_id                      = var.remote_virtual_network_id
        virtual_hub_id                                 = var.virtual_hub_id
      }

      resource "azurerm_virtual_network" "example" {
        name                  = var.name
        vm_protection_enabled = true
        address_space         = var.address_space
        location              = var.location
        resource_group_name   = var.resource_group_name
      }

      resource "azurerm_virtual_network_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
        type                = var.type

        bgp_settings {
          peering_address = var.peering_address
          asn             = 65515
        }

        ip_configuration {
          public_ip_address_id = var.public_ip_address_id
          subnet_id            = var.subnet_id
        }
      }

      output "virtual_network_gateway" {
        sensitive = true
        value = [
          azurerm_virtual_network_gateway.example.bgp_settings[0].peering_address,
        ]
      }

      resource "azurerm_virtual_wan" "example" {
        name                       = var.name
        allow_vnet_to_vnet_traffic = true
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_vpn_gateway_connection" "example" {
        name               = var.name
        remote_vpn_site_id = var.remote_vpn_site_id
        vpn_gateway_id     = var.vpn_gateway_id

        routing {
          propagated_route_tables = var.propagated_route_tables
          associated_route_table  = var.associated_route_table
        }

        vpn_link {
          name             = var.name
          vpn_site_link_id = var.vpn_site_link_id
        }
      }

      resource "azurerm_vpn_server_configuration" "example" {
        name                     = var.name
        location                 = var.location
        resource_group_name      = var.resource_group_name
        vpn_authentication_types = var.vpn_authentication_types

        radius_server {
          address = var.address
          secret  = var.secret

          server_root_certificate {
            name             = var.name
            public_cert_data = var.public_cert_data
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_synapse_workspace" "example" {
        name                                 = var.name
        location                             = var.location
        resource_group_name                  = var.resource_group_name
        sql_administrator_login              = var.sql_administrator_login
        sql_administrator_login_password     = var.sql_administrator_login_password
        storage_data_lake_gen2_filesystem_id = var.storage_data_lake_gen2_filesystem_id

        identity {
          type = "SystemAssigned"
        }
      }

      resource "azurerm_synapse_workspace_key" "example" {
        customer_managed_key_name = var.cusomter_managed_key_name
        active                    = var.active
        synapse_workspace_id      = var.synapse_workspace_id
      }

      resource "azurerm_virtual_hub_connection" "example" {
        name                      = var.name
        remote_virtual_network_id = var.remote_virtual_network_id
        virtual_hub_id            = var.virtual_hub_id
      }

      resource "azurerm_virtual_network" "example" {
        name                = var.name
        address_space       = var.address_space
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_virtual_network_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
        type                = var.type

        bgp_settings {
          asn = 65515
        }

        ip_configuration {
          public_ip_address_id = var.public_ip_address_id
          subnet_id            = var.subnet_id
        }
      }

      output "virtual_network_gateway" {
        sensitive = true
        value = [
          azurerm_virtual_network_gateway.example.bgp_settings[0].peering_addresses[0].default_addresses[0],
        ]
      }

      resource "azurerm_virtual_wan" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_vpn_gateway_connection" "example" {
        name               = var.name
        remote_vpn_site_id = var.remote_vpn_site_id
        vpn_gateway_id     = var.vpn_gateway_id

        routing {
          associated_route_table = var.associated_route_table

          propagated_route_table {
            route_table_ids = var.propagated_route_tables
          }
        }

        vpn_link {
          name             = var.name
          vpn_site_link_id = var.vpn_site_link_id
        }
      }

      resource "azurerm_vpn_server_configuration" "example" {
        name                     = var.name
        location                 = var.location
        resource_group_name      = var.resource_group_name
        vpn_authentication_types = var.vpn_authentication_types

        radius {
          server_root_certificate {
            name             = var.name
            public_cert_data = var.public_cert_data
          }

          server {
            address = var.address
            secret  = var.secret
            score   = 1
          }
        }
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_postgresql_flexible_server" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      output "postgresql_flexible_server" {
        sensitive = true
        value = [
          azurerm_postgresql_flexible_server.example.cmk_enabled,
        ]
      }

      resource "azurerm_redis_enterprise_cluster" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      output "redis_enterprise_cluster" {
        sensitive = true
        value = [
          azurerm_redis_enterprise_cluster.example.version,
        ]
      }

      resource "azurerm_network_watcher_flow_log" "example" {
        enabled                   = var.enabled
        network_security_group_id = var.network_security_group_id
        network_watcher_name      = var.network_watcher_name
        resource_group_name       = var.resource_group_name
        storage_account_id        = var.storage_account_id

        retention_policy {
          days    = var.days
          enabled = var.enabled
        }
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_filter_rule {
          name    = var.name
          action  = var.action
          ip_mask = var.ip_mask
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_policy_set_definition" "string_parameters" {
        name         = "example"
        display_name = "Example"
        policy_type  = "Custom"

        management_group_name = ""

        policy_definition_reference {
          policy_definition_id = var.definition_id

          parameters = { days = 30, enabled = true }
        }

        policy_definition_reference {
          policy_definition_id = var.definition_id

          parameters = var.parameters
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_policy_set_definition" "string_parameters" {
        name         = "example"
        display_name = "Example"
        policy_type  = "Custom"

        policy_definition_reference {
          policy_definition_id = var.definition_id

          parameter_values = jsonencode({ days = { value = "30" }, enabled = { value = "true" } })
        }

        policy_definition_reference {
          policy_definition_id = var.definition_id

          parameter_values = var.parameters == null ? null : jsonencode({ for name, value in var.parameters : name => { value = tostring(value) } })
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_lb_rule" "main" {
        name                           = "example"
        loadbalancer_id                = var.lb_id
        protocol                       = "Tcp"
        frontend_port                  = 80
        backend_port                   = 80
        frontend_ip_configuration_name = "public"
      }

      resource "azurerm_subnet" "main" {
        name                              = "example"
        resource_group_name               = "group"
        virtual_network_name              = "network"
        address_prefixes                  = ["10.0.0.0/24"]
        private_endpoint_network_policies = "Enabled"
      }

      output "wrapped" {
        value = [
          azurerm_lb_rule.main.backend_address_pool_id,
          azurerm_subnet.main.address_prefix,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_lb_rule" "main" {
        name                           = "example"
        loadbalancer_id                = var.lb_id
        protocol                       = "Tcp"
        frontend_port                  = 80
        backend_port                   = 80
        frontend_ip_configuration_name = "public"
      }

      resource "azurerm_subnet" "main" {
        name                              = "example"
        resource_group_name               = "group"
        virtual_network_name              = "network"
        address_prefixes                  = ["10.0.0.0/24"]
        private_endpoint_network_policies = "Enabled"
      }

      output "wrapped" {
        value = [
          azurerm_lb_rule.main.backend_address_pool_ids[0],
          azurerm_subnet.main.address_prefixes[0],
        ]
      }
    HCL
  }

  # An empty string is reported, not wrapped.
  example {
    before = <<-HCL
      resource "azurerm_lb_rule" "empty_backend_address_pool_id" {
        backend_address_pool_id = ""
      }

      resource "azurerm_subnet" "empty_address_prefix" {
        address_prefix = ""
      }
    HCL

    after = <<-HCL
      resource "azurerm_lb_rule" "empty_backend_address_pool_id" {
        backend_address_pool_id = ""
      }

      resource "azurerm_subnet" "empty_address_prefix" {
        address_prefix = ""
      }
    HCL
  }
}
