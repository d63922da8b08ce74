# Includes the arguments that google 2 rejected but kept in its schema until google 3.
codemod "google-3-compute" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_compute_instance" "google_compute_instance_template" "google_compute_instance_from_template" {
    attribute "network_interface.address" { rename = "network_ip" }
    read "network_interface.access_config.assigned_nat_ip" { rename = "nat_ip" }
  }

  data "google_compute_instance" {
    read "network_interface.address" { rename = "network_ip" }
    read "network_interface.access_config.assigned_nat_ip" { rename = "nat_ip" }
  }

  resource "google_compute_instance" {
    attribute "create_timeout" {
      move_to = "timeouts.create"
      value   = "${_VALUE}m"
    }

    # Reading `_BLOCK.disk` withholds the fix where there are several disks.
    block "disk" {
      when   = absent(_BLOCK.boot_disk) && _BLOCK.disk.scratch != true
      safety = "unsafe"
      help   = "google 1 replaced `disk` with `boot_disk`, `scratch_disk` and `attached_disk`"
      rename = "boot_disk"

      attribute "disk" { rename = "source" }
      attribute "image" { move_to = "initialize_params.image" }
      attribute "size" { move_to = "initialize_params.size" }
      attribute "type" { move_to = "initialize_params.type" }
    }

    in "scratch_disk" {
      message = "google_compute_instance: `scratch_disk.interface` is required; the default was \"SCSI\""
      add { interface = "SCSI" }
    }
  }

  resource "google_compute_instance_template" {
    attribute "automatic_restart" {
      move_to = "scheduling.automatic_restart"
      safety  = "unsafe"
      help    = "the top-level value may not have been applied, and a change to `scheduling` replaces the template; check the plan"
    }

    attribute "on_host_maintenance" {
      move_to = "scheduling.on_host_maintenance"
      safety  = "unsafe"
      help    = "the top-level value may not have been applied, and a change to `scheduling` replaces the template; check the plan"
    }
  }

  resource "google_compute_disk" {
    attribute "disk_encryption_key_raw" { move_to = "disk_encryption_key.raw_key" }
    read "disk_encryption_key_sha256" { move_to = "disk_encryption_key[0].sha256" }
  }

  resource "google_compute_snapshot" {
    attribute "snapshot_encryption_key_raw" { move_to = "snapshot_encryption_key.raw_key" }
    attribute "source_disk_encryption_key_raw" { move_to = "source_disk_encryption_key.raw_key" }
    read "snapshot_encryption_key_sha256" { move_to = "snapshot_encryption_key[0].sha256" }
  }

  example {
    before = <<-HCL
      resource "google_compute_instance" "app" {
        name           = "app"
        machine_type   = "n1-standard-1"
        create_timeout = 10

        boot_disk {
          source = google_compute_disk.boot.name
        }

        scratch_disk {}

        network_interface {
          network = "default"
          address = "10.0.0.2"

          access_config {}
        }
      }

      resource "google_compute_instance" "from_image" {
        name         = "from-image"
        machine_type = "n1-standard-1"

        disk {
          image = "debian-cloud/debian-12"
          size  = 20
          type  = "pd-ssd"
        }

        network_interface {
          network = "default"
        }
      }

      resource "google_compute_instance" "from_disk" {
        name         = "from-disk"
        machine_type = "n1-standard-1"

        disk {
          disk = "existing"
        }

        network_interface {
          network = "default"
        }
      }

      resource "google_compute_instance_template" "app" {
        machine_type        = "n1-standard-1"
        automatic_restart   = false
        on_host_maintenance = "TERMINATE"

        disk {
          source_image = "debian-cloud/debian-12"
        }
      }

      resource "google_compute_disk" "boot" {
        name                    = "boot"
        disk_encryption_key_raw = var.key
      }

      resource "google_compute_snapshot" "boot" {
        name                           = "boot"
        source_disk                    = google_compute_disk.boot.name
        snapshot_encryption_key_raw    = var.key
        source_disk_encryption_key_raw = var.key
      }

      data "google_compute_instance" "bastion" {
        name = "bastion"
      }

      locals {
        addresses = [
          google_compute_instance.app.network_interface[0].address,
          google_compute_instance.app.network_interface[0].access_config[0].assigned_nat_ip,
          data.google_compute_instance.bastion.network_interface[0].address,
          data.google_compute_instance.bastion.network_interface[0].access_config[0].assigned_nat_ip,
        ]
        key_hashes = [
          google_compute_disk.boot.disk_encryption_key_sha256,
          google_compute_snapshot.boot.snapshot_encryption_key_sha256,
        ]
      }
    HCL

    after = <<-HCL
      resource "google_compute_instance" "app" {
        name         = "app"
        machine_type = "n1-standard-1"

        boot_disk {
          source = google_compute_disk.boot.name
        }

        scratch_disk {
          interface = "SCSI"
        }

        network_interface {
          network    = "default"
          network_ip = "10.0.0.2"

          access_config {}
        }

        timeouts {
          create = "10m"
        }
      }

      resource "google_compute_instance" "from_image" {
        name         = "from-image"
        machine_type = "n1-standard-1"

        boot_disk {
          initialize_params {
            image = "debian-cloud/debian-12"
            size  = 20
            type  = "pd-ssd"
          }
        }

        network_interface {
          network = "default"
        }
      }

      resource "google_compute_instance" "from_disk" {
        name         = "from-disk"
        machine_type = "n1-standard-1"

        boot_disk {
          source = "existing"
        }

        network_interface {
          network = "default"
        }
      }

      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
        }

        scheduling {
          automatic_restart   = false
          on_host_maintenance = "TERMINATE"
        }
      }

      resource "google_compute_disk" "boot" {
        name = "boot"

        disk_encryption_key {
          raw_key = var.key
        }
      }

      resource "google_compute_snapshot" "boot" {
        name        = "boot"
        source_disk = google_compute_disk.boot.name

        snapshot_encryption_key {
          raw_key = var.key
        }

        source_disk_encryption_key {
          raw_key = var.key
        }
      }

      data "google_compute_instance" "bastion" {
        name = "bastion"
      }

      locals {
        addresses = [
          google_compute_instance.app.network_interface[0].network_ip,
          google_compute_instance.app.network_interface[0].access_config[0].nat_ip,
          data.google_compute_instance.bastion.network_interface[0].network_ip,
          data.google_compute_instance.bastion.network_interface[0].access_config[0].nat_ip,
        ]
        key_hashes = [
          google_compute_disk.boot.disk_encryption_key[0].sha256,
          google_compute_snapshot.boot.snapshot_encryption_key[0].sha256,
        ]
      }
    HCL
  }
}

codemod "google-3-instance-groups" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_compute_instance_group_manager" "google_compute_region_instance_group_manager" {
    attribute "instance_template" {
      when    = absent(_BLOCK.version)
      move_to = "version.instance_template"
    }

    block "rolling_update_policy" { rename = "update_policy" }
  }

  resource "google_compute_region_instance_group_manager" {
    attribute "update_strategy" { remove = true }
  }

  resource "google_compute_instance_group_manager" {
    sequence {
      # Without `update_policy`, running instances are not updated.
      attribute "update_strategy" {
        match  = "NONE"
        remove = true
      }

      attribute "update_strategy" {
        when   = present(_BLOCK.update_policy) || present(_BLOCK.rolling_update_policy)
        remove = true
      }

      attribute "update_strategy" {
        safety    = "unsafe"
        help      = "Compute Engine now performs the update, within the surge and unavailability limits of `update_policy`"
        keep_null = false

        replace_with {
          update_policy {
            type           = _VALUE == "NONE" ? "OPPORTUNISTIC" : "PROACTIVE"
            minimal_action = _VALUE == "RESTART" ? "RESTART" : "REPLACE"
          }
        }
      }
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_instance_group_manager" "manual" {
        name               = "manual"
        base_instance_name = "manual"
        instance_template  = var.template
        update_strategy    = "NONE"
      }

      resource "google_compute_instance_group_manager" "restart" {
        name               = "restart"
        base_instance_name = "restart"
        instance_template  = var.template
        update_strategy    = "RESTART"
      }

      resource "google_compute_instance_group_manager" "rolling" {
        name               = "rolling"
        base_instance_name = "rolling"
        instance_template  = var.template
        update_strategy    = "ROLLING_UPDATE"

        rolling_update_policy {
          type           = "PROACTIVE"
          minimal_action = "REPLACE"
        }
      }

      resource "google_compute_region_instance_group_manager" "regional" {
        name               = "regional"
        base_instance_name = "regional"
        instance_template  = var.template
        update_strategy    = "NONE"
      }

      output "template" {
        value = google_compute_instance_group_manager.manual.instance_template
      }
    HCL

    after = <<-HCL
      resource "google_compute_instance_group_manager" "manual" {
        name               = "manual"
        base_instance_name = "manual"

        version {
          instance_template = var.template
        }
      }

      resource "google_compute_instance_group_manager" "restart" {
        name               = "restart"
        base_instance_name = "restart"

        update_policy {
          type           = "PROACTIVE"
          minimal_action = "RESTART"
        }

        version {
          instance_template = var.template
        }
      }

      resource "google_compute_instance_group_manager" "rolling" {
        name               = "rolling"
        base_instance_name = "rolling"

        update_policy {
          type           = "PROACTIVE"
          minimal_action = "REPLACE"
        }

        version {
          instance_template = var.template
        }
      }

      resource "google_compute_region_instance_group_manager" "regional" {
        name               = "regional"
        base_instance_name = "regional"

        version {
          instance_template = var.template
        }
      }

      output "template" {
        value = google_compute_instance_group_manager.manual.version[0].instance_template
      }
    HCL
  }
}

codemod "google-3-network" {
  url    = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety = "safe"

  resource "google_compute_subnetwork" {
    # google 6 accepted this argument again, and google 7 removed it again.
    sequence {
      attribute "enable_flow_logs" {
        match  = _FLAG
        when   = present(_BLOCK.log_config)
        remove = true

        where "_FLAG" { regex = "^\"?true\"?$" }
      }

      block "log_config" {
        when        = present(_BLOCK.enable_flow_logs)
        also_remove = ["enable_flow_logs"]

        replace_with {
          dynamic "log_config" {
            for_each = coalesce(_BLOCK.enable_flow_logs, true) ? [1] : []

            content {
              aggregation_interval = _VALUE.aggregation_interval
              flow_sampling        = _VALUE.flow_sampling
              metadata             = _VALUE.metadata
            }
          }
        }
      }

      attribute "enable_flow_logs" {
        when      = absent(_BLOCK.log_config)
        keep_null = false

        replace_with {
          dynamic "log_config" {
            for_each = coalesce(_VALUE, false) ? [1] : []

            content {
              aggregation_interval = "INTERVAL_5_SEC"
            }
          }
        }
      }
    }

    read "enable_flow_logs" { value = length(_OBJECT.log_config) > 0 }
  }

  resource "google_compute_network_peering" {
    attribute "auto_create_routes" { remove = true }
  }

  # Later releases have an `ip_version` that is sent to the API.
  resource "google_compute_forwarding_rule" {
    attribute "ip_version" {
      only_when_older = true
      remove          = true
    }
  }

  resource "google_compute_network" {
    attribute "ipv4_range" {
      message = "google_compute_network: legacy networks can no longer be created"
      help    = "convert the network to a VPC network, and move `ipv4_range` to a google_compute_subnetwork"
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_subnetwork" "logged" {
        name             = "logged"
        network          = "default"
        ip_cidr_range    = "10.0.0.0/24"
        enable_flow_logs = true
      }

      resource "google_compute_subnetwork" "optional" {
        name             = "optional"
        network          = "default"
        ip_cidr_range    = "10.0.1.0/24"
        enable_flow_logs = var.flow_logs
      }

      resource "google_compute_subnetwork" "sampled" {
        name             = "sampled"
        network          = "default"
        ip_cidr_range    = "10.0.2.0/24"
        enable_flow_logs = true

        log_config {
          flow_sampling = 0.1
        }
      }

      resource "google_compute_subnetwork" "optionally_sampled" {
        name             = "optionally-sampled"
        network          = "default"
        ip_cidr_range    = "10.0.4.0/24"
        enable_flow_logs = var.flow_logs

        log_config {
          flow_sampling = 0.1
        }
      }

      resource "google_compute_subnetwork" "unlogged" {
        name             = "unlogged"
        network          = "default"
        ip_cidr_range    = "10.0.3.0/24"
        enable_flow_logs = "false"
      }

      resource "google_compute_network_peering" "shared" {
        name               = "shared"
        network            = var.network
        peer_network       = var.peer_network
        auto_create_routes = true
      }

      resource "google_compute_forwarding_rule" "app" {
        name       = "app"
        ip_version = "IPV4"
      }

      resource "google_compute_network" "legacy" {
        name       = "legacy"
        ipv4_range = "10.0.0.0/16"
      }

      output "has_flow_logs" {
        value = google_compute_subnetwork.optional.enable_flow_logs
      }
    HCL

    after = <<-HCL
      resource "google_compute_subnetwork" "logged" {
        name          = "logged"
        network       = "default"
        ip_cidr_range = "10.0.0.0/24"

        log_config {
          aggregation_interval = "INTERVAL_5_SEC"
        }
      }

      resource "google_compute_subnetwork" "optional" {
        name          = "optional"
        network       = "default"
        ip_cidr_range = "10.0.1.0/24"

        dynamic "log_config" {
          for_each = coalesce(var.flow_logs, false) ? [1] : []

          content {
            aggregation_interval = "INTERVAL_5_SEC"
          }
        }
      }

      resource "google_compute_subnetwork" "sampled" {
        name          = "sampled"
        network       = "default"
        ip_cidr_range = "10.0.2.0/24"

        log_config {
          flow_sampling = 0.1
        }
      }

      resource "google_compute_subnetwork" "optionally_sampled" {
        name          = "optionally-sampled"
        network       = "default"
        ip_cidr_range = "10.0.4.0/24"

        dynamic "log_config" {
          for_each = coalesce(var.flow_logs, true) ? [1] : []

          content {
            flow_sampling = 0.1
          }
        }
      }

      resource "google_compute_subnetwork" "unlogged" {
        name          = "unlogged"
        network       = "default"
        ip_cidr_range = "10.0.3.0/24"
      }

      resource "google_compute_network_peering" "shared" {
        name         = "shared"
        network      = var.network
        peer_network = var.peer_network
      }

      resource "google_compute_forwarding_rule" "app" {
        name = "app"
      }

      resource "google_compute_network" "legacy" {
        name       = "legacy"
        ipv4_range = "10.0.0.0/16"
      }

      output "has_flow_logs" {
        value = length(google_compute_subnetwork.optional.log_config) > 0
      }
    HCL
  }
}

# google 3 rejects these blocks when they are empty. Each rule writes one argument with its default value.
codemod "google-3-empty-blocks" {
  url     = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade"
  safety  = "safe"
  message = "this block must set at least one argument"

  resource "google_compute_health_check" "google_compute_region_health_check" {
    in "{http,https,http2,tcp,ssl}_health_check" {
      when = alltrue([
        absent(_BLOCK.host), absent(_BLOCK.request), absent(_BLOCK.request_path), absent(_BLOCK.response),
        absent(_BLOCK.port), absent(_BLOCK.port_name), absent(_BLOCK.port_specification),
      ])
      add { proxy_header = "NONE" }
    }
  }

  resource "google_compute_instance" "google_compute_instance_template" {
    in "shielded_instance_config" {
      when = absent(_BLOCK.enable_vtpm) && absent(_BLOCK.enable_integrity_monitoring)
      add { enable_secure_boot = false }
    }
  }

  resource "google_compute_subnetwork" {
    in "log_config" {
      when = absent(_BLOCK.flow_sampling) && absent(_BLOCK.metadata) && absent(_BLOCK.filter_expr)
      add { aggregation_interval = "INTERVAL_5_SEC" }
    }
  }

  resource "google_storage_bucket" {
    in "versioning" {
      add { enabled = false }
    }
  }

  resource "google_pubsub_subscription" {
    in "expiration_policy" {
      add { ttl = "" }
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_health_check" "app" {
        name = "app"

        http_health_check {}
      }

      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
        }

        shielded_instance_config {}
      }

      resource "google_compute_subnetwork" "app" {
        name          = "app"
        network       = "default"
        ip_cidr_range = "10.0.0.0/24"

        log_config {}
      }

      resource "google_storage_bucket" "assets" {
        name     = "assets"
        location = "EU"

        versioning {}
      }

      resource "google_pubsub_subscription" "events" {
        name  = "events"
        topic = "events"

        expiration_policy {}
      }
    HCL

    after = <<-HCL
      resource "google_compute_health_check" "app" {
        name = "app"

        http_health_check {
          proxy_header = "NONE"
        }
      }

      resource "google_compute_instance_template" "app" {
        machine_type = "n1-standard-1"

        disk {
          source_image = "debian-cloud/debian-12"
        }

        shielded_instance_config {
          enable_secure_boot = false
        }
      }

      resource "google_compute_subnetwork" "app" {
        name          = "app"
        network       = "default"
        ip_cidr_range = "10.0.0.0/24"

        log_config {
          aggregation_interval = "INTERVAL_5_SEC"
        }
      }

      resource "google_storage_bucket" "assets" {
        name     = "assets"
        location = "EU"

        versioning {
          enabled = false
        }
      }

      resource "google_pubsub_subscription" "events" {
        name  = "events"
        topic = "events"

        expiration_policy {
          ttl = ""
        }
      }
    HCL
  }
}
