"""The device arrays of CuPy, PyTorch, and any library that speaks DLPack."""

import ctypes
import math
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from .abi import (
    AFTER_POINTER,
    DEVICE,
    MAX_RANK,
    ONES,
    POINTER,
    Memory,
    Shape,
)

if TYPE_CHECKING:
    from .library import Library

DLPACK_CUDA = (2, 13)  # device and managed memory
DLPACK_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
LEGACY_STREAM = 1


class DlTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_size_t),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("rank", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
        ("manager", ctypes.c_void_p),
        ("deleter", ctypes.PYFUNCTYPE(None, ctypes.c_void_p)),
    )


CAPSULE_NAME = b"dltensor"
open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
is_unclaimed = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_IsValid", ctypes.pythonapi)
)
new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)


class Exported:
    """A device output on its way to `from_dlpack`, with its axes reversed: every library takes row-major order."""

    def __init__(self, library: "Library", memory: Memory, dtype: np.dtype[Any]) -> None:
        self.library, self.memory, self.dtype = library, memory, dtype
        self.capsule: Any = None

    def __del__(self) -> None:
        # A library that takes the tensor renames its capsule.
        if self.capsule is not None and is_unclaimed(self.capsule, CAPSULE_NAME):
            address = open_capsule(self.capsule, CAPSULE_NAME)
            DlTensor.from_address(address).deleter(address)

    def __dlpack_device__(self) -> tuple[int, int]:
        return DLPACK_CUDA[0], self.library.device

    def __dlpack__(self, **_options: Any) -> Any:
        memory, sizes = self.memory, (self.memory.shape + ONES)[:MAX_RANK]
        array = POINTER.pack(memory.data) + AFTER_POINTER.pack(
            memory.owner, b"", *sizes, DEVICE, self.dtype.itemsize, 0
        )
        tensor = self.library.table.to_dlpack(array, len(memory.shape), DLPACK_CODES[self.dtype.kind])
        if not tensor:
            raise MemoryError
        memory.owner = 0
        self.capsule = new_capsule(tensor, CAPSULE_NAME, None)
        return self.capsule


# Where an array's data is, and its layout: device number, dtype, shape, strides and the bytes in one unit of stride.
View = tuple[int, tuple[int, Any, Shape, Shape, int]]


class DlpackArrays:
    """Device arrays of any library. Its stream is unknown, so a call runs on the default one and waits."""

    asynchronous = 0

    def __init__(self, example: Any) -> None:
        self.namespace = example.__array_namespace__() if hasattr(example, "__array_namespace__") else None

    def stream(self) -> int:
        return 0

    def view(self, array: Any, kept: list[Any]) -> View:
        kept.append(array.__dlpack__(stream=LEGACY_STREAM))
        tensor = DlTensor.from_address(open_capsule(kept[-1], CAPSULE_NAME))
        names = {0: "int", 1: "uint", 2: "float", 5: "complex"}
        dtype = "bool" if tensor.code == DLPACK_CODES["b"] else f"{names.get(tensor.code, 'other')}{tensor.bits}"
        dtype += "" if tensor.lanes == 1 else f"x{tensor.lanes}"
        shape = tuple(tensor.shape[: tensor.rank]) if tensor.rank else ()
        row_major = tuple(math.prod(shape[d + 1 :]) for d in range(len(shape)))
        strides = tuple(tensor.strides[: tensor.rank]) if tensor.strides else row_major
        return tensor.data + tensor.byte_offset, (tensor.device_id, dtype, shape, strides, tensor.bits // 8)

    def wrap(self, library: "Library", memory: Memory, dtype: np.dtype[Any]) -> Any:
        if self.namespace is None:
            raise TypeError("Device results need the library of the device inputs to have __array_namespace__.")
        reversed_axes = tuple(reversed(range(len(memory.shape))))
        return self.namespace.permute_dims(self.namespace.from_dlpack(Exported(library, memory, dtype)), reversed_axes)


class TorchArrays(DlpackArrays):
    asynchronous = 1

    def __init__(self, _example: Any) -> None:
        self.torch = sys.modules["torch"]

    def stream(self) -> int:
        return int(self.torch.cuda.current_stream().cuda_stream)

    def view(self, array: Any, kept: list[Any]) -> View:
        if array.is_conj() or array.is_neg():
            kept.append(array := array.resolve_conj().resolve_neg())
        return array.data_ptr(), (array.get_device(), array.dtype, array.shape, array.stride(), array.element_size())

    def wrap(self, library: "Library", memory: Memory, dtype: np.dtype[Any]) -> Any:
        exported = Exported(library, memory, dtype)
        tensor = self.torch.from_dlpack(exported.__dlpack__())
        return tensor.permute(*reversed(range(tensor.ndim)))


class CupyArrays(DlpackArrays):
    """Read directly, which saves several microseconds an array over DLPack."""

    asynchronous = 1

    def __init__(self, _example: Any) -> None:
        cupy = sys.modules["cupy"]
        self.ndarray, self.current_stream = cupy.ndarray, cupy.cuda.get_current_stream
        self.pointer, self.unowned = cupy.cuda.MemoryPointer, cupy.cuda.UnownedMemory

    def stream(self) -> int:
        pointer: int = self.current_stream().ptr
        return pointer

    def view(self, array: Any, kept: list[Any]) -> View:
        data = array.data
        return data.ptr, (data.device_id, array.dtype, array.shape, array.strides, 1)

    def wrap(self, library: "Library", memory: Memory, dtype: np.dtype[Any]) -> Any:
        block = self.unowned(memory.data, math.prod(memory.shape) * dtype.itemsize, memory, library.device)
        return self.ndarray(memory.shape, dtype, self.pointer(block, 0), order="F")


known_arrays: dict[type, DlpackArrays] = {}
always_on_device: dict[type, DlpackArrays] = {}


def device_arrays(value: Any) -> DlpackArrays | None:
    """How to handle `value`, if it is an array on a CUDA device."""
    if not hasattr(value, "__dlpack_device__") or value.__dlpack_device__()[0] not in DLPACK_CUDA:
        return None
    kind = type(value)
    if kind not in known_arrays:
        packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
        if "cupy" in packages:
            known_arrays[kind] = always_on_device[kind] = CupyArrays(value)
        else:
            known_arrays[kind] = TorchArrays(value) if "torch" in packages else DlpackArrays(value)
    return known_arrays[kind]
