# A block stays a block while a rule of helm 2 still has to change it, since those rules do not match objects.
codemod "helm-3" {
  url    = "https://registry.terraform.io/providers/hashicorp/helm/latest/docs/guides/v3-upgrade-guide"
  help   = "helm 3 updates each release in place once, whatever its configuration"
  safety = "safe"

  provider "helm" {
    block "kubernetes" {
      when         = absent(_VALUE.load_config_file)
      to_attribute = true

      block "exec" { to_attribute = true }
    }

    block "registry" {
      rename  = "registries"
      to_list = true
    }

    block "experiments" { to_attribute = true }
  }

  resource "helm_release" {
    block "set" {
      when    = absent(_BLOCK.set_string)
      to_list = true
    }

    block "set_list" { to_list = true }
    block "set_sensitive" { to_list = true }
    block "postrender" { to_attribute = true }
    read "metadata" { drop_index = true }
  }

  data "helm_template" {
    block "set_string" {
      rename = "set"

      add { type = "string" }
    }

    block "set" {
      when    = absent(_BLOCK.set_string)
      to_list = true
    }

    block "set_list" { to_list = true }
    block "set_sensitive" { to_list = true }
    block "postrender" { to_attribute = true }
  }

  example {
    before = <<-EOT
      provider "helm" {
        kubernetes {
          host = var.host

          exec {
            api_version = "client.authentication.k8s.io/v1"
            command     = "get-token"
          }
        }

        registry {
          url      = "oci://registry.example.com"
          username = "deploy"
          password = var.password
        }

        experiments {
          manifest = true
        }
      }

      resource "helm_release" "web" {
        name  = "web"
        chart = "./chart"

        # One for each zone.
        set {
          name  = "replicas"
          value = 3
        }

        dynamic "set" {
          for_each = var.settings

          content {
            name  = set.key
            value = set.value
          }
        }

        set_list {
          name  = "hosts"
          value = ["example.com"]
        }

        set_sensitive {
          name  = "password"
          value = var.password
        }

        postrender {
          binary_path = "./kustomize.sh"
        }
      }

      data "helm_template" "preview" {
        name  = "web"
        chart = "./chart"

        set {
          name  = "revision"
          value = helm_release.web.metadata[0].revision
        }

        set_string {
          name  = "image.tag"
          value = "1234"
        }

        set_list {
          name  = "hosts"
          value = ["example.com"]
        }

        set_sensitive {
          name  = "password"
          value = var.password
        }

        postrender {
          binary_path = "./kustomize.sh"
        }
      }
    EOT

    after = <<-HCL
      provider "helm" {
        kubernetes = {
          host = var.host

          exec = {
            api_version = "client.authentication.k8s.io/v1"
            command     = "get-token"
          }
        }

        registries = [
          {
            url      = "oci://registry.example.com"
            username = "deploy"
            password = var.password
          },
        ]

        experiments = {
          manifest = true
        }
      }

      resource "helm_release" "web" {
        name  = "web"
        chart = "./chart"

        set = concat(
          [
            # One for each zone.
            {
              name  = "replicas"
              value = 3
            },
          ],
          [
            for set_key, set in var.settings : {
              name  = set_key
              value = set
            }
          ],
        )

        set_list = [
          {
            name  = "hosts"
            value = ["example.com"]
          },
        ]

        set_sensitive = [
          {
            name  = "password"
            value = var.password
          },
        ]

        postrender = {
          binary_path = "./kustomize.sh"
        }
      }

      data "helm_template" "preview" {
        name  = "web"
        chart = "./chart"

        set = [
          {
            name  = "revision"
            value = helm_release.web.metadata.revision
          },
          {
            name  = "image.tag"
            value = "1234"
            type  = "string"
          },
        ]

        set_list = [
          {
            name  = "hosts"
            value = ["example.com"]
          },
        ]

        set_sensitive = [
          {
            name  = "password"
            value = var.password
          },
        ]

        postrender = {
          binary_path = "./kustomize.sh"
        }
      }
    HCL
  }
}
