"""Keeping edited code in shape: comments stay, and lines stay within the file's width."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import libcst as cst

from mrport.port.python.syntax import find

if TYPE_CHECKING:
    from mrport.port.python.editor import Editor

_TWO_BLANK_LINES = [cst.EmptyLine(indent=False)] * 2


def listed(result: Any) -> list[Any]:
    return result if isinstance(result, list) else [result]


def assemble(node: cst.CSTNode, changes: dict[str, Any], editor: Editor) -> Any:
    """A node with new parts. A statement may have become several, or none."""
    match node:
        case cst.SimpleStatementLine():
            return [fitted(line, node, editor) for line in _lines(node, changes["body"], editor)]
        case cst.SimpleStatementSuite() if not _stays_on_its_line(node, changes["body"], editor):
            lines = [_own_line(each) if isinstance(each, cst.BaseSmallStatement) else each for each in changes["body"]]
            return _block(cst.IndentedBlock([], header=node.trailing_whitespace), lines)
        case cst.If() | cst.While() if changes["test"] is not node.test:
            return _fitted_test(node.with_changes(**changes), node, editor)
        case cst.IndentedBlock() | cst.Module():
            return _block(node, changes["body"])
    return node.with_changes(**changes)


def _stays_on_its_line(suite: cst.SimpleStatementSuite, parts: list[Any], editor: Editor) -> bool:
    if not all(isinstance(each, cst.BaseSmallStatement) for each in parts):
        return False
    line = editor.render(editor.source.parents[suite]).splitlines()[-1]
    growth = sum(len(editor.render(each)) for each in parts) - sum(len(editor.render(each)) for each in suite.body)
    return not overflows(line + " " * growth, suite, editor)


def _lines(old: cst.SimpleStatementLine, parts: list[Any], editor: Editor) -> list[Any]:
    if parts and all(isinstance(part, cst.BaseSmallStatement) for part in parts):
        parts[-1] = parts[-1].with_changes(semicolon=old.body[-1].semicolon)
        new = old.with_changes(body=parts)
        return [new.with_changes(leading_lines=[*old.leading_lines, *_lost_comments(old, [new], editor)])]
    lines = [_own_line(part) if isinstance(part, cst.BaseSmallStatement) else part for part in parts]
    for place, part in enumerate(parts):
        if isinstance(part, cst.BaseSmallStatement):
            lines[place] = lines[place].with_changes(trailing_whitespace=old.trailing_whitespace)
            break
    above = old.leading_lines if lines or any(line.comment for line in old.leading_lines) else []
    return [*above, *_lost_comments(old, lines, editor), *lines]


def _own_line(statement: cst.BaseSmallStatement) -> cst.SimpleStatementLine:
    return cst.SimpleStatementLine([statement.with_changes(semicolon=cst.MaybeSentinel.DEFAULT)])


def _lost_comments(old: cst.SimpleStatementLine, new: Sequence[cst.CSTNode], editor: Editor) -> list[cst.EmptyLine]:
    bare = old.with_changes(leading_lines=[])
    if "#" not in editor.render(bare):
        return []
    kept = "".join(map(editor.render, new))
    return [cst.EmptyLine(comment=each) for each in comments(bare) if each.value not in kept]


def comments(node: cst.CSTNode) -> list[Any]:
    """LibCST's matchers would find them too, but take longer to load than a job takes to port."""
    return [node] if isinstance(node, cst.Comment) else [each for child in node.children for each in comments(child)]


def comments_above(statement: Any) -> list[cst.EmptyLine]:
    return list(statement.leading_lines) if any(line.comment for line in statement.leading_lines) else []


def unindented(lines: Sequence[cst.EmptyLine]) -> list[cst.EmptyLine]:
    """Blank lines that stay blank when they are put in a block."""
    return [line if line.comment else line.with_changes(indent=False) for line in lines]


def _block(old: cst.IndentedBlock | cst.Module, parts: list[Any]) -> cst.CSTNode:
    """Blank lines and comments that stand alone among the parts join the next statement."""
    body: list[Any] = []
    loose: list[cst.EmptyLine] = []
    for part in parts:
        if isinstance(part, cst.EmptyLine):
            loose.append(part)
        else:
            body.append(part.with_changes(leading_lines=[*loose, *part.leading_lines]) if loose else part)
            loose = []
    if not body and isinstance(old, cst.IndentedBlock):
        body, loose = [cst.SimpleStatementLine([cst.Pass()], leading_lines=loose)], []
    if body and old.body and not _starts_blank(old.body[0]):
        while _starts_blank(body[0]):
            body[0] = body[0].with_changes(leading_lines=body[0].leading_lines[1:])
    return old.with_changes(body=body, footer=[*loose, *old.footer])


def _starts_blank(statement: Any) -> bool:
    return bool(statement.leading_lines) and not statement.leading_lines[0].comment


def as_block(suite: cst.BaseSuite) -> cst.IndentedBlock:
    if isinstance(suite, cst.SimpleStatementSuite):
        return cst.IndentedBlock([_own_line(each) for each in suite.body], header=suite.trailing_whitespace)
    assert isinstance(suite, cst.IndentedBlock)
    return suite


def preceded(parts: list[Any], definition: list[Any]) -> list[Any]:
    """A definition and then the parts, with two blank lines above each."""
    parts = list(parts)
    while isinstance(parts[0], cst.EmptyLine) and not parts[0].comment:
        del parts[0]
    while not isinstance(parts[0], cst.EmptyLine) and _starts_blank(parts[0]):
        parts[0] = parts[0].with_changes(leading_lines=parts[0].leading_lines[1:])
    return [*_TWO_BLANK_LINES, *definition, *_TWO_BLANK_LINES, *parts]


def overflows(code: str, place: cst.CSTNode, editor: Editor) -> bool:
    """Whether code would be too wide where a node stands."""
    blocks = (outer for outer in editor.source.ancestors(place) if isinstance(outer, cst.IndentedBlock))
    margin = sum(len((block.indent or editor.source.tree.default_indent).expandtabs(4)) for block in blocks)
    return margin + max(map(len, code.splitlines()), default=0) > editor.width


def fitted(line: Any, place: cst.CSTNode, editor: Editor) -> Any:
    """Break a line that has grown too long: its comment goes above it, and then a call's arguments below."""

    def fits(candidate: cst.CSTNode) -> bool:
        return not overflows(editor.render(candidate.with_changes(leading_lines=[])), place, editor)

    if not isinstance(line, cst.SimpleStatementLine) or fits(line):
        return line
    comment = line.trailing_whitespace.comment
    if comment and not any(word in comment.value for word in ("noqa", "type:", "pragma")):
        line = line.with_changes(
            leading_lines=[*line.leading_lines, cst.EmptyLine(comment=comment)],
            trailing_whitespace=cst.TrailingWhitespace(),
        )
    in_strings = {call for text in find(line, cst.FormattedString) for call in find(text, cst.Call)}
    calls = [call for call in find(line, cst.Call) if call.args and call not in in_strings]
    loops = [] if in_strings else list(find(line, cst.CompFor))
    if "\n" in editor.render(line.body[0]):
        calls = [call for call in calls if "\n" in editor.render(call) and not comments(call)][:1]
    indent = editor.source.tree.default_indent
    broken = (line.deep_replace(call, _broken(call, indent, each)) for call in calls for each in (False, True))
    folded = (line.deep_replace(each, each.with_changes(whitespace_before=new_line(indent))) for each in loops)
    return line if fits(line) else next(filter(fits, itertools.chain(broken, folded)), line)


def _fitted_test(statement: cst.If | cst.While, place: cst.CSTNode, editor: Editor) -> cst.CSTNode:
    test = statement.test
    if test.lpar or not overflows(f"while {editor.render(test)}:"[3 * isinstance(statement, cst.If) :], place, editor):
        return statement
    opening = cst.LeftParen(new_line(editor.source.tree.default_indent))
    return statement.with_changes(test=test.with_changes(lpar=[opening], rpar=[cst.RightParen(new_line())]))


def new_line(indent: str = "") -> cst.ParenthesizedWhitespace:
    return cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(indent))


def _broken(call: cst.Call, indent: str, one_each: bool) -> cst.Call:
    *others, last = call.args
    if one_each:
        others = [each.with_changes(comma=cst.Comma(whitespace_after=new_line(indent))) for each in others]
    last = last.with_changes(
        comma=cst.Comma() if one_each else cst.MaybeSentinel.DEFAULT, whitespace_after_arg=new_line()
    )
    return call.with_changes(whitespace_before_args=new_line(indent), args=[*others, last])


def respaced(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
    """Arguments, parameters or bases that end as the old ones did, however many have come or gone."""
    if not new or not old:
        return list(new)
    after = "whitespace_after_arg" if isinstance(old[-1], cst.Arg) else "whitespace_after_param"
    between = old[0].comma if len(old) > 1 else cst.MaybeSentinel.DEFAULT
    ends = old[-1].comma, getattr(old[-1], after)

    def inner(item: Any) -> Any:
        is_own = isinstance(item.comma, cst.Comma) and item.comma is not ends[0]
        return item if is_own else item.with_changes(comma=between, **{after: cst.SimpleWhitespace("")})

    return [*map(inner, new[:-1]), new[-1].with_changes(comma=ends[0], **{after: ends[1]})]


def tidy_signature(function: cst.FunctionDef, original: cst.FunctionDef, editor: Editor) -> cst.FunctionDef:
    """Put changed parameters on one line if they now fit, or on their own if they no longer do."""

    def header(candidate: cst.FunctionDef) -> str:
        bare = candidate.with_changes(body=cst.IndentedBlock([]), leading_lines=[], decorators=[])
        return editor.render(bare).rstrip().removesuffix("pass")

    if "#" in header(original):
        lost = [each for each in comments(original.params) if each.value not in header(function)]
        above = [*function.leading_lines, *(cst.EmptyLine(comment=each) for each in lost)]
        return function.with_changes(leading_lines=above)
    flat = function.params
    for parameter in [*flat.posonly_params, *flat.params, flat.star_arg, *flat.kwonly_params, flat.star_kwarg]:
        if isinstance(parameter, cst.Param):
            bare = parameter.with_changes(
                comma=cst.MaybeSentinel.DEFAULT, whitespace_after_param=cst.SimpleWhitespace("")
            )
            flat = _with_parameter(flat, parameter, bare)
    joined = function.with_changes(params=flat, whitespace_before_params=cst.SimpleWhitespace(""))
    fitting = (each for each in (joined, function) if not overflows(header(each), original, editor))
    indent = editor.source.tree.default_indent
    below = editor.statements(f"def f(\n{indent}{editor.render(flat)}\n): pass")[0]
    return next(fitting, function.with_changes(params=below.params, whitespace_before_params=new_line(indent)))


def _with_parameter(parameters: cst.Parameters, old: cst.Param, new: cst.Param) -> cst.Parameters:
    lists = {name: getattr(parameters, name) for name in ("posonly_params", "params", "kwonly_params")}
    changes: dict[str, Any] = {name: [new if each is old else each for each in items] for name, items in lists.items()}
    stars = {name: new for name in ("star_arg", "star_kwarg") if getattr(parameters, name) is old}
    return parameters.with_changes(**changes, **stars)
