#!/usr/bin/env bash
# Runs the README's `protclass` commands in a scratch folder. `protclass` must be on the PATH.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
ln -s "$root/fixtures" .
grep '^protclass ' "$root/README.md" >commands.sh
bash -ex commands.sh >/dev/null
