cimport cython
from mrcore cimport native
from mrcore.io cimport data as wire
from mrcore.io cimport values, writable
from mrcore.io.data cimport DataInput, DataOutput
from mrcore.io.values cimport (
    BinaryComparable, DoubleWritable, Floating, Integral, IntWritable, LongWritable, Text
)

cdef long long _SIGN, _LARGEST

cpdef bytes within_limit(bytes raw)

cdef class Serializer:
    cdef readonly object kind
    cdef readonly bint built_in, hashes_its_bytes
    cdef readonly int width
    cdef object conf
    cdef DataOutput out
    cdef DataInput source
    cpdef bytes raw(self, object item)
    cdef refill(self, object item, bytes raw)
    cpdef blank(self)
    cpdef load(self, bytes raw)
    cdef bint holds(self, object item, bytes raw) except -1
    cdef Py_ssize_t written_size(self, bytes raw) except -1
    cdef long long hash_code(self, bytes raw) except? -1
    @cython.locals(raw=bytes)
    cdef Py_ssize_t pack(self, bytearray packed, object item) except -1
    cdef unpack(self, object packed, Py_ssize_t at)
    cdef Py_ssize_t after(self, object packed, Py_ssize_t at) except -1

cdef class NullSerializer(Serializer):
    cpdef bytes raw(self, object item)
    cpdef load(self, bytes raw)

cdef class BytesSerializer(Serializer):
    @cython.locals(binary=BinaryComparable)
    cpdef bytes raw(self, object item)
    @cython.locals(binary=BinaryComparable)
    cdef refill(self, object item, bytes raw)
    cdef Py_ssize_t written_size(self, bytes raw) except -1
    cdef long long hash_code(self, bytes raw) except? -1

cdef class TextSerializer(BytesSerializer):
    cpdef load(self, bytes raw)
    cdef Py_ssize_t written_size(self, bytes raw) except -1

cdef class NumberSerializer(Serializer):
    cdef int size
    cdef bint variable
    @cython.locals(number=Integral)
    cdef long long code(self, object item) except? -1
    @cython.locals(number=Integral)
    cdef decode(self, object item, long long code)
    cdef made(self, long long code)
    cpdef load(self, bytes raw)
    cpdef bytes raw(self, object item)
    cdef refill(self, object item, bytes raw)
    cdef bint holds(self, object item, bytes raw) except -1
    cdef Py_ssize_t written_size(self, bytes raw) except -1
    @cython.locals(code=cython.longlong)
    cdef Py_ssize_t pack(self, bytearray packed, object item) except -1
    cdef unpack(self, object packed, Py_ssize_t at)

cdef class FloatingSerializer(NumberSerializer):
    @cython.locals(floating=Floating)
    cdef long long code(self, object item) except? -1
    @cython.locals(floating=Floating)
    cdef decode(self, object item, long long code)
    cpdef blank(self)
