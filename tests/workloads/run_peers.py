"""Check each workload's peers against its expected.json, time them, and print CSV (see README.md)."""

import argparse
import functools
import json
import multiprocessing
import os
import re
import runpy
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import ours
import ratios

Call = Callable[..., Any]
Digest = list[dict[str, Any]]
CLASSES = {"float64": "double", "float32": "single", "complex128": "double", "complex64": "single"}
CACHES = ("TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH")
SETTINGS = {
    "JAX_ENABLE_X64": "1",
    "JAX_DEFAULT_MATMUL_PRECISION": "highest",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
    "TORCHINDUCTOR_COMPILE_THREADS": "1",
    "NUMBA_CUDA_ARRAY_INTERFACE_SYNC": "0",
    "NUMBA_CUDA_LOW_OCCUPANCY_WARNINGS": "0",
}
PREPARE_LIMIT_S = 120


def digest(output: np.ndarray) -> dict[str, Any]:
    """Class, size and checksum (as checksum.m) of one output."""
    x, p = output.ravel(order="F"), 1000003
    x = (np.concatenate([x.real, x.imag]) if np.iscomplexobj(x) else x).astype(np.float64)
    w = np.resize(618033 * (np.arange(1, p + 1) ** 2 % p) % p / p - 0.5, x.size)
    return {
        "class": CLASSES.get(output.dtype.name, output.dtype.name),
        "complex": np.iscomplexobj(output),
        "size": [*output.shape, 1, 1][: max(output.ndim, 2)],
        "checksum": [float(np.sum(w * x)), float(np.sqrt(np.sum(x * x)))],
    }


def error(found: Digest, expected: Digest) -> float:
    """The largest checksum difference relative to the output's norm; inf for a wrong class or size."""
    errors = []
    for f, e in zip(found, expected, strict=True):
        if any(f[key] != e[key] for key in ("class", "complex", "size")):
            return np.inf
        errors.append(np.abs(np.subtract(f["checksum"], e["checksum"])) / e["checksum"][1])
    return float(np.max(errors))


def transfers(peer: str) -> tuple[Call, Call, Call]:
    """The library's upload, wait and download functions. Numba kernels work on CuPy arrays."""
    if peer.startswith("jax"):
        import jax

        return jax.device_put, jax.block_until_ready, np.asarray
    if peer.startswith("torch"):
        import torch

        return lambda a: torch.from_numpy(a).cuda(), lambda _: torch.cuda.synchronize(), lambda t: t.cpu().numpy()
    import cupy

    vars(np).setdefault("row_stack", np.vstack)  # numba-cuda still uses this alias, which NumPy 2.5 removed
    return cupy.asarray, lambda _: cupy.cuda.runtime.deviceSynchronize(), cupy.asnumpy


@functools.cache
def load(folder: Path, peer: str, scale: str) -> tuple[Call, Call, Call]:
    """Three calls of one peer: on resident arrays, on host arrays, and for the digest of its outputs."""
    module = runpy.run_path(str(folder / "peers.py"))
    if peer in ours.ROWS:
        workload = ours.Workload(folder, peer, scale, module["inputs"](scale))
        return workload.resident, workload.on_host, lambda: [digest(x) for x in workload.outputs()]
    upload, wait, download = transfers(peer)
    fn = module["PEERS"][peer]()
    layout = np.transpose if module.get("TRANSPOSED") else np.asarray
    host = [np.ascontiguousarray(layout(a)) if isinstance(a, np.ndarray) else a for a in module["inputs"](scale)]

    def uploaded() -> list[Any]:
        return [upload(a) if isinstance(a, np.ndarray) else a for a in host]

    def on_host() -> list[np.ndarray]:
        return [np.asarray(x) if isinstance(x, float) else download(x) for x in fn(*uploaded())]

    resident = uploaded()
    wait([*resident, upload(np.zeros(1))])
    return lambda: wait(fn(*resident)), on_host, lambda: [digest(layout(x)) for x in on_host()]


def seconds(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def median_ms(call: Call) -> float:
    """Warm up for 0.1 s, then take the median of at least 5 calls and 0.4 s."""
    for least, duration in ((1, 0.1), (5, 0.4)):
        times: list[float] = []
        end = time.perf_counter() + duration
        while len(times) < least or time.perf_counter() < end:
            times.append(seconds(call))
    return 1e3 * statistics.median(times)


def prepare(folder: Path, peer: str, cache: str) -> tuple[float, dict[str, Digest]]:
    os.environ.update(SETTINGS | dict.fromkeys(CACHES, tempfile.mkdtemp(dir=cache)))
    first_call_s = seconds(load(folder, peer, "large")[0])
    return first_call_s, {scale: load(folder, peer, scale)[2]() for scale in ("small", "large")}


def measure(folder: Path, peer: str) -> tuple[float, float]:
    resident, on_host, _ = load(folder, peer, "large")
    return median_ms(resident), median_ms(on_host)


def memory(folder: Path, peer: str) -> tuple[int, int]:
    """The most device memory that the library's pool has held; for mat2cuda, also the size of inputs and outputs."""
    if peer in ours.ROWS:
        arrays = [*runpy.run_path(str(folder / "peers.py"))["inputs"]("large"), *load(folder, peer, "large")[1]()]
        return ours.peak_bytes(folder, peer), sum(np.asarray(a).nbytes for a in arrays)
    if peer.startswith("jax"):
        return sys.modules["jax"].devices()[0].memory_stats()["peak_bytes_in_use"], 0
    if peer.startswith("torch"):
        return sys.modules["torch"].cuda.max_memory_reserved(), 0
    return sys.modules["cupy"].get_default_memory_pool().total_bytes(), 0


def check(folder: Path, peer: str, digests: dict[str, Digest], record: bool) -> None:
    path = folder / "expected.json"
    expected = json.loads(path.read_text())
    for scale, found in digests.items():
        if record and scale not in expected:
            expected[scale] = found
            path.write_text(json.dumps(expected, indent=1) + "\n")
        difference = error(found, expected[scale])
        print(f"{folder.name} {peer} {scale}: error {difference:.1e}", file=sys.stderr)
        if not difference <= expected["tolerance"]:
            raise ValueError(f"{scale} gave {found}")


def run_batch(batch: list[tuple[Path, str]], cache: str, record: bool, rows: list[ratios.Row]) -> int:
    """Compile side by side, a fresh process each, then time one at a time. Returns the number of failures."""
    workers = [multiprocessing.get_context("spawn").Pool(1) for _ in batch]
    pending = [worker.apply_async(prepare, (*job, cache)) for worker, job in zip(workers, batch, strict=True)]
    deadline, failures = time.monotonic() + PREPARE_LIMIT_S, 0
    for worker, prepared in zip(workers, pending, strict=True):
        prepared.wait(max(deadline - time.monotonic(), 0))
        if not prepared.ready():
            worker.terminate()
    for worker, prepared, (folder, peer) in zip(workers, pending, batch, strict=True):
        try:
            first_call_s, digests = prepared.get(0)
            check(folder, peer, digests, record)
            resident_ms, host_ms = worker.apply(measure, (folder, peer))
            peak, array_bytes = worker.apply(memory, (folder, peer))
            figures = f"{resident_ms:.3f},{host_ms:.3f},{first_call_s:.2f},{peak / 1e6:.0f}"
            print(f"{folder.name},{peer},{figures}", flush=True)
            rows.append(ratios.Row(folder.name, peer, resident_ms, host_ms, array_bytes))
        except Exception as failure:  # noqa: BLE001 - one broken peer must not stop the others
            print(f"{folder.name} {peer} FAILED: {failure!r} {failure.__cause__ or ''}", file=sys.stderr)
            failures += 1
    for worker in workers:
        worker.terminate()
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    everyone = ["jax", "torch", "cupy", "numba", "mat2cuda"]
    parser.add_argument("--peers", nargs="+", default=everyone, help="patterns that match the start of a row's name")
    parser.add_argument("--jobs", type=int, default=1, help="how many peers compile at once")
    parser.add_argument("--record", action="store_true", help="fill a missing 'large' from the first peer")
    options = parser.parse_args()
    options.folders = [folder for folder in options.folders if folder.name != "__pycache__"]
    peers = {folder: [*runpy.run_path(str(folder / "peers.py"))["PEERS"], *ours.ROWS] for folder in options.folders}
    jobs = [(f, p) for pattern in options.peers for f in peers for p in peers[f] if re.match(pattern, p)]
    print("workload,peer,resident_ms,host_ms,first_call_s,peak_device_mb", flush=True)
    rows: list[ratios.Row] = []
    with tempfile.TemporaryDirectory() as cache:
        starts = range(0, len(jobs), options.jobs)
        failures = sum(run_batch(jobs[i : i + options.jobs], cache, options.record, rows) for i in starts)
    if own := [row for row in rows if row.peer in ours.ROWS]:
        print(ratios.table(own, [row for row in rows if row not in own], ours.fill_bytes_per_ms()), file=sys.stderr)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
