from mrcore cimport native

cdef object _LEAST_LONG, _MOST_LONG
