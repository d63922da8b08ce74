# A fix can span the files of a module, so they must reach one process: hence require_serial.
# A .hcl file is checked only by user codemods whose `files` match it.
- id: hclmend
  name: hclmend fix
  description: Apply the safe fixes to the staged Terraform and OpenTofu files
  entry: hclmend fix
  language: rust
  files: \.(tf|tofu|hcl)$
  require_serial: true

- id: hclmend-check
  name: hclmend check
  description: Report findings in the staged Terraform and OpenTofu files, and write nothing
  entry: hclmend check
  language: rust
  files: \.(tf|tofu|hcl)$
  require_serial: true

# The same hooks, using the hclmend on the PATH instead of compiling one.
- id: hclmend-system
  name: hclmend fix
  description: Apply the safe fixes to the staged Terraform and OpenTofu files, with an installed hclmend
  entry: hclmend fix
  language: system
  files: \.(tf|tofu|hcl)$
  require_serial: true

- id: hclmend-check-system
  name: hclmend check
  description: Report findings in the staged Terraform and OpenTofu files, with an installed hclmend
  entry: hclmend check
  language: system
  files: \.(tf|tofu|hcl)$
  require_serial: true
