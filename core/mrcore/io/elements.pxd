cimport cython
from mrcore cimport native

cpdef read_count(object source)
cpdef read_new(object cls, object source, object conf=*)
cpdef write_entries(object entries, dict numbers, dict own, object out)
cpdef read_entries(object owner, dict classes, dict own, object source)
cdef _next_class(object owner, dict classes, dict own, object source)
@cython.locals(code=cython.longlong)
cpdef long long bucket_of(object key, long long buckets) except -1
@cython.locals(count=Py_ssize_t, index=Py_ssize_t, place=cython.longlong)
cpdef list by_bucket(dict entries, long long buckets)
