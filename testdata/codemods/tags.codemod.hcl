codemod "common-tags" {
  message = "common tags now come from the labels module"
  safety  = "safe"

  expression {
    match   = merge(var.common_tags, __REST)
    replace = merge(module.labels.tags, __REST)
  }

  example {
    before = "tags = merge(var.common_tags, { Name = \"web\" }, var.extra)"
    after  = "tags = merge(module.labels.tags, { Name = \"web\" }, var.extra)"
  }
}
