"""Calls a generated library from Python. The same for every program."""

from .collection import Collection, OneOf
from .library import Library, MatlabError, Signature
from .nodes import ANY, Array, List, Node, Records, Struct, Text

__all__ = [
    "ANY",
    "Array",
    "Collection",
    "Library",
    "List",
    "MatlabError",
    "Node",
    "OneOf",
    "Records",
    "Signature",
    "Struct",
    "Text",
]
