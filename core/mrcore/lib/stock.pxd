cimport cython
from mrcore cimport native
from mrcore.io.values cimport LongWritable
from mrcore.io cimport values
from mrcore.lib cimport copies, fields

cdef bint _is_blank(int byte) noexcept
@cython.locals(data=bytes, start=Py_ssize_t, end=Py_ssize_t)
cpdef count_tokens(object line, object one, object write)

cdef class MatchCounter:
    cdef object pattern, group, matches, compiled
    @cython.locals(found=list, part=str)
    cpdef count(self, object line, object write)
