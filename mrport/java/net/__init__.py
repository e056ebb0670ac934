"""The parts of java.net that need no network."""

from mrcore.exports import by_module

__all__, __getattr__, __dir__ = by_module(
    globals(),
    hosts="InetAddress",
    uri="URI",
    url="MalformedURLException UnknownHostException URL URLEncoder URLDecoder",
)
