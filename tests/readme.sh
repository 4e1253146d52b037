#!/usr/bin/env bash
# Runs the README's `protclass` commands in a scratch folder. `protclass` must be on the PATH.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
ln -s "$root/fixtures" .
sed -n '/^```sh/,/^```$/ { /^protclass /p }' "$root/README.md" >commands.sh
test -s commands.sh
bash -ex commands.sh >/dev/null
