codemod "interpolation-only" {
  message = "this string only interpolates one value, so it is that value"
  safety  = "safe"

  expression {
    match   = "${_VALUE}"
    replace = _VALUE
  }

  example {
    before = "x = \"$${n + 1}\" * 3"
    after  = "x = (n + 1) * 3"
  }
}
