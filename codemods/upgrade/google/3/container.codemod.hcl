codemod "google-3-container" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_container_cluster" "google_container_node_pool" {
    attribute "zone" { rename = "location" }
    attribute "region" { rename = "location" }
  }

  data "google_container_cluster" "google_container_engine_versions" {
    attribute "zone" { rename = "location" }
    attribute "region" { rename = "location" }
    read "additional_zones" { rename = "node_locations" }
  }

  resource "google_container_cluster" {
    attribute "additional_zones" { rename = "node_locations" }

    # Both were rejected by google 2.
    attribute "master_ipv4_cidr_block" { move_to = "private_cluster_config.master_ipv4_cidr_block" }
    attribute "private_cluster" { move_to = "private_cluster_config.enable_private_nodes" }

    # GKE removed the add-on in version 1.15. `addons_config` is computed, and must not be empty.
    sequence {
      when   = present(_BLOCK.addons_config.kubernetes_dashboard)
      safety = "unsafe"
      help   = "the configuration no longer controls the dashboard add-on; check whether the cluster has it enabled"

      block "addons_config.kubernetes_dashboard" { remove = true }
      block "addons_config" { remove = "if_empty" }
    }

    read "addons_config" { keep = true }

    read "addons_config.kubernetes_dashboard.disabled" {
      value  = true
      safety = "unsafe"
      help   = "the replacement `true` assumes that the dashboard add-on is disabled"
    }

    in "addons_config.{http_load_balancing,horizontal_pod_autoscaling,network_policy_config}" {
      message = "google_container_cluster: `disabled` is required; the default was false"
      add { disabled = false }
    }

    in "private_cluster_config" {
      only_when_older = true
      message         = "google_container_cluster: google 3 requires `enable_private_endpoint`; the default was false"
      add { enable_private_endpoint = false }
    }

    in "network_policy" {
      message = "google_container_cluster: `network_policy.enabled` is required; the default was false"
      add { enabled = false }
    }
  }

  example {
    before = <<-HCL
      data "google_container_engine_versions" "zonal" {
        zone = "europe-west1-b"
      }

      data "google_container_cluster" "shared" {
        name   = "shared"
        region = "europe-west1"
      }

      resource "google_container_cluster" "main" {
        name             = "main"
        zone             = "europe-west1-b"
        additional_zones = data.google_container_cluster.shared.additional_zones

        addons_config {
          http_load_balancing {}

          kubernetes_dashboard {
            disabled = true
          }
        }

        network_policy {
          provider = "CALICO"
        }
      }

      resource "google_container_cluster" "private" {
        name                   = "private"
        region                 = "europe-west1"
        private_cluster        = true
        master_ipv4_cidr_block = "172.16.0.0/28"

        addons_config {
          kubernetes_dashboard {
            disabled = true
          }
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = google_container_cluster.main.name
        zone    = google_container_cluster.main.zone
      }

      output "has_dashboard" {
        value = !google_container_cluster.main.addons_config[0].kubernetes_dashboard[0].disabled
      }

      output "addons" {
        value = google_container_cluster.private.addons_config
      }
    HCL

    after = <<-HCL
      data "google_container_engine_versions" "zonal" {
        location = "europe-west1-b"
      }

      data "google_container_cluster" "shared" {
        name     = "shared"
        location = "europe-west1"
      }

      resource "google_container_cluster" "main" {
        name           = "main"
        location       = "europe-west1-b"
        node_locations = data.google_container_cluster.shared.node_locations

        addons_config {
          http_load_balancing {
            disabled = false
          }
        }

        network_policy {
          provider = "CALICO"
          enabled  = false
        }
      }

      resource "google_container_cluster" "private" {
        name     = "private"
        location = "europe-west1"

        private_cluster_config {
          enable_private_nodes    = true
          master_ipv4_cidr_block  = "172.16.0.0/28"
          enable_private_endpoint = false
        }
      }

      resource "google_container_node_pool" "main" {
        cluster  = google_container_cluster.main.name
        location = google_container_cluster.main.location
      }

      output "has_dashboard" {
        value = !true
      }

      output "addons" {
        value = google_container_cluster.private.addons_config
      }
    HCL
  }
}

# A cluster is now VPC-native exactly when it has an `ip_allocation_policy` block.
codemod "google-3-ip-allocation" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_container_cluster" {
    sequence {
      message = "google_container_cluster: `ip_allocation_policy` no longer has `use_ip_aliases` or creates a subnetwork"

      attribute "ip_allocation_policy.create_subnetwork" {
        match  = _FLAG
        remove = true

        where "_FLAG" { regex = "^\"?false\"?$" }
      }

      attribute "ip_allocation_policy.create_subnetwork" {
        safety = "unsafe"
        help   = "import the subnetwork that GKE created as a google_compute_subnetwork, and set `subnetwork` to it"
        remove = true
      }

      attribute "ip_allocation_policy.subnetwork_name" {
        safety = "unsafe"
        help   = "import the subnetwork that GKE created as a google_compute_subnetwork, and set `subnetwork` to it"
        remove = true
      }

      attribute "ip_allocation_policy.node_ipv4_cidr_block" {
        safety = "unsafe"
        help   = "import the subnetwork that GKE created as a google_compute_subnetwork, and set `subnetwork` to it"
        remove = true
      }

      attribute "ip_allocation_policy.use_ip_aliases" {
        match  = _FLAG
        remove = true

        where "_FLAG" { regex = "^\"?true\"?$" }
      }

      block "ip_allocation_policy" {
        when = present(_VALUE.use_ip_aliases)

        replace_with {
          dynamic "ip_allocation_policy" {
            for_each = coalesce(_VALUE.use_ip_aliases, true) ? [1] : []

            content {
              cluster_ipv4_cidr_block       = _VALUE.cluster_ipv4_cidr_block
              services_ipv4_cidr_block      = _VALUE.services_ipv4_cidr_block
              cluster_secondary_range_name  = _VALUE.cluster_secondary_range_name
              services_secondary_range_name = _VALUE.services_secondary_range_name
            }
          }
        }
      }
    }

    # The two now conflict. Any other expression may be null whenever the block is present.
    attribute "cluster_ipv4_cidr" {
      when    = present(_BLOCK.ip_allocation_policy) && absent(_BLOCK.ip_allocation_policy.use_ip_aliases)
      safety  = "unsafe"
      help    = "the value forces replacement if it differs from the cluster's pod range"
      match   = _CIDR
      move_to = "ip_allocation_policy.cluster_ipv4_cidr_block"

      where "_CIDR" { regex = "^\"[\\d./]+\"$" }
    }

    read "cluster_ipv4_cidr" { keep = true }
    read "ip_allocation_policy" { keep = true }
  }

  example {
    before = <<-HCL
      resource "google_container_cluster" "native" {
        name              = "native"
        location          = "europe-west1"
        cluster_ipv4_cidr = "10.4.0.0/14"

        ip_allocation_policy {
          use_ip_aliases    = true
          create_subnetwork = true
          subnetwork_name   = "nodes"

          node_ipv4_cidr_block = "10.0.0.0/22"
        }
      }

      resource "google_container_cluster" "routes" {
        name     = "routes"
        location = "europe-west1"

        ip_allocation_policy {
          use_ip_aliases    = false
          create_subnetwork = false
        }
      }

      resource "google_container_cluster" "optional" {
        name     = "optional"
        location = "europe-west1"

        ip_allocation_policy {
          use_ip_aliases               = var.use_ip_aliases
          cluster_secondary_range_name = "pods"
        }
      }

      output "pod_range" {
        value = coalesce(google_container_cluster.native.cluster_ipv4_cidr, google_container_cluster.native.ip_allocation_policy[0].cluster_ipv4_cidr_block)
      }
    HCL

    after = <<-HCL
      resource "google_container_cluster" "native" {
        name     = "native"
        location = "europe-west1"

        ip_allocation_policy {
          cluster_ipv4_cidr_block = "10.4.0.0/14"
        }
      }

      resource "google_container_cluster" "routes" {
        name     = "routes"
        location = "europe-west1"
      }

      resource "google_container_cluster" "optional" {
        name     = "optional"
        location = "europe-west1"

        dynamic "ip_allocation_policy" {
          for_each = coalesce(var.use_ip_aliases, true) ? [1] : []

          content {
            cluster_secondary_range_name = "pods"
          }
        }
      }

      output "pod_range" {
        value = coalesce(google_container_cluster.native.cluster_ipv4_cidr, google_container_cluster.native.ip_allocation_policy[0].cluster_ipv4_cidr_block)
      }
    HCL
  }
}
