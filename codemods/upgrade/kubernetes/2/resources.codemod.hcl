codemod "kubernetes-2-resources" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v2-upgrade-guide"
  safety = "safe"

  resource "kubernetes_cron_job" "kubernetes_daemonset" "kubernetes_deployment" "kubernetes_job" "kubernetes_pod" "kubernetes_replication_controller" "kubernetes_stateful_set" {
    block "**.resources.limits" { to_attribute = true }
    block "**.resources.requests" { to_attribute = true }
  }

  resource "kubernetes_ingress" "kubernetes_service" {
    read "load_balancer_ingress" { move_to = "status[0].load_balancer[0].ingress" }
  }

  data "kubernetes_ingress" "kubernetes_service" {
    read "load_balancer_ingress" { move_to = "status[0].load_balancer[0].ingress" }
  }

  example {
    before = <<-HCL
      resource "kubernetes_pod" "app" {
        metadata {
          name = "app"
        }

        spec {
          container {
            name  = "app"
            image = "nginx:1.27"

            resources {
              limits {
                cpu    = "500m"
                memory = "512Mi"
              }

              dynamic "requests" {
                for_each = var.requests

                content {
                  cpu = requests.value.cpu
                }
              }
            }
          }
        }
      }

      resource "kubernetes_service" "app" {
        metadata {
          name = "app"
        }

        spec {
          type = "LoadBalancer"

          port {
            port = 80
          }
        }
      }

      data "kubernetes_ingress" "shared" {
        metadata {
          name = "shared"
        }
      }

      locals {
        service_address  = kubernetes_service.app.load_balancer_ingress.0.ip
        ingress_hostname = data.kubernetes_ingress.shared.load_balancer_ingress[0].hostname
      }
    HCL

    after = <<-HCL
      resource "kubernetes_pod" "app" {
        metadata {
          name = "app"
        }

        spec {
          container {
            name  = "app"
            image = "nginx:1.27"

            resources {
              limits = {
                cpu    = "500m"
                memory = "512Mi"
              }

              requests = one([
                for requests in var.requests : {
                  cpu = requests.cpu
                }
              ])
            }
          }
        }
      }

      resource "kubernetes_service" "app" {
        metadata {
          name = "app"
        }

        spec {
          type = "LoadBalancer"

          port {
            port = 80
          }
        }
      }

      data "kubernetes_ingress" "shared" {
        metadata {
          name = "shared"
        }
      }

      locals {
        service_address  = kubernetes_service.app.status[0].load_balancer[0].ingress.0.ip
        ingress_hostname = data.kubernetes_ingress.shared.status[0].load_balancer[0].ingress[0].hostname
      }
    HCL
  }
}

codemod "kubernetes-2-replication-controller" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v2-upgrade-guide"
  safety = "safe"

  resource "kubernetes_replication_controller" {
    # The pod's arguments used to be accepted directly in `template`, and its labels came from `selector`.
    in "spec" {
      sequence {
        when    = present(_BLOCK.template) && absent(_BLOCK.template.spec) && absent(_BLOCK.template.metadata)
        message = "kubernetes_replication_controller: `template` needs `metadata` and `spec` blocks"

        block "template" { rename = "spec" }
        block "spec" { move_to = "template.spec" }

        in "template" {
          add {
            metadata {
              labels = _RESOURCE.spec.selector
            }
          }
        }
      }
    }
  }

  example {
    before = <<-HCL
      resource "kubernetes_replication_controller" "app" {
        metadata {
          name = "app"
        }

        spec {
          selector = { app = "app" }

          template {
            container {
              name  = "app"
              image = "nginx:1.27"
            }
          }
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_replication_controller" "app" {
        metadata {
          name = "app"
        }

        spec {
          selector = { app = "app" }

          template {
            spec {
              container {
                name  = "app"
                image = "nginx:1.27"
              }
            }

            metadata {
              labels = { app = "app" }
            }
          }
        }
      }
    HCL
  }
}

# The guide also lists `enable_service_links` and `wait_for_load_balancer`, but version 1 behaved as their defaults do:
# pods had service links, a service waited for its load balancer, and an ingress did not.
# The versioned types are listed for a run with `--from` that follows one without it.
codemod "kubernetes-2-defaults" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v2-upgrade-guide"
  safety = "safe"

  resource "kubernetes_daemonset" "kubernetes_daemon_set_v1" "kubernetes_deployment" "kubernetes_deployment_v1" "kubernetes_job" "kubernetes_job_v1" "kubernetes_replication_controller" "kubernetes_replication_controller_v1" "kubernetes_stateful_set" "kubernetes_stateful_set_v1" {
    attribute "spec.template.spec.automount_service_account_token" { default = false }
  }

  resource "kubernetes_cron_job" "kubernetes_cron_job_v1" {
    attribute "spec.job_template.spec.template.spec.automount_service_account_token" { default = false }
    attribute "spec.job_template.spec.backoff_limit" { default = 0 }
  }

  resource "kubernetes_pod" "kubernetes_pod_v1" {
    attribute "spec.automount_service_account_token" { default = false }
  }

  resource "kubernetes_default_service_account" "kubernetes_default_service_account_v1" "kubernetes_service_account" "kubernetes_service_account_v1" {
    attribute "automount_service_account_token" { default = false }
  }

  resource "kubernetes_daemonset" "kubernetes_daemon_set_v1" "kubernetes_stateful_set" "kubernetes_stateful_set_v1" {
    attribute "wait_for_rollout" { default = false }
  }

  resource "kubernetes_job" "kubernetes_job_v1" {
    attribute "wait_for_completion" { default = false }
    attribute "spec.backoff_limit" { default = 0 }
  }

  example {
    before = <<-HCL
      resource "kubernetes_service_account" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_pod" "app" {
        metadata {
          name = "app"
        }

        spec {
          container {
            name  = "app"
            image = "nginx:1.27"
          }
        }
      }

      resource "kubernetes_daemonset" "app" {
        metadata {
          name = "app"
        }

        spec {
          selector {
            match_labels = { app = "app" }
          }

          template {
            metadata {
              labels = { app = "app" }
            }

            spec {
              container {
                name  = "app"
                image = "nginx:1.27"
              }
            }
          }
        }
      }

      resource "kubernetes_job" "app" {
        metadata {
          name = "app"
        }

        spec {
          template {
            metadata {}

            spec {
              container {
                name  = "app"
                image = "nginx:1.27"
              }
            }
          }
        }
      }

      resource "kubernetes_cron_job" "app" {
        metadata {
          name = "app"
        }

        spec {
          schedule = "@daily"

          job_template {
            metadata {}

            spec {
              template {
                metadata {}

                spec {
                  container {
                    name  = "app"
                    image = "nginx:1.27"
                  }
                }
              }
            }
          }
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_service_account" "app" {
        automount_service_account_token = false

        metadata {
          name = "app"
        }
      }

      resource "kubernetes_pod" "app" {
        metadata {
          name = "app"
        }

        spec {
          automount_service_account_token = false

          container {
            name  = "app"
            image = "nginx:1.27"
          }
        }
      }

      resource "kubernetes_daemonset" "app" {
        wait_for_rollout = false

        metadata {
          name = "app"
        }

        spec {
          selector {
            match_labels = { app = "app" }
          }

          template {
            metadata {
              labels = { app = "app" }
            }

            spec {
              automount_service_account_token = false

              container {
                name  = "app"
                image = "nginx:1.27"
              }
            }
          }
        }
      }

      resource "kubernetes_job" "app" {
        wait_for_completion = false

        metadata {
          name = "app"
        }

        spec {
          backoff_limit = 0

          template {
            metadata {}

            spec {
              automount_service_account_token = false

              container {
                name  = "app"
                image = "nginx:1.27"
              }
            }
          }
        }
      }

      resource "kubernetes_cron_job" "app" {
        metadata {
          name = "app"
        }

        spec {
          schedule = "@daily"

          job_template {
            metadata {}

            spec {
              backoff_limit = 0

              template {
                metadata {}

                spec {
                  automount_service_account_token = false

                  container {
                    name  = "app"
                    image = "nginx:1.27"
                  }
                }
              }
            }
          }
        }
      }
    HCL
  }
}
