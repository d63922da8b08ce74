codemod "kubernetes-3-provider" {
  url = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs#exec-plugins"

  provider "kubernetes" {
    attribute "exec.api_version" {
      message = "kubernetes provider: client.authentication.k8s.io/v1alpha1 is no longer supported"
      help    = "the command must be recent enough to return v1beta1 credentials"
      match   = "client.authentication.k8s.io/v1alpha1"
      replace = "client.authentication.k8s.io/v1beta1"
    }
  }

  example {
    before = <<-HCL
      provider "kubernetes" {
        host = var.host

        exec {
          api_version = "client.authentication.k8s.io/v1alpha1"
          command     = "aws"
          args        = ["eks", "get-token", "--cluster-name", var.cluster_name]
        }
      }
    HCL

    after = <<-HCL
      provider "kubernetes" {
        host = var.host

        exec {
          api_version = "client.authentication.k8s.io/v1beta1"
          command     = "aws"
          args        = ["eks", "get-token", "--cluster-name", var.cluster_name]
        }
      }
    HCL
  }
}
