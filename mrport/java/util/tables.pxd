cimport cython
from mrport.java.util.store cimport Key

cdef long long _32_BITS
cdef Py_ssize_t _LONGEST_CHAIN

@cython.locals(code=cython.longlong)
cdef long long _code(token) except -1
@cython.locals(code=cython.longlong)
cdef long long _spread(token) except -1

cdef class Table:
    cdef public list bins
    cdef public long long size, threshold
    cdef public double load_factor

    cpdef add(self, token)
    @cython.locals(at=Py_ssize_t)
    cpdef _place(self, tuple slot, bint at_head)
    @cython.locals(count=Py_ssize_t, at=Py_ssize_t, bins=list)
    cdef _double(self)
