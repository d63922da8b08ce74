# A set has no index. `tolist` orders it by value, which may differ from the order of the former list.
codemod "google-7-sets" {
  url  = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_7_upgrade"
  help = "this attribute is now a set, whose order may differ; prefer selecting the element with a `for` expression"

  resource "google_compute_packet_mirroring" {
    read "mirrored_resources.instances" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "mirrored_resources.subnetworks" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_compute_router" {
    read "bgp.advertised_ip_ranges" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_compute_router_peer" {
    read "advertised_ip_ranges" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  example {
    before = <<-HCL
      resource "google_compute_packet_mirroring" "main" {
        name = "main"

        network {
          url = var.network
        }

        collector_ilb {
          url = var.collector
        }

        mirrored_resources {
          tags = ["mirrored"]
        }
      }

      resource "google_compute_router" "main" {
        name    = "main"
        network = var.network
      }

      resource "google_compute_router_peer" "main" {
        name      = "main"
        router    = google_compute_router.main.name
        interface = "main"
        peer_asn  = 65001
      }

      locals {
        first_elements = [
          google_compute_packet_mirroring.main.mirrored_resources[0].instances[0],
          google_compute_packet_mirroring.main.mirrored_resources[0].subnetworks[0],
          google_compute_router.main.bgp[0].advertised_ip_ranges[0],
          google_compute_router_peer.main.advertised_ip_ranges[0],
        ]
      }
    HCL

    after = <<-HCL
      resource "google_compute_packet_mirroring" "main" {
        name = "main"

        network {
          url = var.network
        }

        collector_ilb {
          url = var.collector
        }

        mirrored_resources {
          tags = ["mirrored"]
        }
      }

      resource "google_compute_router" "main" {
        name    = "main"
        network = var.network
      }

      resource "google_compute_router_peer" "main" {
        name      = "main"
        router    = google_compute_router.main.name
        interface = "main"
        peer_asn  = 65001
      }

      locals {
        first_elements = [
          tolist(google_compute_packet_mirroring.main.mirrored_resources[0].instances)[0],
          tolist(google_compute_packet_mirroring.main.mirrored_resources[0].subnetworks)[0],
          tolist(google_compute_router.main.bgp[0].advertised_ip_ranges)[0],
          tolist(google_compute_router_peer.main.advertised_ip_ranges)[0],
        ]
      }
    HCL
  }
}
