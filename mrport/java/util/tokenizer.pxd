cdef str _BLANKS

cdef class StringTokenizer:
    cdef object _text, _delimiters
    cdef bint _with_delimiters
    cdef list _left
    cdef Py_ssize_t _total
