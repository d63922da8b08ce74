codemod "sort-ingress" {
  message = "ingress rules are listed by port"
  safety  = "safe"

  in "resource.aws_security_group.*" {
    block "ingress" {
      sort_by = ["from_port"]
    }
  }

  example {
    before = <<-HCL
      resource "aws_security_group" "web" {
        ingress { from_port = 443 }
        # For the bastion.
        ingress { from_port = 22 }
      }
    HCL

    after = <<-HCL
      resource "aws_security_group" "web" {
        # For the bastion.
        ingress { from_port = 22 }
        ingress { from_port = 443 }
      }
    HCL
  }
}
