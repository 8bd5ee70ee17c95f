"""What every request must pass before a route sees it, and the headers on every answer."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from factloom.server.access import Access
from factloom.server.bodies import failure

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
CHALLENGE = {"WWW-Authenticate": "Bearer"}


class Guards:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self.access.is_own_host(host, scope["server"][0] if scope.get("server") else ""):
            return failure(403, f"this server does not answer to the host '{host}'. See --allow-host.")
        if origin is not None and not self.access.is_own_origin(origin, host):
            return failure(403, f"pages of '{origin}' may not use this server")
        # The workbench's own files hold nothing of the model, and a browser needs them to ask for the token.
        is_frame = scope["path"] == "/" or scope["path"].startswith("/static/")
        if not is_frame and not self.access.admits(headers.get("authorization", "")):
            return failure(
                401, "the token is missing or wrong. Send 'Authorization: Bearer TOKEN'.", CHALLENGE
            )
        return None
