#!/usr/bin/env bash
# The Snakemake workflow gives the bytes of a single run. `protclass` must be on the PATH.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
cp "$root/fixtures/proteins.fasta" 'a $genome; "x".faa'
gzip <"$root/fixtures/locations.fasta" >b.faa.gz
model=$root/fixtures/format-1/ensemble.model
run() { snakemake --quiet all --snakefile "$root/workflow/Snakefile" --cores 2 --config model="$model" size=90 threads=1 "$@"; }

run inputs='*.faa*' output=genomes.tsv
protclass predict --quiet --model "$model" ./*.faa* | sed 's,\t\./,\t,' | cmp - genomes.tsv

run inputs=b.faa.gz output=one.jsonl format=jsonl options='--min-confidence 0.8'
protclass predict --quiet --model "$model" b.faa.gz --format jsonl --min-confidence 0.8 | cmp - one.jsonl
