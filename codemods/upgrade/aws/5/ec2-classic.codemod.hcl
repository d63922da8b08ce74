codemod "aws-5-ec2-classic" {
  url    = "https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade#ec2-classic-retirement"
  help   = "EC2-Classic is retired"
  safety = "safe"

  provider "aws" {
    attribute "skip_get_ec2_platforms" { remove = true }
  }

  resource "aws_db_instance" "aws_elasticache_cluster" {
    attribute "security_group_names" { remove = true }
  }

  resource "aws_default_vpc" "aws_vpc" {
    attribute "enable_classiclink" { remove = true }
    attribute "enable_classiclink_dns_support" { remove = true }
  }

  resource "aws_launch_configuration" {
    attribute "vpc_classic_link_id" { remove = true }
    attribute "vpc_classic_link_security_groups" { remove = true }
  }

  resource "aws_redshift_cluster" {
    attribute "cluster_security_groups" { remove = true }
  }

  resource "aws_vpc_peering_connection" "aws_vpc_peering_connection_accepter" "aws_vpc_peering_connection_options" {
    attribute "{accepter,requester}.allow_classic_link_to_remote_vpc" { remove = true }
    attribute "{accepter,requester}.allow_vpc_to_remote_classic_link" { remove = true }
  }

  example {
    before = <<-EOT
      provider "aws" {
        region                 = "us-east-1"
        skip_get_ec2_platforms = true
      }

      resource "aws_db_instance" "orders" {
        instance_class       = "db.t3.micro"
        security_group_names = []
      }

      resource "aws_vpc" "main" {
        cidr_block                     = "10.0.0.0/16"
        enable_classiclink             = false
        enable_classiclink_dns_support = var.has_classic_dns
      }

      resource "aws_launch_configuration" "web" {
        image_id                         = var.ami
        instance_type                    = "t3.micro"
        vpc_classic_link_id              = aws_vpc.main.id
        vpc_classic_link_security_groups = var.security_group_ids
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier      = "reports"
        node_type               = "dc2.large"
        cluster_security_groups = []
      }

      resource "aws_vpc_peering_connection" "shared" {
        vpc_id      = aws_vpc.main.id
        peer_vpc_id = var.peer_vpc_id

        requester {
          allow_remote_vpc_dns_resolution  = true
          allow_classic_link_to_remote_vpc = false
          allow_vpc_to_remote_classic_link = false
        }
      }
    EOT

    after = <<-HCL
      provider "aws" {
        region = "us-east-1"
      }

      resource "aws_db_instance" "orders" {
        instance_class = "db.t3.micro"
      }

      resource "aws_vpc" "main" {
        cidr_block = "10.0.0.0/16"
      }

      resource "aws_launch_configuration" "web" {
        image_id      = var.ami
        instance_type = "t3.micro"
      }

      resource "aws_redshift_cluster" "reports" {
        cluster_identifier = "reports"
        node_type          = "dc2.large"
      }

      resource "aws_vpc_peering_connection" "shared" {
        vpc_id      = aws_vpc.main.id
        peer_vpc_id = var.peer_vpc_id

        requester {
          allow_remote_vpc_dns_resolution = true
        }
      }
    HCL
  }
}
