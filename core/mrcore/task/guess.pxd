cimport cython
from mrcore cimport native
from mrcore.io.data cimport DataInput
from mrcore.task.table cimport Numbers

@cython.final
cdef class Speller:
    cdef Numbers shapes, sizes, starts, ends, numbers, fields, readings, masks
    cdef DataInput source
    cdef bytearray spare
    cpdef bytes spelled(self, bytes raw)
    @cython.locals(column=Py_ssize_t, field=Py_ssize_t, start=Py_ssize_t, reading=int, negative=bint)
    cdef spell(self, bytes raw, bytearray out)
    @cython.locals(source=DataInput, field=Py_ssize_t, shape=int, size=Py_ssize_t)
    cdef _find_fields(self, bytes raw)

@cython.locals(numbers=Numbers)
cdef Numbers _numbers(list given)

cdef int _FIXED, _COUNTED, _VARIABLE, _UNSIGNED, _SIGNED, _FLOATING
