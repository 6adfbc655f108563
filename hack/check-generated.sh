#!/usr/bin/env bash
# Fails if running the generators changes a file.
set -euo pipefail
cd "$(dirname "$0")/.."

before=$(mktemp -d)
trap 'rm -rf "$before"' EXIT
cp -R input package "$before"

make --no-print-directory generate
if ! diff -ru "$before/input" input || ! diff -ru "$before/package" package; then
  echo "Generated files were stale. They are current now: commit them." >&2
  exit 1
fi
