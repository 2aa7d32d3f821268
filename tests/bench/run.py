#!/usr/bin/env python3
"""Time the interpreter against GNU Octave on the same MATLAB code, and print a Markdown table."""

import argparse
import math
import subprocess
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
GROUPS = ("vectorised", "scalar_loops")


class Timing(NamedTuple):
    seconds: float
    result: float


def measure(command: list[str], group: str, repeats: int) -> dict[str, Timing]:
    """The best time of each program in a group, and the number that it computed."""
    code = f"time_each({group}(), {repeats})"
    output = subprocess.run([*command, code], cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = (line.split() for line in output.splitlines())
    return {name: Timing(float(seconds), float(result)) for name, seconds, result in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=HERE.parents[1] / "target/release/mat2cuda")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    print("| Program | Octave, s | mat2cuda, s | Speed-up |\n|---|---|---|---|")
    for group in GROUPS:
        ours = measure([str(args.tool.resolve()), "run", "-e"], group, args.repeats)
        octave = measure(["octave-cli", "-q", "--eval"], group, args.repeats)
        ratios = {name: octave[name].seconds / ours[name].seconds for name in ours}
        for name, ratio in ratios.items():
            if not math.isclose(ours[name].result, octave[name].result, rel_tol=1e-6):
                raise SystemExit(f"{name} gives {ours[name].result}, but {octave[name].result} in Octave")
            print(f"| {name} | {octave[name].seconds:.3f} | {ours[name].seconds:.3f} | {ratio:.1f} |")
        print(f"| **{group}, geometric mean** | | | **{geometric_mean(ratios.values()):.1f}** |")


if __name__ == "__main__":
    main()
