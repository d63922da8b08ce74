codemod "helm-2-release" {
  url = "https://registry.terraform.io/providers/hashicorp/helm/latest/docs/guides/v2-upgrade-guide"

  resource "helm_release" {
    block "set_string" {
      help   = "the next apply upgrades the release with the same values"
      rename = "set"

      add { type = "string" }
    }
  }

  example {
    before = <<-EOT
      resource "helm_release" "web" {
        name  = "web"
        chart = "./chart"

        set {
          name  = "replicas"
          value = 2
        }

        set_string {
          name  = "image.tag"
          value = "1234"
        }
      }
    EOT

    after = <<-HCL
      resource "helm_release" "web" {
        name  = "web"
        chart = "./chart"

        set {
          name  = "replicas"
          value = 2
        }

        set {
          name  = "image.tag"
          value = "1234"
          type  = "string"
        }
      }
    HCL
  }
}
