"""Outputs that are cell or struct arrays of run-time size."""

import math
from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from .abi import HOST, Memory, trimmed
from .nodes import Array, Frame, List, Node, Records, Struct


class Column(Memory):
    """A leaf of one item, cut from its collection's matrix."""

    __slots__ = ("array",)

    def __init__(self, array: Any) -> None:
        self.array, self.owner, self.shape = array, 0, array.shape

    def on_host(self, dtype: np.dtype[Any]) -> Any:
        return self.array


class OneOf(Node):
    """The first member is the number of the one among the others that it is, or zero for `[]`."""

    def __init__(self, members: list[Node]) -> None:
        self.members = members

    def take(self, results: list[Memory], frame: Frame) -> Any:
        number, *options = [member.take(results, frame) for member in self.members] or [0]
        return options[int(number) - 1] if number else np.zeros((0, 0))

    def places(self) -> list[int]:
        return [place for member in self.members for place in member.places()]


class Collection(Node):
    """A flat list, in column-major order. `Cells` in `rt/types.h` describes the members."""

    def __init__(self, members: list[Node]) -> None:
        self.stored, self.item = cast(list[Array], members[:-1]), members[-1]

    def take(self, results: list[Memory], frame: Frame) -> Any:
        shape, *matrices = (results.pop().on_host(part.dtype) for part in self.stored)
        items = []
        for at in range(shape.size):
            columns = (matrix[:, at] for matrix in matrices)
            own = [cut(leaf, columns) for leaf in leaves(self.item)]
            items.append(self.item.take(own[::-1], frame))
        return items

    def places(self) -> list[int]:
        return [HOST] * len(self.stored)


def cut(leaf: Array, columns: Iterator[Any]) -> Memory:
    elements = next(columns)
    fixed = all(least == most for least, most in leaf.extents)
    shape = tuple(most for _, most in leaf.extents) if fixed else tuple(int(extent) for extent in next(columns))
    return Column(elements[: math.prod(shape)].reshape(trimmed(shape), order="F"))


def leaves(node: Node) -> list[Array]:
    members: list[Any] = []
    if isinstance(node, Array):
        return [node]
    if isinstance(node, (Struct, Records)):
        members = list(node.fields.values())
    elif isinstance(node, List):
        members = node.items
    elif isinstance(node, OneOf):
        members = node.members
    elif isinstance(node, Collection):
        members = node.stored
    return [leaf for member in members for leaf in leaves(member)]
