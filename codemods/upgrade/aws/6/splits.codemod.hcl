codemod "aws-6-splits" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade"
  safety = "safe"

  resource "aws_api_gateway_deployment" {
    attribute "stage_name" {
      when        = absent(_BLOCK.canary_settings)
      also_remove = ["stage_description"]

      split "aws_api_gateway_stage" {
        condition  = _VALUE != ""
        import_id  = "${_RESOURCE.rest_api_id}/${_VALUE}"
        move_reads = ["execution_arn", "invoke_url", "stage_name"]

        add {
          rest_api_id   = _BLOCK.rest_api_id
          deployment_id = _PARENT.id
          description   = _BLOCK.stage_description
          variables     = _BLOCK.variables
        }
      }
    }
  }

  resource "aws_dms_endpoint" {
    change_type "aws_dms_s3_endpoint" {
      help      = "review the plan: the two types have different defaults"
      when      = present(_BLOCK.s3_settings)
      safety    = "unsafe"
      import_id = _RESOURCE.endpoint_id

      attribute "engine_name" { remove = true }
      block "s3_settings" { flatten = true }
    }
  }

  # The feature resources have no import.
  group {
    help   = "the next apply creates the features with their present settings"
    safety = "unsafe"

    resource "aws_guardduty_detector" {
      block "datasources" {
        split "aws_guardduty_detector_feature" {
          import_id = null

          for_each = concat(
            present(_VALUE.s3_logs) ? [["S3_DATA_EVENTS", _VALUE.s3_logs.enable]] : [],
            present(_VALUE.kubernetes) ? [["EKS_AUDIT_LOGS", _VALUE.kubernetes.audit_logs.enable]] : [],
            present(_VALUE.malware_protection) ? [["EBS_MALWARE_PROTECTION", _VALUE.malware_protection.scan_ec2_instance_with_findings.ebs_volumes.enable]] : [],
          )

          add {
            detector_id = _PARENT.id
            name        = _ELEMENT[0]
            status      = _ELEMENT[1] ? "ENABLED" : "DISABLED"
          }
        }
      }
    }

    resource "aws_guardduty_organization_configuration" {
      block "datasources" {
        split "aws_guardduty_organization_configuration_feature" {
          import_id = null

          for_each = concat(
            present(_VALUE.s3_logs) ? [["S3_DATA_EVENTS", _VALUE.s3_logs.auto_enable]] : [],
            present(_VALUE.kubernetes) ? [["EKS_AUDIT_LOGS", _VALUE.kubernetes.audit_logs.enable]] : [],
            present(_VALUE.malware_protection) ? [["EBS_MALWARE_PROTECTION", _VALUE.malware_protection.scan_ec2_instance_with_findings.ebs_volumes.auto_enable]] : [],
          )

          add {
            detector_id = _PARENT.detector_id
            name        = _ELEMENT[0]
            auto_enable = _ELEMENT[1] ? "NEW" : "NONE"
          }
        }
      }
    }
  }

  resource "aws_redshift_cluster" {
    block "logging" {
      flatten = true

      attribute "enable" { remove = true }

      split "aws_redshift_logging" {
        condition       = _VALUE.enable
        import_id       = _RESOURCE.cluster_identifier
        import_required = false
        add { cluster_identifier = _PARENT.id }
      }
    }

    block "snapshot_copy" {
      flatten = true

      attribute "grant_name" { rename = "snapshot_copy_grant_name" }

      split "aws_redshift_snapshot_copy" {
        import_id = _RESOURCE.cluster_identifier
        add { cluster_identifier = _PARENT.id }
      }
    }
  }

  example {
    before = <<-EOT
      resource "aws_api_gateway_deployment" "live" {
        rest_api_id       = var.rest_api_id
        stage_name        = "live"
        stage_description = "Live traffic"
        variables         = { version = "2" }
      }

      output "url" {
        value = aws_api_gateway_deployment.live.invoke_url
      }

      resource "aws_dms_endpoint" "export" {
        endpoint_id   = "export"
        endpoint_type = "target"
        engine_name   = "s3"

        s3_settings {
          bucket_name             = "exports"
          service_access_role_arn = var.role_arn
        }
      }

      resource "aws_guardduty_detector" "main" {
        datasources {
          s3_logs {
            enable = true
          }

          kubernetes {
            audit_logs {
              enable = var.has_clusters
            }
          }
        }
      }

      resource "aws_guardduty_organization_configuration" "main" {
        detector_id                      = aws_guardduty_detector.main.id
        auto_enable_organization_members = "NEW"

        datasources {
          malware_protection {
            scan_ec2_instance_with_findings {
              ebs_volumes {
                auto_enable = true
              }
            }
          }
        }
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"

        logging {
          enable      = true
          bucket_name = "logs"
        }

        snapshot_copy {
          destination_region = "us-west-2"
          grant_name         = "reports"
        }
      }
    EOT

    after = <<-HCL
      resource "aws_api_gateway_deployment" "live" {
        rest_api_id = var.rest_api_id
        variables   = { version = "2" }
      }

      resource "aws_api_gateway_stage" "live" {
        rest_api_id   = var.rest_api_id
        deployment_id = aws_api_gateway_deployment.live.id
        description   = "Live traffic"
        variables     = { version = "2" }
        stage_name    = "live"
      }

      output "url" {
        value = aws_api_gateway_stage.live.invoke_url
      }

      resource "aws_dms_s3_endpoint" "export" {
        endpoint_id   = "export"
        endpoint_type = "target"

        bucket_name             = "exports"
        service_access_role_arn = var.role_arn
      }

      resource "aws_guardduty_detector" "main" {
      }

      resource "aws_guardduty_detector_feature" "main_0" {
        detector_id = aws_guardduty_detector.main.id
        name        = "S3_DATA_EVENTS"
        status      = "ENABLED"
      }

      resource "aws_guardduty_detector_feature" "main_1" {
        detector_id = aws_guardduty_detector.main.id
        name        = "EKS_AUDIT_LOGS"
        status      = var.has_clusters ? "ENABLED" : "DISABLED"
      }

      resource "aws_guardduty_organization_configuration" "main" {
        detector_id                      = aws_guardduty_detector.main.id
        auto_enable_organization_members = "NEW"
      }

      resource "aws_guardduty_organization_configuration_feature" "main" {
        detector_id = aws_guardduty_organization_configuration.main.detector_id
        name        = "EBS_MALWARE_PROTECTION"
        auto_enable = "NEW"
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"
      }

      resource "aws_redshift_snapshot_copy" "reports" {
        cluster_identifier       = aws_redshift_cluster.reports.id
        destination_region       = "us-west-2"
        snapshot_copy_grant_name = "reports"
      }

      resource "aws_redshift_logging" "reports" {
        cluster_identifier = aws_redshift_cluster.reports.id
        bucket_name        = "logs"
      }
    HCL
  }
}
