# These arguments accepted both block and attribute syntax. google 6 accepts only blocks.
codemod "google-6-block-syntax" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  safety = "safe"

  resource "google_compute_subnetwork" {
    # An empty list removed the existing ranges. Without blocks, they are kept unless this argument is true.
    attribute "secondary_ip_range" {
      replace_with {
        send_secondary_ip_range_if_empty = true

        dynamic "secondary_ip_range" {
          for_each = _VALUE

          content {
            range_name    = secondary_ip_range.value.range_name
            ip_cidr_range = secondary_ip_range.value.ip_cidr_range
          }
        }
      }
    }

    read "secondary_ip_range" { keep = true }
  }

  resource "google_compute_instance" "google_compute_instance_from_*" "google_container_cluster" "google_container_node_pool" {
    attribute "**.guest_accelerator" {
      match       = []
      help        = "without a block, existing and inherited accelerators are kept; to detach them, write a block with `count = 0`"
      unsafe_when = present(_RESOURCE.source_instance_template) || present(_RESOURCE.source_machine_image)
      remove      = true
    }

    attribute "**.guest_accelerator" {
      match    = [_FIRST, __REST]
      to_block = true

      where "_FIRST" { regex = "^\\{" }
    }

    in "**.guest_accelerator" {
      attribute "gpu_driver_installation_config" {
        match  = _EMPTY
        remove = true

        where "_EMPTY" { regex = "^(null|\\[\\s*\\])$" }
      }

      attribute "gpu_sharing_config" {
        match  = _EMPTY
        remove = true

        where "_EMPTY" { regex = "^(null|\\[\\s*\\])$" }
      }

      attribute "gpu_driver_installation_config" {
        match    = [_ELEMENT]
        to_block = true
      }

      attribute "gpu_sharing_config" {
        match    = [_ELEMENT]
        to_block = true
      }
    }
  }

  resource "google_compute_instance" "google_compute_instance_from_*" {
    # An empty list overrode the accelerators of the template or machine image. Zero blocks inherit them.
    unsafe_when = present(_RESOURCE.source_instance_template) || present(_RESOURCE.source_machine_image)

    attribute "guest_accelerator" {
      match = _LIST
      where "_LIST" { not_regex = "^\\[\\s*[\\]{]" }

      replace_with {
        dynamic "guest_accelerator" {
          for_each = _VALUE

          content {
            type  = guest_accelerator.value.type
            count = guest_accelerator.value.count
          }
        }
      }
    }
  }

  resource "google_container_cluster" "google_container_node_pool" {
    # Minor releases added the optional attributes, so an element may lack them.
    attribute "**.node_config.guest_accelerator" {
      match = _LIST
      where "_LIST" { not_regex = "^\\[\\s*[\\]{]" }

      replace_with {
        dynamic "guest_accelerator" {
          for_each = _VALUE

          content {
            type               = guest_accelerator.value.type
            count              = guest_accelerator.value.count
            gpu_partition_size = try(guest_accelerator.value.gpu_partition_size, null)

            dynamic "gpu_driver_installation_config" {
              for_each = try(guest_accelerator.value.gpu_driver_installation_config[*], [])

              content {
                gpu_driver_version = gpu_driver_installation_config.value.gpu_driver_version
              }
            }

            dynamic "gpu_sharing_config" {
              for_each = try(guest_accelerator.value.gpu_sharing_config[*], [])

              content {
                gpu_sharing_strategy       = gpu_sharing_config.value.gpu_sharing_strategy
                max_shared_clients_per_gpu = gpu_sharing_config.value.max_shared_clients_per_gpu
              }
            }
          }
        }
      }
    }
  }

  resource "google_compute_instance_from_*" {
    safety = "unsafe"
    help   = "an empty list overrode the source's value; a new instance now inherits that value"

    attribute "attached_disk" {
      match  = []
      remove = true
    }

    attribute "scratch_disk" {
      match  = []
      remove = true
    }

    attribute "service_account" {
      match  = []
      remove = true
    }

    attribute "network_interface.access_config" {
      match  = []
      remove = true
    }

    attribute "network_interface.alias_ip_range" {
      match  = []
      remove = true
    }
  }

  resource "google_composer_environment" {
    attribute "config.node_config.ip_allocation_policy" {
      match  = []
      remove = true
    }

    attribute "config.node_config.ip_allocation_policy" {
      match    = [_ELEMENT]
      to_block = true
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_subnetwork" "empty" {
        name               = "empty"
        network            = "default"
        ip_cidr_range      = "10.0.0.0/24"
        secondary_ip_range = []
      }

      resource "google_compute_subnetwork" "literal" {
        name               = "literal"
        network            = "default"
        ip_cidr_range      = "10.0.1.0/24"
        secondary_ip_range = [{ range_name = "pods", ip_cidr_range = "10.1.0.0/16" }]
      }

      resource "google_compute_subnetwork" "computed" {
        name               = "computed"
        network            = "default"
        ip_cidr_range      = "10.0.2.0/24"
        secondary_ip_range = [for name, range in var.ranges : { range_name = name, ip_cidr_range = range }]
      }

      resource "google_compute_subnetwork" "optional" {
        name               = "optional"
        network            = "default"
        ip_cidr_range      = "10.0.3.0/24"
        secondary_ip_range = var.secondary_ranges
      }

      output "ranges" {
        value = google_compute_subnetwork.computed.secondary_ip_range
      }
    HCL

    after = <<-HCL
      resource "google_compute_subnetwork" "empty" {
        name                             = "empty"
        network                          = "default"
        ip_cidr_range                    = "10.0.0.0/24"
        send_secondary_ip_range_if_empty = true
      }

      resource "google_compute_subnetwork" "literal" {
        name                             = "literal"
        network                          = "default"
        ip_cidr_range                    = "10.0.1.0/24"
        send_secondary_ip_range_if_empty = true

        secondary_ip_range {
          range_name    = "pods"
          ip_cidr_range = "10.1.0.0/16"
        }
      }

      resource "google_compute_subnetwork" "computed" {
        name                             = "computed"
        network                          = "default"
        ip_cidr_range                    = "10.0.2.0/24"
        send_secondary_ip_range_if_empty = true

        dynamic "secondary_ip_range" {
          for_each = [for name, range in var.ranges : { range_name = name, ip_cidr_range = range }]

          content {
            range_name    = secondary_ip_range.value.range_name
            ip_cidr_range = secondary_ip_range.value.ip_cidr_range
          }
        }
      }

      resource "google_compute_subnetwork" "optional" {
        name                             = "optional"
        network                          = "default"
        ip_cidr_range                    = "10.0.3.0/24"
        send_secondary_ip_range_if_empty = var.secondary_ranges == null ? null : true

        dynamic "secondary_ip_range" {
          for_each = var.secondary_ranges == null ? [] : var.secondary_ranges

          content {
            range_name    = secondary_ip_range.value.range_name
            ip_cidr_range = secondary_ip_range.value.ip_cidr_range
          }
        }
      }

      output "ranges" {
        value = google_compute_subnetwork.computed.secondary_ip_range
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "google_compute_instance_from_template" "cpu" {
        name                     = "cpu"
        source_instance_template = var.template
        guest_accelerator        = []
        attached_disk            = []
        scratch_disk             = []
        service_account          = []

        network_interface {
          access_config  = []
          alias_ip_range = []
        }
      }

      resource "google_compute_instance_from_template" "gpu" {
        name                     = "gpu"
        source_instance_template = var.template
        guest_accelerator        = var.accelerators
      }

      resource "google_container_node_pool" "literal" {
        cluster = "main"

        node_config {
          guest_accelerator = [{
            type                           = "nvidia-l4"
            count                          = 1
            gpu_sharing_config             = []
            gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }]
            }, {
            type                           = "nvidia-tesla-t4"
            count                          = 1
            gpu_sharing_config             = [{ gpu_sharing_strategy = "TIME_SHARING", max_shared_clients_per_gpu = 2 }]
            gpu_driver_installation_config = null
          }]
        }
      }

      resource "google_container_node_pool" "computed" {
        cluster = "main"

        node_config {
          guest_accelerator = var.accelerators
        }
      }
    HCL

    after = <<-HCL
      resource "google_compute_instance_from_template" "cpu" {
        name                     = "cpu"
        source_instance_template = var.template

        network_interface {
        }
      }

      resource "google_compute_instance_from_template" "gpu" {
        name                     = "gpu"
        source_instance_template = var.template

        dynamic "guest_accelerator" {
          for_each = var.accelerators == null ? [] : var.accelerators

          content {
            type  = guest_accelerator.value.type
            count = guest_accelerator.value.count
          }
        }
      }

      resource "google_container_node_pool" "literal" {
        cluster = "main"

        node_config {
          guest_accelerator {
            type  = "nvidia-l4"
            count = 1
            gpu_driver_installation_config {
              gpu_driver_version = "LATEST"
            }
          }

          guest_accelerator {
            type  = "nvidia-tesla-t4"
            count = 1
            gpu_sharing_config {
              gpu_sharing_strategy       = "TIME_SHARING"
              max_shared_clients_per_gpu = 2
            }
          }
        }
      }

      resource "google_container_node_pool" "computed" {
        cluster = "main"

        node_config {
          dynamic "guest_accelerator" {
            for_each = var.accelerators == null ? [] : var.accelerators

            content {
              type               = guest_accelerator.value.type
              count              = guest_accelerator.value.count
              gpu_partition_size = try(guest_accelerator.value.gpu_partition_size, null)

              dynamic "gpu_driver_installation_config" {
                for_each = try(guest_accelerator.value.gpu_driver_installation_config[*], [])

                content {
                  gpu_driver_version = gpu_driver_installation_config.value.gpu_driver_version
                }
              }

              dynamic "gpu_sharing_config" {
                for_each = try(guest_accelerator.value.gpu_sharing_config[*], [])

                content {
                  gpu_sharing_strategy       = gpu_sharing_config.value.gpu_sharing_strategy
                  max_shared_clients_per_gpu = gpu_sharing_config.value.max_shared_clients_per_gpu
                }
              }
            }
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "google_composer_environment" "empty" {
        name = "empty"

        config {
          node_config {
            network              = "default"
            ip_allocation_policy = []
          }
        }
      }

      resource "google_composer_environment" "literal" {
        name = "literal"

        config {
          node_config {
            ip_allocation_policy = [{ cluster_secondary_range_name = "pods" }]
          }
        }
      }
    HCL

    after = <<-HCL
      resource "google_composer_environment" "empty" {
        name = "empty"

        config {
          node_config {
            network = "default"
          }
        }
      }

      resource "google_composer_environment" "literal" {
        name = "literal"

        config {
          node_config {
            ip_allocation_policy {
              cluster_secondary_range_name = "pods"
            }
          }
        }
      }
    HCL
  }
}
