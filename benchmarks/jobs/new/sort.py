"""Sorts lines by their first field. Arguments: INPUT OUTPUT"""

import sys

from mapreduce import FileInputFormat, FileOutputFormat, IOException, Job, KeyValueTextInputFormat, Text


def main(source, target):
    job = Job.get_instance()
    job.set_input_format_class(KeyValueTextInputFormat)
    job.set_output_key_class(Text)
    job.set_output_value_class(Text)
    job.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(job, source)
    FileOutputFormat.set_output_path(job, target)
    # A failed job must still stop the driver.
    if not job.wait_for_completion(True):
        raise IOException("Job failed!")


if __name__ == "__main__":
    main(*sys.argv[1:])
