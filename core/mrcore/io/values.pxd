cimport cython
from mrcore cimport native
from mrcore.io cimport data as wire
from mrcore.io cimport construction, writable
from mrcore.io.data cimport DataInput, DataOutput
from mrcore.io.writable cimport WritableComparable

cdef int _sign(long long a, long long b) noexcept
@cython.locals(index=Py_ssize_t)
cpdef Py_ssize_t byte_difference(bytes a, bytes b) except? -1
cdef bytes _utf8(object value)
cdef double _as_double(object value) except? -1
@cython.locals(bits=cython.longlong)
cdef long long ordered_bits(double value) except? -1

@cython.locals(text=Text)
cpdef Text new_text(bytes data)
@cython.locals(number=Integral)
cdef Integral new_integral(object kind, long long value)
@cython.locals(floating=DoubleWritable)
cdef object _make(object kind, object value)
cdef object _make_blank(object kind)
cdef bytes _content_of(BinaryComparable binary)
cdef long long _number_in(Integral number) except? -1

cdef class Value(WritableComparable):
    pass

cdef class BinaryComparable(Value):
    cdef public bytes _data

cdef class Text(BinaryComparable):
    cdef _write(self, DataOutput out)
    cdef _read(self, DataInput source)

cdef class BytesWritable(BinaryComparable):
    pass

cdef class Integral(Value):
    cdef public long long _value
    cdef int _bits(self) noexcept
    cdef _write(self, DataOutput out)
    cdef _read(self, DataInput source)

cdef class ByteWritable(Integral):
    cdef int _bits(self) noexcept

cdef class ShortWritable(Integral):
    cdef int _bits(self) noexcept

cdef class IntWritable(Integral):
    cdef int _bits(self) noexcept

cdef class LongWritable(Integral):
    pass

cdef class VariableLength(Integral):
    cdef _write(self, DataOutput out)
    cdef _read(self, DataInput source)

cdef class VIntWritable(VariableLength):
    cdef int _bits(self) noexcept

cdef class VLongWritable(VariableLength):
    pass

cdef class Floating(Value):
    cdef public double _value
    cdef double _rounded(self, double value) except? -1

cdef class FloatWritable(Floating):
    cdef double _rounded(self, double value) except? -1

cdef class DoubleWritable(Floating):
    pass
