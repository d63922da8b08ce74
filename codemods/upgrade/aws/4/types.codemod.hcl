codemod "aws-4-types" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-4-upgrade"
  safety = "safe"

  resource "aws_s3_bucket_object" {
    change_type "aws_s3_object" {
      help      = "an import does not read `content` or `source`, so the next apply uploads the object again"
      safety    = "unsafe"
      import_id = "${_RESOURCE.bucket}/${_RESOURCE.key}"
    }
  }

  data "aws_s3_bucket_object" {
    change_type "aws_s3_object" {}
  }

  data "aws_s3_bucket_objects" {
    change_type "aws_s3_objects" {}
  }

  data "aws_subnet_ids" {
    change_type "aws_subnets" {
      attribute "vpc_id" {
        keep_null = false

        replace_with {
          filter {
            name   = "vpc-id"
            values = [_VALUE]
          }
        }
      }

      read "ids" { value = toset(_VALUE) }
    }
  }

  example {
    before = <<-EOT
      resource "aws_s3_bucket_object" "index" {
        bucket  = "site"
        key     = "index.html"
        content = data.aws_s3_bucket_object.template.body
      }

      data "aws_s3_bucket_object" "template" {
        bucket = "templates"
        key    = data.aws_s3_bucket_objects.templates.keys[0]
      }

      data "aws_s3_bucket_objects" "templates" {
        bucket = "templates"
      }

      data "aws_subnet_ids" "private" {
        vpc_id = var.vpc_id
        tags   = { Tier = "private" }
      }

      data "aws_subnet" "private" {
        for_each = data.aws_subnet_ids.private.ids

        id = each.value
      }

      output "etag" {
        value = aws_s3_bucket_object.index.etag
      }
    EOT

    after = <<-HCL
      resource "aws_s3_object" "index" {
        bucket  = "site"
        key     = "index.html"
        content = data.aws_s3_object.template.body
      }

      data "aws_s3_object" "template" {
        bucket = "templates"
        key    = data.aws_s3_objects.templates.keys[0]
      }

      data "aws_s3_objects" "templates" {
        bucket = "templates"
      }

      data "aws_subnets" "private" {
        tags = { Tier = "private" }

        filter {
          name   = "vpc-id"
          values = [var.vpc_id]
        }
      }

      data "aws_subnet" "private" {
        for_each = toset(data.aws_subnets.private.ids)

        id = each.value
      }

      output "etag" {
        value = aws_s3_object.index.etag
      }
    HCL
  }
}
