codemod "google-5-provider" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"
  safety = "safe"

  provider "google" "google-beta" {
    message = "an empty string in the provider block is now an error; it was ignored"

    attribute "credentials" {
      match  = ""
      remove = true
    }

    attribute "access_token" {
      match  = ""
      remove = true
    }

    attribute "impersonate_service_account" {
      match  = ""
      remove = true
    }

    attribute "project" {
      match  = ""
      remove = true
    }

    attribute "billing_project" {
      match  = ""
      remove = true
    }

    attribute "region" {
      match  = ""
      remove = true
    }

    attribute "zone" {
      match  = ""
      remove = true
    }
  }

  example {
    before = <<-HCL
      provider "google" {
        credentials = ""
        project     = "example"
        region      = ""
        zone        = ""
      }

      provider "google" {
        alias                       = "billing"
        access_token                = ""
        impersonate_service_account = ""
        project                     = ""
        billing_project             = ""
        region                      = "europe-west1"
      }
    HCL

    after = <<-HCL
      provider "google" {
        project = "example"
      }

      provider "google" {
        alias  = "billing"
        region = "europe-west1"
      }
    HCL
  }
}

codemod "google-5-compute" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"
  safety = "safe"

  resource "google_compute_node_group" {
    attribute "size" {
      safety = "unsafe"
      help   = "`initial_size` applies only at creation; the plan adds it to the state with an update in place"
      rename = "initial_size"
    }

    read "size" { keep = true }
  }

  # The API rejects endpoint-independent mapping together with dynamic port allocation.
  resource "google_compute_router_nat" {
    attribute "enable_endpoint_independent_mapping" {
      when    = absent(_BLOCK.enable_dynamic_port_allocation)
      default = true
    }
  }

  resource "google_compute_security_policy" {
    attribute "rule.rate_limit_options.enforce_on_key" {
      when    = absent(_BLOCK.enforce_on_key_configs)
      default = "ALL"
    }
  }

  resource "google_compute_service_attachment" {
    attribute "reconcile_connections" {
      safety  = "unsafe"
      help    = "early releases of google 4 lacked this argument and left it to the API; use the attachment's current value"
      default = true
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_node_group" "licensed" {
        name          = "licensed"
        node_template = var.node_template
        size          = 2
      }

      resource "google_compute_router_nat" "main" {
        name                               = "main"
        router                             = "main"
        nat_ip_allocate_option             = "AUTO_ONLY"
        source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
      }

      resource "google_compute_security_policy" "app" {
        name = "app"

        rule {
          action   = "throttle"
          priority = 1

          match {
            expr {
              expression = "true"
            }
          }

          rate_limit_options {
            conform_action = "allow"
            exceed_action  = "deny(429)"

            rate_limit_threshold {
              count        = 100
              interval_sec = 60
            }
          }
        }
      }

      resource "google_compute_service_attachment" "app" {
        name                  = "app"
        connection_preference = "ACCEPT_AUTOMATIC"
        enable_proxy_protocol = false
        nat_subnets           = var.nat_subnets
        target_service        = var.target_service
      }

      output "node_count" {
        value = google_compute_node_group.licensed.size
      }
    HCL

    after = <<-HCL
      resource "google_compute_node_group" "licensed" {
        name          = "licensed"
        node_template = var.node_template
        initial_size  = 2
      }

      resource "google_compute_router_nat" "main" {
        name                                = "main"
        router                              = "main"
        nat_ip_allocate_option              = "AUTO_ONLY"
        source_subnetwork_ip_ranges_to_nat  = "ALL_SUBNETWORKS_ALL_IP_RANGES"
        enable_endpoint_independent_mapping = true
      }

      resource "google_compute_security_policy" "app" {
        name = "app"

        rule {
          action   = "throttle"
          priority = 1

          match {
            expr {
              expression = "true"
            }
          }

          rate_limit_options {
            conform_action = "allow"
            exceed_action  = "deny(429)"
            enforce_on_key = "ALL"

            rate_limit_threshold {
              count        = 100
              interval_sec = 60
            }
          }
        }
      }

      resource "google_compute_service_attachment" "app" {
        name                  = "app"
        connection_preference = "ACCEPT_AUTOMATIC"
        enable_proxy_protocol = false
        nat_subnets           = var.nat_subnets
        target_service        = var.target_service
        reconcile_connections = true
      }

      output "node_count" {
        value = google_compute_node_group.licensed.size
      }
    HCL
  }
}

codemod "google-5-services" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"
  safety = "safe"

  resource "google_cloud_run_v2_job" {
    block "template.template.containers.liveness_probe" { remove = true }
  }

  resource "google_firebase_web_app" {
    attribute "deletion_policy" { default = "ABANDON" }
  }

  resource "google_logging_project_sink" {
    attribute "unique_writer_identity" { default = false }
  }

  resource "google_privateca_certificate" {
    read "pem_certificates" { rename = "pem_certificate_chain" }

    read "certificate_description.config_values" {
      safety = "unsafe"
      help   = "`x509_description` has the same `key_usage` data under different attribute names"
      rename = "x509_description"
    }
  }

  resource "google_secret_manager_secret" {
    attribute "replication.automatic" {
      keep_null = false

      replace_with {
        dynamic "auto" {
          for_each = coalesce(_VALUE, false) ? [1] : []

          content {}
        }
      }
    }

    read "replication.automatic" { value = length(_OBJECT.auto) > 0 }
  }

  example {
    before = <<-HCL
      resource "google_cloud_run_v2_job" "migrate" {
        name     = "migrate"
        location = "europe-west1"

        template {
          template {
            containers {
              image = var.image

              liveness_probe {
                period_seconds = 10
              }
            }
          }
        }
      }

      resource "google_firebase_web_app" "app" {
        display_name = "App"
      }

      resource "google_logging_project_sink" "audit" {
        name        = "audit"
        destination = var.destination
      }

      resource "google_privateca_certificate" "app" {
        name     = "app"
        pool     = "main"
        location = "europe-west1"
        pem_csr  = var.csr
      }

      resource "google_secret_manager_secret" "global" {
        secret_id = "global"

        replication {
          automatic = true
        }
      }

      resource "google_secret_manager_secret" "regional" {
        secret_id = "regional"

        replication {
          automatic = false

          user_managed {
            replicas {
              location = "europe-west1"
            }
          }
        }
      }

      locals {
        chain        = google_privateca_certificate.app.pem_certificates
        key_usage    = google_privateca_certificate.app.certificate_description[0].config_values[0].key_usage
        is_automatic = google_secret_manager_secret.global.replication[0].automatic
      }
    HCL

    after = <<-HCL
      resource "google_cloud_run_v2_job" "migrate" {
        name     = "migrate"
        location = "europe-west1"

        template {
          template {
            containers {
              image = var.image
            }
          }
        }
      }

      resource "google_firebase_web_app" "app" {
        display_name    = "App"
        deletion_policy = "ABANDON"
      }

      resource "google_logging_project_sink" "audit" {
        name                   = "audit"
        destination            = var.destination
        unique_writer_identity = false
      }

      resource "google_privateca_certificate" "app" {
        name     = "app"
        pool     = "main"
        location = "europe-west1"
        pem_csr  = var.csr
      }

      resource "google_secret_manager_secret" "global" {
        secret_id = "global"

        replication {
          auto {}
        }
      }

      resource "google_secret_manager_secret" "regional" {
        secret_id = "regional"

        replication {
          user_managed {
            replicas {
              location = "europe-west1"
            }
          }
        }
      }

      locals {
        chain        = google_privateca_certificate.app.pem_certificate_chain
        key_usage    = google_privateca_certificate.app.certificate_description[0].x509_description[0].key_usage
        is_automatic = length(google_secret_manager_secret.global.replication[0].auto) > 0
      }
    HCL
  }
}

codemod "google-5-removed-types" {
  url = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"

  resource "google_cloudiot_*" {
    report = "Cloud IoT Core was shut down; delete the resource and run `terraform state rm` on it"
  }

  resource "google_game_services_*" {
    report = "Game Servers was shut down; delete the resource and run `terraform state rm` on it"
  }

  resource "google_firebase_project_location" {
    report = "google_firebase_project_location was removed; import what it created as google_app_engine_application, google_firebase_storage_bucket and google_firestore_database"
  }

  resource "google_firebase_web_app" {
    when   = absent(_BLOCK.provider)
    report = "google_firebase_web_app needs `provider = google-beta`"
  }

  example {
    unchanged = <<-HCL
      resource "google_cloudiot_registry" "devices" {
        name = "devices"
      }

      resource "google_game_services_realm" "main" {
        realm_id  = "main"
        time_zone = "UTC"
      }

      resource "google_firebase_project_location" "main" {
        location_id = "europe-west"
      }

      resource "google_firebase_web_app" "app" {
        display_name = "App"
      }
    HCL
  }
}
