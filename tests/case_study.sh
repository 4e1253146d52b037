#!/usr/bin/env bash
# Runs the built kinase example on the fixtures, with made-up families.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
awk '/^>/ { $0 = $0 " family=f" n++ % 2 ";" } 1' "$root/fixtures/locations.fasta" >proteins.fasta
"$root/target/debug/examples/kinases" proteins.fasta plots Periplasmic
ls plots/*.svg
