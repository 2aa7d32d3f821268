#!/usr/bin/env python3
"""Write expected.txt for library cases by running them in GNU Octave.

Where Octave lacks a function or differs from MATLAB, the line of the entry point names what to evaluate instead:

    r.sum3 = sum(x, 'all');  % Octave: sum(x(:))

`Worked:` and `SciPy:` give a value in the same way, and say where it came from. A long one goes on the next line.
A line `% Octave packages: image signal` loads packages.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

REFERENCE = re.compile(r"^([^%\n]*?) = [^\n]*;\s+% (?:Octave|Worked|SciPy): (.*)$", re.MULTILINE)
PACKAGES = re.compile(r"^% Octave packages: (.*)$", re.MULTILINE)


def octave_output(case: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(case, Path(scratch, case.name)))
        entry = folder / f"{case.name}.m"
        text = entry.read_text()
        entry.write_text(REFERENCE.sub(r"\1 = \2;", text))
        loads = "".join(f"pkg load {names}; " for names in PACKAGES.findall(text))
        command = ["octave-cli", "-q", "--eval", f"warning off; {loads}{case.name}_test"]
        return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="+", type=Path, help="case folders")
    for case in parser.parse_args().cases:
        (case / "expected.txt").write_text(octave_output(case.resolve()))


if __name__ == "__main__":
    main()
