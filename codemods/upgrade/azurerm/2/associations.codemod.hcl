# Inline arguments that azurerm 2 moved to resources of their own.
codemod "azurerm-2-associations" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/2.0.0/docs/guides/2.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_subnet" {
    attribute "network_security_group_id" {
      split "azurerm_subnet_network_security_group_association" {
        import_id = _RESOURCE.id
        if_exists = "remove"

        add { subnet_id = _PARENT.id }
      }
    }

    attribute "route_table_id" {
      split "azurerm_subnet_route_table_association" {
        import_id = _RESOURCE.id
        if_exists = "remove"

        add { subnet_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_network_interface" {
    attribute "network_security_group_id" {
      split "azurerm_network_interface_security_group_association" {
        import_id = "${_RESOURCE.id}|${_RESOURCE.network_security_group_id}"
        if_exists = "remove"

        add { network_interface_id = _PARENT.id }
      }
    }

    attribute "ip_configuration.application_gateway_backend_address_pools_ids" {
      keep_null = false

      split "azurerm_network_interface_application_gateway_backend_address_pool_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}/ipConfigurations/${_RESOURCE.ip_configuration.name}|${_ELEMENT}"
        if_exists = "remove"

        add {
          network_interface_id    = _PARENT.id
          ip_configuration_name   = _BLOCK.name
          backend_address_pool_id = _ELEMENT
        }
      }
    }

    attribute "ip_configuration.application_security_group_ids" {
      keep_null = false

      split "azurerm_network_interface_application_security_group_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}|${_ELEMENT}"
        if_exists = "remove"

        add {
          network_interface_id          = _PARENT.id
          application_security_group_id = _ELEMENT
        }
      }
    }

    attribute "ip_configuration.load_balancer_backend_address_pools_ids" {
      keep_null = false

      split "azurerm_network_interface_backend_address_pool_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}/ipConfigurations/${_RESOURCE.ip_configuration.name}|${_ELEMENT}"
        if_exists = "remove"

        add {
          network_interface_id    = _PARENT.id
          ip_configuration_name   = _BLOCK.name
          backend_address_pool_id = _ELEMENT
        }
      }
    }

    attribute "ip_configuration.load_balancer_inbound_nat_rules_ids" {
      keep_null = false

      split "azurerm_network_interface_nat_rule_association" {
        for_each  = _VALUE
        import_id = "${_RESOURCE.id}/ipConfigurations/${_RESOURCE.ip_configuration.name}|${_ELEMENT}"
        if_exists = "remove"

        add {
          network_interface_id  = _PARENT.id
          ip_configuration_name = _BLOCK.name
          nat_rule_id           = _ELEMENT
        }
      }
    }
  }

  resource "azurerm_storage_account" {
    attribute "enable_advanced_threat_protection" {
      rename = "enabled"

      split "azurerm_advanced_threat_protection" {
        condition = _VALUE
        import_id = "${_RESOURCE.id}/providers/Microsoft.Security/advancedThreatProtectionSettings/default"

        add { target_resource_id = _PARENT.id }
      }
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_network_security_group" "parent" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_subnet" "example" {
        name                      = var.name
        network_security_group_id = azurerm_network_security_group.parent.id
        route_table_id            = var.route_table_id
        address_prefix            = var.address_prefix
        resource_group_name       = var.resource_group_name
        virtual_network_name      = var.virtual_network_name
      }

      resource "azurerm_network_interface" "example" {
        name                      = var.name
        network_security_group_id = var.network_security_group_id
        location                  = var.location
        resource_group_name       = var.resource_group_name

        ip_configuration {
          name                                          = "primary"
          application_gateway_backend_address_pools_ids = [var.backend_address_pool_id]
          application_security_group_ids                = [var.application_security_group_id]
          load_balancer_backend_address_pools_ids       = [var.backend_address_pool_id]
          load_balancer_inbound_nat_rules_ids           = [var.nat_rule_id]
          private_ip_address_allocation                 = var.private_ip_address_allocation
        }
      }

      resource "azurerm_storage_account" "example" {
        name                              = var.name
        enable_advanced_threat_protection = true
        account_replication_type          = var.account_replication_type
        account_tier                      = var.account_tier
        location                          = var.location
        resource_group_name               = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_network_security_group" "parent" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_subnet" "example" {
        name                 = var.name
        address_prefix       = var.address_prefix
        resource_group_name  = var.resource_group_name
        virtual_network_name = var.virtual_network_name
      }

      resource "azurerm_subnet_route_table_association" "example" {
        count = var.route_table_id != null ? 1 : 0

        subnet_id      = azurerm_subnet.example.id
        route_table_id = var.route_table_id
      }

      resource "azurerm_subnet_network_security_group_association" "example" {
        subnet_id                 = azurerm_subnet.example.id
        network_security_group_id = azurerm_network_security_group.parent.id
      }

      resource "azurerm_network_interface" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        ip_configuration {
          name                          = "primary"
          private_ip_address_allocation = var.private_ip_address_allocation
        }
      }

      resource "azurerm_network_interface_nat_rule_association" "example" {
        network_interface_id  = azurerm_network_interface.example.id
        ip_configuration_name = "primary"
        nat_rule_id           = var.nat_rule_id
      }

      resource "azurerm_network_interface_backend_address_pool_association" "example" {
        network_interface_id    = azurerm_network_interface.example.id
        ip_configuration_name   = "primary"
        backend_address_pool_id = var.backend_address_pool_id
      }

      resource "azurerm_network_interface_application_security_group_association" "example" {
        network_interface_id          = azurerm_network_interface.example.id
        application_security_group_id = var.application_security_group_id
      }

      resource "azurerm_network_interface_security_group_association" "example" {
        count = var.network_security_group_id != null ? 1 : 0

        network_interface_id      = azurerm_network_interface.example.id
        network_security_group_id = var.network_security_group_id
      }

      resource "azurerm_network_interface_application_gateway_backend_address_pool_association" "example" {
        network_interface_id    = azurerm_network_interface.example.id
        ip_configuration_name   = "primary"
        backend_address_pool_id = var.backend_address_pool_id
      }

      resource "azurerm_storage_account" "example" {
        name                     = var.name
        account_replication_type = var.account_replication_type
        account_tier             = var.account_tier
        location                 = var.location
        resource_group_name      = var.resource_group_name
      }

      resource "azurerm_advanced_threat_protection" "example" {
        target_resource_id = azurerm_storage_account.example.id
        enabled            = true
      }
    HCL
  }
}
