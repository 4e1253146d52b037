"""Runs a program with a fixed number of threads, and measures it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Run:
    """What one process printed and took."""

    output: str
    seconds: float
    cpu: float
    megabytes: float

    def json(self) -> Any:
        return json.loads(self.output)


@dataclass(frozen=True)
class Bench:
    """The programs, the data and a scratch folder."""

    data: Path
    reference: Path
    database: Path
    programs: Path
    threads: int
    scratch: Path

    def fasta(self, name: str) -> Path:
        return self.data / f"{name}.fasta.gz"

    def run(self, *command: object, cache: str = "") -> Run:
        """There is no protclass cache unless `cache` names one."""
        env = dict(os.environ)
        for pool in ("RAYON", "OMP", "OPENBLAS", "MKL"):
            env[f"{pool}_NUM_THREADS"] = str(self.threads)
        env["PROTCLASS_CACHE"] = str(self.scratch / cache) if cache else ""
        with tempfile.NamedTemporaryFile("r") as usage:
            # A child of this process would report our own peak memory as its own.
            words = ["time", "-o", usage.name, "-f", "%U %S %M", *map(str, command)]
            start = time.perf_counter()
            done = subprocess.run(
                words, env=env, cwd=self.scratch, capture_output=True, text=True, check=False
            )
            seconds = time.perf_counter() - start
            if done.returncode != 0:
                sys.exit(f"{' '.join(words[5:])} failed:\n{done.stderr}")
            user, system, kilobytes = map(float, usage.read().split())
        return Run(done.stdout, seconds, user + system, kilobytes / 1000)

    def protclass(self, *arguments: object, cache: str = "") -> Run:
        return self.run(self.programs / "protclass", "--quiet", *arguments, cache=cache)

    def stage(self, *arguments: object) -> Run:
        return self.run(self.programs / "protclass-study", "stage", *arguments)

    def python(self, *arguments: object) -> Run:
        return self.run(sys.executable, *arguments)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header() -> None:
    names = ("Stage", "Seconds", "Peak MB", "Peer", "Its seconds", "Ratio", "Check")
    row(*names)
    row(*["---"] * len(names))


def versus(stage: str, ours: float, peer: str, theirs: float, check: str, run: Run | None) -> None:
    memory = f"{run.megabytes:.0f}" if run else ""
    row(stage, f"{ours:.3g}", memory, peer, f"{theirs:.3g}", f"{theirs / ours:.1f}", check)


def alone(stage: str, run: Run, check: str = "") -> None:
    row(stage, f"{run.seconds:.3g}", f"{run.megabytes:.0f}", "", "", "", check)


def agree(holds: bool, what: str) -> str:
    return f"same {what}" if holds else f"**other {what}**"
