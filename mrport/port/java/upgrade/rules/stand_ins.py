"""Library classes that the new API lacks or has changed, and for which the upgrade adds a class of its own."""

from tree_sitter import Node

from mrport.port.java.code import called
from mrport.port.java.members import overridden
from mrport.port.java.model import Class
from mrport.port.java.syntax import arguments
from mrport.port.java.upgrade import api
from mrport.port.java.upgrade.editor import fill
from mrport.port.java.upgrade.work import Work

_BY_KEY = """/** Chooses a file for each record, under the old API's names. */
public static class #0<K, V> extends #1<K, V> {
\tprivate $String fileName;

\tprotected $String generateLeafFileName($String name) {
\t\treturn name;
\t}

\tprotected $String generateFileNameForKeyValue(K key, V value, $String name) {
\t\treturn name;
\t}

\tprotected K generateActualKey(K key, V value) {
\t\treturn key;
\t}

\tprotected V generateActualValue(K key, V value) {
\t\treturn value;
\t}

\t@Override
\tpublic $Path getDefaultWorkFile($TaskAttemptContext context, $String extension) throws $IOException {
\t\treturn new $Path(super.getDefaultWorkFile(context, extension).getParent(), fileName + extension);
\t}

\t@Override
\tpublic $RecordWriter<K, V> getRecordWriter(final $TaskAttemptContext context) {
\t\tint number = context.getTaskAttemptID().getTaskID().getId();
\t\tfinal $String leaf = generateLeafFileName($String.format($Locale.ROOT, "part-%05d", number));
\t\tfinal $TreeMap<$String, $RecordWriter<K, V>> writers = new $TreeMap<>();
\t\treturn new $RecordWriter<K, V>() {
\t\t\t@Override
\t\t\tpublic void write(K key, V value) throws $IOException, $InterruptedException {
\t\t\t\tfileName = generateFileNameForKeyValue(key, value, leaf);
\t\t\t\tif (!writers.containsKey(fileName)) {
\t\t\t\t\twriters.put(fileName, #0.super.getRecordWriter(context));
\t\t\t\t}
\t\t\t\twriters.get(fileName).write(generateActualKey(key, value), generateActualValue(key, value));
\t\t\t}

\t\t\t@Override
\t\t\tpublic void close($TaskAttemptContext closing) throws $IOException, $InterruptedException {
\t\t\t\tfor ($RecordWriter<K, V> writer : writers.values()) {
\t\t\t\t\twriter.close(closing);
\t\t\t\t}
\t\t\t}
\t\t};
\t}
}"""
_TOKENS = """/** Counts in LongWritables, where the new TokenCounterMapper has IntWritables. */
public static class #0<K> extends $Mapper<K, $Text, $Text, $LongWritable> {
\t@Override
\tpublic void map(K key, $Text value, Context context) throws $IOException, $InterruptedException {
\t\t$StringTokenizer tokens = new $StringTokenizer(value.toString());
\t\twhile (tokens.hasMoreTokens()) {
\t\t\tcontext.write(new $Text(tokens.nextToken()), new $LongWritable(1));
\t\t}
\t}
}"""
_COMMITTING = """/** Discards the records but keeps the task's other files, which the new NullOutputFormat loses. */
public static class #0<K, V> extends $FileOutputFormat<K, V> {
\t@Override
\tpublic void checkOutputSpecs($JobContext context) {}

\t@Override
\tpublic $RecordWriter<K, V> getRecordWriter($TaskAttemptContext context) {
\t\treturn new $NullOutputFormat<K, V>().getRecordWriter(context);
\t}
}"""
_CLASSES = {
    "lib.MultipleTextOutputFormat": (_BY_KEY, "$TextOutputFormat"),
    "lib.MultipleSequenceFileOutputFormat": (_BY_KEY, "$SequenceFileOutputFormat"),
    "lib.TokenCountMapper": (_TOKENS, ""),
}
_HALVES = {"setMapperClass": "Mapper", "setReducerClass": "Reducer", "setCombinerClass": "Reducer"}


def apply(work: Work) -> None:
    has_folder = bool(work.calls_of(f"{api.OLD}.FileOutputFormat", "setOutputPath"))
    for node in filter(work.is_open, work.class_names):
        cls = work.symbol(node)
        assert isinstance(cls, Class)
        call = work.call_taking(work.parent(node))
        if api.short(cls) in _CLASSES:
            template, base = _CLASSES[api.short(cls)]
            work.substitute(node, work.define(cls.simple_name, template, node, fill(base)))
        elif api.short(cls) == "lib.NullOutputFormat" and has_folder:
            _keep_side_files(work, node, call)
        elif api.short(cls) == "lib.FieldSelectionMapReduce" and called(call) in _HALVES:
            work.substitute(node, api.named(f"FieldSelection{_HALVES[called(call)]}"))
    for method in work.methods:
        hooks = [other for other in overridden(method) if api.is_a(other.owner, "lib.MultipleOutputFormat")]
        if hooks and method.name.startswith("generate"):
            work.settle(method.node)
        elif hooks and method.node:
            work.refuse(method.node, "The class that replaces this format has no such hook.", "Port it by hand.")
    for call in work.all("method_invocation"):
        if api.member(work.method(call)).startswith("lib.MultipleOutputFormat#generate"):
            work.settle(call)


def _keep_side_files(work: Work, node: Node, call: Node | None) -> None:
    jobs = [job for job in work.flow.jobs if call in job.calls]
    is_named_output = call is not None and len(arguments(call)) > 2
    if not is_named_output and (not jobs or any(job.setters("setOutputPath") for job in jobs)):
        work.substitute(node, work.define("SideFilesOnlyOutputFormat", _COMMITTING, node))
