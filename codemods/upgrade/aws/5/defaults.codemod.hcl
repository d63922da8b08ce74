codemod "aws-5-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade"
  safety = "safe"

  # aws 3 introduced these defaults, so a pin would change what aws 2 created.
  group {
    only_from = 4

    resource "aws_cloudwatch_event_target" {
      attribute "ecs_target.propagate_tags" { default = "TASK_DEFINITION" }
    }

    resource "aws_launch_template" {
      attribute "metadata_options.http_protocol_ipv6" { default = "disabled" }
      attribute "metadata_options.instance_metadata_tags" { default = "disabled" }
    }
  }

  resource "aws_opensearch_domain" {
    attribute "engine_version" { default = "OpenSearch_1.1" }
  }

  resource "aws_s3_object" "aws_s3_object_copy" {
    attribute "acl" {
      when    = absent(_BLOCK.grant)
      default = "private"
    }
  }

  example {
    before = <<-EOT
      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = "FARGATE"
        }
      }

      resource "aws_launch_template" "web" {
        metadata_options {
          http_tokens = "required"
        }
      }

      resource "aws_opensearch_domain" "search" {
        domain_name = "search"
      }

      resource "aws_s3_object" "index" {
        bucket = "site"
        key    = "index.html"
      }
    EOT

    after = <<-HCL
      resource "aws_cloudwatch_event_target" "nightly" {
        rule = "nightly"
        arn  = var.cluster_arn

        ecs_target {
          task_definition_arn = var.task_definition_arn
          launch_type         = "FARGATE"
          propagate_tags      = "TASK_DEFINITION"
        }
      }

      resource "aws_launch_template" "web" {
        metadata_options {
          http_tokens            = "required"
          http_protocol_ipv6     = "disabled"
          instance_metadata_tags = "disabled"
        }
      }

      resource "aws_opensearch_domain" "search" {
        domain_name    = "search"
        engine_version = "OpenSearch_1.1"
      }

      resource "aws_s3_object" "index" {
        bucket = "site"
        key    = "index.html"
        acl    = "private"
      }
    HCL
  }
}
