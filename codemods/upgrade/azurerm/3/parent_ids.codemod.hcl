# Arguments that named a parent resource, and now hold its ID.
codemod "azurerm-3-parent-ids" {
  url    = "https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/3.0-upgrade-guide"
  safety = "safe"

  resource "azurerm_data_factory_dataset_*" "azurerm_data_factory_integration_runtime_*" "azurerm_data_factory_linked_service_*" "azurerm_data_factory_pipeline" "azurerm_data_factory_trigger_schedule" {
    attribute "data_factory_name" {
      rename      = "data_factory_id"
      id_of       = "azurerm_data_factory"
      also_remove = ["resource_group_name"]

      data_source "azurerm_data_factory" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }

    attribute "resource_group_name" {
      when   = absent(_BLOCK.data_factory_name)
      remove = true
    }
  }

  resource "azurerm_iothub_endpoint_eventhub" "azurerm_iothub_endpoint_servicebus_queue" "azurerm_iothub_endpoint_servicebus_topic" "azurerm_iothub_endpoint_storage_container" {
    attribute "iothub_name" {
      rename = "iothub_id"
      id_of  = "azurerm_iothub"

      data_source "azurerm_iothub" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_servicebus_namespace_authorization_rule" "azurerm_servicebus_namespace_network_rule_set" {
    attribute "namespace_name" {
      rename      = "namespace_id"
      id_of       = "azurerm_servicebus_namespace"
      also_remove = ["resource_group_name"]

      data_source "azurerm_servicebus_namespace" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_servicebus_queue_authorization_rule" {
    attribute "queue_name" {
      rename      = "queue_id"
      id_of       = "azurerm_servicebus_queue"
      also_remove = ["namespace_name", "resource_group_name"]

      data_source "azurerm_servicebus_queue" {
        name                = _VALUE
        namespace_name      = _BLOCK.namespace_name
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_servicebus_subscription" "azurerm_servicebus_topic_authorization_rule" {
    attribute "topic_name" {
      rename      = "topic_id"
      id_of       = "azurerm_servicebus_topic"
      also_remove = ["namespace_name", "resource_group_name"]

      data_source "azurerm_servicebus_topic" {
        name                = _VALUE
        namespace_name      = _BLOCK.namespace_name
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_servicebus_subscription_rule" {
    attribute "subscription_name" {
      rename      = "subscription_id"
      id_of       = "azurerm_servicebus_subscription"
      also_remove = ["topic_name", "namespace_name", "resource_group_name"]

      data_source "azurerm_servicebus_subscription" {
        name                = _VALUE
        topic_name          = _BLOCK.topic_name
        namespace_name      = _BLOCK.namespace_name
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  resource "azurerm_storage_account_network_rules" {
    attribute "storage_account_name" {
      rename      = "storage_account_id"
      id_of       = "azurerm_storage_account"
      also_remove = ["resource_group_name"]

      data_source "azurerm_storage_account" {
        name                = _VALUE
        resource_group_name = _BLOCK.resource_group_name
      }
    }
  }

  example {
    before = <<-HCL
      resource "azurerm_servicebus_namespace" "example" {
        name                = "example"
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = "Standard"
      }

      resource "azurerm_servicebus_topic" "example" {
        for_each            = toset(["orders", "invoices"])
        name                = each.key
        resource_group_name = var.resource_group_name
        namespace_name      = azurerm_servicebus_namespace.example.name
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                = "audit"
        resource_group_name = var.resource_group_name
        namespace_name      = azurerm_servicebus_namespace.example.name
        topic_name          = azurerm_servicebus_topic.example["orders"].name
        max_delivery_count  = 1
      }
    HCL

    after = <<-HCL
      resource "azurerm_servicebus_namespace" "example" {
        name                = "example"
        location            = var.location
        resource_group_name = var.resource_group_name
        sku                 = "Standard"
      }

      resource "azurerm_servicebus_topic" "example" {
        for_each     = toset(["orders", "invoices"])
        name         = each.key
        namespace_id = azurerm_servicebus_namespace.example.id
      }

      resource "azurerm_servicebus_subscription" "example" {
        name               = "audit"
        topic_id           = azurerm_servicebus_topic.example["orders"].id
        max_delivery_count = 1
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "azurerm_data_factory_dataset_azure_blob" "example" {
        name                = var.name
        data_factory_name   = var.data_factory_name
        resource_group_name = var.resource_group_name
        linked_service_name = var.linked_service_name
      }

      resource "azurerm_data_factory_dataset_azure_blob" "example_2" {
        name                = var.name
        data_factory_id     = var.data_factory_id
        linked_service_name = var.linked_service_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_iothub_endpoint_eventhub" "example" {
        name                = var.name
        iothub_name         = var.iothub_name
        connection_string   = var.connection_string
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name                = var.name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue_authorization_rule" "example" {
        name                = var.name
        queue_name          = var.queue_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_subscription" "example" {
        name                = var.name
        topic_name          = var.topic_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
        max_delivery_count  = var.max_delivery_count
      }

      resource "azurerm_servicebus_subscription_rule" "example" {
        name                = var.name
        subscription_name   = var.subscription_name
        topic_name          = var.topic_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
        filter_type         = var.filter_type
      }

      resource "azurerm_storage_account_network_rules" "example" {
        storage_account_name = var.storage_account_name
        resource_group_name  = var.resource_group_name
        default_action       = var.default_action
      }
    HCL

    after = <<-HCL
      resource "azurerm_data_factory_dataset_azure_blob" "example" {
        name                = var.name
        data_factory_id     = data.azurerm_data_factory.example.id
        linked_service_name = var.linked_service_name
      }

      data "azurerm_data_factory" "example" {
        name                = var.data_factory_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_data_factory_dataset_azure_blob" "example_2" {
        name                = var.name
        data_factory_id     = var.data_factory_id
        linked_service_name = var.linked_service_name
      }

      resource "azurerm_iothub_endpoint_eventhub" "example" {
        name                = var.name
        iothub_id           = data.azurerm_iothub.example.id
        connection_string   = var.connection_string
        resource_group_name = var.resource_group_name
      }

      data "azurerm_iothub" "example" {
        name                = var.iothub_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue" "example" {
        name         = var.name
        namespace_id = data.azurerm_servicebus_namespace.example.id
      }

      data "azurerm_servicebus_namespace" "example" {
        name                = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_queue_authorization_rule" "example" {
        name     = var.name
        queue_id = data.azurerm_servicebus_queue.example.id
      }

      data "azurerm_servicebus_queue" "example" {
        name                = var.queue_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_subscription" "example" {
        name               = var.name
        topic_id           = data.azurerm_servicebus_topic.example.id
        max_delivery_count = var.max_delivery_count
      }

      data "azurerm_servicebus_topic" "example" {
        name                = var.topic_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_servicebus_subscription_rule" "example" {
        name            = var.name
        subscription_id = data.azurerm_servicebus_subscription.example.id
        filter_type     = var.filter_type
      }

      data "azurerm_servicebus_subscription" "example" {
        name                = var.subscription_name
        topic_name          = var.topic_name
        namespace_name      = var.namespace_name
        resource_group_name = var.resource_group_name
      }

      resource "azurerm_storage_account_network_rules" "example" {
        storage_account_id = data.azurerm_storage_account.example.id
        default_action     = var.default_action
      }

      data "azurerm_storage_account" "example" {
        name                = var.storage_account_name
        resource_group_name = var.resource_group_name
      }
    HCL
  }
}
