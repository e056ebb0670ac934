"""The library's methods that are known to leave their receiver as it is. Any other is taken to change it."""

import re

from mrport.port.java.model import Declared, Type, is_a

_READS = re.compile(
    r"((get(?!And)|is|has|to|as|can)(?![a-z])|contains|compareTo|equals|hashCode|clone"
    r"|size|length|copy\w|index|lastIndex|name$"
    r"|charAt|codePoint|chars|sub(string|Sequence|List|Map|Set)|(start|end)sWith|before|after|exists|list|empty|search"
    r"|peek|element|first|last|ceiling|floor|higher|lower|head|tail|descending|navigable|key|values|entry|comparator"
    r"|iterator|spliterator|stream|forEach|orElse|ifPresent|matcher|pattern|split|group|cardinality|intersects|capacity"
    r"|remaining|array|membershipTest|countTokens|\w*[pP]ropertyNames|new(?!Line)|create|compare$|find$|start$|end$"
    r"|(next|previous)(Set|Clear)Bit|(half|quarter)Digest|depth|suffix|makeQualified|resolve|relativize|encode|decode"
    r"|(boolean|byte|char|short|int|long|float|double)Value|ordinal|digest)"
)
_FORMATS = ("java.text.Format", "java.time.format.DateTimeFormatter")
_CURSORS = ("java.util.Iterator", "java.util.Enumeration", "org.apache.hadoop.fs.RemoteIterator")
_OWN_CURSORS = ("java.util.Scanner", "java.util.StringTokenizer")
_STATELESS = (
    *("java.lang.Class", "java.lang.Runnable", "java.lang.Throwable", "java.lang.Runtime", "java.io.File"),
    *("java.util.Comparator", "java.util.Optional", "java.util.stream.BaseStream", "java.nio.file.Path"),
    *(
        "java.net.URI",
        "java.util.UUID",
        "java.util.regex.Pattern",
        "java.nio.charset.Charset",
        "org.apache.hadoop.fs.FileSystem",
    ),
)
_STATELESS_PACKAGES = (
    *("java.time", "java.util.function", "java.util.Optional", "java.lang.reflect", "java.util.logging"),
    *("org.apache.hadoop.mapred", "org.apache.commons.logging", "org.apache.log4j", "org.slf4j", "javax.xml.parsers"),
)
_NOT_READS = {"java.util.regex.Matcher": ("find",), "java.lang.Thread": ("start",)}


def only_reads(name: str, site: Type) -> bool:
    if is_stateless(site):
        return True
    if name.startswith(("next", "previous")) and is_a(site, *_CURSORS):
        return not is_a(site, *_OWN_CURSORS)  # The place of an iterator is no part of its collection.
    if name.startswith(("format", "parse")) and is_a(site, *_FORMATS):
        return True
    if name == "write" and is_a(site, "org.apache.hadoop.io.Writable"):
        return True
    if name.startswith("get") and is_a(site, "java.nio.Buffer"):
        return False
    is_excepted = any(name in names and is_a(site, owner) for owner, names in _NOT_READS.items())
    return name == "close" or (bool(_READS.match(name)) and not is_excepted)


def is_stateless(given: Type) -> bool:
    """Whether it cannot change, or acts on the world outside, and so holds nothing for one task to leave to another."""
    is_in_package = isinstance(given, Declared) and given.cls.name.startswith(_STATELESS_PACKAGES)
    return is_in_package or is_a(given, *_STATELESS)
