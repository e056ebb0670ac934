"""log4j 1.2, commons-logging, slf4j and java.util.logging."""

from mrport.port.java.translate.library.platform.forms import attributes, constants, same
from mrport.port.java.translate.rows import Cell, Entry, Refusal, methods

_LOGGER, _LEVEL, _JDK_LEVEL = "$logging.Logger", "$logging.Level", "$logging.JdkLevel"
_NAMES = {"trace": "trace", "debug": "debug", "info": "info", "warn": "warning", "error": "error", "fatal": "fatal"}
_ENABLED = {f"is{name.title()}Enabled()": f"{{self}}.is_enabled_for({_LEVEL}.{name.upper()})" for name in _NAMES}
_PLAIN = {name: f"{{self}}.{python}({{0}})" for name, python in _NAMES.items()}
# By keyword, since linters take a second argument for a value that the message has no place for.
_THROWN = {name: f"{{self}}.{python}({{0}}, error={{1}})" for name, python in _NAMES.items()}
_OF_OBJECTS = {**_PLAIN, **{f"{name}(Object,Throwable)": row for name, row in _THROWN.items()}}
_LOG_THROWN = "{self}.log({0}, {1}, error={2})"
_GET = "$logging.get_logger({*})"
_FACTORY = same("getLogger(String) getLogger(Class) getRootLogger", _GET)
_NO_SETUP = "None"
"""Appenders and layouts say where messages go and how they look, which is no part of a job's answer."""


def _slf4j() -> dict[str, Cell]:
    rows: dict[str, Cell] = {}
    for name, python in list(_NAMES.items())[:-1]:  # It has no fatal.
        rows |= {f"{name}(String)": _PLAIN[name], f"{name}(String,Throwable)": _THROWN[name]}
        filled = f"{name}(String,Object) {name}(String,Object,Object) {name}(String,Object[])"
        rows |= same(filled, f"{{self}}.{python}($logging.fill({{*}}))")
    return rows


def _jdk() -> dict[str, Cell]:
    rows: dict[str, Cell] = {}
    for name in ("finest", "finer", "fine", "config", "info", "warning", "severe"):
        call = f"{{self}}.{name}(" if name in ("info", "warning") else f"{{self}}.log({_JDK_LEVEL}.{name.upper()}, "
        rows[f"{name}(String)"] = call + "{0})"
        rows[f"{name}(Supplier)"] = call + f"{{0}}()) if {{self}}.is_enabled_for({_JDK_LEVEL}.{name.upper()}) else None"
    return rows


_LOG4J = {
    **_OF_OBJECTS,
    **_ENABLED,
    **_FACTORY,
    **methods("isEnabledFor setLevel log(Priority,Object)"),
    "log(Priority,Object,Throwable)": _LOG_THROWN,
    **attributes("getLevel"),
    **same("getInstance getRoot", _GET),
    "getName": '({self}.name or "root")',
    "addAppender": Refusal("Log4j's appenders are not supported.", "Remove it: messages go to standard error."),
    **same("setAdditivity removeAllAppenders", _NO_SETUP),
}
_LEVELS = {
    **constants(_LEVEL, "ALL TRACE DEBUG INFO WARN ERROR FATAL OFF"),
    **same("toLevel(String) toLevel(String,Level)", f"{_LEVEL}.to_level({{*}})"),
    "toInt": "{self}.rank",
    "isGreaterOrEqual": "{self}.rank >= {0}.rank",
}

ENTRIES = [
    Entry("org.apache.log4j.Logger", _LOGGER, _LOG4J),
    Entry("org.apache.log4j.Category", _LOGGER, _LOG4J),
    Entry("org.apache.log4j.LogManager", rows={**_FACTORY, "shutdown": _NO_SETUP}),
    Entry("org.apache.log4j.Level", _LEVEL, _LEVELS),
    Entry("org.apache.log4j.Priority", _LEVEL, _LEVELS),
    Entry("org.apache.log4j.BasicConfigurator", rows=same("configure() resetConfiguration", _NO_SETUP)),
    Entry("org.apache.log4j.PropertyConfigurator", rows=same("configure(String) configure(Properties)", _NO_SETUP)),
    Entry("org.apache.commons.logging.Log", _LOGGER, {**_OF_OBJECTS, **_ENABLED}),
    Entry("org.apache.commons.logging.LogFactory", rows={"getLog": _GET}),
    Entry("org.slf4j.Logger", _LOGGER, {**_slf4j(), **_ENABLED, **attributes("getName")}),
    Entry("org.slf4j.LoggerFactory", rows=_FACTORY),
    Entry(
        "java.util.logging.Logger",
        _LOGGER,
        {
            **_jdk(),
            **methods("setLevel log(Level,String)"),
            "log(Level,String,Throwable)": _LOG_THROWN,
            **attributes("getName getLevel"),
            **same("getLogger(String) getAnonymousLogger()", _GET),
            "getGlobal": '$logging.get_logger("global")',
            "GLOBAL_LOGGER_NAME": '"global"',
            "isLoggable": "{self}.is_enabled_for({0})",
            "log(Level,String,Object)": "{self}.log({0}, $logging.fill({1}, {2}))",
            "log(Level,String,Object[])": "{self}.log({0}, $logging.fill({1}, *({2} or ())))",
        },
    ),
    Entry(
        "java.util.logging.Level",
        _JDK_LEVEL,
        {
            **constants(_JDK_LEVEL, "ALL FINEST FINER FINE CONFIG INFO WARNING SEVERE OFF"),
            **attributes("getName"),
            "intValue": "{self}.rank",
        },
    ),
]
