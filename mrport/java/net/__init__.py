"""The parts of java.net that only read and write text."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    uri="URI",
    url="MalformedURLException UnknownHostException URL URLEncoder URLDecoder",
)
