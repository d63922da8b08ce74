codemod "kubernetes-3-data-sources" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v3-upgrade-guide"
  safety = "safe"

  data "kubernetes_config_map" {
    change_type "kubernetes_config_map_v1" {}
  }

  data "kubernetes_namespace" {
    change_type "kubernetes_namespace_v1" {}
  }

  data "kubernetes_persistent_volume_claim" {
    change_type "kubernetes_persistent_volume_claim_v1" {}
  }

  data "kubernetes_pod" {
    change_type "kubernetes_pod_v1" {}
  }

  data "kubernetes_secret" {
    change_type "kubernetes_secret_v1" {}
  }

  data "kubernetes_service" {
    change_type "kubernetes_service_v1" {}
  }

  data "kubernetes_service_account" {
    change_type "kubernetes_service_account_v1" {}
  }

  data "kubernetes_storage_class" {
    change_type "kubernetes_storage_class_v1" {}
  }

  data "kubernetes_ingress" {
    change_type "kubernetes_ingress_v1" {
      read "spec.rule.http.path.backend.service_name" { value = _OBJECT.service[0].name }
    }
  }

  example {
    before = <<-HCL
      data "kubernetes_config_map" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_namespace" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_persistent_volume_claim" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_pod" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_secret" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_service" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_service_account" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_storage_class" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_ingress" "shared" {
        metadata {
          name = "shared"
        }
      }

      output "service" {
        value = data.kubernetes_ingress.shared.spec[0].rule[0].http[0].path[0].backend[0].service_name
      }
    HCL

    after = <<-HCL
      data "kubernetes_config_map_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_namespace_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_persistent_volume_claim_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_pod_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_secret_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_service_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_service_account_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_storage_class_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      data "kubernetes_ingress_v1" "shared" {
        metadata {
          name = "shared"
        }
      }

      output "service" {
        value = data.kubernetes_ingress_v1.shared.spec[0].rule[0].http[0].path[0].backend[0].service[0].name
      }
    HCL
  }
}
