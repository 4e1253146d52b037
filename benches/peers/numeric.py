"""Features, correspondence analysis, kernels, trees and neighbours."""

import math
import re
import tarfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from measure import Bench, agree, alone, versus

T = TypeVar("T")

FACTOMINER = """
suppressMessages(library(FactoMineR))
cells <- readBin("table.f32", "numeric", file.size("table.f32") / 4, size = 4)
table <- matrix(cells, ncol = 5600, byrow = TRUE)
seconds <- system.time(fit <- CA(table, ncp = 62, graph = FALSE))[["elapsed"]]
cat(seconds, format(fit$eig[1, 1], digits = 10))
"""


def fastest(work: Callable[[], T]) -> tuple[T, float]:
    seconds = math.inf
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        seconds = min(seconds, time.perf_counter() - start)
    return result, seconds


def pipeline(bench: Bench) -> None:
    with tarfile.open(bench.data / "archaea_pssm.tar.xz") as archive:
        archive.extractall(bench.scratch / "pssms", filter="data")
    pssms = next((bench.scratch / "pssms").rglob("*.pssm")).parent
    for name, folder in (("archaea", [pssms]), ("gram_negative", [])):
        options = ["--pssm-dir", *folder] if folder else []
        peer = bench.python(bench.reference, "time", bench.fasta(name), *options).output
        steps = {step: float(value) for step, value in re.findall(r"(.+)\t([\d.]+) s", peer)}
        run = bench.stage("map", bench.fasta(name), ".", *folder)
        ours, (eigenvalue,) = run.json(), re.findall(r"eigenvalues \[([\d.]+)", peer)
        same = agree(math.isclose(ours["eigenvalue"], float(eigenvalue), rel_tol=1e-4), "inertia")
        source = "PSSM files" if folder else "sequences"
        features, analysis = steps["features"], steps["correspondence analysis"]
        versus(
            f"Features of `{name}`, from {source}", ours["features"], "NumPy", features, same, run
        )
        versus(f"CA of `{name}`", ours["ca"], "NumPy", analysis, same, run)
        if folder:
            seconds, first = map(float, bench.run("Rscript", "-e", FACTOMINER).output.split())
            same = agree(math.isclose(ours["eigenvalue"], first, rel_tol=1e-5), "inertia")
            versus(f"CA of `{name}`", ours["ca"], "FactoMineR", seconds, same, run)
    points(bench, ours["axes"])
    run = bench.stage("kernels", bench.fasta(name))
    theirs = steps["25 spectrum kernels"]
    versus(f"25 spectrum kernels of `{name}`", run.json()["seconds"], "NumPy", theirs, "", run)


def points(bench: Bench, axes: int) -> None:
    import fastcluster
    from sklearn.neighbors import NearestNeighbors
    from threadpoolctl import threadpool_limits

    run = bench.stage("points", "points.f32", axes)
    ours, cloud = run.json(), np.fromfile(bench.scratch / "points.f32", "<f4").reshape(-1, axes)
    merges, seconds = fastest(lambda: fastcluster.linkage_vector(cloud.astype(float), "single"))
    separations = (merges[:, 2] * (merges[:, :2] < len(cloud)).sum(1)).sum()
    same = agree(math.isclose(ours["separations"], separations, rel_tol=1e-9), "separations")
    versus("Tree from those points", ours["tree"], "fastcluster", seconds, same, run)

    queries, references = cloud[::4].copy(), np.delete(cloud, slice(None, None, 4), axis=0)

    def nearest(algorithm: str) -> tuple[float, float]:
        index = NearestNeighbors(n_neighbors=5, algorithm=algorithm, n_jobs=bench.threads)
        return fastest(lambda: float(index.fit(references).kneighbors(queries)[0].sum()))

    with threadpool_limits(bench.threads):
        distances, seconds = min(map(nearest, ("brute", "kd_tree")), key=lambda run: run[1])
    same = agree(math.isclose(ours["distances"], distances, rel_tol=1e-4), "distances")
    versus("5 nearest neighbours there", ours["knn"], "scikit-learn", seconds, same, run)


def trees(bench: Bench) -> None:
    sizes: dict[str, list[tuple[int, ...]]] = {
        "matrix": [(500,), (1500,), (5000,)],
        "edges": [(10**4, 10**5), (10**5, 10**6), (10**6, 10**7)],
    }
    results = {
        form: {size: bench.stage(form, *size).json() for size in sizes[form]} for form in sizes
    }
    for form, stage, peers in (
        ("matrix", "Tree from a matrix of 5,000 points", ("kodama", "petgraph")),
        ("edges", "Tree from 10 million edges", ("sort", "petgraph")),
    ):
        same = agree(all(result["agree"] for result in results[form].values()), "tree")
        largest = results[form][sizes[form][-1]]
        for peer in peers:
            versus(stage, largest["ours"], NAMES[peer], largest[peer], same, None)
    alone("Tree from 100,000 points on 70 axes", bench.stage("many-points", 100_000))
    plot(results, Path("compact-speed.svg"))


NAMES = {
    "ours": "compact-set tree",
    "kodama": "kodama's single linkage",
    "sort": "sort and union-find",
    "petgraph": "petgraph's Kruskal",
}


def plot(results: dict[str, dict[tuple[int, ...], dict[str, float]]], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    colours = {"ours": "#0072b2", "kodama": "#009e73", "sort": "#e69f00", "petgraph": "#d55e00"}
    labels = {"matrix": "points N, from a matrix", "edges": "edges M, on M / 10 points"}
    for axes, (form, times) in zip(figure.subplots(1, 2), results.items(), strict=True):
        for name in (name for name in colours if name in next(iter(times.values()))):
            seconds = [result[name] for result in times.values()]
            sizes = [size[-1] for size in times]
            axes.loglog(sizes, seconds, "o-", color=colours[name], label=NAMES[name])
        axes.set(xlabel=labels[form], ylabel="seconds")
        axes.legend(frameon=False, fontsize=8)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "protclass"}):
        figure.savefig(path, metadata={"Date": None})
