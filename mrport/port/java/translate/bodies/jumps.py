"""`break`, `continue` and `yield`.

Python can leave only its innermost loop. A jump that has nothing left to skip is dropped. Any other jump out of a block
or a switch needs a loop that runs once around it, and a jump across several loops sets a flag that each of them tests.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import Factory, define
from tree_sitter import Node

from mrport.port.java.syntax import ancestors, field, parts, text
from mrport.port.java.translate.bodies import code, usage

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

JUMPS = ("break_statement", "continue_statement", "yield_statement")
_LEAVING = (*JUMPS, "return_statement", "throw_statement")


@define(eq=False)
class _Frame:
    """One of Python's loops."""

    left: Node
    """The Java statement that its `break` leaves."""
    step: Sequence[ast.stmt] = ()
    """What must run before its `continue`."""
    crossed: dict[tuple[_Frame, bool], str] = Factory(dict)
    """The flags of the jumps that pass through it, by where they go and whether they go on with that loop."""


def target_of(jump: Node) -> Node:
    """The statement that a jump leaves. For a `continue` that is its loop's body."""
    label = next((text(one) for one in parts(jump)), None) if jump.type != "yield_statement" else None
    for one in ancestors(jump):
        if label:
            found = one.type == "labeled_statement" and text(parts(one)[0]) == label
        elif one.type == "switch_expression":
            found = jump.type != "continue_statement" and (jump.type == "yield_statement") != is_statement(one)
        else:
            found = one.type in usage.LOOPS and jump.type != "yield_statement"
        if found:
            while one.type == "labeled_statement":
                one = parts(one)[-1]
            return field(one, "body") if jump.type == "continue_statement" else one
    raise LookupError(f"{text(jump)} leaves nothing")


def is_statement(switch: Node) -> bool:
    parent = switch.parent
    assert parent
    if parent.type == "expression_statement":
        return not (parent.parent and parent.parent.type == "switch_rule")
    holders = ("block", "constructor_body", "switch_block_statement_group", "labeled_statement", "if_statement")
    return parent.type in holders or (parent.type in usage.LOOPS and parent.child_by_field_name("body") == switch)


def jumps_to(target: Node, *kinds: str) -> list[Node]:
    """Those of these kinds that leave it, and that have something to skip."""
    return [one for one in usage.inside(target, *kinds) if target_of(one) == target and not _is_idle(one, target)]


def leaves(node: Node | None) -> bool:
    """Whether control surely never reaches the end of a statement."""
    if node is None:
        return False
    if node.type in ("block", "switch_block_statement_group", "catch_clause"):
        return any(map(leaves, parts(node)[-1:]))
    if node.type == "if_statement":
        return leaves(field(node, "consequence")) and leaves(node.child_by_field_name("alternative"))
    if node.type in usage.TRIES:
        return all(leaves(one) for one in parts(node) if one.type in ("block", "catch_clause"))
    return node.type in _LEAVING


def _is_idle(jump: Node, target: Node) -> bool:
    """Whether control would come to the same place without it."""
    if jump.type == "break_statement" and target.type in usage.LOOPS:
        return False
    node = jump
    while node != target:
        parent = node.parent
        assert parent
        if parent.type in ("block", "switch_block_statement_group") and parts(parent)[-1] != node:
            return False
        if node.type == "switch_block_statement_group" and parts(parent)[-1] != node and not leaves(node):
            return False  # It would fall into the next case.
        is_value = parent.type == "switch_expression" and parent != target and not is_statement(parent)
        if is_value or parent.type in (*usage.LOOPS, "finally_clause"):
            return False
        node = parent
    return True


class Jumps:
    def __init__(self, body: Body) -> None:
        self._body = body
        self._frames: list[_Frame] = []
        self._bodies: dict[Node, _Frame] = {}
        """For the body of each open Java loop, the frame that `continue` acts on."""
        self.raised: list[str] = []
        """The flag of each jump that has set one."""
        self.pending: dict[Node, Sequence[str]] = {}
        """For each `finally`, the flags of the jumps that may be under way when it runs."""

    def jump(self, node: Node) -> None:
        target = target_of(node)
        if _is_idle(node, target):
            return
        for ending in (one for one in ancestors(node) if one in self.pending and not usage.holds(one, target)):
            self._body.emit(*lowered(self.pending[ending]))
        is_continue = node.type == "continue_statement"
        frame = self._bodies[target] if is_continue else self._frame_of(target)
        goal = frame, is_continue and frame.left != target
        crossed = self._frames[self._frames.index(frame) + 1 :]
        if not crossed:
            self._body.emit(*_arrival(*goal))
            return
        flag = crossed[0].crossed.get(goal) or self._body.temporary("skip" if is_continue else "done")
        for one in crossed:
            one.crossed[goal] = flag
        self.raised.append(flag)
        self._body.emit(code.assign(flag, ast.Constant(True)), ast.Break())

    def _frame_of(self, target: Node) -> _Frame:
        return next(one for one in reversed(self._frames) if one.left == target)

    def loop(self, node: Node, make: Callable[[list[ast.stmt]], ast.stmt], step: Sequence[ast.stmt] = ()) -> None:
        """Emit a Java loop. `make` is given its statements, which end with the `step`."""
        content = field(node, "body")
        self._open(_Frame(node, step), partial(self._pass, content, step), make, content)

    def _pass(self, content: Node, step: Sequence[ast.stmt]) -> None:
        """A copy of the step before a `continue` would run before a `finally`, or be caught by a `catch`."""
        run = partial(self._body.run, [content])
        around = (one for jump in jumps_to(content, "continue_statement") for one in ancestors(jump))
        if step and any(one.type in usage.TRIES and usage.holds(content, one) for one in around):
            self._open(_Frame(content), run, _once, content)
        else:
            run()
        if not code.ends(self._body.emitted):
            self._body.emit(*step)

    def breakable(self, node: Node, fill: Callable[[], None], *, returns: bool = False) -> None:
        """Emit a block or a switch, in a loop if anything must jump out of it."""
        if not returns and jumps_to(node, "break_statement", "yield_statement"):
            self._open(_Frame(node), fill, _once)
        else:
            fill()

    def _open(
        self,
        frame: _Frame,
        fill: Callable[[], None],
        make: Callable[[list[ast.stmt]], ast.stmt],
        content: Node | None = None,
    ) -> None:
        body = self._body
        self._frames.append(frame)
        if content:
            self._bodies[content] = frame
        try:
            statements = body.apart(fill)[0]
        finally:
            self._frames.pop()
        arriving = {goal: flag for goal, flag in frame.crossed.items() if goal[0] is self._frames[-1]}
        body.emit(*lowered(arriving.values()), make(statements))
        for goal, flag in frame.crossed.items():
            test = code.when(ast.Name(flag), *(_arrival(*goal) if goal in arriving else [ast.Break()]))
            test.lineno = frame.left.end_point[0] + 1
            body.emit(test)


def lowered(flags: Iterable[str]) -> list[ast.stmt]:
    return [code.assign(flag, ast.Constant(False)) for flag in dict.fromkeys(flags)]


def _arrival(frame: _Frame, goes_on: bool) -> list[ast.stmt]:
    return [*frame.step, ast.Continue()] if goes_on else [ast.Break()]


def _once(statements: list[ast.stmt]) -> ast.stmt:
    return ast.While(ast.Constant(True), statements if code.ends(statements) else [*statements, ast.Break()], [])
