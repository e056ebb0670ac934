"""Everything outside method bodies: modules, names, classes, members, comments and printing."""
