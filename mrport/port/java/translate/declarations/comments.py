"""A file's comments, each given to the translated declaration that it belongs with."""

import bisect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable

from attrs import Factory, define, frozen
from tree_sitter import Node

from mrport.port.java import syntax
from mrport.port.java.translate.declarations.unparsing import visible
from mrport.port.java.unit import Unit

_INLINE_TAG = re.compile(r"\{@(?:code|link|linkplain|literal)\s+([^{}]*)\}")
_BLOCK_TAG = re.compile(r"(?m)^@(param|throws|exception) +(\S+)|^@return\b")


@frozen
class Comment:
    node: Node

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def is_javadoc(self) -> bool:
        return syntax.text(self.node).startswith("/**") and bool(self.words)

    @property
    def words(self) -> list[str]:
        """Its lines, without Java's marks."""
        text = syntax.text(self.node).expandtabs(4)
        if self.node.type == "line_comment":
            return [visible(text[2:].rstrip().removeprefix(" "))]
        first, *rest = re.split(r"\r?\n", text[2:-2].strip("*"))
        if all(line.lstrip().startswith("*") for line in rest if line.strip()):
            rest = [line.lstrip().lstrip("*") for line in rest]
        whole = "\n".join([first.strip(), textwrap.dedent("\n".join(line.rstrip() for line in rest))]).strip("\n")
        return [visible(line) for line in whole.split("\n")] if whole else []

    @property
    def hashed(self) -> list[str]:
        return [f"# {line}".rstrip() for line in self.words] if any(self.words) else []

    @property
    def docstring(self) -> str:
        return _BLOCK_TAG.sub(_as_field, _INLINE_TAG.sub(r"`\1`", "\n".join(self.words)))


def _as_field(tag: re.Match[str]) -> str:
    return f":{'param' if tag[1] == 'param' else 'raises'} {tag[2]}:" if tag[1] else ":return:"


@define
class Remarks:
    """The comments of one declaration."""

    before: list[Comment] = Factory(list)
    inside: list[Comment] = Factory(list)
    """In a class, only those that no member follows."""
    beside: list[Comment] = Factory(list)

    def take_javadoc(self) -> str | None:
        found = next((one for one in reversed(self.before) if one.is_javadoc), None)
        if found:
            self.before.remove(found)
        return found.docstring if found else None


class Comments:
    """`anchors` are the declarations that have a statement in Python. Any other's comments go to a neighbour."""

    def __init__(self, unit: Unit, anchors: Iterable[Node]) -> None:
        self._root = unit.root
        self._lines = re.split(rb"\r\n?|\n", unit.source.data)
        self._remarks: dict[Node, Remarks] = defaultdict(Remarks)
        self._children: dict[Node, list[Node]] = defaultdict(list)
        around = [unit.root]
        for anchor in sorted(set(anchors), key=lambda node: (node.start_byte, -node.end_byte)):
            while len(around) > 1 and around[-1].end_byte <= anchor.start_byte:
                around.pop()
            self._children[around[-1]].append(anchor)
            around.append(anchor)
        for node in syntax.walk(unit.root, *sorted(syntax.COMMENTS)):
            self._place(Comment(node))

    def _place(self, comment: Comment) -> None:
        start, holder = comment.node.start_byte, self._root
        while True:
            members = self._children[holder]
            passed = bisect.bisect(members, start, key=lambda node: node.start_byte)
            if not passed or members[passed - 1].end_byte <= start:
                break
            holder = members[passed - 1]
        if holder.type not in (*syntax.CLASSES, "class_body", "program"):
            self._remarks[holder].inside.append(comment)
        elif passed and members[passed - 1].end_point[0] + 1 == comment.line and not comment.is_javadoc:
            self._remarks[members[passed - 1]].beside.append(comment)
        elif passed < len(members):
            self._remarks[members[passed]].before.append(comment)
        else:
            self._remarks[holder].inside.append(comment)

    def take(self, anchors: Iterable[Node]) -> Remarks:
        """Each is given out once."""
        taken = Remarks()
        for remarks in (self._remarks.pop(anchor) for anchor in anchors if anchor in self._remarks):
            taken.before += remarks.before
            taken.inside += remarks.inside
            taken.beside += remarks.beside
        return taken

    def take_above(self, node: Node) -> Remarks:
        """Those of the first declaration that come before this node, and so are about the whole file."""
        first = self._children[self._root][:1]
        held = self._remarks[first[0]].before if first else self._remarks[self._root].inside
        taken = [one for one in held if one.node.start_byte < node.start_byte]
        del held[: len(taken)]
        return Remarks(taken)

    def follows_blank(self, line: int) -> bool:
        return 1 < line <= len(self._lines) and not self._lines[line - 2].strip()
