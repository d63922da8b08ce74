codemod "google-6-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  safety = "safe"

  # A block with no settings may be a proxy for the caller's configuration, and must stay empty.
  provider "google" "google-beta" {
    attribute "add_terraform_attribution_label" {
      when = anytrue([
        present(_BLOCK.project), present(_BLOCK.region), present(_BLOCK.zone), present(_BLOCK.credentials),
        present(_BLOCK.access_token), present(_BLOCK.impersonate_service_account), present(_BLOCK.billing_project),
      ])
      default = false
    }
  }

  resource "google_active_directory_domain" "google_cloud_run_v2_job" "google_cloud_run_v2_service" "google_folder" "google_workflows_workflow" {
    attribute "deletion_protection" { default = false }
  }

  resource "google_redis_cluster" {
    attribute "deletion_protection_enabled" { default = false }
  }

  resource "google_workstations_workstation_config" {
    attribute "host.gce_instance.disable_ssh" { default = false }
  }

  resource "google_project" {
    sequence {
      when = present(_BLOCK.skip_delete)

      attribute "skip_delete" {
        rename    = "deletion_policy"
        value     = coalesce(_VALUE, false) ? "ABANDON" : "DELETE"
        keep_null = false
      }
    }

    attribute "deletion_policy" {
      when    = absent(_BLOCK.skip_delete)
      default = "DELETE"
    }

    read "skip_delete" { value = _OBJECT.deletion_policy == "ABANDON" }
  }

  example {
    before = <<-HCL
      provider "google" {
        region = "europe-west1"
      }

      resource "google_folder" "team" {
        display_name = "Team"
        parent       = var.parent
      }

      resource "google_project" "temporary" {
        name       = "Temporary"
        project_id = "example-temporary"
      }

      resource "google_project" "permanent" {
        name        = "Permanent"
        project_id  = "example-permanent"
        skip_delete = true
      }

      resource "google_redis_cluster" "cache" {
        name        = "cache"
        shard_count = 3
      }

      resource "google_workstations_workstation_config" "default" {
        workstation_config_id  = "default"
        workstation_cluster_id = "main"
        location               = "europe-west1"

        host {
          gce_instance {
            machine_type = "e2-standard-4"
          }
        }
      }

      output "is_permanent" {
        value = google_project.permanent.skip_delete
      }
    HCL

    after = <<-HCL
      provider "google" {
        region                          = "europe-west1"
        add_terraform_attribution_label = false
      }

      resource "google_folder" "team" {
        display_name        = "Team"
        parent              = var.parent
        deletion_protection = false
      }

      resource "google_project" "temporary" {
        name            = "Temporary"
        project_id      = "example-temporary"
        deletion_policy = "DELETE"
      }

      resource "google_project" "permanent" {
        name            = "Permanent"
        project_id      = "example-permanent"
        deletion_policy = "ABANDON"
      }

      resource "google_redis_cluster" "cache" {
        name                        = "cache"
        shard_count                 = 3
        deletion_protection_enabled = false
      }

      resource "google_workstations_workstation_config" "default" {
        workstation_config_id  = "default"
        workstation_cluster_id = "main"
        location               = "europe-west1"

        host {
          gce_instance {
            machine_type = "e2-standard-4"
            disable_ssh  = false
          }
        }
      }

      output "is_permanent" {
        value = google_project.permanent.deletion_policy == "ABANDON"
      }
    HCL
  }
}

codemod "google-6-backend-service" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  safety = "safe"

  resource "google_compute_backend_service" "google_compute_region_backend_service" {
    in "iap" {
      message = "`iap.enabled` is required; the block used to enable IAP"
      add { enabled = true }
    }

    in "outlier_detection" {
      message         = "the arguments of `outlier_detection` no longer have defaults"
      only_when_older = true

      add {
        consecutive_errors           = 5
        consecutive_gateway_failure  = 5
        enforcing_consecutive_errors = 100
        enforcing_success_rate       = 100
        max_ejection_percent         = 10
        success_rate_minimum_hosts   = 5
        success_rate_request_volume  = 100
        success_rate_stdev_factor    = 1900
      }
    }
  }

  resource "google_compute_region_backend_service" {
    attribute "connection_draining_timeout_sec" { default = 0 }
    attribute "backend.balancing_mode" { default = "CONNECTION" }
  }

  example {
    before = <<-HCL
      resource "google_compute_region_backend_service" "app" {
        name = "app"

        backend {
          group = var.group
        }

        iap {
          oauth2_client_id     = var.client_id
          oauth2_client_secret = var.client_secret
        }

        outlier_detection {
          consecutive_errors = 2
        }
      }
    HCL

    after = <<-HCL
      resource "google_compute_region_backend_service" "app" {
        name                            = "app"
        connection_draining_timeout_sec = 0

        backend {
          group          = var.group
          balancing_mode = "CONNECTION"
        }

        iap {
          oauth2_client_id     = var.client_id
          oauth2_client_secret = var.client_secret
          enabled              = true
        }

        outlier_detection {
          consecutive_errors           = 2
          consecutive_gateway_failure  = 5
          enforcing_consecutive_errors = 100
          enforcing_success_rate       = 100
          max_ejection_percent         = 10
          success_rate_minimum_hosts   = 5
          success_rate_request_volume  = 100
          success_rate_stdev_factor    = 1900
        }
      }
    HCL
  }
}

codemod "google-6-databases" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  safety = "safe"

  resource "google_alloydb_cluster" {
    attribute "network" { move_to = "network_config.network" }
  }

  resource "google_bigquery_reservation" {
    attribute "multi_region_auxiliary" { remove = true }
  }

  resource "google_bigquery_table" {
    attribute "allow_resource_tags_on_deletion" { remove = true }
  }

  resource "google_sql_database_instance" {
    attribute "settings.ip_configuration.require_ssl" {
      when   = present(_BLOCK.ssl_mode)
      remove = true
    }

    # SQL Server does not support client certificates.
    attribute "settings.ip_configuration.require_ssl" {
      when   = absent(_BLOCK.ssl_mode)
      rename = "ssl_mode"
      value  = _VALUE ? (startswith(_RESOURCE.database_version, "SQLSERVER") ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED") : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
    }
  }

  example {
    before = <<-HCL
      resource "google_alloydb_cluster" "main" {
        cluster_id = "main"
        location   = "europe-west1"
        network    = var.network
      }

      resource "google_bigquery_reservation" "main" {
        name                   = "main"
        slot_capacity          = 100
        multi_region_auxiliary = false
      }

      resource "google_bigquery_table" "events" {
        dataset_id                      = "analytics"
        table_id                        = "events"
        allow_resource_tags_on_deletion = true
      }

      resource "google_sql_database_instance" "postgres" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            require_ssl = true
          }
        }
      }

      resource "google_sql_database_instance" "sql_server" {
        database_version = "SQLSERVER_2019_STANDARD"

        settings {
          tier = "db-custom-2-7680"

          ip_configuration {
            require_ssl = var.require_ssl
          }
        }
      }

      resource "google_sql_database_instance" "mysql" {
        database_version = "MYSQL_8_0"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            require_ssl = false
            ssl_mode    = "ENCRYPTED_ONLY"
          }
        }
      }
    HCL

    after = <<-HCL
      resource "google_alloydb_cluster" "main" {
        cluster_id = "main"
        location   = "europe-west1"

        network_config {
          network = var.network
        }
      }

      resource "google_bigquery_reservation" "main" {
        name          = "main"
        slot_capacity = 100
      }

      resource "google_bigquery_table" "events" {
        dataset_id = "analytics"
        table_id   = "events"
      }

      resource "google_sql_database_instance" "postgres" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            ssl_mode = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
          }
        }
      }

      resource "google_sql_database_instance" "sql_server" {
        database_version = "SQLSERVER_2019_STANDARD"

        settings {
          tier = "db-custom-2-7680"

          ip_configuration {
            ssl_mode = var.require_ssl == null ? null : (var.require_ssl ? "ENCRYPTED_ONLY" : "ALLOW_UNENCRYPTED_AND_ENCRYPTED")
          }
        }
      }

      resource "google_sql_database_instance" "mysql" {
        database_version = "MYSQL_8_0"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            ssl_mode = "ENCRYPTED_ONLY"
          }
        }
      }
    HCL
  }
}

codemod "google-6-services" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  safety = "safe"

  resource "google_container_cluster" {
    in "monitoring_config.advanced_datapath_observability_config" {
      attribute "relay_mode" {
        safety    = "unsafe"
        help      = "GKE no longer manages the relay's load balancer; deploy one if `relay_mode` was not \"DISABLED\""
        rename    = "enable_relay"
        value     = coalesce(_VALUE, "DISABLED") != "DISABLED"
        keep_null = false
      }

      group {
        when    = absent(_BLOCK.relay_mode)
        message = "google_container_cluster: `enable_relay` is required; the default was false"
        add { enable_relay = false }
      }
    }
  }

  resource "google_integrations_client" {
    safety = "unsafe"
    help   = "the argument forces replacement; add it to `ignore_changes` for an existing client"
    attribute "create_sample_workflows" { rename = "create_sample_integrations" }
    attribute "provision_gmek" { remove = true }
  }

  resource "google_storage_bucket" {
    in "lifecycle_rule.condition" {
      attribute "no_age" {
        when   = absent(_BLOCK.age) && absent(_BLOCK.send_age_if_zero)
        rename = "send_age_if_zero"
        invert = true
      }

      attribute "no_age" {
        when   = present(_BLOCK.age) || present(_BLOCK.send_age_if_zero)
        safety = "unsafe"
        help   = "`age` and `send_age_if_zero` were ignored when `no_age` was true, and now always apply"
        remove = true
      }

      # Every object satisfies an age of 0, so the new default matters only where that is the stated condition.
      attribute "age" {
        when            = absent(_BLOCK.no_age) && absent(_BLOCK.send_age_if_zero)
        only_when_older = true
        message         = "google_storage_bucket: `age = 0` is now ignored unless `send_age_if_zero` is true"
        match           = 0

        replace_with {
          age              = 0
          send_age_if_zero = true
        }
      }
    }
  }

  # The API ignores the throughput when the instance count is set. Only literals conflict with certainty.
  resource "google_vpc_access_connector" {
    attribute "min_throughput" {
      when   = present(_BLOCK.min_instances)
      match  = _NUMBER
      remove = true
    }

    attribute "max_throughput" {
      when   = present(_BLOCK.max_instances)
      match  = _NUMBER
      remove = true
    }

    where "_NUMBER" { regex = "^\"?\\d+\"?$" }
  }

  example {
    before = <<-HCL
      resource "google_container_cluster" "relay" {
        name     = "relay"
        location = "europe-west1"

        monitoring_config {
          advanced_datapath_observability_config {
            enable_metrics = true
            relay_mode     = "INTERNAL_VPC_LB"
          }
        }
      }

      resource "google_container_cluster" "metrics" {
        name     = "metrics"
        location = "europe-west1"

        monitoring_config {
          advanced_datapath_observability_config {
            enable_metrics = true
          }
        }
      }

      resource "google_integrations_client" "main" {
        location                = "europe-west1"
        create_sample_workflows = true
        provision_gmek          = true
      }

      resource "google_storage_bucket" "logs" {
        name     = "logs"
        location = "EU"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
            no_age             = true
          }
        }

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            age    = 30
            no_age = false
          }
        }

        lifecycle_rule {
          action {
            type = "AbortIncompleteMultipartUpload"
          }

          condition {
            age = 0
          }
        }
      }

      resource "google_vpc_access_connector" "main" {
        name           = "main"
        network        = "default"
        ip_cidr_range  = "10.8.0.0/28"
        min_instances  = 2
        max_instances  = 3
        min_throughput = 200
        max_throughput = 300
      }
    HCL

    after = <<-HCL
      resource "google_container_cluster" "relay" {
        name     = "relay"
        location = "europe-west1"

        monitoring_config {
          advanced_datapath_observability_config {
            enable_metrics = true
            enable_relay   = true
          }
        }
      }

      resource "google_container_cluster" "metrics" {
        name     = "metrics"
        location = "europe-west1"

        monitoring_config {
          advanced_datapath_observability_config {
            enable_metrics = true
            enable_relay   = false
          }
        }
      }

      resource "google_integrations_client" "main" {
        location                   = "europe-west1"
        create_sample_integrations = true
      }

      resource "google_storage_bucket" "logs" {
        name     = "logs"
        location = "EU"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
            send_age_if_zero   = false
          }
        }

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            age = 30
          }
        }

        lifecycle_rule {
          action {
            type = "AbortIncompleteMultipartUpload"
          }

          condition {
            age              = 0
            send_age_if_zero = true
          }
        }
      }

      resource "google_vpc_access_connector" "main" {
        name          = "main"
        network       = "default"
        ip_cidr_range = "10.8.0.0/28"
        min_instances = 2
        max_instances = 3
      }
    HCL
  }
}

codemod "google-6-types" {
  url = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"

  resource "google_datastore_index" {
    change_type "google_firestore_index" {
      import_id = "projects/${_RESOURCE.project}/databases/(default)/collectionGroups/${_RESOURCE.kind}/indexes/${_RESOURCE.index_id}"

      attribute "kind" { rename = "collection" }

      attribute "ancestor" {
        rename    = "query_scope"
        value     = _VALUE == "ALL_ANCESTORS" ? "COLLECTION_RECURSIVE" : "COLLECTION_GROUP"
        keep_null = false
      }

      add {
        query_scope = "COLLECTION_GROUP"
        api_scope   = "DATASTORE_MODE_API"
      }

      block "properties" {
        rename = "fields"
        attribute "name" { rename = "field_path" }
        attribute "direction" { rename = "order" }
      }

      read "index_id" { value = basename(_OBJECT.name) }
    }
  }

  resource "google_identity_platform_project_default_config" {
    change_type "google_identity_platform_config" {
      import_id = _RESOURCE.project
      help      = "a project has one configuration: if it already has a google_identity_platform_config, move `sign_in` there"
    }
  }

  example {
    before = <<-HCL
      resource "google_datastore_index" "tasks" {
        kind     = "Task"
        ancestor = "ALL_ANCESTORS"

        properties {
          name      = "done"
          direction = "ASCENDING"
        }

        properties {
          name      = "priority"
          direction = "DESCENDING"
        }
      }

      resource "google_identity_platform_project_default_config" "main" {
        sign_in {
          allow_duplicate_emails = true
        }
      }

      output "index_id" {
        value = google_datastore_index.tasks.index_id
      }
    HCL

    after = <<-HCL
      resource "google_firestore_index" "tasks" {
        collection  = "Task"
        query_scope = "COLLECTION_RECURSIVE"
        api_scope   = "DATASTORE_MODE_API"

        fields {
          field_path = "done"
          order      = "ASCENDING"
        }

        fields {
          field_path = "priority"
          order      = "DESCENDING"
        }
      }

      resource "google_identity_platform_config" "main" {
        sign_in {
          allow_duplicate_emails = true
        }
      }

      output "index_id" {
        value = basename(google_firestore_index.tasks.name)
      }
    HCL
  }
}
