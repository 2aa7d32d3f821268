#!/usr/bin/env python3
"""Time the generation of source for long functions of several kinds, and print a Markdown table."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ARGUMENTS = "{coder.typeof(0, [Inf 1]), coder.typeof(0, [Inf 1]), 0}"

# The lines that each kind of function repeats. `@` stands for the number of the repeat, and `#` for an earlier one.
KINDS = {
    "array statements": "x = x .* y + @;\ny = sin(y) - x / @;\nx(2:end) = x(2:end) + x(1:end - 1);\ns = s + sum(y);",
    "loops": "for k = 1:numel(x)\nx(k) = x(k) * s + y(k) / @;\nend\nfor k = 2:numel(y)\ns = s + y(k - 1) * x(k);\nend",
    "branches": "if s > @\ns = s / 2 - x(1);\nelseif s < -@\nx = x + s;\nelse\ns = s * 3 + @;\nend",
    "early returns": "s = s * 3 - @;\nif s > x(1)\nreturn;\nend",
    "calls": "x = blend(x, y, @);\ns = clamp(s + x(1), @);",
    "variables": "a@ = x * @ + a#;\nb@ = s + max(a@);\nif b@ > b#\ns = s + a#(1);\nend",
    "one switch": "case @\nx = x + @;\ns = s + x(1);",
    "scalars that feed loops": "s = s * @ + 1;\nfor k = 1:numel(x), x(k) = x(k) + s; end",
    "growth": "x(end + 1) = s * x(# + 1);",
    "tables": "t@ = (1:20) .^ 2 + @;\ns = s + t@(mod(floor(s), 20) + 1);",
    "fields": "r.f@ = s * @ + r.f#;\nif r.f@ > 0\ns = s - r.f#;\nend",
    "one time loop": "x = x .* y + @;\ny(2:end) = y(1:end - 1) - s;\nif s > @\ns = max(x);\nend",
    "one parallel loop": "t@ = sin(t#) + y(k) * @;\nif t@ > s\nx(k) = x(k) + t@;\nend",
}
AROUND = {
    "one switch": "switch s\n{}end\n",
    "one time loop": "for step = 1:100\n{}end\n",
    "one parallel loop": "for k = 1:numel(x)\n{}end\n",
}
HELPERS = """
function x = blend(x, y, k)
x = (x + k * y) / norm(x);
end

function s = clamp(s, top)
if s > top
s = top;
end
end
"""


def function(kind: str, lines: int) -> str:
    repeats = range(1, lines // len(KINDS[kind].splitlines()) + 1)
    body = "".join(KINDS[kind].replace("@", str(k)).replace("#", str(k // 2)) + "\n" for k in repeats)
    start = "a0 = y; b0 = s; r.f0 = s; t0 = s;"
    return f"function [x, y, s] = long(x, y, s)\n{start}\n{AROUND.get(kind, '{}').format(body)}end\n{HELPERS}"


def measure(tool: Path, source: str) -> tuple[float, float]:
    """The seconds of processor time, and the peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "long.m").write_text(source)
        child = subprocess.Popen(
            [tool, "codegen", "long.m", "--args", ARGUMENTS], cwd=folder, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"mat2cuda fails, with wait status {status}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=HERE.parents[1] / "target/release/mat2cuda")
    parser.add_argument("--lines", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    args = parser.parse_args()
    print("| Kind |", *(f"{lines:,} lines |" for lines in args.lines))
    print("|---" * (len(args.lines) + 1) + "|")
    for kind in args.kinds:
        costs = (measure(args.tool.resolve(), function(kind, lines)) for lines in args.lines)
        print(f"| {kind} |", *(f"{seconds:.2f} s, {megabytes:.0f} MB |" for seconds, megabytes in costs), flush=True)


if __name__ == "__main__":
    main()
