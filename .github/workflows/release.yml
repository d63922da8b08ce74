# A tag such as v1.2.3 drafts a GitHub release with wheels and binaries. Nothing is sent to a registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --profile dist --out wheels
      - name: Install the wheel and fix the example
        run: |
          python -m pip install wheels/*.whl
          test "$(hclmend --version)" = "hclmend ${GITHUB_REF_NAME#v}"
          hclmend fix testdata/example
          hclmend check testdata/example
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: wheels/*.whl

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: built
      - name: Archive the binary of each wheel
        run: |
          mkdir dist
          for directory in built/*; do
            unzip -j "$directory"/*.whl '*/scripts/hclmend*' -d "$directory"
            mv "$directory"/*.whl dist
            chmod +x "$directory"/hclmend*
            cp LICENSE README.md "$directory"
            tar -czf "dist/hclmend-${directory#built/}.tar.gz" -C "$directory" .
          done
          (cd dist && sha256sum hclmend-* >SHA256SUMS)
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
