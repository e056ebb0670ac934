"""What both FileOutputFormats do: keeping a job's output settings, checking them, and creating files."""

from typing import Any, BinaryIO

from mrcore import reflection
from mrcore.conf import Configuration
from mrcore.errors import FileAlreadyExistsException, InvalidJobConfException
from mrcore.formats.codecs import CompressionCodec, DefaultCodec
from mrcore.fs import Path, PathLike
from mrcore.fs.filesystem import qualified_in
from mrcore.settings import StaticSettings, job_path

OUTPUT_DIR = "mapreduce.output.fileoutputformat.outputdir"
WORK_DIR = "mapreduce.task.output.dir"
COMPRESS = "mapreduce.output.fileoutputformat.compress"
CODEC = "mapreduce.output.fileoutputformat.compress.codec"


class OutputPaths(StaticSettings):
    OUTDIR = OUTPUT_DIR
    COMPRESS = COMPRESS
    COMPRESS_CODEC = CODEC

    @classmethod
    def set_output_path(cls, job: Any, path: PathLike) -> None:
        conf = cls._conf_of(job)
        conf.set(OUTPUT_DIR, str(job_path(conf, path)))

    @classmethod
    def get_output_path(cls, job: Any) -> Path | None:
        return output_path(cls._conf_of(job))

    @classmethod
    def get_work_output_path(cls, job: Any) -> Path:
        """The folder for a task's files, which join the output if the task succeeds."""
        return work_path(cls._conf_of(job))

    @classmethod
    def set_compress_output(cls, job: Any, compress: bool) -> None:
        cls._conf_of(job).set_boolean(COMPRESS, compress)

    @classmethod
    def get_compress_output(cls, job: Any) -> bool:
        return cls._conf_of(job).get_boolean(COMPRESS, False)

    @classmethod
    def set_output_compressor_class(cls, job: Any, codec: type[CompressionCodec]) -> None:
        cls.set_compress_output(job, True)
        cls._conf_of(job).set_class(CODEC, codec, CompressionCodec)

    @classmethod
    def get_output_compressor_class(cls, job: Any, default: type[CompressionCodec] = DefaultCodec) -> Any:
        return cls._conf_of(job).get_class(CODEC, default, CompressionCodec)


def output_path(conf: Configuration) -> Path | None:
    name = conf.get(OUTPUT_DIR)
    return qualified_in(conf, name) if name else None


def work_path(conf: Configuration) -> Path:
    if WORK_DIR not in conf:
        raise InvalidJobConfException(
            "Only a task of a job with an output directory has a work directory. The new API's NullOutputFormat "
            "commits none; for side outputs alone, use LazyOutputFormat.set_output_format_class"
        )
    return Path(conf[WORK_DIR])


def check_output(conf: Configuration, unset: str) -> None:
    path = output_path(conf)
    if path is None:
        raise InvalidJobConfException(f"{unset} Call FileOutputFormat.set_output_path.")
    if path.get_file_system(conf).exists(path):
        raise FileAlreadyExistsException(f"Output directory {path} already exists; remove it, or choose another")
    output_codec(conf)


def output_codec(conf: Configuration) -> CompressionCodec | None:
    if not conf.get_boolean(COMPRESS, False):
        return None
    codec: CompressionCodec = reflection.new_instance(conf.get_class(CODEC, DefaultCodec, CompressionCodec), conf)
    return codec


def create_file(conf: Configuration, path: Path, codec: CompressionCodec | None) -> BinaryIO:
    file = path.get_file_system(conf).create_binary(path, overwrite=False)
    return codec.compress(file) if codec else file


def task_file_name(conf: Configuration, base: str) -> str:
    """For example, base-r-00003."""
    kind = "m" if conf.get_boolean("mapreduce.task.ismap", True) else "r"
    return f"{base}-{kind}-{conf.get_int('mapreduce.task.partition', 0):05}"
