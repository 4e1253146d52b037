"""Whole commands: cross-validation, the search, and the built-in models."""

import gzip
import itertools
import random
import re
from collections.abc import Iterable
from pathlib import Path

from measure import Bench, Run, agree, alone, versus

Record = tuple[str, str]

MODEL = ("--model", "gram-negative")
ESM = ("--embeddings", "facebook/esm2_t6_8M_UR50D")


def read(path: Path) -> list[Record]:
    with gzip.open(path, "rt") as file:
        records = [record.partition("\n") for record in ("\n" + file.read()).split("\n>")[1:]]
    return [(header, lines.replace("\n", "")) for header, _, lines in records]


def write(bench: Bench, name: str, records: Iterable[Record]) -> str:
    with open(bench.scratch / name, "w") as file:
        file.writelines(f">{header}\n{sequence}\n" for header, sequence in records)
    return name


def mutated(records: list[Record], count: int) -> Iterable[Record]:
    """Copies of the records in turn, in which about one residue in seven is another."""
    rng = random.Random(0)
    for number, (header, sequence) in zip(range(count), itertools.cycle(records)):
        residues = bytearray(sequence, "ascii")
        start = rng.randrange(7)
        residues[start::7] = bytes(rng.choices(b"ACDEFGHIKLMNPQRSTVWY", k=len(residues[start::7])))
        yield f"{number}_{header}", residues.decode()


def validation(bench: Bench) -> None:
    fasta = bench.fasta("gram_negative")
    for method in ("cs-1nn", "spectrum-1"):
        ours = bench.protclass("cv", fasta, "--method", method, "--fold-key", "fold", "--json")
        peer = bench.python(bench.reference, "cv", fasta, "--method", method)
        (accuracy,) = re.findall(r"accuracy ([\d.]+)", peer.output)
        same = agree(abs(ours.json()["accuracy"] - float(accuracy)) < 0.002, "accuracy")
        versus(f"`cv --method {method}`", ours.seconds, "NumPy", peer.seconds, same, ours)


def diamond(bench: Bench, queries: object, database: str, *options: str) -> Run:
    search = ("blastp", "--quiet", "--threads", bench.threads, "-q", queries, "-d", database)
    return bench.run("diamond", *search, *options, "--outfmt", 6, "qseqid", "evalue")


def search(bench: Bench) -> None:
    proteome, db = bench.fasta("ecoli_k12"), bench.database
    records = read(proteome)
    bench.run("diamond", "makedb", "--quiet", "--in", db, "-d", "db")

    def recall(queries: object, peer: Run, evalue: float, *options: str) -> str:
        hits = (line.split() for line in peer.output.splitlines())
        theirs = {query for query, found in hits if float(found) <= evalue}
        ours = bench.stage("search", queries, db, *options).json()
        share = sum(ours.get(query, 1) <= evalue for query in theirs) / len(theirs)
        return f"a hit for {share:.1%} of its queries with one at {evalue:g}"

    ours = bench.protclass("profile", proteome, "--db", db, "-o", "profiles")
    peer = diamond(bench, proteome, "db")
    stage = "`profile` of `ecoli_k12`"
    versus(stage, ours.seconds, "DIAMOND", peer.seconds, recall(proteome, peer, 1e-5), ours)

    sample = write(bench, "sample.fasta", records[::110])
    psiblast = ("--db", db, "--engine", "psiblast", "-o", "theirs")
    # The first call formats the database.
    bench.protclass("profile", write(bench, "one.fasta", records[1:2]), *psiblast, cache="blast")
    each = bench.protclass("profile", sample, *psiblast, cache="blast").seconds
    each /= len(records[::110])
    versus(f"{stage}, a protein", ours.seconds / len(records), "PSI-BLAST fast", each, "", ours)

    ours = bench.protclass("profile", proteome, "--db", db, "--preset", "normal", "-o", "profiles")
    peer = diamond(bench, proteome, "db", "--sensitive")
    found = recall(proteome, peer, 1e-3, "--sensitive")
    versus(f"{stage}, preset normal", ours.seconds, "DIAMOND sensitive", peer.seconds, found, ours)

    rng = random.Random(0)
    shuffled = [(name, "".join(rng.sample(one, len(one)))) for name, one in records[:4000:4]]
    run = bench.stage("search", write(bench, "shuffled.fasta", shuffled), db)
    alone("Search of 1,000 shuffled proteins", run, f"{len(run.json())} with a hit at 0.001")


def built_in(bench: Bench) -> None:
    proteome = bench.fasta("ecoli_k12")
    records = read(proteome)
    one = write(bench, "one.fasta", records[1:2])
    alone("First use of `gram-negative`", bench.protclass("predict", one, *MODEL, cache="models"))

    references = Path("/usr/lib/psort/conf/analysis/sclblast/gramneg/sclblast")
    bench.run("diamond", "makedb", "--quiet", "--in", references, "-d", "references")
    runs = [
        (bench.protclass("predict", one, *MODEL, cache="models"), diamond(bench, one, "references"))
        for _ in range(5)
    ]
    ours, peer = (min(side, key=lambda run: run.seconds) for side in zip(*runs, strict=True))
    versus("`predict` of one protein", ours.seconds, "DIAMOND", peer.seconds, "", ours)

    sample = records[::73]
    terse = bench.run("psort", "-n", "-o", "terse", write(bench, "sample.fasta", sample))
    theirs = [line.split("\t")[1] for line in terse.output.splitlines()[1:]]
    for name, options in (("", ()), (" with embeddings", ESM)):
        if options:
            first = bench.protclass("predict", one, *MODEL, *options, cache="models")
            alone("First use of `gram-negative` with embeddings", first)
        ours = bench.protclass("predict", proteome, *MODEL, *options, cache="models")
        calls = [line.split("\t")[1] for line in ours.output.splitlines()[1::73]]
        called = [a == b for a, b in zip(calls, theirs, strict=True) if b != "Unknown"]
        check = f"{sum(called)} of its {len(called)} calls on {len(sample)} proteins"
        stage = f"`predict` of `ecoli_k12`{name}"
        alone(stage, ours)
        each, their_each = ours.cpu / len(records), terse.cpu / len(sample)
        versus("The same, CPU time a protein", each, "PSORTb", their_each, check, ours)
    report = bench.protclass("explain", proteome, *MODEL, "-o", "report.html", cache="models")
    size = (bench.scratch / "report.html").stat().st_size
    alone("Report of `ecoli_k12`", report, f"{size / 1e6:.1f} MB")


def scale(bench: Bench) -> None:
    records = read(bench.fasta("ecoli_k12"))
    bench.protclass("info", "gram-negative", cache="models")
    for count in (10_000, 1_000_000):
        many = write(bench, "many.fasta", mutated(records, count))
        run = bench.protclass("predict", many, *MODEL, "-o", "many.tsv", cache="models")
        alone(f"`predict` of {count:,} proteins", run, f"{1e3 * run.seconds / count:.2f} ms each")
    many = write(bench, "many.fasta", mutated(read(bench.fasta("gram_negative")), 80_000))
    for method in ("cs-1nn", "ensemble", "plsa-svm", "spectrum-1"):
        run = bench.protclass("train", many, "--method", method, "-o", "many.model")
        alone(f"`train --method {method}` on 80,000 proteins", run)
