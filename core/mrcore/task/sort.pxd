cimport cython
from mrcore cimport native
from mrcore.task cimport ranking
from mrcore.task.runs cimport Entries
from mrcore.task.table cimport Items, Numbers, Table

@cython.locals(members=Numbers, store=_Store)
cpdef in_order(Table table, bint hashes_every_field)

@cython.locals(members=Numbers)
cdef list _samples(Table table)

@cython.locals(ties=Numbers)
cdef Numbers _ties(Table table, Numbers members, bint guessed)

@cython.locals(index=Py_ssize_t, place=Py_ssize_t)
cdef _refuse_equal_keys(Table table, Numbers members, Numbers ties)

@cython.locals(
    members=Numbers, ties=Numbers, index=Py_ssize_t, place=Py_ssize_t, at=Py_ssize_t, number=Py_ssize_t,
    shared=Numbers, arrivals=list,
)
cdef list _visits(Table table, list tied)

@cython.locals(visits=Numbers, shared=Numbers, last=Numbers, place=Py_ssize_t, index=Py_ssize_t)
cdef Numbers _interleaved(Numbers members, list arrivals)

@cython.final
cdef class _Store:
    cdef bytearray gathered
    cdef Numbers starts
    @cython.locals(
        log=bytearray, starts=Items, sizes=Items, at=Py_ssize_t, end=Py_ssize_t, number=Py_ssize_t, size=Py_ssize_t,
        width=Py_ssize_t,
    )
    cdef _gather(self, Table table)

cdef class _Sorted(Entries):
    cdef Table table
    cdef Numbers visits
    cdef _Store store
    cdef Py_ssize_t next
    @cython.locals(visit=Py_ssize_t, number=Py_ssize_t, start=Py_ssize_t)
    cpdef bint advance(self) except -1
    @cython.locals(start=Py_ssize_t, number=Py_ssize_t)
    cdef int _expect(self) except -1
