codemod "aws-3-emr" {
  url  = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-3-upgrade#resource-aws_emr_cluster"
  help = "review the plan: a difference in an instance group's `name` or `ebs_config` replaces the cluster"

  resource "aws_emr_cluster" {
    attribute "master_instance_type" { move_to = "master_instance_group.instance_type" }
    attribute "core_instance_type" { move_to = "core_instance_group.instance_type" }
    attribute "core_instance_count" { move_to = "core_instance_group.instance_count" }

    block "instance_group" {
      when   = _VALUE.instance_role == "MASTER"
      rename = "master_instance_group"

      attribute "instance_role" { remove = true }
    }

    block "instance_group" {
      when   = _VALUE.instance_role == "CORE"
      rename = "core_instance_group"

      attribute "instance_role" { remove = true }
    }

    # The import ID holds the group's own ID, which is not in the configuration.
    block "instance_group" {
      when    = _VALUE.instance_role == "TASK"
      flatten = true

      attribute "instance_role" { remove = true }

      split "aws_emr_instance_group" {
        import_id = "${_RESOURCE.id}/${_VALUE.id}"
        add { cluster_id = _PARENT.id }
      }
    }
  }

  example {
    before = <<-EOT
      resource "aws_emr_cluster" "small" {
        name                 = "small"
        release_label        = "emr-5.30.0"
        service_role         = var.service_role
        master_instance_type = "m5.xlarge"
        core_instance_type   = "m5.xlarge"
        core_instance_count  = 2
      }

      resource "aws_emr_cluster" "large" {
        name          = "large"
        release_label = "emr-5.30.0"
        service_role  = var.service_role

        instance_group {
          instance_role = "MASTER"
          instance_type = "m5.xlarge"
        }

        instance_group {
          instance_role  = "CORE"
          instance_type  = "m5.xlarge"
          instance_count = 4
        }

        instance_group {
          instance_role  = "TASK"
          instance_type  = "c5.xlarge"
          instance_count = 8
        }
      }
    EOT

    after = <<-HCL
      resource "aws_emr_cluster" "small" {
        name          = "small"
        release_label = "emr-5.30.0"
        service_role  = var.service_role

        master_instance_group {
          instance_type = "m5.xlarge"
        }

        core_instance_group {
          instance_type  = "m5.xlarge"
          instance_count = 2
        }
      }

      resource "aws_emr_cluster" "large" {
        name          = "large"
        release_label = "emr-5.30.0"
        service_role  = var.service_role

        master_instance_group {
          instance_type = "m5.xlarge"
        }

        core_instance_group {
          instance_type  = "m5.xlarge"
          instance_count = 4
        }
      }

      resource "aws_emr_instance_group" "large" {
        cluster_id     = aws_emr_cluster.large.id
        instance_type  = "c5.xlarge"
        instance_count = 8
      }
    HCL
  }
}
