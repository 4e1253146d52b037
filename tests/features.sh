#!/usr/bin/env bash
# Each cargo feature builds alone, and the general crates stay small.
set -euo pipefail
for feature in '' ca compact eval features io knn plsa profile search svm model psortdb report embed; do
  cargo check --quiet -p protclass --no-default-features --features "$feature"
done
for crate in ca compact; do
  tree=$(cargo tree --quiet -p "protclass-$crate" --edges normal --prefix none)
  if grep -E '^(protclass-(seq|io|features|model|report)|kuva|clap) ' <<<"$tree"; then
    echo "protclass-$crate depends on the crates above" >&2
    exit 1
  fi
done
