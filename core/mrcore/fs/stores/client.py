"""Requests to one bucket, through s3fs's client: retried for a bounded time, and failing with their cause."""

from __future__ import annotations

import asyncio
import logging
import random
import time
from typing import Any

import aiohttp
import s3fs
from botocore import exceptions
from botocore.parsers import ResponseParserError

from mrcore import redaction
from mrcore.errors import FileAlreadyExistsException, FileNotFoundException, IOException
from mrcore.fs.path import Path
from mrcore.fs.stores.settings import Access

_BROKEN = (
    *(exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError, ResponseParserError),
    *(aiohttp.ClientError, ConnectionError, TimeoutError),
)
_PASSING = ("SlowDown", "RequestTimeout", "InternalError", "ConditionalRequestConflict", "OperationAborted")
_FIRST_WAIT_SECONDS, _RETRY_SECONDS, _FIRST_CONTACT_SECONDS = 0.25, 60, 1
_CAUSES = {
    "NoSuchBucket": "there is no such bucket",
    "InvalidAccessKeyId": "access is denied, as the access key is not known",
    "SignatureDoesNotMatch": "access is denied, as the secret key is wrong",
    "ExpiredToken": "access is denied, as the session token has expired",
}
_DEEDS = {"head": "look at", "get": "read", "list": "list", "delete": "delete", "abort": "abandon the upload of"}

# A fork inherits these. A session has read the service's description and found credentials, and holds no connection.
_sessions: dict[Access, Any] = {}
_answering: set[Access] = set()

# At DEBUG they log each request's key and token. A job that sets the root logger to that does not mean to.
for _logger in map(logging.getLogger, ("botocore", "aiobotocore")):
    _logger.setLevel(_logger.level or max(_logger.getEffectiveLevel(), logging.WARNING))


class Refusal(IOException):
    """The store's own answer."""

    code = ""
    status = 0


class Client:
    def __init__(self, root: Path, access: Access) -> None:
        self._root, self._access = root, access
        self._bucket = root.to_uri().authority
        self._fs = s3fs.S3FileSystem(
            asynchronous=True, skip_instance_cache=True, session=_sessions.get(access), **access.options()
        )
        self._endpoint = "the endpoint"

    async def call(self, method: str, place: str, **parameters: Any) -> Any:
        """`place` is the key that an error names. An answer's body has been read."""
        began, failures = time.monotonic(), 0
        while True:
            try:
                return await self._send(method, parameters)
            except Exception as error:
                if not self._is_worth_retrying(error, failures, time.monotonic() - began):
                    raise self._explained(error, method, place) from None
            await asyncio.sleep(_FIRST_WAIT_SECONDS * 2**failures * random.SystemRandom().uniform(0.5, 1))
            failures += 1

    async def _send(self, method: str, parameters: dict[str, Any]) -> Any:
        # Not s3fs's own methods, which take paths for patterns, cache listings and retry for minutes.
        client = await self._fs.set_session()
        _sessions[self._access], self._endpoint = self._fs.session, client.meta.endpoint_url
        payer = {"RequestPayer": "requester"} if self._access.requester_pays else {}
        answer = await getattr(client, method)(Bucket=self._bucket, **parameters, **payer)
        if body := answer.get("Body"):
            async with body:
                answer["Body"] = await body.read()
        _answering.add(self._access)
        return answer

    def _is_worth_retrying(self, error: Exception, failures: int, seconds: float) -> bool:
        """An endpoint that has never answered is most likely misspelt, and one that has gone is waited for once."""
        if isinstance(error, exceptions.ClientError):
            _answering.add(self._access)
            code, status = _code_and_status(error)
            is_passing = code in _PASSING or status in (429, 500, 502, 503, 504)
            return is_passing and failures < self._access.retries and seconds < _RETRY_SECONDS
        if not isinstance(error, _BROKEN):
            return False
        most, limit = (
            (self._access.retries, _RETRY_SECONDS) if self._access in _answering else (1, _FIRST_CONTACT_SECONDS)
        )
        if failures < most and seconds < limit:
            return True
        _answering.discard(self._access)
        return False

    def _explained(self, error: Exception, method: str, place: str) -> IOException:
        address = f"{self._root}{place}"
        start = f"Cannot {_DEEDS.get(method.partition('_')[0], 'write')} {address}"
        if not isinstance(error, exceptions.ClientError):
            return IOException(redaction.masked(f"{start}: {self._local_cause(error)}"))
        code, status = _code_and_status(error)
        if code in ("NoSuchKey", "404"):
            return FileNotFoundException(f"File {address} does not exist")
        if status == 412 and method.startswith(("put", "complete")):
            return FileAlreadyExistsException(f"File already exists: {address}")
        usual = {403: "access is denied", 412: "it was changed while it was being read"}.get(status)
        cause = _CAUSES.get(code) or usual or error.response.get("Error", {}).get("Message") or "it was refused"
        refusal = Refusal(redaction.masked(f"{start}: {cause} ({code}, from {self._endpoint})"))
        refusal.code, refusal.status = code, status
        return refusal

    def _local_cause(self, error: Exception) -> str:
        if isinstance(error, exceptions.NoCredentialsError):
            return (
                "no credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, AWS_PROFILE, or "
                "fs.s3a.access.key and fs.s3a.secret.key"
            )
        if isinstance(error, _BROKEN):
            reason = getattr(error, "kwargs", {}).get("error") or error
            return f"{self._endpoint} cannot be reached: {str(reason) or type(reason).__name__}"
        return f"{type(error).__name__}: {error}"


def _code_and_status(error: exceptions.ClientError) -> tuple[str, int]:
    answer = error.response
    return str(answer.get("Error", {}).get("Code")), int(answer.get("ResponseMetadata", {}).get("HTTPStatusCode", 0))
