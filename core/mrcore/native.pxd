# The C spelling of native.py. A module gets it with `from mrcore cimport native` in its own .pxd.
from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_AsUnsignedLongLongMask
from cpython.pythread cimport PyThread_get_thread_ident
from cpython.unicode cimport PyUnicode_KIND
from libc.limits cimport LLONG_MAX, LLONG_MIN
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memcmp, memcpy, memset

cdef extern from *:
    """
    #if defined(__GNUC__)
    /* Without the asm, GCC drops the calls to a function that only prefetches. */
    #define mr_prefetch(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
    #else
    #define mr_prefetch(address) ((void)0)
    #endif

    /* Within the room that a bytearray already has, its size can be set without a call. */
    static inline int mr_resize(PyObject *buffer, Py_ssize_t size) {
        PyByteArrayObject *array = (PyByteArrayObject *)buffer;
        if (size >= array->ob_alloc - (array->ob_start - array->ob_bytes) || array->ob_exports)
            return PyByteArray_Resize(buffer, size);
        Py_SET_SIZE(array, size);
        array->ob_start[size] = 0;
        return 0;
    }

    static inline PyObject *mr_utf8(PyObject *text) {
        if (PyUnicode_IS_COMPACT_ASCII(text))
            return PyBytes_FromStringAndSize((char *)PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text));
        return PyUnicode_AsEncodedString(text, "utf-8", "java-join");
    }

    /* For the few bytes of a usual key or value, these two take less time than a call to the C library. */
    static inline void mr_copy(char *target, const char *source, Py_ssize_t size) {
        if (size == 4) memcpy(target, source, 4);
        else if (size == 8) memcpy(target, source, 8);
        else memcpy(target, source, size);
    }

    /* Up to 8 bytes as one number. Those of one size give the same number only if they are equal. */
    static inline uint64_t mr_word(const char *source, Py_ssize_t size) {
        const unsigned char *bytes = (const unsigned char *)source;
        uint32_t first, last;
        if (size < 4) return size ? bytes[0] | bytes[size >> 1] << 8 | bytes[size - 1] << 16 : 0;
        memcpy(&first, source, 4);
        memcpy(&last, source + size - 4, 4);
        return (uint64_t)last << 32 | first;
    }

    static inline uint64_t mr_mix(uint64_t number) {
        number *= 0x9E3779B97F4A7C15ULL;
        return number ^ number >> 32;
    }
    """
    void _copy "mr_copy"(char* target, char* source, Py_ssize_t size) noexcept
    unsigned long long _word "mr_word"(char* source, Py_ssize_t size) noexcept
    unsigned long long _mix "mr_mix"(unsigned long long number) noexcept
    void prefetch "mr_prefetch"(void* address) noexcept
    int _resize "mr_resize"(bytearray buffer, Py_ssize_t size) except -1
    bytes utf8 "mr_utf8"(object text)

cdef inline bint is_compiled() noexcept:
    return True

cdef inline char* _address(object data) except NULL:
    if type(data) is bytes:
        return PyBytes_AS_STRING(data)
    return PyByteArray_AS_STRING(<bytearray?>data)

cdef inline char* _grow(bytearray buffer, Py_ssize_t size) except NULL:
    cdef Py_ssize_t length = len(buffer)
    _resize(buffer, length + size)
    return PyByteArray_AS_STRING(buffer) + length

cdef inline void _store(char* target, long long value, int size) noexcept:
    cdef int index
    for index in range(size):
        target[index] = <char>(value >> 8 * (size - 1 - index))

# Compilers make one load of each of these, but not of a loop.
cdef inline unsigned int _load_32(unsigned char* source) noexcept:
    return <unsigned int>source[0] << 24 | <unsigned int>source[1] << 16 | <unsigned int>source[2] << 8 | source[3]

cdef inline unsigned long long _load_64(unsigned char* source) noexcept:
    return <unsigned long long>_load_32(source) << 32 | _load_32(source + 4)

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
    if len(part) <= 8:
        return _word(_address(data) + at, len(part)) == _word(PyBytes_AS_STRING(part), len(part))
    return memcmp(_address(data) + at, PyBytes_AS_STRING(part), len(part)) == 0

# Longer data gets Python's own hash: with this one, many long keys could be made to collide whatever the seed.
cdef inline long long scatter(bytes data, long long seed) except? -1:
    cdef char* source = PyBytes_AS_STRING(data)
    cdef Py_ssize_t size = len(data), front = min(size, 8)
    if size > 16:
        return hash(data)
    cdef unsigned long long code = _mix(_word(source, front) ^ <unsigned long long>seed)
    return <long long>_mix(_mix(code ^ _word(source + front, size - front)) + size)

cdef inline int put(bytearray buffer, Py_ssize_t at, object data, Py_ssize_t start, Py_ssize_t end) except -1:
    _copy(_address(buffer) + at, _address(data) + start, end - start)
    return 0

cdef inline bytearray doubled(bytearray buffer):
    _resize(buffer, 2 * len(buffer))
    return buffer

cdef inline long long* numbers(bytearray buffer) except NULL:
    return <long long*>_address(buffer)

cdef inline void expect_item(long long* items, Py_ssize_t index) noexcept:
    prefetch(items + index)

cdef inline void expect_byte(bytearray buffer, Py_ssize_t at) noexcept:
    prefetch(PyByteArray_AS_STRING(buffer) + at)

cdef inline void _insertion_sort(long long* items, Py_ssize_t size) noexcept:
    cdef Py_ssize_t index, place
    cdef long long item
    for index in range(1, size):
        item, place = items[index], index
        while place and items[place - 1] > item:
            items[place] = items[place - 1]
            place -= 1
        items[place] = item

# Deals the items into 256 buckets that span their range, and sorts each. The range narrows by 8 bits a level.
cdef inline void _radix_sort(long long* items, long long* spare, Py_ssize_t size) noexcept:
    cdef Py_ssize_t ends[257]
    cdef Py_ssize_t index, bucket, start = 0
    cdef long long low = items[0], high = items[0]
    cdef int shift = 0
    for index in range(size):
        low, high = min(low, items[index]), max(high, items[index])
    if low == high:
        return
    while (high - low) >> shift > 255:
        shift += 1
    memset(ends, 0, sizeof(ends))
    for index in range(size):
        ends[((items[index] - low) >> shift) + 1] += 1
    for bucket in range(256):
        ends[bucket + 1] += ends[bucket]
    for index in range(size):
        bucket = (items[index] - low) >> shift
        spare[ends[bucket]] = items[index]
        ends[bucket] += 1
    memcpy(items, spare, size * sizeof(long long))
    for bucket in range(256):
        if ends[bucket] - start > 40:
            _radix_sort(items + start, spare, ends[bucket] - start)
        else:
            _insertion_sort(items + start, ends[bucket] - start)
        start = ends[bucket]

cdef inline int sort(long long* items, Py_ssize_t start, Py_ssize_t end) except -1:
    if end - start <= 40:
        _insertion_sort(items + start, end - start)
        return 0
    cdef long long* spare = <long long*>malloc((end - start) * sizeof(long long))
    if not spare:
        raise MemoryError
    _radix_sort(items + start, spare, end - start)
    free(spare)
    return 0

cdef inline int extend(bytearray buffer, Py_ssize_t size) except -1:
    return _resize(buffer, len(buffer) + size)

cdef inline int clear(bytearray buffer) except -1:
    return _resize(buffer, 0)

cdef inline int flip(bytearray buffer, Py_ssize_t start, Py_ssize_t end, int mask) except -1:
    cdef char* base = _address(buffer)
    cdef Py_ssize_t index
    for index in range(start, end):
        base[index] ^= mask
    return 0

cdef inline long long head(bytes data) noexcept:
    cdef unsigned char* source = <unsigned char*>PyBytes_AS_STRING(data)
    cdef long long value = 0
    cdef Py_ssize_t index, size = len(data)
    if size >= 7:  # A NUL follows the last byte.
        return _load_64(source) >> 8
    for index in range(7):
        value = value << 8 | (source[index] if index < size else 0)
    return value

cdef inline bytes decimal(long long value):
    cdef char digits[20]
    cdef int start = 20
    cdef unsigned long long left = 0 - <unsigned long long>value if value < 0 else <unsigned long long>value
    while left or start == 20:
        start -= 1
        digits[start] = 48 + left % 10
        left //= 10
    if value < 0:
        start -= 1
        digits[start] = 45
    return PyBytes_FromStringAndSize(digits + start, 20 - start)

cdef inline int append(bytearray buffer, object data, Py_ssize_t start, Py_ssize_t end) except -1:
    cdef char* source = _address(data)
    _copy(_grow(buffer, end - start), source + start, end - start)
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
    if size == 8:
        return <long long>_load_64(<unsigned char*>source)
    if size == 4:
        return <int>_load_32(<unsigned char*>source)
    for index in range(1, size):
        value = value << 8 | <unsigned char>source[index]
    return <long long>value

cdef inline long long wrap(object value, int bits) except? -1:
    return <long long>(PyLong_AsUnsignedLongLongMask(value) << 64 - bits) >> 64 - bits

cdef inline long long clamp(object value) except? -1:
    cdef int overflow = 0
    cdef long long number = PyLong_AsLongLongAndOverflow(value, &overflow)
    return number if not overflow else LLONG_MAX if overflow > 0 else LLONG_MIN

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
