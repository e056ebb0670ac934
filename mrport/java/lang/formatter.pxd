cdef object _plain(specifier, value)
