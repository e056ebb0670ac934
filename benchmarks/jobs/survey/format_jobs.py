"""mrport's side of the survey of formats, and the twin of FormatJobs.java. Usage: format_jobs.py CASE IN OUT"""

import sys

import mapreduce as mr

CODECS = {
    "gzip": mr.GzipCodec,
    "deflate": mr.DefaultCodec,
    "bzip2": mr.BZip2Codec,
    "snappy": mr.SnappyCodec,
    "lz4": mr.Lz4Codec,
    "zstd": mr.ZStandardCodec,
}
READERS = {
    "sequence": mr.SequenceFileInputFormat,
    "sequence-record": mr.SequenceFileInputFormat,
    "sequence-block": mr.SequenceFileInputFormat,
    "as-text": mr.SequenceFileAsTextInputFormat,
    "as-binary": mr.SequenceFileAsBinaryInputFormat,
    "combined-sequence": mr.CombineSequenceFileInputFormat,
    "combined-text": mr.CombineTextInputFormat,
    "nline": mr.NLineInputFormat,
    "fixed": mr.FixedLengthInputFormat,
}


class Measure(mr.Mapper):
    def setup(self, context):
        self.records = self.size = 0

    def map(self, key, value, context):
        self.records += 1
        self.size += value.get_length()

    def cleanup(self, context):
        context.write(mr.Text("records"), mr.LongWritable(self.records))
        context.write(mr.Text("bytes"), mr.LongWritable(self.size))


def read(job, kind):
    job.set_input_format_class(READERS.get(kind, mr.TextInputFormat))
    mr.NLineInputFormat.set_num_lines_per_split(job, 50_000)
    mr.FixedLengthInputFormat.set_record_length(job.get_configuration(), 100)
    mr.FileInputFormat.set_max_input_split_size(job, 32 << 20)
    job.set_mapper_class(Measure)
    job.set_reducer_class(mr.LongSumReducer)
    job.set_output_value_class(mr.LongWritable)


def write(job, kind):
    job.set_input_format_class(mr.KeyValueTextInputFormat)
    mr.FileInputFormat.set_min_input_split_size(job, 1 << 40)
    job.set_num_reduce_tasks(0)
    if kind in CODECS:
        mr.FileOutputFormat.set_output_compressor_class(job, CODECS[kind])
    elif kind == "lazy":
        mr.LazyOutputFormat.set_output_format_class(job, mr.TextOutputFormat)
    else:
        formats = {"mapfile": mr.MapFileOutputFormat, "null": mr.NullOutputFormat}
        job.set_output_format_class(formats.get(kind, mr.SequenceFileOutputFormat))
    if kind.startswith("sequence-"):
        compression = mr.CompressionType[kind.removeprefix("sequence-").upper()]
        mr.SequenceFileOutputFormat.set_output_compression_type(job, compression)


def main(case, source, output):
    job = mr.Job.get_instance()
    job.set_output_key_class(mr.Text)
    direction, _, kind = case.partition("-")
    (read if direction == "read" else write)(job, kind)
    mr.FileInputFormat.add_input_path(job, source)
    mr.FileOutputFormat.set_output_path(job, output)
    return job.wait_for_completion(False)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
