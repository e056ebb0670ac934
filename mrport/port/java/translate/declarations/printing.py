"""Statements as text, with the Java's comments and blank lines, and the Java line of each line."""

import ast
import bisect
import textwrap
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from mrport.port.java.translate.declarations.comments import Comment, Comments, Remarks
from mrport.port.java.translate.declarations.nodes import items, next_condition, origins_of
from mrport.port.java.translate.declarations.unparsing import BINARY, TUPLE, WALRUS, Expressions

_WIDTH = 88
_LONGEST_PROSE = 110
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Printer:
    def __init__(
        self, names: Mapping[str, str], comments: Comments, complete: Callable[[ast.stmt], dict[str, str]]
    ) -> None:
        """`complete` is given each function or other declaration before it is printed, and spells its variables."""
        self._names, self._complete = ChainMap[str, str]({}, dict(names)), complete
        self.lines: list[str] = []
        self.java_lines: list[int] = []
        self.comments = comments
        self._expressions = Expressions(self._names)
        self._text = self._expressions.text
        self._depth = 0
        self._line = 1
        self._pending: list[Comment] = []
        self._origins: Sequence[Node] = ()

    def write(self, text: str) -> None:
        self.lines.append("    " * self._depth + text if text else "")
        self.java_lines.append(self._line)

    def blank(self, count: int = 1) -> None:
        """See that so many blank lines come next, unless a block is just beginning."""
        last = next((line for line in reversed(self.lines) if line), "")
        if last and len(last) - len(last.lstrip()) >= 4 * self._depth:
            while any(self.lines[-count:]):
                self.write("")

    def remark(self, comments: Sequence[Comment]) -> None:
        for comment in comments:
            if self.comments.follows_blank(comment.line):
                self.blank()
            for line in comment.hashed:
                self._prose(line, "# ")

    def _prose(self, line: str, mark: str = "") -> None:
        """A line of a comment or docstring stays as it was written, unless it is very long."""
        margin = 4 * self._depth
        pieces = [line]
        if margin + len(line) > _LONGEST_PROSE:
            width = max(_WIDTH - margin, 40)
            pieces = textwrap.wrap(line, width, subsequent_indent=mark, break_long_words=False, break_on_hyphens=False)
        for piece in pieces:
            self.write(piece)

    def docstring(self, text: str) -> None:
        quoted = text.strip().replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        end = '\n"""' if "\n" in quoted or quoted.endswith('"') else '"""'
        for line in f'"""{quoted}{end}'.split("\n"):
            self._prose(line.rstrip())

    def declaration(self, node: ast.stmt) -> None:
        """A statement of a module or of a class."""
        remarks = self.comments.take(origins_of(node))
        self._line = getattr(node, "lineno", self._line)
        self._names.maps[0] = {} if isinstance(node, ast.ClassDef) else self._complete(node)
        is_definition = isinstance(node, _DEFINITIONS)
        docstring = remarks.take_javadoc() if is_definition else None
        if is_definition:
            self.blank(1 if self._depth else 2)
        elif origins_of(node) and not remarks.before and self.comments.follows_blank(self._line):
            self.blank()
        self.remark(remarks.before)
        if own := getattr(node, "remark", None):
            self.write(f"# {own}")
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            self.remark(remarks.beside)
            self._definition(node, docstring, remarks)
            self.blank(1 if self._depth else 2)
        else:
            self._pending, self._origins = remarks.inside + remarks.beside, ()
            self._statement(node, self._pending)

    def _definition(self, node: ast.FunctionDef | ast.ClassDef, docstring: str | None, remarks: Remarks) -> None:
        self._header(node)
        with self._indented():
            if docstring:
                self.docstring(docstring)
            if isinstance(node, ast.ClassDef):
                if docstring:
                    self.blank()
                for member in node.body:
                    self.declaration(member)
            else:
                remarks.inside.sort(key=lambda one: one.line)
                self._pending, self._origins = remarks.inside, origins_of(node)
                self._statements(node.body)
            self.remark(remarks.inside)
            self._pending = []
            if not node.body and not docstring:
                self.write("pass")

    def _header(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        for decorator in items(node, "decorator_list"):
            self.write(f"@{self._text(decorator)}")
        name = self._expressions.name(node.name)
        if isinstance(node, ast.ClassDef):
            bases = self._expressions.listed(node.bases, node.keywords)
            self.write(f"class {name}({bases}):" if bases else f"class {name}:")
        else:
            result = f" -> {self._text(node.returns)}" if node.returns else ""
            self.write(f"def {name}({self._expressions.parameters(node.args)}){result}:")

    @contextmanager
    def _indented(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1

    def _statements(self, body: Sequence[ast.stmt]) -> None:
        for node in body:
            self._statement(node, self._reach(node))

    def _reach(self, node: ast.AST) -> list[Comment]:
        """Move on to a statement's line. The comments above it are written, and those on it are returned."""
        line = getattr(node, "lineno", None) or self._line
        is_later, self._line = line > self._line, line
        if not any(one.start_point[0] < line <= one.end_point[0] + 1 for one in self._origins):
            return []
        self.remark(self._due(line - 1))
        if is_later and self.comments.follows_blank(line):
            self.blank()
        return self._due(line)

    def _due(self, line: int) -> list[Comment]:
        count = bisect.bisect(self._pending, line, key=lambda one: one.line)
        due = self._pending[:count]
        del self._pending[:count]
        return due

    def _block(self, header: str, body: Sequence[ast.stmt], comments: Sequence[Comment] = ()) -> None:
        opened = self._line
        self.write(f"{header}:")
        with self._indented():
            self.remark(comments)
            self._statements(body)
            # A comment that ends a block of Java's ends this one, if that block was opened with it.
            while self._pending and (block := self._pending[0].node.parent):
                if not opened <= block.start_point[0] + 1 <= self._line or block.parent in self._origins:
                    break
                self.remark([self._pending.pop(0)])
            if not body:
                self.write("pass")

    def _statement(self, node: ast.stmt, comments: Sequence[Comment]) -> None:
        text = self._simple(node)
        hashed = [line for comment in comments for line in comment.hashed]
        if text and len(hashed) == 1 and 4 * self._depth + len(text) + len(hashed[0]) + 2 <= _WIDTH:
            self.write(f"{text}  {hashed[0]}")
            return
        for line in hashed:
            self._prose(line, "# ")
        if text:
            self.write(text)
        else:
            self._compound(node)

    def _compound(self, node: ast.stmt) -> None:
        match node:
            case ast.If():
                node = self._conditions(node)
            case ast.While():
                self._block(f"while {self._text(node.test, WALRUS)}", node.body)
            case ast.For():
                self._block(f"for {self._text(node.target, TUPLE)} in {self._text(node.iter)}", node.body)
            case ast.Try():
                self._block("try", node.body)
                for handler in items(node, "handlers"):
                    comments = self._enter(handler)
                    alias = f" as {name}" if handler.name and (name := self._expressions.name(handler.name)) else ""
                    self._block(f"except {self._text(handler.type)}{alias}", handler.body, comments)
            case ast.With():
                self._block(f"with {', '.join(map(self._resource, node.items))}", node.body)
            case ast.Match():
                self.write(f"match {self._text(node.subject)}:")
                with self._indented():
                    for case in node.cases:
                        self.remark(self._enter(case.pattern))
                        guard = f" if {self._text(case.guard)}" if case.guard else ""
                        self._block(f"case {self._pattern(case.pattern)}{guard}", case.body)
            case ast.FunctionDef():
                self._header(node)
                with self._indented():
                    self._statements(node.body or [ast.Pass()])
            case _:
                raise NotImplementedError(type(node).__name__)
        if items(node, "orelse"):
            self._block("else", items(node, "orelse"))
        if items(node, "finalbody") or (isinstance(node, ast.Try) and not items(node, "handlers")):
            self._block("finally", items(node, "finalbody"))

    def _conditions(self, node: ast.If) -> ast.If:
        """An `if` with each `elif`, in a loop since they nest. Gives the last, which has any `else`."""
        self._block(f"if {self._text(node.test, WALRUS)}", node.body)
        while rest := next_condition(node):
            node = rest
            comments = self._enter(node)
            self._block(f"elif {self._text(node.test, WALRUS)}", node.body, comments)
        return node

    def _enter(self, clause: ast.AST) -> list[Comment]:
        """Move on to the line of an `elif` or `except`, and give the comments up to it."""
        self._line = getattr(clause, "lineno", None) or self._line
        return self._due(self._line)

    def _resource(self, item: ast.withitem) -> str:
        name = self._text(item.optional_vars) if item.optional_vars else ""
        return self._text(item.context_expr) + (f" as {name}" if name else "")

    def _pattern(self, pattern: ast.pattern) -> str:
        match pattern:
            case ast.MatchValue():
                return self._text(pattern.value)
            case ast.MatchSingleton():
                return str(pattern.value)
            case ast.MatchOr():
                return " | ".join(map(self._pattern, pattern.patterns))
            case ast.MatchAs(pattern=None):
                return self._expressions.name(pattern.name or "_")
        raise NotImplementedError(type(pattern).__name__)

    def _simple(self, node: ast.stmt) -> str | None:
        match node:
            case ast.Expr():
                return self._text(node.value)
            case ast.Assign():
                return " = ".join(map(self._bare, [*node.targets, node.value]))
            case ast.AnnAssign():
                value = f" = {self._text(node.value)}" if node.value else ""
                return f"{self._text(node.target)}: {self._text(node.annotation)}{value}"
            case ast.AugAssign():
                return f"{self._text(node.target)} {BINARY[type(node.op)][0]}= {self._text(node.value)}"
            case ast.Return():
                return f"return {self._bare(node.value)}" if node.value else "return"
            case ast.Raise():
                cause = f" from {self._text(node.cause)}" if node.cause else ""
                return f"raise {self._text(node.exc)}{cause}" if node.exc else "raise"
            case ast.Assert():
                return f"assert {self._expressions.listed(filter(None, [node.test, node.msg]))}"
            case ast.Delete():
                return f"del {self._expressions.listed(node.targets)}"
            case ast.Global() | ast.Nonlocal():
                return f"{type(node).__name__.lower()} {', '.join(map(self._expressions.name, node.names))}"
            case ast.Pass() | ast.Break() | ast.Continue():
                return type(node).__name__.lower()
            case ast.Import() | ast.ImportFrom():
                return ast.unparse(node)
        return None

    def _bare(self, node: ast.expr) -> str:
        return self._text(node, TUPLE) if isinstance(node, ast.Tuple) and len(node.elts) > 1 else self._text(node)
