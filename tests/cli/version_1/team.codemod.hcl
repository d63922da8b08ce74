# Every key of the first version of the format. Users have such files, so this folder is never edited.
codemod "team/upgrade" {
  message  = "version 5 spells this differently"
  help     = "See the upgrade guide."
  safety   = "safe"
  requires = { "hashicorp/aws" = ">= 5.0", terraform = ">= 1.0" }

  in "resource.aws_*.*" {
    attribute "vpc" {
      match   = true
      rename  = "domain"
      replace = "vpc"
    }

    attribute "acl" { remove = true }
    attribute "managed" { set = true }
    attribute "versioning" { to_block = true }
    block "tags" { to_attribute = true }
    block "timeouts" { remove = true }
    block "ingress" { sort_by = ["port"] }

    in "**.rule" {
      block "old" { rename = "new" }
    }
  }

  example {
    before = <<-EOT
      resource "aws_thing" "a" {
        vpc        = true
        acl        = "private"
        managed    = false
        versioning = { enabled = true }

        tags { Name = "a" }
        timeouts {}
        ingress { port = 443 }
        ingress { port = 80 }
        rule {
          old {}
        }
      }
    EOT
    after  = <<-EOT
      resource "aws_thing" "a" {
        domain  = "vpc"
        managed = true
        versioning {
          enabled = true
        }

        tags = { Name = "a" }
        ingress { port = 80 }
        ingress { port = 443 }
        rule {
          new {}
        }
      }
    EOT
  }
}

codemod "team/env" {
  message = "read this from the team's settings"
  safety  = "unsafe"
  files   = ["**/terragrunt.hcl"]

  expression {
    match   = get_env(_NAME, _, __REST)
    replace = setting(_NAME, __REST)

    where "_NAME" {
      regex     = "^\"TEAM_"
      not_regex = "SECRET"
    }
  }

  example {
    before = "a = get_env(\"TEAM_A\", 1, 2, 3)"
    after  = "a = setting(\"TEAM_A\", 2, 3)"
  }

  example {
    unchanged = "a = [get_env(\"HOME\", 1), get_env(\"TEAM_SECRET\", 1)]"
  }
}
