# In aws 6, `region` selects the region in which a resource is managed, so older uses of the name were renamed.
codemod "aws-6-regions" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade"
  safety = "safe"

  data "aws_region" {
    attribute "name" { rename = "region" }
  }

  data "aws_servicequotas_templates" {
    attribute "region" { rename = "aws_region" }
  }

  data "aws_ssmincidents_replication_set" {
    read "region" { rename = "regions" }
  }

  data "aws_vpc_endpoint_service" {
    read "region" { rename = "service_region" }
  }

  data "aws_vpc_peering_connection" {
    read "region" { rename = "requester_region" }
  }

  resource "aws_cloudformation_stack_set_instance" {
    attribute "region" { rename = "stack_set_instance_region" }
  }

  resource "aws_config_aggregate_authorization" {
    attribute "region" {
      help   = "the authorization is replaced, because the state has only the old argument"
      safety = "unsafe"
      rename = "authorized_aws_region"
    }
  }

  resource "aws_dx_hosted_connection" {
    read "region" { rename = "connection_region" }
  }

  resource "aws_servicequotas_template" {
    attribute "region" { rename = "aws_region" }
  }

  resource "aws_ssmincidents_replication_set" {
    block "region" { rename = "regions" }
  }

  group {
    only_when_older = true

    resource "aws_s3_bucket" {
      read "region" { rename = "bucket_region" }
    }

    data "aws_s3_bucket" {
      read "region" { rename = "bucket_region" }
    }
  }

  example {
    before = <<-EOT
      data "aws_region" "current" {}

      data "aws_region" "replica" {
        name = "us-west-2"
      }

      data "aws_servicequotas_templates" "all" {
        region = data.aws_region.current.name
      }

      data "aws_ssmincidents_replication_set" "shared" {}

      data "aws_vpc_endpoint_service" "s3" {
        service = "s3"
      }

      data "aws_vpc_peering_connection" "shared" {
        id = var.connection_id
      }

      data "aws_s3_bucket" "shared" {
        bucket = "shared"
      }

      resource "aws_cloudformation_stack_set_instance" "audit" {
        stack_set_name = "audit"
        region         = "us-west-2"
      }

      resource "aws_config_aggregate_authorization" "audit" {
        account_id = "111122223333"
        region     = "us-west-2"
      }

      resource "aws_dx_hosted_connection" "office" {
        connection_id    = var.connection_id
        name             = "office"
        bandwidth        = "100Mbps"
        owner_account_id = "111122223333"
        vlan             = 1
      }

      resource "aws_servicequotas_template" "functions" {
        region       = "us-west-2"
        service_code = "lambda"
        quota_code   = "L-2ACBD22F"
        value        = 80
      }

      resource "aws_ssmincidents_replication_set" "main" {
        region {
          name = "us-west-2"
        }
      }

      resource "aws_s3_bucket" "logs" {
        bucket = "logs"
      }

      output "regions" {
        value = [
          data.aws_ssmincidents_replication_set.shared.region,
          data.aws_vpc_endpoint_service.s3.region,
          data.aws_vpc_peering_connection.shared.region,
          data.aws_s3_bucket.shared.region,
          aws_dx_hosted_connection.office.region,
          aws_s3_bucket.logs.region,
        ]
      }
    EOT

    after = <<-HCL
      data "aws_region" "current" {}

      data "aws_region" "replica" {
        region = "us-west-2"
      }

      data "aws_servicequotas_templates" "all" {
        aws_region = data.aws_region.current.region
      }

      data "aws_ssmincidents_replication_set" "shared" {}

      data "aws_vpc_endpoint_service" "s3" {
        service = "s3"
      }

      data "aws_vpc_peering_connection" "shared" {
        id = var.connection_id
      }

      data "aws_s3_bucket" "shared" {
        bucket = "shared"
      }

      resource "aws_cloudformation_stack_set_instance" "audit" {
        stack_set_name            = "audit"
        stack_set_instance_region = "us-west-2"
      }

      resource "aws_config_aggregate_authorization" "audit" {
        account_id            = "111122223333"
        authorized_aws_region = "us-west-2"
      }

      resource "aws_dx_hosted_connection" "office" {
        connection_id    = var.connection_id
        name             = "office"
        bandwidth        = "100Mbps"
        owner_account_id = "111122223333"
        vlan             = 1
      }

      resource "aws_servicequotas_template" "functions" {
        aws_region   = "us-west-2"
        service_code = "lambda"
        quota_code   = "L-2ACBD22F"
        value        = 80
      }

      resource "aws_ssmincidents_replication_set" "main" {
        regions {
          name = "us-west-2"
        }
      }

      resource "aws_s3_bucket" "logs" {
        bucket = "logs"
      }

      output "regions" {
        value = [
          data.aws_ssmincidents_replication_set.shared.regions,
          data.aws_vpc_endpoint_service.s3.service_region,
          data.aws_vpc_peering_connection.shared.requester_region,
          data.aws_s3_bucket.shared.bucket_region,
          aws_dx_hosted_connection.office.connection_region,
          aws_s3_bucket.logs.bucket_region,
        ]
      }
    HCL
  }
}
