cimport cython
from mrcore cimport native
from mrcore.io.writable cimport CheckedComparison
from mrcore.task.guess cimport Speller
from mrcore.task.table cimport Items, Numbers, Table

@cython.locals(
    number_bits=int, width=int, items=Items, start=Py_ssize_t, end=Py_ssize_t, depth=Py_ssize_t,
    ascending=bint, index=Py_ssize_t, first=Py_ssize_t, digit=cython.longlong, waiting=Numbers, top=Py_ssize_t,
)
cdef sort_by_bytes(bytearray data, Numbers bounds, Numbers members)

@cython.locals(index=Py_ssize_t)
cdef void _expect(bytearray data, Items bounds, Items items, Py_ssize_t later, Py_ssize_t sooner) noexcept

@cython.locals(at=Py_ssize_t, left=Py_ssize_t, taken=int, padding=int, one=cython.longlong, digit=cython.longlong)
cdef long long _digit(bytearray data, Items bounds, Py_ssize_t number, Py_ssize_t depth, int width) except -1

@cython.locals(speller=Speller, data=bytearray, bounds=Numbers, number=Py_ssize_t)
cdef sort_by_guess(Table table, object guess)

@cython.locals(comparison=CheckedComparison, ties=Numbers, index=Py_ssize_t, items=Items, sign=int)
cdef Numbers confirmed_ties(Table table, Numbers members)

@cython.final
cdef class _Key:
    cdef CheckedComparison comparison
    cdef object token
    cdef Py_ssize_t number
    cdef int against(self, _Key other) except -2
    cdef bint came_before(self, _Key other) except -1

@cython.locals(key=_Key)
cdef _Key _key(CheckedComparison comparison, object token, Py_ssize_t number)

@cython.locals(
    comparison=CheckedComparison, index=Py_ssize_t, numbers=list, tokens=list, sortable=list, ties=Numbers, places=list,
)
cdef Numbers sort_by_order(Table table, Numbers members)
