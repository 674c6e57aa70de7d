"""Run the benchmarks, and print a Markdown table for each. A missed target gives exit status 1."""

import argparse
import importlib
import os
import pkgutil
import platform
from pathlib import Path

from ._frame import Row

NAMES = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.name[0] != "_"]


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = (value * 1e3, "ms") if value >= 1e-3 else (value * 1e6, "µs")
    return f"{float(f'{value:.3g}'):,g} {unit}".strip()


def line(row: Row) -> str:
    peer = "" if row.peer is None else f"{row.peer_name}: {amount(row.peer, row.unit)}"
    ratio = "" if row.ratio is None else f"{row.ratio:.1f}×"
    target = ""
    if row.target is not None:
        target = f"{row.target:g}×" if ratio else amount(row.target, row.unit)
        target += ", met" if row.met else ", **missed**"
    return f"| {row.work} | {amount(row.ours, row.unit)} | {peer} | {ratio} | {target} |"


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; all by default")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(NAMES)}")
    print(f"Python {platform.python_version()} on {platform.platform()}, {os.cpu_count()} cores")
    missed = False
    for name in names:
        print(f"\n{name}\n\n| Work | netsec | Peer | Ratio | Target |\n|---|---|---|---|---|", flush=True)
        for row in importlib.import_module(f"{__package__}.{name}").rows():
            print(line(row), flush=True)
            missed |= row.met is False
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
