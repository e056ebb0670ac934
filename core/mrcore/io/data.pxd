cimport cython
from mrcore cimport native

@cython.locals(size=int)
cpdef int vint_size(long long value) noexcept
cpdef long long canonical_bits(double value) noexcept

cdef class DataOutput:
    cdef public bytearray _buffer
    cdef public Py_ssize_t _limit
    cdef _put(self, bytes data)
    cdef _put_int(self, long long value, int size)
    @cython.locals(size=int)
    cdef _put_vlong(self, long long value)

cdef class DataInput:
    cdef public bytes _data
    cdef public Py_ssize_t _position
    cdef bint _has(self, Py_ssize_t size) except -1
    cdef Py_ssize_t _claim(self, Py_ssize_t size) except -1
    @cython.locals(start=Py_ssize_t)
    cdef bytes _take(self, Py_ssize_t size)
    @cython.locals(start=Py_ssize_t)
    cdef long long _take_int(self, int size) except? -1
    @cython.locals(first=cython.longlong, size=int, magnitude=cython.longlong, one=cython.longlong)
    cdef long long _take_vlong(self) except? -1
