cimport cython
from mrcore cimport native
from mrcore.io.writable cimport CheckedComparison
from mrcore.task.guess cimport Speller
from mrcore.task.runs cimport Entries
from mrcore.task.table cimport Items, Numbers

cdef long long _ENDED

cdef class Merger(Entries):
    cdef list runs, spellings
    cdef Numbers heads, losers
    cdef CheckedComparison comparison
    cdef Speller speller
    cdef Py_ssize_t winner
    cdef bint started
    @cython.locals(run=Entries, spelling=bytes)
    cdef int _step(self, Py_ssize_t number) except -1
    @cython.locals(left=Py_ssize_t, right=Py_ssize_t)
    cdef Py_ssize_t _play(self, Py_ssize_t node) except -1
    @cython.locals(heads=Items, first=Entries, second=Entries, sign=Py_ssize_t)
    cdef bint _beats(self, Py_ssize_t challenger, Py_ssize_t holder) except -1
    @cython.locals(winner=Py_ssize_t, node=Py_ssize_t, other=Py_ssize_t)
    cpdef bint advance(self) except -1

@cython.final
cdef class _Held(Entries):
    cdef Py_ssize_t run

@cython.locals(held=_Held)
cdef _Held _hold(Entries entries, Py_ssize_t run, _Held spare)

cdef class _Resumed(Entries):
    cdef object held
    cdef Entries rest
    cpdef bint advance(self) except -1

cdef class GuessingMerger(Entries):
    cdef Merger proposer, fallback
    cdef CheckedComparison comparison
    cdef list batch
    cdef object own_order
    cdef Py_ssize_t next
    cdef bint more
    cpdef bint advance(self) except -1
    @cython.locals(
        proposer=Merger, count=Py_ssize_t, room=Py_ssize_t, run=Py_ssize_t, heads=list, held=_Held, queues=list,
        spares=list,
    )
    cdef _take_batch(self)
    @cython.locals(last=_Held, held=_Held)
    cdef bint _confirms(self, list heads) except -1
    @cython.locals(sign=int)
    cdef bint _in_order(self, _Held first, _Held second) except -1
