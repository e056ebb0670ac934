"""The Spark engine. Spark places the tasks, replaces those that it loses, and moves the shuffle.

A job passes through four kinds of process:

- the driver (`job`, `stages`, `session`, `parcels`, `news`), which holds the one Spark context;
- its coordinator (`course`), which has the job's modules as they stood at submit, and commits the output;
- Spark's Python workers (`bootstrap`, `executor`, `shuffle`), which are reused, and so never load a job;
- a supervisor for each task (`supervisor`), which loads the job and runs attempts as the local engine does.
"""
