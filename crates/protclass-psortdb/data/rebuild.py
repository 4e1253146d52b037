#!/usr/bin/env python3
"""Rebuilds references.fasta.xz from the folder that Debian's psortb package unpacks to."""

import argparse
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

REFERENCES = "usr/lib/psort/conf/analysis/sclblast"
MODELS = {"gram-negative": "gramneg", "gram-positive": "grampos", "archaea": "archaea"}
LOCATIONS = "Cytoplasmic CytoplasmicMembrane Periplasmic OuterMembrane Cellwall Extracellular"
# One location is misspelt in case.
SPELLING = {location.lower(): location for location in LOCATIONS.split()}
MAX_DESCRIPTION = 120


@dataclass
class Reference:
    """One distinct sequence, with its locations in each model that has it."""

    id: str
    description: str
    locations: dict[str, list[str]] = field(default_factory=dict)


def records(path: Path) -> Iterator[tuple[str, str]]:
    """Yields headers and sequences. A few lines end in the two characters ^M."""
    text = path.read_text(encoding="latin-1").replace("^M\n", "\n")
    for record in ("\n" + text).split("\n>")[1:]:
        header, _, lines = record.partition("\n")
        yield header, re.sub(r"[^A-Z]", "", lines.upper())


def collect(root: Path) -> dict[str, Reference]:
    """Joins the three sets. A repeated sequence keeps its first id and all its locations."""
    references: dict[str, Reference] = {}
    for model, folder in MODELS.items():
        for header, sequence in records(root / REFERENCES / folder / "sclblast"):
            match = re.match(r"([^\s[]+)\S*\s+\[([^]]*)\](.*)", header)
            if not match:
                raise ValueError(f"no location in {header!r}")
            description = " ".join(match[3].split())[:MAX_DESCRIPTION]
            reference = references.setdefault(sequence, Reference(match[1], description))
            known = reference.locations.setdefault(model, [])
            given = [SPELLING[name.lower()] for name in match[2].split(",")]
            known.extend(location for location in given if location not in known)
    return references


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="where `dpkg-deb -x` put the package")
    lines = []
    for sequence, reference in collect(parser.parse_args().package).items():
        fields = " ".join(f"{model}={','.join(own)};" for model, own in reference.locations.items())
        lines.append(f">{reference.id} {fields} | {reference.description}\n{sequence}\n")
    output = Path(__file__).with_name("references.fasta.xz")
    output.write_bytes(lzma.compress("".join(lines).encode()))
    print(f"{output}: {len(lines)} proteins")


if __name__ == "__main__":
    main()
