"""java.lang.reflect and ClassLoader. The look-ups themselves are in bodies/reflection.py."""

from mrport.port.java.translate.library.lang.forms import pure
from mrport.port.java.translate.rows import Cell, Entry, methods

LOADER = "$reflect.LOADER"
_MEMBER = "$reflect.Member"
_COMMON: dict[str, Cell] = {"setAccessible(boolean)": "{self}.set_accessible({0})", "getName": pure("{self}.name")}
_RESOURCES = {"Resource": "get_resource", "ResourceAsStream": "get_resource_as_stream"}

CLASS_ROWS: dict[str, Cell] = {
    "getClassLoader": "$reflect.loader_of({self})",
    **{f"get{key}": f"{LOADER}.{name}($reflect.resource_name({{self}}, {{0}}))" for key, name in _RESOURCES.items()},
    "forName(String,boolean,ClassLoader)": "$lang.classes.for_name({0}, initialize={1})",
}

ENTRIES = [
    Entry("java.lang.reflect.Constructor", rows={**_COMMON, **methods("newInstance")}, annotation=_MEMBER),
    Entry("java.lang.reflect.Method", rows={**_COMMON, **methods("invoke")}, annotation=_MEMBER),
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
