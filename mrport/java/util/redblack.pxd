cimport cython

@cython.final
cdef class Node:
    cdef public object key, value
    cdef readonly Node parent, left, right
    cdef public bint red

cdef Node _child(Node node, bint right)
cdef bint _is_red(Node node)
cdef Node _extreme(Node node, bint right)
cpdef Node neighbour(Node node, bint after)
cdef bint _compares_natively(key) except -1

@cython.final
cdef class Tree:
    cdef readonly object compare
    cdef readonly bint is_natural
    cdef readonly Node root
    cdef readonly long long size, changes, sign

    @cython.locals(node=Node, last=Node, sign=cython.longlong, native=cython.bint)
    cpdef Node search(self, key, long long tie)
    @cython.locals(node=Node, above=Node, uncle=Node)
    cpdef attach(self, Node parent, bint right, key, value)
    @cython.locals(heir=Node, child=Node)
    cpdef delete(self, Node node)
    @cython.locals(parent=Node, sibling=Node, far=Node, right=cython.bint)
    cdef _restore_black(self, Node node)
    cdef _link(self, Node parent, bint right, Node child)
    cdef _replace(self, Node node, Node other)
    @cython.locals(parent=Node, right=cython.bint)
    cdef _lift(self, Node node)

@cython.locals(node=Node)
cdef Node _balanced(pairs, Py_ssize_t low, Py_ssize_t high, int black_levels, Node parent)
