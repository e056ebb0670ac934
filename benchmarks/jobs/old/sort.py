"""Sorts lines by their first field. Arguments: INPUT OUTPUT"""

import sys

from mapred import FileInputFormat, FileOutputFormat, JobClient, JobConf, KeyValueTextInputFormat, Text


def main(source, target):
    conf = JobConf()
    conf.set_input_format(KeyValueTextInputFormat)
    conf.set_output_key_class(Text)
    conf.set_output_value_class(Text)
    conf.set_num_reduce_tasks(2)
    FileInputFormat.add_input_path(conf, source)
    FileOutputFormat.set_output_path(conf, target)
    JobClient.run_job(conf)


if __name__ == "__main__":
    main(*sys.argv[1:])
