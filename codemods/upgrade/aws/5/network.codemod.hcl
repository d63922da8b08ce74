codemod "aws-5-network" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade"
  safety = "safe"

  resource "aws_ec2_client_vpn_network_association" {
    attribute "security_groups" {
      help   = "set `security_group_ids` of the aws_ec2_client_vpn_endpoint to these groups"
      safety = "unsafe"
      remove = true
    }
  }

  resource "aws_eip" {
    attribute "vpc" {
      rename = "domain"
      map    = { true = "vpc", false = null }
    }

    read "vpc" { value = _OBJECT.domain == "vpc" }
  }

  resource "aws_flow_log" {
    attribute "log_group_name" {
      rename       = "log_destination"
      id_of        = "aws_cloudwatch_log_group"
      id_attribute = "arn"

      data_source "aws_cloudwatch_log_group" { name = _VALUE }
    }
  }

  resource "aws_route" {
    attribute "instance_id" {
      rename         = "network_interface_id"
      id_of          = ["aws_instance", "aws_spot_instance_request"]
      name_attribute = "id"
      id_attribute   = "primary_network_interface_id"
    }

    read "instance_id" { keep = true }
  }

  resource "aws_route_table" {
    attribute "route.instance_id" {
      rename         = "network_interface_id"
      id_of          = "aws_instance"
      name_attribute = "id"
      id_attribute   = "primary_network_interface_id"
    }
  }

  resource "aws_networkmanager_core_network" {
    attribute "policy_document" {
      split "aws_networkmanager_core_network_policy_attachment" {
        import_id       = _RESOURCE.id
        import_required = false
        add { core_network_id = _PARENT.id }
      }
    }
  }

  resource "aws_wafv2_web_acl" {
    block "rule.statement.{managed_rule_group,rule_group_reference}_statement.excluded_rule" {
      help   = "the next apply updates the web ACL; an excluded rule was already only counted"
      safety = "unsafe"
      rename = "rule_action_override"

      add {
        action_to_use {
          count {}
        }
      }
    }
  }

  resource "aws_wafv2_web_acl_logging_configuration" {
    block "redacted_fields" {
      message = "aws_wafv2_web_acl_logging_configuration: WAF cannot redact this field"
      when    = present(_VALUE.all_query_arguments) || present(_VALUE.body) || present(_VALUE.single_query_argument)
      safety  = "unsafe"
      remove  = "if_empty"

      block "all_query_arguments" { remove = true }
      block "body" { remove = true }
      block "single_query_argument" { remove = true }
    }
  }

  example {
    before = <<-EOT
      resource "aws_ec2_client_vpn_network_association" "office" {
        client_vpn_endpoint_id = var.endpoint_id
        subnet_id              = var.subnet_id
        security_groups        = var.security_group_ids
      }

      resource "aws_eip" "nat" {
        vpc = true
      }

      resource "aws_eip" "optional" {
        vpc = aws_eip.nat.vpc
      }

      resource "aws_cloudwatch_log_group" "flows" {
        name = "flows"
      }

      resource "aws_flow_log" "managed" {
        vpc_id         = var.vpc_id
        traffic_type   = "ALL"
        log_group_name = aws_cloudwatch_log_group.flows.name
      }

      resource "aws_flow_log" "shared" {
        vpc_id         = var.vpc_id
        traffic_type   = "REJECT"
        log_group_name = "shared"
      }

      resource "aws_instance" "nat" {
        count = 2

        ami           = var.ami
        instance_type = "t3.micro"
      }

      resource "aws_route" "internet" {
        count = 2

        route_table_id         = var.route_table_id
        destination_cidr_block = "0.0.0.0/0"
        instance_id            = element(aws_instance.nat.*.id, count.index)
      }

      resource "aws_route_table" "private" {
        vpc_id = var.vpc_id

        route {
          cidr_block  = "0.0.0.0/0"
          instance_id = aws_instance.nat[0].id
        }
      }

      resource "aws_networkmanager_core_network" "main" {
        global_network_id = var.global_network_id
        policy_document   = jsonencode(var.policy)
      }

      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "common"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesCommonRuleSet"
              vendor_name = "AWS"

              excluded_rule {
                name = "SizeRestrictions_BODY"
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "common"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }

      resource "aws_wafv2_web_acl_logging_configuration" "site" {
        resource_arn            = var.web_acl_arn
        log_destination_configs = [var.stream_arn]

        redacted_fields {
          all_query_arguments {}
        }

        redacted_fields {
          body {}
        }

        redacted_fields {
          single_query_argument {
            name = "token"
          }
        }

        redacted_fields {
          query_string {}
        }
      }

      output "instance_id" {
        value = aws_route.internet[0].instance_id
      }
    EOT

    after = <<-HCL
      resource "aws_ec2_client_vpn_network_association" "office" {
        client_vpn_endpoint_id = var.endpoint_id
        subnet_id              = var.subnet_id
      }

      resource "aws_eip" "nat" {
        domain = "vpc"
      }

      resource "aws_eip" "optional" {
        domain = aws_eip.nat.domain == "vpc" ? "vpc" : null
      }

      resource "aws_cloudwatch_log_group" "flows" {
        name = "flows"
      }

      resource "aws_flow_log" "managed" {
        vpc_id          = var.vpc_id
        traffic_type    = "ALL"
        log_destination = aws_cloudwatch_log_group.flows.arn
      }

      resource "aws_flow_log" "shared" {
        vpc_id          = var.vpc_id
        traffic_type    = "REJECT"
        log_destination = data.aws_cloudwatch_log_group.shared.arn
      }

      data "aws_cloudwatch_log_group" "shared" {
        name = "shared"
      }

      resource "aws_instance" "nat" {
        count = 2

        ami           = var.ami
        instance_type = "t3.micro"
      }

      resource "aws_route" "internet" {
        count = 2

        route_table_id         = var.route_table_id
        destination_cidr_block = "0.0.0.0/0"
        network_interface_id   = element(aws_instance.nat.*.primary_network_interface_id, count.index)
      }

      resource "aws_route_table" "private" {
        vpc_id = var.vpc_id

        route {
          cidr_block           = "0.0.0.0/0"
          network_interface_id = aws_instance.nat[0].primary_network_interface_id
        }
      }

      resource "aws_networkmanager_core_network" "main" {
        global_network_id = var.global_network_id
      }

      resource "aws_networkmanager_core_network_policy_attachment" "main" {
        core_network_id = aws_networkmanager_core_network.main.id
        policy_document = jsonencode(var.policy)
      }

      resource "aws_wafv2_web_acl" "site" {
        name  = "site"
        scope = "REGIONAL"

        default_action {
          allow {}
        }

        rule {
          name     = "common"
          priority = 1

          statement {
            managed_rule_group_statement {
              name        = "AWSManagedRulesCommonRuleSet"
              vendor_name = "AWS"

              rule_action_override {
                name = "SizeRestrictions_BODY"

                action_to_use {
                  count {}
                }
              }
            }
          }

          visibility_config {
            cloudwatch_metrics_enabled = false
            metric_name                = "common"
            sampled_requests_enabled   = false
          }
        }

        visibility_config {
          cloudwatch_metrics_enabled = false
          metric_name                = "site"
          sampled_requests_enabled   = false
        }
      }

      resource "aws_wafv2_web_acl_logging_configuration" "site" {
        resource_arn            = var.web_acl_arn
        log_destination_configs = [var.stream_arn]

        redacted_fields {
          query_string {}
        }
      }

      output "instance_id" {
        value = aws_route.internet[0].instance_id
      }
    HCL
  }
}
