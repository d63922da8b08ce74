codemod "eip-domain" {
  message  = "aws_eip takes `domain`, not `vpc`"
  safety   = "safe"
  requires = { "hashicorp/aws" = ">= 5.0" }

  resource "aws_eip" {
    attribute "vpc" {
      rename = "domain"
      map    = { true = "vpc", false = null }
    }

    read "vpc" { value = _OBJECT.domain == "vpc" }
  }

  example {
    before = <<-HCL
      resource "aws_eip" "nat" {
        vpc      = true
        instance = aws_instance.nat.id
      }

      resource "aws_eip" "bastion" {
        vpc = var.in_vpc
      }

      output "in_vpc" {
        value = aws_eip.bastion.vpc
      }
    HCL

    after = <<-HCL
      resource "aws_eip" "nat" {
        domain   = "vpc"
        instance = aws_instance.nat.id
      }

      resource "aws_eip" "bastion" {
        domain = var.in_vpc == null ? null : (var.in_vpc ? "vpc" : null)
      }

      output "in_vpc" {
        value = aws_eip.bastion.domain == "vpc"
      }
    HCL
  }
}
