"""The types of arguments and results, which turn Python's values into leaves and back."""

import ctypes
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .abi import (
    AFTER_POINTER,
    AFTER_VALUE,
    DEVICE,
    DOUBLE,
    HOST,
    MAX_RANK,
    ONES,
    POINTER,
    VALUE_BYTES,
    Memory,
    Shape,
)
from .devices import DlpackArrays, always_on_device, device_arrays

if TYPE_CHECKING:
    from .library import Library

Extent = int | tuple[int, int]  # a size, or the least and the most

ANY = (0, 2**31 - 1)
DEVICE_TRANSPOSE_BYTES = 1 << 18  # from here on, the device reorders a row-major array faster than NumPy
HOST_KINDS = {np.ndarray, np.float64, np.float32, float, int, bool}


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
        self.takes_scalar = constant is None and self.admits((1, 1))
        self.takes_float = self.takes_scalar and dtype == "float64"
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
        kind = type(value)
        if self.takes_float and (kind is float or (kind is int and abs(value) <= 2**53)):
            frame.leaves.append(DOUBLE.pack(value) + AFTER_VALUE)
        elif (
            arrays := always_on_device.get(kind) or (kind not in HOST_KINDS and device_arrays(value))
        ) and self.constant is None:
            if frame.arrays is None:
                frame.arrays = arrays
            elif type(frame.arrays) is not type(arrays):
                raise TypeError(f"Input '{path}' is from another library than the other device arrays.")
            pointer, layout = arrays.view(value, frame.kept)
            described = self.layouts.get(layout) or self.describe(layout, DEVICE, frame, path)
            frame.leaves.append(POINTER.pack(pointer) + described[0])
            frame.kept.append(described)
        elif isinstance(value, np.generic) and value.dtype == self.dtype and self.takes_scalar:
            frame.leaves.append(VALUE_BYTES.pack(value.tobytes()) + AFTER_VALUE)
        elif isinstance(value, (np.ndarray, np.generic, int, float, complex)):
            self.put_host(self.as_numpy(value, frame, path), frame, path)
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
            frame.leaves.append(VALUE_BYTES.pack(array.tobytes()) + AFTER_VALUE)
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


def code_units(text: str) -> Any:
    return np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16)


class Text(Array):
    """Characters: a str for one row, and a list of them for several."""

    def __init__(self, extents: Sequence[Extent], constant: str | None = None) -> None:
        super().__init__("uint16", extents, constant)

    def put(self, value: Any, frame: Frame, path: str) -> None:
        rows = [value] if isinstance(value, str) else value
        if not isinstance(rows, (list, tuple)) or not all(isinstance(row, str) for row in rows):
            raise TypeError(f"Input '{path}' must be a str, not {type(value).__name__}.")
        text = "".join(rows)
        units = code_units(text)
        # A character beyond the basic plane takes two units.
        widths = set(map(len, rows if len(units) == len(text) else map(code_units, rows)))
        if len(widths) > 1:
            raise ValueError(f"The rows of input '{path}' must have one length.")
        null = not any(rows) and self.admits((0, 0))
        self.put_host(units.reshape((0, 0) if null or not rows else (len(rows), widths.pop())), frame, path)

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
