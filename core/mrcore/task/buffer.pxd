cimport cython
from mrcore cimport native
from mrcore.counters cimport Counter
from mrcore.records cimport Sink
from mrcore.task cimport serializers
from mrcore.task cimport table as tables
from mrcore.task.runs cimport RunWriter
from mrcore.task.serializers cimport Serializer
from mrcore.task.table cimport Table

cdef class MapBuffer(Sink):
    cdef Serializer keys, values
    cdef object partition, spill
    cdef Py_ssize_t partitions, limit
    cdef public Counter size
    cdef bint by_bytes, hashes_every_field
    cdef Table table
    @cython.locals(partition=Py_ssize_t, raw=bytes)
    cpdef put(self, key, value)
    cdef Py_ssize_t _partition_of(self, key, value) except -2

cdef class CombineSink(Sink):
    cdef Serializer keys, values
    cdef RunWriter writer
    cdef bytearray packed
    cpdef put(self, key, value)
