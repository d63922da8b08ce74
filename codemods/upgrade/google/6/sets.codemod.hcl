# A set has no index. `tolist` orders it by value, which may differ from the order of the former list.
codemod "google-6-sets" {
  url  = "https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_6_upgrade"
  help = "this attribute is now a set, whose order may differ; prefer selecting the element with a `for` expression"

  resource "google_cloud_run_v2_job" {
    read "template.template.containers.env" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  resource "google_cloud_run_v2_service" {
    read "template.containers.env" {
      indexed = true
      value   = tolist(_VALUE)
    }
  }

  example {
    before = <<-HCL
      resource "google_cloud_run_v2_job" "migrate" {
        name     = "migrate"
        location = "europe-west1"

        template {
          template {}
        }
      }

      resource "google_cloud_run_v2_service" "app" {
        name     = "app"
        location = "europe-west1"

        template {}
      }

      locals {
        first_elements = [
          google_cloud_run_v2_job.migrate.template[0].template[0].containers[0].env[0],
          google_cloud_run_v2_service.app.template[0].containers[0].env[0],
        ]
      }
    HCL

    after = <<-HCL
      resource "google_cloud_run_v2_job" "migrate" {
        name     = "migrate"
        location = "europe-west1"

        template {
          template {}
        }
      }

      resource "google_cloud_run_v2_service" "app" {
        name     = "app"
        location = "europe-west1"

        template {}
      }

      locals {
        first_elements = [
          tolist(google_cloud_run_v2_job.migrate.template[0].template[0].containers[0].env)[0],
          tolist(google_cloud_run_v2_service.app.template[0].containers[0].env)[0],
        ]
      }
    HCL
  }
}
