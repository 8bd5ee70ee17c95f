"""JSON in and out of the server."""

from collections.abc import Mapping
from json import JSONDecodeError
from typing import Annotated, TypeVar

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from factloom.formats.json_rows import parse_json
from factloom.server.access import BODY_LIMIT

T = TypeVar("T")

_TOO_LARGE = (
    f"the body is over the limit of {BODY_LIMIT >> 20} MiB. Send fewer rows, or compress the file with gzip."
)


class Failure(msgspec.Struct, frozen=True):
    """What went wrong, and where possible how to mend it."""

    error: str


def answer(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, "application/json")


def failure(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return answer(Failure(cause), status, headers)


async def _receive(request: Request) -> bytes:
    """Counts as it reads, since a chunked body states no length."""
    too_large = HTTPException(413, _TOO_LARGE)
    if int(request.headers.get("content-length", 0)) > BODY_LIMIT:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > BODY_LIMIT:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the body was cut short") from None
    return bytes(body)


Body = Annotated[bytes, Depends(_receive)]


def decode(body: bytes, kind: type[T]) -> T:
    """By the parser of JSON files, so that a number means here just what it means to the commands."""
    try:
        return msgspec.convert(parse_json(body.decode("utf-8-sig")), kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise HTTPException(422, f"the body has the wrong form: {error}") from None
    except (JSONDecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"the body is not JSON in UTF-8: {error}") from None
