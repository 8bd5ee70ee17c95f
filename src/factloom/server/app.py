"""The web application: the HTTP API, the workbench, and the guards around both."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from factloom.core.errors import FactloomError, InputError
from factloom.model.edits.reading import EditsError
from factloom.model.edits.writing import Conflict
from factloom.server.access import Access
from factloom.server.bodies import answer, failure
from factloom.server.guards import CHALLENGE, Guards
from factloom.server.messages import for_page
from factloom.server.openapi import describe
from factloom.server.public import public_routes
from factloom.server.workbench import PREFIX, workbench_routes
from factloom.server.workspace import NoModelYet, Workspace

_STATIC = Path(__file__).with_name("static")
_STATUSES = {Conflict: 409, InputError: 422, EditsError: 422, NoModelYet: 503}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(workspace: Workspace, access: Access) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(Guards, access=access)
    app.include_router(public_routes(workspace))
    app.include_router(workbench_routes(workspace, access.read_only))
    for kind in (FactloomError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _failed)
    files = {file.name: file for file in _STATIC.iterdir() if file.suffix in _TYPES}

    @app.get("/")
    def page(request: Request) -> Response:
        content = (_STATIC / "index.html").read_bytes()
        if access.admits(request.headers.get("authorization", "")):
            return Response(content, media_type="text/html")
        return Response(content, 401, CHALLENGE, "text/html")

    @app.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name].read_bytes(), media_type=_TYPES[files[name].suffix])

    @app.get("/openapi.json")
    def openapi() -> Response:
        return answer(describe(with_token=bool(access.token)))

    return app


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return failure(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return failure(422, "; ".join(f"{found['loc'][-1]}: {found['msg']}" for found in error.errors()))
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    return failure(status, for_page(str(error)) if request.url.path.startswith(PREFIX) else str(error))
