cimport cython
from mrcore cimport native
from mrcore.io cimport values
from mrcore.io.values cimport Integral, IntWritable, LongWritable, Text
from mrcore.records cimport Sink, Source

cdef Py_ssize_t _CHUNK
cdef bytes _BOM

@cython.locals(text=Text, number=Integral)
cpdef bytes printed(object item)

cdef class LineScanner:
    cdef public object file, name
    cdef public bytes delimiter, buffer
    cdef public long long limit, offset, position
    cdef public Py_ssize_t start, end
    cdef Py_ssize_t following, carriage_return, line_feed
    cdef bint exhausted
    cpdef bint scan(self, long long keep) except -1
    @cython.locals(size=Py_ssize_t)
    cdef bint _find_end(self) except -1
    @cython.locals(found=Py_ssize_t)
    cdef Py_ssize_t _next(self, int byte) except -1

cdef class LineSource(Source):
    cdef LineScanner scanner
    cdef long long first, last, longest
    cdef bint key_skips, started
    @cython.locals(scanner=LineScanner, offset=cython.longlong, size=cython.longlong)
    cpdef bint advance(self) except -1
    cdef _set_record(self, long long offset)

cdef class KeyValueSource(LineSource):
    cdef int separator
    @cython.locals(scanner=LineScanner, cut=Py_ssize_t)
    cdef _set_record(self, long long offset)

cdef class LineSink(Sink):
    cdef object file
    cdef bytes separator
    cdef bytearray buffer
    cdef bint closed
    @cython.locals(left=bytes, right=bytes)
    cpdef put(self, key, value)
