"""java.text's formats, in US English."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    parsing="ParseException ParsePosition",
    numbers="DecimalFormatSymbols DecimalFormat",
    dates="DateFormatSymbols SimpleDateFormat",
    messages="MessageFormat NormalForm normalize",
)
