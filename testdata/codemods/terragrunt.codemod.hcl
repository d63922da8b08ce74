codemod "terragrunt-root" {
  message = "the root configuration is now called root.hcl"
  files   = ["**/terragrunt.hcl"]

  in "include.**" {
    expression {
      match   = find_in_parent_folders()
      replace = find_in_parent_folders("root.hcl")
    }
  }

  example {
    before = "include \"root\" { path = find_in_parent_folders() }"
    after  = "include \"root\" { path = find_in_parent_folders(\"root.hcl\") }"
  }
}
