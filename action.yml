name: hclmend
description: Build hclmend, and report its findings in Terraform and OpenTofu code

inputs:
  paths:
    description: Files and directories to check, one on each line
    default: .
  select:
    description: Codemod ids or groups, separated by commas; by default, what .hclmend.hcl selects
    default: ""
  since:
    description: A git revision; report only findings on lines changed since the merge base with it
    default: ""
  format:
    description: github, sarif, json, short or human
    default: github
  output-file:
    description: Write the findings to this file, not to the log
    default: ""
  fail-on-findings:
    description: Whether findings fail the step; an error always does
    default: "true"

runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/run-action"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT_FILE: ${{ inputs.output-file }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
