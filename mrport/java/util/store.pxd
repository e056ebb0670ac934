cimport cython

cdef tuple _PLAIN
cdef object _END

@cython.final
cdef class Key:
    cdef readonly object key
    cdef readonly long long code

cpdef key_of(token)

cdef class Cell:
    cdef dict _data
    cdef readonly object _token
    cdef object _value
    cdef object _farewells
    cdef Py_ssize_t _life

cdef class Store:
    cdef public dict _data
    cdef public object _kind
    cdef public long long _removals

    cpdef _token(self, key)
