codemod "aws-3-defaults" {
  url             = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-3-upgrade"
  safety          = "safe"
  only_when_older = true

  resource "aws_elastictranscoder_preset" {
    attribute "video.max_frame_rate" { default = "30" }
  }

  resource "aws_launch_template" {
    attribute "network_interfaces.delete_on_termination" { default = false }
  }

  resource "aws_msk_cluster" {
    attribute "encryption_info.encryption_in_transit.client_broker" { default = "TLS_PLAINTEXT" }
  }

  resource "aws_rds_cluster" {
    attribute "scaling_configuration.min_capacity" { default = 2 }
  }

  # aws 2 had no default for these, so there is no value to pin.
  resource "aws_api_gateway_method_settings" {
    in "settings" {
      when   = absent(_BLOCK.throttling_burst_limit) || absent(_BLOCK.throttling_rate_limit)
      report = "`throttling_burst_limit` and `throttling_rate_limit` now default to -1, which disables throttling; set both"
    }
  }

  resource "aws_spot_fleet_request" {
    attribute "valid_until" {
      message  = "aws_spot_fleet_request: a request without `valid_until` no longer expires after 24 hours"
      required = true
    }
  }

  example {
    before = <<-EOT
      resource "aws_elastictranscoder_preset" "web" {
        container = "mp4"

        video {
          codec = "H.264"
        }
      }

      resource "aws_launch_template" "web" {
        network_interfaces {
          associate_public_ip_address = true
        }
      }

      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "2.4.1"
        number_of_broker_nodes = 3

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          client_subnets  = var.subnet_ids
          security_groups = var.security_group_ids
        }

        encryption_info {
          encryption_in_transit {
            in_cluster = true
          }
        }
      }

      resource "aws_rds_cluster" "orders" {
        engine      = "aurora-mysql"
        engine_mode = "serverless"

        scaling_configuration {
          max_capacity = 8
        }
      }

      resource "aws_api_gateway_method_settings" "all" {
        rest_api_id = var.rest_api_id
        stage_name  = "live"
        method_path = "*/*"

        settings {
          metrics_enabled = true
        }
      }

      resource "aws_spot_fleet_request" "batch" {
        iam_fleet_role  = var.role_arn
        target_capacity = 2

        launch_specification {
          ami           = var.ami
          instance_type = "c5.large"
        }
      }
    EOT

    after = <<-HCL
      resource "aws_elastictranscoder_preset" "web" {
        container = "mp4"

        video {
          codec          = "H.264"
          max_frame_rate = "30"
        }
      }

      resource "aws_launch_template" "web" {
        network_interfaces {
          associate_public_ip_address = true
          delete_on_termination       = false
        }
      }

      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "2.4.1"
        number_of_broker_nodes = 3

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          client_subnets  = var.subnet_ids
          security_groups = var.security_group_ids
        }

        encryption_info {
          encryption_in_transit {
            in_cluster    = true
            client_broker = "TLS_PLAINTEXT"
          }
        }
      }

      resource "aws_rds_cluster" "orders" {
        engine      = "aurora-mysql"
        engine_mode = "serverless"

        scaling_configuration {
          max_capacity = 8
          min_capacity = 2
        }
      }

      resource "aws_api_gateway_method_settings" "all" {
        rest_api_id = var.rest_api_id
        stage_name  = "live"
        method_path = "*/*"

        settings {
          metrics_enabled = true
        }
      }

      resource "aws_spot_fleet_request" "batch" {
        iam_fleet_role  = var.role_arn
        target_capacity = 2

        launch_specification {
          ami           = var.ami
          instance_type = "c5.large"
        }
      }
    HCL
  }
}
