# The App Service types that azurerm 3 deprecated. azurerm 4 still has them, so an app is converted only where
# its configuration shows the operating system.
codemod "azurerm-3-app-service" {
  url             = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety          = "unsafe"
  only_when_older = true
  help            = "the new types have other defaults, so review the plan"

  resource "azurerm_app_service_plan" {
    change_type "azurerm_service_plan" {
      import_id = replace(_RESOURCE.id, "serverfarms", "serverFarms")

      add { os_type = _BLOCK.is_xenon ? "WindowsContainer" : _BLOCK.reserved ? "Linux" : "Windows" }
      attribute "kind" { remove = true }
      attribute "reserved" { remove = true }
      attribute "is_xenon" { remove = true }

      block "sku" {
        attribute "tier" { remove = true }

        replace_with {
          sku_name     = _VALUE.size
          worker_count = _VALUE.capacity
        }
      }

      attribute "sku_name" {
        recase = [
          "B1", "B2", "B3", "S1", "S2", "S3", "Y1", "EP1", "EP2", "EP3", "FC1", "F1", "I1", "I2", "I3", "I1v2",
          "I2v2", "I3v2", "I4v2", "I5v2", "I6v2", "I1mv2", "I2mv2", "I3mv2", "I4mv2", "I5mv2", "P1v2", "P2v2",
          "P3v2", "P0v3", "P1v3", "P2v3", "P3v3", "P1mv3", "P2mv3", "P3mv3", "P4mv3", "P5mv3", "P0v4", "P1v4",
          "P2v4", "P3v4", "P1mv4", "P2mv4", "P3mv4", "P4mv4", "P5mv4", "D1", "SHARED", "WS1", "WS2", "WS3",
        ]
        keep_null = false
        match     = _SIZE

        where "_SIZE" { regex = "^\"[^$]*$" }
      }

      attribute "per_site_scaling" { rename = "per_site_scaling_enabled" }
      attribute "zone_redundant" { rename = "zone_balancing_enabled" }
      read "sku.size" { move_to = "sku_name" }
      read "sku.capacity" { move_to = "worker_count" }
    }
  }

  data "azurerm_app_service_plan" {
    change_type "azurerm_service_plan" {
      read "sku.size" { move_to = "sku_name" }
      read "per_site_scaling" { rename = "per_site_scaling_enabled" }
      read "zone_redundant" { rename = "zone_balancing_enabled" }
    }
  }

  resource "azurerm_app_service" {
    change_type "azurerm_linux_web_app" {
      when = (
        absent(_RESOURCE.source_control)
        && absent(_RESOURCE.auth_settings.additional_login_params)
        && absent(_RESOURCE.site_config.java_version)
        && absent(_RESOURCE.site_config.dotnet_framework_version)
        && absent(_RESOURCE.site_config.ip_restriction)
        && absent(_RESOURCE.site_config.scm_ip_restriction)
        && absent(_RESOURCE.backup)
        && absent(_RESOURCE.logs)
        && absent(_RESOURCE.site_config.auto_swap_slot_name)
        && absent(_RESOURCE.site_config.java_container)
        && absent(_RESOURCE.site_config.php_version)
        && absent(_RESOURCE.site_config.python_version)
        && absent(_RESOURCE.site_config.scm_type)
        && absent(_RESOURCE.site_config.acr_user_managed_identity_client_id)
        && matches(_RESOURCE.site_config.linux_fx_version, "(?i)^(dotnetcore\\|(3\\.1|[5-9]\\.0)|node\\|(1[2468]|2[02])-lts|php\\|(7\\.4|8\\.[0-4])|python\\|3\\.([7-9]|1[0-3]))$")
      )

      attribute "app_service_plan_id" { rename = "service_plan_id" }
      attribute "client_cert_mode" { rename = "client_certificate_mode" }

      in "site_config" {
        attribute "min_tls_version" { rename = "minimum_tls_version" }
        attribute "use_32_bit_worker_process" { rename = "use_32_bit_worker" }
      }

      attribute "client_cert_enabled" { rename = "client_certificate_enabled" }

      attribute "site_config.linux_fx_version" {
        replace_with {
          application_stack {
            dotnet_version = startswith(lower(_VALUE), "dotnet") ? split("|", _VALUE)[1] : null
            node_version   = startswith(lower(_VALUE), "node") ? split("|", _VALUE)[1] : null
            php_version    = startswith(lower(_VALUE), "php") ? split("|", _VALUE)[1] : null
            python_version = startswith(lower(_VALUE), "python") ? split("|", _VALUE)[1] : null
          }
        }
      }

      in "site_config" {
        attribute "always_on" { default = false }
        attribute "number_of_workers" { rename = "worker_count" }
        attribute "acr_use_managed_identity_credentials" { rename = "container_registry_use_managed_identity" }
      }

      read "default_site_hostname" { rename = "default_hostname" }
      read "site_credential.username" { rename = "name" }
    }
  }

  resource "azurerm_app_service_slot" {
    change_type "azurerm_linux_web_app_slot" {
      when = (
        absent(_RESOURCE.source_control)
        && absent(_RESOURCE.auth_settings.additional_login_params)
        && absent(_RESOURCE.site_config.java_version)
        && absent(_RESOURCE.site_config.dotnet_framework_version)
        && absent(_RESOURCE.site_config.ip_restriction)
        && absent(_RESOURCE.site_config.scm_ip_restriction)
        && absent(_RESOURCE.backup)
        && absent(_RESOURCE.logs)
        && absent(_RESOURCE.site_config.auto_swap_slot_name)
        && absent(_RESOURCE.site_config.java_container)
        && absent(_RESOURCE.site_config.php_version)
        && absent(_RESOURCE.site_config.python_version)
        && absent(_RESOURCE.site_config.scm_type)
        && absent(_RESOURCE.site_config.acr_user_managed_identity_client_id)
        && matches(_RESOURCE.site_config.linux_fx_version, "(?i)^(dotnetcore\\|(3\\.1|[5-9]\\.0)|node\\|(1[2468]|2[02])-lts|php\\|(7\\.4|8\\.[0-4])|python\\|3\\.([7-9]|1[0-3]))$")
      )

      attribute "app_service_name" {
        rename      = "app_service_id"
        id_of       = ["azurerm_app_service", "azurerm_windows_web_app", "azurerm_linux_web_app"]
        also_remove = ["resource_group_name", "location", "app_service_plan_id"]
      }

      in "site_config" {
        attribute "min_tls_version" { rename = "minimum_tls_version" }
        attribute "use_32_bit_worker_process" { rename = "use_32_bit_worker" }
      }

      attribute "site_config.linux_fx_version" {
        replace_with {
          application_stack {
            dotnet_version = startswith(lower(_VALUE), "dotnet") ? split("|", _VALUE)[1] : null
            node_version   = startswith(lower(_VALUE), "node") ? split("|", _VALUE)[1] : null
            php_version    = startswith(lower(_VALUE), "php") ? split("|", _VALUE)[1] : null
            python_version = startswith(lower(_VALUE), "python") ? split("|", _VALUE)[1] : null
          }
        }
      }

      in "site_config" {
        attribute "always_on" { default = false }
        attribute "number_of_workers" { rename = "worker_count" }
        attribute "acr_use_managed_identity_credentials" { rename = "container_registry_use_managed_identity" }
      }

      read "default_site_hostname" { rename = "default_hostname" }
      read "site_credential.username" { rename = "name" }
    }
  }

  resource "azurerm_function_app" {
    change_type "azurerm_linux_function_app" {
      when = (
        absent(_RESOURCE.source_control)
        && absent(_RESOURCE.auth_settings.additional_login_params)
        && absent(_RESOURCE.site_config.java_version)
        && absent(_RESOURCE.site_config.dotnet_framework_version)
        && absent(_RESOURCE.site_config.ip_restriction)
        && absent(_RESOURCE.site_config.scm_ip_restriction)
        && absent(_RESOURCE.site_config.linux_fx_version)
        && absent(_RESOURCE.site_config.scm_type)
        && absent(_RESOURCE.site_config.auto_swap_slot_name)
        && absent(_RESOURCE.app_settings.FUNCTIONS_WORKER_RUNTIME)
        && absent(_RESOURCE.storage_connection_string)
        && absent(_RESOURCE.client_affinity_enabled)
        && _RESOURCE.os_type == "linux"
      )

      attribute "app_service_plan_id" { rename = "service_plan_id" }
      attribute "client_cert_mode" { rename = "client_certificate_mode" }

      add {
        site_config {}
      }

      in "site_config" {
        attribute "min_tls_version" { rename = "minimum_tls_version" }
        attribute "use_32_bit_worker_process" { rename = "use_32_bit_worker" }
      }

      attribute "os_type" { remove = true }
      attribute "version" { default = "~1" }
      attribute "version" { rename = "functions_extension_version" }
      attribute "enable_builtin_logging" { rename = "builtin_logging_enabled" }
      read "site_credential.username" { rename = "name" }
    }
  }

  resource "azurerm_function_app" {
    change_type "azurerm_windows_function_app" {
      when = (
        absent(_RESOURCE.source_control)
        && absent(_RESOURCE.auth_settings.additional_login_params)
        && absent(_RESOURCE.site_config.java_version)
        && absent(_RESOURCE.site_config.dotnet_framework_version)
        && absent(_RESOURCE.site_config.ip_restriction)
        && absent(_RESOURCE.site_config.scm_ip_restriction)
        && absent(_RESOURCE.site_config.linux_fx_version)
        && absent(_RESOURCE.site_config.scm_type)
        && absent(_RESOURCE.site_config.auto_swap_slot_name)
        && absent(_RESOURCE.app_settings.FUNCTIONS_WORKER_RUNTIME)
        && absent(_RESOURCE.storage_connection_string)
        && absent(_RESOURCE.client_affinity_enabled)
        && absent(_RESOURCE.os_type)
      )

      attribute "app_service_plan_id" { rename = "service_plan_id" }
      attribute "client_cert_mode" { rename = "client_certificate_mode" }

      add {
        site_config {}
      }

      in "site_config" {
        attribute "min_tls_version" { rename = "minimum_tls_version" }
        attribute "use_32_bit_worker_process" { rename = "use_32_bit_worker" }
      }

      attribute "version" { default = "~1" }
      attribute "version" { rename = "functions_extension_version" }
      attribute "enable_builtin_logging" { rename = "builtin_logging_enabled" }
      read "site_credential.username" { rename = "name" }
    }
  }

  resource "azurerm_app_service_source_control_token" {
    change_type "azurerm_source_control_token" {
      import_id = "/providers/Microsoft.Web/sourceControls/${replace(_RESOURCE.type, "BitBucket", "Bitbucket")}"

      attribute "type" {
        recase    = ["Bitbucket"]
        keep_null = false
      }
    }
  }

  resource "azurerm_app_service_active_slot" {
    change_type "azurerm_web_app_active_slot" {
      attribute "app_service_slot_name" {
        rename      = "slot_id"
        id_of       = ["azurerm_app_service_slot", "azurerm_linux_web_app_slot"]
        also_remove = ["resource_group_name", "app_service_name"]
      }
    }
  }

  resource "azurerm_app_service_hybrid_connection" {
    change_type "azurerm_web_app_hybrid_connection" {
      attribute "app_service_name" {
        rename      = "web_app_id"
        id_of       = ["azurerm_app_service", "azurerm_linux_web_app"]
        also_remove = ["resource_group_name"]
      }
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_app_service_plan" "example" {
        name                = var.name
        per_site_scaling    = true
        zone_redundant      = true
        kind                = "Linux"
        reserved            = true
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          size     = "s1"
          capacity = 2
          tier     = var.tier
        }
      }

      output "app_service_plan" {
        sensitive = true
        value = [
          azurerm_app_service_plan.example.sku[0].size,
          azurerm_app_service_plan.example.sku[0].capacity,
        ]
      }

      resource "azurerm_app_service_plan" "example_2" {
        name                = var.name
        is_xenon            = true
        location            = var.location
        resource_group_name = var.resource_group_name

        sku {
          size = "P1v3"
          tier = var.tier
        }
      }

      data "azurerm_app_service_plan" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_app_service_plan" {
        sensitive = true
        value = [
          data.azurerm_app_service_plan.existing.sku[0].size,
          data.azurerm_app_service_plan.existing.per_site_scaling,
          data.azurerm_app_service_plan.existing.zone_redundant,
        ]
      }

      resource "azurerm_app_service" "example" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        client_cert_mode    = "Required"
        client_cert_enabled = true
        location            = var.location
        resource_group_name = var.resource_group_name

        site_config {
          min_tls_version                      = var.min_tls_version
          use_32_bit_worker_process            = true
          linux_fx_version                     = "NODE|18-lts"
          number_of_workers                    = var.number_of_workers
          acr_use_managed_identity_credentials = true
        }
      }

      output "app_service" {
        sensitive = true
        value = [
          azurerm_app_service.example.default_site_hostname,
          azurerm_app_service.example.site_credential[0].username,
        ]
      }

      resource "azurerm_app_service" "parent" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_app_service_slot" "example" {
        name                = var.name
        app_service_name    = azurerm_app_service.parent.name
        resource_group_name = var.resource_group_name
        location            = var.location
        app_service_plan_id = var.app_service_plan_id

        site_config {
          min_tls_version                      = var.min_tls_version
          use_32_bit_worker_process            = true
          linux_fx_version                     = "NODE|18-lts"
          number_of_workers                    = var.number_of_workers
          acr_use_managed_identity_credentials = true
        }
      }

      output "app_service_slot" {
        sensitive = true
        value = [
          azurerm_app_service_slot.example.default_site_hostname,
          azurerm_app_service_slot.example.site_credential[0].username,
        ]
      }

      resource "azurerm_function_app" "example" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        client_cert_mode           = "Required"
        os_type                    = "linux"
        version                    = var.app_version
        enable_builtin_logging     = true
        storage_account_name       = var.storage_account_name
        storage_account_access_key = var.access_key
        location                   = var.location
        resource_group_name        = var.resource_group_name

        site_config {
          min_tls_version           = var.min_tls_version
          use_32_bit_worker_process = true
        }
      }

      output "function_app" {
        sensitive = true
        value = [
          azurerm_function_app.example.site_credential[0].username,
        ]
      }

      resource "azurerm_function_app" "example_2" {
        name                       = var.name
        storage_account_name       = var.storage_account_name
        storage_account_access_key = var.access_key
        os_type                    = "linux"
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_function_app" "example_3" {
        name                       = var.name
        app_service_plan_id        = var.app_service_plan_id
        client_cert_mode           = "Required"
        version                    = var.app_version
        enable_builtin_logging     = true
        storage_account_name       = var.storage_account_name
        storage_account_access_key = var.access_key
        location                   = var.location
        resource_group_name        = var.resource_group_name

        site_config {
          min_tls_version           = var.min_tls_version
          use_32_bit_worker_process = true
        }
      }

      output "function_app_3" {
        sensitive = true
        value = [
          azurerm_function_app.example_3.site_credential[0].username,
        ]
      }
    HCL

    after = <<-HCL
      resource "azurerm_service_plan" "example" {
        name                     = var.name
        per_site_scaling_enabled = true
        zone_balancing_enabled   = true
        location                 = var.location
        resource_group_name      = var.resource_group_name
        os_type                  = "Linux"

        sku_name     = "S1"
        worker_count = 2
      }

      output "app_service_plan" {
        sensitive = true
        value = [
          azurerm_service_plan.example.sku_name,
          azurerm_service_plan.example.worker_count,
        ]
      }

      resource "azurerm_service_plan" "example_2" {
        name                = var.name
        location            = var.location
        resource_group_name = var.resource_group_name
        os_type             = "WindowsContainer"

        sku_name = "P1v3"
      }

      data "azurerm_service_plan" "existing" {
        name                = var.name
        resource_group_name = var.resource_group_name
      }

      output "data_app_service_plan" {
        sensitive = true
        value = [
          data.azurerm_service_plan.existing.sku_name,
          data.azurerm_service_plan.existing.per_site_scaling_enabled,
          data.azurerm_service_plan.existing.zone_balancing_enabled,
        ]
      }

      resource "azurerm_linux_web_app" "example" {
        name                       = var.name
        service_plan_id            = var.app_service_plan_id
        client_certificate_mode    = "Required"
        client_certificate_enabled = true
        location                   = var.location
        resource_group_name        = var.resource_group_name

        site_config {
          minimum_tls_version                     = var.min_tls_version
          use_32_bit_worker                       = true
          worker_count                            = var.number_of_workers
          container_registry_use_managed_identity = true
          always_on                               = false

          application_stack {
            node_version = "18-lts"
          }
        }
      }

      output "app_service" {
        sensitive = true
        value = [
          azurerm_linux_web_app.example.default_hostname,
          azurerm_linux_web_app.example.site_credential[0].name,
        ]
      }

      resource "azurerm_app_service" "parent" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_linux_web_app_slot" "example" {
        name           = var.name
        app_service_id = azurerm_app_service.parent.id

        site_config {
          minimum_tls_version                     = var.min_tls_version
          use_32_bit_worker                       = true
          worker_count                            = var.number_of_workers
          container_registry_use_managed_identity = true
          always_on                               = false

          application_stack {
            node_version = "18-lts"
          }
        }
      }

      output "app_service_slot" {
        sensitive = true
        value = [
          azurerm_linux_web_app_slot.example.default_hostname,
          azurerm_linux_web_app_slot.example.site_credential[0].name,
        ]
      }

      resource "azurerm_linux_function_app" "example" {
        name                        = var.name
        service_plan_id             = var.app_service_plan_id
        client_certificate_mode     = "Required"
        functions_extension_version = var.app_version == null ? "~1" : var.app_version
        builtin_logging_enabled     = true
        storage_account_name        = var.storage_account_name
        storage_account_access_key  = var.access_key
        location                    = var.location
        resource_group_name         = var.resource_group_name

        site_config {
          minimum_tls_version = var.min_tls_version
          use_32_bit_worker   = true
        }
      }

      output "function_app" {
        sensitive = true
        value = [
          azurerm_linux_function_app.example.site_credential[0].name,
        ]
      }

      resource "azurerm_linux_function_app" "example_2" {
        name                        = var.name
        storage_account_name        = var.storage_account_name
        storage_account_access_key  = var.access_key
        service_plan_id             = var.app_service_plan_id
        location                    = var.location
        resource_group_name         = var.resource_group_name
        functions_extension_version = "~1"

        site_config {}
      }

      resource "azurerm_windows_function_app" "example_3" {
        name                        = var.name
        service_plan_id             = var.app_service_plan_id
        client_certificate_mode     = "Required"
        functions_extension_version = var.app_version == null ? "~1" : var.app_version
        builtin_logging_enabled     = true
        storage_account_name        = var.storage_account_name
        storage_account_access_key  = var.access_key
        location                    = var.location
        resource_group_name         = var.resource_group_name

        site_config {
          minimum_tls_version = var.min_tls_version
          use_32_bit_worker   = true
        }
      }

      output "function_app_3" {
        sensitive = true
        value = [
          azurerm_windows_function_app.example_3.site_credential[0].name,
        ]
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_function_app" "example" {
        name                       = var.name
        storage_account_name       = var.storage_account_name
        storage_account_access_key = var.access_key
        app_service_plan_id        = var.app_service_plan_id
        location                   = var.location
        resource_group_name        = var.resource_group_name
      }

      resource "azurerm_app_service_source_control_token" "example" {
        type  = "BitBucket"
        token = var.token
      }

      resource "azurerm_app_service_slot" "parent" {
        name                = var.name
        app_service_name    = var.app_service_name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_app_service_active_slot" "example" {
        app_service_slot_name = azurerm_app_service_slot.parent.name
        resource_group_name   = var.resource_group_name
        app_service_name      = var.app_service_name
      }

      resource "azurerm_app_service" "parent" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_app_service_hybrid_connection" "example" {
        app_service_name    = azurerm_app_service.parent.name
        resource_group_name = var.resource_group_name
        hostname            = var.hostname
        port                = var.port
        relay_id            = var.relay_id
      }
    HCL

    after = <<-HCL
      resource "azurerm_windows_function_app" "example" {
        name                        = var.name
        storage_account_name        = var.storage_account_name
        storage_account_access_key  = var.access_key
        service_plan_id             = var.app_service_plan_id
        location                    = var.location
        resource_group_name         = var.resource_group_name
        functions_extension_version = "~1"

        site_config {}
      }

      resource "azurerm_source_control_token" "example" {
        type  = "Bitbucket"
        token = var.token
      }

      resource "azurerm_app_service_slot" "parent" {
        name                = var.name
        app_service_name    = var.app_service_name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_web_app_active_slot" "example" {
        slot_id = azurerm_app_service_slot.parent.id
      }

      resource "azurerm_app_service" "parent" {
        name                = var.name
        app_service_plan_id = var.app_service_plan_id
        location            = var.location
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_web_app_hybrid_connection" "example" {
        web_app_id = azurerm_app_service.parent.id
        hostname   = var.hostname
        port       = var.port
        relay_id   = var.relay_id
      }
    HCL
  }
}
