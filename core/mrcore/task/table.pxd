cimport cython
from mrcore cimport native
from mrcore.task.serializers cimport Serializer

ctypedef long long* Items

cdef Py_ssize_t _KEY_OVERHEAD, _TOKEN_OVERHEAD, _BATCH
cdef long long _LOW_31_BITS, _SEED

cdef Py_ssize_t _hash_partition(long long hash_code, Py_ssize_t count) except -1
cpdef Py_ssize_t hash_partition(object key, Py_ssize_t count) except -1

@cython.final
cdef class Numbers:
    cdef bytearray store
    cdef Items items
    cdef Py_ssize_t size
    cdef int append(self, long long number) except -1

@cython.final
cdef class Table:
    cdef Serializer keys, values
    cdef object order
    cdef bytearray key_bytes, log
    cdef Numbers bounds, sizes, given, slots
    cdef list members
    cdef readonly Py_ssize_t records, memory
    cdef list waiting_keys
    cdef Numbers codes, partitions, ends
    cdef Py_ssize_t waiting, settled
    @cython.locals(table=Table, slots=Items, index=Py_ssize_t)
    cdef Table successor(self)
    @cython.locals(before=Py_ssize_t, written=Py_ssize_t, end=Py_ssize_t, index=Py_ssize_t)
    cdef Py_ssize_t add(self, bytes key, object value, Py_ssize_t partition) except -1
    cdef Py_ssize_t _memory_for(self, Py_ssize_t size) noexcept
    @cython.locals(index=Py_ssize_t, key=bytes, end=Py_ssize_t, number=Py_ssize_t)
    cdef settle(self)
    @cython.locals(slots=Items, codes=Items, mask=Py_ssize_t, index=Py_ssize_t, number=Py_ssize_t)
    cdef _expect_waiting(self)
    @cython.locals(slot=cython.longlong)
    cdef Py_ssize_t _likely_number(self, long long code) except -1
    cpdef bytes key(self, Py_ssize_t number)
    cdef int expect_keys(self, Numbers numbers, Py_ssize_t index) except -1
    @cython.locals(slots=Items, bounds=Items, mask=Py_ssize_t, place=Py_ssize_t, number=Py_ssize_t)
    cdef Py_ssize_t _number_of(self, bytes key, long long code, Py_ssize_t partition) except -1
    @cython.locals(members=Numbers)
    cdef _add_key(self, bytes key, Py_ssize_t partition)
    @cython.locals(old=Numbers, slots=Items, mask=Py_ssize_t, index=Py_ssize_t, place=Py_ssize_t)
    cdef _grow(self)
