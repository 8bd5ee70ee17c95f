"""The OpenAPI description of the HTTP API, made from the types that its routes decode and encode."""

from importlib.metadata import version

import msgspec
from msgspec import Struct

from factloom.server.access import BODY_LIMIT
from factloom.server.bodies import Failure
from factloom.server.public import CheckRequest, CheckResponse, GenerateRequest, GenerateResponse, Health

_REFERENCE = "#/components/schemas/{name}"
_DATA = {"name": "The Jolly Cormorant", "town": "Skerrow"}

_BAD_BODY = {
    "400": "The body is not JSON.",
    "413": f"The body is over {BODY_LIMIT >> 20} MiB.",
    "422": "The body has the wrong form.",
}
_FOREIGN = {"403": "The Host or the Origin is not this server's."}
_NO_TOKEN = {"401": "The token is missing or wrong."}


class _Operation(Struct, frozen=True):
    name: str
    summary: str
    gives: type
    takes: type | None = None
    example: object = None


_OPERATIONS = (
    _Operation(
        "generate",
        "Write a text for each row. A row that cannot be written is refused; the others go on.",
        GenerateResponse,
        GenerateRequest,
        {"rows": [{"id": "7", "data": _DATA}], "variety": 0},
    ),
    _Operation(
        "check",
        "Hold each text against its row: what it leaves out, contradicts, or says without support.",
        CheckResponse,
        CheckRequest,
        {"rows": [{"id": "7", "data": _DATA, "text": "The Jolly Cormorant is in Skerrow."}]},
    ),
    _Operation("health", "Tell that the server is up, and whether it serves what its folder holds.", Health),
)


def describe(with_token: bool) -> dict[str, object]:
    kinds = [kind for one in _OPERATIONS for kind in (one.takes, one.gives) if kind]
    _, schemas = msgspec.json.schema_components([*kinds, Failure], ref_template=_REFERENCE)
    return {
        "openapi": "3.1.0",
        "info": {"title": "factloom", "version": version("factloom")},
        "paths": {f"/{one.name}": _path(one, with_token) for one in _OPERATIONS},
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"token": []}] if with_token else [],
    }


def _path(operation: _Operation, with_token: bool) -> dict[str, object]:
    failures = _FOREIGN | (_BAD_BODY if operation.takes else {}) | (_NO_TOKEN if with_token else {})
    responses = {"200": {"description": "The answer.", "content": _content(operation.gives)}}
    for status, cause in sorted(failures.items()):
        responses[status] = {"description": cause, "content": _content(Failure)}
    described = {"operationId": operation.name, "summary": operation.summary, "responses": responses}
    if not operation.takes:
        return {"get": described}
    body = {"required": True, "content": _content(operation.takes, example=operation.example)}
    return {"post": described | {"requestBody": body}}


def _content(kind: type, **more: object) -> dict[str, object]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=kind.__name__)}, **more}}
