# The azurerm_sql_* types, which azurerm 4 removed in favor of azurerm_mssql_*. Both use the same resource IDs.
codemod "azurerm-4-sql" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_sql_server" {
    block "threat_detection_policy" {
      flatten = true

      attribute "state" { default = "Disabled" }

      split "azurerm_mssql_server_security_alert_policy" {
        import_id = "${_RESOURCE.id}/securityAlertPolicies/Default"

        add {
          resource_group_name = _PARENT.resource_group_name
          server_name         = _PARENT.name
        }
      }
    }

    change_type "azurerm_mssql_server" {
      when   = absent(_RESOURCE.threat_detection_policy)
      safety = "unsafe"
      help   = "`minimum_tls_version` defaults to 1.2, and an Azure AD administrator needs an `azuread_administrator` block"
    }
  }

  resource "azurerm_sql_database" {
    change_type "azurerm_mssql_database" {
      safety = "unsafe"
      help   = "check `sku_name` and `max_size_gb` against the plan"

      attribute "elastic_pool_name" {
        rename = "elastic_pool_id"
        id_of  = ["azurerm_sql_elasticpool", "azurerm_mssql_elasticpool"]

        data_source "azurerm_mssql_elasticpool" {
          name                = _VALUE
          server_name         = _BLOCK.server_name
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "server_name" {
        rename      = "server_id"
        id_of       = ["azurerm_sql_server", "azurerm_mssql_server"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_server" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "location" { remove = true }

      attribute "requested_service_objective_name" {
        rename      = "sku_name"
        also_remove = ["edition"]
      }

      attribute "edition" {
        when   = present(_BLOCK.elastic_pool_id)
        remove = true
      }

      attribute "edition" {
        rename = "sku_name"
        map    = { Standard = "S0", Premium = "P1", GeneralPurpose = "GP_Gen5_2", BusinessCritical = "BC_Gen5_2", Hyperscale = "HS_Gen5_2", DataWarehouse = "DW100c" }
      }

      attribute "create_mode" {
        match = _MODE
        recase = [
          "Copy", "Default", "OnlineSecondary", "PointInTimeRestore", "Recovery", "Restore",
          "RestoreLongTermRetentionBackup",
        ]

        where "_MODE" { regex = "^\"[^$]*$" }
      }

      attribute "requested_service_objective_id" { remove = true }
      attribute "source_database_deletion_date" { remove = true }

      attribute "max_size_bytes" {
        rename = "max_size_gb"
        value  = _VALUE / 1073741824
      }

      attribute "source_database_id" { rename = "creation_source_database_id" }
      attribute "import.operation_mode" { remove = true }
    }
  }

  resource "azurerm_sql_elasticpool" {
    change_type "azurerm_mssql_elasticpool" {
      safety = "unsafe"

      add {
        sku {
          name     = "${_BLOCK.edition}Pool"
          tier     = _BLOCK.edition
          capacity = _BLOCK.dtu
        }

        per_database_settings {
          min_capacity = coalesce(_BLOCK.db_dtu_min, 0)
          max_capacity = coalesce(_BLOCK.db_dtu_max, _BLOCK.dtu)
        }
      }

      attribute "edition" { remove = true }
      attribute "dtu" { remove = true }
      attribute "db_dtu_min" { remove = true }
      attribute "db_dtu_max" { remove = true }

      attribute "pool_size" {
        rename = "max_size_gb"
        value  = _VALUE / 1024
      }
    }
  }

  resource "azurerm_sql_failover_group" {
    change_type "azurerm_mssql_failover_group" {
      attribute "server_name" {
        rename      = "server_id"
        id_of       = ["azurerm_sql_server", "azurerm_mssql_server"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_server" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      block "partner_servers" { rename = "partner_server" }

      block "readonly_endpoint_failover_policy" {
        replace_with { readonly_endpoint_failover_policy_enabled = _VALUE.mode == "Enabled" }
      }
    }
  }

  resource "azurerm_sql_firewall_rule" {
    change_type "azurerm_mssql_firewall_rule" {
      attribute "server_name" {
        rename      = "server_id"
        id_of       = ["azurerm_sql_server", "azurerm_mssql_server"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_server" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }
    }
  }

  resource "azurerm_sql_virtual_network_rule" {
    change_type "azurerm_mssql_virtual_network_rule" {
      attribute "server_name" {
        rename      = "server_id"
        id_of       = ["azurerm_sql_server", "azurerm_mssql_server"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_server" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }
    }
  }

  resource "azurerm_sql_managed_instance" {
    change_type "azurerm_mssql_managed_instance" {
      attribute "license_type" {
        recase    = ["BasePrice", "LicenseIncluded"]
        keep_null = false
        match     = _TYPE

        where "_TYPE" { regex = "^\"[^$]*$" }
      }
    }
  }

  resource "azurerm_sql_managed_database" {
    change_type "azurerm_mssql_managed_database" {
      attribute "sql_managed_instance_id" { rename = "managed_instance_id" }
      attribute "location" { remove = true }
    }
  }

  resource "azurerm_sql_managed_instance_active_directory_administrator" {
    change_type "azurerm_mssql_managed_instance_active_directory_administrator" {
      attribute "managed_instance_name" {
        rename      = "managed_instance_id"
        id_of       = ["azurerm_sql_managed_instance", "azurerm_mssql_managed_instance"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_managed_instance" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }

      attribute "login" { rename = "login_username" }
    }
  }

  resource "azurerm_sql_managed_instance_failover_group" {
    change_type "azurerm_mssql_managed_instance_failover_group" {
      attribute "managed_instance_name" {
        rename      = "managed_instance_id"
        id_of       = ["azurerm_sql_managed_instance", "azurerm_mssql_managed_instance"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_managed_instance" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }
    }
  }

  resource "azurerm_sql_active_directory_administrator" {
    report = "move this to an `azuread_administrator` block of the azurerm_mssql_server, with `login` as `login_username`"
  }

  data "azurerm_sql_server" {
    change_type "azurerm_mssql_server" {
      read "fqdn" { rename = "fully_qualified_domain_name" }
    }
  }

  data "azurerm_sql_database" {
    change_type "azurerm_mssql_database" {
      attribute "server_name" {
        rename      = "server_id"
        id_of       = ["azurerm_sql_server", "azurerm_mssql_server"]
        also_remove = ["resource_group_name"]

        data_source "azurerm_mssql_server" {
          name                = _VALUE
          resource_group_name = _BLOCK.resource_group_name
        }
      }
    }
  }

  data "azurerm_sql_managed_instance" {
    change_type "azurerm_mssql_managed_instance" {}
  }

  example {
    before = <<-HCL
      resource "azurerm_sql_server" "example" {
        name                         = var.name
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        threat_detection_policy {
          retention_days = 7
        }
      }

      resource "azurerm_sql_database" "example" {
        name                             = var.name
        server_name                      = var.server_name
        resource_group_name              = var.resource_group_name
        location                         = var.location
        requested_service_objective_name = "S1"
        create_mode                      = "copy"
        requested_service_objective_id   = var.requested_service_objective_id
        source_database_deletion_date    = var.source_database_deletion_date
        max_size_bytes                   = "2147483648"
        source_database_id               = var.source_database_id
      }

      resource "azurerm_sql_database" "example_2" {
        name                = var.name
        edition             = "Standard"
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        import {
          operation_mode               = "Import"
          administrator_login          = var.administrator_login
          administrator_login_password = var.administrator_login_password
          authentication_type          = var.authentication_type
          storage_key                  = var.storage_key
          storage_key_type             = var.storage_key_type
          storage_uri                  = var.storage_uri
        }
      }

      resource "azurerm_sql_database" "example_3" {
        name                = var.name
        edition             = "Standard"
        elastic_pool_name   = var.elastic_pool_name
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
      }

      resource "azurerm_sql_elasticpool" "example" {
        name                = var.name
        edition             = "Basic"
        dtu                 = 50
        db_dtu_min          = 0
        db_dtu_max          = 5
        pool_size           = 5000
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
      }

      resource "azurerm_sql_failover_group" "example" {
        name                = var.name
        server_name         = var.server_name
        resource_group_name = var.resource_group_name

        partner_servers {
          id = var.id
        }

        readonly_endpoint_failover_policy {
          mode = "Enabled"
        }

        read_write_endpoint_failover_policy {
          mode = var.mode
        }
      }

      resource "azurerm_sql_firewall_rule" "example" {
        name                = var.name
        server_name         = var.server_name
        resource_group_name = var.resource_group_name
        end_ip_address      = var.end_ip_address
        start_ip_address    = var.start_ip_address
      }

      resource "azurerm_sql_virtual_network_rule" "example" {
        name                = var.name
        server_name         = var.server_name
        resource_group_name = var.resource_group_name
        subnet_id           = var.subnet_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version
      }

      resource "azurerm_mssql_server_security_alert_policy" "example" {
        resource_group_name = azurerm_mssql_server.example.resource_group_name
        server_name         = azurerm_mssql_server.example.name
        retention_days      = 7
        state               = "Disabled"
      }

      resource "azurerm_mssql_database" "example" {
        name                        = var.name
        server_id                   = data.azurerm_mssql_server.example.id
        sku_name                    = "S1"
        create_mode                 = "Copy"
        max_size_gb                 = 2
        creation_source_database_id = var.source_database_id
      }

      data "azurerm_mssql_server" "example" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_database" "example_2" {
        name      = var.name
        sku_name  = "S0"
        server_id = data.azurerm_mssql_server.example_2.id

        import {
          administrator_login          = var.administrator_login
          administrator_login_password = var.administrator_login_password
          authentication_type          = var.authentication_type
          storage_key                  = var.storage_key
          storage_key_type             = var.storage_key_type
          storage_uri                  = var.storage_uri
        }
      }

      data "azurerm_mssql_server" "example_2" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_database" "example_3" {
        name            = var.name
        elastic_pool_id = data.azurerm_mssql_elasticpool.example_3.id
        server_id       = data.azurerm_mssql_server.example_3.id
      }

      data "azurerm_mssql_elasticpool" "example_3" {
        name                = var.elastic_pool_name
        server_name         = var.server_name
        resource_group_name = var.resource_group_name
      }

      data "azurerm_mssql_server" "example_3" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_elasticpool" "example" {
        name                = var.name
        max_size_gb         = 4.8828125
        location            = var.location
        resource_group_name = var.resource_group_name
        server_name         = var.server_name

        sku {
          name     = "BasicPool"
          tier     = "Basic"
          capacity = 50
        }

        per_database_settings {
          min_capacity = 0
          max_capacity = 5
        }
      }

      resource "azurerm_mssql_failover_group" "example" {
        name      = var.name
        server_id = data.azurerm_mssql_server.example_4.id

        partner_server {
          id = var.id
        }

        readonly_endpoint_failover_policy_enabled = true

        read_write_endpoint_failover_policy {
          mode = var.mode
        }
      }

      data "azurerm_mssql_server" "example_4" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_firewall_rule" "example" {
        name             = var.name
        server_id        = data.azurerm_mssql_server.example_5.id
        end_ip_address   = var.end_ip_address
        start_ip_address = var.start_ip_address
      }

      data "azurerm_mssql_server" "example_5" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_virtual_network_rule" "example" {
        name      = var.name
        server_id = data.azurerm_mssql_server.example_6.id
        subnet_id = var.subnet_id
      }

      data "azurerm_mssql_server" "example_6" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_sql_managed_instance" "example" {
        name                         = var.name
        license_type                 = "baseprice"
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        sku_name                     = var.sku_name
        storage_size_in_gb           = var.storage_size_in_gb
        subnet_id                    = var.subnet_id
        vcores                       = var.vcores
      }

      resource "azurerm_sql_managed_database" "example" {
        name                    = var.name
        sql_managed_instance_id = var.sql_managed_instance_id
        location                = var.location
      }

      resource "azurerm_sql_managed_instance_active_directory_administrator" "example" {
        managed_instance_name = var.managed_instance_name
        resource_group_name   = var.resource_group_name
        login                 = var.login
        object_id             = var.object_id
        tenant_id             = var.tenant_id
      }

      resource "azurerm_sql_managed_instance_failover_group" "example" {
        name                        = var.name
        managed_instance_name       = var.managed_instance_name
        resource_group_name         = var.resource_group_name
        location                    = var.location
        partner_managed_instance_id = var.partner_managed_instance_id

        read_write_endpoint_failover_policy {
          mode = var.mode
        }
      }

      data "azurerm_sql_server" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_sql_server" {
        sensitive = true
        value = [
          data.azurerm_sql_server.existing.fqdn,
        ]
      }

      data "azurerm_sql_database" "existing" {
        name                = var.name
        server_name         = var.server_name
        resource_group_name = var.resource_group_name
      }

      data "azurerm_sql_managed_instance" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_mssql_managed_instance" "example" {
        name                         = var.name
        license_type                 = "BasePrice"
        administrator_login          = var.administrator_login
        administrator_login_password = var.administrator_login_password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        sku_name                     = var.sku_name
        storage_size_in_gb           = var.storage_size_in_gb
        subnet_id                    = var.subnet_id
        vcores                       = var.vcores
      }

      resource "azurerm_mssql_managed_database" "example" {
        name                = var.name
        managed_instance_id = var.sql_managed_instance_id
      }

      resource "azurerm_mssql_managed_instance_active_directory_administrator" "example" {
        managed_instance_id = data.azurerm_mssql_managed_instance.example.id
        login_username      = var.login
        object_id           = var.object_id
        tenant_id           = var.tenant_id
      }

      data "azurerm_mssql_managed_instance" "example" {
        name                = var.managed_instance_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_mssql_managed_instance_failover_group" "example" {
        name                        = var.name
        managed_instance_id         = data.azurerm_mssql_managed_instance.example.id
        location                    = var.location
        partner_managed_instance_id = var.partner_managed_instance_id

        read_write_endpoint_failover_policy {
          mode = var.mode
        }
      }

      data "azurerm_mssql_server" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_sql_server" {
        sensitive = true
        value = [
          data.azurerm_mssql_server.existing.fully_qualified_domain_name,
        ]
      }

      data "azurerm_mssql_database" "existing" {
        name      = var.name
        server_id = data.azurerm_mssql_server.existing_2.id
      }

      data "azurerm_mssql_server" "existing_2" {
        name                = var.server_name
        resource_group_name = var.resource_group_name
      }

      data "azurerm_mssql_managed_instance" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }
    HCL
  }

  example {
    unchanged = <<-HCL
      resource "azurerm_sql_active_directory_administrator" "example" {
        login               = var.login
        object_id           = var.object_id
        resource_group_name = var.resource_group_name
        server_name         = var.server_name
        tenant_id           = var.tenant_id
      }
    HCL
  }
}
