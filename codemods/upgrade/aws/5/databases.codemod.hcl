codemod "aws-5-databases" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade"
  safety = "safe"

  resource "aws_db_instance" {
    attribute "name" {
      when   = absent(_BLOCK.replicate_source_db)
      rename = "db_name"
    }

    # A replica takes its source's name, and `db_name` conflicts with `replicate_source_db`, even with an empty one.
    sequence {
      message = "aws_db_instance: `name` is now `db_name`, which a replica may not set"
      when    = present(_BLOCK.name) && present(_BLOCK.replicate_source_db)

      attribute "replicate_source_db" {
        match = _SOURCE
        where "_SOURCE" { not_regex = "^(data\\.)?aws_db_instance\\.[^?]*$" }
        map = { "" = null }
      }

      attribute "name" {
        rename    = "db_name"
        value     = _BLOCK.replicate_source_db == null ? _VALUE : null
        keep_null = false
      }
    }

    read "name" { rename = "db_name" }

    read "id" {
      message         = "aws_db_instance: `id` is now the resource ID; the old value is `identifier`"
      only_when_older = true
      rename          = "identifier"
    }
  }

  # These never accept the resource ID, so the starting version need not be known.
  resource "aws_db_instance" "aws_db_instance_role_association" "aws_db_proxy_target" "aws_db_snapshot" {
    message = "aws_db_instance: `id` is now the resource ID; this argument needs `identifier`"

    attribute "db_instance_identifier" {
      match   = aws_db_instance._NAME.id
      replace = aws_db_instance._NAME.identifier
    }

    attribute "replicate_source_db" {
      match   = aws_db_instance._NAME.id
      replace = aws_db_instance._NAME.identifier
    }
  }

  resource "aws_dms_endpoint" {
    attribute "s3_settings.ignore_headers_row" { remove = true }
  }

  resource "aws_elasticache_replication_group" {
    attribute "availability_zones" {
      help   = "the next apply records the new argument in the state"
      safety = "unsafe"
      rename = "preferred_cache_cluster_azs"
    }

    attribute "number_cache_clusters" { rename = "num_cache_clusters" }
    attribute "replication_group_description" { rename = "description" }
    block "cluster_mode" { flatten = true }
  }

  data "aws_elasticache_replication_group" {
    read "number_cache_clusters" { rename = "num_cache_clusters" }
    read "replication_group_description" { rename = "description" }
  }

  # The old default, `aurora`, is Aurora MySQL 1. AWS has upgraded those clusters, and the provider rejects the name.
  resource "aws_rds_cluster" "aws_rds_cluster_instance" {
    message = "`engine` is now required, and its old default `aurora` is now `aurora-mysql`"
    help    = "review the plan: an `engine` that differs from the real one replaces the cluster"
    safety  = "unsafe"

    add { engine = "aurora-mysql" }

    attribute "engine" {
      match   = "aurora"
      replace = "aurora-mysql"
    }
  }

  example {
    before = <<-EOT
      resource "aws_db_instance" "orders" {
        name           = "orders"
        instance_class = "db.t3.micro"
      }

      resource "aws_db_instance" "replica" {
        name                = "orders"
        instance_class      = "db.t3.micro"
        replicate_source_db = aws_db_instance.orders.id
      }

      resource "aws_db_instance" "optional_replica" {
        name                = "orders"
        instance_class      = "db.t3.micro"
        replicate_source_db = var.source_identifier
      }

      resource "aws_db_snapshot" "orders" {
        db_instance_identifier = aws_db_instance.orders.id
        db_snapshot_identifier = "orders"
      }

      resource "aws_dms_endpoint" "export" {
        endpoint_id   = "export"
        endpoint_type = "target"
        engine_name   = "s3"

        s3_settings {
          bucket_name             = "exports"
          service_access_role_arn = var.role_arn
          ignore_headers_row      = 1
        }
      }

      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id          = "sessions"
        replication_group_description = "Sessions"
        number_cache_clusters         = 2
        availability_zones            = ["us-east-1a", "us-east-1b"]
      }

      resource "aws_elasticache_replication_group" "sharded" {
        replication_group_id          = "sharded"
        replication_group_description = data.aws_elasticache_replication_group.shared.replication_group_description

        cluster_mode {
          num_node_groups         = data.aws_elasticache_replication_group.shared.number_cache_clusters
          replicas_per_node_group = 1
        }
      }

      data "aws_elasticache_replication_group" "shared" {
        replication_group_id = "shared"
      }

      resource "aws_rds_cluster" "reports" {
        cluster_identifier = "reports"
      }

      resource "aws_rds_cluster_instance" "reports" {
        cluster_identifier = aws_rds_cluster.reports.id
        instance_class     = "db.r5.large"
        engine             = "aurora"
      }

      locals {
        database   = aws_db_instance.orders.name
        identifier = aws_db_instance.replica.id
      }
    EOT

    after = <<-HCL
      resource "aws_db_instance" "orders" {
        db_name        = "orders"
        instance_class = "db.t3.micro"
      }

      resource "aws_db_instance" "replica" {
        instance_class      = "db.t3.micro"
        replicate_source_db = aws_db_instance.orders.identifier
      }

      resource "aws_db_instance" "optional_replica" {
        db_name             = (var.source_identifier == "" ? null : var.source_identifier) == null ? "orders" : null
        instance_class      = "db.t3.micro"
        replicate_source_db = var.source_identifier == "" ? null : var.source_identifier
      }

      resource "aws_db_snapshot" "orders" {
        db_instance_identifier = aws_db_instance.orders.identifier
        db_snapshot_identifier = "orders"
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

      resource "aws_elasticache_replication_group" "sessions" {
        replication_group_id        = "sessions"
        description                 = "Sessions"
        num_cache_clusters          = 2
        preferred_cache_cluster_azs = ["us-east-1a", "us-east-1b"]
      }

      resource "aws_elasticache_replication_group" "sharded" {
        replication_group_id = "sharded"
        description          = data.aws_elasticache_replication_group.shared.description

        num_node_groups         = data.aws_elasticache_replication_group.shared.num_cache_clusters
        replicas_per_node_group = 1
      }

      data "aws_elasticache_replication_group" "shared" {
        replication_group_id = "shared"
      }

      resource "aws_rds_cluster" "reports" {
        cluster_identifier = "reports"
        engine             = "aurora-mysql"
      }

      resource "aws_rds_cluster_instance" "reports" {
        cluster_identifier = aws_rds_cluster.reports.id
        instance_class     = "db.r5.large"
        engine             = "aurora-mysql"
      }

      locals {
        database   = aws_db_instance.orders.db_name
        identifier = aws_db_instance.replica.identifier
      }
    HCL
  }
}
