codemod "google-3-services" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_app_engine_standard_app_version" {
    message = "google_app_engine_standard_app_version: `service` is required"
    safety  = "unsafe"
    add { service = "default" }
  }

  resource "google_bigtable_instance" {
    sequence {
      when = absent(_BLOCK.cluster)
      attribute "cluster_id" { move_to = "cluster.cluster_id" }
      attribute "zone" { move_to = "cluster.zone" }
      attribute "num_nodes" { move_to = "cluster.num_nodes" }
      attribute "storage_type" { move_to = "cluster.storage_type" }
    }
  }

  resource "google_cloud_run_service" {
    block "spec" { move_to = "template.spec" }
  }

  resource "google_cloudfunctions_function" {
    group {
      message = "google_cloudfunctions_function: `runtime` is required; the default was \"nodejs6\""
      help    = "nodejs6 is decommissioned: choose a supported runtime before the next deployment"
      add { runtime = "nodejs6" }
    }

    group {
      safety = "unsafe"
      help   = "the trigger now uses the google.* event types, whose payload differs from that of the legacy types"

      attribute "trigger_bucket" {
        replace_with {
          event_trigger {
            event_type = "google.storage.object.finalize"
            resource   = _VALUE
          }
        }
      }

      attribute "trigger_topic" {
        replace_with {
          event_trigger {
            event_type = "google.pubsub.topic.publish"
            resource   = _VALUE
          }
        }
      }
    }
  }

  resource "google_composer_environment" {
    attribute "config.node_config.ip_allocation_policy.use_ip_aliases" { default = true }
  }

  resource "google_monitoring_alert_policy" {
    attribute "labels" { remove = true }
  }

  resource "google_monitoring_uptime_check_config" {
    attribute "is_internal" { remove = true }
    block "internal_checkers" { remove = true }
  }

  resource "google_service_account_key" {
    attribute "pgp_key" {
      message = "google_service_account_key: the private key can no longer be encrypted with `pgp_key`"
      help    = "read `private_key`, which is stored unencrypted in the state, and use a backend that encrypts the state"
    }
  }

  resource "google_storage_bucket" {
    attribute "lifecycle_rule.condition.is_live" {
      rename = "with_state"
      map    = { true = "LIVE", false = "ARCHIVED" }
    }
  }

  example {
    before = <<-HCL
      resource "google_app_engine_standard_app_version" "app" {
        runtime = "nodejs10"

        entrypoint {
          shell = "node app.js"
        }

        deployment {
          zip {
            source_url = var.source_url
          }
        }
      }

      resource "google_bigtable_instance" "events" {
        name         = "events"
        cluster_id   = "events-b"
        zone         = "europe-west1-b"
        num_nodes    = 3
        storage_type = "HDD"
      }

      resource "google_cloud_run_service" "app" {
        name     = "app"
        location = "europe-west1"

        spec {
          containers {
            image = var.image
          }
        }
      }

      resource "google_cloudfunctions_function" "resize" {
        name           = "resize"
        trigger_bucket = "uploads"
      }

      resource "google_cloudfunctions_function" "notify" {
        name          = "notify"
        runtime       = "python37"
        trigger_topic = "events"
      }

      resource "google_composer_environment" "jobs" {
        name = "jobs"

        config {
          node_config {
            ip_allocation_policy {
              cluster_secondary_range_name = "pods"
            }
          }
        }
      }

      resource "google_monitoring_alert_policy" "errors" {
        display_name = "Errors"
        combiner     = "OR"
        labels       = ["app"]

        conditions {
          display_name = "Error rate"
        }
      }

      resource "google_monitoring_uptime_check_config" "app" {
        display_name = "App"
        timeout      = "10s"
        is_internal  = false

        internal_checkers {
          name = "checker"
        }

        tcp_check {
          port = 443
        }

        resource_group {
          group_id = var.group_id
        }
      }

      resource "google_service_account_key" "deploy" {
        service_account_id = var.service_account_id
        pgp_key            = var.pgp_key
      }

      resource "google_storage_bucket" "uploads" {
        name     = "uploads"
        location = "EU"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            is_live = false
          }
        }
      }
    HCL

    after = <<-HCL
      resource "google_app_engine_standard_app_version" "app" {
        runtime = "nodejs10"
        service = "default"

        entrypoint {
          shell = "node app.js"
        }

        deployment {
          zip {
            source_url = var.source_url
          }
        }
      }

      resource "google_bigtable_instance" "events" {
        name = "events"

        cluster {
          cluster_id   = "events-b"
          zone         = "europe-west1-b"
          num_nodes    = 3
          storage_type = "HDD"
        }
      }

      resource "google_cloud_run_service" "app" {
        name     = "app"
        location = "europe-west1"

        template {
          spec {
            containers {
              image = var.image
            }
          }
        }
      }

      resource "google_cloudfunctions_function" "resize" {
        name    = "resize"
        runtime = "nodejs6"

        event_trigger {
          event_type = "google.storage.object.finalize"
          resource   = "uploads"
        }
      }

      resource "google_cloudfunctions_function" "notify" {
        name    = "notify"
        runtime = "python37"

        event_trigger {
          event_type = "google.pubsub.topic.publish"
          resource   = "events"
        }
      }

      resource "google_composer_environment" "jobs" {
        name = "jobs"

        config {
          node_config {
            ip_allocation_policy {
              cluster_secondary_range_name = "pods"
              use_ip_aliases               = true
            }
          }
        }
      }

      resource "google_monitoring_alert_policy" "errors" {
        display_name = "Errors"
        combiner     = "OR"

        conditions {
          display_name = "Error rate"
        }
      }

      resource "google_monitoring_uptime_check_config" "app" {
        display_name = "App"
        timeout      = "10s"

        tcp_check {
          port = 443
        }

        resource_group {
          group_id = var.group_id
        }
      }

      resource "google_service_account_key" "deploy" {
        service_account_id = var.service_account_id
        pgp_key            = var.pgp_key
      }

      resource "google_storage_bucket" "uploads" {
        name     = "uploads"
        location = "EU"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            with_state = "ARCHIVED"
          }
        }
      }
    HCL
  }
}

codemod "google-3-project-services" {
  url = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"

  resource "google_project_services" {
    # One resource becomes several instances, so there is no single import ID. Enabling an enabled service has no effect.
    change_type "google_project_service" {
      when      = absent(_BLOCK.count) && absent(_BLOCK.for_each)
      import_id = null
      help      = "run `terraform state rm` on the resource, then upgrade with --no-moved; services that are not listed stay enabled"

      attribute "services" {
        keep_null = false

        replace_with {
          for_each = toset(_VALUE)
          service  = each.value
        }
      }

      read "services" { value = keys(_OBJECT) }
      read "project" { value = values(_OBJECT)[0].project }
      read "id" { value = values(_OBJECT)[0].project }
    }
  }

  example {
    before = <<-HCL
      resource "google_project_services" "main" {
        project  = var.project
        services = ["compute.googleapis.com", "iam.googleapis.com"]
      }

      resource "google_compute_network" "main" {
        name    = "main"
        project = google_project_services.main.project
      }

      output "services" {
        value = { (google_project_services.main.id) = google_project_services.main.services }
      }
    HCL

    after = <<-HCL
      resource "google_project_service" "main" {
        project  = var.project
        for_each = toset(["compute.googleapis.com", "iam.googleapis.com"])
        service  = each.value
      }

      resource "google_compute_network" "main" {
        name    = "main"
        project = values(google_project_service.main)[0].project
      }

      output "services" {
        value = { (values(google_project_service.main)[0].project) = keys(google_project_service.main) }
      }
    HCL
  }
}

# Minor releases of google 3 added `deletion_protection` to these types, with a default of true.
codemod "google-3-deletion-protection" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_bigquery_table" "google_bigtable_instance" "google_spanner_database" "google_sql_database_instance" {
    attribute "deletion_protection" { default = false }
  }

  example {
    before = <<-HCL
      resource "google_bigquery_table" "events" {
        dataset_id = "analytics"
        table_id   = "events"
      }
    HCL

    after = <<-HCL
      resource "google_bigquery_table" "events" {
        dataset_id          = "analytics"
        table_id            = "events"
        deletion_protection = false
      }
    HCL
  }
}
