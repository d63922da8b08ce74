codemod "google-4-services" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  safety = "safe"

  resource "google_kms_crypto_key" "google_kms_key_ring" {
    read "self_link" { rename = "id" }
  }

  data "google_kms_crypto_key" "google_kms_key_ring" {
    read "self_link" { rename = "id" }
  }

  resource "google_privateca_certificate_authority" {
    attribute "deletion_protection" { default = false }
  }

  resource "google_project_service" {
    expression {
      message = "google_project_service: bigquery-json.googleapis.com is now bigquery.googleapis.com"
      help    = "the resource is replaced: apply `disable_on_destroy = false` first, so that BigQuery stays enabled"
      safety  = "unsafe"
      match   = "bigquery-json.googleapis.com"
      replace = "bigquery.googleapis.com"
    }
  }

  resource "google_pubsub_subscription" {
    read "path" { rename = "id" }
  }

  resource "google_spanner_instance" {
    when    = absent(_BLOCK.processing_units) && absent(_BLOCK.autoscaling_config) && absent(_BLOCK.instance_type)
    message = "google_spanner_instance: `num_nodes` or `processing_units` is required; the default was 1 node"
    safety  = "unsafe"
    help    = "google 3 kept a node count that was changed outside Terraform; use the value that is in the state"
    add { num_nodes = 1 }
  }

  resource "google_sql_database_instance" {
    group {
      message = "google_sql_database_instance: `database_version` is required; the default was \"MYSQL_5_6\""
      add { database_version = "MYSQL_5_6" }
    }

    # Only first-generation instances, which were shut down in 2020, used these.
    attribute "settings.authorized_gae_applications" { remove = true }
    attribute "settings.replication_type" { remove = true }

    attribute "settings.crash_safe_replication" {
      remove = true
      safety = "unsafe"
      help   = "`crash_safe_replication` has no replacement; check that the instance does not depend on it"
    }
  }

  resource "google_storage_bucket" {
    group {
      message = "google_storage_bucket: `location` is required; the default was \"US\""
      add { location = "US" }
    }

    attribute "bucket_policy_only" { rename = "uniform_bucket_level_access" }
  }

  data "google_storage_bucket" {
    read "bucket_policy_only" { rename = "uniform_bucket_level_access" }
  }

  example {
    before = <<-HCL
      data "google_kms_key_ring" "main" {
        name     = "main"
        location = "europe"
      }

      resource "google_kms_crypto_key" "storage" {
        name     = "storage"
        key_ring = data.google_kms_key_ring.main.self_link
      }

      data "google_storage_bucket" "logs" {
        name = "logs"
      }

      resource "google_storage_bucket" "assets" {
        name               = "assets"
        bucket_policy_only = data.google_storage_bucket.logs.bucket_policy_only

        encryption {
          default_kms_key_name = google_kms_crypto_key.storage.self_link
        }
      }

      resource "google_privateca_certificate_authority" "root" {
        certificate_authority_id = "root"
        pool                     = "main"
        location                 = "europe-west1"

        config {
          subject_config {
            subject {
              organization = "Example"
              common_name  = "root"
            }
          }

          x509_config {
            ca_options {
              is_ca = true
            }

            key_usage {
              base_key_usage {}
              extended_key_usage {}
            }
          }
        }

        key_spec {
          algorithm = "EC_P256_SHA256"
        }
      }

      resource "google_project_service" "bigquery" {
        service = "bigquery-json.googleapis.com"
      }

      resource "google_pubsub_subscription" "events" {
        name  = "events"
        topic = "events"
      }

      resource "google_spanner_instance" "main" {
        config       = "regional-europe-west1"
        display_name = "Main"
      }

      resource "google_sql_database_instance" "main" {
        settings {
          tier                        = "db-f1-micro"
          authorized_gae_applications = []
          crash_safe_replication      = false
          replication_type            = "SYNCHRONOUS"
        }
      }

      output "subscription" {
        value = google_pubsub_subscription.events.path
      }
    HCL

    after = <<-HCL
      data "google_kms_key_ring" "main" {
        name     = "main"
        location = "europe"
      }

      resource "google_kms_crypto_key" "storage" {
        name     = "storage"
        key_ring = data.google_kms_key_ring.main.id
      }

      data "google_storage_bucket" "logs" {
        name = "logs"
      }

      resource "google_storage_bucket" "assets" {
        name                        = "assets"
        uniform_bucket_level_access = data.google_storage_bucket.logs.uniform_bucket_level_access
        location                    = "US"

        encryption {
          default_kms_key_name = google_kms_crypto_key.storage.id
        }
      }

      resource "google_privateca_certificate_authority" "root" {
        certificate_authority_id = "root"
        pool                     = "main"
        location                 = "europe-west1"
        deletion_protection      = false

        config {
          subject_config {
            subject {
              organization = "Example"
              common_name  = "root"
            }
          }

          x509_config {
            ca_options {
              is_ca = true
            }

            key_usage {
              base_key_usage {}
              extended_key_usage {}
            }
          }
        }

        key_spec {
          algorithm = "EC_P256_SHA256"
        }
      }

      resource "google_project_service" "bigquery" {
        service = "bigquery.googleapis.com"
      }

      resource "google_pubsub_subscription" "events" {
        name  = "events"
        topic = "events"
      }

      resource "google_spanner_instance" "main" {
        config       = "regional-europe-west1"
        display_name = "Main"
        num_nodes    = 1
      }

      resource "google_sql_database_instance" "main" {
        database_version = "MYSQL_5_6"

        settings {
          tier = "db-f1-micro"
        }
      }

      output "subscription" {
        value = google_pubsub_subscription.events.id
      }
    HCL
  }
}

codemod "google-4-project-iam" {
  url     = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  message = "`project` is required; it defaulted to the provider's project"
  safety  = "safe"

  resource "google_project_iam_member" "google_project_iam_binding" "google_project_iam_audit_config" {
    sequence {
      when = absent(_BLOCK.project)
      add { project = _PROVIDER.project }

      # Otherwise a data source without `project_id` reads the provider's project. The empty string marks that case.
      add { project = "" }

      attribute "project" {
        match        = ""
        id_of        = "google_project"
        id_attribute = "project_id"

        data_source "google_project" {}
      }
    }
  }

  example {
    before = <<-HCL
      resource "google_project_iam_member" "viewer" {
        role   = "roles/viewer"
        member = "group:viewers@example.com"
      }

      resource "google_project_iam_binding" "operators" {
        for_each = var.roles
        role     = each.value
        members  = ["group:operators@example.com"]
      }
    HCL

    after = <<-HCL
      resource "google_project_iam_member" "viewer" {
        role    = "roles/viewer"
        member  = "group:viewers@example.com"
        project = data.google_project.current.project_id
      }

      data "google_project" "current" {}

      resource "google_project_iam_binding" "operators" {
        for_each = var.roles
        role     = each.value
        members  = ["group:operators@example.com"]
        project  = data.google_project.current.project_id
      }
    HCL
  }

  example {
    before = <<-HCL
      provider "google" {
        project = var.project
      }

      resource "google_project_iam_member" "viewer" {
        role   = "roles/viewer"
        member = "group:viewers@example.com"
      }
    HCL

    after = <<-HCL
      provider "google" {
        project = var.project
      }

      resource "google_project_iam_member" "viewer" {
        role    = "roles/viewer"
        member  = "group:viewers@example.com"
        project = var.project
      }
    HCL
  }
}
