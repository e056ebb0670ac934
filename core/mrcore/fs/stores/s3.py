"""A bucket of S3. A job's files wait as multipart uploads, which only the job's commit completes."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from mrcore.errors import FileNotFoundException, IOException
from mrcore.fs.path import Path
from mrcore.fs.stores import loop
from mrcore.fs.stores.base import Held, Item, Store
from mrcore.fs.stores.client import Client, Refusal
from mrcore.fs.stores.settings import Access

_OWNER = "mrport-job"
_TICKET = ".mrport-upload"
_OLD_MARKER = "_$folder$"  # As s3n and EMR mark a folder.
_MOST_PARTS, _MOST_DELETED = 10_000, 1000
_LARGEST_COPY, _COPIED_PART = 5 << 30, 1 << 30
_REQUESTS, _FILES, _PARTS = 8, 3, 3  # How many are under way at once.


class S3Store(Store):
    def __init__(self, root: Path, access: Access) -> None:
        super().__init__(root)
        self._access, self._client = access, Client(root, access)

    async def _call(self, method: str, key: str, **parameters: Any) -> Any:
        return await self._client.call(method, key, Key=key, **parameters)

    # Looking.

    def find(self, key: str) -> Item | None:
        head = denial = None
        try:
            head = loop.run(self._head(key)) if key else None
        except Refusal as refusal:  # An answer to HEAD gives no reason, and a policy may allow only the prefix.
            denial = refusal
        # Some tools mark a folder with an empty object of its very name.
        if not (head and head["ContentLength"]) and (any(self._listing(key, MaxKeys=1)) or not key):
            return Item(key, folder=True)
        if denial:
            raise denial
        return head and Item(key, False, head["ContentLength"], _time(head), head["ETag"])

    async def _head(self, key: str) -> Any:
        with contextlib.suppress(FileNotFoundException):
            return await self._call("head_object", key)

    def _listing(self, key: str, **parameters: Any) -> Iterator[Item]:
        """Keys just as they are below a folder, in which those of folders end in a slash."""
        prefix = key and f"{key}/"
        while True:
            page = loop.run(self._client.call("list_objects_v2", key, Prefix=prefix, **parameters))
            for entry in page.get("Contents", ()):
                yield Item(entry["Key"], entry["Key"].endswith("/"), entry["Size"], _time(entry), entry["ETag"])
            yield from (Item(entry["Prefix"], folder=True) for entry in page.get("CommonPrefixes", ()))
            if not page.get("IsTruncated"):
                return
            parameters["ContinuationToken"] = page["NextContinuationToken"]

    def children(self, key: str) -> Iterator[Item]:
        return self._as_paths(key, self._listing(key, Delimiter="/"))

    def tree(self, key: str) -> Iterator[Item]:
        return self._as_paths(key, self._listing(key))

    def _as_paths(self, top: str, listed: Iterable[Item]) -> Iterator[Item]:
        """A key that no path can name is refused, since to pass over it would lose its records."""
        items = [item for item in listed if item.key != f"{top}/" and not item.key.endswith(_OLD_MARKER)]
        folders = {item.key[:end] for item in items for end in _slashes(item.key)}
        for item in items:
            key = item.key.removesuffix("/")
            if {"", ".", ".."} & set(key.split("/")):
                raise IOException(f"Cannot use {self.address(item.key)}: a path cannot hold //, /./ or /../")
            if item.folder:
                yield Item(key, folder=True)
            elif key not in folders:
                yield item
            elif item.size:
                raise IOException(f"Cannot use {self.address(key)}: it is both an object and a folder")

    # Reading and writing.

    def read(self, item: Item, start: int, end: int) -> bytes:
        answer = loop.run(self._call("get_object", item.key, Range=f"bytes={start}-{end - 1}", IfMatch=item.version))
        return bytes(answer["Body"])

    def _new(self, owner: str = "") -> dict[str, Any]:
        return {**dict(self._access.new_objects), **({"Metadata": {_OWNER: owner}} if owner else {})}

    def _unless_taken(self, replace: bool) -> dict[str, str]:
        return {"IfNoneMatch": "*"} if self._access.conditional and not replace else {}

    def put(self, key: str, file: BinaryIO, *, replace: bool = True, owner: str = "") -> None:
        size = file.seek(0, os.SEEK_END)
        if size > self._access.part_size:
            loop.run(self._in_parts(key, self._new(owner), replace, lambda upload: self._send_parts(key, upload, file)))
        else:
            file.seek(0)
            loop.run(self._put(key, file.read(), **self._new(owner), **self._unless_taken(replace)))

    async def _put(self, key: str, data: bytes, **parameters: Any) -> None:
        await self._call("put_object", key, Body=data, **parameters)

    async def _in_parts(
        self, key: str, parameters: Mapping[str, Any], replace: bool, send: Callable[[str], Awaitable[list[str]]]
    ) -> None:
        upload = (await self._call("create_multipart_upload", key, **parameters))["UploadId"]
        try:
            await self._complete(key, upload, await send(upload), replace)
        except BaseException:
            with contextlib.suppress(IOException):
                await self._abort(key, upload)
            raise

    async def _send_parts(self, key: str, upload: str, file: BinaryIO, pulse: Callable[[], object] = int) -> list[str]:
        size = file.seek(0, os.SEEK_END)
        step = max(self._access.part_size, -(-size // _MOST_PARTS))

        async def send(start: int) -> str:
            file.seek(start)
            part = {"UploadId": upload, "PartNumber": start // step + 1, "Body": file.read(step)}
            answer = await self._call("upload_part", key, **part)
            pulse()
            return str(answer["ETag"])

        return await loop.each(send, range(0, size or 1, step), _PARTS)

    async def _complete(self, key: str, upload: str, parts: Sequence[str], replace: bool) -> None:
        listed = {"Parts": [{"PartNumber": number, "ETag": tag} for number, tag in enumerate(parts, 1)]}
        condition = self._unless_taken(replace)
        await self._call("complete_multipart_upload", key, UploadId=upload, MultipartUpload=listed, **condition)

    async def _abort(self, key: str, upload: str) -> None:
        try:
            await self._call("abort_multipart_upload", key, UploadId=upload)
        except Refusal as refusal:
            if refusal.code != "NoSuchUpload":
                raise

    def make_folder(self, key: str) -> None:
        loop.run(self._put(f"{key}/", b"", **self._new()))

    # Removing and moving.

    def _objects(self, item: Item, wanted: Callable[[str], bool]) -> list[Item]:
        return [each for each in self._listing(item.key) if wanted(each.key)] if item.folder else [item]

    def remove(self, item: Item, wanted: Callable[[str], bool] = bool) -> None:
        keys = [each.key for each in self._objects(item, wanted)]
        self._abort_noted(keys)  # Those of a job whose every process was killed.
        self.remove_files(keys)
        self._remove_bare_marker(item)

    def _remove_bare_marker(self, item: Item) -> None:
        """It would be left as an empty file."""
        with contextlib.suppress(Refusal):
            if item.folder and (head := loop.run(self._head(item.key))) and not head["ContentLength"]:
                self.remove_files([item.key])

    def remove_files(self, keys: Iterable[str]) -> None:
        listed = sorted(keys, key=lambda key: not key.endswith("/_SUCCESS"))  # No marker may outlive a part.
        for start in range(0, len(listed), _MOST_DELETED):
            batch = listed[start : start + _MOST_DELETED]
            wanted = {"Objects": [{"Key": key} for key in batch], "Quiet": True}
            for failure in loop.run(self._client.call("delete_objects", batch[0], Delete=wanted)).get("Errors", ()):
                raise IOException(f"Cannot delete {self.address(failure.get('Key', batch[0]))}: {failure.get('Code')}")

    def move(self, item: Item, target: str, wanted: Callable[[str], bool] = bool) -> None:
        """Nothing is removed until all has been copied."""
        objects = self._objects(item, wanted)
        for is_marker in (False, True):
            batch = [each for each in objects if each.key.endswith("/_SUCCESS") == is_marker]
            loop.run(loop.each(lambda each: self._copy(each, target + each.key[len(item.key) :]), batch, _REQUESTS))
        self.remove_files(each.key for each in objects)
        self._remove_bare_marker(item)

    async def _copy(self, item: Item, key: str) -> None:
        source = {"CopySource": {"Bucket": self.root.to_uri().authority, "Key": item.key}}

        async def copy_part(upload: str, start: int) -> str:
            span = f"bytes={start}-{min(start + _COPIED_PART, item.size) - 1}"
            part = {"UploadId": upload, "PartNumber": start // _COPIED_PART + 1, "CopySourceRange": span}
            return str((await self._call("upload_part_copy", key, **source, **part))["CopyPartResult"]["ETag"])

        def copy_parts(upload: str) -> Awaitable[list[str]]:
            return loop.each(lambda start: copy_part(upload, start), range(0, item.size, _COPIED_PART), _PARTS)

        if item.size <= _LARGEST_COPY:
            await self._call("copy_object", key, **source, **self._new())
        else:
            metadata = (await self._call("head_object", item.key))["Metadata"]
            await self._in_parts(key, {**self._new(), "Metadata": metadata}, True, copy_parts)

    # A job's output.

    def hold(self, files: Mapping[str, str], tickets: str, owner: str, pulse: Callable[[], None]) -> list[Held]:
        async def send(key: str) -> Held:
            ticket = f"{tickets}/{os.urandom(8).hex()}{_TICKET}"
            upload = await loop.whole(self._begin(key, ticket, owner))
            with open(files[key], "rb") as file:
                parts = await self._send_parts(key, upload, file, pulse)
            return Held(key, os.path.getsize(files[key]), ticket, upload, parts)

        return loop.run(loop.each(send, files, _FILES))

    async def _begin(self, key: str, ticket: str, owner: str) -> str:
        """The ticket lets another process abort the upload. S3's list of uploads would show other people's too."""
        upload = str((await self._call("create_multipart_upload", key, **self._new(owner)))["UploadId"])
        try:
            await self._put(ticket, json.dumps([key, upload]).encode(), **self._new())
        except IOException:
            await self._abort(key, upload)
            raise
        return upload

    def release(self, files: Iterable[Held], *, replace: bool) -> None:
        loop.run(loop.each(lambda file: self._complete(file.key, file.upload, file.parts, replace), files, _REQUESTS))

    def drop(self, tickets: str, released: Collection[str] = ()) -> None:
        keys = [item.key for item in self._listing(tickets)]
        self._abort_noted(key for key in keys if key not in released)
        self.remove_files(keys)

    def _abort_noted(self, keys: Iterable[str]) -> None:
        """Abort the upload of each that is a ticket."""

        async def abort(ticket: str) -> None:
            with contextlib.suppress(FileNotFoundException):
                await self._abort(*json.loads((await self._call("get_object", ticket))["Body"]))

        loop.run(loop.each(abort, (key for key in keys if key.endswith(_TICKET)), _REQUESTS))

    def owned(self, keys: Iterable[str], owner: str) -> list[str]:
        async def own(key: str) -> str:
            metadata = (await self._head(key) or {}).get("Metadata", {})
            return key if any((name.lower(), value) == (_OWNER, owner) for name, value in metadata.items()) else ""

        return list(filter(None, loop.run(loop.each(own, keys, _REQUESTS))))


def _time(entry: Mapping[str, Any]) -> int:
    return int(entry["LastModified"].timestamp()) * 1000  # A listing may be finer than HEAD is.


def _slashes(key: str) -> Iterator[int]:
    return (index for index, letter in enumerate(key) if letter == "/")
