"""Object, Class, Enum, the marker interfaces, System and threads."""

from mrport.port.java.model import Declared, Type, is_a
from mrport.port.java.translate.library.lang.forms import pure, pure_rows
from mrport.port.java.translate.library.lang.reflection import CLASS_ROWS, LOADER
from mrport.port.java.translate.rows import Choice, Entry, Refusal, Use, functions, helpers, methods

_THREADS = Refusal("Threads are not supported.", "Do the work in sequence.")


def fixed_name(given: Type | None) -> str | None:
    """A `Class<X>` can only be X's, and the table knows the names of the library's classes."""
    match given:
        case Declared(_, [Declared(cls)]) if cls.unit is None and cls.name.startswith("org."):
            return cls.binary_name
    return None


def _named(use: Use) -> Choice:
    name = fixed_name(use.receiver.type if use.receiver else None)
    return pure(f'"{name}"'.replace("$", r"\x24") if name else "$lang.classes.get_name({self})")


def _compare_to(use: Use) -> Choice:
    given = use.receiver and use.receiver.type
    is_users = isinstance(given, Declared) and (given.cls.unit or is_a(given, "org.apache.hadoop.io.Writable"))
    return "{self}.compare_to({0})" if is_users else "$lang.compare({self}, {0})"


def _new_thread(use: Use) -> Choice:
    """A JobControl needs a thread, and runs none of the job's own code on it."""
    is_control = is_a(use.arguments[0].type, "org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl")
    return "$lang.Thread({*})" if is_control else _THREADS


def _plain_constructor(use: Use) -> Choice:
    if use.arguments:
        return Refusal("A constructor's parameters must be written where it is looked up.", "Use new.")
    return "$lang.classes.Constructor({self})"


ENTRIES = [
    Entry(
        "java.lang.Object",
        "object",
        {
            "new": "object()",
            "equals": "$lang.equals({self}, {0})",
            "toString": "$lang.to_string({self})",
            "hashCode": "$lang.hash_code({self})",
            "getClass": pure("$lang.classes.class_of({self})"),
            "clone": "$lang.shallow_copy({self})",
            **dict.fromkeys(("wait", "notify", "notifyAll"), _THREADS),
        },
        instance_of="$lang.Object",
        extendable=True,
    ),
    Entry(
        "java.lang.Class",
        "type",
        {
            **helpers(
                "$lang.classes",
                "getSimpleName getCanonicalName getPackageName isEnum getEnumConstants isInstance cast asSubclass",
                pure=True,
            ),
            **pure_rows({"isAssignableFrom": "issubclass({0}, {self})"}),
            **dict.fromkeys(("getName", "getTypeName"), _named),
            "forName(String)": "$lang.classes.for_name({0})",
            **CLASS_ROWS,
            "isPrimitive": pure("isinstance($lang.unbox({self}), $lang.classes.Primitive)"),
            "newInstance": "$lang.classes.new_instance({self})",
            **dict.fromkeys(("getConstructor", "getDeclaredConstructor"), _plain_constructor),
        },
    ),
    Entry(
        "java.lang.Enum",
        "$lang.Enum",
        {
            **methods("ordinal compareTo", pure=True),
            **pure_rows(
                {
                    "name": "{self}.name",
                    "getDeclaringClass": "type({self})",
                    "valueOf(Class,String)": "{0}.value_of({1})",
                }
            ),
        },
        extendable=True,
    ),
    Entry(
        "java.lang.Comparable",
        rows={"compareTo": _compare_to},
        annotation="$py.typing.Any",
        instance_of="$lang.Comparable",
        extendable=True,
    ),
    Entry("java.lang.Cloneable", "$lang.Cloneable", extendable=True),
    Entry("java.io.Serializable", annotation="object", extendable=True),
    Entry("java.lang.AutoCloseable", rows=methods("close"), annotation="$py.typing.Any", extendable=True),
    Entry(
        "java.lang.Runnable",
        rows={"run": "{self}()"},
        annotation="$py.typing.Callable[[], None]",
        extendable=True,
        function="run",
    ),
    Entry("java.lang.Void", rows={"TYPE": pure('$lang.classes.primitive("void")')}, annotation="None"),
    Entry(
        "java.lang.System",
        "$lang.System",
        {
            **functions("$lang.System", "currentTimeMillis getProperty setProperty clearProperty getenv() arraycopy"),
            **pure_rows(
                {
                    "out": "$lang.System.out",
                    "in": "$io.STANDARD_INPUT",
                    "err": "$lang.System.err",
                    "lineSeparator": r'"\n"',
                    "identityHashCode": "$lang.identity_hash_code({0})",
                }
            ),
            "getenv(String)": "$py.os.environ.get({0})",
            "exit": "$py.sys.exit({0})",
            "nanoTime": "$py.time.monotonic_ns()",
            "gc": "$py.gc.collect()",
        },
    ),
    Entry(
        "java.lang.Runtime",
        "$lang.Runtime",
        {
            **functions("$lang.Runtime", "getRuntime"),
            **methods("availableProcessors maxMemory totalMemory freeMemory"),
            "exit": "$py.sys.exit({0})",
            "gc": "$py.gc.collect()",
        },
    ),
    Entry(
        "java.lang.Thread",
        "$lang.Thread",
        {
            **functions("$lang.Thread", "currentThread sleep interrupted"),
            **methods("interrupt isInterrupted getName getId"),
            "getContextClassLoader": LOADER,
            "setContextClassLoader": "None",
            "yield": "$py.time.sleep(0)",
            "new": _THREADS,
            **dict.fromkeys(("new(Runnable)", "new(Runnable,String)"), _new_thread),
            **methods("start join() join(long) setDaemon isAlive"),
        },
    ),
    Entry(
        "java.lang.ThreadLocal",
        "$lang.ThreadLocal",
        {
            **dict.fromkeys(("new", "withInitial"), "$lang.ThreadLocal({*})"),
            **methods("get set remove initialValue"),
        },
        annotation="$lang.ThreadLocal[{0}]",
        extendable=True,
    ),
]
