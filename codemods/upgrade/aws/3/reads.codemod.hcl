codemod "aws-3-reads" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-3-upgrade"
  safety = "safe"

  data "aws_lambda_invocation" {
    read "result_map" { value = jsondecode(_OBJECT.result) }
  }

  resource "aws_acm_certificate" {
    group {
      when = absent(_BLOCK.subject_alternative_names)

      read "domain_validation_options" {
        indexed = true
        value   = tolist(_VALUE)
      }
    }

    group {
      when   = present(_BLOCK.subject_alternative_names)
      help   = "the set is sorted, so an index may now select another domain; `for_each` over the set does not depend on the order"
      safety = "unsafe"

      read "domain_validation_options" {
        indexed = true
        value   = tolist(_VALUE)
      }

      read "subject_alternative_names" {
        indexed = true
        value   = tolist(_VALUE)
      }
    }
  }

  resource "aws_cloudfront_distribution" {
    read "active_trusted_signers" {
      help    = "the flat map is now an object with `enabled` and a list `items`"
      safety  = "unsafe"
      move_to = "trusted_signers[0]"
    }
  }

  # The excluded types removed the suffix themselves in aws 2.
  resource "aws_cloudwatch_log_group" {
    read "arn" {
      message         = "aws_cloudwatch_log_group: `arn` no longer ends with `:*`"
      help            = "IAM policies and CloudTrail need the suffix; most other arguments do not"
      safety          = "unsafe"
      only_when_older = true
      value           = "${_VALUE}:*"
      except_in       = ["aws_api_gateway_stage", "aws_apigatewayv2_stage", "aws_datasync_task", "aws_flow_log"]
    }
  }

  resource "aws_iam_access_key" {
    read "ses_smtp_password" {
      help   = "the password changes, and is valid only in the provider's region"
      safety = "unsafe"
      rename = "ses_smtp_password_v4"
    }
  }

  # The excluded types accept a name with or without the period.
  group {
    message         = "this domain name no longer ends with a period; append one if the reader needs it"
    only_when_older = true

    resource "aws_route53_zone" {
      read "name" {
        except_in = ["aws_acm_certificate", "aws_route53_record", "aws_route53_zone"]
      }
    }

    data "aws_route53_zone" {
      read "name" {
        except_in = ["aws_acm_certificate", "aws_route53_record", "aws_route53_zone"]
      }
    }

    resource "aws_route53_resolver_rule" {
      read "domain_name" {}
    }

    data "aws_route53_resolver_rule" {
      read "domain_name" {}
    }
  }

  example {
    before = <<-EOT
      data "aws_lambda_invocation" "lookup" {
        function_name = "lookup"
        input         = "{}"
      }

      resource "aws_acm_certificate" "single" {
        domain_name       = "example.com"
        validation_method = "DNS"
      }

      resource "aws_acm_certificate" "multiple" {
        domain_name               = "example.com"
        subject_alternative_names = ["www.example.com"]
        validation_method         = "DNS"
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

        restrictions {
          geo_restriction {
            restriction_type = "none"
          }
        }

        viewer_certificate {
          cloudfront_default_certificate = true
        }
      }

      resource "aws_cloudwatch_log_group" "audit" {
        name = "audit"
      }

      resource "aws_iam_access_key" "mail" {
        user = "mail"
      }

      resource "aws_route53_zone" "public" {
        name = "example.com"
      }

      data "aws_route53_zone" "shared" {
        zone_id = var.zone_id
      }

      resource "aws_route53_resolver_rule" "internal" {
        domain_name = "internal.example.com"
        rule_type   = "SYSTEM"
      }

      data "aws_route53_resolver_rule" "shared" {
        name = "shared"
      }

      locals {
        address       = data.aws_lambda_invocation.lookup.result_map["address"]
        single_record = aws_acm_certificate.single.domain_validation_options.0.resource_record_name
        second_record = aws_acm_certificate.multiple.domain_validation_options[1].resource_record_name
        first_alias   = aws_acm_certificate.multiple.subject_alternative_names[0]
        is_signed     = aws_cloudfront_distribution.site.active_trusted_signers.enabled
        log_streams   = aws_cloudwatch_log_group.audit.arn
        smtp_password = aws_iam_access_key.mail.ses_smtp_password

        domains = [
          aws_route53_zone.public.name,
          data.aws_route53_zone.shared.name,
          aws_route53_resolver_rule.internal.domain_name,
          data.aws_route53_resolver_rule.shared.domain_name,
        ]
      }
    EOT

    after = <<-HCL
      data "aws_lambda_invocation" "lookup" {
        function_name = "lookup"
        input         = "{}"
      }

      resource "aws_acm_certificate" "single" {
        domain_name       = "example.com"
        validation_method = "DNS"
      }

      resource "aws_acm_certificate" "multiple" {
        domain_name               = "example.com"
        subject_alternative_names = ["www.example.com"]
        validation_method         = "DNS"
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

        restrictions {
          geo_restriction {
            restriction_type = "none"
          }
        }

        viewer_certificate {
          cloudfront_default_certificate = true
        }
      }

      resource "aws_cloudwatch_log_group" "audit" {
        name = "audit"
      }

      resource "aws_iam_access_key" "mail" {
        user = "mail"
      }

      resource "aws_route53_zone" "public" {
        name = "example.com"
      }

      data "aws_route53_zone" "shared" {
        zone_id = var.zone_id
      }

      resource "aws_route53_resolver_rule" "internal" {
        domain_name = "internal.example.com"
        rule_type   = "SYSTEM"
      }

      data "aws_route53_resolver_rule" "shared" {
        name = "shared"
      }

      locals {
        address       = jsondecode(data.aws_lambda_invocation.lookup.result)["address"]
        single_record = tolist(aws_acm_certificate.single.domain_validation_options).0.resource_record_name
        second_record = tolist(aws_acm_certificate.multiple.domain_validation_options)[1].resource_record_name
        first_alias   = tolist(aws_acm_certificate.multiple.subject_alternative_names)[0]
        is_signed     = aws_cloudfront_distribution.site.trusted_signers[0].enabled
        log_streams   = "$${aws_cloudwatch_log_group.audit.arn}:*"
        smtp_password = aws_iam_access_key.mail.ses_smtp_password_v4

        domains = [
          aws_route53_zone.public.name,
          data.aws_route53_zone.shared.name,
          aws_route53_resolver_rule.internal.domain_name,
          data.aws_route53_resolver_rule.shared.domain_name,
        ]
      }
    HCL
  }
}
