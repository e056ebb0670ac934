from mrcore cimport native
