codemod "aws-5-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade"
  safety = "safe"

  provider "aws" {
    attribute "assume_role_with_web_identity.duration_seconds" {
      rename = "duration"
      value  = "${_VALUE}s"
    }
  }

  data "aws_iam_policy_document" {
    attribute "source_json" {
      rename = "source_policy_documents"
      wrap   = true
    }

    attribute "override_json" {
      rename = "override_policy_documents"
      wrap   = true
    }
  }

  data "aws_identitystore_group" "aws_identitystore_user" {
    block "filter" { move_to = "alternate_identifier.unique_attribute" }
  }

  resource "aws_api_gateway_stage" {
    in "canary_settings" {
      message = "aws_api_gateway_stage: `canary_settings` now needs `deployment_id`; it was the stage's"

      add { deployment_id = _RESOURCE.deployment_id }
    }
  }

  resource "aws_autoscaling_attachment" {
    attribute "alb_target_group_arn" {
      help   = "review the plan: the attachment is replaced unless the state already has `lb_target_group_arn`"
      safety = "unsafe"
      rename = "lb_target_group_arn"
    }
  }

  resource "aws_autoscaling_group" {
    attribute "tags" {
      message = "aws_autoscaling_group: `tags` is now a `tag` block for each tag"

      replace_with {
        dynamic "tag" {
          for_each = _VALUE

          content {
            key                 = tag.value.key
            value               = tag.value.value
            propagate_at_launch = tag.value.propagate_at_launch
          }
        }
      }
    }
  }

  resource "aws_budgets_budget" {
    attribute "cost_filters" {
      message = "aws_budgets_budget: `cost_filters` is now a `cost_filter` block for each filter"

      replace_with {
        dynamic "cost_filter" {
          for_each = _VALUE

          content {
            name   = cost_filter.key
            values = [cost_filter.value]
          }
        }
      }
    }
  }

  resource "aws_ce_anomaly_subscription" {
    attribute "threshold" {
      safety = "unsafe"

      replace_with {
        threshold_expression {
          dimension {
            key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
            match_options = ["GREATER_THAN_OR_EQUAL"]
            values        = [tostring(_VALUE)]
          }
        }
      }
    }
  }

  resource "aws_cloudwatch_event_rule" {
    attribute "is_enabled" {
      rename = "state"
      map    = { true = "ENABLED", false = "DISABLED" }
    }

    read "is_enabled" { value = _OBJECT.state != "DISABLED" }
  }

  # Later releases have an `auth` block again, with a required `resource`.
  resource "aws_codebuild_project" {
    block "{source,secondary_sources}.auth" {
      help   = "aws_codebuild_source_credential holds the credentials"
      when   = absent(_VALUE.resource)
      remove = true
    }
  }

  resource "aws_ecs_cluster" {
    attribute "capacity_providers" {
      when = absent(_BLOCK.default_capacity_provider_strategy)

      split "aws_ecs_cluster_capacity_providers" {
        import_id       = _RESOURCE.name
        import_required = false
        add { cluster_name = _PARENT.name }
      }
    }

    block "default_capacity_provider_strategy" {
      also_remove = ["capacity_providers"]

      split "aws_ecs_cluster_capacity_providers" {
        import_id       = _RESOURCE.name
        import_required = false

        add {
          cluster_name       = _PARENT.name
          capacity_providers = _BLOCK.capacity_providers
        }
      }
    }
  }

  resource "aws_eks_addon" {
    attribute "resolve_conflicts" {
      help      = "the next apply records the new arguments in the state"
      safety    = "unsafe"
      keep_null = false

      replace_with {
        resolve_conflicts_on_create = _VALUE == "PRESERVE" ? "NONE" : _VALUE
        resolve_conflicts_on_update = _VALUE
      }
    }
  }

  resource "aws_guardduty_organization_configuration" {
    attribute "auto_enable" {
      rename = "auto_enable_organization_members"
      map    = { true = "NEW", false = "NONE" }
    }
  }

  resource "aws_lb_listener" "aws_alb_listener" {
    attribute "timeouts.read" { remove = true }
  }

  resource "aws_medialive_multiplex_program" {
    block "multiplex_program_settings.video_settings.statemux_settings" { rename = "statmux_settings" }
  }

  resource "aws_msk_cluster" {
    in "broker_node_group_info" {
      attribute "ebs_volume_size" { move_to = "storage_info.ebs_storage_info.volume_size" }
    }
  }

  group {
    help   = "the path changes from `/_plugin/kibana/` to `/_dashboards`"
    safety = "unsafe"

    resource "aws_opensearch_domain" {
      read "kibana_endpoint" { rename = "dashboard_endpoint" }
    }

    data "aws_opensearch_domain" {
      read "kibana_endpoint" { rename = "dashboard_endpoint" }
    }
  }

  resource "aws_secretsmanager_secret" {
    block "rotation_rules" {
      safety      = "unsafe"
      also_remove = ["rotation_lambda_arn"]

      split "aws_secretsmanager_secret_rotation" {
        import_id = _RESOURCE.id

        # The default of `rotate_immediately` would rotate the secret on the next apply.
        add {
          secret_id           = _PARENT.id
          rotation_lambda_arn = _BLOCK.rotation_lambda_arn
          rotate_immediately  = false
        }
      }
    }
  }

  resource "aws_ssm_association" {
    attribute "instance_id" {
      safety = "unsafe"

      replace_with {
        targets {
          key    = "InstanceIds"
          values = [_VALUE]
        }
      }
    }
  }

  example {
    before = <<-EOT
      provider "aws" {
        assume_role_with_web_identity {
          role_arn           = "arn:aws:iam::111122223333:role/deploy"
          web_identity_token = var.token
          duration_seconds   = 900
        }
      }

      data "aws_iam_policy_document" "merged" {
        source_json   = jsonencode(var.base_policy)
        override_json = var.override_policy
      }

      data "aws_identitystore_group" "admins" {
        identity_store_id = var.identity_store_id

        filter {
          attribute_path  = "DisplayName"
          attribute_value = "Admins"
        }
      }

      resource "aws_api_gateway_stage" "live" {
        rest_api_id   = var.rest_api_id
        deployment_id = var.deployment_id
        stage_name    = "live"

        canary_settings {
          percent_traffic = 10
        }
      }

      resource "aws_cloudwatch_event_rule" "nightly" {
        schedule_expression = "rate(1 day)"
        is_enabled          = false
      }

      output "is_scheduled" {
        value = aws_cloudwatch_event_rule.nightly.is_enabled
      }

      resource "aws_lb_listener" "web" {
        load_balancer_arn = var.load_balancer_arn

        default_action {
          type             = "forward"
          target_group_arn = var.target_group_arn
        }

        timeouts {
          read = "5m"
        }
      }

      resource "aws_autoscaling_attachment" "web" {
        autoscaling_group_name = "web"
        alb_target_group_arn   = var.target_group_arn
      }

      resource "aws_autoscaling_group" "web" {
        launch_configuration = "web"
        min_size             = 1
        max_size             = 2

        tags = [
          { key = "Name", value = "web", propagate_at_launch = true },
        ]
      }

      resource "aws_autoscaling_group" "worker" {
        launch_configuration = "worker"
        min_size             = 1
        max_size             = 2

        tags = concat(var.common_tags, var.worker_tags)
      }

      resource "aws_budgets_budget" "compute" {
        budget_type = "COST"
        time_unit   = "MONTHLY"

        cost_filters = {
          Service = "Amazon Elastic Compute Cloud - Compute"
        }
      }

      resource "aws_ce_anomaly_subscription" "daily" {
        name             = "daily"
        frequency        = "DAILY"
        monitor_arn_list = [var.monitor_arn]
        threshold        = 100

        subscriber {
          type    = "EMAIL"
          address = "billing@example.com"
        }
      }

      resource "aws_codebuild_project" "site" {
        name         = "site"
        service_role = var.role_arn

        artifacts {
          type = "NO_ARTIFACTS"
        }

        environment {
          compute_type = "BUILD_GENERAL1_SMALL"
          image        = "aws/codebuild/standard:4.0"
          type         = "LINUX_CONTAINER"
        }

        source {
          type     = "GITHUB"
          location = var.repository_url

          auth {
            type = "OAUTH"
          }
        }
      }

      resource "aws_ecs_cluster" "batch" {
        name               = "batch"
        capacity_providers = ["FARGATE_SPOT"]
      }

      resource "aws_ecs_cluster" "web" {
        name               = "web"
        capacity_providers = ["FARGATE"]

        default_capacity_provider_strategy {
          capacity_provider = "FARGATE"
        }
      }

      resource "aws_eks_addon" "dns" {
        cluster_name      = "main"
        addon_name        = "coredns"
        resolve_conflicts = "PRESERVE"
      }

      resource "aws_guardduty_organization_configuration" "main" {
        detector_id = var.detector_id
        auto_enable = true
      }

      resource "aws_medialive_multiplex_program" "news" {
        multiplex_id = var.multiplex_id
        program_name = "news"

        multiplex_program_settings {
          program_number             = 1
          preferred_channel_pipeline = "CURRENTLY_ACTIVE"

          video_settings {
            statemux_settings {
              minimum_bitrate = 100000
            }
          }
        }
      }

      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "2.8.1"
        number_of_broker_nodes = 3

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          ebs_volume_size = 1000
          client_subnets  = var.subnet_ids
          security_groups = var.security_group_ids
        }
      }

      resource "aws_opensearch_domain" "search" {
        domain_name = "search"
      }

      data "aws_opensearch_domain" "shared" {
        domain_name = "shared"
      }

      resource "aws_secretsmanager_secret" "database" {
        name                = "database"
        rotation_lambda_arn = var.function_arn

        rotation_rules {
          automatically_after_days = 30
        }
      }

      resource "aws_ssm_association" "inventory" {
        name        = "AWS-GatherSoftwareInventory"
        instance_id = "i-0123456789abcdef0"
      }

      output "dashboards" {
        value = [aws_opensearch_domain.search.kibana_endpoint, data.aws_opensearch_domain.shared.kibana_endpoint]
      }
    EOT

    after = <<-HCL
      provider "aws" {
        assume_role_with_web_identity {
          role_arn           = "arn:aws:iam::111122223333:role/deploy"
          web_identity_token = var.token
          duration           = "900s"
        }
      }

      data "aws_iam_policy_document" "merged" {
        source_policy_documents   = [jsonencode(var.base_policy)]
        override_policy_documents = var.override_policy == null ? null : [var.override_policy]
      }

      data "aws_identitystore_group" "admins" {
        identity_store_id = var.identity_store_id

        alternate_identifier {
          unique_attribute {
            attribute_path  = "DisplayName"
            attribute_value = "Admins"
          }
        }
      }

      resource "aws_api_gateway_stage" "live" {
        rest_api_id   = var.rest_api_id
        deployment_id = var.deployment_id
        stage_name    = "live"

        canary_settings {
          percent_traffic = 10
          deployment_id   = var.deployment_id
        }
      }

      resource "aws_cloudwatch_event_rule" "nightly" {
        schedule_expression = "rate(1 day)"
        state               = "DISABLED"
      }

      output "is_scheduled" {
        value = aws_cloudwatch_event_rule.nightly.state != "DISABLED"
      }

      resource "aws_lb_listener" "web" {
        load_balancer_arn = var.load_balancer_arn

        default_action {
          type             = "forward"
          target_group_arn = var.target_group_arn
        }

        timeouts {
        }
      }

      resource "aws_autoscaling_attachment" "web" {
        autoscaling_group_name = "web"
        lb_target_group_arn    = var.target_group_arn
      }

      resource "aws_autoscaling_group" "web" {
        launch_configuration = "web"
        min_size             = 1
        max_size             = 2

        tag {
          key                 = "Name"
          value               = "web"
          propagate_at_launch = true
        }
      }

      resource "aws_autoscaling_group" "worker" {
        launch_configuration = "worker"
        min_size             = 1
        max_size             = 2

        dynamic "tag" {
          for_each = concat(var.common_tags, var.worker_tags)

          content {
            key                 = tag.value.key
            value               = tag.value.value
            propagate_at_launch = tag.value.propagate_at_launch
          }
        }
      }

      resource "aws_budgets_budget" "compute" {
        budget_type = "COST"
        time_unit   = "MONTHLY"

        cost_filter {
          name   = "Service"
          values = ["Amazon Elastic Compute Cloud - Compute"]
        }
      }

      resource "aws_ce_anomaly_subscription" "daily" {
        name             = "daily"
        frequency        = "DAILY"
        monitor_arn_list = [var.monitor_arn]

        threshold_expression {
          dimension {
            key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
            match_options = ["GREATER_THAN_OR_EQUAL"]
            values        = ["100"]
          }
        }

        subscriber {
          type    = "EMAIL"
          address = "billing@example.com"
        }
      }

      resource "aws_codebuild_project" "site" {
        name         = "site"
        service_role = var.role_arn

        artifacts {
          type = "NO_ARTIFACTS"
        }

        environment {
          compute_type = "BUILD_GENERAL1_SMALL"
          image        = "aws/codebuild/standard:4.0"
          type         = "LINUX_CONTAINER"
        }

        source {
          type     = "GITHUB"
          location = var.repository_url
        }
      }

      resource "aws_ecs_cluster" "batch" {
        name = "batch"
      }

      resource "aws_ecs_cluster_capacity_providers" "batch" {
        cluster_name       = aws_ecs_cluster.batch.name
        capacity_providers = ["FARGATE_SPOT"]
      }

      resource "aws_ecs_cluster" "web" {
        name = "web"
      }

      resource "aws_ecs_cluster_capacity_providers" "web" {
        cluster_name       = aws_ecs_cluster.web.name
        capacity_providers = ["FARGATE"]

        default_capacity_provider_strategy {
          capacity_provider = "FARGATE"
        }
      }

      resource "aws_eks_addon" "dns" {
        cluster_name                = "main"
        addon_name                  = "coredns"
        resolve_conflicts_on_create = "NONE"
        resolve_conflicts_on_update = "PRESERVE"
      }

      resource "aws_guardduty_organization_configuration" "main" {
        detector_id                      = var.detector_id
        auto_enable_organization_members = "NEW"
      }

      resource "aws_medialive_multiplex_program" "news" {
        multiplex_id = var.multiplex_id
        program_name = "news"

        multiplex_program_settings {
          program_number             = 1
          preferred_channel_pipeline = "CURRENTLY_ACTIVE"

          video_settings {
            statmux_settings {
              minimum_bitrate = 100000
            }
          }
        }
      }

      resource "aws_msk_cluster" "events" {
        cluster_name           = "events"
        kafka_version          = "2.8.1"
        number_of_broker_nodes = 3

        broker_node_group_info {
          instance_type   = "kafka.m5.large"
          client_subnets  = var.subnet_ids
          security_groups = var.security_group_ids

          storage_info {
            ebs_storage_info {
              volume_size = 1000
            }
          }
        }
      }

      resource "aws_opensearch_domain" "search" {
        domain_name = "search"
      }

      data "aws_opensearch_domain" "shared" {
        domain_name = "shared"
      }

      resource "aws_secretsmanager_secret" "database" {
        name = "database"
      }

      resource "aws_secretsmanager_secret_rotation" "database" {
        secret_id           = aws_secretsmanager_secret.database.id
        rotation_lambda_arn = var.function_arn
        rotate_immediately  = false

        rotation_rules {
          automatically_after_days = 30
        }
      }

      resource "aws_ssm_association" "inventory" {
        name = "AWS-GatherSoftwareInventory"

        targets {
          key    = "InstanceIds"
          values = ["i-0123456789abcdef0"]
        }
      }

      output "dashboards" {
        value = [aws_opensearch_domain.search.dashboard_endpoint, data.aws_opensearch_domain.shared.dashboard_endpoint]
      }
    HCL
  }
}
