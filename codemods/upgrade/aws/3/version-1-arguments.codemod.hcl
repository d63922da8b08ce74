# Arguments of aws 1, which most Terraform 0.11 code uses. aws 2 rejects them, but keeps them in its schema.
codemod "aws-3-version-1-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-2-upgrade"
  safety = "safe"

  data "aws_iam_role" {
    attribute "role_name" { rename = "name" }
    read "role_id" { rename = "unique_id" }
    read "assume_role_policy_document" { rename = "assume_role_policy" }
  }

  data "aws_region" {
    attribute "current" { remove = true }
  }

  resource "aws_api_gateway_integration" "aws_api_gateway_method" {
    attribute "request_parameters_in_json" {
      rename = "request_parameters"
      value  = jsondecode(_VALUE)
    }
  }

  resource "aws_api_gateway_integration_response" "aws_api_gateway_method_response" {
    attribute "response_parameters_in_json" {
      rename = "response_parameters"
      value  = jsondecode(_VALUE)
    }
  }

  resource "aws_appautoscaling_policy" {
    attribute "adjustment_type" { move_to = "step_scaling_policy_configuration.adjustment_type" }
    attribute "cooldown" { move_to = "step_scaling_policy_configuration.cooldown" }
    attribute "metric_aggregation_type" { move_to = "step_scaling_policy_configuration.metric_aggregation_type" }
    attribute "min_adjustment_magnitude" { move_to = "step_scaling_policy_configuration.min_adjustment_magnitude" }
    block "step_adjustment" { move_to = "step_scaling_policy_configuration.step_adjustment" }
  }

  resource "aws_autoscaling_policy" {
    attribute "min_adjustment_step" {
      safety = "unsafe"
      rename = "min_adjustment_magnitude"
    }
  }

  resource "aws_cloudfront_distribution" {
    block "cache_behavior" {
      help   = "the order of the blocks now sets their precedence"
      safety = "unsafe"
      rename = "ordered_cache_behavior"
    }
  }

  resource "aws_ecs_service" {
    block "placement_strategy" {
      help   = "the order of the blocks now sets their precedence"
      safety = "unsafe"
      rename = "ordered_placement_strategy"
    }
  }

  resource "aws_efs_file_system" {
    attribute "reference_name" {
      help   = "review the plan: a `creation_token` that differs from the state replaces the file system"
      safety = "unsafe"
      rename = "creation_token"
    }
  }

  resource "aws_elasticache_cluster" {
    attribute "availability_zones" {
      safety = "unsafe"
      rename = "preferred_availability_zones"
    }
  }

  resource "aws_instance" {
    read "network_interface_id" { rename = "primary_network_interface_id" }
  }

  resource "aws_network_acl" {
    attribute "subnet_id" {
      rename = "subnet_ids"
      wrap   = true
    }
  }

  resource "aws_redshift_cluster" {
    attribute "enable_logging" { move_to = "logging.enable" }
    attribute "bucket_name" { move_to = "logging.bucket_name" }
    attribute "s3_key_prefix" { move_to = "logging.s3_key_prefix" }
  }

  resource "aws_route53_zone" {
    # An empty `vpc_id` made a public zone.
    attribute "vpc_id" {
      keep_null   = false
      also_remove = ["vpc_region"]

      replace_with {
        dynamic "vpc" {
          for_each = compact([_VALUE])

          content {
            vpc_id     = vpc.value
            vpc_region = _BLOCK.vpc_region
          }
        }
      }
    }
  }

  resource "aws_wafregional_byte_match_set" {
    block "byte_match_tuple" { rename = "byte_match_tuples" }
  }

  example {
    before = <<-EOT
      data "aws_iam_role" "deploy" {
        role_name = "deploy"
      }

      data "aws_region" "current" {
        current = true
      }

      resource "aws_api_gateway_method" "get" {
        rest_api_id                = var.rest_api_id
        resource_id                = var.resource_id
        http_method                = "GET"
        authorization              = "NONE"
        request_parameters_in_json = "{\"method.request.path.id\": true}"
      }

      resource "aws_api_gateway_method_response" "ok" {
        rest_api_id                 = var.rest_api_id
        resource_id                 = var.resource_id
        http_method                 = "GET"
        status_code                 = "200"
        response_parameters_in_json = var.response_parameters
      }

      resource "aws_appautoscaling_policy" "up" {
        name                     = "up"
        resource_id              = "service/main/web"
        scalable_dimension       = "ecs:service:DesiredCount"
        service_namespace        = "ecs"
        adjustment_type          = "PercentChangeInCapacity"
        cooldown                 = 60
        metric_aggregation_type  = "Maximum"
        min_adjustment_magnitude = 1

        step_adjustment {
          metric_interval_lower_bound = 0
          scaling_adjustment          = 10
        }
      }

      resource "aws_autoscaling_policy" "up" {
        name                   = "up"
        autoscaling_group_name = "web"
        min_adjustment_step    = 2
      }

      resource "aws_cloudfront_distribution" "site" {
        enabled = true

        origin {
          domain_name = "origin.example.com"
          origin_id   = "origin"
        }

        default_cache_behavior {
          allowed_methods        = ["GET", "HEAD"]
          cached_methods         = ["GET", "HEAD"]
          target_origin_id       = "origin"
          viewer_protocol_policy = "https-only"
        }

        cache_behavior {
          path_pattern           = "/images/*"
          allowed_methods        = ["GET", "HEAD"]
          cached_methods         = ["GET", "HEAD"]
          target_origin_id       = "origin"
          viewer_protocol_policy = "https-only"
        }

        restrictions {
          geo_restriction {
            restriction_type = "none"
          }
        }

        viewer_certificate {
          cloudfront_default_certificate = true
        }
      }

      resource "aws_ecs_service" "web" {
        name = "web"

        placement_strategy {
          type  = "binpack"
          field = "cpu"
        }
      }

      resource "aws_efs_file_system" "shared" {
        reference_name = "shared"
      }

      resource "aws_elasticache_cluster" "sessions" {
        cluster_id         = "sessions"
        engine             = "memcached"
        availability_zones = ["us-east-1a", "us-east-1b"]
      }

      resource "aws_instance" "nat" {
        ami           = var.ami
        instance_type = "t3.micro"
      }

      resource "aws_network_acl" "private" {
        vpc_id    = var.vpc_id
        subnet_id = "subnet-0123456789abcdef0"
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"
        enable_logging     = true
        bucket_name        = "logs"
        s3_key_prefix      = "reports/"
      }

      resource "aws_route53_zone" "private" {
        name       = "example.internal"
        vpc_id     = "vpc-0123456789abcdef0"
        vpc_region = "us-east-1"
      }

      resource "aws_route53_zone" "optionally_private" {
        name   = "example.com"
        vpc_id = var.vpc_id
      }

      resource "aws_wafregional_byte_match_set" "admin" {
        name = "admin"

        byte_match_tuple {
          positional_constraint = "STARTS_WITH"
          target_string         = "/admin"
          text_transformation   = "NONE"

          field_to_match {
            type = "URI"
          }
        }
      }

      locals {
        role_id      = data.aws_iam_role.deploy.role_id
        trust_policy = data.aws_iam_role.deploy.assume_role_policy_document
        interface_id = aws_instance.nat.network_interface_id
      }
    EOT

    after = <<-HCL
      data "aws_iam_role" "deploy" {
        name = "deploy"
      }

      data "aws_region" "current" {
      }

      resource "aws_api_gateway_method" "get" {
        rest_api_id        = var.rest_api_id
        resource_id        = var.resource_id
        http_method        = "GET"
        authorization      = "NONE"
        request_parameters = { "method.request.path.id" = true }
      }

      resource "aws_api_gateway_method_response" "ok" {
        rest_api_id         = var.rest_api_id
        resource_id         = var.resource_id
        http_method         = "GET"
        status_code         = "200"
        response_parameters = var.response_parameters == null ? null : jsondecode(var.response_parameters)
      }

      resource "aws_appautoscaling_policy" "up" {
        name               = "up"
        resource_id        = "service/main/web"
        scalable_dimension = "ecs:service:DesiredCount"
        service_namespace  = "ecs"

        step_scaling_policy_configuration {
          adjustment_type          = "PercentChangeInCapacity"
          cooldown                 = 60
          metric_aggregation_type  = "Maximum"
          min_adjustment_magnitude = 1

          step_adjustment {
            metric_interval_lower_bound = 0
            scaling_adjustment          = 10
          }
        }
      }

      resource "aws_autoscaling_policy" "up" {
        name                     = "up"
        autoscaling_group_name   = "web"
        min_adjustment_magnitude = 2
      }

      resource "aws_cloudfront_distribution" "site" {
        enabled = true

        origin {
          domain_name = "origin.example.com"
          origin_id   = "origin"
        }

        default_cache_behavior {
          allowed_methods        = ["GET", "HEAD"]
          cached_methods         = ["GET", "HEAD"]
          target_origin_id       = "origin"
          viewer_protocol_policy = "https-only"
        }

        ordered_cache_behavior {
          path_pattern           = "/images/*"
          allowed_methods        = ["GET", "HEAD"]
          cached_methods         = ["GET", "HEAD"]
          target_origin_id       = "origin"
          viewer_protocol_policy = "https-only"
        }

        restrictions {
          geo_restriction {
            restriction_type = "none"
          }
        }

        viewer_certificate {
          cloudfront_default_certificate = true
        }
      }

      resource "aws_ecs_service" "web" {
        name = "web"

        ordered_placement_strategy {
          type  = "binpack"
          field = "cpu"
        }
      }

      resource "aws_efs_file_system" "shared" {
        creation_token = "shared"
      }

      resource "aws_elasticache_cluster" "sessions" {
        cluster_id                   = "sessions"
        engine                       = "memcached"
        preferred_availability_zones = ["us-east-1a", "us-east-1b"]
      }

      resource "aws_instance" "nat" {
        ami           = var.ami
        instance_type = "t3.micro"
      }

      resource "aws_network_acl" "private" {
        vpc_id     = var.vpc_id
        subnet_ids = ["subnet-0123456789abcdef0"]
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"

        logging {
          enable        = true
          bucket_name   = "logs"
          s3_key_prefix = "reports/"
        }
      }

      resource "aws_route53_zone" "private" {
        name = "example.internal"

        vpc {
          vpc_id     = "vpc-0123456789abcdef0"
          vpc_region = "us-east-1"
        }
      }

      resource "aws_route53_zone" "optionally_private" {
        name = "example.com"

        dynamic "vpc" {
          for_each = compact([var.vpc_id])

          content {
            vpc_id = vpc.value
          }
        }
      }

      resource "aws_wafregional_byte_match_set" "admin" {
        name = "admin"

        byte_match_tuples {
          positional_constraint = "STARTS_WITH"
          target_string         = "/admin"
          text_transformation   = "NONE"

          field_to_match {
            type = "URI"
          }
        }
      }

      locals {
        role_id      = data.aws_iam_role.deploy.unique_id
        trust_policy = data.aws_iam_role.deploy.assume_role_policy
        interface_id = aws_instance.nat.primary_network_interface_id
      }
    HCL
  }
}
