codemod "quoted-type" {
  message = "a quoted type is Terraform 0.11 syntax, which 0.15 and later refuse"
  safety  = "safe"

  in "variable.*" {
    attribute "type" {
      match   = "string"
      replace = string
    }

    attribute "type" {
      match   = "list"
      replace = list(any)
    }

    attribute "type" {
      match   = "map"
      replace = map(any)
    }
  }

  example {
    before = "variable \"zones\" { type = \"list\" }"
    after  = "variable \"zones\" { type = list(any) }"
  }
}
