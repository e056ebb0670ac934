"""Follows objects through Java code without running it, to learn what a task keeps, changes and reads.

The scan, the upgrade and the translator all ask `tasks.trace`. It takes both arms of every branch, goes round each
loop until nothing new is learnt, and steps into the user's own methods.
"""
