name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4.2.2
        with:
          # The upgrade scenarios build an earlier commit.
          fetch-depth: 0
      - uses: actions/setup-go@v5.5.0
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - uses: mamba-org/setup-micromamba@v2.0.5
      - run: .ci/run

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write
      packages: write
    env:
      VERSION: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v4.2.2
      - uses: actions/setup-go@v5.5.0
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - run: make xpkg binaries
      - uses: docker/login-action@v3.4.0
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Push the package
        run: make push PACKAGE="ghcr.io/${GITHUB_REPOSITORY,,}:$VERSION"
      - name: Release the binaries
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum function-deletion-order-* > SHA256SUMS)
          gh release create "$VERSION" --generate-notes dist/*
