codemod "aws-6-reads" {
  url             = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade"
  safety          = "safe"
  only_when_older = true

  resource "aws_cloudfront_key_value_store" {
    read "id" { rename = "name" }
  }

  resource "aws_sagemaker_image_version" {
    read "id" { rename = "image_name" }
  }

  group {
    message = "this object is now a list of at most one object"

    data "aws_lb_listener_rule" {
      read "action.authenticate_cognito" { value = _VALUE[0] }
      read "action.authenticate_oidc" { value = _VALUE[0] }
      read "action.fixed_response" { value = _VALUE[0] }
      read "action.forward" { value = _VALUE[0] }
      read "action.forward.stickiness" { value = _VALUE[0] }
      read "action.redirect" { value = _VALUE[0] }
      read "condition.host_header" { value = _VALUE[0] }
      read "condition.http_header" { value = _VALUE[0] }
      read "condition.http_request_method" { value = _VALUE[0] }
      read "condition.path_pattern" { value = _VALUE[0] }
      read "condition.query_string" { value = _VALUE[0] }
      read "condition.source_ip" { value = _VALUE[0] }
    }

    data "aws_opensearchserverless_security_config" {
      read "saml_options" { value = _VALUE[0] }
    }

    resource "aws_bedrock_model_invocation_logging_configuration" {
      read "logging_config" { value = _VALUE[0] }
      read "logging_config.cloudwatch_config" { value = _VALUE[0] }
      read "logging_config.cloudwatch_config.large_data_delivery_s3_config" { value = _VALUE[0] }
      read "logging_config.s3_config" { value = _VALUE[0] }
    }

    resource "aws_opensearchserverless_security_config" {
      read "saml_options" { value = _VALUE[0] }
    }

    resource "aws_paymentcryptography_key" {
      read "key_attributes" { value = _VALUE[0] }
      read "key_attributes.key_modes_of_use" { value = _VALUE[0] }
    }

    resource "aws_rekognition_stream_processor" {
      read "regions_of_interest.bounding_box" { value = _VALUE[0] }
    }

    resource "aws_resiliencehub_resiliency_policy" {
      read "policy" { value = _VALUE[0] }
      read "policy.az" { value = _VALUE[0] }
      read "policy.hardware" { value = _VALUE[0] }
      read "policy.region" { value = _VALUE[0] }
      read "policy.software" { value = _VALUE[0] }
    }

    resource "aws_verifiedpermissions_schema" {
      read "definition" { value = _VALUE[0] }
    }
  }

  example {
    before = <<-EOT
      resource "aws_cloudfront_key_value_store" "redirects" {
        name = "redirects"
      }

      resource "aws_sagemaker_image_version" "model" {
        image_name = "model"
        base_image = var.image
      }

      data "aws_lb_listener_rule" "api" {
        arn = var.rule_arn
      }

      data "aws_opensearchserverless_security_config" "shared" {
        id = "saml/111122223333/shared"
      }

      resource "aws_bedrock_model_invocation_logging_configuration" "main" {
        logging_config {
          cloudwatch_config {
            log_group_name = "models"
            role_arn       = var.role_arn

            large_data_delivery_s3_config {
              bucket_name = "logs"
            }
          }

          s3_config {
            bucket_name = "logs"
          }
        }
      }

      resource "aws_opensearchserverless_security_config" "search" {
        name = "search"
        type = "saml"

        saml_options {
          metadata = var.metadata
        }
      }

      resource "aws_paymentcryptography_key" "cards" {
        exportable = false

        key_attributes {
          key_algorithm = "AES_256"
          key_class     = "SYMMETRIC_KEY"
          key_usage     = "TR31_D0_SYMMETRIC_DATA_ENCRYPTION_KEY"

          key_modes_of_use {
            decrypt = true
          }
        }
      }

      resource "aws_rekognition_stream_processor" "door" {
        name     = "door"
        role_arn = var.role_arn

        input {
          kinesis_video_stream {
            arn = var.stream_arn
          }
        }

        output {
          s3_destination {
            bucket = "frames"
          }
        }

        settings {
          connected_home {
            labels = ["PERSON"]
          }
        }

        regions_of_interest {
          bounding_box {
            height = 0.5
            left   = 0.1
            top    = 0.1
            width  = 0.5
          }
        }
      }

      resource "aws_resiliencehub_resiliency_policy" "standard" {
        name = "standard"
        tier = "Important"

        policy {
          az {
            rpo = "1h"
            rto = "1h"
          }

          hardware {
            rpo = "1h"
            rto = "1h"
          }

          region {
            rpo = "1h"
            rto = "1h"
          }

          software {
            rpo = "1h"
            rto = "1h"
          }
        }
      }

      resource "aws_verifiedpermissions_schema" "app" {
        policy_store_id = var.policy_store_id

        definition {
          value = var.schema
        }
      }

      output "values" {
        value = [
          aws_cloudfront_key_value_store.redirects.id,
          aws_sagemaker_image_version.model.id,
          data.aws_lb_listener_rule.api.action[0].authenticate_cognito.scope,
          data.aws_lb_listener_rule.api.action[0].authenticate_oidc.scope,
          data.aws_lb_listener_rule.api.action[0].fixed_response.status_code,
          data.aws_lb_listener_rule.api.action[0].forward.stickiness.enabled,
          data.aws_lb_listener_rule.api.action[0].redirect.host,
        ]
      }

      output "conditions" {
        value = [
          for condition in data.aws_lb_listener_rule.api.condition : [
            condition.host_header.values,
            condition.http_header.values,
            condition.http_request_method.values,
            condition.path_pattern.values,
            condition.query_string.values,
            condition.source_ip.values,
          ]
        ]
      }

      output "settings" {
        value = [
          data.aws_opensearchserverless_security_config.shared.saml_options.session_timeout,
          aws_bedrock_model_invocation_logging_configuration.main.logging_config.cloudwatch_config.large_data_delivery_s3_config.bucket_name,
          aws_bedrock_model_invocation_logging_configuration.main.logging_config.s3_config.bucket_name,
          aws_opensearchserverless_security_config.search.saml_options.session_timeout,
          aws_paymentcryptography_key.cards.key_attributes.key_modes_of_use.decrypt,
          aws_rekognition_stream_processor.door.regions_of_interest[0].bounding_box.height,
          aws_resiliencehub_resiliency_policy.standard.policy.az.rpo,
          aws_resiliencehub_resiliency_policy.standard.policy.hardware.rpo,
          aws_resiliencehub_resiliency_policy.standard.policy.region.rpo,
          aws_resiliencehub_resiliency_policy.standard.policy.software.rpo,
          aws_verifiedpermissions_schema.app.definition.value,
        ]
      }
    EOT

    after = <<-HCL
      resource "aws_cloudfront_key_value_store" "redirects" {
        name = "redirects"
      }

      resource "aws_sagemaker_image_version" "model" {
        image_name = "model"
        base_image = var.image
      }

      data "aws_lb_listener_rule" "api" {
        arn = var.rule_arn
      }

      data "aws_opensearchserverless_security_config" "shared" {
        id = "saml/111122223333/shared"
      }

      resource "aws_bedrock_model_invocation_logging_configuration" "main" {
        logging_config {
          cloudwatch_config {
            log_group_name = "models"
            role_arn       = var.role_arn

            large_data_delivery_s3_config {
              bucket_name = "logs"
            }
          }

          s3_config {
            bucket_name = "logs"
          }
        }
      }

      resource "aws_opensearchserverless_security_config" "search" {
        name = "search"
        type = "saml"

        saml_options {
          metadata = var.metadata
        }
      }

      resource "aws_paymentcryptography_key" "cards" {
        exportable = false

        key_attributes {
          key_algorithm = "AES_256"
          key_class     = "SYMMETRIC_KEY"
          key_usage     = "TR31_D0_SYMMETRIC_DATA_ENCRYPTION_KEY"

          key_modes_of_use {
            decrypt = true
          }
        }
      }

      resource "aws_rekognition_stream_processor" "door" {
        name     = "door"
        role_arn = var.role_arn

        input {
          kinesis_video_stream {
            arn = var.stream_arn
          }
        }

        output {
          s3_destination {
            bucket = "frames"
          }
        }

        settings {
          connected_home {
            labels = ["PERSON"]
          }
        }

        regions_of_interest {
          bounding_box {
            height = 0.5
            left   = 0.1
            top    = 0.1
            width  = 0.5
          }
        }
      }

      resource "aws_resiliencehub_resiliency_policy" "standard" {
        name = "standard"
        tier = "Important"

        policy {
          az {
            rpo = "1h"
            rto = "1h"
          }

          hardware {
            rpo = "1h"
            rto = "1h"
          }

          region {
            rpo = "1h"
            rto = "1h"
          }

          software {
            rpo = "1h"
            rto = "1h"
          }
        }
      }

      resource "aws_verifiedpermissions_schema" "app" {
        policy_store_id = var.policy_store_id

        definition {
          value = var.schema
        }
      }

      output "values" {
        value = [
          aws_cloudfront_key_value_store.redirects.name,
          aws_sagemaker_image_version.model.image_name,
          data.aws_lb_listener_rule.api.action[0].authenticate_cognito[0].scope,
          data.aws_lb_listener_rule.api.action[0].authenticate_oidc[0].scope,
          data.aws_lb_listener_rule.api.action[0].fixed_response[0].status_code,
          data.aws_lb_listener_rule.api.action[0].forward[0].stickiness[0].enabled,
          data.aws_lb_listener_rule.api.action[0].redirect[0].host,
        ]
      }

      output "conditions" {
        value = [
          for condition in data.aws_lb_listener_rule.api.condition : [
            condition.host_header[0].values,
            condition.http_header[0].values,
            condition.http_request_method[0].values,
            condition.path_pattern[0].values,
            condition.query_string[0].values,
            condition.source_ip[0].values,
          ]
        ]
      }

      output "settings" {
        value = [
          data.aws_opensearchserverless_security_config.shared.saml_options[0].session_timeout,
          aws_bedrock_model_invocation_logging_configuration.main.logging_config[0].cloudwatch_config[0].large_data_delivery_s3_config[0].bucket_name,
          aws_bedrock_model_invocation_logging_configuration.main.logging_config[0].s3_config[0].bucket_name,
          aws_opensearchserverless_security_config.search.saml_options[0].session_timeout,
          aws_paymentcryptography_key.cards.key_attributes[0].key_modes_of_use[0].decrypt,
          aws_rekognition_stream_processor.door.regions_of_interest[0].bounding_box[0].height,
          aws_resiliencehub_resiliency_policy.standard.policy[0].az[0].rpo,
          aws_resiliencehub_resiliency_policy.standard.policy[0].hardware[0].rpo,
          aws_resiliencehub_resiliency_policy.standard.policy[0].region[0].rpo,
          aws_resiliencehub_resiliency_policy.standard.policy[0].software[0].rpo,
          aws_verifiedpermissions_schema.app.definition[0].value,
        ]
      }
    HCL
  }
}
