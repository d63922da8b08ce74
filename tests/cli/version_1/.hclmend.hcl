# Every key of the first version of the format. Users have such files, so this folder is never edited.
select   = ["repair", "modernize"]
ignore   = ["legacy-index"]
exclude  = ["vendor/**"]
codemods = ["team.codemod.hcl"]

options "sort-policy-buckets" {
  order = ["ntp.Policy"]
}

options "vra-version-guard" {
  guard = "prevent_destroy"
}
