"""Compare protclass-embed with PyTorch's `transformers`: the same weights, proteins and threads.

    cargo build --release -p protclass-embed --example embed
    python benches/peers/esm_torch.py target/release/examples/embed proteins.fasta

Needs numpy, torch and transformers. Prints one JSON object. Our times are for the whole process,
loading included; PyTorch's leave out its import, loading and a warm-up.
"""

import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch  # type: ignore[import-not-found,unused-ignore]
import transformers  # type: ignore[import-not-found,unused-ignore]
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# The defaults of `EmbedParams`.
FIRST, LAST, N_TERMINUS = 286, 96, 32
# How protclass reads the rare letters.
RARE = str.maketrans("UOBZJ*", "CKXXXX")


def sample(fasta: Path, count: int) -> list[str]:
    """Evenly spaced sequences, the long ones without their middles."""
    records = fasta.read_text().split("\n>")
    chosen = records[:: max(1, len(records) // count)][:count]
    whole = ["".join(r.splitlines()[1:]).upper().rstrip("*").translate(RARE) for r in chosen]
    return [s[:FIRST] + s[FIRST:][-LAST:] for s in whole]


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], Floats]) -> tuple[Floats, dict[str, float]]:
    cpu, wall = cpu_seconds(), time.perf_counter()
    result = work()
    return result, {"cpu_s": cpu_seconds() - cpu, "wall_s": time.perf_counter() - wall}


def agreement(found: Floats, expected: Floats) -> dict[str, float]:
    a, b = found.reshape(expected.shape).astype(float), expected.astype(float)
    cosines = (a * b).sum(-1) / np.linalg.norm(a, axis=-1) / np.linalg.norm(b, axis=-1)
    return {
        "max_difference": float(np.abs(a - b).max()),
        "mean_cosine": float(cosines.mean()),
        "min_cosine": float(cosines.min()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("embed", type=Path, help="the built `embed` example")
    parser.add_argument("fasta", type=Path)
    parser.add_argument("--model", default="facebook/esm2_t6_8M_UR50D")
    parser.add_argument("--proteins", type=int, default=100, help="how many to time")
    parser.add_argument("--checked", type=int, default=10, help="how many to compare by residue")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(args.threads)
    torch.set_grad_enabled(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(args.model)
    model = transformers.EsmModel.from_pretrained(args.model, add_pooling_layer=False).eval()

    def residues(sequence: str) -> Floats:
        state = model(**tokenizer(sequence, return_tensors="pt")).last_hidden_state
        return np.asarray(state[0, 1:-1].numpy(), dtype=np.float32)

    def pooled(sequence: str) -> Floats:
        rows = residues(sequence)
        return np.stack([rows.mean(0), rows[:N_TERMINUS].mean(0), rows.max(0)])

    def ours(sequences: list[str], precision: str, output: str) -> Floats:
        done = subprocess.run(
            [args.embed.resolve(), args.model, precision, output],
            input="\n".join(sequences).encode(),
            env={**os.environ, "RAYON_NUM_THREADS": str(args.threads)},
            stdout=subprocess.PIPE,
            check=True,
        )
        return np.frombuffer(done.stdout, dtype="<f4")

    sequences = sample(args.fasta, args.proteins)
    checked = sequences[: args.checked]
    their_residues = np.concatenate([residues(s) for s in checked])
    their_pooled, their_times = timed(lambda: np.stack([pooled(s) for s in sequences]))
    report: dict[str, object] = {
        "model": args.model,
        "proteins": len(sequences),
        "residues": sum(map(len, sequences)),
        "threads": args.threads,
        "torch": {"version": torch.__version__, **their_times},
    }
    for precision in ("full", "quantised"):
        our_pooled, times = timed(partial(ours, sequences, precision, "pooled"))
        report[precision] = {
            **times,
            "cpu_speedup": their_times["cpu_s"] / times["cpu_s"],
            "residues": agreement(ours(checked, precision, "residues"), their_residues),
            "pooled": agreement(our_pooled, their_pooled),
        }
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
