"""Listens on an address until interrupted."""

import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from factloom.core.errors import InputError


def run(app: FastAPI, host: str, port: int, listening: Callable[[str], None]) -> None:
    """`listening` is told the URL once connections are taken. Port 0 takes any free port."""
    with listen(host, port) as listener:
        listening(url_of(listener))
        server_for(app).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        fix = "Choose another --port, or check that --host is an address of this machine."
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"cannot listen here ({cause})", f"{host}:{port}", fix) from None
    # Connections inherit this. Without it, each answer on a kept connection waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", server_header=False, timeout_graceful_shutdown=5
    )
    return uvicorn.Server(config)
