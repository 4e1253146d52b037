#!/usr/bin/env bash
# Uses protclass as strangers do: from its packages, from a git URL, and through `cargo install`.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
# Nothing here has much to compute, and unoptimised builds are several times as quick.
export CARGO_TARGET_DIR=$root/target/outside CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false

# The program below is built from the packages, which verifies them once, not once for each.
cargo package --quiet --workspace --exclude protclass-benches --exclude protclass-examples \
  --no-verify --allow-dirty
patches='[patch.crates-io]'
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  test "$(stat -c %s "$package")" -lt 10000000
  tar -xzf "$package" -C "$away"
  folder=$away/$(basename "$package" .crate)
  ls "$folder"/README.md "$folder"/LICENSE* >/dev/null
  name=$(basename "${folder%-*}")
  test "$name" = protclass-cli || patches+=$'\n'"$name = { path = \"$folder\" }"
done

outside() {
  mkdir -p "$away/outside"
  cp -r "$root/tests/outside/src" "$root/Cargo.lock" "$away/outside"
  printf '[package]\nname = "outside"\nedition = "2024"\n[dependencies]\nprotclass = %s\n%s\n' \
    "$1" "$2" >"$away/outside/Cargo.toml"
  (cd "$away/outside" && cargo run --quiet)
}
outside '"*"' "$patches"
# A repository of its own, since cargo can't fetch from a shallow clone.
git init --quiet "$away/repository"
git -C "$root" archive HEAD | tar -x -C "$away/repository"
git -C "$away/repository" add --all
git -C "$away/repository" -c user.name=test -c user.email=test@example.org commit --quiet -m Copy
outside "{ git = \"file://$away/repository\" }" ''

cargo install --quiet --debug --locked --no-default-features --path "$root/crates/protclass-cli" \
  --root "$away"
cd "$away"
awk '/^>/ { keep = /MalE/ } keep' "$root/fixtures/proteins.fasta" >malE.faa
bin/protclass predict malE.faa --model gram-negative | grep -P '^P0AEX9\tPeriplasmic\t'
