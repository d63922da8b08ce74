# Inline blocks that azurerm 4 moved to resources of their own.
codemod "azurerm-4-splits" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_api_management" {
    block "policy" {
      flatten = true

      split "azurerm_api_management_policy" {
        import_id = _RESOURCE.id

        add { api_management_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_container_app" {
    block "ingress.custom_domain" {
      flatten = true
      safety  = "unsafe"

      attribute "certificate_id" { rename = "container_app_environment_certificate_id" }
      attribute "certificate_binding_type" { default = "Disabled" }

      split "azurerm_container_app_custom_domain" {
        import_id = "${_RESOURCE.id}/customDomainName/${_RESOURCE.ingress.custom_domain.name}"

        add { container_app_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_nginx_deployment" {
    block "configuration" {
      flatten = true

      split "azurerm_nginx_configuration" {
        import_id = "${_RESOURCE.id}/configurations/default"

        add { nginx_deployment_id = _PARENT.id }
      }
    }
  }

  resource "azurerm_synapse_workspace" {
    block "aad_admin" {
      flatten = true

      split "azurerm_synapse_workspace_aad_admin" {
        import_id = "${_RESOURCE.id}/administrators/activeDirectory"

        add { synapse_workspace_id = _PARENT.id }
      }
    }

    block "sql_aad_admin" {
      flatten = true

      split "azurerm_synapse_workspace_sql_aad_admin" {
        import_id = "${_RESOURCE.id}/sqlAdministrators/activeDirectory"

        add { synapse_workspace_id = _PARENT.id }
      }
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name

        policy {
          xml_content = var.xml_content
        }
      }

      resource "azurerm_container_app" "example" {
        name                         = var.name
        container_app_environment_id = var.container_app_environment_id
        resource_group_name          = var.resource_group_name
        revision_mode                = var.revision_mode

        ingress {
          target_port = var.target_port

          custom_domain {
            name           = var.name
            certificate_id = var.certificate_id
          }

          traffic_weight {
            latest_revision = true
            percentage      = var.percentage
          }
        }

        template {
          container {
            name   = var.name
            cpu    = var.cpu
            image  = var.image
            memory = var.memory
          }
        }
      }

      resource "azurerm_nginx_deployment" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku

        configuration {
          root_file    = "/etc/nginx/nginx.conf"
          package_data = var.package_data
        }
      }

      resource "azurerm_synapse_workspace" "example" {
        name                                 = var.name
        location                             = var.location
        resource_group_name                  = var.resource_group_name
        storage_data_lake_gen2_filesystem_id = var.storage_data_lake_gen2_filesystem_id

        aad_admin {
          login     = var.login
          object_id = var.object_id
          tenant_id = var.tenant_id
        }

        sql_aad_admin {
          login     = var.login
          object_id = var.object_id
          tenant_id = var.tenant_id
        }
      }
    HCL

    after = <<-HCL
      resource "azurerm_api_management" "example" {
        name                = var.name
        location            = var.location
        publisher_email     = var.publisher_email
        publisher_name      = var.publisher_name
        resource_group_name = var.resource_group_name
        sku_name            = var.sku_name
      }

      resource "azurerm_api_management_policy" "example" {
        api_management_id = azurerm_api_management.example.id
        xml_content       = var.xml_content
      }

      resource "azurerm_container_app" "example" {
        name                         = var.name
        container_app_environment_id = var.container_app_environment_id
        resource_group_name          = var.resource_group_name
        revision_mode                = var.revision_mode

        ingress {
          target_port = var.target_port

          traffic_weight {
            latest_revision = true
            percentage      = var.percentage
          }
        }

        template {
          container {
            name   = var.name
            cpu    = var.cpu
            image  = var.image
            memory = var.memory
          }
        }
      }

      resource "azurerm_container_app_custom_domain" "example" {
        container_app_id                         = azurerm_container_app.example.id
        name                                     = var.name
        container_app_environment_certificate_id = var.certificate_id
        certificate_binding_type                 = "Disabled"
      }

      resource "azurerm_nginx_deployment" "example" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = var.sku
      }

      resource "azurerm_nginx_configuration" "example" {
        nginx_deployment_id = azurerm_nginx_deployment.example.id
        root_file           = "/etc/nginx/nginx.conf"
        package_data        = var.package_data
      }

      resource "azurerm_synapse_workspace" "example" {
        name                                 = var.name
        location                             = var.location
        resource_group_name                  = var.resource_group_name
        storage_data_lake_gen2_filesystem_id = var.storage_data_lake_gen2_filesystem_id
      }

      resource "azurerm_synapse_workspace_sql_aad_admin" "example" {
        synapse_workspace_id = azurerm_synapse_workspace.example.id
        login                = var.login
        object_id            = var.object_id
        tenant_id            = var.tenant_id
      }

      resource "azurerm_synapse_workspace_aad_admin" "example" {
        synapse_workspace_id = azurerm_synapse_workspace.example.id
        login                = var.login
        object_id            = var.object_id
        tenant_id            = var.tenant_id
      }
    HCL
  }
}
