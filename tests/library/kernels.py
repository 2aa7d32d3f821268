"""Finds which built-ins run inside a kernel.

Each call in the library cases is put in a loop that varies its inputs. The functions of a call count when the
compiler makes that loop a kernel.
"""

import re
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CALL = re.compile(r"^(?:r\.\w+|\[(r\.[^\]]*)\]) = (.*?);(?:  %.*)?$", re.MULTILINE)
NAME = re.compile(r"(?<![\w.'@])[A-Za-z][\w.]*\w")
# The remarks on the loop itself, not on the statements in it.
LOOP_REMARKS = re.compile(r"^probe\.m:3:5: .*\n((?: .*\n)*)", re.MULTILINE)
TRIPS = 101
LIBRARY = HERE.parents[1] / "core" / "library"
FUNCTIONS = {
    ".".join(file.relative_to(LIBRARY / "m").with_suffix("").parts[1:]).replace("+", "")
    for file in LIBRARY.glob("m/**/*.m")
}


def probe(inputs: list[str], call: re.Match[str]) -> str:
    """A loop around the call, whose arrays differ from trip to trip; its scalars do when it has no arrays."""
    used = [name for name in inputs if re.search(rf"(?<![\w.]){name}\b", call[2])]
    scalars_only = " && ".join(f"isscalar({name}_)" for name in used)
    copies = "".join(f"{name} = varied({name}_, mask(trip), {scalars_only}); " for name in used)
    outputs = [f"out{k}" for k in range(len((call[1] or "").split(",")))]
    total = " + ".join(f"sum(abs(double({name}(:))))" for name in outputs)
    body = f"{copies}[{', '.join(outputs)}] = {call[2]}; sums(trip) = {total} + mask(trip);"
    return f"for trip = 1:{TRIPS}, {body} end, r = r + sums;"


def add_kernel_functions(case: Path, tool: str, found: set[str]) -> None:
    text = (case / f"{case.name}.m").read_text()
    inputs = text[text.index("(") + 1 : text.index(")")].split(", ")
    assigned = re.findall(r"^\[?([^r%\s][\w, ]*|r\w+)\]? = ", text, re.MULTILINE)
    locals_ = {name for names in assigned for name in names.split(", ")}
    calls = [call for call in CALL.finditer(text) if not locals_ & set(re.findall(r"\w+", call[2]))]
    script = (case / f"{case.name}_test.m").read_text().split(f"r = {case.name}(")[0]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "probe_test.m").write_text(f"{script}probe(true(1, {TRIPS}), {', '.join(inputs)});\n")
        for call in calls:
            names = set(NAME.findall(call[2])) & FUNCTIONS
            if names <= found:
                continue
            Path(scratch, "probe.m").write_text(
                f"function r = probe(mask, {', '.join(f'{name}_' for name in inputs)})\n"
                f"r = 0; sums = zeros(1, {TRIPS});\n{probe(inputs, call)}\nend\n"
                "function x = varied(x, same, scalarsOnly)\n"
                "if scalarsOnly, x = m2c.select(same, x, x + 1); end\n"
                "if ~isscalar(x), x = m2c.select(same, x, flip(x)); end\nend\n"
            )
            command = [tool, "codegen", "probe.m", "--test", "probe_test.m", "--all-kernels"]
            remarks = subprocess.run(command, cwd=scratch, check=False, capture_output=True, text=True).stderr
            said = "".join(LOOP_REMARKS.findall(remarks))
            if " kernel: " in said and " serial: " not in said and " host: on the host" not in said:
                found |= names
