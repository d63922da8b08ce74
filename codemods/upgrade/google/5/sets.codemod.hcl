# A set has no index. `tolist` orders it by value, which may differ from the order of the former list.
codemod "google-5-sets" {
  url  = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_5_upgrade"
  help = "this attribute is now a set, whose order may differ; prefer selecting the element with a `for` expression"

  resource "google_access_context_manager_service_perimeter" {
    read "spec.access_levels" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.restricted_services" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.vpc_accessible_services.allowed_services" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.egress_policies.egress_from.identities" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.egress_policies.egress_to.external_resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.egress_policies.egress_to.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.ingress_policies.ingress_from.identities" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "spec.ingress_policies.ingress_to.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.access_levels" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.restricted_services" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.vpc_accessible_services.allowed_services" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.egress_policies.egress_from.identities" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.egress_policies.egress_to.external_resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.egress_policies.egress_to.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.ingress_policies.ingress_from.identities" {
      indexed = true
      value   = tolist(_VALUE)
    }

    read "status.ingress_policies.ingress_to.resources" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_cloud_run_v2_service" {
    read "template.volumes.cloud_sql_instance.instances" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_compute_service_attachment" {
    read "consumer_accept_lists" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_sql_database_instance" {
    read "settings.database_flags" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  example {
    before = <<-HCL
      resource "google_access_context_manager_service_perimeter" "main" {
        name   = var.perimeter_name
        parent = var.policy_name
        title  = "Main"
      }

      resource "google_cloud_run_v2_service" "app" {
        name     = "app"
        location = "europe-west1"

        template {}
      }

      resource "google_compute_service_attachment" "app" {
        name                  = "app"
        connection_preference = "ACCEPT_MANUAL"
        enable_proxy_protocol = false
        nat_subnets           = var.nat_subnets
        target_service        = var.target_service
      }

      resource "google_sql_database_instance" "main" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"
        }
      }

      locals {
        first_elements = [
          google_access_context_manager_service_perimeter.main.spec[0].access_levels[0],
          google_access_context_manager_service_perimeter.main.spec[0].resources[0],
          google_access_context_manager_service_perimeter.main.spec[0].restricted_services[0],
          google_access_context_manager_service_perimeter.main.spec[0].vpc_accessible_services[0].allowed_services[0],
          google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_from[0].identities[0],
          google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_to[0].external_resources[0],
          google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_to[0].resources[0],
          google_access_context_manager_service_perimeter.main.spec[0].ingress_policies[0].ingress_from[0].identities[0],
          google_access_context_manager_service_perimeter.main.spec[0].ingress_policies[0].ingress_to[0].resources[0],
          google_access_context_manager_service_perimeter.main.status[0].access_levels[0],
          google_access_context_manager_service_perimeter.main.status[0].resources[0],
          google_access_context_manager_service_perimeter.main.status[0].restricted_services[0],
          google_access_context_manager_service_perimeter.main.status[0].vpc_accessible_services[0].allowed_services[0],
          google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_from[0].identities[0],
          google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_to[0].external_resources[0],
          google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_to[0].resources[0],
          google_access_context_manager_service_perimeter.main.status[0].ingress_policies[0].ingress_from[0].identities[0],
          google_access_context_manager_service_perimeter.main.status[0].ingress_policies[0].ingress_to[0].resources[0],
          google_cloud_run_v2_service.app.template[0].volumes[0].cloud_sql_instance[0].instances[0],
          google_compute_service_attachment.app.consumer_accept_lists[0],
          google_sql_database_instance.main.settings[0].database_flags[0],
        ]
      }
    HCL

    after = <<-HCL
      resource "google_access_context_manager_service_perimeter" "main" {
        name   = var.perimeter_name
        parent = var.policy_name
        title  = "Main"
      }

      resource "google_cloud_run_v2_service" "app" {
        name     = "app"
        location = "europe-west1"

        template {}
      }

      resource "google_compute_service_attachment" "app" {
        name                  = "app"
        connection_preference = "ACCEPT_MANUAL"
        enable_proxy_protocol = false
        nat_subnets           = var.nat_subnets
        target_service        = var.target_service
      }

      resource "google_sql_database_instance" "main" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"
        }
      }

      locals {
        first_elements = [
          tolist(google_access_context_manager_service_perimeter.main.spec[0].access_levels)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].restricted_services)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].vpc_accessible_services[0].allowed_services)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_from[0].identities)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_to[0].external_resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].egress_policies[0].egress_to[0].resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].ingress_policies[0].ingress_from[0].identities)[0],
          tolist(google_access_context_manager_service_perimeter.main.spec[0].ingress_policies[0].ingress_to[0].resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].access_levels)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].restricted_services)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].vpc_accessible_services[0].allowed_services)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_from[0].identities)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_to[0].external_resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].egress_policies[0].egress_to[0].resources)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].ingress_policies[0].ingress_from[0].identities)[0],
          tolist(google_access_context_manager_service_perimeter.main.status[0].ingress_policies[0].ingress_to[0].resources)[0],
          tolist(google_cloud_run_v2_service.app.template[0].volumes[0].cloud_sql_instance[0].instances)[0],
          tolist(google_compute_service_attachment.app.consumer_accept_lists)[0],
          tolist(google_sql_database_instance.main.settings[0].database_flags)[0],
        ]
      }
    HCL
  }
}
