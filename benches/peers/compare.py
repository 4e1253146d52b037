#!/usr/bin/env python3
"""Times protclass beside its peers with the same threads, checks the answers, and prints a table.

It needs `cargo build --release -p protclass-cli -p protclass-benches`, the packages in
requirements.txt, and Debian's time, diamond-aligner, ncbi-blast+, r-cran-factominer and psortb.
PSORTb skips its BLAST module unless ncbi-blast+-legacy is there too, and `makeblastdb` has been
run on its references. The group `trees` writes compact-speed.svg into the current folder.
"""

import argparse
import importlib.util
import os
import shutil
import sys
import tempfile
from pathlib import Path

# These pin OpenBLAS to an older kernel than it would choose, and are read when NumPy loads.
for pinned in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(pinned, None)

GROUPS = {
    "pipeline": ["Rscript"],
    "trees": [],
    "validation": [],
    "search": ["diamond", "psiblast"],
    "built_in": ["diamond", "psort"],
    "scale": [],
}
MODULES = ["numpy", "scipy", "sklearn", "Bio", "fastcluster", "matplotlib"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of sets that docs/accuracy.md lists")
    parser.add_argument("--reference", type=Path, required=True, help="the methods in NumPy")
    parser.add_argument("--database", type=Path, required=True, help="a FASTA file to search")
    parser.add_argument("--programs", type=Path, default=Path("target/release"))
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    args = parser.parse_args()

    programs = {"time", *(program for group in args.only for program in GROUPS[group])}
    programs |= {str(args.programs / name) for name in ("protclass", "protclass-study")}
    missing = [program for program in programs if not shutil.which(program)]
    missing += [module for module in MODULES if not importlib.util.find_spec(module)]
    if missing:
        sys.exit(f"missing: {', '.join(sorted(missing))}\n\n{__doc__}")

    import measure
    import numeric
    import whole

    groups = {
        "pipeline": numeric.pipeline,
        "trees": numeric.trees,
        "validation": whole.validation,
        "search": whole.search,
        "built_in": whole.built_in,
        "scale": whole.scale,
    }
    paths = (args.data, args.reference, args.database, args.programs)
    data, reference, database, built = (path.resolve() for path in paths)
    with tempfile.TemporaryDirectory() as scratch:
        bench = measure.Bench(data, reference, database, built, args.threads, Path(scratch))
        measure.header()
        for group in args.only:
            groups[group](bench)


if __name__ == "__main__":
    main()
