"""Calls a generated library from Python, through the entry point of rt/abi.h. The same for every program."""

import ctypes
import math
import struct
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

Shape = tuple[int, ...]
Extent = int | tuple[int, int]  # a size, or the least and the most

HOST, DEVICE, VALUE = 0, 1, 3
BAD_ARGUMENT = 2
MAX_RANK = 8
ONES = (1,) * MAX_RANK
ANY = (0, 2**31 - 1)
DLPACK_CUDA = (2, 13)  # device and managed memory
DLPACK_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
LEGACY_STREAM = 1
DEVICE_TRANSPOSE_BYTES = 1 << 18  # from here on, the device reorders a row-major array faster than NumPy

# An m2c_array in two parts, because the second is the same in every call with the same shapes.
POINTER = struct.Struct("P")
AFTER_POINTER = struct.Struct("P16s8iiiP")
RESULT = struct.Struct("PP16s8i16x")


class MatlabError(RuntimeError):
    """An error that the MATLAB code raised, a run-time check that failed, or a failure of the device."""

    def __init__(self, message: str, identifier: str = "", file: str = "", line: int = 0) -> None:
        super().__init__(f"{file}:{line}: {message}" if line else message)
        self.identifier, self.file, self.line = identifier, file, line


Printer = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_size_t)


def print_text(_context: int, file: int, text: int, length: int) -> None:
    (sys.stdout if file == 1 else sys.stderr).write(ctypes.string_at(text, length).decode(errors="replace"))


PRINTER = Printer(print_text)
PRINTER_ADDRESS = ctypes.cast(PRINTER, ctypes.c_void_p).value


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
        ("call", ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)),
        ("fetch", ctypes.c_void_p),
        ("release", ctypes.PYFUNCTYPE(None, ctypes.c_void_p)),
        ("reset", ctypes.CFUNCTYPE(None)),
        ("terminate", ctypes.CFUNCTYPE(None)),
        ("usage", ctypes.CFUNCTYPE(None, ctypes.POINTER(Usage))),
        ("set_numerics", ctypes.c_void_p),
        ("device", ctypes.CFUNCTYPE(ctypes.c_int32)),
        ("to_dlpack", ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_int32, ctypes.c_int32)),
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
    )


CAPSULE_NAME = b"dltensor"
open_capsule = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)


class Exported:
    """A device output on its way to `from_dlpack`, with its axes reversed: every library takes row-major order."""

    def __init__(self, library: "Library", memory: Memory, dtype: np.dtype[Any]) -> None:
        self.library, self.memory, self.dtype = library, memory, dtype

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
        return new_capsule(tensor, CAPSULE_NAME, None)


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
        tensor = self.torch.from_dlpack(Exported(library, memory, dtype).__dlpack__())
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


def device_arrays(value: Any) -> DlpackArrays | None:
    """How to handle `value`, if it is an array on a CUDA device."""
    kind = type(value)
    arrays = known_arrays.get(kind)
    if type(arrays) is CupyArrays:
        return arrays
    if not hasattr(value, "__dlpack_device__") or value.__dlpack_device__()[0] not in DLPACK_CUDA:
        return None
    if arrays is None:
        packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
        chosen = CupyArrays if "cupy" in packages else TorchArrays if "torch" in packages else DlpackArrays
        arrays = known_arrays[kind] = chosen(value)
    return arrays


class Frame:
    """One call's input leaves, and what has to live until it returns."""

    __slots__ = ("arrays", "exact", "kept", "leaves", "library")

    def __init__(self, library: "Library", exact: bool) -> None:
        self.library, self.exact = library, exact
        self.leaves: list[bytes] = []
        self.kept: list[Any] = []
        self.arrays: DlpackArrays | None = None


class Node:
    """The type of an argument or a result."""

    def put(self, value: Any, frame: Frame, path: str) -> None:
        """Adds the leaves of `value` to the frame. This base class is a constant that cannot be compared."""

    def take(self, results: list[Memory], frame: Frame) -> Any:
        """Makes a value from the last results."""
        raise NotImplementedError

    def places(self) -> list[int]:
        """Where each leaf of a result goes when the caller works on the device."""
        raise NotImplementedError


class Array(Node):
    def __init__(self, dtype: str, extents: Sequence[Extent], constant: str | None = None) -> None:
        self.dtype = np.dtype(dtype)
        self.extents = [(extent, extent) if isinstance(extent, int) else extent for extent in extents]
        self.constant = None if constant is None else bytes.fromhex(constant)
        self.number = {"f": float, "c": complex, "b": bool}.get(self.dtype.kind, int)
        self.takes_float = dtype == "float64" and constant is None and self.admits((1, 1))
        self.layouts: dict[Any, tuple[bytes, Any]] = {}

    def admits(self, shape: Shape) -> bool:
        extents = self.extents + [(1, 1)] * (len(shape) - len(self.extents))
        return all(least <= size <= most for size, (least, most) in zip(shape + ONES, extents, strict=False))

    def fitted(self, shape: Shape, path: str) -> Shape:
        """The array's MATLAB size. One dimension is a row if a row fits, and otherwise a column."""
        for size in [(1, *shape), (*shape, 1)] if len(shape) == 1 else [shape]:
            if self.admits(size):
                return (size + ONES)[:MAX_RANK]
        texts = (
            str(most) if least == most else ":Inf" if most == ANY[1] else f":{most}" for least, most in self.extents
        )
        raise ValueError(f"Input '{path}' must be {'x'.join(texts)}, not {'x'.join(map(str, shape or (1, 1)))}.")

    def check_dtype(self, dtype: Any, path: str) -> None:
        if (name := str(dtype).removeprefix("torch.")) != self.dtype.name:
            raise TypeError(f"Input '{path}' must be {self.dtype}, not {name}.")

    def describe(self, layout: Any, place: int, frame: Frame, path: str) -> tuple[bytes, Any]:
        """Checks a layout once, and packs it."""
        device, dtype, shape, strides, unit = layout
        self.check_dtype(dtype, path)
        sizes = self.fitted(tuple(shape), path)
        if place == DEVICE and device != frame.library.device:
            raise ValueError(f"Input '{path}' is on device {device}, but this code runs on {frame.library.device}.")
        if any(stride * unit % self.dtype.itemsize for stride in strides):
            raise ValueError(f"Input '{path}' has strides that are not whole elements. Pass a copy.")
        steps = [stride * unit // self.dtype.itemsize for stride in strides] * (2 if len(shape) == 1 else 1)
        dense = 0 in sizes or all(
            sizes[d] == 1 or step == math.prod(sizes[:d]) for d, step in enumerate(steps[:MAX_RANK])
        )
        table = None if dense else (ctypes.c_int64 * MAX_RANK)(*steps[:MAX_RANK])
        if len(self.layouts) > 1000:
            self.layouts.clear()
        packed = AFTER_POINTER.pack(0, b"", *sizes, place, 0, 0 if table is None else ctypes.addressof(table))
        self.layouts[layout] = packed, table
        return packed, table

    def put(self, value: Any, frame: Frame, path: str) -> None:
        if type(value) is float and self.takes_float:
            frame.leaves.append(DOUBLE.pack(value) + AFTER_VALUE)
        elif isinstance(value, (np.ndarray, np.generic, int, float, complex)):
            self.put_host(self.as_numpy(value, frame, path), frame, path)
        elif self.constant is None and (arrays := device_arrays(value)):
            if frame.arrays is None:
                frame.arrays = arrays
            elif type(frame.arrays) is not type(arrays):
                raise TypeError(f"Input '{path}' is from another library than the other device arrays.")
            pointer, layout = arrays.view(value, frame.kept)
            described = self.layouts.get(layout) or self.describe(layout, DEVICE, frame, path)
            frame.leaves.append(POINTER.pack(pointer) + described[0])
            frame.kept.append(described)
        elif hasattr(value, "__array__"):
            self.put_host(np.asarray(value), frame, path)
        else:
            raise TypeError(f"Input '{path}' must be a {self.dtype} array or a number, not {type(value).__name__}.")

    def as_numpy(self, value: Any, frame: Frame, path: str) -> Any:
        """Python's numbers, and NumPy's integers, take the input's dtype if it can hold them."""
        if isinstance(value, (np.ndarray, np.inexact, np.bool_)) or (frame.exact and isinstance(value, np.generic)):
            return np.asarray(value)
        if frame.exact:
            return np.asarray(value, np.float64 if type(value) is int else None)
        if not isinstance(value, (int, float, complex, np.integer)):
            return np.asarray(value)
        if self.number is int:
            limits = np.iinfo(self.dtype)
            fits = not isinstance(value, complex) and limits.min <= value <= limits.max and value == int(value)
        else:
            fits = isinstance(value, bool) if self.number is bool else self.number is complex or value.imag == 0
        if not fits:
            raise TypeError(f"Input '{path}' must be {self.dtype}, which cannot hold {value!r}.")
        return np.asarray(value.real if self.number is float else value, self.dtype)

    def put_host(self, array: Any, frame: Frame, path: str) -> None:
        large = array.nbytes >= DEVICE_TRANSPOSE_BYTES and frame.library.table.on_gpu and self.constant is None
        if not (array.flags.f_contiguous or (large and array.flags.c_contiguous)):
            array = np.asfortranarray(array)
        layout = (-1, array.dtype, array.shape, array.strides, 1)
        described = self.layouts.get(layout) or self.describe(layout, HOST, frame, path)
        if self.constant is not None:
            if array.tobytes("F") != self.constant:
                raise ValueError(f"Input '{path}' must be the constant that the code was generated for.")
        elif array.ndim == 0:
            frame.leaves.append(bytes(16) + array.tobytes().ljust(16, b"\0") + AFTER_VALUE)
        else:
            frame.leaves.append(POINTER.pack(array.ctypes.data) + described[0])
            frame.kept += array, described

    def take(self, results: list[Memory], frame: Frame) -> Any:
        memory = results.pop()
        if frame.arrays and memory.owner:
            array = frame.arrays.wrap(frame.library, memory, self.dtype)
        else:
            array = memory.on_host(self.dtype)
        return array.item() if memory.shape == (1, 1) else array

    def places(self) -> list[int]:
        return [DEVICE]


DOUBLE = struct.Struct("16xd8x")
AFTER_VALUE = struct.pack("8iiiP", *ONES, VALUE, 0, 0)


class Text(Array):
    """Characters: a str for one row, and a list of them for several."""

    def __init__(self, extents: Sequence[Extent], constant: str | None = None) -> None:
        super().__init__("uint16", extents, constant)

    def put(self, value: Any, frame: Frame, path: str) -> None:
        rows = [value] if isinstance(value, str) else value
        if not isinstance(rows, (list, tuple)) or not all(isinstance(row, str) for row in rows):
            raise TypeError(f"Input '{path}' must be a str, not {type(value).__name__}.")
        units = [np.frombuffer(row.encode("utf-16-le", "surrogatepass"), np.uint16) for row in rows]
        if len({len(row) for row in units}) > 1:
            raise ValueError(f"The rows of input '{path}' must have one length.")
        null = not any(rows) and self.admits((0, 0))
        self.put_host(np.zeros((0, 0), np.uint16) if null else np.array(units, np.uint16), frame, path)

    def take(self, results: list[Memory], frame: Frame) -> Any:
        rows = [row.tobytes("F").decode("utf-16-le", "surrogatepass") for row in results.pop().on_host(self.dtype)]
        return rows if len(rows) > 1 else "".join(rows)

    def places(self) -> list[int]:
        return [HOST]


def check_fields(value: Any, fields: Mapping[str, Node], path: str) -> None:
    if not isinstance(value, Mapping):
        raise TypeError(f"Input '{path}' must be a dict, not {type(value).__name__}.")
    if value.keys() != fields.keys():
        raise ValueError(f"Input '{path}' must have the keys {list(fields)}, not {list(value)}.")


def check_list(value: Any, path: str) -> None:
    if not isinstance(value, (list, tuple)):
        raise TypeError(f"Input '{path}' must be a list, not {type(value).__name__}.")


class Struct(Node):
    def __init__(self, fields: dict[str, Node]) -> None:
        self.fields = fields

    def put(self, value: Any, frame: Frame, path: str) -> None:
        check_fields(value, self.fields, path)
        for name, field in self.fields.items():
            field.put(value[name], frame, f"{path}.{name}")

    def take(self, results: list[Memory], frame: Frame) -> Any:
        return {name: field.take(results, frame) for name, field in self.fields.items()}

    def places(self) -> list[int]:
        return [place for field in self.fields.values() for place in field.places()]


class List(Node):
    """A cell array or a struct array of fixed size: a flat list, in column-major order."""

    def __init__(self, items: list[Node]) -> None:
        self.items = items

    def put(self, value: Any, frame: Frame, path: str) -> None:
        check_list(value, path)
        if len(value) != len(self.items):
            raise ValueError(f"Input '{path}' must have {len(self.items)} items, not {len(value)}.")
        for index, item in enumerate(self.items):
            item.put(value[index], frame, f"{path}[{index}]")

    def take(self, results: list[Memory], frame: Frame) -> Any:
        return [item.take(results, frame) for item in self.items]

    def places(self) -> list[int]:
        return [place for item in self.items for place in item.places()]


class Records(Node):
    """A struct array with scalar fields: a flat list of dicts, in column-major order."""

    def __init__(self, fields: dict[str, Array]) -> None:
        self.fields = fields

    def put(self, value: Any, frame: Frame, path: str) -> None:
        check_list(value, path)
        for index, record in enumerate(value):
            check_fields(record, self.fields, f"{path}[{index}]")
        for name, field in self.fields.items():
            inner = f"{path}.{name}"
            items = (np.uint16(ord(record[name])) if isinstance(field, Text) else record[name] for record in value)
            scalars = [field.as_numpy(item, frame, inner) for item in items]
            for scalar in scalars:
                field.check_dtype(scalar.dtype, inner)
            column = np.array([scalar.item() for scalar in scalars], field.dtype)
            largest = [most for _, most in field.extents]
            field.put_host(
                column.reshape(largest, order="F") if column.size == math.prod(largest) else column, frame, inner
            )

    def take(self, results: list[Memory], frame: Frame) -> Any:
        columns = []
        for field in self.fields.values():
            column = results.pop().on_host(field.dtype).ravel("F").tolist()
            columns.append([chr(unit) for unit in column] if isinstance(field, Text) else column)
        return [dict(zip(self.fields, record, strict=True)) for record in zip(*columns, strict=True)]

    def places(self) -> list[int]:
        return [HOST] * len(self.fields)


class Signature:
    def __init__(self, inputs: list[tuple[str, Node]], outputs: list[Node]) -> None:
        self.inputs, self.outputs = inputs, outputs
        places = [place for output in outputs for place in output.places()]
        self.results = ctypes.c_char * (RESULT.size * len(places))
        self.to_host = bytes(RESULT.size * len(places))
        self.to_device = b"".join(POINTER.pack(0) + AFTER_POINTER.pack(0, b"", *ONES, place, 0, 0) for place in places)


class Library:
    def __init__(self, path: str, name: str, signatures: list[Signature]) -> None:
        self.name, self.signatures = name, signatures
        program = ctypes.CDLL(path)[f"{name}_program"]
        program.restype = ctypes.POINTER(Table)
        self.table = program().contents
        self.run, self.release = self.table.call, self.table.release
        self.known_device: int | None = None

    @property
    def device(self) -> int:
        if self.known_device is None:
            self.known_device = int(self.table.device())
        return self.known_device

    def usage(self) -> dict[str, int]:
        counts = Usage()
        self.table.usage(counts)
        return {name: getattr(counts, name) for name in Usage.NAMES.split()}

    def choose(self, arguments: Sequence[Any], nargout: int | None) -> tuple[int, Frame]:
        """The signature that fits: with the most outputs unless `nargout` says, and converting numbers only if it must."""
        fitting = [
            (len(signature.outputs) * (-1 if nargout is None else 1), number)
            for number, signature in enumerate(self.signatures)
            if len(signature.inputs) == len(arguments) and len(signature.outputs) >= (nargout or 0)
        ]
        refusal: Exception | None = None
        for exact in (True, False):
            refusal = None
            for _, number in sorted(fitting):
                frame = Frame(self, exact)
                try:
                    for (name, node), value in zip(self.signatures[number].inputs, arguments, strict=True):
                        node.put(value, frame, name)
                except (TypeError, ValueError) as error:
                    refusal = refusal or error
                else:
                    return number, frame
        outputs = "" if nargout is None else f" and {nargout} outputs"
        raise refusal or TypeError(f"{self.name} was not generated for {len(arguments)} inputs{outputs}.")

    def call(self, arguments: Sequence[Any], nargout: int | None, like: Any) -> Any:
        signature = self.signatures[0]
        if len(self.signatures) == 1 and nargout is None and len(arguments) == len(signature.inputs):
            number, frame = 0, Frame(self, False)
            for (name, node), value in zip(signature.inputs, arguments, strict=True):
                node.put(value, frame, name)
        else:
            number, frame = self.choose(arguments, nargout)
            signature = self.signatures[number]
        arrays = frame.arrays = frame.arrays or (None if like is None else device_arrays(like))
        outputs = signature.results.from_buffer_copy(signature.to_device if arrays else signature.to_host)
        asynchronous, stream = (arrays.asynchronous, arrays.stream()) if arrays else (0, 0)
        record = CallRecord(
            number, asynchronous, b"".join(frame.leaves), ctypes.addressof(outputs), stream, PRINTER_ADDRESS
        )
        if status := self.run(ctypes.addressof(record)):
            message = record.message.decode(errors="replace")
            if status == BAD_ARGUMENT:
                raise ValueError(message)
            raise MatlabError(message, record.identifier.decode(), record.file.decode(errors="replace"), record.line)
        results = [Memory(self.release, fields) for fields in RESULT.iter_unpack(outputs)]
        results.reverse()
        values = [output.take(results, frame) for output in signature.outputs[:nargout]]
        return values[0] if len(values) == 1 else tuple(values) or None
