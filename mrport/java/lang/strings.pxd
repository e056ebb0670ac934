cimport cython
from mrcore cimport native

cdef str _BLANKS, _SPECIAL
cdef unsigned long long _LOW_32_BITS

cpdef length(text)
cpdef char_at(text, Py_ssize_t at)
@cython.locals(is_narrow=bint, stop=Py_ssize_t)
cpdef substring(str text, Py_ssize_t begin, end=*)
cpdef trim(str text)
cpdef split(str text, pattern, Py_ssize_t limit=*)
@cython.locals(pieces=list)
cpdef split_at(str text, separator, Py_ssize_t limit=*)
cdef list _without_empty_end(list pieces)
@cython.locals(pieces=list)
cdef list _words(str text)
cpdef index_of(str text, sought, Py_ssize_t start=*)
cpdef bint equals(text, other) except -1
@cython.locals(at=Py_ssize_t)
cdef Py_ssize_t _difference(str text, str other) except? -1
@cython.locals(code=cython.ulonglong, unit=Py_UCS4)
cpdef hash_code(str text)
