codemod "helm-2-provider" {
  url    = "https://registry.terraform.io/providers/hashicorp/helm/latest/docs/guides/v2-upgrade-guide"
  safety = "safe"

  provider "helm" {
    in "kubernetes" {
      sequence {
        message = "helm: `load_config_file` was removed; a kubeconfig is loaded only if `config_path` is set"
        when    = present(_BLOCK.load_config_file)
        where "_FALSE" { regex = "^\"?false\"?$" }

        attribute "config_path" {
          value     = _BLOCK.load_config_file ? _VALUE : null
          keep_null = false
        }

        attribute "load_config_file" {
          when   = present(_BLOCK.config_path)
          remove = true
        }

        attribute "load_config_file" {
          match  = _FALSE
          when   = present(_BLOCK.host)
          remove = true
        }

        # The `null` records that no kubeconfig was loaded, so that the default is not pinned below.
        attribute "load_config_file" {
          match   = _FALSE
          rename  = "config_path"
          replace = null
        }

        attribute "load_config_file" {
          safety    = "unsafe"
          rename    = "config_path"
          value     = _VALUE ? "~/.kube/config" : null
          keep_null = false
        }
      }
    }

    group {
      message = "helm: `config_path` no longer defaults to `KUBECONFIG` or `~/.kube/config`"
      help    = "if you set `KUBECONFIG`, set `KUBE_CONFIG_PATH` to the same file and omit `config_path`"
      safety  = "unsafe"

      in "kubernetes" {
        when            = absent(_BLOCK.load_config_file) && absent(_BLOCK.host) && absent(_BLOCK.config_paths)
        only_when_older = true

        add { config_path = "~/.kube/config" }
      }

      # The same, after a run without `--unsafe-fixes` has converted the block for helm 3.
      attribute "kubernetes" {
        match = _OBJECT
        where "_OBJECT" { regex = "^\\{" }
        where "_OBJECT" { not_regex = "\\b(config_paths?|host)\\b" }

        only_when_older = true
        value           = merge(_VALUE, { config_path = "~/.kube/config" })
      }

      group {
        only_when_older = true

        add {
          kubernetes { config_path = "~/.kube/config" }
        }
      }
    }

    sequence {
      message = "helm: the provider no longer uses Tiller"
      help    = "convert the releases with the `helm 2to3` plugin before the next apply"
      safety  = "unsafe"

      attribute "automount_service_account_token" { remove = true }
      attribute "ca_certificate" { remove = true }
      attribute "client_certificate" { remove = true }
      attribute "client_key" { remove = true }
      attribute "enable_tls" { remove = true }
      attribute "home" { remove = true }
      attribute "host" { remove = true }
      attribute "init_helm_home" { remove = true }
      attribute "insecure" { remove = true }
      attribute "install_tiller" { remove = true }
      attribute "max_history" { remove = true }
      attribute "namespace" { remove = true }
      attribute "override" { remove = true }
      attribute "service_account" { remove = true }
      attribute "tiller_image" { remove = true }
    }
  }

  example {
    before = <<-EOT
      provider "helm" {
        alias = "token"

        kubernetes {
          host             = var.host
          token            = var.token
          load_config_file = false
        }
      }

      provider "helm" {
        alias = "in_cluster"

        kubernetes {
          config_path      = "ignored"
          load_config_file = false
        }
      }

      provider "helm" {
        alias = "file"

        kubernetes {
          config_path      = "kubeconfig"
          load_config_file = true
        }
      }

      provider "helm" {
        alias = "optional_file"

        kubernetes {
          config_path      = "kubeconfig"
          load_config_file = var.is_local
        }
      }

      provider "helm" {
        alias = "default_file"

        kubernetes {
          load_config_file = true
        }
      }

      provider "helm" {
        alias = "context"

        kubernetes {
          config_context = "staging"
        }
      }

      provider "helm" {
        alias = "converted"

        kubernetes = {
          config_context = "staging"
        }
      }

      provider "helm" {
        automount_service_account_token = true
        ca_certificate                  = var.ca_certificate
        client_certificate              = var.client_certificate
        client_key                      = var.client_key
        enable_tls                      = true
        home                            = ".helm"
        host                            = "localhost:44134"
        init_helm_home                  = true
        insecure                        = false
        install_tiller                  = true
        max_history                     = 10
        namespace                       = "kube-system"
        override                        = ["spec.replicas=2"]
        service_account                 = "tiller"
        tiller_image                    = "tiller:v2.16.1"
      }
    EOT

    after = <<-HCL
      provider "helm" {
        alias = "token"

        kubernetes {
          host  = var.host
          token = var.token
        }
      }

      provider "helm" {
        alias = "in_cluster"

        kubernetes {
          config_path = null
        }
      }

      provider "helm" {
        alias = "file"

        kubernetes {
          config_path = "kubeconfig"
        }
      }

      provider "helm" {
        alias = "optional_file"

        kubernetes {
          config_path = var.is_local ? "kubeconfig" : null
        }
      }

      provider "helm" {
        alias = "default_file"

        kubernetes {
          config_path = "~/.kube/config"
        }
      }

      provider "helm" {
        alias = "context"

        kubernetes {
          config_context = "staging"
          config_path    = "~/.kube/config"
        }
      }

      provider "helm" {
        alias = "converted"

        kubernetes = { config_context = "staging", config_path = "~/.kube/config" }
      }

      provider "helm" {
        kubernetes {
          config_path = "~/.kube/config"
        }
      }
    HCL
  }
}
