# Inline arguments that azurerm 3 moved to resources of their own.
codemod "azurerm-3-splits" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_mssql_server" "azurerm_sql_server" {
    block "extended_auditing_policy" {
      flatten = true

      split "azurerm_mssql_server_extended_auditing_policy" {
        import_id = "${_RESOURCE.id}/extendedAuditingSettings/Default"

        add { server_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_mssql_database" "azurerm_sql_database" {
    block "extended_auditing_policy" {
      flatten = true

      split "azurerm_mssql_database_extended_auditing_policy" {
        import_id = "${_RESOURCE.id}/extendedAuditingSettings/default"

        add { database_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_nat_gateway" {
    attribute "public_ip_address_ids" {
      keep_null = false

      split "azurerm_nat_gateway_public_ip_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}|${_ELEMENT}"

        add {
          nat_gateway_id       = _PARENT.id
          public_ip_address_id = _ELEMENT
        }
      }
    }

    attribute "public_ip_prefix_ids" {
      keep_null = false

      split "azurerm_nat_gateway_public_ip_prefix_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}|${_ELEMENT}"

        add {
          nat_gateway_id      = _PARENT.id
          public_ip_prefix_id = _ELEMENT
        }
      }
    }
  }

  resource "azurerm_virtual_desktop_host_pool" {
    block "registration_info" {
      flatten = true
      safety  = "unsafe"

      split "azurerm_virtual_desktop_host_pool_registration_info" {
        import_id       = "${_RESOURCE.id}/registrationInfo/default"
        import_required = false

        add { hostpool_id = _PARENT.id }
      }
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version

        extended_auditing_policy {
          storage_endpoint  = var.storage_endpoint
          retention_in_days = 6
        }
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id

        extended_auditing_policy {
          storage_endpoint  = var.storage_endpoint
          retention_in_days = 6
        }
      }

      resource "azurerm_nat_gateway" "example" {
        name                  = var.name
        public_ip_address_ids = [var.public_ip_address_id]
        public_ip_prefix_ids  = [var.public_ip_prefix_id]
        location              = var.location
        resource_group_name   = var.resource_group_name
      }

      resource "azurerm_virtual_desktop_host_pool" "example" {
        name                = var.name
        load_balancer_type  = var.load_balancer_type
        location            = var.location
        resource_group_name = var.resource_group_name
        type                = var.type

        registration_info {
          expiration_date = var.expiration_date
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_mssql_server" "example" {
        name                         = var.name
        administrator_login          = var.login
        administrator_login_password = var.password
        location                     = var.location
        resource_group_name          = var.resource_group_name
        version                      = var.server_version
      }

      resource "azurerm_mssql_server_extended_auditing_policy" "example" {
        server_id         = azurerm_mssql_server.example.id
        storage_endpoint  = var.storage_endpoint
        retention_in_days = 6
      }

      resource "azurerm_mssql_database" "example" {
        name      = var.name
        server_id = var.server_id
      }

      resource "azurerm_mssql_database_extended_auditing_policy" "example" {
        database_id       = azurerm_mssql_database.example.id
        storage_endpoint  = var.storage_endpoint
        retention_in_days = 6
      }

      resource "azurerm_nat_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_nat_gateway_public_ip_prefix_association" "example" {
        nat_gateway_id      = azurerm_nat_gateway.example.id
        public_ip_prefix_id = var.public_ip_prefix_id
      }

      resource "azurerm_nat_gateway_public_ip_association" "example" {
        nat_gateway_id       = azurerm_nat_gateway.example.id
        public_ip_address_id = var.public_ip_address_id
      }

      resource "azurerm_virtual_desktop_host_pool" "example" {
        name                = var.name
        load_balancer_type  = var.load_balancer_type
        location            = var.location
        resource_group_name = var.resource_group_name
        type                = var.type
      }

      resource "azurerm_virtual_desktop_host_pool_registration_info" "example" {
        hostpool_id     = azurerm_virtual_desktop_host_pool.example.id
        expiration_date = var.expiration_date
      }
    HCL
  }
}
