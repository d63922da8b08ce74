codemod "aws-3-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-3-upgrade"
  safety = "safe"

  provider "aws" {
    attribute "endpoints.kinesis_analytics" { rename = "kinesisanalytics" }
    attribute "endpoints.r53" { rename = "route53" }
  }

  data "aws_availability_zones" {
    attribute "blacklisted_names" { rename = "exclude_names" }
    attribute "blacklisted_zone_ids" { rename = "exclude_zone_ids" }
  }

  resource "aws_acm_certificate" "aws_ses_domain_identity" "aws_ses_domain_identity_verification" {
    message = "a domain name may no longer end with a period"
    where "_NAME" { regex = "\\.\"$" }

    attribute "domain_name" {
      match = _NAME
      value = trimsuffix(_VALUE, ".")
    }

    attribute "domain" {
      match = _NAME
      value = trimsuffix(_VALUE, ".")
    }
  }

  # `value = null`, unlike `remove`, does not report current code in which `when` is not constant.
  resource "aws_autoscaling_group" {
    attribute "availability_zones" {
      message = "aws_autoscaling_group: `availability_zones` conflicts with `vpc_zone_identifier`"
      safety  = "unsafe"
      when    = present(_BLOCK.vpc_zone_identifier) && (_VALUE != null || _BLOCK.vpc_zone_identifier != null)
      value   = null
    }
  }

  resource "aws_codepipeline" {
    in "stage.action" {
      when            = _BLOCK.provider == "GitHub" && absent(_BLOCK.configuration.OAuthToken)
      only_when_older = true
      report          = "aws_codepipeline: `GITHUB_TOKEN` is no longer read; set `OAuthToken` in `configuration`"
    }
  }

  resource "aws_cognito_user_pool" {
    attribute "admin_create_user_config.unused_account_validity_days" {
      help    = "a new `password_policy` block must also repeat the pool's other password settings"
      safety  = "unsafe"
      move_to = "password_policy.temporary_password_validity_days"
    }
  }

  resource "aws_dx_gateway_association" "aws_dx_gateway_association_proposal" {
    attribute "vpn_gateway_id" { rename = "associated_gateway_id" }
  }

  resource "aws_ebs_volume" {
    attribute "iops" {
      message = "aws_ebs_volume: `iops` is rejected for this volume type"
      when    = contains(["gp2", "sc1", "st1", "standard"], _BLOCK.type) && _VALUE != 0
      value   = null
    }
  }

  resource "aws_instance" {
    attribute "{ebs,root}_block_device.iops" {
      message = "aws_instance: `iops` is rejected for this volume type"
      when    = contains(["gp2", "sc1", "st1", "standard"], _BLOCK.volume_type) && _VALUE != 0
      value   = null
    }
  }

  resource "aws_glue_job" {
    attribute "allocated_capacity" { rename = "max_capacity" }
  }

  resource "aws_iam_instance_profile" {
    attribute "roles" {
      rename    = "role"
      unwrap    = true
      keep_null = false
    }
  }

  resource "aws_lb_listener_rule" "aws_alb_listener_rule" {
    attribute "condition.values" {
      message     = "a listener rule's `field` and `values` are now a `host_header` or `path_pattern` block"
      keep_null   = false
      also_remove = ["field"]

      replace_with {
        dynamic "host_header" {
          for_each = _BLOCK.field == "host-header" ? [1] : []
          content { values = _VALUE }
        }

        dynamic "path_pattern" {
          for_each = _BLOCK.field == "path-pattern" ? [1] : []
          content { values = _VALUE }
        }
      }
    }

    attribute "condition.field" {
      when   = absent(_BLOCK.values)
      remove = true
    }
  }

  resource "aws_qldb_ledger" {
    message = "aws_qldb_ledger: `permissions_mode` is now required; it was always `ALLOW_ALL`"

    add { permissions_mode = "ALLOW_ALL" }
  }

  resource "aws_s3_bucket" {
    # aws 6 has a `region` argument again.
    attribute "region" {
      help            = "the bucket is replaced if the provider is configured for another region; aws 6 accepts `region` again"
      safety          = "unsafe"
      only_when_older = true
      remove          = true
    }

    read "region" { keep = true }
  }

  resource "aws_s3_bucket_metric" {
    block "filter" { remove = "if_empty" }
  }

  resource "aws_ssm_maintenance_window_task" {
    safety = "unsafe"
    when   = present(_BLOCK.logging_info) || present(_BLOCK.task_parameters)

    sequence {
      message = "aws_ssm_maintenance_window_task: `logging_info` and `task_parameters` are now in `task_invocation_parameters`"
      when    = _BLOCK.task_type == "RUN_COMMAND"

      attribute "logging_info.s3_bucket_name" {
        move_to = "task_invocation_parameters.run_command_parameters.output_s3_bucket"
      }

      attribute "logging_info.s3_bucket_prefix" {
        move_to = "task_invocation_parameters.run_command_parameters.output_s3_key_prefix"
      }

      block "logging_info" { remove = true }
      block "task_parameters" { move_to = "task_invocation_parameters.run_command_parameters.parameter" }
    }

    sequence {
      message = "aws_ssm_maintenance_window_task: `task_parameters` is now in `task_invocation_parameters`"
      when    = _BLOCK.task_type == "AUTOMATION"

      block "task_parameters" { move_to = "task_invocation_parameters.automation_parameters.parameter" }
    }
  }

  example {
    before = <<-EOT
      provider "aws" {
        endpoints {
          kinesis_analytics = "http://localhost:4566"
          r53               = "http://localhost:4566"
        }
      }

      data "aws_availability_zones" "usable" {
        blacklisted_names    = ["us-east-1e"]
        blacklisted_zone_ids = var.zone_ids
      }

      resource "aws_acm_certificate" "site" {
        domain_name       = "example.com."
        validation_method = "DNS"
      }

      resource "aws_ses_domain_identity" "mail" {
        domain = "example.com."
      }

      resource "aws_autoscaling_group" "web" {
        availability_zones   = ["us-east-1a"]
        vpc_zone_identifier  = var.subnet_ids
        launch_configuration = "web"
        min_size             = 1
        max_size             = 2
      }

      resource "aws_codepipeline" "site" {
        name     = "site"
        role_arn = var.role_arn

        artifact_store {
          type     = "S3"
          location = "artifacts"
        }

        stage {
          name = "Source"

          action {
            name          = "Source"
            category      = "Source"
            owner         = "ThirdParty"
            provider      = "GitHub"
            version       = "1"
            configuration = { Owner = "example", Repo = "site", Branch = "main" }
          }
        }

        stage {
          name = "Approve"

          action {
            name     = "Approve"
            category = "Approval"
            owner    = "AWS"
            provider = "Manual"
            version  = "1"
          }
        }
      }

      resource "aws_qldb_ledger" "payments" {
        name = "payments"
      }

      resource "aws_cognito_user_pool" "users" {
        name = "users"

        admin_create_user_config {
          allow_admin_create_user_only = true
          unused_account_validity_days = 14
        }

        password_policy {
          minimum_length = 12
        }
      }

      resource "aws_dx_gateway_association" "office" {
        dx_gateway_id  = var.dx_gateway_id
        vpn_gateway_id = var.vpn_gateway_id
      }

      resource "aws_ebs_volume" "data" {
        availability_zone = "us-east-1a"
        size              = 100
        type              = "gp2"
        iops              = 300
      }

      resource "aws_instance" "web" {
        ami           = var.ami
        instance_type = "t3.micro"

        root_block_device {
          volume_type = "gp2"
          iops        = 300
        }
      }

      resource "aws_glue_job" "import" {
        name               = "import"
        role_arn           = var.role_arn
        allocated_capacity = 2

        command {
          script_location = "s3://scripts/import.py"
        }
      }

      resource "aws_iam_instance_profile" "web" {
        roles = ["web"]
      }

      resource "aws_lb_listener_rule" "api" {
        listener_arn = var.listener_arn

        action {
          type             = "forward"
          target_group_arn = var.target_group_arn
        }

        condition {
          field  = "path-pattern"
          values = ["/api/*"]
        }

        condition {
          field = "host-header"

          host_header {
            values = ["example.com"]
          }
        }

        condition {
          field  = var.field
          values = var.patterns
        }
      }

      resource "aws_s3_bucket" "logs" {
        bucket = "logs"
        region = "us-east-1"
      }

      resource "aws_s3_bucket_metric" "logs" {
        bucket = aws_s3_bucket.logs.id
        name   = aws_s3_bucket.logs.region

        filter {}
      }

      resource "aws_ssm_maintenance_window_task" "patch" {
        window_id = var.window_id
        task_type = "RUN_COMMAND"
        task_arn  = "AWS-RunShellScript"

        logging_info {
          s3_bucket_name   = "logs"
          s3_bucket_prefix = "patch"
          s3_region        = "us-east-1"
        }

        task_parameters {
          name   = "commands"
          values = ["date"]
        }
      }

      resource "aws_ssm_maintenance_window_task" "restart" {
        window_id = var.window_id
        task_type = "AUTOMATION"
        task_arn  = "AWS-RestartEC2Instance"

        task_parameters {
          name   = "InstanceId"
          values = [aws_instance.web.id]
        }
      }
    EOT

    after = <<-HCL
      provider "aws" {
        endpoints {
          kinesisanalytics = "http://localhost:4566"
          route53          = "http://localhost:4566"
        }
      }

      data "aws_availability_zones" "usable" {
        exclude_names    = ["us-east-1e"]
        exclude_zone_ids = var.zone_ids
      }

      resource "aws_acm_certificate" "site" {
        domain_name       = "example.com"
        validation_method = "DNS"
      }

      resource "aws_ses_domain_identity" "mail" {
        domain = "example.com"
      }

      resource "aws_autoscaling_group" "web" {
        vpc_zone_identifier  = var.subnet_ids
        launch_configuration = "web"
        min_size             = 1
        max_size             = 2
      }

      resource "aws_codepipeline" "site" {
        name     = "site"
        role_arn = var.role_arn

        artifact_store {
          type     = "S3"
          location = "artifacts"
        }

        stage {
          name = "Source"

          action {
            name          = "Source"
            category      = "Source"
            owner         = "ThirdParty"
            provider      = "GitHub"
            version       = "1"
            configuration = { Owner = "example", Repo = "site", Branch = "main" }
          }
        }

        stage {
          name = "Approve"

          action {
            name     = "Approve"
            category = "Approval"
            owner    = "AWS"
            provider = "Manual"
            version  = "1"
          }
        }
      }

      resource "aws_qldb_ledger" "payments" {
        name             = "payments"
        permissions_mode = "ALLOW_ALL"
      }

      resource "aws_cognito_user_pool" "users" {
        name = "users"

        admin_create_user_config {
          allow_admin_create_user_only = true
        }

        password_policy {
          minimum_length                   = 12
          temporary_password_validity_days = 14
        }
      }

      resource "aws_dx_gateway_association" "office" {
        dx_gateway_id         = var.dx_gateway_id
        associated_gateway_id = var.vpn_gateway_id
      }

      resource "aws_ebs_volume" "data" {
        availability_zone = "us-east-1a"
        size              = 100
        type              = "gp2"
      }

      resource "aws_instance" "web" {
        ami           = var.ami
        instance_type = "t3.micro"

        root_block_device {
          volume_type = "gp2"
        }
      }

      resource "aws_glue_job" "import" {
        name         = "import"
        role_arn     = var.role_arn
        max_capacity = 2

        command {
          script_location = "s3://scripts/import.py"
        }
      }

      resource "aws_iam_instance_profile" "web" {
        role = "web"
      }

      resource "aws_lb_listener_rule" "api" {
        listener_arn = var.listener_arn

        action {
          type             = "forward"
          target_group_arn = var.target_group_arn
        }

        condition {
          path_pattern {
            values = ["/api/*"]
          }
        }

        condition {
          host_header {
            values = ["example.com"]
          }
        }

        condition {
          dynamic "host_header" {
            for_each = var.field == "host-header" ? [1] : []

            content {
              values = var.patterns
            }
          }

          dynamic "path_pattern" {
            for_each = var.field == "path-pattern" ? [1] : []

            content {
              values = var.patterns
            }
          }
        }
      }

      resource "aws_s3_bucket" "logs" {
        bucket = "logs"
      }

      resource "aws_s3_bucket_metric" "logs" {
        bucket = aws_s3_bucket.logs.id
        name   = aws_s3_bucket.logs.region
      }

      resource "aws_ssm_maintenance_window_task" "patch" {
        window_id = var.window_id
        task_type = "RUN_COMMAND"
        task_arn  = "AWS-RunShellScript"

        task_invocation_parameters {
          run_command_parameters {
            output_s3_bucket     = "logs"
            output_s3_key_prefix = "patch"

            parameter {
              name   = "commands"
              values = ["date"]
            }
          }
        }
      }

      resource "aws_ssm_maintenance_window_task" "restart" {
        window_id = var.window_id
        task_type = "AUTOMATION"
        task_arn  = "AWS-RestartEC2Instance"

        task_invocation_parameters {
          automation_parameters {
            parameter {
              name   = "InstanceId"
              values = [aws_instance.web.id]
            }
          }
        }
      }
    HCL
  }
}
