codemod "aws-4-empty-strings" {
  url     = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-4-upgrade#empty-strings-not-valid-for-certain-resources"
  message = "this argument no longer accepts an empty string; use `null`"
  safety  = "safe"

  # A literal becomes `null` and is not removed, since an absent `launch_type` is pinned to its old default.
  resource "aws_cloudwatch_event_target" {
    attribute "ecs_target.launch_type" {
      match   = ""
      replace = null
    }

    attribute "ecs_target.launch_type" {
      match = _TYPE
      where "_TYPE" { not_regex = "^\"\"$" }
      map = { "" = null }
    }
  }

  resource "aws_default_vpc" "aws_vpc" "aws_vpc_ipv6_cidr_block_association" {
    attribute "ipv6_cidr_block" { map = { "" = null } }
  }

  resource "aws_customer_gateway" "aws_efs_mount_target" {
    attribute "ip_address" { map = { "" = null } }
  }

  resource "aws_elasticsearch_domain" {
    attribute "ebs_options.volume_type" { map = { "" = null } }
  }

  resource "aws_instance" "aws_spot_instance_request" {
    attribute "private_ip" { map = { "" = null } }
  }

  # A rule or route needs one destination, so a destination can have been empty only if another one is set.
  resource "aws_default_network_acl" "aws_default_route_table" "aws_network_acl" "aws_route_table" {
    in "{egress,ingress,route}" {
      attribute "cidr_block" {
        when = present(_BLOCK.ipv6_cidr_block) || present(_BLOCK.destination_prefix_list_id)
        map  = { "" = null }
      }

      attribute "ipv6_cidr_block" {
        when = present(_BLOCK.cidr_block) || present(_BLOCK.destination_prefix_list_id)
        map  = { "" = null }
      }
    }
  }

  resource "aws_route" {
    attribute "destination_cidr_block" {
      when = present(_BLOCK.destination_ipv6_cidr_block) || present(_BLOCK.destination_prefix_list_id)
      map  = { "" = null }
    }

    attribute "destination_ipv6_cidr_block" {
      when = present(_BLOCK.destination_cidr_block) || present(_BLOCK.destination_prefix_list_id)
      map  = { "" = null }
    }
  }

  example {
    before = <<-EOT
      variable "private_ip" {
        default = ""
      }

      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = ""
        }
      }

      resource "aws_cloudwatch_event_target" "hourly" {
        rule = "hourly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = var.is_serverless ? "FARGATE" : ""
        }
      }

      resource "aws_vpc" "main" {
        cidr_block      = "10.0.0.0/16"
        ipv6_cidr_block = ""
      }

      resource "aws_efs_mount_target" "shared" {
        file_system_id = var.file_system_id
        subnet_id      = var.subnet_id
        ip_address     = ""
      }

      resource "aws_elasticsearch_domain" "search" {
        domain_name = "search"

        ebs_options {
          ebs_enabled = var.has_volume
          volume_type = var.has_volume ? "gp2" : ""
        }
      }

      resource "aws_instance" "web" {
        ami           = var.ami
        instance_type = "t3.micro"
        private_ip    = var.private_ip
      }

      resource "aws_route_table" "public" {
        vpc_id = aws_vpc.main.id

        route {
          cidr_block      = "0.0.0.0/0"
          ipv6_cidr_block = ""
          gateway_id      = var.gateway_id
        }

        route {
          cidr_block      = ""
          ipv6_cidr_block = "::/0"
          gateway_id      = var.gateway_id
        }
      }

      resource "aws_route" "internet" {
        route_table_id              = var.route_table_id
        gateway_id                  = var.gateway_id
        destination_cidr_block      = var.is_ipv6 ? "" : "0.0.0.0/0"
        destination_ipv6_cidr_block = var.is_ipv6 ? "::/0" : ""
      }
    EOT

    after = <<-HCL
      variable "private_ip" {
        default = ""
      }

      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = null
        }
      }

      resource "aws_cloudwatch_event_target" "hourly" {
        rule = "hourly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = var.is_serverless ? "FARGATE" : null
        }
      }

      resource "aws_vpc" "main" {
        cidr_block = "10.0.0.0/16"
      }

      resource "aws_efs_mount_target" "shared" {
        file_system_id = var.file_system_id
        subnet_id      = var.subnet_id
      }

      resource "aws_elasticsearch_domain" "search" {
        domain_name = "search"

        ebs_options {
          ebs_enabled = var.has_volume
          volume_type = var.has_volume ? "gp2" : null
        }
      }

      resource "aws_instance" "web" {
        ami           = var.ami
        instance_type = "t3.micro"
        private_ip    = var.private_ip == "" ? null : var.private_ip
      }

      resource "aws_route_table" "public" {
        vpc_id = aws_vpc.main.id

        route {
          cidr_block = "0.0.0.0/0"
          gateway_id = var.gateway_id
        }

        route {
          ipv6_cidr_block = "::/0"
          gateway_id      = var.gateway_id
        }
      }

      resource "aws_route" "internet" {
        route_table_id              = var.route_table_id
        gateway_id                  = var.gateway_id
        destination_cidr_block      = var.is_ipv6 ? null : "0.0.0.0/0"
        destination_ipv6_cidr_block = var.is_ipv6 ? "::/0" : null
      }
    HCL
  }
}
