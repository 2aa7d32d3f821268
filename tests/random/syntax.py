"""Program text as a tree in which a node may have a simpler, equally valid stand-in. Shrinking uses those."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Node:
    parts: tuple["Text", ...]
    simpler: "Text | None"


Text = Node | str


def fill(template: str, *holes: Text, simpler: Text | None = None) -> Node:
    """The template with each `$` replaced by the next hole."""
    first, *rest = template.split("$")
    return Node((first, *(part for pair in zip(holes, rest, strict=True) for part in pair)), simpler)


def render(text: Text, simplified: frozenset[Node] = frozenset()) -> str:
    if isinstance(text, str):
        return text
    if text in simplified and text.simpler is not None:
        return render(text.simpler, simplified)
    return "".join(render(part, simplified) for part in text.parts)


def reducible(text: Text, simplified: frozenset[Node]) -> Iterator[Node]:
    """The nodes that still show and have a stand-in, outermost first."""
    queue = [text]
    for node in queue:
        if isinstance(node, str):
            continue
        if node in simplified and node.simpler is not None:
            queue.append(node.simpler)
            continue
        if node.simpler is not None:
            yield node
        queue.extend(node.parts)


def indent(source: str) -> str:
    depth, lines = 0, []
    for line in source.splitlines():
        word = line.split(" ")[0]
        depth -= word in ("end", "else", "case", "catch")
        lines.append("    " * depth + line)
        depth += word in (
            "function",
            "for",
            "while",
            "if",
            "else",
            "switch",
            "case",
            "try",
            "catch",
        ) and not line.endswith(" end")
    return "\n".join(lines) + "\n"
