codemod "kubernetes-3-removed-apis" {
  url = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v3-upgrade-guide"

  # The provider deletes the request from the cluster once it is issued, so there is nothing to import.
  resource "kubernetes_certificate_signing_request" {
    change_type "kubernetes_certificate_signing_request_v1" {
      when      = present(_BLOCK.spec.signer_name)
      import_id = null
      help      = "the request cannot be imported; with --no-moved, the next apply requests a new certificate"
    }

    attribute "spec.signer_name" {
      message  = "kubernetes_certificate_signing_request is deprecated, and kubernetes_certificate_signing_request_v1 requires `signer_name`"
      required = true
    }
  }

  resource "kubernetes_pod_security_policy" "kubernetes_pod_security_policy_v1beta1" {
    report = "Kubernetes 1.25 removed PodSecurityPolicy; label the namespaces for Pod Security Admission, and run `terraform state rm` on the resource"
  }

  example {
    before = <<-HCL
      resource "kubernetes_certificate_signing_request" "client" {
        metadata {
          name = "client"
        }

        spec {
          request     = var.request
          signer_name = "kubernetes.io/kube-apiserver-client"
        }
      }

      resource "kubernetes_certificate_signing_request" "legacy" {
        metadata {
          name = "legacy"
        }

        spec {
          request = var.request
        }
      }

      resource "kubernetes_pod_security_policy" "restricted" {
        metadata {
          name = "restricted"
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_certificate_signing_request_v1" "client" {
        metadata {
          name = "client"
        }

        spec {
          request     = var.request
          signer_name = "kubernetes.io/kube-apiserver-client"
        }
      }

      resource "kubernetes_certificate_signing_request" "legacy" {
        metadata {
          name = "legacy"
        }

        spec {
          request = var.request
        }
      }

      resource "kubernetes_pod_security_policy" "restricted" {
        metadata {
          name = "restricted"
        }
      }
    HCL
  }
}
