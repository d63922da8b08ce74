codemod "aws-6-booleans" {
  url     = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade#nullable-boolean-validation-update"
  message = "this argument no longer accepts 0 and 1; use `false` and `true`"
  safety  = "safe"

  where "_DIGIT" { regex = "^\"?[01]\"?$" }

  resource "aws_accessanalyzer_archive_rule" {
    attribute "filter.exists" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_alb_target_group" "aws_lb_target_group" {
    attribute "preserve_client_ip" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_cloudtrail_event_data_store" {
    attribute "suspend" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_elasticache_cluster" "aws_elasticache_replication_group" {
    attribute "at_rest_encryption_enabled" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }

    attribute "auto_minor_version_upgrade" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_evidently_feature" {
    attribute "variations.value.bool_value" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_imagebuilder_container_recipe" "aws_imagebuilder_image_recipe" "aws_launch_template" {
    attribute "**.delete_on_termination" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }

    attribute "**.ebs.encrypted" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_launch_template" {
    attribute "ebs_optimized" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }

    attribute "network_interfaces.associate_carrier_ip_address" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }

    attribute "network_interfaces.associate_public_ip_address" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }

    attribute "network_interfaces.primary_ipv6" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_mq_broker" {
    attribute "logs.audit" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  resource "aws_spot_fleet_request" {
    attribute "terminate_instances_on_delete" {
      match = _DIGIT
      value = tonumber(_VALUE) == 1
    }
  }

  example {
    before = <<-EOT
      resource "aws_accessanalyzer_archive_rule" "public" {
        analyzer_name = "main"
        rule_name     = "public"

        filter {
          criteria = "error"
          exists   = 1
        }
      }

      resource "aws_lb_target_group" "mail" {
        preserve_client_ip = "0"
      }

      resource "aws_cloudtrail_event_data_store" "audit" {
        name    = "audit"
        suspend = 0
      }

      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id       = "sessions"
        description                = "Sessions"
        at_rest_encryption_enabled = 1
        auto_minor_version_upgrade = 0
      }

      resource "aws_evidently_feature" "banner" {
        name    = "banner"
        project = "site"

        variations {
          name = "on"

          value {
            bool_value = 1
          }
        }
      }

      resource "aws_launch_template" "web" {
        ebs_optimized = 1

        block_device_mappings {
          ebs {
            encrypted = "1"
          }
        }

        network_interfaces {
          associate_carrier_ip_address = 0
          associate_public_ip_address  = 1
          delete_on_termination        = 1
          primary_ipv6                 = 0
        }
      }

      resource "aws_mq_broker" "events" {
        broker_name        = "events"
        engine_type        = "ActiveMQ"
        engine_version     = "5.18"
        host_instance_type = "mq.t3.micro"

        logs {
          audit = 1
        }

        user {
          username = "admin"
          password = var.password
        }
      }

      resource "aws_spot_fleet_request" "batch" {
        iam_fleet_role                = var.role_arn
        target_capacity               = 2
        terminate_instances_on_delete = 1

        launch_specification {
          ami           = var.ami
          instance_type = "c5.large"
        }
      }
    EOT

    after = <<-HCL
      resource "aws_accessanalyzer_archive_rule" "public" {
        analyzer_name = "main"
        rule_name     = "public"

        filter {
          criteria = "error"
          exists   = true
        }
      }

      resource "aws_lb_target_group" "mail" {
        preserve_client_ip = false
      }

      resource "aws_cloudtrail_event_data_store" "audit" {
        name    = "audit"
        suspend = false
      }

      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id       = "sessions"
        description                = "Sessions"
        at_rest_encryption_enabled = true
        auto_minor_version_upgrade = false
      }

      resource "aws_evidently_feature" "banner" {
        name    = "banner"
        project = "site"

        variations {
          name = "on"

          value {
            bool_value = true
          }
        }
      }

      resource "aws_launch_template" "web" {
        ebs_optimized = true

        block_device_mappings {
          ebs {
            encrypted = true
          }
        }

        network_interfaces {
          associate_carrier_ip_address = false
          associate_public_ip_address  = true
          delete_on_termination        = true
          primary_ipv6                 = false
        }
      }

      resource "aws_mq_broker" "events" {
        broker_name        = "events"
        engine_type        = "ActiveMQ"
        engine_version     = "5.18"
        host_instance_type = "mq.t3.micro"

        logs {
          audit = true
        }

        user {
          username = "admin"
          password = var.password
        }
      }

      resource "aws_spot_fleet_request" "batch" {
        iam_fleet_role                = var.role_arn
        target_capacity               = 2
        terminate_instances_on_delete = true

        launch_specification {
          ami           = var.ami
          instance_type = "c5.large"
        }
      }
    HCL
  }
}
