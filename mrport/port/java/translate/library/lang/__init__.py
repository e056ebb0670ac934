"""The rows for java.lang, and for charsets, locales, format strings and regular expressions."""
