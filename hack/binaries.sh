#!/usr/bin/env bash
# Builds the command line for each platform. Usage: binaries.sh VERSION DIRECTORY
set -euo pipefail
version=$1 out=$2

for platform in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
  os=${platform%/*} arch=${platform#*/}
  binary="$out/function-deletion-order-$os-$arch$(GOOS=$os go env GOEXE)"
  echo "Building $binary" >&2
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$binary" .
done
