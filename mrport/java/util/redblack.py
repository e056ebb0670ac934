"""A red-black tree with the shape that Java's would have, which shows under a sloppy comparator or in a crowded bin."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any


class Node:
    __slots__ = ("key", "left", "parent", "red", "right", "value")

    def __init__(self, key: Any, value: Any, parent: Any) -> None:
        self.key = key
        self.value = value
        self.parent = parent
        self.left: Any = None
        self.right: Any = None
        self.red = False


def _child(node: Node, right: bool) -> Any:
    return node.right if right else node.left


def _is_red(node: Node | None) -> bool:
    return node is not None and node.red


def _extreme(node: Node, right: bool) -> Node:
    while _child(node, right) is not None:
        node = _child(node, right)
    return node


def neighbour(node: Node, after: bool) -> Any:
    """The node after it, or before it, or None."""
    if _child(node, after) is not None:
        return _extreme(_child(node, after), not after)
    while node.parent is not None and node is _child(node.parent, after):
        node = node.parent
    return node.parent


class Tree:
    def __init__(self, compare: Callable[[Any, Any], int], is_natural: bool = False) -> None:
        self.compare = compare
        self.is_natural = is_natural
        self.root: Any = None
        self.size = 0
        self.changes = 0
        self.sign = 0

    def search(self, key: Any, tie: int) -> Any:
        """The last node on the way to a key, with the last comparison left in `sign`. A tie counts as `tie`."""
        node, last, sign = self.root, None, 0
        native = self.is_natural and node is not None and type(key) is type(node.key) and _compares_natively(key)
        while node is not None:
            if native:
                sign = 1 if key > node.key else tie if key == node.key else -1
            else:
                sign = self.compare(key, node.key) or tie
            last = node
            if sign == 0:
                break
            node = node.right if sign > 0 else node.left
        self.sign = sign
        return last

    def find(self, key: Any) -> Any:
        node = self.search(key, 0)
        return node if self.sign == 0 else None

    def nearest(self, key: Any, after: bool, inclusive: bool) -> Any:
        node = self.search(key, 0 if inclusive else 1 if after else -1)
        return node if node is None or self.sign == 0 or (self.sign < 0) == after else neighbour(node, after)

    def end(self, last: bool) -> Any:
        return None if self.root is None else _extreme(self.root, last)

    def put(self, key: Any, value: Any) -> Any:
        parent = self.search(key, 0)
        if parent is None:
            self.compare(key, key)  # So that a key which cannot be compared throws.
        elif self.sign == 0:
            previous, parent.value = parent.value, value
            return previous
        self.attach(parent, self.sign > 0, key, value)
        return None

    def attach(self, parent: Any, right: bool, key: Any, value: Any) -> None:
        node = Node(key, value, parent)
        self._link(parent, right, node)
        self.size += 1
        self.changes += 1
        node.red = True
        while _is_red(node.parent) and node.parent.parent is not None:
            parent = node.parent
            above = parent.parent
            right = parent is above.right
            uncle = _child(above, not right)
            if _is_red(uncle):
                parent.red = uncle.red = False
                above.red = True
                node = above
                continue
            if node is _child(parent, not right):
                self._lift(node)
                node, parent = parent, node
            parent.red, above.red = False, True
            self._lift(parent)
        self.root.red = False

    def delete(self, node: Node) -> None:
        """A node with two children stays, and takes its successor's key and value."""
        self.size -= 1
        self.changes += 1
        if node.left is not None and node.right is not None:
            heir = neighbour(node, True)
            node.key, node.value = heir.key, heir.value
            node = heir
        child = node.right if node.left is None else node.left
        if child is None and not node.red:
            self._restore_black(node)
        self._replace(node, child)
        node.left = node.right = node.parent = None
        if child is not None and not node.red:
            self._restore_black(child)

    def _restore_black(self, node: Node) -> None:
        while node.parent is not None and not node.red:
            parent = node.parent
            right = node is parent.right
            sibling = _child(parent, not right)
            if sibling.red:
                sibling.red, parent.red = False, True
                self._lift(sibling)
                sibling = _child(parent, not right)
            if not (_is_red(sibling.left) or _is_red(sibling.right)):
                sibling.red = True
                node = parent
                continue
            if not _is_red(_child(sibling, not right)):
                sibling = _child(sibling, right)
                self._lift(sibling)
            far = _child(sibling, not right)
            sibling.red = parent.red
            parent.red = far.red = False
            self._lift(sibling)
            node = self.root
        node.red = False

    def _link(self, parent: Any, right: bool, child: Any) -> None:
        if child is not None:
            child.parent = parent
        if parent is None:
            self.root = child
        elif right:
            parent.right = child
        else:
            parent.left = child

    def _replace(self, node: Node, other: Any) -> None:
        self._link(node.parent, node.parent is not None and node is node.parent.right, other)

    def _lift(self, node: Node) -> None:
        """Rotates a node above its parent."""
        parent = node.parent
        right = node is parent.right
        self._replace(parent, node)
        self._link(parent, right, _child(node, not right))
        self._link(node, not right, parent)

    def fill(self, pairs: Sequence[tuple[Any, Any]]) -> None:
        """Replaces the contents with pairs that are in order."""
        self.size = len(pairs)
        self.changes += 1
        self.root = _balanced(pairs, 0, len(pairs) - 1, (len(pairs) + 1).bit_length() - 1, None)


def _balanced(pairs: Sequence[tuple[Any, Any]], low: int, high: int, black_levels: int, parent: Any) -> Any:
    if high < low:
        return None
    middle = (low + high) // 2
    node = Node(pairs[middle][0], pairs[middle][1], parent)
    node.red = black_levels == 0
    node.left = _balanced(pairs, low, middle - 1, black_levels - 1, node)
    node.right = _balanced(pairs, middle + 1, high, black_levels - 1, node)
    return node


def _compares_natively(key: Any) -> bool:
    """Whether `>` and `==` give Java's answer between this key and any other of its class."""
    if isinstance(key, str):
        return key.isascii()
    return isinstance(key, int) or (isinstance(key, float) and (key > 0 or key < 0))
