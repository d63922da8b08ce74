resource "intersight_server_profile" "edge" {
  name = "edge"

  policy_bucket { # time servers
    moid        = var.ntp_policy
    object_type = "ntp.Policy"
  }

  policy_bucket {
    moid        = var.bios_policy
    object_type = "bios.Policy"
  }
}

variable "ntp_policy" {
  type = string
}

variable "bios_policy" {
  type = string
}
