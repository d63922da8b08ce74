codemod "kubernetes-2-provider" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v2-upgrade-guide"
  safety = "safe"

  provider "kubernetes" {
    sequence {
      message = "kubernetes provider: `load_config_file` was removed; a kubeconfig is loaded exactly when `config_path` is set"

      attribute "load_config_file" {
        match       = _FLAG
        remove      = true
        also_remove = ["config_path"]

        where "_FLAG" { regex = "^\"?false\"?$" }
      }

      attribute "load_config_file" {
        match  = _FLAG
        when   = present(_BLOCK.config_path)
        remove = true

        where "_FLAG" { regex = "^\"?true\"?$" }
      }

      attribute "load_config_file" {
        when      = absent(_BLOCK.config_path)
        safety    = "unsafe"
        help      = "KUBECONFIG is no longer read; to choose the file in the environment, remove `config_path` and set KUBE_CONFIG_PATH"
        keep_null = false

        replace_with {
          config_path = coalesce(_VALUE, true) ? "~/.kube/config" : null
        }
      }

      attribute "config_path" {
        when        = present(_BLOCK.load_config_file)
        value       = coalesce(_BLOCK.load_config_file, true) ? _VALUE : null
        keep_null   = false
        also_remove = ["load_config_file"]
      }
    }

    # With `host`, the block carries its own credentials.
    group {
      when = alltrue([absent(_BLOCK.load_config_file), absent(_BLOCK.host), absent(_BLOCK.config_paths)])
      help = "KUBECONFIG is no longer read; to choose the file in the environment, set KUBE_CONFIG_PATH instead of `config_path`"

      attribute "config_path" {
        when    = present(_BLOCK.config_context) || present(_BLOCK.config_context_cluster) || present(_BLOCK.config_context_auth_info)
        safety  = "unsafe"
        default = "~/.kube/config"
      }

      # An empty block may be a proxy for the caller's configuration, or rely on in-cluster credentials.
      attribute "config_path" {
        when = alltrue([
          absent(_BLOCK.config_context), absent(_BLOCK.config_context_cluster), absent(_BLOCK.config_context_auth_info),
          absent(_BLOCK.alias),
        ])
        only_when_older = true
        message         = "kubernetes provider: `config_path` no longer defaults to ~/.kube/config"
        required        = true
      }
    }
  }

  example {
    before = <<-HCL
      provider "kubernetes" {}

      provider "kubernetes" {
        alias            = "static"
        load_config_file = "false"
        host             = var.host
        token            = var.token
      }

      provider "kubernetes" {
        alias            = "file"
        load_config_file = true
        config_path      = var.kubeconfig
      }

      provider "kubernetes" {
        alias            = "optional"
        load_config_file = var.use_kubeconfig
        config_path      = var.kubeconfig
      }

      provider "kubernetes" {
        alias            = "default_file"
        load_config_file = true
      }

      provider "kubernetes" {
        alias          = "context"
        config_context = "minikube"
      }
    HCL

    after = <<-HCL
      provider "kubernetes" {}

      provider "kubernetes" {
        alias = "static"
        host  = var.host
        token = var.token
      }

      provider "kubernetes" {
        alias       = "file"
        config_path = var.kubeconfig
      }

      provider "kubernetes" {
        alias       = "optional"
        config_path = coalesce(var.use_kubeconfig, true) ? var.kubeconfig : null
      }

      provider "kubernetes" {
        alias       = "default_file"
        config_path = "~/.kube/config"
      }

      provider "kubernetes" {
        alias          = "context"
        config_context = "minikube"
        config_path    = "~/.kube/config"
      }
    HCL
  }
}
