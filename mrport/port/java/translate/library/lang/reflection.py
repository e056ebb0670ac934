"""java.lang.reflect and ClassLoader. The look-ups themselves are in bodies/reflection.py."""

from mrport.port.java.model import Array, Primitive
from mrport.port.java.translate.library.lang.forms import pure
from mrport.port.java.translate.rows import Cell, Entry, Use, methods

LOADER = "$reflect.LOADER"
_MEMBER = "$reflect.Member"
_COMMON: dict[str, Cell] = {"setAccessible(boolean)": "{self}.set_accessible({0})", "getName": pure("{self}.name")}
_RESOURCES = {"Resource": "get_resource", "ResourceAsStream": "get_resource_as_stream"}

CLASS_ROWS: dict[str, Cell] = {
    "getClassLoader": "$reflect.loader_of({self})",
    **{f"get{key}": f"{LOADER}.{name}($reflect.resource_name({{self}}, {{0}}))" for key, name in _RESOURCES.items()},
    "forName(String,boolean,ClassLoader)": "$lang.classes.for_name({0}, initialize={1})",
}


def _calling(name: str, before: str, place: int) -> Cell:
    """An array that stands for the arguments may be null, which means none."""

    def choose(use: Use) -> str:
        last = use.arguments[place].type if len(use.arguments) == place + 1 else None
        is_spread = isinstance(last, Array) and not isinstance(last.element, Primitive)
        return f"{{self}}.{name}({before}*({{{place}}} or ()))" if is_spread else f"{{self}}.{name}({{*}})"

    return choose


ENTRIES = [
    Entry(
        "java.lang.reflect.Constructor",
        rows={**_COMMON, "newInstance": _calling("new_instance", "", 0)},
        annotation=_MEMBER,
    ),
    Entry("java.lang.reflect.Method", rows={**_COMMON, "invoke": _calling("invoke", "{0}, ", 1)}, annotation=_MEMBER),
    Entry("java.lang.reflect.Field", rows={**_COMMON, "get": "{self}.invoke({0})"}, annotation=_MEMBER),
    Entry(
        "java.lang.ClassLoader",
        "$reflect.ClassLoader",
        {
            **methods("loadClass(String) getResource getResourceAsStream"),
            **{f"getSystem{key}": f"{LOADER}.{name}({{0}})" for key, name in _RESOURCES.items()},
            "getSystemClassLoader": pure(LOADER),
        },
    ),
]
