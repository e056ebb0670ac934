cimport cython
from mrcore cimport native
from mrcore.task.serializers cimport Serializer

cdef Py_ssize_t BLOCK

cdef class Entries:
    cdef readonly object order, token, packed, guess
    cdef readonly bytes key
    cdef readonly bint empty
    cdef readonly Py_ssize_t start, end
    cpdef bint advance(self) except -1
    cdef show(self, Entries other)

cpdef list packed_values(Entries entries, Serializer values)

cdef class RunWriter:
    cdef object file
    cdef public object guess
    cdef Serializer values
    cdef bytearray block
    cdef bytes key
    cdef Py_ssize_t header
    cdef readonly Py_ssize_t widest
    @cython.locals(stop=Py_ssize_t)
    cpdef add(self, bytes key, object packed, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(stop=Py_ssize_t)
    cdef Py_ssize_t _boundary(self, object packed, Py_ssize_t start) except -1
    cpdef copy(self, Entries entries)

cdef class RunReader(Entries):
    cdef object blocks, prepare
    cdef Py_ssize_t size
    cpdef bint advance(self) except -1
