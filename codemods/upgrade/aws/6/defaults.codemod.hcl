codemod "aws-6-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade"
  safety = "safe"

  resource "aws_elasticache_replication_group" {
    when = absent(_BLOCK.auth_token_update_strategy)

    attribute "auth_token_update_strategy" { default = _BLOCK.auth_token == null ? null : "ROTATE" }
  }

  resource "aws_redshift_cluster" {
    attribute "encrypted" { default = false }
    attribute "publicly_accessible" { default = true }
  }

  resource "aws_wafv2_web_acl" {
    in "rule.statement.managed_rule_group_statement.managed_rule_group_configs" {
      attribute "aws_managed_rules_bot_control_rule_set.enable_machine_learning" { default = true }
    }
  }

  example {
    before = <<-EOT
      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id = "sessions"
        description          = "Sessions"
        auth_token           = var.auth_token
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"
      }

      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "bots"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesBotControlRuleSet"
              vendor_name = "AWS"

              managed_rule_group_configs {
                aws_managed_rules_bot_control_rule_set {
                  inspection_level = "TARGETED"
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "bots"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }
    EOT

    after = <<-HCL
      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id       = "sessions"
        description                = "Sessions"
        auth_token                 = var.auth_token
        auth_token_update_strategy = var.auth_token == null ? null : "ROTATE"
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier  = "reports"
        node_type           = "dc2.large"
        encrypted           = false
        publicly_accessible = true
      }

      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "bots"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesBotControlRuleSet"
              vendor_name = "AWS"

              managed_rule_group_configs {
                aws_managed_rules_bot_control_rule_set {
                  inspection_level        = "TARGETED"
                  enable_machine_learning = true
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "bots"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }
    HCL
  }
}
