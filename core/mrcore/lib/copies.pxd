cimport cython
from mrcore.io cimport values
from mrcore.io.values cimport Integral, IntWritable, LongWritable, Text

cdef frozenset _ATOMS

@cython.locals(text=Text, number=Integral)
cdef _built_in_copy(object item)
cpdef by_value(object item, object conf)
cpdef snapshot(object item)
@cython.locals(copies=dict)
cdef _flat_copy(object item)
