"""How to reach a bucket: Hadoop's `fs.s3a.*` keys, over the usual AWS settings."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import attrs

from mrcore import redaction
from mrcore.conf import Configuration
from mrcore.errors import IOException
from mrcore.fs import logins
from mrcore.fs.path import Path

_SPARK_PREFIX = "spark.hadoop."
_ENCRYPTION = {"AES256": "AES256", "SSE-S3": "AES256", "SSE-KMS": "aws:kms", "DSSE-KMS": "aws:kms:dsse"}
_SMALLEST_PART = 5 << 20

_last: dict[str, dict[str, str]] = {}
"""By bucket. Hadoop keeps one file system for each, so jobs reach it later with a blank Configuration."""
_travels_with_job = ("_last",)


@attrs.frozen(kw_only=True, repr=False)
class Access:
    login: tuple[str, str, str] | None
    """A key, its secret and a session token. Without them, AWS's own chain is asked."""
    anonymous: bool
    endpoint: str | None
    region: str | None
    path_style: bool
    requester_pays: bool
    conditional: bool
    """Whether the store can be told to refuse an object that exists."""
    new_objects: tuple[tuple[str, str], ...]
    """The parameters of every request that makes an object."""
    part_size: int
    retries: int
    timeouts: tuple[float, float]
    """To connect, and to wait for an answer."""
    environment: tuple[tuple[str, str], ...]
    """A client that was made under other variables will not do."""

    def options(self) -> dict[str, Any]:
        """For s3fs. What is left out here can come from fsspec's own configuration."""
        client = {
            "connect_timeout": self.timeouts[0],
            "read_timeout": self.timeouts[1],
            "retries": {"total_max_attempts": 1},
            # Many stores other than Amazon's refuse the checksums that botocore would add.
            "request_checksum_calculation": "when_required",
            "response_checksum_validation": "when_required",
            "s3": {"addressing_style": "path"} if self.path_style else None,
            "region_name": self.region,
        }
        given = dict(zip(("key", "secret", "token"), self.login or (), strict=False))
        return _present(
            {**given, "anon": self.anonymous, "endpoint_url": self.endpoint, "config_kwargs": _present(client)}
        )


def _present(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}


def access_to(root: Path, conf: Configuration) -> Access:
    address = root.to_uri()
    if not (bucket := address.authority):
        raise IOException(f"{root} names no bucket; write {address.scheme}://BUCKET/PATH")
    if ":" in bucket:
        raise IOException(
            f"An {address.scheme} address names a bucket, with no port; put the server in fs.s3a.endpoint"
        )
    given = conf.get_props_with_prefix(f"{_SPARK_PREFIX}fs.s3") | conf.get_props_with_prefix("fs.s3")
    given = {f"fs.s3{name}": value.strip() for name, value in given.items() if value.strip()}
    redaction.conceal(value for name, value in given.items() if redaction.is_secret(name))
    given = _last[bucket] = given or _last.get(bucket, {})
    own = _for_bucket(given, bucket)
    providers = own.get("fs.s3a.aws.credentials.provider", "")
    if "AssumedRole" in providers:
        raise IOException(f"Cannot reach {root} through fs.s3a.assumed.role.arn; put role_arn in an AWS profile")
    login = _login(given, bucket, str(address.scheme).lower())
    endpoint = own.get("fs.s3a.endpoint")
    if endpoint and "://" not in endpoint:
        endpoint = f"http{'s' * own.get_boolean('fs.s3a.connection.ssl.enabled', True)}://{endpoint}"
    return Access(
        login=login,
        anonymous="Anonymous" in (providers.partition(",")[0] if login else providers) and not _is_outranked(providers),
        endpoint=endpoint,
        region=own.get("fs.s3a.endpoint.region"),
        path_style=own.get_boolean("fs.s3a.path.style.access", False),
        requester_pays=own.get_boolean("fs.s3a.requester.pays.enabled", False),
        conditional=own.get_boolean("fs.s3a.create.conditional.enabled", True),
        new_objects=tuple(_new_objects(own, root).items()),
        part_size=max(own.get_long_bytes("fs.s3a.multipart.size", 8 << 20), _SMALLEST_PART),
        retries=own.get_int("fs.s3a.retry.limit", 7),
        timeouts=(_seconds(own, "establish.timeout", 5), _seconds(own, "timeout", 30)),
        environment=tuple(sorted(item for item in os.environ.items() if item[0].startswith("AWS_"))),
    )


def _is_outranked(providers: str) -> bool:
    """Whether the environment's keys come earlier in the list than anonymous access does."""
    return "Environment" in providers.partition("Anonymous")[0] and bool(os.environ.get("AWS_ACCESS_KEY_ID"))


def _for_bucket(given: Mapping[str, str], bucket: str) -> Configuration:
    own, prefix = Configuration(False), f"fs.s3a.bucket.{bucket}."
    for name in sorted(given, key=lambda name: name.startswith(prefix)):
        own.set(name.replace(prefix, "fs.s3a.", 1), given[name])
    return own


def _login(given: Mapping[str, str], bucket: str, scheme: str) -> tuple[str, str, str] | None:
    """All three come from one place, as a key is of no use with another key's token."""
    if login := logins.by_bucket.get(bucket):
        if not all(login):
            raise IOException(f"The address of the bucket {bucket} has half a login; write KEY:SECRET@{bucket}")
        return *login, ""
    new, old = ("access.key", "secret.key", "session.token"), ("awsAccessKeyId", "awsSecretAccessKey", "session.token")
    places = [(f"fs.s3a.bucket.{bucket}.", new), ("fs.s3a.", new), ("fs.s3n.", old), ("fs.s3.", old), ("fs.s3a.", old)]
    if scheme != "s3a":
        places.insert(1, (f"fs.{scheme}.", old))
    for prefix, names in places:
        key, secret, token = (given.get(prefix + name, "") for name in names)
        if key and secret:
            return key, secret, token
        if key or secret:
            raise IOException(f"{prefix}{names[not key]} is set, but {prefix}{names[bool(key)]} is not")
    return None


def _new_objects(own: Configuration, root: Path) -> dict[str, str]:
    method = own.get("fs.s3a.encryption.algorithm") or own.get("fs.s3a.server-side-encryption-algorithm")
    if method and method not in _ENCRYPTION:  # To ignore it would store the data in the clear.
        raise IOException(f"Cannot use {root} with {method} encryption; mrport has {', '.join(_ENCRYPTION)}")
    key = own.get("fs.s3a.encryption.key") or own.get("fs.s3a.server-side-encryption.key")
    acl = "".join(f"-{c.lower()}" if c.isupper() else c for c in own.get("fs.s3a.acl.default", "")).lstrip("-")
    return _present(
        {"ServerSideEncryption": _ENCRYPTION.get(method or ""), "SSEKMSKeyId": "KMS" in str(method) and key, "ACL": acl}
    )


def _seconds(own: Configuration, name: str, default: int) -> float:
    from mrcore.conf.values import TimeUnit

    return own.get_time_duration(f"fs.s3a.connection.{name}", default * 1000, TimeUnit.MILLISECONDS) / 1000
