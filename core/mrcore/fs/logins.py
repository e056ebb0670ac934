"""Keys that are written into an address, as in `s3n://KEY:SECRET@bucket/path`.

They are taken out as the address is read, and kept for its bucket, so that no Path can show them.
"""

import re

from mrcore import redaction
from mrcore.fs.uri import URI

S3_SCHEMES = ("s3", "s3a", "s3n")

by_bucket: dict[str, tuple[str, str]] = {}
_travels_with_job = ("by_bucket",)


def taken_out(address: URI) -> URI:
    authority = address.authority or ""
    if (":" not in authority and "@" not in authority) or str(address.scheme).lower() not in S3_SCHEMES:
        return address
    # A secret often holds slashes, and a bucket's name holds no colon.
    match = re.fullmatch(r"([^:@]*)(?::([^@]*))?@([^/]*)(.*)", authority + address.path, re.DOTALL)
    if not match:
        return address
    from urllib.parse import unquote

    key, secret, bucket, path = match.groups("")
    by_bucket[bucket] = unquote(key), unquote(secret)
    redaction.conceal([key, secret, *by_bucket[bucket]])
    return URI.of(address.scheme, bucket, path or "/", address.fragment)
