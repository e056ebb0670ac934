# The C spelling of native.py. A module gets it with `from mrcore cimport native` in its own .pxd.
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsUnsignedLongLongMask
from cpython.pythread cimport PyThread_get_thread_ident
from cpython.unicode cimport PyUnicode_KIND
from libc.stdlib cimport qsort
from libc.string cimport memchr, memcmp, memcpy

cdef inline char* _address(object data) except NULL:
    if type(data) is bytes:
        return PyBytes_AS_STRING(data)
    return PyByteArray_AS_STRING(<bytearray?>data)

cdef inline char* _grow(bytearray buffer, Py_ssize_t size) except NULL:
    cdef Py_ssize_t length = len(buffer)
    if PyByteArray_Resize(buffer, length + size) < 0:
        return NULL
    return PyByteArray_AS_STRING(buffer) + length

cdef inline void _store(char* target, long long value, int size) noexcept:
    cdef int index
    for index in range(size):
        target[index] = <char>(value >> 8 * (size - 1 - index))

cdef inline Py_ssize_t find(bytes data, int byte, Py_ssize_t start, Py_ssize_t end) except -2:
    cdef char* base = _address(data)
    cdef char* found = <char*>memchr(base + start, byte, end - start)
    return found - base if found else -1

cdef inline size_t thread_id() noexcept:
    return PyThread_get_thread_ident()

cdef inline bytes cut(object data, Py_ssize_t start, Py_ssize_t end):
    return PyBytes_FromStringAndSize(_address(data) + start, end - start)

cdef inline Py_ssize_t compare(bytes a, bytes b) except? -1:
    cdef Py_ssize_t shared = min(len(a), len(b))
    cdef Py_ssize_t sign = memcmp(PyBytes_AS_STRING(a), PyBytes_AS_STRING(b), shared)
    return sign if sign else len(a) - len(b)

cdef inline bint stands_at(object data, Py_ssize_t at, bytes part) except -1:
    return memcmp(_address(data) + at, PyBytes_AS_STRING(part), len(part)) == 0

cdef inline int put(bytearray buffer, Py_ssize_t at, object data, Py_ssize_t start, Py_ssize_t end) except -1:
    memcpy(_address(buffer) + at, _address(data) + start, end - start)
    return 0

cdef inline long long* numbers(bytearray buffer) except NULL:
    return <long long*>_address(buffer)

cdef inline int _ascending(const void* a, const void* b) noexcept nogil:
    return ((<long long*>a)[0] > (<long long*>b)[0]) - ((<long long*>a)[0] < (<long long*>b)[0])

cdef inline void sort(long long* items, Py_ssize_t start, Py_ssize_t end) noexcept:
    qsort(items + start, end - start, sizeof(long long), _ascending)

cdef inline int append(bytearray buffer, object data, Py_ssize_t start, Py_ssize_t end) except -1:
    cdef char* source = _address(data)
    memcpy(_grow(buffer, end - start), source + start, end - start)
    return 0

cdef inline int append_int(bytearray buffer, long long value, int size) except -1:
    _store(_grow(buffer, size), value, size)
    return 0

cdef inline int put_int(bytearray buffer, Py_ssize_t at, long long value, int size) except -1:
    _store(_address(buffer) + at, value, size)
    return 0

cdef inline bytes int_bytes(long long value, int size):
    cdef char digits[8]
    _store(digits, value, size)
    return PyBytes_FromStringAndSize(digits, size)

cdef inline long long int_at(object data, Py_ssize_t at, int size) except? -1:
    cdef char* source = _address(data) + at
    cdef unsigned long long value = <signed char>source[0]
    cdef int index
    for index in range(1, size):
        value = value << 8 | <unsigned char>source[index]
    return <long long>value

cdef inline long long wrap(object value, int bits) except? -1:
    return <long long>(PyLong_AsUnsignedLongLongMask(value) << 64 - bits) >> 64 - bits

cdef inline long long double_bits(double value) noexcept:
    cdef long long bits = 0
    memcpy(&bits, &value, 8)
    return bits

cdef inline double bits_double(long long bits) noexcept:
    cdef double value = 0
    memcpy(&value, &bits, 8)
    return value

cdef inline double narrow(double value) noexcept:
    return <float>value

cdef inline bint is_narrow(object text) except -1:
    if text is None:
        raise TypeError("the text is None")
    return PyUnicode_KIND(<str>text) == 1 if isinstance(text, str) else text.isascii()

cdef inline bint is_digits(str text) except -1:
    cdef Py_UCS4 unit
    for unit in text:
        if not 48 <= unit <= 57:
            return False
    return len(text) > 0

cdef inline bint is_decimal(str text) except -1:
    cdef Py_UCS4 unit
    for unit in text:
        if not (48 <= unit <= 57 or unit == 46 or unit == 45):
            return False
    return True
