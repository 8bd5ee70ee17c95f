"""Listens on an address until interrupted."""

import socket
import threading
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from factloom.core.errors import InputError

# How long requests under way may take to finish, once the server is told to stop.
_GRACE_SECONDS = 3


def run(app: FastAPI, host: str, port: int, listening: Callable[[str], None]) -> None:
    """`listening` is told the URL once connections are taken. Port 0 takes any free port."""
    with listen(host, port) as listener:
        listening(url_of(listener))
        server, stopped = server_for(app), threading.Event()

        def serve() -> None:
            try:
                server.run([listener])
            finally:
                stopped.set()

        # The threads that a daemon starts are daemons too, so no search can keep the process alive.
        threading.Thread(target=serve, daemon=True).start()
        try:
            # A signal interrupts a wait on every system only if the wait has an end.
            while not stopped.wait(1):
                pass
        finally:
            server.should_exit = True
            stopped.wait(_GRACE_SECONDS)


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
    config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", server_header=False)
    return uvicorn.Server(config)
