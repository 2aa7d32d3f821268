"""Calls the generated modules with NumPy arrays and, on a GPU, with those of CuPy, PyTorch and JAX."""

import contextlib
import io
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import blend as package
import numpy as np
from deposit import balance, deposit
from graded import graded
from runs import runs
from survey import survey, survey_reset

blend = package.blend
A = np.arange(120000.0).reshape(300, 400)
PICK = np.array([1.0, 2.0])
OPTIONS = {"gain": 2, "limit": 1.0, "label": "hé"}
Z = np.array([3 + 4j, 0.5, -2j], np.complex64)


def refused(kind: type[Exception], words: str, *arguments: Any) -> None:
    try:
        blend(*arguments)
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


def on_host() -> None:
    assert blend.__doc__ and "weighted mean" in blend.__doc__
    results = [blend(a, -A, 0.25, PICK) for a in (A, np.asfortranarray(A), np.repeat(A, 2, 1)[:, ::2])]
    blend(A, A, 1, 1)
    for y, total in results:
        assert y.flags.f_contiguous and np.array_equal(y, -0.5 * A) and total == -200
    assert np.array_equal(blend(A, A, 1, 1, nargout=1), A)
    refused(TypeError, "'a' must be float64, not float32", A.astype(np.float32), A, 1, 1)
    refused(ValueError, "'b' must be 300x400, not 400x300", A, A.T, 1, 1)
    refused(package.MatlabError, "blend.m:4", A, A, 1, 0)


def structs_text_and_state() -> None:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        kept, report = survey(Z, OPTIONS)
        assert survey(Z[:0], OPTIONS)[1]["calls"] == 2
        survey_reset()
        assert survey(Z[:1], OPTIONS) == (6 + 8j, {"calls": 1, "label": "hé!", "large": True})
    assert printed.getvalue() == "hé: 2\nhé: 0\nhé: 1\n"
    assert kept.dtype == np.complex64 and kept.tolist() == [[6 + 8j], [-4j]]
    assert report["large"].tolist() == [[True], [False], [True]]


def lists_of_any_length() -> None:
    pieces, found, _ = runs(np.array([1.0, 2.0, 0.0, 0.0, 5.0]))
    assert pieces[0].tolist() == [[1, 2]] and pieces[1].shape == (0, 0) and pieces[2] == 5
    assert found == [{"first": 1, "parts": [1, 2]}, {"first": 5, "parts": [5]}]


def classes_that_depend_on_the_call() -> None:
    x = np.array([1.0, 3.0])
    assert [graded(x, limit)[0].dtype for limit in (2, 0, -1)] == [np.bool_, np.float32, np.float64]
    assert graded(x, -1)[0].tolist() == [[1 / 3], [1]] and graded(x[:1], 2)[1].shape == (0, 0)


def two_entry_points() -> None:
    assert balance.__doc__ and "by weight" in balance.__doc__
    assert deposit(np.ones((100, 200))).sum() == 40000
    total, shares = balance(np.array([1.0, 3.0]))
    assert total == 20000 and shares.tolist() == [[5000, 15000]]


def on_device(upload: Callable[[Any], Any], download: Callable[[Any], Any]) -> None:
    a, fortran = upload(A), upload(np.ascontiguousarray(-A.T)).T
    y, total = blend(a, fortran, 0.25, upload(PICK))
    again = blend(y, y, 1, PICK)[0]
    assert type(y) is type(a) and total == -200
    assert np.array_equal(download(y), -0.5 * A) and np.array_equal(download(again), -0.5 * A)
    assert np.array_equal(download(blend(A, A, 1, 1, like=a)[0]), A)
    kept, report = survey(upload(Z), OPTIONS)
    assert download(kept).tolist() == [[6 + 8j], [-4j]] and download(report["large"]).sum() == 2
    refused(TypeError, "'a' must be float64, not float32", upload(A.astype(np.float32)), a, 1, 1)
    refused(package.MatlabError, "blend.m:4", a, a, 1, 0)
    before = package.blend_usage()
    times = []
    for _ in range(1000):
        start = time.perf_counter()
        y = blend(fortran, fortran, 1.0, 1.0)[0]
        times.append(time.perf_counter() - start)
        download(y)  # JAX holds a result until its queued work is done
    assert package.blend_usage()["allocations"] <= before["allocations"] + 8
    print(f"{type(a).__module__}: {1e6 * statistics.median(times):.0f} microseconds a resident call")


def with_gpu_libraries() -> None:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import cupy
    import jax
    import torch

    on_device(cupy.asarray, cupy.asnumpy)
    with cupy.cuda.Stream(non_blocking=True):
        on_device(cupy.asarray, cupy.asnumpy)
    on_device(lambda a: torch.from_numpy(a).cuda(), lambda t: t.cpu().numpy())
    jax.config.update("jax_enable_x64", True)
    on_device(jax.device_put, np.asarray)


on_host()
structs_text_and_state()
lists_of_any_length()
classes_that_depend_on_the_call()
two_entry_points()
if sys.argv[1] == "gpu":
    with_gpu_libraries()
print("the Python caller passed")
