# Values that became case-sensitive in azurerm 3. The lists come from the provider, since the guide pairs them
# with the wrong types. An expression whose value is unknown is converted only where lowercase values were
# common.
codemod "azurerm-3-values" {
  url            = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety         = "safe"
  only_constants = true

  resource "azurerm_analysis_services_server" {
    attribute "querypool_connection_mode" { recase = ["All", "ReadOnly"] }
  }

  resource "azurerm_app_service" "azurerm_app_service_slot" {
    attribute "site_config.dotnet_framework_version" { recase = ["v2.0", "v4.0", "v5.0", "v6.0"] }
    attribute "site_config.java_container" { recase = ["JAVA", "JETTY", "TOMCAT"] }
    attribute "site_config.managed_pipeline_mode" { recase = ["Classic", "Integrated"] }
  }

  resource "azurerm_app_service_certificate_order" {
    attribute "product_type" { recase = ["Standard", "WildCard"] }
  }

  resource "azurerm_application_gateway" {
    attribute "backend_http_settings.cookie_based_affinity" {
      recase    = ["Enabled", "Disabled"]
      keep_null = false
    }

    attribute "backend_http_settings.protocol" {
      recase    = ["Http", "Https"]
      keep_null = false
    }

    attribute "frontend_ip_configuration.private_ip_address_allocation" {
      recase         = ["Dynamic", "Static"]
      only_constants = false
    }

    attribute "http_listener.protocol" {
      recase    = ["Http", "Https"]
      keep_null = false
    }

    attribute "private_link_configuration.ip_configuration.private_ip_address_allocation" {
      recase         = ["Dynamic", "Static"]
      only_constants = false
      keep_null      = false
    }

    attribute "probe.protocol" {
      recase    = ["Http", "Https", "Tcp", "Tls"]
      keep_null = false
    }

    attribute "sku.name" {
      recase = [
        "Basic", "Standard_Small", "Standard_Medium", "Standard_Large", "Standard_v2", "WAF_Large",
        "WAF_Medium", "WAF_v2",
      ]
      keep_null = false
    }

    attribute "sku.tier" {
      recase    = ["Basic", "Standard", "Standard_v2", "WAF", "WAF_v2"]
      keep_null = false
    }

    attribute "waf_configuration.firewall_mode" {
      recase    = ["Detection", "Prevention"]
      keep_null = false
    }
  }

  resource "azurerm_automation_runbook" {
    attribute "runbook_type" {
      recase = [
        "Graph", "GraphPowerShell", "GraphPowerShellWorkflow", "PowerShell", "PowerShell72", "Python",
        "Python2", "Python3", "PowerShellWorkflow", "Script",
      ]
      keep_null = false
    }
  }

  resource "azurerm_automation_schedule" {
    attribute "frequency" {
      recase    = ["Day", "Hour", "Month", "OneTime", "Week"]
      keep_null = false
    }

    attribute "week_days" {
      recase   = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
      elements = true
    }

    attribute "monthly_occurrence.day" {
      recase    = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
      keep_null = false
    }
  }

  resource "azurerm_backup_policy_file_share" {
    attribute "retention_monthly.weeks" {
      recase   = ["First", "Second", "Third", "Fourth", "Last"]
      elements = true
    }

    attribute "retention_yearly.weeks" {
      recase   = ["First", "Second", "Third", "Fourth", "Last"]
      elements = true
    }
  }

  resource "azurerm_backup_policy_vm" {
    attribute "backup.frequency" {
      recase    = ["Hourly", "Daily", "Weekly"]
      keep_null = false
    }

    attribute "retention_monthly.weeks" {
      recase   = ["First", "Second", "Third", "Fourth", "Last"]
      elements = true
    }

    attribute "retention_yearly.weeks" {
      recase   = ["First", "Second", "Third", "Fourth", "Last"]
      elements = true
    }
  }

  resource "azurerm_cdn_endpoint" {
    attribute "optimization_type" {
      recase = [
        "DynamicSiteAcceleration", "GeneralMediaStreaming", "GeneralWebDelivery", "LargeFileDownload",
        "VideoOnDemandMediaStreaming",
      ]
    }

    attribute "geo_filter.action" {
      recase    = ["Allow", "Block"]
      keep_null = false
    }
  }

  resource "azurerm_cdn_profile" {
    attribute "sku" {
      recase = [
        "Standard_Akamai", "Standard_ChinaCdn", "Standard_Verizon", "Standard_Microsoft", "Premium_Verizon",
      ]
      keep_null = false
    }
  }

  resource "azurerm_container_group" {
    attribute "ip_address_type" {
      recase         = ["Public", "Private", "None"]
      only_constants = false
    }

    attribute "os_type" {
      recase    = ["Windows", "Linux"]
      keep_null = false
    }

    attribute "restart_policy" { recase = ["Always", "Never", "OnFailure"] }
  }

  resource "azurerm_container_registry" "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" {
    attribute "sku" {
      recase    = ["Basic", "Standard", "Premium"]
      keep_null = false
    }
  }

  resource "azurerm_cosmosdb_account" {
    attribute "kind" { recase = ["GlobalDocumentDB", "MongoDB", "Parse"] }

    attribute "offer_type" {
      recase    = ["Standard"]
      keep_null = false
    }

    attribute "capabilities.name" {
      recase = [
        "EnableAggregationPipeline", "EnableCassandra", "EnableGremlin", "EnableTable", "EnableServerless",
        "EnableMongo", "EnableMongo16MBDocumentSupport", "MongoDBv3.4", "mongoEnableDocLevelTTL",
        "DeleteAllItemsByPartitionKey", "DisableRateLimitingResponses", "AllowSelfServeUpgradeToMongo36",
        "EnableMongoRetryableWrites", "EnableMongoRoleBasedAccessControl", "EnableUniqueCompoundNestedDocs",
        "EnableNoSQLVectorSearch", "EnableNoSQLFullTextSearch", "EnableTtlOnCustomPath",
        "EnablePartialUniqueIndex", "EnableFabricNetworkAclBypass",
      ]
      keep_null = false
    }

    attribute "consistency_policy.consistency_level" {
      recase    = ["BoundedStaleness", "ConsistentPrefix", "Eventual", "Session", "Strong"]
      keep_null = false
    }
  }

  resource "azurerm_dns_caa_record" {
    attribute "record.tag" {
      recase    = ["issue", "issuewild", "iodef", "contactemail"]
      keep_null = false
    }
  }

  resource "azurerm_eventhub" {
    attribute "capture_description.encoding" {
      recase    = ["Avro", "AvroDeflate"]
      keep_null = false
    }
  }

  resource "azurerm_express_route_circuit" {
    attribute "sku.family" {
      recase    = ["MeteredData", "UnlimitedData"]
      keep_null = false
    }

    attribute "sku.tier" {
      recase    = ["Basic", "Local", "Standard", "Premium"]
      keep_null = false
    }
  }

  resource "azurerm_function_app" "azurerm_function_app_slot" {
    attribute "site_config.dotnet_framework_version" { recase = ["v4.0", "v5.0", "v6.0"] }
  }

  resource "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_interactive_query_cluster" "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_spark_cluster" {
    attribute "tier" {
      recase    = ["Standard", "Premium"]
      keep_null = false
    }
  }

  resource "azurerm_image" {
    attribute "data_disk.caching" { recase = ["None", "ReadOnly", "ReadWrite"] }
    attribute "os_disk.caching" { recase = ["None", "ReadOnly", "ReadWrite"] }
    attribute "os_disk.os_state" { recase = ["Generalized", "Specialized"] }
    attribute "os_disk.os_type" { recase = ["Linux", "Windows"] }
  }

  resource "azurerm_iotcentral_application" {
    attribute "sku" { recase = ["ST1", "ST2", "ST0"] }
  }

  resource "azurerm_iothub" {
    attribute "endpoint.encoding" { recase = ["Avro", "AvroDeflate", "JSON"] }
  }

  resource "azurerm_key_vault" {
    attribute "access_policy.certificate_permissions" {
      recase = [
        "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore", "ManageContacts",
        "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers", "Purge",
      ]
      elements       = true
      only_constants = false
    }

    attribute "access_policy.key_permissions" {
      recase = [
        "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore", "Decrypt",
        "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate", "GetRotationPolicy",
        "SetRotationPolicy",
      ]
      elements       = true
      only_constants = false
    }

    attribute "access_policy.secret_permissions" {
      recase         = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
      elements       = true
      only_constants = false
    }

    attribute "access_policy.storage_permissions" {
      recase = [
        "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
        "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
      ]
      elements       = true
      only_constants = false
    }
  }

  resource "azurerm_key_vault_access_policy" {
    attribute "certificate_permissions" {
      recase = [
        "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore", "ManageContacts",
        "ManageIssuers", "GetIssuers", "ListIssuers", "SetIssuers", "DeleteIssuers", "Purge",
      ]
      elements       = true
      only_constants = false
    }

    attribute "key_permissions" {
      recase = [
        "Get", "List", "Update", "Create", "Import", "Delete", "Recover", "Backup", "Restore", "Decrypt",
        "Encrypt", "UnwrapKey", "WrapKey", "Verify", "Sign", "Purge", "Release", "Rotate", "GetRotationPolicy",
        "SetRotationPolicy",
      ]
      elements       = true
      only_constants = false
    }

    attribute "secret_permissions" {
      recase         = ["Get", "List", "Set", "Delete", "Recover", "Backup", "Restore", "Purge"]
      elements       = true
      only_constants = false
    }

    attribute "storage_permissions" {
      recase = [
        "Backup", "Delete", "DeleteSAS", "Get", "GetSAS", "List", "ListSAS", "Purge", "Recover",
        "RegenerateKey", "Restore", "Set", "SetSAS", "Update",
      ]
      elements       = true
      only_constants = false
    }
  }

  resource "azurerm_key_vault_certificate" {
    attribute "certificate_policy.key_properties.key_type" {
      recase    = ["EC", "EC-HSM", "RSA", "RSA-HSM", "oct"]
      keep_null = false
    }
  }

  resource "azurerm_kubernetes_cluster" {
    attribute "network_profile.load_balancer_sku" {
      recase         = ["basic", "standard"]
      only_constants = false
    }
  }

  resource "azurerm_lb" {
    attribute "sku" { recase = ["Basic", "Standard", "Gateway"] }
  }

  resource "azurerm_lb_nat_pool" "azurerm_lb_nat_rule" "azurerm_lb_rule" {
    attribute "protocol" {
      recase    = ["All", "Tcp", "Udp"]
      keep_null = false
    }
  }

  resource "azurerm_lb_probe" {
    attribute "protocol" { recase = ["Http", "Https", "Tcp"] }
  }

  resource "azurerm_linux_function_app" "azurerm_linux_function_app_slot" "azurerm_linux_web_app" "azurerm_linux_web_app_slot" "azurerm_windows_function_app" "azurerm_windows_function_app_slot" "azurerm_windows_web_app" "azurerm_windows_web_app_slot" {
    attribute "connection_string.type" {
      recase = [
        "ApiHub", "Custom", "DocDb", "EventHub", "MySql", "NotificationHub", "PostgreSQL", "RedisCache",
        "SQLAzure", "SQLServer", "ServiceBus",
      ]
      keep_null = false
    }
  }

  resource "azurerm_log_analytics_datasource_windows_event" {
    attribute "event_types" {
      recase    = ["Error", "Warning", "Information"]
      elements  = true
      keep_null = false
    }
  }

  resource "azurerm_log_analytics_workspace" {
    attribute "sku" {
      recase = [
        "PerGB2018", "PerNode", "Premium", "Standalone", "Standard", "CapacityReservation", "LACluster",
        "Unlimited",
      ]
    }
  }

  resource "azurerm_logic_app_integration_account_batch_configuration" {
    attribute "release_criteria.recurrence.frequency" {
      recase    = ["Day", "Hour", "Minute", "Month", "NotSpecified", "Second", "Week", "Year"]
      keep_null = false
    }

    attribute "release_criteria.recurrence.schedule.week_days" {
      recase   = ["Friday", "Monday", "Saturday", "Sunday", "Thursday", "Tuesday", "Wednesday"]
      elements = true
    }

    attribute "release_criteria.recurrence.schedule.monthly.weekday" {
      recase    = ["Friday", "Monday", "Saturday", "Sunday", "Thursday", "Tuesday", "Wednesday"]
      keep_null = false
    }
  }

  resource "azurerm_logic_app_standard" {
    attribute "connection_string.type" {
      recase = [
        "ApiHub", "Custom", "DocDb", "EventHub", "MySql", "NotificationHub", "PostgreSQL", "RedisCache",
        "ServiceBus", "SQLAzure", "SQLServer",
      ]
      keep_null = false
    }

    attribute "site_config.dotnet_framework_version" { recase = ["v4.0", "v5.0", "v6.0", "v8.0"] }
  }

  resource "azurerm_machine_learning_workspace" {
    attribute "sku_name" { recase = ["Basic"] }
  }

  resource "azurerm_managed_disk" {
    attribute "os_type" { recase = ["Windows", "Linux"] }
  }

  resource "azurerm_monitor_autoscale_setting" {
    attribute "profile.recurrence.days" {
      recase    = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
      elements  = true
      keep_null = false
    }

    attribute "profile.rule.metric_trigger.operator" {
      recase = [
        "Equals", "GreaterThan", "GreaterThanOrEqual", "LessThan", "LessThanOrEqual", "NotEquals",
      ]
      keep_null = false
    }

    attribute "profile.rule.metric_trigger.statistic" {
      recase    = ["Average", "Max", "Min", "Sum"]
      keep_null = false
    }

    attribute "profile.rule.metric_trigger.time_aggregation" {
      recase    = ["Average", "Count", "Maximum", "Minimum", "Total", "Last"]
      keep_null = false
    }

    attribute "profile.rule.scale_action.direction" {
      recase    = ["Decrease", "Increase"]
      keep_null = false
    }

    attribute "profile.rule.scale_action.type" {
      recase    = ["ChangeCount", "ExactCount", "PercentChangeCount", "ServiceAllowedNextValue"]
      keep_null = false
    }
  }

  resource "azurerm_mssql_database" {
    attribute "threat_detection_policy.disabled_alerts" {
      recase   = ["Sql_Injection", "Sql_Injection_Vulnerability", "Access_Anomaly"]
      elements = true
    }

    attribute "threat_detection_policy.email_account_admins" { recase = ["Disabled", "Enabled"] }
    attribute "threat_detection_policy.state" { recase = ["Disabled", "Enabled"] }
  }

  resource "azurerm_mssql_elasticpool" {
    attribute "sku.family" { recase = ["Gen4", "Gen5", "Fsv2", "DC", "MOPRMS", "PRMS"] }

    attribute "sku.name" {
      recase = [
        "BasicPool", "StandardPool", "PremiumPool", "GP_Gen4", "GP_Gen5", "GP_Fsv2", "GP_DC", "BC_Gen4",
        "BC_Gen5", "BC_DC", "HS_Gen5", "HS_PRMS", "HS_MOPRMS",
      ]
      keep_null = false
    }

    attribute "sku.tier" {
      recase    = ["Basic", "Standard", "Premium", "GeneralPurpose", "BusinessCritical", "Hyperscale"]
      keep_null = false
    }
  }

  resource "azurerm_mssql_server_security_alert_policy" {
    attribute "state" {
      recase    = ["Disabled", "Enabled"]
      keep_null = false
    }
  }

  resource "azurerm_network_interface" {
    attribute "ip_configuration.private_ip_address_allocation" {
      recase         = ["Dynamic", "Static"]
      only_constants = false
      keep_null      = false
    }
  }

  resource "azurerm_network_security_group" {
    attribute "security_rule.access" { recase = ["Allow", "Deny"] }
    attribute "security_rule.direction" { recase = ["Inbound", "Outbound"] }
    attribute "security_rule.protocol" { recase = ["Tcp", "Udp", "Icmp", "Ah", "Esp"] }
  }

  resource "azurerm_network_security_rule" {
    attribute "access" {
      recase    = ["Allow", "Deny"]
      keep_null = false
    }

    attribute "direction" {
      recase    = ["Inbound", "Outbound"]
      keep_null = false
    }

    attribute "protocol" {
      recase    = ["Tcp", "Udp", "Icmp", "Ah", "Esp"]
      keep_null = false
    }
  }

  resource "azurerm_notification_hub_namespace" {
    attribute "namespace_type" {
      recase    = ["Messaging", "NotificationHub"]
      keep_null = false
    }
  }

  resource "azurerm_policy_definition" {
    attribute "policy_type" {
      recase    = ["BuiltIn", "Custom", "NotSpecified", "Static"]
      keep_null = false
    }
  }

  resource "azurerm_public_ip" {
    attribute "ip_version" { recase = ["IPv4", "IPv6"] }
    attribute "sku" { recase = ["Basic", "Standard", "StandardV2"] }
  }

  resource "azurerm_public_ip_prefix" {
    attribute "ip_version" { recase = ["IPv4", "IPv6"] }
  }

  resource "azurerm_recovery_services_vault" {
    attribute "sku" {
      recase    = ["RS0", "Standard"]
      keep_null = false
    }
  }

  resource "azurerm_redis_cache" {
    attribute "sku_name" {
      recase    = ["Basic", "Standard", "Premium"]
      keep_null = false
    }
  }

  resource "azurerm_redis_linked_server" {
    attribute "server_role" {
      recase    = ["Primary", "Secondary"]
      keep_null = false
    }
  }

  resource "azurerm_route" {
    attribute "next_hop_type" {
      recase    = ["VirtualNetworkGateway", "VnetLocal", "Internet", "VirtualAppliance", "None"]
      keep_null = false
    }
  }

  resource "azurerm_route_table" {
    attribute "route.next_hop_type" {
      recase = ["VirtualNetworkGateway", "VnetLocal", "Internet", "VirtualAppliance", "None"]
    }
  }

  resource "azurerm_security_center_automation" {
    attribute "source.rule_set.rule.operator" {
      recase = [
        "Contains", "EndsWith", "Equals", "GreaterThan", "GreaterThanOrEqualTo", "LesserThan",
        "LesserThanOrEqualTo", "NotEquals", "StartsWith",
      ]
      keep_null = false
    }

    attribute "source.rule_set.rule.property_type" {
      recase    = ["Integer", "String", "Boolean", "Number"]
      keep_null = false
    }
  }

  resource "azurerm_servicebus_subscription_rule" {
    attribute "filter_type" {
      recase    = ["SqlFilter", "CorrelationFilter"]
      keep_null = false
    }
  }

  resource "azurerm_servicebus_topic" {
    attribute "status" { recase = ["Active", "Disabled"] }
  }

  resource "azurerm_site_recovery_replicated_vm" {
    attribute "managed_disk.target_disk_type" {
      recase = [
        "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS", "StandardSSD_ZRS",
        "UltraSSD_LRS",
      ]
    }

    attribute "managed_disk.target_replica_disk_type" {
      recase = [
        "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "Standard_LRS", "StandardSSD_LRS", "StandardSSD_ZRS",
        "UltraSSD_LRS",
      ]
    }
  }

  resource "azurerm_snapshot" {
    attribute "create_option" {
      recase    = ["Copy", "Import"]
      keep_null = false
    }
  }

  resource "azurerm_storage_account" {
    attribute "access_tier" { recase = ["Cold", "Cool", "Hot", "Premium", "Smart"] }
    attribute "account_kind" { recase = ["BlobStorage", "BlockBlobStorage", "FileStorage", "Storage", "StorageV2"] }

    attribute "account_replication_type" {
      recase    = ["LRS", "ZRS", "GRS", "RAGRS", "GZRS", "RAGZRS"]
      keep_null = false
    }

    attribute "account_tier" {
      recase    = ["Premium", "Standard"]
      keep_null = false
    }

    attribute "network_rules.bypass" {
      recase   = ["AzureServices", "Logging", "Metrics", "None"]
      elements = true
    }
  }

  resource "azurerm_synapse_sql_pool_security_alert_policy" "azurerm_synapse_workspace_security_alert_policy" {
    attribute "policy_state" {
      recase    = ["Disabled", "Enabled", "New"]
      keep_null = false
    }
  }

  resource "azurerm_traffic_manager_profile" {
    attribute "profile_status" { recase = ["Enabled", "Disabled"] }

    attribute "monitor_config.protocol" {
      recase    = ["HTTP", "HTTPS", "TCP"]
      keep_null = false
    }
  }

  resource "azurerm_virtual_machine" {
    attribute "license_type" { recase = ["Windows_Client", "Windows_Server"] }

    attribute "os_profile_windows_config.winrm.protocol" {
      recase    = ["HTTP", "HTTPS"]
      keep_null = false
    }

    attribute "storage_data_disk.managed_disk_type" {
      recase = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS", "UltraSSD_LRS"]
    }

    attribute "storage_os_disk.managed_disk_type" { recase = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"] }
    attribute "storage_os_disk.os_type" { recase = ["Linux", "Windows"] }
  }

  resource "azurerm_virtual_machine_data_disk_attachment" {
    attribute "caching" {
      recase    = ["None", "ReadOnly", "ReadWrite"]
      keep_null = false
    }

    attribute "create_option" { recase = ["Attach", "Empty"] }
  }

  resource "azurerm_virtual_machine_scale_set" {
    attribute "license_type" { recase = ["Windows_Client", "Windows_Server"] }
    attribute "priority" { recase = ["Low", "Regular"] }

    attribute "upgrade_policy_mode" {
      recase    = ["Automatic", "Manual", "Rolling"]
      keep_null = false
    }

    attribute "storage_profile_data_disk.managed_disk_type" {
      recase = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
    }

    attribute "storage_profile_os_disk.managed_disk_type" {
      recase = ["Premium_LRS", "Standard_LRS", "StandardSSD_LRS"]
    }
  }

  resource "azurerm_virtual_network_gateway" {
    attribute "sku" {
      recase = [
        "Standard", "HighPerformance", "UltraPerformance", "ErGw1AZ", "ErGw2AZ", "ErGw3AZ", "ErGwScale",
      ]
      keep_null = false
    }

    attribute "type" {
      recase    = ["ExpressRoute", "Vpn"]
      keep_null = false
    }

    attribute "vpn_type" { recase = ["RouteBased", "PolicyBased"] }

    attribute "vpn_client_configuration.vpn_client_protocols" {
      recase   = ["IkeV2", "OpenVPN", "SSTP"]
      elements = true
    }
  }

  resource "azurerm_virtual_network_gateway_connection" {
    attribute "type" {
      recase    = ["ExpressRoute", "IPsec", "Vnet2Vnet"]
      keep_null = false
    }

    attribute "ipsec_policy.dh_group" {
      recase = [
        "DHGroup1", "DHGroup14", "DHGroup2", "DHGroup2048", "DHGroup24", "ECP256", "ECP384", "None",
      ]
      keep_null = false
    }

    attribute "ipsec_policy.ike_encryption" {
      recase    = ["AES128", "AES192", "AES256", "DES", "DES3", "GCMAES128", "GCMAES256"]
      keep_null = false
    }

    attribute "ipsec_policy.ike_integrity" {
      recase    = ["GCMAES128", "GCMAES256", "MD5", "SHA1", "SHA256", "SHA384"]
      keep_null = false
    }

    attribute "ipsec_policy.ipsec_encryption" {
      recase = [
        "AES128", "AES192", "AES256", "DES", "DES3", "GCMAES128", "GCMAES192", "GCMAES256", "None",
      ]
      keep_null = false
    }

    attribute "ipsec_policy.ipsec_integrity" {
      recase    = ["GCMAES128", "GCMAES192", "GCMAES256", "MD5", "SHA1", "SHA256"]
      keep_null = false
    }

    attribute "ipsec_policy.pfs_group" {
      recase    = ["ECP256", "ECP384", "None", "PFS1", "PFS14", "PFS2", "PFS2048", "PFS24", "PFSMM"]
      keep_null = false
    }
  }

  resource "azurerm_security_center_automation" {
    attribute "action.type" {
      recase          = ["EventHub", "LogicApp", "loganalytics"]
      keep_null       = false
      only_when_older = true
    }
  }

  resource "azurerm_hdinsight_*_cluster" {
    attribute "roles.*.vm_size" {
      recase = [
        "ExtraSmall", "Small", "Medium", "Large", "ExtraLarge", "A5", "A6", "A7", "A8", "A9", "A10", "A11",
        "Standard_A1_V2", "Standard_A2_V2", "Standard_A2m_V2", "Standard_A3", "Standard_A4_V2",
        "Standard_A4m_V2", "Standard_A8_V2", "Standard_A8m_V2", "Standard_D1", "Standard_D2", "Standard_D3",
        "Standard_D4", "Standard_D11", "Standard_D12", "Standard_D13", "Standard_D14", "Standard_D1_V2",
        "Standard_D2_V2", "Standard_D3_V2", "Standard_D4_V2", "Standard_D5_V2", "Standard_D11_V2",
        "Standard_D12_V2", "Standard_D13_V2", "Standard_D14_V2", "Standard_DS1_V2", "Standard_DS2_V2",
        "Standard_DS3_V2", "Standard_DS4_V2", "Standard_DS5_V2", "Standard_DS11_V2", "Standard_DS12_V2",
        "Standard_DS13_V2", "Standard_DS14_V2", "Standard_E2_V3", "Standard_E4_V3", "Standard_E8_V3",
        "Standard_E16_V3", "Standard_E20_V3", "Standard_E32_V3", "Standard_E64_V3", "Standard_E64i_V3",
        "Standard_E2s_V3", "Standard_E4s_V3", "Standard_E8s_V3", "Standard_E16s_V3", "Standard_E20s_V3",
        "Standard_E32s_V3", "Standard_E64s_V3", "Standard_E64is_V3", "Standard_D2a_V4", "Standard_D4a_V4",
        "Standard_D8a_V4", "Standard_D16a_V4", "Standard_D32a_V4", "Standard_D48a_V4", "Standard_D64a_V4",
        "Standard_D96a_V4", "Standard_E2a_V4", "Standard_E4a_V4", "Standard_E8a_V4", "Standard_E16a_V4",
        "Standard_E20a_V4", "Standard_E32a_V4", "Standard_E48a_V4", "Standard_E64a_V4", "Standard_E96a_V4",
        "Standard_D2ads_V5", "Standard_D4ads_V5", "Standard_D8ads_V5", "Standard_D16ads_V5",
        "Standard_D32ads_V5", "Standard_D48ads_V5", "Standard_D64ads_V5", "Standard_D96ads_V5",
        "Standard_E2ads_V5", "Standard_E4ads_V5", "Standard_E8ads_V5", "Standard_E16ads_V5",
        "Standard_E20ads_V5", "Standard_E32ads_V5", "Standard_E48ads_V5", "Standard_E64ads_V5",
        "Standard_E96ads_V5", "Standard_G1", "Standard_G2", "Standard_G3", "Standard_G4", "Standard_G5",
        "Standard_F2s_V2", "Standard_F4s_V2", "Standard_F8s_V2", "Standard_F16s_V2", "Standard_F32s_V2",
        "Standard_F64s_V2", "Standard_F72s_V2", "Standard_GS1", "Standard_GS2", "Standard_GS3", "Standard_GS4",
        "Standard_GS5", "Standard_NC24",
      ]
      keep_null = false
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_analysis_services_server" "example" {
        name                      = var.name
        querypool_connection_mode = "all"
        location                  = var.location
        resource_group_name       = var.resource_group_name
        sku                       = var.sku
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          dotnet_framework_version = "V2.0"
          java_container           = "java"
          managed_pipeline_mode    = "classic"
        }
      }

      resource "azurerm_app_service_certificate_order" "example" {
        name                = var.name
        product_type        = "standard"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = "enabled"
          protocol              = "http"
          port                  = var.port
        }

        frontend_ip_configuration {
          name                          = var.name
          private_ip_address_allocation = "dynamic"
        }

        http_listener {
          name                           = var.name
          protocol                       = "http"
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
        }

        private_link_configuration {
          name = var.name

          ip_configuration {
            name                          = var.name
            private_ip_address_allocation = "dynamic"
            primary                       = var.primary
            subnet_id                     = var.subnet_id
          }
        }

        probe {
          name                = var.name
          protocol            = "http"
          interval            = var.interval
          path                = var.path
          timeout             = var.timeout
          unhealthy_threshold = var.unhealthy_threshold
        }

        sku {
          name = "basic"
          tier = "basic"
        }

        waf_configuration {
          firewall_mode    = "detection"
          enabled          = var.enabled
          rule_set_version = var.rule_set_version
        }

        backend_address_pool {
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

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }
      }

      resource "azurerm_automation_runbook" "example" {
        name                    = var.name
        runbook_type            = "graph"
        content                 = var.content
        automation_account_name = var.automation_account_name
        location                = var.location
        log_progress            = var.log_progress
        log_verbose             = var.log_verbose
        resource_group_name     = var.resource_group_name
      }

      resource "azurerm_automation_schedule" "example" {
        name                    = var.name
        frequency               = "day"
        week_days               = ["monday"]
        automation_account_name = var.automation_account_name
        resource_group_name     = var.resource_group_name
      }

      resource "azurerm_automation_schedule" "example_2" {
        name                    = var.name
        frequency               = "month"
        automation_account_name = var.automation_account_name
        resource_group_name     = var.resource_group_name

        monthly_occurrence {
          day        = "monday"
          occurrence = var.occurrence
        }
      }

      resource "azurerm_backup_policy_file_share" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        retention_monthly {
          count = var.retention_monthly_count
          weeks = ["first"]
        }

        retention_yearly {
          count  = var.retention_yearly_count
          weeks  = ["first"]
          months = var.months
        }

        backup {
          frequency = var.frequency
        }

        retention_daily {
          count = var.retention_daily_count
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_analysis_services_server" "example" {
        name                      = var.name
        querypool_connection_mode = "All"
        location                  = var.location
        resource_group_name       = var.resource_group_name
        sku                       = var.sku
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          dotnet_framework_version = "v2.0"
          java_container           = "JAVA"
          managed_pipeline_mode    = "Classic"
        }
      }

      resource "azurerm_app_service_certificate_order" "example" {
        name                = var.name
        product_type        = "Standard"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        backend_http_settings {
          name                  = var.name
          cookie_based_affinity = "Enabled"
          protocol              = "Http"
          port                  = var.port
        }

        frontend_ip_configuration {
          name                          = var.name
          private_ip_address_allocation = "Dynamic"
        }

        http_listener {
          name                           = var.name
          protocol                       = "Http"
          frontend_ip_configuration_name = var.frontend_ip_configuration_name
          frontend_port_name             = var.frontend_port_name
        }

        private_link_configuration {
          name = var.name

          ip_configuration {
            name                          = var.name
            private_ip_address_allocation = "Dynamic"
            primary                       = var.primary
            subnet_id                     = var.subnet_id
          }
        }

        probe {
          name                = var.name
          protocol            = "Http"
          interval            = var.interval
          path                = var.path
          timeout             = var.timeout
          unhealthy_threshold = var.unhealthy_threshold
        }

        sku {
          name = "Basic"
          tier = "Basic"
        }

        waf_configuration {
          firewall_mode    = "Detection"
          enabled          = var.enabled
          rule_set_version = var.rule_set_version
        }

        backend_address_pool {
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

        request_routing_rule {
          name               = var.name
          http_listener_name = var.http_listener_name
          rule_type          = var.rule_type
        }
      }

      resource "azurerm_automation_runbook" "example" {
        name                    = var.name
        runbook_type            = "Graph"
        content                 = var.content
        automation_account_name = var.automation_account_name
        location                = var.location
        log_progress            = var.log_progress
        log_verbose             = var.log_verbose
        resource_group_name     = var.resource_group_name
      }

      resource "azurerm_automation_schedule" "example" {
        name                    = var.name
        frequency               = "Day"
        week_days               = ["Monday"]
        automation_account_name = var.automation_account_name
        resource_group_name     = var.resource_group_name
      }

      resource "azurerm_automation_schedule" "example_2" {
        name                    = var.name
        frequency               = "Month"
        automation_account_name = var.automation_account_name
        resource_group_name     = var.resource_group_name

        monthly_occurrence {
          day        = "Monday"
          occurrence = var.occurrence
        }
      }

      resource "azurerm_backup_policy_file_share" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        retention_monthly {
          count = var.retention_monthly_count
          weeks = ["First"]
        }

        retention_yearly {
          count  = var.retention_yearly_count
          weeks  = ["First"]
          months = var.months
        }

        backup {
          frequency = var.frequency
        }

        retention_daily {
          count = var.retention_daily_count
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_backup_policy_vm" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        backup {
          frequency = "hourly"
          time      = var.time
        }

        retention_monthly {
          count = var.retention_monthly_count
          weeks = ["first"]
        }

        retention_yearly {
          count  = var.retention_yearly_count
          weeks  = ["first"]
          months = var.months
        }
      }

      resource "azurerm_cdn_endpoint" "example" {
        name                = var.name
        optimization_type   = "dynamicsiteacceleration"
        location            = var.location
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name

        geo_filter {
          action        = "allow"
          country_codes = var.country_codes
          relative_path = var.relative_path
        }

        origin {
          name      = var.name
          host_name = var.host_name
        }
      }

      resource "azurerm_cdn_profile" "example" {
        name                = var.name
        sku                 = "standard_akamai"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_container_group" "example" {
        name                = var.name
        ip_address_type     = "public"
        os_type             = "windows"
        restart_policy      = "always"
        location            = var.location
        resource_group_name = var.resource_group_name

        container {
          name   = var.name
          cpu    = var.cpu
          image  = var.image
          memory = var.memory
        }
      }

      resource "azurerm_container_registry" "example" {
        name                = var.name
        sku                 = "basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        kind                = "globaldocumentdb"
        offer_type          = "standard"
        location            = var.location
        resource_group_name = var.resource_group_name

        capabilities {
          name = "enableaggregationpipeline"
        }

        consistency_policy {
          consistency_level = "boundedstaleness"
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      resource "azurerm_dns_caa_record" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        ttl                 = var.ttl
        zone_name           = var.zone_name

        record {
          tag   = "ISSUE"
          flags = var.flags
          value = var.value
        }
      }

      resource "azurerm_eventhub" "example" {
        name                = var.name
        message_retention   = var.message_retention
        namespace_name      = var.namespace_name
        partition_count     = var.partition_count
        resource_group_name = var.resource_group_name

        capture_description {
          encoding = "avro"
          enabled  = var.enabled

          destination {
            name                = var.name
            archive_name_format = var.archive_name_format
            blob_container_name = var.blob_container_name
            storage_account_id  = var.storage_account_id
          }
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_backup_policy_vm" "example" {
        name                = var.name
        recovery_vault_name = var.recovery_vault_name
        resource_group_name = var.resource_group_name

        backup {
          frequency = "Hourly"
          time      = var.time
        }

        retention_monthly {
          count = var.retention_monthly_count
          weeks = ["First"]
        }

        retention_yearly {
          count  = var.retention_yearly_count
          weeks  = ["First"]
          months = var.months
        }
      }

      resource "azurerm_cdn_endpoint" "example" {
        name                = var.name
        optimization_type   = "DynamicSiteAcceleration"
        location            = var.location
        profile_name        = var.profile_name
        resource_group_name = var.resource_group_name

        geo_filter {
          action        = "Allow"
          country_codes = var.country_codes
          relative_path = var.relative_path
        }

        origin {
          name      = var.name
          host_name = var.host_name
        }
      }

      resource "azurerm_cdn_profile" "example" {
        name                = var.name
        sku                 = "Standard_Akamai"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_container_group" "example" {
        name                = var.name
        ip_address_type     = "Public"
        os_type             = "Windows"
        restart_policy      = "Always"
        location            = var.location
        resource_group_name = var.resource_group_name

        container {
          name   = var.name
          cpu    = var.cpu
          image  = var.image
          memory = var.memory
        }
      }

      resource "azurerm_container_registry" "example" {
        name                = var.name
        sku                 = "Basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_cosmosdb_account" "example" {
        name                = var.name
        kind                = "GlobalDocumentDB"
        offer_type          = "Standard"
        location            = var.location
        resource_group_name = var.resource_group_name

        capabilities {
          name = "EnableAggregationPipeline"
        }

        consistency_policy {
          consistency_level = "BoundedStaleness"
        }

        geo_location {
          failover_priority = var.failover_priority
          location          = var.location
        }
      }

      resource "azurerm_dns_caa_record" "example" {
        name                = var.name
        resource_group_name = var.resource_group_name
        ttl                 = var.ttl
        zone_name           = var.zone_name

        record {
          tag   = "issue"
          flags = var.flags
          value = var.value
        }
      }

      resource "azurerm_eventhub" "example" {
        name                = var.name
        message_retention   = var.message_retention
        namespace_name      = var.namespace_name
        partition_count     = var.partition_count
        resource_group_name = var.resource_group_name

        capture_description {
          encoding = "Avro"
          enabled  = var.enabled

          destination {
            name                = var.name
            archive_name_format = var.archive_name_format
            blob_container_name = var.blob_container_name
            storage_account_id  = var.storage_account_id
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_express_route_circuit" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          family = "metereddata"
          tier   = "basic"
        }
      }

      resource "azurerm_function_app" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name

        site_config {
          dotnet_framework_version = "V4.0"
        }
      }

      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        tier                = "standard"
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name

        component_version {
          hadoop = var.hadoop
        }

        gateway {
          password = var.password
          username = var.username
        }

        roles {
          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          worker_node {
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }
      }

      resource "azurerm_image" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        data_disk {
          caching = "none"
        }

        os_disk {
          caching  = "none"
          os_state = "generalized"
          os_type  = "linux"
        }
      }

      resource "azurerm_iotcentral_application" "example" {
        name                = var.name
        sku                 = "st1"
        location            = var.location
        resource_group_name = var.resource_group_name
        sub_domain          = var.sub_domain
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        endpoint {
          name     = var.name
          encoding = "avro"
          type     = "AzureIotHub.StorageContainer"
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id

        access_policy {
          certificate_permissions = ["get"]
          key_permissions         = ["get"]
          secret_permissions      = ["get"]
          storage_permissions     = ["backup"]
          tenant_id               = var.tenant_id
          object_id               = var.object_id
        }
      }

      resource "azurerm_key_vault_access_policy" "example" {
        certificate_permissions = ["get"]
        key_permissions         = ["get"]
        secret_permissions      = ["get"]
        storage_permissions     = ["backup"]
        key_vault_id            = var.key_vault_id
        object_id               = var.object_id
        tenant_id               = var.tenant_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_express_route_circuit" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          family = "MeteredData"
          tier   = "Basic"
        }
      }

      resource "azurerm_function_app" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name

        site_config {
          dotnet_framework_version = "v4.0"
        }
      }

      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        tier                = "Standard"
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name

        component_version {
          hadoop = var.hadoop
        }

        gateway {
          password = var.password
          username = var.username
        }

        roles {
          head_node {
            username = var.username
            vm_size  = var.vm_size
          }

          worker_node {
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }
      }

      resource "azurerm_image" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        data_disk {
          caching = "None"
        }

        os_disk {
          caching  = "None"
          os_state = "Generalized"
          os_type  = "Linux"
        }
      }

      resource "azurerm_iotcentral_application" "example" {
        name                = var.name
        sku                 = "ST1"
        location            = var.location
        resource_group_name = var.resource_group_name
        sub_domain          = var.sub_domain
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        endpoint {
          name     = var.name
          encoding = "Avro"
          type     = "AzureIotHub.StorageContainer"
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
        tenant_id           = var.tenant_id

        access_policy {
          certificate_permissions = ["Get"]
          key_permissions         = ["Get"]
          secret_permissions      = ["Get"]
          storage_permissions     = ["Backup"]
          tenant_id               = var.tenant_id
          object_id               = var.object_id
        }
      }

      resource "azurerm_key_vault_access_policy" "example" {
        certificate_permissions = ["Get"]
        key_permissions         = ["Get"]
        secret_permissions      = ["Get"]
        storage_permissions     = ["Backup"]
        key_vault_id            = var.key_vault_id
        object_id               = var.object_id
        tenant_id               = var.tenant_id
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_key_vault_certificate" "example" {
        name         = var.name
        key_vault_id = var.key_vault_id

        certificate_policy {
          key_properties {
            key_type   = "ec"
            exportable = var.exportable
            reuse_key  = var.reuse_key
          }

          issuer_parameters {
            name = var.name
          }

          secret_properties {
            content_type = var.content_type
          }
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          load_balancer_sku = "BASIC"
          network_plugin    = var.network_plugin
        }

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        sku                 = "basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_lb_nat_pool" "example" {
        name                           = var.name
        protocol                       = "all"
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port_end              = var.frontend_port_end
        frontend_port_start            = var.frontend_port_start
        loadbalancer_id                = var.loadbalancer_id
        resource_group_name            = var.resource_group_name
      }

      resource "azurerm_lb_probe" "example" {
        name            = var.name
        protocol        = "http"
        loadbalancer_id = var.loadbalancer_id
        port            = var.port
      }

      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        connection_string {
          name  = var.name
          type  = "apihub"
          value = var.value
        }

        site_config {}
      }

      resource "azurerm_log_analytics_datasource_windows_event" "example" {
        name                = var.name
        event_types         = ["error"]
        event_log_name      = var.event_log_name
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                = var.name
        sku                 = "pergb2018"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_key_vault_certificate" "example" {
        name         = var.name
        key_vault_id = var.key_vault_id

        certificate_policy {
          key_properties {
            key_type   = "EC"
            exportable = var.exportable
            reuse_key  = var.reuse_key
          }

          issuer_parameters {
            name = var.name
          }

          secret_properties {
            content_type = var.content_type
          }
        }
      }

      resource "azurerm_kubernetes_cluster" "example" {
        name                = var.name
        dns_prefix          = "example"
        location            = var.location
        resource_group_name = var.resource_group_name

        network_profile {
          load_balancer_sku = "basic"
          network_plugin    = var.network_plugin
        }

        identity {
          type = "SystemAssigned"
        }

        default_node_pool {
          name    = var.name
          vm_size = var.vm_size
        }
      }

      resource "azurerm_lb" "example" {
        name                = var.name
        sku                 = "Basic"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_lb_nat_pool" "example" {
        name                           = var.name
        protocol                       = "All"
        backend_port                   = var.backend_port
        frontend_ip_configuration_name = var.frontend_ip_configuration_name
        frontend_port_end              = var.frontend_port_end
        frontend_port_start            = var.frontend_port_start
        loadbalancer_id                = var.loadbalancer_id
        resource_group_name            = var.resource_group_name
      }

      resource "azurerm_lb_probe" "example" {
        name            = var.name
        protocol        = "Http"
        loadbalancer_id = var.loadbalancer_id
        port            = var.port
      }

      resource "azurerm_linux_function_app" "example" {
        name                 = var.name
        storage_account_name = var.storage_account_name
        location             = var.location
        resource_group_name  = var.resource_group_name
        service_plan_id      = var.service_plan_id

        connection_string {
          name  = var.name
          type  = "ApiHub"
          value = var.value
        }

        site_config {}
      }

      resource "azurerm_log_analytics_datasource_windows_event" "example" {
        name                = var.name
        event_types         = ["Error"]
        event_log_name      = var.event_log_name
        resource_group_name = var.resource_group_name
        workspace_name      = var.workspace_name
      }

      resource "azurerm_log_analytics_workspace" "example" {
        name                = var.name
        sku                 = "PerGB2018"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_logic_app_integration_account_batch_configuration" "example" {
        name                     = var.name
        batch_group_name         = var.batch_group_name
        integration_account_name = var.integration_account_name
        resource_group_name      = var.resource_group_name

        release_criteria {
          recurrence {
            frequency = "day"
            interval  = var.interval

            schedule {
              week_days = ["friday"]

              monthly {
                weekday = "friday"
                week    = var.week
              }
            }
          }
        }
      }

      resource "azurerm_logic_app_standard" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name

        connection_string {
          name  = var.name
          type  = "apihub"
          value = var.value
        }

        site_config {
          dotnet_framework_version = "V4.0"
        }
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                    = var.name
        sku_name                = "basic"
        application_insights_id = var.application_insights_id
        key_vault_id            = var.key_vault_id
        location                = var.location
        resource_group_name     = var.resource_group_name
        storage_account_id      = var.storage_account_id

        identity {
          type = var.type
        }
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        os_type              = "windows"
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type
      }

      resource "azurerm_monitor_autoscale_setting" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        target_resource_id  = var.target_resource_id

        profile {
          name = var.name

          recurrence {
            days    = ["monday"]
            hours   = var.hours
            minutes = var.minutes
          }

          rule {
            metric_trigger {
              operator           = "equals"
              statistic          = "average"
              time_aggregation   = "average"
              metric_name        = var.metric_name
              metric_resource_id = var.metric_resource_id
              threshold          = var.threshold
              time_grain         = var.time_grain
              time_window        = var.time_window
            }

            scale_action {
              direction = "decrease"
              type      = "changecount"
              cooldown  = var.cooldown
              value     = var.value
            }
          }

          capacity {
            default = var.default
            maximum = var.maximum
            minimum = var.minimum
          }
        }
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id

        threat_detection_policy {
          disabled_alerts      = ["sql_injection"]
          email_account_admins = "disabled"
          state                = "disabled"
        }
      }

      resource "azurerm_mssql_elasticpool" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        sku {
          name     = "basicpool"
          family   = "gen4"
          tier     = "basic"
          capacity = var.capacity
        }

        per_database_settings {
          max_capacity = var.max_capacity
          min_capacity = var.min_capacity
        }
      }

      resource "azurerm_mssql_server_security_alert_policy" "example" {
        state               = "disabled"
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_logic_app_integration_account_batch_configuration" "example" {
        name                     = var.name
        batch_group_name         = var.batch_group_name
        integration_account_name = var.integration_account_name
        resource_group_name      = var.resource_group_name

        release_criteria {
          recurrence {
            frequency = "Day"
            interval  = var.interval

            schedule {
              week_days = ["Friday"]

              monthly {
                weekday = "Friday"
                week    = var.week
              }
            }
          }
        }
      }

      resource "azurerm_logic_app_standard" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
        storage_account_access_key = var.storage_account_access_key
        storage_account_name       = var.storage_account_name

        connection_string {
          name  = var.name
          type  = "ApiHub"
          value = var.value
        }

        site_config {
          dotnet_framework_version = "v4.0"
        }
      }

      resource "azurerm_machine_learning_workspace" "example" {
        name                    = var.name
        sku_name                = "Basic"
        application_insights_id = var.application_insights_id
        key_vault_id            = var.key_vault_id
        location                = var.location
        resource_group_name     = var.resource_group_name
        storage_account_id      = var.storage_account_id

        identity {
          type = var.type
        }
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        os_type              = "Windows"
        create_option        = var.create_option
        location             = var.location
        resource_group_name  = var.resource_group_name
        storage_account_type = var.storage_account_type
      }

      resource "azurerm_monitor_autoscale_setting" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        target_resource_id  = var.target_resource_id

        profile {
          name = var.name

          recurrence {
            days    = ["Monday"]
            hours   = var.hours
            minutes = var.minutes
          }

          rule {
            metric_trigger {
              operator           = "Equals"
              statistic          = "Average"
              time_aggregation   = "Average"
              metric_name        = var.metric_name
              metric_resource_id = var.metric_resource_id
              threshold          = var.threshold
              time_grain         = var.time_grain
              time_window        = var.time_window
            }

            scale_action {
              direction = "Decrease"
              type      = "ChangeCount"
              cooldown  = var.cooldown
              value     = var.value
            }
          }

          capacity {
            default = var.default
            maximum = var.maximum
            minimum = var.minimum
          }
        }
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id

        threat_detection_policy {
          disabled_alerts      = ["Sql_Injection"]
          email_account_admins = "Disabled"
          state                = "Disabled"
        }
      }

      resource "azurerm_mssql_elasticpool" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        sku {
          name     = "BasicPool"
          family   = "Gen4"
          tier     = "Basic"
          capacity = var.capacity
        }

        per_database_settings {
          max_capacity = var.max_capacity
          min_capacity = var.min_capacity
        }
      }

      resource "azurerm_mssql_server_security_alert_policy" "example" {
        state               = "Disabled"
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_network_interface" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = "dynamic"
        }
      }

      resource "azurerm_network_security_group" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        security_rule {
          name      = var.name
          access    = "allow"
          direction = "inbound"
          protocol  = "tcp"
          priority  = 100
        }
      }

      resource "azurerm_network_security_rule" "example" {
        name                        = var.name
        access                      = "allow"
        direction                   = "inbound"
        protocol                    = "tcp"
        source_port_range           = "*"
        destination_port_range      = "*"
        source_address_prefix       = "*"
        destination_address_prefix  = "*"
        network_security_group_name = var.network_security_group_name
        priority                    = var.priority
        resource_group_name         = var.resource_group_name
      }

      resource "azurerm_notification_hub_namespace" "example" {
        name                = var.name
        namespace_type      = "messaging"
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_policy_definition" "example" {
        name         = var.name
        policy_type  = "builtin"
        display_name = var.display_name
        mode         = var.mode
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        ip_version          = "ipv4"
        sku                 = "basic"
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip_prefix" "example" {
        name                = var.name
        ip_version          = "ipv4"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_recovery_services_vault" "example" {
        name                = var.name
        sku                 = "rs0"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_network_interface" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = var.name
          private_ip_address_allocation = "Dynamic"
        }
      }

      resource "azurerm_network_security_group" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        security_rule {
          name      = var.name
          access    = "Allow"
          direction = "Inbound"
          protocol  = "Tcp"
          priority  = 100
        }
      }

      resource "azurerm_network_security_rule" "example" {
        name                        = var.name
        access                      = "Allow"
        direction                   = "Inbound"
        protocol                    = "Tcp"
        source_port_range           = "*"
        destination_port_range      = "*"
        source_address_prefix       = "*"
        destination_address_prefix  = "*"
        network_security_group_name = var.network_security_group_name
        priority                    = var.priority
        resource_group_name         = var.resource_group_name
      }

      resource "azurerm_notification_hub_namespace" "example" {
        name                = var.name
        namespace_type      = "Messaging"
        location            = var.location
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_policy_definition" "example" {
        name         = var.name
        policy_type  = "BuiltIn"
        display_name = var.display_name
        mode         = var.mode
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        ip_version          = "IPv4"
        sku                 = "Basic"
        allocation_method   = var.allocation_method
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_public_ip_prefix" "example" {
        name                = var.name
        ip_version          = "IPv4"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_recovery_services_vault" "example" {
        name                = var.name
        sku                 = "RS0"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                = var.name
        sku_name            = "basic"
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_redis_linked_server" "example" {
        server_role                 = "primary"
        linked_redis_cache_id       = var.linked_redis_cache_id
        linked_redis_cache_location = var.linked_redis_cache_location
        resource_group_name         = var.resource_group_name
        target_redis_cache_name     = var.target_redis_cache_name
      }

      resource "azurerm_route" "example" {
        name                = var.name
        next_hop_type       = "virtualnetworkgateway"
        address_prefix      = var.address_prefix
        resource_group_name = var.resource_group_name
        route_table_name    = var.route_table_name
      }

      resource "azurerm_route_table" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        route {
          name           = var.name
          next_hop_type  = "virtualnetworkgateway"
          address_prefix = var.address_prefix
        }
      }

      resource "azurerm_security_center_automation" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        source {
          event_source = var.event_source

          rule_set {
            rule {
              operator       = "contains"
              property_type  = "integer"
              expected_value = var.expected_value
              property_path  = var.property_path
            }
          }
        }

        action {
          resource_id = var.resource_id
          type        = var.type
        }
      }

      resource "azurerm_servicebus_subscription_rule" "example" {
        name            = var.name
        filter_type     = "sqlfilter"
        subscription_id = var.subscription_id
      }

      resource "azurerm_servicebus_topic" "example" {
        name         = var.name
        status       = "active"
        namespace_id = var.namespace_id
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

        managed_disk {
          target_disk_type           = "premium_lrs"
          target_replica_disk_type   = "premium_lrs"
          disk_id                    = var.disk_id
          staging_storage_account_id = var.staging_storage_account_id
          target_resource_group_id   = var.target_resource_group_id
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_redis_cache" "example" {
        name                = var.name
        sku_name            = "Basic"
        capacity            = var.capacity
        family              = var.family
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_redis_linked_server" "example" {
        server_role                 = "Primary"
        linked_redis_cache_id       = var.linked_redis_cache_id
        linked_redis_cache_location = var.linked_redis_cache_location
        resource_group_name         = var.resource_group_name
        target_redis_cache_name     = var.target_redis_cache_name
      }

      resource "azurerm_route" "example" {
        name                = var.name
        next_hop_type       = "VirtualNetworkGateway"
        address_prefix      = var.address_prefix
        resource_group_name = var.resource_group_name
        route_table_name    = var.route_table_name
      }

      resource "azurerm_route_table" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        route {
          name           = var.name
          next_hop_type  = "VirtualNetworkGateway"
          address_prefix = var.address_prefix
        }
      }

      resource "azurerm_security_center_automation" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        source {
          event_source = var.event_source

          rule_set {
            rule {
              operator       = "Contains"
              property_type  = "Integer"
              expected_value = var.expected_value
              property_path  = var.property_path
            }
          }
        }

        action {
          resource_id = var.resource_id
          type        = var.type
        }
      }

      resource "azurerm_servicebus_subscription_rule" "example" {
        name            = var.name
        filter_type     = "SqlFilter"
        subscription_id = var.subscription_id
      }

      resource "azurerm_servicebus_topic" "example" {
        name         = var.name
        status       = "Active"
        namespace_id = var.namespace_id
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

        managed_disk {
          target_disk_type           = "Premium_LRS"
          target_replica_disk_type   = "Premium_LRS"
          disk_id                    = var.disk_id
          staging_storage_account_id = var.staging_storage_account_id
          target_resource_group_id   = var.target_resource_group_id
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_snapshot" "example" {
        name                = var.name
        create_option       = "copy"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        access_tier              = "cold"
        account_kind             = "blobstorage"
        account_replication_type = "lrs"
        account_tier             = "premium"
        location                 = var.location
        resource_group_name      = var.resource_group_name

        network_rules {
          bypass         = ["azureservices"]
          default_action = var.default_action
        }
      }

      resource "azurerm_synapse_sql_pool_security_alert_policy" "example" {
        policy_state = "disabled"
        sql_pool_id  = var.sql_pool_id
      }

      resource "azurerm_traffic_manager_profile" "example" {
        name                   = var.name
        profile_status         = "enabled"
        resource_group_name    = var.resource_group_name
        traffic_routing_method = var.traffic_routing_method

        monitor_config {
          protocol = "http"
          port     = var.port
        }

        dns_config {
          relative_name = var.relative_name
          ttl           = var.ttl
        }
      }

      resource "azurerm_virtual_machine" "example" {
        name                  = var.name
        license_type          = "windows_client"
        location              = var.location
        network_interface_ids = var.network_interface_ids
        resource_group_name   = var.resource_group_name
        vm_size               = var.vm_size

        os_profile_windows_config {
          winrm {
            protocol = "http"
          }
        }

        storage_data_disk {
          name              = var.name
          managed_disk_type = "premium_lrs"
          create_option     = var.create_option
          lun               = var.lun
        }

        storage_os_disk {
          name              = var.name
          managed_disk_type = "premium_lrs"
          os_type           = "linux"
          create_option     = var.create_option
        }
      }

      resource "azurerm_virtual_machine_data_disk_attachment" "example" {
        caching            = "none"
        create_option      = "attach"
        lun                = var.lun
        managed_disk_id    = var.managed_disk_id
        virtual_machine_id = var.virtual_machine_id
      }

      resource "azurerm_virtual_machine_scale_set" "example" {
        name                = var.name
        license_type        = "windows_client"
        priority            = "low"
        upgrade_policy_mode = "automatic"
        location            = var.location
        resource_group_name = var.resource_group_name

        storage_profile_data_disk {
          managed_disk_type = "premium_lrs"
          create_option     = var.create_option
          lun               = var.lun
        }

        storage_profile_os_disk {
          managed_disk_type = "premium_lrs"
          create_option     = var.create_option
        }

        network_profile {
          name    = var.name
          primary = var.primary

          ip_configuration {
            name      = var.name
            primary   = var.primary
            subnet_id = var.subnet_id
          }
        }

        os_profile {
          admin_username       = var.admin_username
          computer_name_prefix = var.computer_name_prefix
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_virtual_network_gateway" "example" {
        name                = var.name
        sku                 = "standard"
        type                = "expressroute"
        vpn_type            = "routebased"
        location            = var.location
        resource_group_name = var.resource_group_name

        vpn_client_configuration {
          vpn_client_protocols = ["ikev2"]
          address_space        = var.address_space
        }

        ip_configuration {
          public_ip_address_id = var.public_ip_address_id
          subnet_id            = var.subnet_id
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_snapshot" "example" {
        name                = var.name
        create_option       = "Copy"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        access_tier              = "Cold"
        account_kind             = "BlobStorage"
        account_replication_type = "LRS"
        account_tier             = "Premium"
        location                 = var.location
        resource_group_name      = var.resource_group_name

        network_rules {
          bypass         = ["AzureServices"]
          default_action = var.default_action
        }
      }

      resource "azurerm_synapse_sql_pool_security_alert_policy" "example" {
        policy_state = "Disabled"
        sql_pool_id  = var.sql_pool_id
      }

      resource "azurerm_traffic_manager_profile" "example" {
        name                   = var.name
        profile_status         = "Enabled"
        resource_group_name    = var.resource_group_name
        traffic_routing_method = var.traffic_routing_method

        monitor_config {
          protocol = "HTTP"
          port     = var.port
        }

        dns_config {
          relative_name = var.relative_name
          ttl           = var.ttl
        }
      }

      resource "azurerm_virtual_machine" "example" {
        name                  = var.name
        license_type          = "Windows_Client"
        location              = var.location
        network_interface_ids = var.network_interface_ids
        resource_group_name   = var.resource_group_name
        vm_size               = var.vm_size

        os_profile_windows_config {
          winrm {
            protocol = "HTTP"
          }
        }

        storage_data_disk {
          name              = var.name
          managed_disk_type = "Premium_LRS"
          create_option     = var.create_option
          lun               = var.lun
        }

        storage_os_disk {
          name              = var.name
          managed_disk_type = "Premium_LRS"
          os_type           = "Linux"
          create_option     = var.create_option
        }
      }

      resource "azurerm_virtual_machine_data_disk_attachment" "example" {
        caching            = "None"
        create_option      = "Attach"
        lun                = var.lun
        managed_disk_id    = var.managed_disk_id
        virtual_machine_id = var.virtual_machine_id
      }

      resource "azurerm_virtual_machine_scale_set" "example" {
        name                = var.name
        license_type        = "Windows_Client"
        priority            = "Low"
        upgrade_policy_mode = "Automatic"
        location            = var.location
        resource_group_name = var.resource_group_name

        storage_profile_data_disk {
          managed_disk_type = "Premium_LRS"
          create_option     = var.create_option
          lun               = var.lun
        }

        storage_profile_os_disk {
          managed_disk_type = "Premium_LRS"
          create_option     = var.create_option
        }

        network_profile {
          name    = var.name
          primary = var.primary

          ip_configuration {
            name      = var.name
            primary   = var.primary
            subnet_id = var.subnet_id
          }
        }

        os_profile {
          admin_username       = var.admin_username
          computer_name_prefix = var.computer_name_prefix
        }

        sku {
          name     = var.name
          capacity = var.capacity
        }
      }

      resource "azurerm_virtual_network_gateway" "example" {
        name                = var.name
        sku                 = "Standard"
        type                = "ExpressRoute"
        vpn_type            = "RouteBased"
        location            = var.location
        resource_group_name = var.resource_group_name

        vpn_client_configuration {
          vpn_client_protocols = ["IkeV2"]
          address_space        = var.address_space
        }

        ip_configuration {
          public_ip_address_id = var.public_ip_address_id
          subnet_id            = var.subnet_id
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_virtual_network_gateway_connection" "example" {
        name                       = var.name
        type                       = "expressroute"
        location                   = var.location
        resource_group_name        = var.resource_group_name
        virtual_network_gateway_id = var.virtual_network_gateway_id

        ipsec_policy {
          dh_group         = "dhgroup1"
          ike_encryption   = "aes128"
          ike_integrity    = "gcmaes128"
          ipsec_encryption = "aes128"
          ipsec_integrity  = "gcmaes128"
          pfs_group        = "ecp256"
        }
      }

      resource "azurerm_security_center_automation" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        action {
          type        = "logicApp"
          resource_id = var.resource_id
        }

        source {
          event_source = var.event_source
        }
      }

      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        roles {
          head_node {
            vm_size  = "standard_d3_v2"
            username = var.username
          }

          worker_node {
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        component_version {
          hadoop = var.hadoop
        }

        gateway {
          password = var.password
          username = var.username
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_virtual_network_gateway_connection" "example" {
        name                       = var.name
        type                       = "ExpressRoute"
        location                   = var.location
        resource_group_name        = var.resource_group_name
        virtual_network_gateway_id = var.virtual_network_gateway_id

        ipsec_policy {
          dh_group         = "DHGroup1"
          ike_encryption   = "AES128"
          ike_integrity    = "GCMAES128"
          ipsec_encryption = "AES128"
          ipsec_integrity  = "GCMAES128"
          pfs_group        = "ECP256"
        }
      }

      resource "azurerm_security_center_automation" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        scopes              = var.scopes

        action {
          type        = "LogicApp"
          resource_id = var.resource_id
        }

        source {
          event_source = var.event_source
        }
      }

      resource "azurerm_hdinsight_hadoop_cluster" "example" {
        name                = var.name
        cluster_version     = var.cluster_version
        location            = var.location
        resource_group_name = var.resource_group_name
        tier                = var.tier

        roles {
          head_node {
            vm_size  = "Standard_D3_V2"
            username = var.username
          }

          worker_node {
            target_instance_count = var.target_instance_count
            username              = var.username
            vm_size               = var.vm_size
          }

          zookeeper_node {
            username = var.username
            vm_size  = var.vm_size
          }
        }

        component_version {
          hadoop = var.hadoop
        }

        gateway {
          password = var.password
          username = var.username
        }
      }
    HCL
  }
}
