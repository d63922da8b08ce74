# Each new resource describes what the inline argument sent to S3, so that its import plans no change.
codemod "aws-4-s3" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-4-upgrade#s3-bucket-refactor"
  safety = "safe"

  resource "aws_s3_bucket" {
    attribute "acceleration_status" {
      rename = "status"

      split "aws_s3_bucket_accelerate_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    # An aws_s3_bucket_acl fails on a new bucket, where ACLs are disabled. The inline default does not.
    attribute "acl" {
      message = "aws_s3_bucket: `acl` is deprecated, and `private` is the default"
      match   = "private"
      remove  = true
    }

    attribute "acl" {
      help  = "a new bucket accepts an ACL only if an aws_s3_bucket_ownership_controls enables ACLs"
      match = _ACL
      where "_ACL" { not_regex = "^\"private\"$" }

      split "aws_s3_bucket_acl" {
        import_id       = "${_RESOURCE.bucket},${_RESOURCE.acl}"
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    block "cors_rule" {
      split "aws_s3_bucket_cors_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    # A grant now has one permission. The blocks become a list first, so that `dynamic` ones can be flattened.
    block "grant" {
      safety  = "unsafe"
      to_list = true
      element = { type = _VALUE.type, id = _VALUE.id, uri = _VALUE.uri, permissions = _VALUE.permissions }

      split "aws_s3_bucket_acl" {
        import_id       = _RESOURCE.bucket
        import_required = false

        add {
          bucket = _PARENT.id

          access_control_policy {
            owner { id = "the current account" }
          }
        }

        attribute "grant" {
          match = _GRANTS
          where "_GRANTS" { regex = "^\\[\\s*[{#/]" }
          to_block = true
        }

        block "grant" {
          replace_with {
            dynamic "grant" {
              for_each = _VALUE.permissions
              iterator = permission

              content {
                permission = permission.value

                grantee {
                  type = _VALUE.type
                  id   = _VALUE.id
                  uri  = _VALUE.uri
                }
              }
            }
          }
        }

        attribute "grant" {
          keep_null = false

          replace_with {
            dynamic "grant" {
              for_each = flatten([for entry in _VALUE : [for permission in entry.permissions : { grantee = entry, permission = permission }]])

              content {
                permission = grant.value.permission

                grantee {
                  type = grant.value.grantee.type
                  id   = grant.value.grantee.id
                  uri  = grant.value.grantee.uri
                }
              }
            }
          }
        }

        block "grant" { move_to = "access_control_policy.grant" }

        attribute "access_control_policy.owner.id" {
          id_of = "aws_canonical_user_id"
          data_source "aws_canonical_user_id" { id = null }
        }
      }
    }

    block "lifecycle_rule" {
      rename = "rule"

      # A rule now needs an `id`, which replaces the one that the provider generated.
      group {
        safety = "unsafe"

        attribute "id" {
          when    = absent(_BLOCK.id)
          default = "rule-${_INDEX}"
        }

        attribute "id" {
          match = _ID
          where "_ID" { regex = "\\bnull\\b|\"\"" }

          value     = coalesce(_VALUE, "rule-${_INDEX}")
          keep_null = false
        }
      }

      attribute "enabled" {
        rename    = "status"
        map       = { true = "Enabled", false = "Disabled" }
        keep_null = false
      }

      attribute "abort_incomplete_multipart_upload_days" {
        keep_null = false

        replace_with {
          dynamic "abort_incomplete_multipart_upload" {
            for_each = coalesce(_VALUE, 0) > 0 ? [1] : []
            content { days_after_initiation = _VALUE }
          }
        }
      }

      add {
        filter {
          prefix = (_BLOCK.tags == null ? 0 : length(_BLOCK.tags)) > 0 ? null : _BLOCK.prefix

          dynamic "and" {
            for_each = (_BLOCK.tags == null ? 0 : length(_BLOCK.tags)) > 0 ? [1] : []

            content {
              prefix = _BLOCK.prefix
              tags   = _BLOCK.tags
            }
          }
        }
      }

      attribute "prefix" { remove = true }
      attribute "tags" { remove = true }

      # The inline argument sent only the first of `date`, `days` and `expired_object_delete_marker`.
      attribute "expiration.expired_object_delete_marker" {
        value     = _BLOCK.date != null || coalesce(_BLOCK.days, 0) > 0 ? null : _VALUE
        keep_null = false
      }

      attribute "{expiration,transition}.date" { value = "${_VALUE}T00:00:00Z" }
      attribute "noncurrent_version_transition.days" { default = 0 }
      attribute "noncurrent_version_{expiration,transition}.days" { rename = "noncurrent_days" }

      split "aws_s3_bucket_lifecycle_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }

        # S3 changed this default in September 2024, and keeps the old one for older configurations.
        group {
          add {
            lifecycle { ignore_changes = [transition_default_minimum_object_size] }
          }
        }
      }
    }

    block "logging" {
      flatten = true

      attribute "target_prefix" { default = "" }

      split "aws_s3_bucket_logging" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    attribute "object_lock_configuration.object_lock_enabled" {
      move_to   = "object_lock_enabled"
      value     = _VALUE == "Enabled"
      keep_null = false
    }

    block "object_lock_configuration" {
      when    = absent(_VALUE.object_lock_enabled)
      flatten = true

      split "aws_s3_bucket_object_lock_configuration" {
        condition       = present(_VALUE.rule)
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    # `count` must be known at plan time and a policy often is not, so the policy itself is tested only as a last resort.
    sequence {
      message = "aws_s3_bucket: `policy` is now the resource `aws_s3_bucket_policy`"

      attribute "policy" {
        match = _CONDITION ? _POLICY : _NONE
        where "_NONE" { regex = "^(\"\"|null)$" }

        replace   = _POLICY
        keep_null = false

        split "aws_s3_bucket_policy" {
          condition       = _CONDITION
          import_id       = _RESOURCE.bucket
          import_required = false
          add { bucket = _PARENT.id }
        }
      }

      attribute "policy" {
        match = _POLICY
        where "_POLICY" { regex = "^(<<|\"[^\"$]|data\\.[^?]*$|(file|format|jsonencode|templatefile)\\()" }

        split "aws_s3_bucket_policy" {
          import_id       = _RESOURCE.bucket
          import_required = false
          add { bucket = _PARENT.id }
        }
      }

      attribute "policy" {
        safety = "unsafe"

        split "aws_s3_bucket_policy" {
          condition       = _VALUE != ""
          import_id       = _RESOURCE.bucket
          import_required = false
          add { bucket = _PARENT.id }
        }
      }
    }

    block "replication_configuration" {
      help    = "the rules were a set and are a list, so the plan may reorder them"
      safety  = "unsafe"
      flatten = true

      block "rules" {
        rename = "rule"

        # S3 requires `delete_marker_replication` with a `filter`, and rejects it without one.
        group {
          when = present(_BLOCK.filter) && present(_BLOCK.delete_marker_replication_status)

          add {
            delete_marker_replication { status = coalesce(_BLOCK.delete_marker_replication_status, "Disabled") }
          }
        }

        # A block that moves out of a `dynamic` filter repeats as the filter does.
        group {
          when = absent(_BLOCK.delete_marker_replication_status)

          in "filter" {
            add {
              delete_marker_replication { status = "Disabled" }
            }
          }
        }

        block "filter.delete_marker_replication" { move_to = "delete_marker_replication" }
        attribute "delete_marker_replication_status" { remove = true }

        in "filter" {
          add {
            dynamic "and" {
              for_each = (_BLOCK.tags == null ? 0 : length(_BLOCK.tags)) > 0 ? [1] : []

              content {
                prefix = _BLOCK.prefix
                tags   = _BLOCK.tags
              }
            }
          }

          attribute "prefix" {
            value     = (_BLOCK.tags == null ? 0 : length(_BLOCK.tags)) > 0 ? null : _VALUE
            keep_null = false
          }

          attribute "tags" { remove = true }
        }

        in "destination" {
          attribute "account_id" { rename = "account" }

          attribute "replica_kms_key_id" {
            keep_null = false

            replace_with {
              dynamic "encryption_configuration" {
                for_each = compact([_VALUE])
                content { replica_kms_key_id = encryption_configuration.value }
              }
            }
          }

          attribute "{metrics,replication_time}.status" { default = "Enabled" }
          attribute "{metrics,replication_time}.minutes" { default = 15 }

          in "metrics" {
            attribute "minutes" { move_to = "event_threshold.minutes" }
          }

          in "replication_time" {
            attribute "minutes" { move_to = "time.minutes" }
          }
        }

        attribute "source_selection_criteria.sse_kms_encrypted_objects.enabled" {
          rename    = "status"
          map       = { true = "Enabled", false = "Disabled" }
          keep_null = false
        }
      }

      split "aws_s3_bucket_replication_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    attribute "request_payer" {
      rename = "payer"

      split "aws_s3_bucket_request_payment_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    block "server_side_encryption_configuration" {
      flatten = true

      split "aws_s3_bucket_server_side_encryption_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    # `enabled = false` is either `Disabled` or `Suspended`, depending on the bucket's history, so it gets no resource.
    # Destroying the resource suspends versioning, as setting `enabled = false` did.
    block "versioning" {
      rename = "versioning_configuration"

      attribute "enabled" { remove = true }
      attribute "mfa_delete" { map = { true = "Enabled", false = null } }
      add { status = "Enabled" }

      split "aws_s3_bucket_versioning" {
        condition       = coalesce(_VALUE.enabled, false)
        import_id       = _RESOURCE.bucket
        import_required = false
        add { bucket = _PARENT.id }
      }
    }

    block "website" {
      flatten = true

      attribute "index_document" {
        keep_null = false

        replace_with {
          dynamic "index_document" {
            for_each = compact([_VALUE])
            content { suffix = index_document.value }
          }
        }
      }

      attribute "error_document" {
        keep_null = false

        replace_with {
          dynamic "error_document" {
            for_each = compact([_VALUE])
            content { key = error_document.value }
          }
        }
      }

      attribute "redirect_all_requests_to" {
        keep_null = false

        replace_with {
          dynamic "redirect_all_requests_to" {
            for_each = compact([_VALUE])
            iterator = url

            content {
              host_name = trimprefix(trimprefix(url.value, "https://"), "http://")
              protocol  = startswith(url.value, "https://") ? "https" : startswith(url.value, "http://") ? "http" : null
            }
          }
        }
      }

      split "aws_s3_bucket_website_configuration" {
        import_id       = _RESOURCE.bucket
        import_required = false
        move_reads      = ["website_domain", "website_endpoint"]
        add { bucket = _PARENT.id }
      }
    }
  }

  example {
    before = <<-EOT
      resource "aws_s3_bucket" "site" {
        bucket              = "site"
        acl                 = "public-read"
        acceleration_status = "Enabled"
        request_payer       = "Requester"
        policy              = jsonencode({ Statement = var.statements })

        cors_rule {
          allowed_methods = ["GET"]
          allowed_origins = ["*"]
        }

        logging {
          target_bucket = aws_s3_bucket.logs.id
        }

        website {
          index_document = "index.html"
          error_document = var.error_document
        }
      }

      resource "aws_s3_bucket" "redirect" {
        bucket = "redirect"
        acl    = "private"
        policy = var.is_public ? var.public_policy : ""

        versioning {
          enabled = false
        }

        website {
          redirect_all_requests_to = "https://example.com"
        }
      }

      resource "aws_s3_bucket" "logs" {
        bucket = "logs"
        policy = var.policy

        grant {
          type        = "Group"
          uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
          permissions = ["READ_ACP", "WRITE"]
        }

        # Keeps a year of logs.
        lifecycle_rule {
          id                                     = "expire"
          enabled                                = true
          prefix                                 = "logs/"
          abort_incomplete_multipart_upload_days = 7

          expiration {
            days                         = 365
            expired_object_delete_marker = true
          }

          noncurrent_version_expiration {
            days = 30
          }
        }

        lifecycle_rule {
          enabled = var.is_archived
          prefix  = "audit/"
          tags    = { archive = "true" }

          transition {
            date          = "2030-01-01"
            storage_class = "GLACIER"
          }

          noncurrent_version_transition {
            storage_class = "GLACIER"
          }
        }

        object_lock_configuration {
          object_lock_enabled = "Enabled"

          rule {
            default_retention {
              mode = "COMPLIANCE"
              days = 30
            }
          }
        }
      }

      output "endpoint" {
        value = aws_s3_bucket.site.website_endpoint
      }
    EOT

    after = <<-HCL
      resource "aws_s3_bucket" "site" {
        bucket = "site"
      }

      resource "aws_s3_bucket_request_payment_configuration" "site" {
        bucket = aws_s3_bucket.site.id
        payer  = "Requester"
      }

      resource "aws_s3_bucket_accelerate_configuration" "site" {
        bucket = aws_s3_bucket.site.id
        status = "Enabled"
      }

      resource "aws_s3_bucket_logging" "site" {
        bucket        = aws_s3_bucket.site.id
        target_bucket = aws_s3_bucket.logs.id
        target_prefix = ""
      }

      resource "aws_s3_bucket_policy" "site" {
        bucket = aws_s3_bucket.site.id
        policy = jsonencode({ Statement = var.statements })
      }

      resource "aws_s3_bucket_acl" "site" {
        bucket = aws_s3_bucket.site.id
        acl    = "public-read"
      }

      resource "aws_s3_bucket_cors_configuration" "site" {
        bucket = aws_s3_bucket.site.id

        cors_rule {
          allowed_methods = ["GET"]
          allowed_origins = ["*"]
        }
      }

      resource "aws_s3_bucket_website_configuration" "site" {
        bucket = aws_s3_bucket.site.id

        dynamic "error_document" {
          for_each = compact([var.error_document])

          content {
            key = error_document.value
          }
        }

        index_document {
          suffix = "index.html"
        }
      }

      resource "aws_s3_bucket" "redirect" {
        bucket = "redirect"
      }

      resource "aws_s3_bucket_website_configuration" "redirect" {
        bucket = aws_s3_bucket.redirect.id

        redirect_all_requests_to {
          host_name = "example.com"
          protocol  = "https"
        }
      }

      resource "aws_s3_bucket_policy" "redirect" {
        count = var.is_public ? 1 : 0

        bucket = aws_s3_bucket.redirect.id
        policy = var.public_policy
      }

      resource "aws_s3_bucket" "logs" {
        bucket              = "logs"
        object_lock_enabled = true
      }

      resource "aws_s3_bucket_object_lock_configuration" "logs" {
        bucket = aws_s3_bucket.logs.id

        rule {
          default_retention {
            mode = "COMPLIANCE"
            days = 30
          }
        }
      }

      data "aws_canonical_user_id" "logs" {}

      resource "aws_s3_bucket_acl" "logs" {
        bucket = aws_s3_bucket.logs.id

        access_control_policy {
          owner {
            id = data.aws_canonical_user_id.logs.id
          }

          grant {
            permission = "READ_ACP"

            grantee {
              type = "Group"
              uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
            }
          }

          grant {
            permission = "WRITE"

            grantee {
              type = "Group"
              uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
            }
          }
        }
      }

      resource "aws_s3_bucket_policy" "logs" {
        count = var.policy != null && var.policy != "" ? 1 : 0

        bucket = aws_s3_bucket.logs.id
        policy = var.policy
      }

      resource "aws_s3_bucket_lifecycle_configuration" "logs" {
        bucket = aws_s3_bucket.logs.id

        # Keeps a year of logs.
        rule {
          id     = "expire"
          status = "Enabled"

          abort_incomplete_multipart_upload {
            days_after_initiation = 7
          }

          expiration {
            days = 365
          }

          noncurrent_version_expiration {
            noncurrent_days = 30
          }

          filter {
            prefix = "logs/"
          }
        }

        rule {
          status = var.is_archived ? "Enabled" : "Disabled"
          id     = "rule-2"

          transition {
            date          = "2030-01-01T00:00:00Z"
            storage_class = "GLACIER"
          }

          noncurrent_version_transition {
            storage_class   = "GLACIER"
            noncurrent_days = 0
          }

          filter {
            and {
              prefix = "audit/"
              tags   = { archive = "true" }
            }
          }
        }

        lifecycle {
          ignore_changes = [transition_default_minimum_object_size]
        }
      }

      output "endpoint" {
        value = aws_s3_bucket_website_configuration.site.website_endpoint
      }
    HCL
  }

  example {
    before = <<-EOT
      resource "aws_s3_bucket" "source" {
        bucket = "source"

        versioning {
          enabled    = true
          mfa_delete = false
        }

        replication_configuration {
          role = var.role_arn

          rules {
            id       = "tagged"
            status   = "Enabled"
            priority = 1

            filter {
              prefix = "reports/"
              tags   = { replicate = "true" }
            }

            destination {
              bucket             = var.replica_arn
              account_id         = "111122223333"
              replica_kms_key_id = var.key_arn

              metrics {}

              replication_time {
                minutes = 15
              }
            }

            source_selection_criteria {
              sse_kms_encrypted_objects {
                enabled = true
              }
            }
          }

          rules {
            id                               = "images"
            status                           = "Enabled"
            delete_marker_replication_status = "Enabled"

            filter {
              prefix = "images/"
            }

            destination {
              bucket = var.replica_arn
            }
          }
        }
      }
    EOT

    after = <<-HCL
      resource "aws_s3_bucket" "source" {
        bucket = "source"
      }

      resource "aws_s3_bucket_replication_configuration" "source" {
        bucket = aws_s3_bucket.source.id
        role   = var.role_arn

        rule {
          id       = "tagged"
          status   = "Enabled"
          priority = 1

          filter {
            and {
              prefix = "reports/"
              tags   = { replicate = "true" }
            }
          }

          destination {
            bucket  = var.replica_arn
            account = "111122223333"

            dynamic "encryption_configuration" {
              for_each = compact([var.key_arn])

              content {
                replica_kms_key_id = encryption_configuration.value
              }
            }

            metrics {
              status = "Enabled"

              event_threshold {
                minutes = 15
              }
            }

            replication_time {
              status = "Enabled"

              time {
                minutes = 15
              }
            }
          }

          source_selection_criteria {
            sse_kms_encrypted_objects {
              status = "Enabled"
            }
          }

          delete_marker_replication {
            status = "Disabled"
          }
        }

        rule {
          id     = "images"
          status = "Enabled"

          filter {
            prefix = "images/"
          }

          destination {
            bucket = var.replica_arn
          }

          delete_marker_replication {
            status = "Enabled"
          }
        }
      }

      resource "aws_s3_bucket_versioning" "source" {
        bucket = aws_s3_bucket.source.id

        versioning_configuration {
          status = "Enabled"
        }
      }
    HCL
  }

  example {
    before = <<-EOT
      resource "aws_s3_bucket" "shard" {
        count = var.shard_count

        bucket = "shard-$${count.index}"

        versioning {
          enabled = var.is_versioned
        }

        dynamic "server_side_encryption_configuration" {
          for_each = var.is_encrypted ? [1] : []

          content {
            rule {
              apply_server_side_encryption_by_default {
                sse_algorithm = "aws:kms"
              }
            }
          }
        }
      }

      resource "aws_s3_bucket" "team" {
        for_each = var.teams

        bucket = each.key

        dynamic "lifecycle_rule" {
          for_each = each.value.lifecycle_rules

          content {
            id      = lookup(lifecycle_rule.value, "id", null)
            enabled = lifecycle_rule.value.enabled
            prefix  = lookup(lifecycle_rule.value, "prefix", null)
            tags    = lookup(lifecycle_rule.value, "tags", null)

            dynamic "noncurrent_version_expiration" {
              for_each = lifecycle_rule.value.retention_days

              content {
                days = noncurrent_version_expiration.value
              }
            }
          }
        }

        dynamic "grant" {
          for_each = each.value.grants

          content {
            type        = "CanonicalUser"
            id          = grant.key
            permissions = grant.value
          }
        }

        dynamic "logging" {
          for_each = each.value.logging

          content {
            target_bucket = logging.value.bucket
            target_prefix = "$${each.key}/"
          }
        }
      }
    EOT

    after = <<-HCL
      resource "aws_s3_bucket" "shard" {
        count = var.shard_count

        bucket = "shard-$${count.index}"
      }

      resource "aws_s3_bucket_server_side_encryption_configuration" "shard" {
        count = var.is_encrypted ? var.shard_count : 0

        bucket = aws_s3_bucket.shard[count.index].id

        rule {
          apply_server_side_encryption_by_default {
            sse_algorithm = "aws:kms"
          }
        }
      }

      resource "aws_s3_bucket_versioning" "shard" {
        count = coalesce(var.is_versioned, false) ? var.shard_count : 0

        bucket = aws_s3_bucket.shard[count.index].id

        versioning_configuration {
          status = "Enabled"
        }
      }

      resource "aws_s3_bucket" "team" {
        for_each = var.teams

        bucket = each.key
      }

      data "aws_canonical_user_id" "team" {
        for_each = var.teams
      }

      resource "aws_s3_bucket_acl" "team" {
        for_each = { for key, value in var.teams : key => value if length(value.grants) > 0 }

        bucket = aws_s3_bucket.team[each.key].id

        access_control_policy {
          owner {
            id = data.aws_canonical_user_id.team[each.key].id
          }

          dynamic "grant" {
            for_each = flatten([for entry in [
              for grant_key, grant in each.value.grants : { type = "CanonicalUser", id = grant_key, uri = null, permissions = grant }
            ] : [for permission in entry.permissions : { grantee = entry, permission = permission }]])

            content {
              permission = grant.value.permission

              grantee {
                type = grant.value.grantee.type
                id   = grant.value.grantee.id
                uri  = grant.value.grantee.uri
              }
            }
          }
        }
      }

      resource "aws_s3_bucket_lifecycle_configuration" "team" {
        for_each = { for key, value in var.teams : key => value if length(value.lifecycle_rules) > 0 }

        bucket = aws_s3_bucket.team[each.key].id

        dynamic "rule" {
          for_each = each.value.lifecycle_rules

          content {
            id     = coalesce(lookup(rule.value, "id", null), "rule-1-$${rule.key}")
            status = rule.value.enabled ? "Enabled" : "Disabled"

            dynamic "noncurrent_version_expiration" {
              for_each = rule.value.retention_days

              content {
                noncurrent_days = noncurrent_version_expiration.value
              }
            }

            filter {
              prefix = (lookup(rule.value, "tags", null) == null ? 0 : length(lookup(rule.value, "tags", null))) > 0 ? null : lookup(rule.value, "prefix", null)

              dynamic "and" {
                for_each = (lookup(rule.value, "tags", null) == null ? 0 : length(lookup(rule.value, "tags", null))) > 0 ? [1] : []

                content {
                  prefix = lookup(rule.value, "prefix", null)
                  tags   = lookup(rule.value, "tags", null)
                }
              }
            }
          }
        }

        lifecycle {
          ignore_changes = [transition_default_minimum_object_size]
        }
      }

      resource "aws_s3_bucket_logging" "team" {
        for_each = { for key, value in var.teams : key => value if length(value.logging) > 0 }

        bucket        = aws_s3_bucket.team[each.key].id
        target_bucket = one([for value in each.value.logging : value]).bucket
        target_prefix = "$${each.key}/"
      }
    HCL
  }
}
