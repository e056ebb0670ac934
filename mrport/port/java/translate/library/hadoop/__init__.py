"""Hadoop's classes. `derived` makes the regular rows, and the other modules list the exceptions."""
