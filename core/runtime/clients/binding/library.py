"""A loaded library, and one call of it."""

import ctypes
import functools
from collections.abc import Sequence
from typing import Any

from .abi import (
    AFTER_POINTER,
    BAD_ARGUMENT,
    IS_ONLY_THREAD,
    ONES,
    POINTER,
    PRINTER_ADDRESS,
    RESULT,
    CallRecord,
    Memory,
    Table,
    Usage,
)
from .devices import always_on_device, device_arrays
from .nodes import Frame, Node


class MatlabError(RuntimeError):
    """An error that the MATLAB code raised, a run-time check that failed, or a failure of the device."""

    def __init__(self, message: str, identifier: str = "", file: str = "", line: int = 0) -> None:
        super().__init__(f"{file}:{line}: {message}" if line else message)
        self.identifier, self.file, self.line = identifier, file, line


class Call:
    """A call's C structures. They are reused, because making them takes longer than the rest of a call."""

    __slots__ = ("address", "frame", "hook", "hook_address", "nargout", "nodes", "outputs", "record", "values")
    frame: Frame
    nargout: int | None

    def __init__(self, number: int, signature: "Signature") -> None:
        self.nodes, self.outputs = signature.outputs, ctypes.create_string_buffer(len(signature.to_host))
        self.record = CallRecord(number, outputs=ctypes.addressof(self.outputs), print=PRINTER_ADDRESS)
        self.hook = ctypes.CFUNCTYPE(None)(self.take_early)
        self.address, self.hook_address = ctypes.addressof(self.record), ctypes.cast(self.hook, ctypes.c_void_p).value
        self.values: list[Any] | BaseException | None = None

    def take(self) -> list[Any]:
        frame = self.frame
        results = [Memory(frame.library.release, fields) for fields in RESULT.iter_unpack(self.outputs)]
        results.reverse()
        return [node.take(results, frame) for node in self.nodes[: self.nargout]]

    def take_early(self) -> None:
        """Runs while the GPU still works. An exception cannot pass through C, so it is kept."""
        try:
            self.values = self.take()
        except BaseException as error:  # noqa: BLE001
            self.values = error


class Signature:
    def __init__(self, inputs: list[tuple[str, Node]], outputs: list[Node]) -> None:
        self.inputs, self.outputs = inputs, outputs
        places = [place for output in outputs for place in output.places()]
        self.idle: list[Call] = []
        self.to_host = bytes(RESULT.size * len(places))
        self.to_device = b"".join(POINTER.pack(0) + AFTER_POINTER.pack(0, b"", *ONES, place, 0, 0) for place in places)


class Library:
    """One function of a library. Its signatures are the library's from number `first` on."""

    def __init__(self, path: str, library: str, name: str, first: int, signatures: list[Signature]) -> None:
        self.name, self.first, self.signatures = name, first, signatures
        program = ctypes.CDLL(path)[f"{library}_program"]
        program.restype = ctypes.POINTER(Table)
        self.table = program().contents
        self.table.set_thread_test(IS_ONLY_THREAD)
        self.run, self.release = self.table.call_early, self.table.release

    @functools.cached_property
    def device(self) -> int:
        return int(self.table.device())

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
            refusal, nearest = None, (-1, False)
            for _, number in sorted(fitting):
                frame = Frame(self, exact)
                try:
                    for (name, node), value in zip(self.signatures[number].inputs, arguments, strict=True):
                        node.put(value, frame, name)
                except (TypeError, ValueError) as error:
                    # The signature that came nearest gives the message: a wrong size is nearer than a wrong type.
                    if (reached := (len(frame.leaves), isinstance(error, ValueError))) > nearest:
                        refusal, nearest = error, reached
                else:
                    return number, frame
        outputs = "" if nargout is None else f" and {nargout} outputs"
        raise refusal or TypeError(f"{self.name} was not generated for {len(arguments)} inputs{outputs}.")

    def call(self, arguments: Sequence[Any], nargout: int | None, like: Any) -> Any:
        signature = self.signatures[0]
        if len(self.signatures) == 1 and nargout is None and len(arguments) == len(signature.inputs):
            number, frame = 0, Frame(self, False)
            for index, (name, node) in enumerate(signature.inputs):
                node.put(arguments[index], frame, name)
        else:
            number, frame = self.choose(arguments, nargout)
            signature = self.signatures[number]
        arrays = frame.arrays
        if arrays is None and like is not None:
            arrays = frame.arrays = always_on_device.get(type(like)) or device_arrays(like)
        try:
            call = signature.idle.pop()
        except IndexError:
            call = Call(self.first + number, signature)
        record, call.frame, call.nargout = call.record, frame, nargout
        record.inputs = b"".join(frame.leaves)
        if arrays is None:
            call.outputs.raw, record.asynchronous, record.stream = signature.to_host, 0, 0
        else:
            call.outputs.raw, record.asynchronous = signature.to_device, arrays.asynchronous
            # The device's number cannot be asked for during the call.
            record.stream, _ = arrays.stream(), self.device
        status = self.run(call.address, call.hook_address)
        values, call.values = call.values, None
        try:
            if status:
                message = record.message.decode(errors="replace")
                if status == BAD_ARGUMENT:
                    raise ValueError(message)
                raise MatlabError(
                    message, record.identifier.decode(), record.file.decode(errors="replace"), record.line
                )
            if values is None:
                values = call.take()
            elif isinstance(values, BaseException):
                raise values
        finally:
            del call.frame
            signature.idle.append(call)
        return values[0] if len(values) == 1 else tuple(values) or None
