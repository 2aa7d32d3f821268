"""mat2cuda as a peer: each workload's unedited MATLAB, through `mat2cuda codegen --build python`."""

import functools
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

ROWS = {"mat2cuda": [], "mat2cuda-fast": ["--fast"], "mat2cuda-any-size": ["--any-size"]}


def mat2cuda(*words: str, folder: Path) -> None:
    tool = os.environ.get("MAT2CUDA", "mat2cuda")
    tool = os.path.abspath(tool) if os.sep in tool else tool
    done = subprocess.run([tool, *words], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"mat2cuda {words[0]} gave status {done.returncode}: {done.stderr[-2000:]}")


@functools.cache
def module(folder: Path, peer: str, scale: str) -> dict[str, Any]:
    """The generated module. With --any-size, the build for the large inputs also serves the small ones."""
    if scale != "large" and "--any-size" in ROWS[peer]:
        return module(folder, peer, "large")
    name, out = folder.name, tempfile.mkdtemp(dir=os.environ["CUDA_CACHE_PATH"])
    types = ["--args", f"{name}_inputs('{scale}')"]
    mat2cuda("codegen", f"{name}.m", *types, *ROWS[peer], "--build", "python", "-d", out, folder=folder)
    return runpy.run_path(f"{out}/{name}.py")


class Workload:
    """Builds on its first call, as the peers compile on theirs."""

    def __init__(self, folder: Path, peer: str, scale: str, inputs: tuple[Any, ...]) -> None:
        import cupy

        self.build = folder, peer, scale
        self.host = [np.asfortranarray(a) if isinstance(a, np.ndarray) else a for a in inputs]
        self.device = [cupy.asarray(a, order="F") if isinstance(a, np.ndarray) else a for a in self.host]
        self.like, self.wait = cupy.zeros(1), cupy.cuda.runtime.deviceSynchronize
        self.wait()

    @functools.cached_property
    def function(self) -> Any:
        return module(*self.build)[self.build[0].name]

    def resident(self) -> Any:
        outputs = self.function(*self.device, like=self.like)
        self.wait()
        return outputs

    def on_host(self) -> list[Any]:
        outputs = self.function(*self.host)
        return [np.asarray(x) for x in (outputs if isinstance(outputs, tuple) else [outputs])]

    def outputs(self) -> list[Any]:
        """Those of a call on the host, once the resident call is seen to agree with it."""
        found, resident = self.on_host(), self.resident()
        for host, other in zip(found, resident if isinstance(resident, tuple) else [resident], strict=True):
            device = other.get(order="F") if hasattr(other, "get") else other
            if not np.array_equal(host, device) and not np.allclose(host, device, rtol=1e-4, equal_nan=True):
                raise ValueError("a resident call and a host call gave different results")
        return found


def peak_bytes(folder: Path, peer: str) -> int:
    return int(module(folder, peer, "large")[f"{folder.name}_usage"]()["peak_device_bytes"])


def fill_bytes_per_ms() -> float:
    """The rate at which the card writes memory, as `mat2cuda profile` measures it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "twice.m").write_text("function y = twice(x)\ny = 2 * x;\n")
        try:
            mat2cuda("profile", "twice.m", "--test", "twice(ones(1000));", "--json", "card.json", folder=folder)
        except RuntimeError as failure:
            print(f"no floors: {failure}", file=sys.stderr)
            return np.nan
        return 1e6 * float(json.loads((folder / "card.json").read_text())["ceilings"]["fill_gb_per_s"])
