codemod "aws-5-firehose" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade#resourceaws_kinesis_firehose_delivery_stream"
  safety = "safe"

  resource "aws_kinesis_firehose_delivery_stream" {
    attribute "**.buffer_interval" { rename = "buffering_interval" }
    attribute "**.buffer_size" { rename = "buffering_size" }

    attribute "destination" { map = { s3 = "extended_s3" } }

    group {
      when = present(_BLOCK.s3_configuration)

      sequence {
        message = "aws_kinesis_firehose_delivery_stream: `s3_configuration` is now part of the destination's block"

        block "s3_configuration" {
          when    = present(_BLOCK.elasticsearch_configuration)
          move_to = "elasticsearch_configuration.s3_configuration"
        }

        block "s3_configuration" {
          when    = present(_BLOCK.http_endpoint_configuration)
          move_to = "http_endpoint_configuration.s3_configuration"
        }

        block "s3_configuration" {
          when    = present(_BLOCK.opensearch_configuration)
          move_to = "opensearch_configuration.s3_configuration"
        }

        block "s3_configuration" {
          when    = present(_BLOCK.redshift_configuration)
          move_to = "redshift_configuration.s3_configuration"
        }

        block "s3_configuration" {
          when    = present(_BLOCK.splunk_configuration)
          move_to = "splunk_configuration.s3_configuration"
        }

        block "s3_configuration" {
          when   = absent(_BLOCK.extended_s3_configuration)
          rename = "extended_s3_configuration"
        }
      }
    }
  }

  example {
    before = <<-EOT
      resource "aws_kinesis_firehose_delivery_stream" "archive" {
        name        = "archive"
        destination = "s3"

        s3_configuration {
          role_arn        = var.role_arn
          bucket_arn      = var.bucket_arn
          buffer_size     = 10
          buffer_interval = 400
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "elasticsearch" {
        name        = "elasticsearch"
        destination = "elasticsearch"

        s3_configuration {
          role_arn   = var.role_arn
          bucket_arn = var.bucket_arn
        }

        elasticsearch_configuration {
          domain_arn = var.domain_arn
          role_arn   = var.role_arn
          index_name = "logs"
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "http_endpoint" {
        name        = "http_endpoint"
        destination = "http_endpoint"

        s3_configuration {
          role_arn   = var.role_arn
          bucket_arn = var.bucket_arn
        }

        http_endpoint_configuration {
          url = "https://logs.example.com"
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "opensearch" {
        name        = "opensearch"
        destination = "opensearch"

        s3_configuration {
          role_arn   = var.role_arn
          bucket_arn = var.bucket_arn
        }

        opensearch_configuration {
          domain_arn = var.domain_arn
          role_arn   = var.role_arn
          index_name = "logs"
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "redshift" {
        name        = "redshift"
        destination = "redshift"

        s3_configuration {
          role_arn   = var.role_arn
          bucket_arn = var.bucket_arn
        }

        redshift_configuration {
          role_arn        = var.role_arn
          cluster_jdbcurl = var.jdbc_url
          data_table_name = "logs"
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "splunk" {
        name        = "splunk"
        destination = "splunk"

        s3_configuration {
          role_arn   = var.role_arn
          bucket_arn = var.bucket_arn
        }

        splunk_configuration {
          hec_endpoint = "https://splunk.example.com:8088"
        }
      }
    EOT

    after = <<-HCL
      resource "aws_kinesis_firehose_delivery_stream" "archive" {
        name        = "archive"
        destination = "extended_s3"

        extended_s3_configuration {
          role_arn           = var.role_arn
          bucket_arn         = var.bucket_arn
          buffering_size     = 10
          buffering_interval = 400
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "elasticsearch" {
        name        = "elasticsearch"
        destination = "elasticsearch"

        elasticsearch_configuration {
          domain_arn = var.domain_arn
          role_arn   = var.role_arn
          index_name = "logs"

          s3_configuration {
            role_arn   = var.role_arn
            bucket_arn = var.bucket_arn
          }
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "http_endpoint" {
        name        = "http_endpoint"
        destination = "http_endpoint"

        http_endpoint_configuration {
          url = "https://logs.example.com"

          s3_configuration {
            role_arn   = var.role_arn
            bucket_arn = var.bucket_arn
          }
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "opensearch" {
        name        = "opensearch"
        destination = "opensearch"

        opensearch_configuration {
          domain_arn = var.domain_arn
          role_arn   = var.role_arn
          index_name = "logs"

          s3_configuration {
            role_arn   = var.role_arn
            bucket_arn = var.bucket_arn
          }
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "redshift" {
        name        = "redshift"
        destination = "redshift"

        redshift_configuration {
          role_arn        = var.role_arn
          cluster_jdbcurl = var.jdbc_url
          data_table_name = "logs"

          s3_configuration {
            role_arn   = var.role_arn
            bucket_arn = var.bucket_arn
          }
        }
      }

      resource "aws_kinesis_firehose_delivery_stream" "splunk" {
        name        = "splunk"
        destination = "splunk"

        splunk_configuration {
          hec_endpoint = "https://splunk.example.com:8088"

          s3_configuration {
            role_arn   = var.role_arn
            bucket_arn = var.bucket_arn
          }
        }
      }
    HCL
  }
}
