codemod "aws-6-arguments" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade"
  safety = "safe"

  provider "aws" {
    attribute "endpoints.opsworks" { remove = true }
    attribute "endpoints.sdb" { remove = true }
    attribute "endpoints.simpledb" { remove = true }
    attribute "endpoints.worklink" { remove = true }

    attribute "s3_us_east_1_regional_endpoint" {
      help   = "requests for us-east-1 then go to the regional endpoint, not the global one"
      safety = "unsafe"
      match  = "legacy"
      remove = true
    }
  }

  # The error comes at plan time, so `terraform validate` does not show it.
  data "aws_ami" {
    when            = absent(_BLOCK.owners) && absent(_BLOCK.allow_unsafe_filter) && _BLOCK.most_recent
    only_when_older = true
    report          = "`most_recent` now needs `owners`, unless there is a filter on `image-id` or `owner-id`"
  }

  data "aws_batch_compute_environment" {
    attribute "compute_environment_name" { rename = "name" }
  }

  data "aws_ecs_task_execution" {
    block "overrides.inference_accelerator_overrides" { remove = true }
  }

  data "aws_globalaccelerator_accelerator" {
    attribute "id" {
      when   = present(_BLOCK.arn) || present(_BLOCK.name)
      remove = true
    }

    read "id" { keep = true }
  }

  resource "aws_api_gateway_account" {
    attribute "reset_on_delete" {
      help   = "destroying the resource now always resets the account's settings"
      remove = true
    }
  }

  resource "aws_batch_compute_environment" {
    attribute "compute_environment_name" { rename = "name" }
    attribute "compute_environment_name_prefix" { rename = "name_prefix" }
  }

  resource "aws_batch_job_queue" {
    attribute "compute_environments" {
      message = "aws_batch_job_queue: `compute_environments` is now a `compute_environment_order` block for each environment"

      replace_with {
        dynamic "compute_environment_order" {
          for_each = { for index, arn in _VALUE : index => arn }

          content {
            order               = tonumber(compute_environment_order.key)
            compute_environment = compute_environment_order.value
          }
        }
      }
    }
  }

  resource "aws_cloudfront_response_headers_policy" {
    attribute "etag" { remove = true }
    read "etag" { keep = true }
  }

  resource "aws_cur_report_definition" {
    message = "aws_cur_report_definition: `s3_prefix` is now required"

    add { s3_prefix = "" }
  }

  # `value = null`, unlike `remove`, does not report current code in which `when` is not constant.
  resource "aws_db_instance" {
    attribute "character_set_name" {
      message = "aws_db_instance: a replica or a restored instance may no longer set `character_set_name`"
      when    = _VALUE != null && (_BLOCK.replicate_source_db != null || _BLOCK.snapshot_identifier != null || _BLOCK.restore_to_point_in_time != null || _BLOCK.s3_import != null)
      value   = null
    }
  }

  resource "aws_ecs_task_definition" {
    block "inference_accelerator" { remove = true }
  }

  resource "aws_elasticache_replication_group" "aws_elasticache_user" "aws_elasticache_user_group" {
    attribute "engine" {
      match = _ENGINE
      where "_ENGINE" { regex = "^\"\\w+\"$" }
      recase = ["redis", "valkey"]
    }
  }

  resource "aws_instance" "aws_spot_instance_request" {
    attribute "cpu_core_count" { move_to = "cpu_options.core_count" }
    attribute "cpu_threads_per_core" { move_to = "cpu_options.threads_per_core" }
  }

  resource "aws_launch_template" {
    block "elastic_gpu_specifications" { remove = true }
    block "elastic_inference_accelerator" { remove = true }
  }

  resource "aws_networkmanager_core_network" {
    attribute "base_policy_region" {
      help   = "the next apply records the new argument in the state"
      safety = "unsafe"
      rename = "base_policy_regions"
      wrap   = true
    }
  }

  resource "aws_redshift_cluster" {
    attribute "cluster_public_key" { remove = true }
    attribute "cluster_revision_number" { remove = true }
    attribute "endpoint" { remove = true }
    read "cluster_public_key" { keep = true }
    read "cluster_revision_number" { keep = true }
    read "endpoint" { keep = true }
  }

  resource "aws_sagemaker_notebook_instance" {
    attribute "accelerator_types" { remove = true }
  }

  resource "aws_ssoadmin_account_assignment" {
    message = "aws_ssoadmin_account_assignment: `target_type` is now required"

    add { target_type = "AWS_ACCOUNT" }
  }

  resource "aws_spot_instance_request" {
    attribute "block_duration_minutes" { remove = true }
  }

  example {
    before = <<-EOT
      provider "aws" {
        s3_us_east_1_regional_endpoint = "legacy"

        endpoints {
          opsworks = "http://localhost:4566"
          s3       = "http://localhost:4566"
          sdb      = "http://localhost:4566"
          simpledb = "http://localhost:4566"
          worklink = "http://localhost:4566"
        }
      }

      data "aws_ami" "base" {
        most_recent = true
        name_regex  = "^base-"
      }

      data "aws_batch_compute_environment" "shared" {
        compute_environment_name = "shared"
      }

      data "aws_ecs_task_execution" "migrate" {
        cluster         = "main"
        task_definition = "migrate"

        overrides {
          cpu = 256

          inference_accelerator_overrides {
            device_name = "first"
          }
        }
      }

      data "aws_globalaccelerator_accelerator" "shared" {
        id   = var.accelerator_arn
        name = "shared"
      }

      resource "aws_api_gateway_account" "main" {
        cloudwatch_role_arn = var.role_arn
        reset_on_delete     = true
      }

      resource "aws_batch_compute_environment" "named" {
        compute_environment_name = "named"
        type                     = "UNMANAGED"
      }

      resource "aws_batch_compute_environment" "prefixed" {
        compute_environment_name_prefix = "prefixed-"
        type                            = "UNMANAGED"
      }

      resource "aws_batch_job_queue" "default" {
        name     = "default"
        priority = 1
        state    = "ENABLED"

        compute_environments = [aws_batch_compute_environment.named.arn, aws_batch_compute_environment.prefixed.arn]
      }

      resource "aws_batch_job_queue" "shared" {
        name     = "shared"
        priority = 1
        state    = "ENABLED"

        compute_environments = var.environment_arns
      }

      resource "aws_cloudfront_response_headers_policy" "site" {
        name = "site"
        etag = "E1"

        server_timing_headers_config {
          enabled       = true
          sampling_rate = 1
        }
      }

      resource "aws_cur_report_definition" "daily" {
        report_name                = "daily"
        time_unit                  = "DAILY"
        format                     = "textORcsv"
        compression                = "GZIP"
        additional_schema_elements = ["RESOURCES"]
        s3_bucket                  = "billing"
        s3_region                  = "us-east-1"
      }

      resource "aws_db_instance" "restored" {
        instance_class      = "db.t3.micro"
        snapshot_identifier = "orders"
        character_set_name  = "AL32UTF8"
      }

      resource "aws_ecs_task_definition" "model" {
        family                = "model"
        container_definitions = var.container_definitions

        inference_accelerator {
          device_name = "first"
          device_type = "eia1.medium"
        }
      }

      resource "aws_elasticache_user_group" "readers" {
        user_group_id = "readers"
        engine        = "REDIS"
      }

      resource "aws_spot_instance_request" "worker" {
        ami                    = var.ami
        instance_type          = "c5.xlarge"
        block_duration_minutes = 60
        cpu_core_count         = 2
        cpu_threads_per_core   = 1
      }

      resource "aws_launch_template" "model" {
        name = "model"

        elastic_gpu_specifications {
          type = "eg1.medium"
        }

        elastic_inference_accelerator {
          type = "eia1.medium"
        }
      }

      resource "aws_networkmanager_core_network" "main" {
        global_network_id  = var.global_network_id
        base_policy_region = "us-west-2"
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier      = "reports"
        node_type               = "dc2.large"
        cluster_public_key      = var.public_key
        cluster_revision_number = "1"
        endpoint                = "reports.example.com"
      }

      resource "aws_sagemaker_notebook_instance" "research" {
        name              = "research"
        role_arn          = var.role_arn
        instance_type     = "ml.t3.medium"
        accelerator_types = ["ml.eia1.medium"]
      }

      resource "aws_ssoadmin_account_assignment" "admins" {
        instance_arn       = var.instance_arn
        permission_set_arn = var.permission_set_arn
        principal_id       = var.group_id
        principal_type     = "GROUP"
        target_id          = "111122223333"
      }

      output "computed" {
        value = [
          data.aws_globalaccelerator_accelerator.shared.id,
          aws_cloudfront_response_headers_policy.site.etag,
          aws_redshift_cluster.reports.cluster_public_key,
          aws_redshift_cluster.reports.cluster_revision_number,
          aws_redshift_cluster.reports.endpoint,
        ]
      }
    EOT

    after = <<-HCL
      provider "aws" {
        endpoints {
          s3 = "http://localhost:4566"
        }
      }

      data "aws_ami" "base" {
        most_recent = true
        name_regex  = "^base-"
      }

      data "aws_batch_compute_environment" "shared" {
        name = "shared"
      }

      data "aws_ecs_task_execution" "migrate" {
        cluster         = "main"
        task_definition = "migrate"

        overrides {
          cpu = 256
        }
      }

      data "aws_globalaccelerator_accelerator" "shared" {
        name = "shared"
      }

      resource "aws_api_gateway_account" "main" {
        cloudwatch_role_arn = var.role_arn
      }

      resource "aws_batch_compute_environment" "named" {
        name = "named"
        type = "UNMANAGED"
      }

      resource "aws_batch_compute_environment" "prefixed" {
        name_prefix = "prefixed-"
        type        = "UNMANAGED"
      }

      resource "aws_batch_job_queue" "default" {
        name     = "default"
        priority = 1
        state    = "ENABLED"

        compute_environment_order {
          order               = 0
          compute_environment = aws_batch_compute_environment.named.arn
        }

        compute_environment_order {
          order               = 1
          compute_environment = aws_batch_compute_environment.prefixed.arn
        }
      }

      resource "aws_batch_job_queue" "shared" {
        name     = "shared"
        priority = 1
        state    = "ENABLED"

        dynamic "compute_environment_order" {
          for_each = var.environment_arns == null ? {} : { for index, arn in var.environment_arns : index => arn }

          content {
            order               = tonumber(compute_environment_order.key)
            compute_environment = compute_environment_order.value
          }
        }
      }

      resource "aws_cloudfront_response_headers_policy" "site" {
        name = "site"

        server_timing_headers_config {
          enabled       = true
          sampling_rate = 1
        }
      }

      resource "aws_cur_report_definition" "daily" {
        report_name                = "daily"
        time_unit                  = "DAILY"
        format                     = "textORcsv"
        compression                = "GZIP"
        additional_schema_elements = ["RESOURCES"]
        s3_bucket                  = "billing"
        s3_region                  = "us-east-1"
        s3_prefix                  = ""
      }

      resource "aws_db_instance" "restored" {
        instance_class      = "db.t3.micro"
        snapshot_identifier = "orders"
      }

      resource "aws_ecs_task_definition" "model" {
        family                = "model"
        container_definitions = var.container_definitions
      }

      resource "aws_elasticache_user_group" "readers" {
        user_group_id = "readers"
        engine        = "redis"
      }

      resource "aws_spot_instance_request" "worker" {
        ami           = var.ami
        instance_type = "c5.xlarge"

        cpu_options {
          core_count       = 2
          threads_per_core = 1
        }
      }

      resource "aws_launch_template" "model" {
        name = "model"
      }

      resource "aws_networkmanager_core_network" "main" {
        global_network_id   = var.global_network_id
        base_policy_regions = ["us-west-2"]
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"
      }

      resource "aws_sagemaker_notebook_instance" "research" {
        name          = "research"
        role_arn      = var.role_arn
        instance_type = "ml.t3.medium"
      }

      resource "aws_ssoadmin_account_assignment" "admins" {
        instance_arn       = var.instance_arn
        permission_set_arn = var.permission_set_arn
        principal_id       = var.group_id
        principal_type     = "GROUP"
        target_id          = "111122223333"
        target_type        = "AWS_ACCOUNT"
      }

      output "computed" {
        value = [
          data.aws_globalaccelerator_accelerator.shared.id,
          aws_cloudfront_response_headers_policy.site.etag,
          aws_redshift_cluster.reports.cluster_public_key,
          aws_redshift_cluster.reports.cluster_revision_number,
          aws_redshift_cluster.reports.endpoint,
        ]
      }
    HCL
  }
}
