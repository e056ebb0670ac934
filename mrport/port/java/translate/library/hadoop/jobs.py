"""The exceptions to the naming rule in the two APIs, and in Hadoop's conf, fs and util packages."""

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import BOOLEAN, DOUBLE, FLOAT, NULL, Primitive, Type, is_a
from mrport.port.java.translate.library.hadoop.derived import HADOOP, Table, lacking
from mrport.port.java.translate.library.lang.formats import formatting
from mrport.port.java.translate.rows import Cell, Row, Use

_IDS = {"compareTo": "{self}.compare_to({0})"}
# Our one DistributedCache has the new names of these keys.
_CACHE_KEYS = {
    "FILES": "files",
    "ARCHIVES": "archives",
    "LOCALFILES": "localFiles",
    "LOCALARCHIVES": "localArchives",
    "FILES_TIMESTAMPS": "files.timestamps",
    "ARCHIVES_TIMESTAMPS": "archives.timestamps",
}
_WRITER = {"out": "{self}.out"}


def _prints_alike(given: Type) -> bool:
    """Whether `str` gives what Java's toString does. A job's last output need not be Writables."""
    if isinstance(plain := unboxed(given), Primitive):
        return plain not in (BOOLEAN, FLOAT, DOUBLE)
    is_vague = not is_a(given, f"{HADOOP}.io.Writable") and is_a(given, "java.lang.Number", "java.util.Collection")
    return given is NULL or not (is_vague or str(given) == "java.lang.Object")


def _emits(name: str) -> Cell:
    def choose(use: Use) -> str:
        marks = ((f"{{{at}}}", one.type) for at, one in enumerate(use.arguments))
        given = (mark if _prints_alike(kind) else f"$bridge.printable({mark})" for mark, kind in marks)
        return f"{{self}}.{name}({', '.join(given)})"

    return choose


ROWS: Table = {
    "conf.Configuration": {
        "get": Row("{self}.get({*})", pure=True),
        "getStrings(String,String[])": "{self}.get_strings({0}) if {0} in {self} else {1}",
        "getTrimmedStrings(String,String[])": "{self}.get_trimmed_strings({0}) if {0} in {self} else {1}",
        "getTrimmedStringCollection": "$util.LinkedHashSet({self}.get_trimmed_string_collection({0}))",
        "getValByRegex": "$bridge.hash_map({self}.get_val_by_regex({0}))",
        "getPropsWithPrefix": "$bridge.hash_map({self}.get_props_with_prefix({0}))",
        "getClassLoader": "$reflect.LOADER",
        "setClassLoader": "None",
        "getResource": "$reflect.LOADER.get_resource({0})",
        "getConfResourceAsReader": "$io.InputStreamReader($reflect.LOADER.get_resource_as_stream({0}))",
        "addResource(URL)": "{self}.add_resource($bridge.local_path({0}))",
        "setEnum": "{self}.set({0}, {1!s})",
        "getEnum": "$bridge.constant(type({1}), {self}.get_trimmed({0}, {1}.name))",
    },
    "filecache.DistributedCache": {
        f"CACHE_{name}": Row(f'"mapred.cache.{key}"', pure=True) for name, key in _CACHE_KEYS.items()
    },
    "fs.BlockLocation": lacking("new(BlockLocation)"),
    "fs.FileStatus": lacking(
        "new(FileStatus)"
        " new(long,boolean,int,long,long,long,FsPermission,String,String,Path,Path,boolean,boolean,boolean)"
    ),
    "fs.LocatedFileStatus": lacking("new"),
    "fs.LocalFileSystem": lacking("new(FileSystem) pathToFile"),
    "fs.RawLocalFileSystem": lacking("pathToFile"),
    "fs.PathExistsException": lacking("new"),
    "fs.Path": {
        "compareTo(Path)": "$lang.strings.compare_to({self}.to_string(), {0}.to_string())",
        "suffix": "{self}.suffix({0!s})",
    },
    "fs.PathFilter": {"accept": "{self}({0})"},
    "fs.FileUtil": {"listFiles": "[$io.File(name) for name in $hadoop.FileUtil.list_files({0})]"},
    "util.StringUtils": {
        "join": "{0!s}.join(map($lang.text_of, {1}))",
        "getTrimmedStringCollection(String)": (
            "$util.LinkedHashSet($hadoop.StringUtils.get_trimmed_string_collection({0}))"
        ),
        "format": formatting("$lang.formatter.format_text({*})"),
        "toLowerCase": "{0}.lower()",
        "toUpperCase": "{0}.upper()",
    },
    "util.ReflectionUtils": {"getClass(Object)": "$hadoop.ReflectionUtils.get_class({0})"},
    "mapred.OutputCollector": {"collect": _emits("collect")},
    "mapred.RecordWriter": {"write": _emits("write")},
    "mapred.FileInputFormat": {"LOG": '$logging.get_logger("FileInputFormat")'},
    "mapred.FileSplit": lacking("new(FileSplit)"),
    "mapred.InvalidInputException": lacking("new"),
    # It names a file, where addResource's string names something on the class path.
    "mapred.JobConf": {"new(String)": "$mapred.JobConf($hadoop.Path({0}))"},
    "mapred.JobStatus": lacking("new"),
    "mapred.Task": lacking("new"),
    "mapred.TextOutputFormat.LineRecordWriter": _WRITER,
    "mapreduce.TaskInputOutputContext": {"write": _emits("write")},
    "mapreduce.RecordWriter": {"write": _emits("write")},
    "mapreduce.lib.output.MultipleOutputs": {"write": _emits("write")},
    "mapreduce.lib.output.TextOutputFormat.LineRecordWriter": _WRITER,
    "mapreduce.lib.input.InvalidInputException": lacking("new"),
    "mapreduce.counters.LimitExceededException": lacking("new(LimitExceededException)"),
    "mapreduce.Job": lacking("getInstance(JobStatus,Configuration)"),
    "mapreduce.JobStatus": lacking("new"),
    "mapreduce.ID": _IDS,
}
