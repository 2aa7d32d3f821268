"""rt/abi.h, for ctypes."""

import ctypes
import struct
import sys
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

Shape = tuple[int, ...]

HOST, DEVICE, VALUE = 0, 1, 3
BAD_ARGUMENT = 2
MAX_RANK = 8
ONES = (1,) * MAX_RANK

# An m2c_array in two parts, because the second is the same in every call with the same shapes.
POINTER = struct.Struct("P")
AFTER_POINTER = struct.Struct("P16s8iiiP")
RESULT = struct.Struct("PP16s8i16x")
# The same for a scalar, which is passed in the structure itself.
DOUBLE = struct.Struct("16xd8x")
VALUE_BYTES = struct.Struct("16x16s")
AFTER_VALUE = struct.pack("8iiiP", *ONES, VALUE, 0, 0)

Printer = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_size_t)


def print_text(_context: int, file: int, text: int, length: int) -> None:
    (sys.stdout if file == 1 else sys.stderr).write(ctypes.string_at(text, length).decode(errors="replace"))


PRINTER = Printer(print_text)
PRINTER_ADDRESS = ctypes.cast(PRINTER, ctypes.c_void_p).value

ThreadTest = ctypes.CFUNCTYPE(ctypes.c_int32)
IS_ONLY_THREAD = ThreadTest(lambda count=threading.active_count: count() == 1)
# The library keeps it, and may outlive this module.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(IS_ONLY_THREAD))


class CallRecord(ctypes.Structure):
    _fields_ = (
        ("signature", ctypes.c_int32),
        ("asynchronous", ctypes.c_int32),
        ("inputs", ctypes.c_char_p),
        ("outputs", ctypes.c_void_p),
        ("stream", ctypes.c_void_p),
        ("print", ctypes.c_void_p),
        ("print_context", ctypes.c_void_p),
        ("message", ctypes.c_char_p),
        ("identifier", ctypes.c_char_p),
        ("file", ctypes.c_char_p),
        ("line", ctypes.c_int32),
        ("column", ctypes.c_int32),
    )


class Usage(ctypes.Structure):
    NAMES = "launches uploads uploaded_bytes downloads downloaded_bytes allocations device_bytes peak_device_bytes"
    _fields_ = tuple((name, ctypes.c_uint64) for name in NAMES.split())


class Table(ctypes.Structure):
    _fields_ = (
        ("abi_version", ctypes.c_int32),
        ("on_gpu", ctypes.c_int32),
        ("call", ctypes.c_void_p),
        ("fetch", ctypes.c_void_p),
        ("release", ctypes.PYFUNCTYPE(None, ctypes.c_void_p)),
        ("reset", ctypes.CFUNCTYPE(None)),
        ("terminate", ctypes.CFUNCTYPE(None)),
        ("usage", ctypes.CFUNCTYPE(None, ctypes.POINTER(Usage))),
        ("set_numerics", ctypes.c_void_p),
        ("device", ctypes.CFUNCTYPE(ctypes.c_int32)),
        ("to_dlpack", ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int32, ctypes.c_int32)),
        ("set_thread_test", ctypes.CFUNCTYPE(None, ThreadTest)),
        ("call_early", ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)),
    )


class Memory:
    """An output's memory, which goes back to the library's pool when the last array that uses it is dropped."""

    __slots__ = ("__array_interface__", "data", "owner", "release", "shape", "value")
    __array_interface__: dict[str, Any]

    def __init__(self, release: Callable[[int], None], fields: tuple[Any, ...]) -> None:
        self.release, self.data, self.owner, self.value = release, fields[0], fields[1], fields[2]
        self.shape: Shape = fields[3:5] if fields[5:] == ONES[2:] else trimmed(fields[3:])

    def __del__(self) -> None:
        if self.owner:
            self.release(self.owner)

    def on_host(self, dtype: np.dtype[Any]) -> Any:
        if not self.owner:
            return np.frombuffer(self.value, dtype, 1).reshape(1, 1)
        self.__array_interface__ = {"data": (self.data, False), "shape": self.shape[::-1], "typestr": dtype.str}
        return np.asarray(self).T


def trimmed(shape: Shape) -> Shape:
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape
