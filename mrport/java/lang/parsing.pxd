from mrcore cimport native

cdef bint _is_small_integer(str text, Py_ssize_t most) except -1
