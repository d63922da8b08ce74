# Version 3 deprecates the types without a version suffix. Most have the same arguments as their successors.
codemod "kubernetes-3-types" {
  url    = "https://registry.terraform.io/providers/hashicorp/kubernetes/latest/docs/guides/v3-upgrade-guide"
  safety = "safe"
  help   = "an import does not restore `wait_*` arguments, `binary_data` of a secret, or kubernetes.io labels and annotations; the plan sets them in place"

  # An import omits the labels and annotations that Kubernetes reserves, so the plan sets them again, in place.
  unsafe_when = anytrue([
    for key in concat(
      [for key, value in coalesce(_RESOURCE.metadata.labels, {}) : key],
      [for key, value in coalesce(_RESOURCE.metadata.annotations, {}) : key],
    ) : matches(key, "^[^/]*kubernetes\\.io/") && !matches(key, "^(app|service\\.beta)\\.kubernetes\\.io/")
  ])

  resource "kubernetes_api_service" {
    change_type "kubernetes_api_service_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_cluster_role" {
    change_type "kubernetes_cluster_role_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_cluster_role_binding" {
    change_type "kubernetes_cluster_role_binding_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_config_map" {
    change_type "kubernetes_config_map_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_cron_job" {
    change_type "kubernetes_cron_job_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_csi_driver" {
    change_type "kubernetes_csi_driver_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_endpoints" {
    change_type "kubernetes_endpoints_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_ingress_class" {
    change_type "kubernetes_ingress_class_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_limit_range" {
    change_type "kubernetes_limit_range_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_mutating_webhook_configuration" {
    change_type "kubernetes_mutating_webhook_configuration_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_namespace" {
    change_type "kubernetes_namespace_v1" {
      import_id   = _RESOURCE.metadata.name
      unsafe_when = coalesce(_RESOURCE.wait_for_default_service_account, false)
    }
  }

  resource "kubernetes_network_policy" {
    change_type "kubernetes_network_policy_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_persistent_volume" {
    change_type "kubernetes_persistent_volume_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_pod" {
    change_type "kubernetes_pod_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = present(_RESOURCE.target_state)
    }
  }

  resource "kubernetes_pod_disruption_budget" {
    change_type "kubernetes_pod_disruption_budget_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_priority_class" {
    change_type "kubernetes_priority_class_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_replication_controller" {
    change_type "kubernetes_replication_controller_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_resource_quota" {
    change_type "kubernetes_resource_quota_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_role" {
    change_type "kubernetes_role_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_role_binding" {
    change_type "kubernetes_role_binding_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_service_account" {
    change_type "kubernetes_service_account_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_storage_class" {
    change_type "kubernetes_storage_class_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_validating_webhook_configuration" {
    change_type "kubernetes_validating_webhook_configuration_v1" {
      import_id = _RESOURCE.metadata.name
    }
  }

  resource "kubernetes_daemonset" {
    change_type "kubernetes_daemon_set_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_rollout, true)
    }
  }

  resource "kubernetes_deployment" {
    change_type "kubernetes_deployment_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_rollout, true)
    }
  }

  resource "kubernetes_job" {
    change_type "kubernetes_job_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_completion, true)
    }
  }

  resource "kubernetes_persistent_volume_claim" {
    change_type "kubernetes_persistent_volume_claim_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = !coalesce(_RESOURCE.wait_until_bound, true)
    }
  }

  resource "kubernetes_secret" {
    change_type "kubernetes_secret_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = present(_RESOURCE.binary_data) || coalesce(_RESOURCE.wait_for_service_account_token, _RESOURCE.type == "kubernetes.io/service-account-token")

      # It has no effect on other types, and an import sets it to false.
      add { wait_for_service_account_token = _RESOURCE.type == "kubernetes.io/service-account-token" ? null : false }
    }
  }

  resource "kubernetes_service" {
    change_type "kubernetes_service_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_load_balancer, _RESOURCE.spec.type == "LoadBalancer")

      # It has no effect on other types, and an import sets it to false.
      add { wait_for_load_balancer = _RESOURCE.spec.type == "LoadBalancer" ? null : false }
    }
  }

  resource "kubernetes_stateful_set" {
    change_type "kubernetes_stateful_set_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_rollout, true)
    }
  }

  resource "kubernetes_default_service_account" {
    change_type "kubernetes_default_service_account_v1" {
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  resource "kubernetes_ingress" {
    change_type "kubernetes_ingress_v1" {
      import_id   = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
      unsafe_when = coalesce(_RESOURCE.wait_for_load_balancer, false)

      in "spec.**.backend" {
        attribute "service_name" { move_to = "service.name" }

        attribute "service_port" {
          match   = _PORT
          move_to = "service.port.number"

          where "_PORT" { regex = "^\"?\\d+\"?$|\\.(port|node_port)$" }
        }

        attribute "service_port" {
          match   = _PORT
          move_to = "service.port.name"

          where "_PORT" { regex = "^\"[a-z0-9-]+\"$" }
        }

        # The value may be a number or a name.
        attribute "service_port" {
          keep_null = false

          replace_with {
            port {
              number = try(tonumber(_VALUE), null)
              name   = can(tonumber(_VALUE)) ? null : _VALUE
            }
          }
        }

        block "port" { move_to = "service.port" }
      }

      block "spec.backend" { rename = "default_backend" }
    }
  }

  resource "kubernetes_horizontal_pod_autoscaler" {
    change_type "kubernetes_horizontal_pod_autoscaler_v1" {
      when      = absent(_BLOCK.spec.metric) && absent(_BLOCK.spec.behavior)
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }

    change_type "kubernetes_horizontal_pod_autoscaler_v2" {
      when      = present(_BLOCK.spec.metric) || present(_BLOCK.spec.behavior)
      import_id = "${coalesce(_RESOURCE.metadata.namespace, "default")}/${_RESOURCE.metadata.name}"
    }
  }

  example {
    before = <<-HCL
      resource "kubernetes_api_service" "app" {
        metadata {
          name = "app"
        }

        spec {
          group                  = "example.com"
          group_priority_minimum = 100
          version                = "v1"
          version_priority       = 100
        }
      }

      resource "kubernetes_cluster_role" "app" {
        metadata {
          name = "app"
        }

        rule {
          api_groups = [""]
          resources  = ["pods"]
          verbs      = ["get"]
        }
      }

      resource "kubernetes_cluster_role_binding" "app" {
        metadata {
          name = "app"
        }

        role_ref {
          api_group = "rbac.authorization.k8s.io"
          kind      = "ClusterRole"
          name      = "app"
        }

        subject {
          kind = "Group"
          name = "developers"
        }
      }

      resource "kubernetes_config_map" "app" {
        metadata {
          name = "app"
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

      resource "kubernetes_csi_driver" "app" {
        metadata {
          name = "app"
        }

        spec {
          attach_required = false
        }
      }

      resource "kubernetes_endpoints" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_ingress_class" "app" {
        metadata {
          name = "app"
        }

        spec {
          controller = "example.com/ingress"
        }
      }

      resource "kubernetes_limit_range" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_mutating_webhook_configuration" "app" {
        metadata {
          name = "app"
        }

        webhook {
          name                      = "app.example.com"
          admission_review_versions = ["v1"]
          side_effects              = "None"

          client_config {
            url = "https://app.example.com"
          }
        }
      }

      resource "kubernetes_namespace" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_network_policy" "app" {
        metadata {
          name = "app"
        }

        spec {
          policy_types = ["Ingress"]

          pod_selector {}
        }
      }

      resource "kubernetes_persistent_volume" "app" {
        metadata {
          name = "app"
        }

        spec {
          access_modes = ["ReadWriteOnce"]
          capacity     = { storage = "1Gi" }

          persistent_volume_source {
            host_path {
              path = "/data"
            }
          }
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

      resource "kubernetes_pod_disruption_budget" "app" {
        metadata {
          name = "app"
        }

        spec {
          max_unavailable = 1

          selector {
            match_labels = { app = "app" }
          }
        }
      }

      resource "kubernetes_priority_class" "app" {
        metadata {
          name = "app"
        }

        value = 100
      }

      resource "kubernetes_replication_controller" "app" {
        metadata {
          name = "app"
        }

        spec {
          selector = { app = "app" }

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

      resource "kubernetes_resource_quota" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_role" "app" {
        metadata {
          name = "app"
        }

        rule {
          api_groups = [""]
          resources  = ["pods"]
          verbs      = ["get"]
        }
      }

      resource "kubernetes_role_binding" "app" {
        metadata {
          name = "app"
        }

        role_ref {
          api_group = "rbac.authorization.k8s.io"
          kind      = "Role"
          name      = "app"
        }

        subject {
          kind = "Group"
          name = "developers"
        }
      }

      resource "kubernetes_service_account" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_storage_class" "app" {
        metadata {
          name = "app"
        }

        storage_provisioner = "example.com/disk"
      }

      resource "kubernetes_validating_webhook_configuration" "app" {
        metadata {
          name = "app"
        }

        webhook {
          name                      = "app.example.com"
          admission_review_versions = ["v1"]
          side_effects              = "None"

          client_config {
            url = "https://app.example.com"
          }
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_api_service_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          group                  = "example.com"
          group_priority_minimum = 100
          version                = "v1"
          version_priority       = 100
        }
      }

      resource "kubernetes_cluster_role_v1" "app" {
        metadata {
          name = "app"
        }

        rule {
          api_groups = [""]
          resources  = ["pods"]
          verbs      = ["get"]
        }
      }

      resource "kubernetes_cluster_role_binding_v1" "app" {
        metadata {
          name = "app"
        }

        role_ref {
          api_group = "rbac.authorization.k8s.io"
          kind      = "ClusterRole"
          name      = "app"
        }

        subject {
          kind = "Group"
          name = "developers"
        }
      }

      resource "kubernetes_config_map_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_cron_job_v1" "app" {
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

      resource "kubernetes_csi_driver_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          attach_required = false
        }
      }

      resource "kubernetes_endpoints_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_ingress_class_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          controller = "example.com/ingress"
        }
      }

      resource "kubernetes_limit_range_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_mutating_webhook_configuration_v1" "app" {
        metadata {
          name = "app"
        }

        webhook {
          name                      = "app.example.com"
          admission_review_versions = ["v1"]
          side_effects              = "None"

          client_config {
            url = "https://app.example.com"
          }
        }
      }

      resource "kubernetes_namespace_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_network_policy_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          policy_types = ["Ingress"]

          pod_selector {}
        }
      }

      resource "kubernetes_persistent_volume_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          access_modes = ["ReadWriteOnce"]
          capacity     = { storage = "1Gi" }

          persistent_volume_source {
            host_path {
              path = "/data"
            }
          }
        }
      }

      resource "kubernetes_pod_v1" "app" {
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

      resource "kubernetes_pod_disruption_budget_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          max_unavailable = 1

          selector {
            match_labels = { app = "app" }
          }
        }
      }

      resource "kubernetes_priority_class_v1" "app" {
        metadata {
          name = "app"
        }

        value = 100
      }

      resource "kubernetes_replication_controller_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          selector = { app = "app" }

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

      resource "kubernetes_resource_quota_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_role_v1" "app" {
        metadata {
          name = "app"
        }

        rule {
          api_groups = [""]
          resources  = ["pods"]
          verbs      = ["get"]
        }
      }

      resource "kubernetes_role_binding_v1" "app" {
        metadata {
          name = "app"
        }

        role_ref {
          api_group = "rbac.authorization.k8s.io"
          kind      = "Role"
          name      = "app"
        }

        subject {
          kind = "Group"
          name = "developers"
        }
      }

      resource "kubernetes_service_account_v1" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_storage_class_v1" "app" {
        metadata {
          name = "app"
        }

        storage_provisioner = "example.com/disk"
      }

      resource "kubernetes_validating_webhook_configuration_v1" "app" {
        metadata {
          name = "app"
        }

        webhook {
          name                      = "app.example.com"
          admission_review_versions = ["v1"]
          side_effects              = "None"

          client_config {
            url = "https://app.example.com"
          }
        }
      }
    HCL
  }

  example {
    before = <<-HCL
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

      resource "kubernetes_deployment" "app" {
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

      resource "kubernetes_persistent_volume_claim" "app" {
        metadata {
          name = "app"
        }

        spec {
          access_modes = ["ReadWriteOnce"]

          resources {
            requests = { storage = "1Gi" }
          }
        }
      }

      resource "kubernetes_secret" "app" {
        metadata {
          name = "app"
        }
      }

      resource "kubernetes_service" "app" {
        metadata {
          name = "app"
        }

        spec {
          port {
            port = 80
          }
        }
      }

      resource "kubernetes_stateful_set" "app" {
        metadata {
          name = "app"
        }

        spec {
          service_name = "app"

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

      resource "kubernetes_default_service_account" "default" {
        metadata {
          name = "default"
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_daemon_set_v1" "app" {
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

      resource "kubernetes_deployment_v1" "app" {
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

      resource "kubernetes_job_v1" "app" {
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

      resource "kubernetes_persistent_volume_claim_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          access_modes = ["ReadWriteOnce"]

          resources {
            requests = { storage = "1Gi" }
          }
        }
      }

      resource "kubernetes_secret_v1" "app" {
        wait_for_service_account_token = false

        metadata {
          name = "app"
        }
      }

      resource "kubernetes_service_v1" "app" {
        wait_for_load_balancer = false

        metadata {
          name = "app"
        }

        spec {
          port {
            port = 80
          }
        }
      }

      resource "kubernetes_stateful_set_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          service_name = "app"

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

      resource "kubernetes_default_service_account_v1" "default" {
        metadata {
          name = "default"
        }
      }
    HCL
  }

  example {
    before = <<-HCL
      resource "kubernetes_ingress" "app" {
        metadata {
          name = "app"
        }

        spec {
          backend {
            service_name = "default"
            service_port = 80
          }

          rule {
            http {
              path {
                path = "/api"

                backend {
                  service_name = "api"
                  service_port = "http"
                }
              }

              path {
                path = "/"

                backend {
                  service_name = "web"
                  service_port = var.web_port
                }
              }
            }
          }
        }
      }

      resource "kubernetes_horizontal_pod_autoscaler" "cpu" {
        metadata {
          name = "cpu"
        }

        spec {
          max_replicas = 3

          scale_target_ref {
            kind = "Deployment"
            name = "app"
          }
        }
      }

      resource "kubernetes_horizontal_pod_autoscaler" "memory" {
        metadata {
          name = "memory"
        }

        spec {
          max_replicas = 3

          scale_target_ref {
            kind = "Deployment"
            name = "app"
          }

          metric {
            type = "Resource"

            resource {
              name = "memory"

              target {
                type                = "Utilization"
                average_utilization = 80
              }
            }
          }
        }
      }
    HCL

    after = <<-HCL
      resource "kubernetes_ingress_v1" "app" {
        metadata {
          name = "app"
        }

        spec {
          default_backend {
            service {
              name = "default"

              port {
                number = 80
              }
            }
          }

          rule {
            http {
              path {
                path = "/api"

                backend {
                  service {
                    name = "api"

                    port {
                      name = "http"
                    }
                  }
                }
              }

              path {
                path = "/"

                backend {
                  service {
                    name = "web"

                    port {
                      number = try(tonumber(var.web_port), null)
                      name   = can(tonumber(var.web_port)) ? null : var.web_port
                    }
                  }
                }
              }
            }
          }
        }
      }

      resource "kubernetes_horizontal_pod_autoscaler_v1" "cpu" {
        metadata {
          name = "cpu"
        }

        spec {
          max_replicas = 3

          scale_target_ref {
            kind = "Deployment"
            name = "app"
          }
        }
      }

      resource "kubernetes_horizontal_pod_autoscaler_v2" "memory" {
        metadata {
          name = "memory"
        }

        spec {
          max_replicas = 3

          scale_target_ref {
            kind = "Deployment"
            name = "app"
          }

          metric {
            type = "Resource"

            resource {
              name = "memory"

              target {
                type                = "Utilization"
                average_utilization = 80
              }
            }
          }
        }
      }
    HCL
  }
}
