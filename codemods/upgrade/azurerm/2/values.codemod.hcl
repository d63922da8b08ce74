# Values that became case-sensitive in azurerm 2.
codemod "azurerm-2-values" {
  url            = "https://registry.terraform.io/providers/hashicorp/azurerm/2.0.0/docs/guides/2.0-upgrade-guide"
  safety         = "safe"
  only_constants = true

  resource "azurerm_application_gateway" {
    attribute "request_routing_rule.rule_type" {
      recase    = ["Basic", "PathBasedRouting"]
      keep_null = false
    }
  }

  resource "azurerm_application_insights" {
    attribute "application_type" {
      recase         = ["web", "other", "java", "MobileCenter", "phone", "store", "ios", "Node.JS"]
      only_constants = false
      keep_null      = false
    }
  }

  resource "azurerm_iothub" {
    attribute "sku.name" {
      recase    = ["B1", "B2", "B3", "F1", "S1", "S2", "S3"]
      keep_null = false
    }
  }

  resource "azurerm_iothub_dps" {
    attribute "sku.name" {
      recase    = ["S1"]
      keep_null = false
    }
  }

  resource "azurerm_key_vault" {
    attribute "sku_name" {
      recase    = ["standard", "premium"]
      keep_null = false
    }
  }

  resource "azurerm_managed_disk" {
    attribute "create_option" {
      recase    = ["Copy", "Empty", "FromImage", "Import", "ImportSecure", "Restore", "Upload"]
      keep_null = false
    }

    attribute "storage_account_type" {
      recase = [
        "Standard_LRS", "StandardSSD_ZRS", "Premium_LRS", "PremiumV2_LRS", "Premium_ZRS", "StandardSSD_LRS",
        "UltraSSD_LRS",
      ]
      keep_null = false
    }
  }

  resource "azurerm_maps_account" {
    attribute "sku_name" {
      recase    = ["S0", "S1", "G2"]
      keep_null = false
    }
  }

  resource "azurerm_netapp_pool" {
    attribute "service_level" {
      recase    = ["Premium", "Standard", "Ultra", "Flexible"]
      keep_null = false
    }
  }

  resource "azurerm_policy_definition" {
    attribute "mode" {
      recase = [
        "All", "Indexed", "Microsoft.ContainerService.Data", "Microsoft.CustomerLockbox.Data",
        "Microsoft.DataCatalog.Data", "Microsoft.KeyVault.Data", "Microsoft.Kubernetes.Data",
        "Microsoft.MachineLearningServices.Data", "Microsoft.Network.Data", "Microsoft.Synapse.Data",
      ]
      keep_null = false
    }
  }

  resource "azurerm_storage_blob" {
    attribute "type" {
      recase    = ["Append", "Block", "Page"]
      keep_null = false
    }
  }

  resource "azurerm_public_ip" {
    attribute "allocation_method" {
      recase    = ["Static", "Dynamic"]
      keep_null = false
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        request_routing_rule {
          name               = var.name
          rule_type          = "basic"
          http_listener_name = var.http_listener_name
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

        sku {
          name = var.name
          tier = var.tier
        }
      }

      resource "azurerm_application_insights" "example" {
        name                = var.name
        application_type    = "WEB"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = "b1"
          capacity = var.capacity
        }
      }

      resource "azurerm_iothub_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = "s1"
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        sku_name            = "STANDARD"
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        create_option        = "copy"
        storage_account_type = "standard_lrs"
        location             = var.location
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_maps_account" "example" {
        name                = var.name
        sku_name            = "s0"
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_netapp_pool" "example" {
        name                = var.name
        service_level       = "premium"
        account_name        = var.account_name
        location            = var.location
        resource_group_name = var.resource_group_name
        size_in_tb          = var.size_in_tb
      }
    HCL

    after = <<-HCL
      resource "azurerm_application_gateway" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        request_routing_rule {
          name               = var.name
          rule_type          = "Basic"
          http_listener_name = var.http_listener_name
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

        sku {
          name = var.name
          tier = var.tier
        }
      }

      resource "azurerm_application_insights" "example" {
        name                = var.name
        application_type    = "web"
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iothub" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = "B1"
          capacity = var.capacity
        }
      }

      resource "azurerm_iothub_dps" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          name     = "S1"
          capacity = var.capacity
        }
      }

      resource "azurerm_key_vault" "example" {
        name                = var.name
        sku_name            = "standard"
        location            = var.location
        resource_group_name = var.resource_group_name
        tenant_id           = var.tenant_id
      }

      resource "azurerm_managed_disk" "example" {
        name                 = var.name
        create_option        = "Copy"
        storage_account_type = "Standard_LRS"
        location             = var.location
        resource_group_name  = var.resource_group_name
      }

      resource "azurerm_maps_account" "example" {
        name                = var.name
        sku_name            = "S0"
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_netapp_pool" "example" {
        name                = var.name
        service_level       = "Premium"
        account_name        = var.account_name
        location            = var.location
        resource_group_name = var.resource_group_name
        size_in_tb          = var.size_in_tb
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_policy_definition" "example" {
        name         = var.name
        mode         = "all"
        display_name = var.display_name
        policy_type  = var.policy_type
      }

      resource "azurerm_storage_blob" "example" {
        name                   = var.name
        type                   = "append"
        storage_account_name   = var.storage_account_name
        storage_container_name = var.storage_container_name
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        allocation_method   = "static"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL

    after = <<-HCL
      resource "azurerm_policy_definition" "example" {
        name         = var.name
        mode         = "All"
        display_name = var.display_name
        policy_type  = var.policy_type
      }

      resource "azurerm_storage_blob" "example" {
        name                   = var.name
        type                   = "Append"
        storage_account_name   = var.storage_account_name
        storage_container_name = var.storage_container_name
      }

      resource "azurerm_public_ip" "example" {
        name                = var.name
        allocation_method   = "Static"
        location            = var.location
        resource_group_name = var.resource_group_name
      }
    HCL
  }
}
