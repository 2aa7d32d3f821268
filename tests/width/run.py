#!/usr/bin/env python3
"""Time whole programs against their floor and the CPU, and the library's families against CuPy (see README.md)."""

import argparse
import functools
import multiprocessing
import os
import re
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from families import FAMILIES, Member

HERE = Path(__file__).resolve().parent
CLASSES = {"float64": "double", "float32": "single", "uint8": "uint8"}
HELPERS = """function y = second(f)
[~, y] = f();
end
function x = by_columns(f, x)
for k = 1:size(x, 2)
    x(:, k) = f(x(:, k));
end
end
"""
LIMIT_S = 25
CPU_LIMIT_S = 3


@dataclass
class Job:
    """A function, and the folder that gets its arguments and its builds."""

    group: str
    name: str
    source: Path
    folder: Path
    member: Member | None = None

    @property
    def is_program(self) -> bool:
        return self.group in ("programs", "styles")

    def functions(self, on: str) -> tuple[Any, Any]:
        """The built function, and the one that frees its memory."""
        name = self.source.stem
        module = runpy.run_path(str(self.folder / on / f"{name}.py"))
        return module[name], module[f"{name}_terminate"]


def jobs_in(scratch: Path) -> list[Job]:
    programs = [folder / f"{folder.name}.m" for folder in sorted((HERE.parent / "cases/programs").glob("*/"))]
    jobs = [Job("programs", source.stem, source, scratch / source.stem) for source in programs]
    jobs += [Job("styles", source.stem, source, scratch / source.stem) for source in sorted(HERE.glob("styles/*.m"))]
    workloads = [peers.parent / f"{peers.parent.name}.m" for peers in sorted(HERE.parent.glob("workloads/*/peers.py"))]
    jobs += [Job("sizes", source.stem, source, scratch / source.stem) for source in workloads]
    for family, members in FAMILIES.items():
        for member in members:
            folder = scratch / re.sub(r"\W", "_", member.name)
            jobs.append(Job(family, member.name, folder / "member.m", folder, member))
    return jobs


def build(job: Job, options: argparse.Namespace) -> None:
    def mat2cuda(*words: str) -> None:
        subprocess.run([options.tool, *words], cwd=job.folder, check=True, capture_output=True, text=True, timeout=200)

    job.folder.mkdir(exist_ok=True)
    if member := job.member:
        names = ", ".join("abc"[: len(member.shapes)])
        job.source.write_text(f"function y = member({names})\ny = {member.matlab};\nend\n{HELPERS}")
        types = (f"coder.typeof({CLASSES[member.dtype]}(0), {list(shape)})" for shape in member.shapes)
        arguments = f"{{{', '.join(types)}}}"
    else:
        large = f"{job.name}_inputs('large')"
        inputs = f"cropped({large})" if job.group == "sizes" else f"realistic('{job.name}')"
        script = f"addpath('{HERE}', '{job.source.parent}'); args = {inputs}; save('args.mat', 'args', '-v6')"
        mat2cuda("run", "-e", script)
        arguments = "getfield(load('args.mat'), 'args')"
        if job.group == "sizes":
            mat2cuda("codegen", str(job.source), "--args", large, "--any-size", "--build", "python", "-d", "any")
    for on in ["gpu", "cpu"] if options.cpu and job.is_program else ["gpu"]:
        mat2cuda("codegen", str(job.source), "--args", arguments, "--build", "python", "--on", on, "-d", on)


def loaded(value: Any, array: Callable[[Any], Any]) -> Any:
    """A value of a MAT-file as the generated module takes it."""
    if value.dtype.names:
        return {name: loaded(value[name].item(), array) for name in value.dtype.names}
    if value.dtype.kind == "U":
        return value.item() if value.size == 1 else value.tolist()
    return value[0, 0] if value.size == 1 else array(value)


def size_in_bytes(value: Any) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, (list, tuple)) else None
    return sum(map(size_in_bytes, parts)) if parts is not None else getattr(value, "nbytes", 0)


def median_ms(call: Callable[[], Any], wait: Callable[[], Any] = lambda: None) -> float:
    """After two calls, the median of those that fit in 0.05 s; a call longer than half a second is not repeated."""
    times: list[float] = []
    while len(times) < 3 or sum(times[2:]) < 0.05:
        start = time.perf_counter()
        call()
        wait()
        times.append(time.perf_counter() - start)
        if len(times) > 1 and times[-1] > 0.5:
            break
    return 1e3 * statistics.median(times[2:] or times[-1:])


def arguments_of(job: Job, array: Callable[[Any], Any]) -> list[Any]:
    import scipy.io

    if job.member:
        import cupy

        scale = 255 if job.member.dtype == "uint8" else 1
        values = ((scale * (1 - cupy.random.rand(*shape[::-1]))).T for shape in job.member.shapes)
        return [value.astype(job.member.dtype) for value in values]
    # SciPy keeps logical arrays only in the mode that drops imaginary parts.
    plain, typed = (scipy.io.loadmat(job.folder / "args.mat", mat_dtype=mode)["args"].ravel() for mode in (False, True))
    return [loaded(a if np.iscomplexobj(a) else b, array) for a, b in zip(plain, typed, strict=True)]


@functools.cache
def copy_bytes_per_ms() -> float:
    import cupy

    a, b = cupy.ones(2**27), cupy.ones(2**27)
    return float(2 * a.nbytes / median_ms(lambda: cupy.copyto(b, a), cupy.cuda.runtime.deviceSynchronize))


def measure(job: Job, with_cpu: bool) -> list[float]:
    """The resident time and its floor; then the time of CuPy, of a build for any size, or from host to host."""
    import cupy
    import cupyx.scipy.ndimage
    import cupyx.scipy.signal

    cupy.random.seed(1)
    wait, like = cupy.cuda.runtime.deviceSynchronize, cupy.zeros(1)
    function, terminate = job.functions("gpu")
    resident = arguments_of(job, lambda a: cupy.asarray(a, order="F"))
    moved = size_in_bytes([resident, function(*resident, like=like)])
    times = [median_ms(lambda: function(*resident, like=like), wait), moved / copy_bytes_per_ms()]
    if job.member:
        names = dict(zip("abc", resident, strict=False), cp=cupy, nd=cupyx.scipy.ndimage, sg=cupyx.scipy.signal)
        peer = compile(job.member.cupy, job.name, "eval")
        times.append(median_ms(lambda: eval(peer, names), wait))
    elif job.group == "sizes":
        general, terminate_general = job.functions("any")
        times.append(median_ms(lambda: general(*resident, like=like), wait))
        terminate_general()
    elif with_cpu:
        times.append(median_ms(functools.partial(function, *arguments_of(job, np.asfortranarray))))
    terminate()
    return times


def measure_cpu(job: Job) -> float:
    return median_ms(functools.partial(job.functions("cpu")[0], *arguments_of(job, np.asfortranarray)))


def cpu_ms(job: Job) -> float:
    """Infinite if two calls take too long."""
    with multiprocessing.get_context("spawn").Pool(1) as worker:
        try:
            return worker.apply_async(measure_cpu, (job,)).get(CPU_LIMIT_S)
        except multiprocessing.TimeoutError:
            return np.inf


def row(job: Job, times: list[float]) -> str:
    ratio = [f"{times[-1] / times[2 if job.is_program else 0]:.2f}x"] if len(times) > 2 else []
    return "| " + " | ".join([job.name, *(f"{ms:.3g}" if ms < 100 else f"{ms:.0f}" for ms in times), *ratio]) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="picks rows by their group or name")
    parser.add_argument("--tool", default=os.environ.get("MAT2CUDA", "mat2cuda"))
    parser.add_argument("--cpu", action="store_true", help="also time each program's CPU build")
    options = parser.parse_args()
    failures, group = 0, ""
    with tempfile.TemporaryDirectory() as scratch:
        jobs = [job for job in jobs_in(Path(scratch)) if re.search(options.pattern, f"{job.group} {job.name}")]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            builds = [pool.submit(build, job, options) for job in jobs]
        # A process of its own lets a call that hangs be given up.
        worker = multiprocessing.get_context("spawn").Pool(1)
        for job, built in zip(jobs, builds, strict=True):
            if group != (group := job.group):
                print(f"\n{group}\n")
            try:
                built.result()
                times = worker.apply_async(measure, (job, options.cpu)).get(LIMIT_S)
                print(row(job, times + ([cpu_ms(job)] if options.cpu and job.is_program else [])), flush=True)
            except Exception as failure:  # noqa: BLE001 - one broken row must not stop the others
                print(f"{job.name} FAILED: {failure!r} {getattr(failure, 'stderr', '')[-600:]}", flush=True)
                failures += 1
                if isinstance(failure, multiprocessing.TimeoutError):
                    worker.terminate()
                    worker = multiprocessing.get_context("spawn").Pool(1)
        worker.terminate()
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
