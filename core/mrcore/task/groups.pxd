cimport cython
from mrcore.counters cimport Counter
from mrcore.io.writable cimport CheckedComparison
from mrcore.task.runs cimport Entries
from mrcore.task.serializers cimport Serializer

cdef class Groups:
    cdef Entries entries
    cdef Serializer keys, values
    cdef object by_objects, prepare, token
    cdef CheckedComparison compare
    cdef public Counter groups, records
    cdef readonly object key, value
    cdef bytes key_raw
    cdef bint anchored, more, inside, unseen, started, shares_tokens
    cdef Py_ssize_t position
    cdef int verdict
    cpdef bint next_key(self) except -1
    cdef _next_entry(self)
    cdef _read(self)
    @cython.locals(raw=bytes)
    cdef _step(self)
    @cython.locals(repeats=bint, joins=bint)
    cdef bint _joins(self, bytes last_raw, object last_token, bint same_entry) except -1
    cdef _next_value(self)
