# The C spelling of construction.py.
ctypedef object (*Maker)(object kind, object argument)
ctypedef object (*BlankMaker)(object kind)

cdef extern from *:
    """
    static PyObject *(*mr_maker)(PyObject *, PyObject *);
    static PyObject *(*mr_blank_maker)(PyObject *);

    static PyObject *mr_construct(PyObject *kind, PyObject *const *arguments, size_t flagged, PyObject *names) {
        Py_ssize_t count = PyVectorcall_NARGS(flagged), index;
        PyObject *given, *named = NULL, *made = NULL;
        if (count == 1 && !names) return mr_maker(kind, arguments[0]);
        if (count == 0 && !names) return mr_blank_maker(kind);
        if (!(given = PyTuple_New(count))) return NULL;
        for (index = 0; index < count; index++) PyTuple_SET_ITEM(given, index, Py_NewRef(arguments[index]));
        if (names && !(named = PyDict_New())) goto done;
        for (index = 0; names && index < PyTuple_GET_SIZE(names); index++)
            if (PyDict_SetItem(named, PyTuple_GET_ITEM(names, index), arguments[count + index]) < 0) goto done;
        made = PyType_Type.tp_call(kind, given, named);
    done:
        Py_DECREF(given);
        Py_XDECREF(named);
        return made;
    }

    static inline void mr_make_with(PyObject *kind, PyObject *(*maker)(PyObject *, PyObject *),
                                    PyObject *(*blank_maker)(PyObject *)) {
        mr_maker = maker;
        mr_blank_maker = blank_maker;
        ((PyTypeObject *)kind)->tp_vectorcall = mr_construct;
    }

    static PyObject *mr_spares[64];
    static int mr_spare_count;
    static Py_ssize_t mr_spare_size;

    static PyObject *mr_take_spare(PyTypeObject *kind, Py_ssize_t items) {
        if (!mr_spare_count || kind->tp_basicsize != mr_spare_size) return PyType_GenericAlloc(kind, items);
        return PyObject_Init((PyObject *)memset(mr_spares[--mr_spare_count], 0, kind->tp_basicsize), kind);
    }

    static void mr_keep_spare(void *item) {
        if (mr_spare_count == 64 || Py_TYPE((PyObject *)item)->tp_basicsize != mr_spare_size) PyObject_Free(item);
        else mr_spares[mr_spare_count++] = (PyObject *)item;
    }

    static inline void mr_recycle(PyObject *given) {
        PyTypeObject *kind = (PyTypeObject *)given;
        if (kind->tp_free != PyObject_Free) return;
        if (!mr_spare_size) mr_spare_size = kind->tp_basicsize;
        kind->tp_alloc = mr_take_spare;
        kind->tp_free = mr_keep_spare;
    }

    static PyObject *mr_new(PyTypeObject *kind, PyObject *arguments, PyObject *named) {
        PyObject *nothing, *made;
        if (!PyType_HasFeature(kind, Py_TPFLAGS_HEAPTYPE)) return kind->tp_alloc(kind, 0);
        if (!(nothing = PyTuple_New(0))) return NULL;
        made = PyBaseObject_Type.tp_new(kind, nothing, NULL);
        Py_DECREF(nothing);
        return made;
    }

    static inline void mr_allocate_as_object(PyObject *kind) {
        ((PyTypeObject *)kind)->tp_new = mr_new;
    }
    """
    void make_with "mr_make_with"(object kind, Maker maker, BlankMaker blank_maker) noexcept
    void recycle "mr_recycle"(object kind) noexcept
    void allocate_as_object "mr_allocate_as_object"(object kind) noexcept
