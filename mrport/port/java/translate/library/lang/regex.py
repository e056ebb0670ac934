"""java.util.regex."""

from collections.abc import Callable

from mrport.port.java.translate.library.lang.formats import unless_unsupported
from mrport.port.java.translate.library.lang.forms import pure, pure_rows
from mrport.port.java.translate.rows import Choice, Entry, Use, functions, methods


def with_pattern(choice: Choice, *, has_flags: bool = False) -> Callable[[Use], Choice]:
    """For a member whose first argument is a regular expression."""

    def choose(use: Use) -> Choice:
        from mrport.java.regex.patterns import compiled

        flags = use.arguments[1].constant if has_flags else 0
        if not isinstance(flags, int):
            return choice
        return unless_unsupported(choice, use.arguments[0], lambda pattern: compiled(pattern, flags))

    return choose


_FLAGS = "UNIX_LINES CASE_INSENSITIVE COMMENTS MULTILINE LITERAL DOTALL UNICODE_CASE UNICODE_CHARACTER_CLASS"
_RESULT = methods("group start end groupCount", pure=True)

ENTRIES = [
    Entry(
        "java.util.regex.Pattern",
        "$regex.Pattern",
        {
            "compile(String)": with_pattern(pure("$regex.Pattern({0})")),
            "compile(String,int)": with_pattern(pure("$regex.Pattern({0}, {1})"), has_flags=True),
            "matches": with_pattern(pure("$regex.Pattern({0}).matches({1})")),
            **functions("$regex.Pattern", "quote", pure=True),
            **methods("matcher split pattern flags", pure=True),
            **pure_rows({name: f"$regex.Pattern.{name}" for name in _FLAGS.split()}),
            **pure_rows(
                {
                    "splitAsStream": "$stream.Stream({self}.split({0}))",
                    "asPredicate": "{self}.is_found_in",
                    "asMatchPredicate": "{self}.matches",
                }
            ),
        },
    ),
    Entry("java.util.regex.MatchResult", "$regex.MatchResult", _RESULT),
    Entry(
        "java.util.regex.Matcher",
        "$regex.Matcher",
        {
            **_RESULT,
            **methods("pattern toMatchResult regionStart regionEnd", pure=True),
            **methods("find matches lookingAt reset region"),
            **methods("replaceAll replaceFirst appendReplacement appendTail"),
            **functions("$regex.Matcher", "quoteReplacement", pure=True),
            "results": "$stream.Stream({self}.results())",
        },
    ),
]
