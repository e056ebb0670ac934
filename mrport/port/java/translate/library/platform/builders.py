"""commons-lang's ToStringBuilder, and the builders' methods that find an object's fields by reflection."""

from collections.abc import Iterator

from mrport.port.java.model import BOOLEAN, FLOAT, Array, Class, Declared, Method
from mrport.port.java.translate.library import type_name
from mrport.port.java.translate.library.platform.forms import constants, same
from mrport.port.java.translate.rows import Cell, Choice, Entry, Refusal, Row, Use, methods

_STYLES = "DEFAULT_STYLE MULTI_LINE_STYLE NO_FIELD_NAMES_STYLE SHORT_PREFIX_STYLE SIMPLE_STYLE"
_BY_NAME = "Fields are taken in the order of their names, as commons-lang 3.20 takes them. Early versions did not."
_OTHERS_FIELDS = Refusal(
    "This goes through the private fields of a library's class, which are not known.", "Append each field by name."
)


def goes_through_fields(method: Method) -> bool:
    is_builders = method.owner.package.startswith("org.apache.commons.lang") and "static" in method.modifiers
    return is_builders and method.owner.simple_name.endswith("Builder")


def has_known_fields(cls: Class) -> bool:
    return cls.kind == "class" and all(one.unit or one.name == "java.lang.Object" for one in _superclasses(cls))


def _superclasses(cls: Class) -> Iterator[Class]:
    return (one for one in cls.lineage if one.kind != "interface")


def _reflective(call: str, *, by_name: bool = False, place: int = 0) -> Cell:
    """`call` lacks its closing bracket."""

    def choose(use: Use) -> Choice:
        given = use.arguments[place].type
        is_open = isinstance(given, Declared) and (given.cls.kind == "interface" or has_known_fields(given.cls))
        if isinstance(given, Array | Declared) and not is_open:
            return _OTHERS_FIELDS
        if any(one.type is BOOLEAN and one.constant is not False for one in use.arguments):
            return Refusal("Reflection on transient fields is not supported.", "Append each field by name.")
        return Row(f"{call}, by_name=True)", note=_BY_NAME) if by_name else f"{call})"

    return choose


def _with_exclusions(name: str, call: str, count: int, *, by_name: bool = False) -> dict[str, Cell]:
    objects, marks = ",".join(["Object"] * count), ", ".join(f"{{{at}}}" for at in range(count))
    start = f"$commons.{call}({marks}"
    plain, excluding = _reflective(start, by_name=by_name), _reflective(f"{start}, {{{count}}}", by_name=by_name)
    return same(f"{name}({objects}) {name}({objects},boolean)", plain) | same(
        f"{name}({objects},String[]) {name}({objects},Collection)", excluding
    )


def reflective_rows(builder: str, *, is_new: bool) -> dict[str, Cell]:
    if builder == "Equals":
        return _with_exclusions("reflectionEquals", "reflection_equals", 2)
    if builder == "CompareTo":
        return _with_exclusions("reflectionCompare", "reflection_compare3" if is_new else "reflection_compare", 2)
    seeded = _reflective("$commons.reflection_hash_code({2}, (), {0}, {1}", by_name=is_new, place=2)
    return _with_exclusions("reflectionHashCode", "reflection_hash_code", 1, by_name=is_new) | same(
        "reflectionHashCode(int,int,Object) reflectionHashCode(int,int,Object,boolean)", seeded
    )


def _append(use: Use) -> Choice:
    """The type is passed where a value does not show it."""
    if len(use.arguments) > 2:
        return Refusal("A summary of a field is not supported.", "Leave out the last argument.")
    given, marks = use.arguments[-1].type, "{0}, {1}" if use.arguments[1:] else "None, {0}"
    name = type_name(given)
    is_needed = given is FLOAT or isinstance(given, Array) or name in ("Object", "Serializable", "Cloneable")
    return f'{{self}}.append({marks}, "{name}")' if is_needed else f"{{self}}.append({marks})"


def _describing(name: str, *, is_new: bool) -> dict[str, Cell]:
    start = "$commons.reflection_to_string({0}"
    styled = f"{name}(Object,ToStringStyle) {name}(Object,ToStringStyle,boolean)"
    return {
        f"{name}(Object)": _reflective(start, by_name=is_new),
        **same(styled, _reflective(start + ", {1}", by_name=is_new)),
    }


def _entries(package: str) -> Iterator[Entry]:
    is_new, builder, style = package.endswith("3"), "$commons.ToStringBuilder", "$commons.ToStringStyle"
    yield Entry(f"{package}.builder.ToStringStyle", style, constants(style, _STYLES + " NO_CLASS_NAME_STYLE" * is_new))
    rows = {
        **same("new(Object) new(Object,ToStringStyle)", f"{builder}({{*}})"),
        **methods("appendSuper appendToString"),
        **same("toString build" if is_new else "toString", "str($lang.unbox({self}))"),
        "append": _append,
        **_describing("reflectionToString", is_new=is_new),
    }
    yield Entry(f"{package}.builder.ToStringBuilder", builder, rows)
    excluding = _reflective("$commons.reflection_to_string({0}, None, {1}", by_name=is_new)
    rows = _describing("toString", is_new=is_new)
    rows |= same("toStringExclude(Object,String[]) toStringExclude(Object,Collection)", excluding)
    yield Entry(f"{package}.builder.ReflectionToStringBuilder", rows=rows)


ENTRIES = [*_entries("org.apache.commons.lang"), *_entries("org.apache.commons.lang3")]
