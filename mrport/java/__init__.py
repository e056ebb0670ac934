"""What translated Java needs where Python's own answer would differ. Its packages have the names of Java's."""
