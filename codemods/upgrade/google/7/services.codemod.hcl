codemod "google-7-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_7_upgrade"
  safety = "safe"

  resource "google_alloydb_cluster" {
    attribute "deletion_protection" { default = false }
  }

  resource "google_artifact_registry_repository" {
    in "remote_repository_config" {
      when = alltrue([
        absent(_BLOCK.docker_repository.custom_repository), absent(_BLOCK.maven_repository.custom_repository),
        absent(_BLOCK.npm_repository.custom_repository), absent(_BLOCK.python_repository.custom_repository),
      ])
      attribute "docker_repository.public_repository" { default = "DOCKER_HUB" }
      attribute "maven_repository.public_repository" { default = "MAVEN_CENTRAL" }
      attribute "npm_repository.public_repository" { default = "NPMJS" }
      attribute "python_repository.public_repository" { default = "PYPI" }
    }
  }

  resource "google_bigquery_table" {
    attribute "view.use_legacy_sql" { default = true }
  }

  # The API's defaults for `type` and `mode` equal the provider's former ones.
  resource "google_compute_instance_template" "google_compute_region_instance_template" {
    attribute "disk.interface" {
      default = "SCSI"
      safety  = "unsafe"
      help    = "the argument is computed and forces replacement; use the value that is in the state"
    }
  }

  resource "google_project_service" {
    attribute "disable_on_destroy" { default = true }
  }

  resource "google_secure_source_manager_instance" "google_secure_source_manager_repository" {
    attribute "deletion_policy" { default = "DELETE" }
  }

  example {
    before = <<-HCL
      resource "google_alloydb_cluster" "main" {
        cluster_id = "main"
        location   = "europe-west1"
      }

      resource "google_bigquery_table" "recent" {
        dataset_id = "analytics"
        table_id   = "recent"

        view {
          query = "SELECT name FROM [analytics.events]"
        }
      }

      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
        }
      }

      resource "google_project_service" "compute" {
        service = "compute.googleapis.com"
      }

      resource "google_secure_source_manager_instance" "main" {
        instance_id = "main"
        location    = "europe-west4"
      }
    HCL

    after = <<-HCL
      resource "google_alloydb_cluster" "main" {
        cluster_id          = "main"
        location            = "europe-west1"
        deletion_protection = false
      }

      resource "google_bigquery_table" "recent" {
        dataset_id = "analytics"
        table_id   = "recent"

        view {
          query          = "SELECT name FROM [analytics.events]"
          use_legacy_sql = true
        }
      }

      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
          interface    = "SCSI"
        }
      }

      resource "google_project_service" "compute" {
        service            = "compute.googleapis.com"
        disable_on_destroy = true
      }

      resource "google_secure_source_manager_instance" "main" {
        instance_id     = "main"
        location        = "europe-west4"
        deletion_policy = "DELETE"
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "google_artifact_registry_repository" "docker" {
        repository_id = "docker"
        format        = "DOCKER"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          docker_repository {}
        }
      }

      resource "google_artifact_registry_repository" "maven" {
        repository_id = "maven"
        format        = "MAVEN"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          maven_repository {}
        }
      }

      resource "google_artifact_registry_repository" "npm" {
        repository_id = "npm"
        format        = "NPM"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          npm_repository {}
        }
      }

      resource "google_artifact_registry_repository" "python" {
        repository_id = "python"
        format        = "PYTHON"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          python_repository {}
        }
      }
    HCL

    after = <<-HCL
      resource "google_artifact_registry_repository" "docker" {
        repository_id = "docker"
        format        = "DOCKER"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          docker_repository {
            public_repository = "DOCKER_HUB"
          }
        }
      }

      resource "google_artifact_registry_repository" "maven" {
        repository_id = "maven"
        format        = "MAVEN"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          maven_repository {
            public_repository = "MAVEN_CENTRAL"
          }
        }
      }

      resource "google_artifact_registry_repository" "npm" {
        repository_id = "npm"
        format        = "NPM"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          npm_repository {
            public_repository = "NPMJS"
          }
        }
      }

      resource "google_artifact_registry_repository" "python" {
        repository_id = "python"
        format        = "PYTHON"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          python_repository {
            public_repository = "PYPI"
          }
        }
      }
    HCL
  }
}

codemod "google-7-services" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_7_upgrade"
  safety = "safe"

  resource "google_apigee_keystores_aliases_key_cert_file" {
    block "certs_info" { remove = true }
    read "certs_info" { keep = true }
  }

  resource "google_bigtable_table_iam_*" {
    attribute "instance" { rename = "instance_name" }
  }

  data "google_bigtable_table_iam_policy" {
    attribute "instance" { rename = "instance_name" }
  }

  resource "google_cloudfunctions2_function" {
    attribute "service_config.service" { remove = true }
    read "service_config.service" { keep = true }
  }

  resource "google_gke_hub_feature_membership" {
    block "configmanagement.binauthz" {
      remove = true
      safety = "unsafe"
      help   = "the membership no longer configures Binary Authorization; check that the cluster does"
    }
  }

  resource "google_gke_hub_membership" {
    attribute "description" { remove = true }
  }

  resource "google_memorystore_instance" "google_redis_cluster" {
    attribute "allow_fewer_zones_deployment" { remove = true }
  }

  data "google_service_account_key" {
    attribute "project" { remove = true }
  }

  resource "google_storage_notification" {
    message = "google_storage_notification: `topic` must have the format projects/PROJECT/topics/TOPIC"

    attribute "topic" {
      replace_regex = { "^//pubsub\\.googleapis\\.com/" = "" }
    }

    attribute "topic" {
      match   = google_pubsub_topic._NAME.name
      replace = google_pubsub_topic._NAME.id
    }
  }

  resource "google_storage_transfer_job" {
    attribute "{transfer_spec,replication_spec}.{gcs_data_source,gcs_data_sink}.path" {
      message       = "google_storage_transfer_job: `path` must not start with \"/\""
      help          = "the job then uses the object prefix without the leading \"/\""
      safety        = "unsafe"
      match         = _PATH
      replace_regex = { "^/+" = "" }

      where "_PATH" { regex = "^\"/[^$]*\"$" }
    }
  }

  resource "google_vertex_ai_endpoint" {
    attribute "private_service_connect_config.enable_secure_private_service_connect" {
      when   = absent(_RESOURCE.provider)
      help   = "the GA API does not have this field; to use it, set `provider = google-beta`"
      remove = true
    }
  }

  example {
    before = <<-HCL
      resource "google_apigee_keystores_aliases_key_cert_file" "app" {
        org_id      = "example"
        environment = "production"
        keystore    = "main"
        alias       = "app"
        cert        = var.certificate

        certs_info {}
      }

      data "google_bigtable_table_iam_policy" "events" {
        instance = "main"
        table    = "events"
      }

      resource "google_bigtable_table_iam_member" "reader" {
        instance = data.google_bigtable_table_iam_policy.events.instance
        table    = "events"
        role     = "roles/bigtable.reader"
        member   = "group:readers@example.com"
      }

      resource "google_cloudfunctions2_function" "resize" {
        name     = "resize"
        location = "europe-west1"

        service_config {
          service          = "resize"
          available_memory = "256M"
        }
      }

      resource "google_gke_hub_membership" "main" {
        membership_id = "main"
        description   = "Main cluster"
      }

      resource "google_gke_hub_feature_membership" "main" {
        feature    = "configmanagement"
        location   = "global"
        membership = google_gke_hub_membership.main.membership_id

        configmanagement {
          version = "1.19.0"

          binauthz {
            enabled = false
          }
        }
      }

      resource "google_redis_cluster" "cache" {
        name                         = "cache"
        shard_count                  = 3
        allow_fewer_zones_deployment = false
      }

      data "google_service_account_key" "deploy" {
        name    = var.key_name
        project = "example"
      }

      resource "google_pubsub_topic" "uploads" {
        name = "uploads"
      }

      resource "google_storage_notification" "by_name" {
        bucket         = "uploads"
        payload_format = "JSON_API_V1"
        topic          = google_pubsub_topic.uploads.name
      }

      resource "google_storage_notification" "by_url" {
        bucket         = "uploads"
        payload_format = "JSON_API_V1"
        topic          = "//pubsub.googleapis.com/projects/example/topics/audit"
      }

      resource "google_storage_transfer_job" "backup" {
        description = "Backup"

        transfer_spec {
          gcs_data_source {
            bucket_name = "uploads"
          }

          gcs_data_sink {
            bucket_name = "backups"
            path        = "/uploads/"
          }
        }
      }

      resource "google_vertex_ai_endpoint" "main" {
        name         = "1"
        display_name = "Main"
        location     = "europe-west1"

        private_service_connect_config {
          enable_private_service_connect        = true
          enable_secure_private_service_connect = false
        }
      }

      locals {
        certificates = google_apigee_keystores_aliases_key_cert_file.app.certs_info
        service      = google_cloudfunctions2_function.resize.service_config[0].service
      }
    HCL

    after = <<-HCL
      resource "google_apigee_keystores_aliases_key_cert_file" "app" {
        org_id      = "example"
        environment = "production"
        keystore    = "main"
        alias       = "app"
        cert        = var.certificate
      }

      data "google_bigtable_table_iam_policy" "events" {
        instance_name = "main"
        table         = "events"
      }

      resource "google_bigtable_table_iam_member" "reader" {
        instance_name = data.google_bigtable_table_iam_policy.events.instance_name
        table         = "events"
        role          = "roles/bigtable.reader"
        member        = "group:readers@example.com"
      }

      resource "google_cloudfunctions2_function" "resize" {
        name     = "resize"
        location = "europe-west1"

        service_config {
          available_memory = "256M"
        }
      }

      resource "google_gke_hub_membership" "main" {
        membership_id = "main"
      }

      resource "google_gke_hub_feature_membership" "main" {
        feature    = "configmanagement"
        location   = "global"
        membership = google_gke_hub_membership.main.membership_id

        configmanagement {
          version = "1.19.0"
        }
      }

      resource "google_redis_cluster" "cache" {
        name        = "cache"
        shard_count = 3
      }

      data "google_service_account_key" "deploy" {
        name = var.key_name
      }

      resource "google_pubsub_topic" "uploads" {
        name = "uploads"
      }

      resource "google_storage_notification" "by_name" {
        bucket         = "uploads"
        payload_format = "JSON_API_V1"
        topic          = google_pubsub_topic.uploads.id
      }

      resource "google_storage_notification" "by_url" {
        bucket         = "uploads"
        payload_format = "JSON_API_V1"
        topic          = "projects/example/topics/audit"
      }

      resource "google_storage_transfer_job" "backup" {
        description = "Backup"

        transfer_spec {
          gcs_data_source {
            bucket_name = "uploads"
          }

          gcs_data_sink {
            bucket_name = "backups"
            path        = "uploads/"
          }
        }
      }

      resource "google_vertex_ai_endpoint" "main" {
        name         = "1"
        display_name = "Main"
        location     = "europe-west1"

        private_service_connect_config {
          enable_private_service_connect = true
        }
      }

      locals {
        certificates = google_apigee_keystores_aliases_key_cert_file.app.certs_info
        service      = google_cloudfunctions2_function.resize.service_config[0].service
      }
    HCL
  }
}

codemod "google-7-removed-types" {
  url = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_7_upgrade"

  resource "google_beyondcorp_application" "google_beyondcorp_application_iam_*" {
    report = "BeyondCorp applications moved below a security gateway; use google_beyondcorp_security_gateway_application"
  }

  resource "google_notebooks_location" {
    report = "google_notebooks_location had no effect; delete the resource and run `terraform state rm` on it"
  }

  resource "google_tpu_node" {
    report = "the TPU Node architecture is retired; create a google_tpu_v2_vm with the google-beta provider"
  }

  example {
    unchanged = <<-HCL
      resource "google_beyondcorp_application" "app" {
        application_id = "app"
      }

      resource "google_notebooks_location" "main" {
        name = "europe-west1-b"
      }

      resource "google_tpu_node" "training" {
        name = "training"
      }
    HCL
  }
}
