"""Checked exceptions that the new API adds. They are declared up through the callers, or caught where that ends."""

from collections import defaultdict
from itertools import takewhile

from tree_sitter import Node

from mrport.port.java.code import BLOCKS, CALLS
from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, VOID, Declared, Method, Type, is_a
from mrport.port.java.syntax import child, field, parts, walk
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import Piece, fill, joined
from mrport.port.java.upgrade.work import Work

_ORDER = (api.IO_EXCEPTION, api.INTERRUPTED, api.NOT_FOUND)
_BOUNDS = ("method_declaration", "constructor_declaration", "lambda_expression", "class_body", "enum_body")


def apply(work: Work) -> None:
    for method, hook in work.reshaped.items():
        if method.node and api.IO_EXCEPTION not in hook.throws and (clause := child(method.node, "throws")):
            work.editor.remove(clause)
            for node in walk(method.node, "throw_statement", *CALLS):
                work.throws(node, *[api.IO_EXCEPTION] * _throws_io(work, node))
    _Spread(work).run()


def _throws_io(work: Work, node: Node) -> bool:
    if node.type == "throw_statement":
        return is_a(work.type(parts(node)[0]), "java.io.IOException")
    method = work.method(node)
    if method is None or (api.member(method) and not work.is_open(node)):
        return api.member(method) == "KeyValueLineRecordReader#<init>"  # The others have said what they now throw.
    return any(is_a(one, "java.io.IOException") for one in method.throws)


def _covers(types: list[Type] | tuple[Type, ...], exception: str) -> bool:
    return any(isinstance(one, Declared) and one.cls in api.named(exception).lineage for one in types)


class _Spread:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._pending = list(work.thrown)
        self._declared: dict[Method, set[str]] = defaultdict(set)
        self._caught: dict[Node, set[str]] = defaultdict(set)

    def run(self) -> None:
        seen = set()
        while self._pending:
            if (thrown := self._pending.pop()) not in seen:
                seen.add(thrown)
                self._follow(*thrown)
        for method, exceptions in self._declared.items():
            self._declare(method, exceptions)
        for node, exceptions in self._caught.items():
            around = takewhile(lambda outer: outer.type not in _BOUNDS, self._work.ancestors(node))
            if not any(exceptions <= self._caught.get(outer, set()) for outer in around):
                self._catch(node, exceptions)

    def _follow(self, node: Node, exception: str) -> None:
        work, inner = self._work, node
        for outer in work.ancestors(node):
            if outer.type.startswith("try") and inner.type != "catch_clause" and inner.type != "finally_clause":
                if self._is_handled(outer, exception):
                    return
            elif outer.type in _BOUNDS:
                method = work.symbol(outer)
                if not (isinstance(method, Method) and self._passes_on(method, exception)):
                    self._caught[self._to_guard(node, outer)].add(exception)
                return
            inner = outer

    def _is_handled(self, attempt: Node, exception: str) -> bool:
        work = self._work
        for clause in (one for one in parts(attempt) if one.type == "catch_clause"):
            parameter = parts(clause)[0]
            if _covers([work.type(one) for one in parts(child(parameter, "catch_type"))], exception):
                # Java works out what `throw e` may throw from what the `try` may.
                rethrown = (use for use in work.uses(work.variable(field(parameter, "name"))))
                self._pending += [(use, exception) for use in rethrown if work.parent(use).type == "throw_statement"]
                return True
        return False

    def _passes_on(self, method: Method, exception: str) -> bool:
        """Declare it if the method may, and follow it into the callers."""
        work = self._work
        if method in work.reshaped and exception not in work.reshaped[method].throws:
            return False
        if _covers(method.throws, exception) or exception in self._declared.get(method, ()):
            return True
        kin = [one for one in (method, *overridden(method)) if one.node and not _covers(one.throws, exception)]
        calls = [call for one in kin for call in work.callers(one)]
        if not all(self._may_throw(one, exception) for one in kin) or not all(map(self._can_handle, calls)):
            return False
        for one in kin:
            self._declared[one].add(exception)
        self._pending += [(call, exception) for call in calls if not work.is_dropped(call)]
        return True

    def _may_throw(self, method: Method, exception: str) -> bool:
        work = self._work
        if hook := work.reshaped.get(method):
            return exception in hook.throws
        if method.name == CONSTRUCTOR:  # Subclasses call it without saying so.
            return not any(method.owner in cls.lineage and cls is not method.owner for cls in work.classes)
        if api.is_a(method.owner, "RecordReader") and method.name == "next":
            return exception != api.NOT_FOUND
        library = [one for one in overridden(method) if one.node is None]
        if any(map(api.member, library)):
            library = [one for one in library if api.member(one)]
        successors = [api.same_method(one) if api.member(one) else one for one in library]
        return all(one and _covers(one.throws, exception) for one in successors)

    def _can_handle(self, call: Node) -> bool:
        bound = self._work.enclosing(call, *_BOUNDS, "block", "explicit_constructor_invocation")
        is_free = bound is not None and bound.type not in ("class_body", "enum_body", "explicit_constructor_invocation")
        return is_free and call.type in ("method_invocation", "object_creation_expression")

    def _to_guard(self, node: Node, bound: Node) -> Node:
        """The statement around a node, or the body of a lambda or a method, or a field's value."""
        work = self._work
        chain = [node, *work.ancestors(node)]
        return next(one for one in chain if work.parent(one).type in BLOCKS or work.parent(one) == bound)

    def _declare(self, method: Method, exceptions: set[str]) -> None:
        assert method.node
        clause = child(method.node, "throws")
        added = _listed(", ", exceptions)
        self._work.editor.wrap(
            clause or field(method.node, "parameters"), "#0, #1" if clause else "#0 throws #1", added
        )

    def _catch(self, node: Node, exceptions: set[str]) -> None:
        work, parent = self._work, self._work.parent(node)
        name = work.fresh_name("e", work.enclosing(node, "method_declaration", "constructor_declaration") or parent)
        handler = fill("catch (#0 #1) {\n\tthrow new $IllegalStateException(#1);\n}", _listed(" | ", exceptions), name)
        if parent.type in BLOCKS and node.type != "explicit_constructor_invocation":
            # The rest of the block may use a variable that is declared here.
            work.editor.guard(node, parts(parent)[-1] if node.type == "local_variable_declaration" else node, handler)
        elif node.type == "block":
            work.editor.wrap(node, "{\n\ttry #0 #1\n}", handler)
        elif parent.type == "lambda_expression":
            verb = "" if work.type(node) is VOID else "return "
            work.editor.wrap(node, f"{{\n\ttry {{\n\t\t{verb}#0;\n\t}} #1\n}}", handler)
        else:
            reason = f"In the new API this may throw {' or '.join(sorted(exceptions))}, which cannot be handled here."
            work.refuse(node, reason, "Move it into a method.")


def _listed(separator: str, exceptions: set[str]) -> Piece:
    return joined(separator, [api.named(name) for name in _ORDER if name in exceptions])
