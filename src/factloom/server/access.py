"""Who may reach the server."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from factloom.core.errors import InputError

BODY_LIMIT = 16 * 2**20
ROW_LIMIT = 100_000
SHORTEST_TOKEN = 16

_OWN_NAMES = ("localhost", "127.0.0.1", "::1")
_TOKEN_FIX = (
    f"Set FACTLOOM_TOKEN to a secret of {SHORTEST_TOKEN} or more letters and digits, "
    'such as the output of: python -c "import secrets; print(secrets.token_urlsafe())"'
)


class Access(Struct, frozen=True):
    """`host` is the address to listen on. `names` are the further host names that clients know it by."""

    host: str = "127.0.0.1"
    token: str = ""
    names: tuple[str, ...] = ()
    read_only: bool = False

    def __post_init__(self) -> None:
        if not self.token and not _is_loopback(self.host):
            raise InputError("an address that other machines can reach needs a token", self.host, _TOKEN_FIX)
        if not self.token and self.names:
            raise InputError(
                "a server that is reached by another name needs a token", self.names[0], _TOKEN_FIX
            )
        if self.token and len(self.token) < SHORTEST_TOKEN:
            raise InputError("the token is too short", fix=_TOKEN_FIX)
        if not all("!" <= character <= "~" for character in self.token):
            raise InputError("the token has a character that a header cannot carry", fix=_TOKEN_FIX)

    def is_own_host(self, header: str, reached_at: str) -> bool:
        """Stops DNS rebinding: a page that points its own name at us still sends that name."""
        return _name(header) in (*_OWN_NAMES, self.host.lower(), reached_at, *self._names())

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        """Another port is another site. A proxy may rewrite the host, so an allowed name passes too."""
        scheme, _, address = origin.lower().partition("://")
        known = address == host_header.lower() or (address in self._names())
        return scheme in ("http", "https") and known

    def admits(self, authorization: str) -> bool:
        scheme, _, given = authorization.partition(" ")
        return not self.token or (
            scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self.token.encode())
        )

    def _names(self) -> list[str]:
        return [_name(name) or name for name in self.names]


def _name(address: str) -> str | None:
    try:
        return None if "@" in address else urlsplit(f"//{address}").hostname
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
