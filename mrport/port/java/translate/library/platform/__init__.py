"""Rows for the JDK beyond java.lang and the collections, and for the logging and commons libraries."""
