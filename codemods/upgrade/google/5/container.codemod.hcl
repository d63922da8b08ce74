codemod "google-5-container" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"
  safety = "safe"

  resource "google_container_cluster" {
    attribute "deletion_protection" { default = false }

    attribute "networking_mode" {
      when    = absent(_BLOCK.ip_allocation_policy) && absent(_BLOCK.enable_autopilot) && absent(_BLOCK.cluster_ipv4_cidr)
      safety  = "unsafe"
      help    = "the default applies only to new clusters; the value forces replacement if this cluster is VPC-native"
      default = "ROUTES"
    }


    group {
      when            = absent(_BLOCK.location)
      only_when_older = true
      message         = "`location` now defaults to the provider's region, not to its zone"

      add { location = _PROVIDER.zone }

      attribute "location" {
        help     = "set `location` to the provider's zone, or the cluster is regional when it is next created"
        required = true
      }
    }

    sequence {
      # google 4 ignored the argument when the block was present.
      attribute "enable_binary_authorization" {
        when   = present(_BLOCK.binary_authorization)
        remove = true
      }

      attribute "enable_binary_authorization" {
        match  = _FLAG
        remove = true

        where "_FLAG" { regex = "^\"?false\"?$" }
      }

      attribute "enable_binary_authorization" {
        safety  = "unsafe"
        help    = "the plan updates the cluster in place, from the API's `enabled` field to the equivalent `evaluation_mode`"
        move_to = "binary_authorization.evaluation_mode"
        map     = { true = "PROJECT_SINGLETON_POLICY_ENFORCE", false = "DISABLED" }
      }
    }
  }

  resource "google_container_cluster" "google_container_node_pool" {
    in "**.node_config" {
      sequence {
        attribute "taint" {
          match  = []
          remove = true
        }

        attribute "taint" {
          replace_with {
            dynamic "taint" {
              for_each = _VALUE

              content {
                key    = taint.value.key
                value  = taint.value.value
                effect = taint.value.effect
              }
            }
          }
        }
      }
    }
  }

  resource "google_container_node_pool" {
    sequence {
      message = "`auto_repair` and `auto_upgrade` of `management` now default to true"
      attribute "management.auto_repair" { default = false }
      attribute "management.auto_upgrade" { default = false }
    }
  }

  resource "google_container_cluster" {
    sequence {
      message = "`auto_repair` and `auto_upgrade` of `management` now default to true"
      attribute "node_pool.management.auto_repair" { default = false }
      attribute "node_pool.management.auto_upgrade" { default = false }
    }
  }

  example {
    before = <<-HCL
      resource "google_container_cluster" "routes" {
        name                        = "routes"
        enable_binary_authorization = false

        node_pool {
          management {}

          node_config {
            taint = []
          }
        }
      }

      resource "google_container_cluster" "native" {
        name                        = "native"
        location                    = "europe-west1"
        enable_binary_authorization = true

        ip_allocation_policy {}

        node_config {
          taint = [{ key = "dedicated", value = "system", effect = "NO_SCHEDULE" }]
        }
      }

      resource "google_container_cluster" "autopilot" {
        name                        = "autopilot"
        location                    = "europe-west1"
        enable_autopilot            = true
        enable_binary_authorization = true

        binary_authorization {
          evaluation_mode = "DISABLED"
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = google_container_cluster.native.id

        management {}

        node_config {
          taint = var.taints
        }
      }
    HCL

    after = <<-HCL
      resource "google_container_cluster" "routes" {
        name                = "routes"
        deletion_protection = false
        networking_mode     = "ROUTES"

        node_pool {
          management {
            auto_repair  = false
            auto_upgrade = false
          }

          node_config {
          }
        }
      }

      resource "google_container_cluster" "native" {
        name                = "native"
        location            = "europe-west1"
        deletion_protection = false

        ip_allocation_policy {}

        node_config {
          taint {
            key    = "dedicated"
            value  = "system"
            effect = "NO_SCHEDULE"
          }
        }

        binary_authorization {
          evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE"
        }
      }

      resource "google_container_cluster" "autopilot" {
        name                = "autopilot"
        location            = "europe-west1"
        enable_autopilot    = true
        deletion_protection = false

        binary_authorization {
          evaluation_mode = "DISABLED"
        }
      }

      resource "google_container_node_pool" "main" {
        cluster = google_container_cluster.native.id

        management {
          auto_repair  = false
          auto_upgrade = false
        }

        node_config {
          dynamic "taint" {
            for_each = var.taints == null ? [] : var.taints

            content {
              key    = taint.value.key
              value  = taint.value.value
              effect = taint.value.effect
            }
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      provider "google" {
        region = "europe-west1"
        zone   = "europe-west1-b"
      }

      resource "google_container_cluster" "zonal" {
        name = "zonal"

        ip_allocation_policy {}
      }
    HCL

    after = <<-HCL
      provider "google" {
        region = "europe-west1"
        zone   = "europe-west1-b"
      }

      resource "google_container_cluster" "zonal" {
        name                = "zonal"
        deletion_protection = false
        location            = "europe-west1-b"

        ip_allocation_policy {}
      }
    HCL
  }
}
