codemod "aws-4-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-4-upgrade"
  safety = "safe"

  provider "aws" {
    attribute "s3_force_path_style" { rename = "s3_use_path_style" }

    attribute "shared_credentials_file" {
      rename = "shared_credentials_files"
      wrap   = true
    }

    attribute "assume_role.duration_seconds" {
      rename = "duration"
      value  = "${_VALUE}s"
    }
  }

  resource "aws_batch_compute_environment" {
    attribute "type" {
      message     = "aws_batch_compute_environment: an unmanaged environment may no longer have `compute_resources`"
      match       = "UNMANAGED"
      also_remove = ["compute_resources"]
    }
  }

  resource "aws_cloudwatch_event_target" {
    in "ecs_target" {
      when            = absent(_BLOCK.capacity_provider_strategy)
      message         = "aws_cloudwatch_event_target: `launch_type` no longer defaults to `EC2`"
      only_when_older = true

      # `add`, unlike `default`, leaves the `null` that replaces an empty string.
      add { launch_type = "EC2" }
    }
  }

  resource "aws_elasticache_global_replication_group" {
    read "actual_engine_version" { rename = "engine_version_actual" }
  }

  resource "aws_fsx_ontap_storage_virtual_machine" {
    in "active_directory_configuration.self_managed_active_directory_configuration" {
      attribute "organizational_unit_distinguidshed_name" { rename = "organizational_unit_distinguished_name" }
    }
  }

  resource "aws_lb_target_group" "aws_alb_target_group" {
    attribute "stickiness.type" {
      message = "the stickiness of a network target group must be `source_ip`"
      match   = "lb_cookie"
      when    = contains(["TCP", "TCP_UDP", "UDP"], _RESOURCE.protocol)
      replace = "source_ip"
    }
  }

  resource "aws_spot_instance_request" {
    attribute "instance_interruption_behaviour" { rename = "instance_interruption_behavior" }
  }

  data "aws_cloudwatch_log_group" {
    read "arn" {
      message         = "data.aws_cloudwatch_log_group: `arn` no longer ends with `:*`"
      help            = "IAM policies and CloudTrail need the suffix; most other arguments do not"
      safety          = "unsafe"
      only_when_older = true
      value           = "${_VALUE}:*"
      except_in       = ["aws_api_gateway_stage", "aws_apigatewayv2_stage", "aws_datasync_task", "aws_flow_log"]
    }
  }

  in "{resource,data}.*.*" {
    attribute "for_each" {
      message = "this attribute of a plural data source is now a list, and `for_each` needs a set"
      match   = data._TYPE._NAME._ATTRIBUTE
      replace = toset(data._TYPE._NAME._ATTRIBUTE)

      where "_ATTRIBUTE" { regex = "^(arns|ids|identity_store_ids|pool_ids)$" }

      where "_TYPE" {
        regex = "^aws_(cognito_user_pools|ebs_volumes|ec2_coip_pools|ec2_local_gateway\\w*s|ec2_transit_gateway_route_tables|efs_access_points|network_acls|network_interfaces|route_tables|ssoadmin_instances|vpc_peering_connections|vpcs)$"
      }
    }
  }

  example {
    before = <<-EOT
      provider "aws" {
        s3_force_path_style     = true
        shared_credentials_file = "~/.aws/ci"

        assume_role {
          role_arn         = "arn:aws:iam::111122223333:role/deploy"
          duration_seconds = 3600
        }
      }

      resource "aws_batch_compute_environment" "own" {
        type = "UNMANAGED"

        compute_resources {
          type      = "EC2"
          max_vcpus = 16
          subnets   = var.subnet_ids
        }
      }

      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
        }
      }

      resource "aws_elasticache_global_replication_group" "sessions" {
        global_replication_group_id_suffix = "sessions"
        primary_replication_group_id       = "sessions"
      }

      resource "aws_fsx_ontap_storage_virtual_machine" "files" {
        file_system_id = var.file_system_id
        name           = "files"

        active_directory_configuration {
          self_managed_active_directory_configuration {
            dns_ips                                 = ["10.0.0.2"]
            domain_name                             = "corp.example.com"
            username                                = "admin"
            password                                = var.password
            organizational_unit_distinguidshed_name = "OU=Files"
          }
        }
      }

      resource "aws_lb_target_group" "mail" {
        port     = 25
        protocol = "TCP"
        vpc_id   = var.vpc_id

        stickiness {
          type    = "lb_cookie"
          enabled = false
        }
      }

      resource "aws_spot_instance_request" "worker" {
        ami                             = var.ami
        instance_type                   = "c5.large"
        instance_interruption_behaviour = "stop"
      }

      data "aws_cloudwatch_log_group" "audit" {
        name = "audit"
      }

      data "aws_route_tables" "private" {
        vpc_id = var.vpc_id
      }

      resource "aws_vpc_endpoint_route_table_association" "s3" {
        for_each = data.aws_route_tables.private.ids

        route_table_id  = each.value
        vpc_endpoint_id = var.endpoint_id
      }

      locals {
        engine_version = aws_elasticache_global_replication_group.sessions.actual_engine_version
        log_streams    = data.aws_cloudwatch_log_group.audit.arn
      }
    EOT

    after = <<-HCL
      provider "aws" {
        s3_use_path_style        = true
        shared_credentials_files = ["~/.aws/ci"]

        assume_role {
          role_arn = "arn:aws:iam::111122223333:role/deploy"
          duration = "3600s"
        }
      }

      resource "aws_batch_compute_environment" "own" {
        type = "UNMANAGED"
      }

      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = "EC2"
        }
      }

      resource "aws_elasticache_global_replication_group" "sessions" {
        global_replication_group_id_suffix = "sessions"
        primary_replication_group_id       = "sessions"
      }

      resource "aws_fsx_ontap_storage_virtual_machine" "files" {
        file_system_id = var.file_system_id
        name           = "files"

        active_directory_configuration {
          self_managed_active_directory_configuration {
            dns_ips                                = ["10.0.0.2"]
            domain_name                            = "corp.example.com"
            username                               = "admin"
            password                               = var.password
            organizational_unit_distinguished_name = "OU=Files"
          }
        }
      }

      resource "aws_lb_target_group" "mail" {
        port     = 25
        protocol = "TCP"
        vpc_id   = var.vpc_id

        stickiness {
          type    = "source_ip"
          enabled = false
        }
      }

      resource "aws_spot_instance_request" "worker" {
        ami                            = var.ami
        instance_type                  = "c5.large"
        instance_interruption_behavior = "stop"
      }

      data "aws_cloudwatch_log_group" "audit" {
        name = "audit"
      }

      data "aws_route_tables" "private" {
        vpc_id = var.vpc_id
      }

      resource "aws_vpc_endpoint_route_table_association" "s3" {
        for_each = toset(data.aws_route_tables.private.ids)

        route_table_id  = each.value
        vpc_endpoint_id = var.endpoint_id
      }

      locals {
        engine_version = aws_elasticache_global_replication_group.sessions.engine_version_actual
        log_streams    = "$${data.aws_cloudwatch_log_group.audit.arn}:*"
      }
    HCL
  }
}
