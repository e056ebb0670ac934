"""commons-lang, versions 2 and 3."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    string_utils="StringUtils StringUtils2",
    escapes="StringEscapeUtils StringEscapeUtils2",
    array_utils="ArrayUtils",
    number_utils="NumberUtils",
    builders="HashCodeBuilder EqualsBuilder CompareToBuilder",
    small="BooleanUtils ObjectUtils RandomStringUtils Validate WordUtils",
    dates="DateUtils FastDateFormat",
    mutables="MutableDouble MutableInt MutableLong",
    pairs="ImmutablePair MutablePair Pair",
    describing="ToStringBuilder ToStringStyle reflection_to_string",
    fields="reflection_compare reflection_compare3 reflection_equals reflection_hash_code",
)
