"""Edits to syntax trees. They nest, and whatever they do not touch is copied byte for byte.

New code is written as a template. In one, `#0` is an argument, `$Job` a class that is imported as needed, a newline
continues at the indentation of the place, and a tab is one more level in the file's own manner.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

from attrs import frozen
from tree_sitter import Node

from mrport.port.java.code import BLOCKS, Code
from mrport.port.java.model import Array, Class, Declared, Primitive, TypeVariable, Unknown, Wildcard
from mrport.port.java.model import Type as JavaType
from mrport.port.java.syntax import COMMENTS, members, parts, walk
from mrport.port.java.unit import Unit
from mrport.port.java.upgrade import api, layout

_TOKEN = re.compile(r"(#\d|\$[A-Z]\w*|\n\t*|\t)")
_PRIMARY = {"identifier", "this", "super", "field_access", "method_invocation", "array_access", "string_literal"}
_PRIMARY |= {"parenthesized_expression", "object_creation_expression", "class_literal"}


@frozen
class Template:
    text: str
    arguments: tuple["Piece", ...]


Piece: TypeAlias = str | Node | Class | Template | Callable[[], "Piece"]
"""A string is taken as it is, a node with its edits, and a function is called once every rule has run."""


def fill(text: str, *arguments: Piece) -> Template:
    return Template(text, arguments)


def joined(separator: str, pieces: list[Piece]) -> Piece:
    return fill(f"#0{separator}#1", pieces[0], joined(separator, pieces[1:])) if pieces[1:] else (pieces or [""])[0]


def operand(node: Node) -> Piece:
    """An expression in a form that a dot can follow."""
    return node if node.type in _PRIMARY else fill("(#0)", node)


def spelled(given: JavaType) -> Piece:
    match given:
        case Declared():
            cls = api.counterpart(given.cls) or given.cls
            return fill("#0<#1>", cls, joined(", ", list(map(spelled, given.arguments)))) if given.arguments else cls
        case Array():
            return fill("#0[]", spelled(given.element))
        case Wildcard(upper=bound) if bound:
            return fill("? extends #0", spelled(bound))
        case Primitive() | TypeVariable() | Unknown():
            return given.name
    return "?"


class Editor:
    def __init__(self, code: Code) -> None:
        self._code = code
        self.replaced: dict[Node, Piece] = {}
        self.wrappers: dict[Node, list[Template]] = defaultdict(list)
        self.removed: set[Node] = set()
        self.before: dict[Node, list[Piece]] = defaultdict(list)
        self.after: dict[Node, list[Piece]] = defaultdict(list)
        self.first: dict[Node, list[Piece]] = defaultdict(list)
        self.last: dict[Node, list[Piece]] = defaultdict(list)
        self.guarded: dict[Node, tuple[Node, Piece]] = {}
        self.touched: set[Node] = set()

    def _touch(self, node: Node) -> Node:
        self.touched.update((node, *self._code.ancestors(node)))
        return node

    def replace(self, node: Node, piece: Piece) -> None:
        self.replaced[self._touch(node)] = piece

    def wrap(self, node: Node, text: str, *arguments: Piece) -> None:
        """Put code around whatever the node becomes, which is `#0`."""
        self.wrappers[self._touch(node)].append(fill(text, "", *arguments))

    def remove(self, node: Node) -> None:
        if node.type.endswith("_statement") and self._code.parent(node).type not in BLOCKS:
            self.replace(node, "{ }")
        else:
            self.removed.add(self._touch(node))

    def insert_before(self, statement: Node, piece: Piece) -> None:
        self.before[self._touch(statement)].append(piece)

    def insert_after(self, statement: Node, piece: Piece, nearest: bool = False) -> None:
        added = self.after[self._touch(statement)]
        added.insert(0 if nearest else len(added), piece)

    def begin(self, block: Node, piece: Piece, foremost: bool = False) -> None:
        """Add a statement at the start of a block, and unless `foremost`, after any that were added before."""
        added = self.first[self._touch(block)]
        added.insert(0 if foremost else len(added), piece)

    def add_member(self, body: Node, piece: Piece) -> None:
        """At the end of a class's body, or of a file."""
        self.last[self._touch(body)].append(piece)

    def guard(self, first: Node, last: Node, handler: Piece) -> None:
        """Put a run of statements into a `try`, which `handler` follows."""
        self.guarded[self._touch(first)] = last, handler


class Printer:
    """Writes one file with its edits. `spell` gives the name by which that file knows a class."""

    def __init__(self, code: Code, editor: Editor, unit: Unit, spell: Callable[[Class], str]) -> None:
        self._code, self._editor, self._spell = code, editor, spell
        self._data, self.newline = unit.source.data, unit.source.newline.decode()
        self._step = layout.step(self._data, unit.root)
        self._written: list[Node] = []

    def source(self, start: int, end: int) -> str:
        return layout.decoded(self._data[start:end])

    def piece(self, piece: Piece, indent: str) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece, Node):
            return self.node(piece)
        if isinstance(piece, Class):
            return self._spell(piece)
        if isinstance(piece, Template):
            return "".join(self._tokens(piece, indent))
        return self.piece(piece(), indent)

    def _tokens(self, template: Template, indent: str) -> Iterator[str]:
        tokens, here = list(filter(None, _TOKEN.split(template.text))), indent
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
            if token[0] == "\n":
                here = indent + self._step * token.count("\t")
                yield self.newline + ("" if following.startswith("\n") else here)
            elif not _TOKEN.fullmatch(token):
                yield token
            elif token[0] == "#":
                yield self.piece(template.arguments[int(token[1])], here)
            else:
                yield self._spell(api.named(token[1:])) if token[0] == "$" else self._step

    def node(self, node: Node) -> str:
        editor = self._editor
        if node not in editor.touched:
            self._written.append(node)
            return self.source(node.start_byte, node.end_byte)
        indent = layout.indent(self._data, node)
        result = self._replacement(node, indent) if node in editor.replaced else self._children(node)
        for wrapper in editor.wrappers.get(node, ()):
            result = self.piece(fill(wrapper.text, result, *wrapper.arguments[1:]), indent)
        if node not in editor.before and node not in editor.after:
            return result
        pieces = [*editor.before.get(node, ()), result, *editor.after.get(node, ())]
        lines = self.piece(joined("\n", pieces), indent)
        needs_braces = node.type.endswith("_statement") and self._code.parent(node).type not in BLOCKS
        return f"{{ {lines} }}" if needs_braces else lines

    def _replacement(self, node: Node, indent: str) -> str:
        """Comments for which it has no place go in front of it."""
        count = len(self._written)
        result = self.piece(self._editor.replaced[node], indent)
        kept = {comment for written in self._written[count:] for comment in walk(written, *COMMENTS)}
        lost = [comment for comment in walk(node, *COMMENTS) if comment not in kept]
        ends = {"line_comment": self.newline + indent, "block_comment": " "}
        return "".join(self.node(comment).rstrip("\r") + ends[comment.type] for comment in lost) + result

    def _children(self, node: Node) -> str:
        editor, out, at = self._editor, list[str](), node.start_byte
        cuts = layout.cuts(self._data, node, editor.removed)
        opened: list[tuple[int, Node]] = []
        for child in node.children:
            if child.type == "}" and node in editor.last:
                out.append(self._members(node))
            out.append(self._gap(at, child.start_byte, cuts))
            at = child.end_byte
            if child in editor.guarded:
                opened.append((len(out), child))
            if not any(start <= child.start_byte < end for start, end in cuts):
                out.append(self.node(child))
            if child.type == "{" and node in editor.first:
                out.append(self._prologue(node))
            while opened and editor.guarded[opened[-1][1]][0] == child:
                start, first = opened.pop()
                out[start:] = [self._tried(first, "".join(out[start:]))]
        return "".join(out) + self._gap(at, node.end_byte, cuts)

    def _gap(self, start: int, end: int, cuts: list[layout.Span]) -> str:
        if not cuts:
            return self.source(start, end)
        kept = (at for at in range(start, end) if not any(low <= at < high for low, high in cuts))
        return layout.decoded(bytes(self._data[at] for at in kept))

    def _inner_indent(self, block: Node) -> str:
        inner = next((node for node in members(block) if layout.starts_line(self._data, node)), None)
        return layout.indent(self._data, inner) if inner else self._outer_indent(block) + self._step

    def _outer_indent(self, block: Node) -> str:
        brace = block.children[-1]
        return layout.indent(self._data, brace if layout.starts_line(self._data, brace) else self._code.parent(block))

    def _prologue(self, block: Node) -> str:
        indent = self._inner_indent(block)
        lines = self.piece(fill("\n#0", joined("\n", self._editor.first[block])), indent)
        following = block.children[1]
        if layout.starts_line(self._data, following) or following.type in COMMENTS:
            return lines
        return lines + self.newline + (indent if parts(block) else self._outer_indent(block))

    def _members(self, body: Node) -> str:
        indent = self._inner_indent(body)
        lines = "".join(self.piece(fill("\n\n#0", piece), indent) for piece in self._editor.last[body])
        closes_alone = layout.starts_line(self._data, body.children[-1])
        return lines if closes_alone else lines + self.newline + self._outer_indent(body)

    def _tried(self, first: Node, statements: str) -> str:
        deeper = re.sub(r"(\r\n?|\n)(?![\r\n])", lambda end: end[0] + self._step, statements)
        handler = self._editor.guarded[first][1]
        return self.piece(fill("try {\n\t#0\n} #1", deeper, handler), layout.indent(self._data, first))
