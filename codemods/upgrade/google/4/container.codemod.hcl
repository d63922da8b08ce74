codemod "google-4-container" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  safety = "safe"

  resource "google_container_cluster" {
    attribute "workload_identity_config.identity_namespace" { rename = "workload_pool" }

    # `master_auth` is computed. It is removed and not completed, because `issue_client_certificate` forces replacement.
    sequence {
      message = "google_container_cluster: `master_auth` no longer has `username` and `password`"

      attribute "master_auth.username" {
        match  = ""
        remove = true
      }

      attribute "master_auth.password" {
        match  = ""
        remove = true
      }

      attribute "master_auth.username" {
        safety = "unsafe"
        help   = "GKE 1.19 removed basic authentication; use the `access_token` of data.google_client_config"
        remove = true
      }

      attribute "master_auth.password" {
        safety = "unsafe"
        help   = "GKE 1.19 removed basic authentication; use the `access_token` of data.google_client_config"
        remove = true
      }

      block "master_auth" { remove = "if_empty" }
    }

    read "master_auth" { keep = true }

    # Late releases of google 3 left the value to the API, whose default is true from GKE 1.18.
    attribute "enable_shielded_nodes" {
      when    = absent(_BLOCK.enable_autopilot)
      safety  = "unsafe"
      help    = "use the cluster's current value, because a change recreates its nodes"
      default = false
    }

    block "pod_security_policy_config" {
      when   = absent(_RESOURCE.provider)
      safety = "unsafe"
      help   = "Kubernetes 1.25 removed PodSecurityPolicy; for an older cluster, set `provider = google-beta` instead"
      remove = true
    }
  }

  resource "google_container_cluster" "google_container_node_pool" {
    in "**.workload_metadata_config" {
      sequence {
        attribute "node_metadata" {
          when   = present(_BLOCK.mode)
          remove = true
        }

        attribute "node_metadata" {
          match  = _MODE
          rename = "mode"
          map    = { GKE_METADATA_SERVER = "GKE_METADATA", EXPOSE = "GCE_METADATA", UNSPECIFIED = "MODE_UNSPECIFIED" }

          where "_MODE" { regex = "^\"(GKE_METADATA_SERVER|EXPOSE|UNSPECIFIED)\"$" }
        }

        attribute "node_metadata" {
          safety = "unsafe"
          help   = "\"SECURE\" has no equivalent: \"GCE_METADATA\" does not conceal metadata, and \"GKE_METADATA\" needs Workload Identity"
          rename = "mode"
          map = {
            GKE_METADATA_SERVER = "GKE_METADATA"
            EXPOSE              = "GCE_METADATA"
            SECURE              = "GCE_METADATA"
            UNSPECIFIED         = "MODE_UNSPECIFIED"
          }
        }
      }
    }
  }

  example {
    before = <<-HCL
      resource "google_container_cluster" "main" {
        name     = "main"
        location = "europe-west1"

        master_auth {
          username = ""
          password = ""

          client_certificate_config {
            issue_client_certificate = false
          }
        }

        workload_identity_config {
          identity_namespace = "example.svc.id.goog"
        }

        pod_security_policy_config {
          enabled = false
        }

        node_config {
          workload_metadata_config {
            node_metadata = "GKE_METADATA_SERVER"
          }
        }
      }

      resource "google_container_cluster" "basic_auth" {
        name                  = "basic-auth"
        location              = "europe-west1"
        enable_shielded_nodes = true

        master_auth {
          username = "admin"
          password = var.password
        }

        node_config {
          workload_metadata_config {
            mode          = "GCE_METADATA"
            node_metadata = "EXPOSE"
          }
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = google_container_cluster.main.id

        node_config {
          workload_metadata_config {
            node_metadata = "SECURE"
          }
        }
      }

      output "certificate" {
        value = google_container_cluster.basic_auth.master_auth[0].cluster_ca_certificate
      }
    HCL

    after = <<-HCL
      resource "google_container_cluster" "main" {
        name                  = "main"
        location              = "europe-west1"
        enable_shielded_nodes = false

        master_auth {
          client_certificate_config {
            issue_client_certificate = false
          }
        }

        workload_identity_config {
          workload_pool = "example.svc.id.goog"
        }

        node_config {
          workload_metadata_config {
            mode = "GKE_METADATA"
          }
        }
      }

      resource "google_container_cluster" "basic_auth" {
        name                  = "basic-auth"
        location              = "europe-west1"
        enable_shielded_nodes = true

        node_config {
          workload_metadata_config {
            mode = "GCE_METADATA"
          }
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = google_container_cluster.main.id

        node_config {
          workload_metadata_config {
            mode = "GCE_METADATA"
          }
        }
      }

      output "certificate" {
        value = google_container_cluster.basic_auth.master_auth[0].cluster_ca_certificate
      }
    HCL
  }
}

codemod "google-4-container-attributes" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  safety = "safe"

  resource "google_container_cluster" {
    # `node_pool.instance_group_urls` is not the replacement: it holds the URLs of the group managers.
    read "instance_group_urls" { value = flatten(_OBJECT.node_pool[*].managed_instance_group_urls) }

    group {
      safety = "unsafe"
      help   = "GKE 1.19 removed basic authentication, so the value is empty; use the `access_token` of data.google_client_config"
      read "master_auth.username" { value = "" }
      read "master_auth.password" { value = "" }
    }
  }

  data "google_container_cluster" {
    read "instance_group_urls" { value = flatten(_OBJECT.node_pool[*].managed_instance_group_urls) }
    read "workload_identity_config.identity_namespace" { rename = "workload_pool" }

    group {
      safety = "unsafe"
      help   = "GKE 1.19 removed basic authentication, so the value is empty; use the `access_token` of data.google_client_config"
      read "master_auth.username" { value = "" }
      read "master_auth.password" { value = "" }
    }
  }

  example {
    before = <<-HCL
      resource "google_container_cluster" "main" {
        name     = "main"
        location = "europe-west1"
      }

      data "google_container_cluster" "shared" {
        name = "shared"
      }

      locals {
        main_groups     = google_container_cluster.main.instance_group_urls
        main_username   = google_container_cluster.main.master_auth[0].username
        main_password   = google_container_cluster.main.master_auth.0.password
        shared_group    = data.google_container_cluster.shared.instance_group_urls[0]
        shared_pool     = data.google_container_cluster.shared.workload_identity_config[0].identity_namespace
        shared_username = data.google_container_cluster.shared.master_auth[0].username
        shared_password = data.google_container_cluster.shared.master_auth[0].password
      }
    HCL

    after = <<-HCL
      resource "google_container_cluster" "main" {
        name     = "main"
        location = "europe-west1"
      }

      data "google_container_cluster" "shared" {
        name = "shared"
      }

      locals {
        main_groups     = flatten(google_container_cluster.main.node_pool[*].managed_instance_group_urls)
        main_username   = ""
        main_password   = ""
        shared_group    = flatten(data.google_container_cluster.shared.node_pool[*].managed_instance_group_urls)[0]
        shared_pool     = data.google_container_cluster.shared.workload_identity_config[0].workload_pool
        shared_username = ""
        shared_password = ""
      }
    HCL
  }
}
