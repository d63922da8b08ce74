codemod "google-4-compute" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  safety = "safe"

  resource "google_compute_firewall" {
    when = alltrue([
      absent(_BLOCK.source_tags), absent(_BLOCK.source_service_accounts), absent(_BLOCK.source_ranges),
    ]) && (absent(_BLOCK.direction) || _BLOCK.direction != "EGRESS")
    message = "google_compute_firewall: an ingress rule needs a source; the default was 0.0.0.0/0"
    safety  = "unsafe"
    help    = "google 3 kept the rule's existing ranges, which may be narrower; use the value that is in the state"
    add { source_ranges = ["0.0.0.0/0"] }
  }

  resource "google_compute_instance*" "google_container_*" "google_dataproc_cluster" {
    message = "the scope aliases \"trace-append\" and \"trace-ro\" were removed"

    attribute "service_account.scopes" {
      replace_regex = { "^trace-append$" = "trace", "^trace-ro$" = "https://www.googleapis.com/auth/trace.readonly" }
    }

    attribute "**.oauth_scopes" {
      replace_regex = { "^trace-append$" = "trace", "^trace-ro$" = "https://www.googleapis.com/auth/trace.readonly" }
    }

    attribute "cluster_config.gce_cluster_config.service_account_scopes" {
      replace_regex = { "^trace-append$" = "trace", "^trace-ro$" = "https://www.googleapis.com/auth/trace.readonly" }
    }
  }

  resource "google_compute_snapshot" {
    read "source_disk_link" {
      safety = "unsafe"
      help   = "the replacement is a relative resource name, and assumes that `source_disk` is a name"
      value  = "projects/${_OBJECT.project}/zones/${_OBJECT.zone}/disks/${_OBJECT.source_disk}"
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_instance" "main" {
        machine_type = "e2-micro"

        boot_disk {
          source = "disk"
        }

        network_interface {
          network = "default"
        }

        name = "trace-append"

        service_account {
          scopes = concat(["trace-append"], var.scopes)
        }
      }

      resource "google_container_cluster" "main" {
        name = "example"

        node_pool {
          node_config {
            tags         = ["trace-append", "trace-ro"]
            oauth_scopes = ["trace-append"]
          }
        }
      }

      resource "google_dataproc_cluster" "main" {
        name = "example"

        cluster_config {
          gce_cluster_config {
            service_account_scopes = ["trace-ro"]
          }
        }
      }
    HCL

    after = <<-HCL
      resource "google_compute_instance" "main" {
        machine_type = "e2-micro"

        boot_disk {
          source = "disk"
        }

        network_interface {
          network = "default"
        }

        name = "trace-append"

        service_account {
          scopes = concat(["trace"], var.scopes)
        }
      }

      resource "google_container_cluster" "main" {
        name = "example"

        node_pool {
          node_config {
            tags         = ["trace-append", "trace-ro"]
            oauth_scopes = ["trace"]
          }
        }
      }

      resource "google_dataproc_cluster" "main" {
        name = "example"

        cluster_config {
          gce_cluster_config {
            service_account_scopes = ["https://www.googleapis.com/auth/trace.readonly"]
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "google_compute_firewall" "ingress" {
        name    = "ingress"
        network = "default"

        allow {
          protocol = "icmp"
        }
      }

      resource "google_compute_firewall" "egress" {
        name      = "egress"
        network   = "default"
        direction = "EGRESS"

        allow {
          protocol = "icmp"
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = "main"

        node_config {
          oauth_scopes = ["trace-append", "trace-ro"]
        }
      }

      resource "google_compute_snapshot" "boot" {
        name        = "boot"
        source_disk = "boot"
      }

      output "source_disk" {
        value = google_compute_snapshot.boot.source_disk_link
      }
    HCL

    after = <<-HCL
      resource "google_compute_firewall" "ingress" {
        name          = "ingress"
        network       = "default"
        source_ranges = ["0.0.0.0/0"]

        allow {
          protocol = "icmp"
        }
      }

      resource "google_compute_firewall" "egress" {
        name      = "egress"
        network   = "default"
        direction = "EGRESS"

        allow {
          protocol = "icmp"
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = "main"

        node_config {
          oauth_scopes = ["trace", "https://www.googleapis.com/auth/trace.readonly"]
        }
      }

      resource "google_compute_snapshot" "boot" {
        name        = "boot"
        source_disk = "boot"
      }

      output "source_disk" {
        value = "projects/$${google_compute_snapshot.boot.project}/zones/$${google_compute_snapshot.boot.zone}/disks/$${google_compute_snapshot.boot.source_disk}"
      }
    HCL
  }
}

# A fix cannot switch to google-beta, because that provider needs its own configuration and credentials.
codemod "google-4-beta" {
  url  = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_4_upgrade"
  help = "only google-beta has this feature; to keep it, configure that provider and set `provider = google-beta`"

  resource "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
    attribute "update_policy.min_ready_sec" {
      when   = absent(_RESOURCE.provider)
      remove = true
    }
  }

  resource "google_compute_instance_template" {
    attribute "enable_display" {
      when   = absent(_RESOURCE.provider)
      remove = true
    }
  }

  resource "google_runtimeconfig_*" {
    when   = absent(_BLOCK.provider)
    report = "the Runtime Configurator resources moved to the google-beta provider"
  }

  example {
    before = <<-HCL
      resource "google_compute_instance_template" "app" {
        machine_type   = "n1-standard-1"
        enable_display = true

        disk {
          source_image = "debian-cloud/debian-12"
        }
      }

      resource "google_compute_instance_group_manager" "app" {
        name               = "app"
        base_instance_name = "app"

        version {
          instance_template = google_compute_instance_template.app.id
        }

        update_policy {
          type           = "PROACTIVE"
          minimal_action = "REPLACE"
          min_ready_sec  = 50
        }
      }

      resource "google_runtimeconfig_config" "app" {
        name = "app"
      }
    HCL

    after = <<-HCL
      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
        }
      }

      resource "google_compute_instance_group_manager" "app" {
        name               = "app"
        base_instance_name = "app"

        version {
          instance_template = google_compute_instance_template.app.id
        }

        update_policy {
          type           = "PROACTIVE"
          minimal_action = "REPLACE"
        }
      }

      resource "google_runtimeconfig_config" "app" {
        name = "app"
      }
    HCL
  }
}
