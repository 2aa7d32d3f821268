"""Calls a generated library from Python. The same for every program."""

from .library import Library, MatlabError, Signature
from .nodes import ANY, Array, List, Node, Records, Struct, Text

__all__ = ["ANY", "Array", "Library", "List", "MatlabError", "Node", "Records", "Signature", "Struct", "Text"]
