from mrcore cimport native

cdef class StringBuilder:
    cdef list _pieces
    cdef Py_ssize_t _length

cdef class StringBuffer(StringBuilder):
    pass
