provider "google" {
  version = "~> 2.18"
}

variable "zones" {
  type = "list"
}

resource "google_compute_disk" "data" {
  count = "${length(var.zones)}"
  name  = "data-${count.index}"
  zone  = "${var.zones[count.index]}"
}
