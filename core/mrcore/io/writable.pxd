cimport cython
from mrcore cimport native
from mrcore.io cimport construction
from mrcore.io.data cimport DataOutput

cdef long long _LOW_32_BITS

@cython.locals(code=cython.longlong, byte=cython.uchar)
cpdef long long hash_bytes(bytes data) except? -1

cdef class CheckedComparison:
    cdef object compare
    @cython.locals(number=cython.longlong)
    cpdef int sign(self, object a, object b) except -2
    cpdef int ordering(self, object a, object b, bint a_came_first) except -2

cdef class Writable:
    pass

cdef class WritableComparable(Writable):
    pass
