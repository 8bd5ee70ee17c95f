"""`factloom serve`: the workbench and the HTTP API."""

import os
import sys
from pathlib import Path

from click import IntRange, argument, command, option

from factloom.cli.console import say, warn
from factloom.core.errors import FactloomError


@command()
@argument("model", type=Path)
@option("--port", type=IntRange(0, 65535), default=8000, help="0 takes any free port.")
@option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on. All but loopback need a token in FACTLOOM_TOKEN.",
)
@option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A host name that clients reach the server by. May be repeated.",
)
@option("--read-only", is_flag=True, help="Turn editing off.")
@option("--browser/--no-browser", default=True, help="Open the workbench, if started from a terminal.")
def serve(
    model: Path, port: int, host: str, allow_host: tuple[str, ...], read_only: bool, browser: bool
) -> None:
    """Open the editor's workbench, and serve the HTTP API.

    MODEL is the model's folder, or a new one.
    """
    from importlib.util import find_spec

    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise FactloomError("the server is not installed", fix="Install it: pip install 'factloom[server]'")
    from factloom.server.access import Access
    from factloom.server.app import create_app
    from factloom.server.running import run
    from factloom.server.workspace import Workspace

    access = Access(host, os.environ.get("FACTLOOM_TOKEN", ""), allow_host, read_only)
    workspace = Workspace(model)
    if workspace.is_empty and not read_only:
        say(f"There is no model in {model} yet. The workbench will ask for an archive.")
    else:
        for report in workspace.current().stale:
            warn(report)

    def listening(url: str) -> None:
        say(f"Serving {model}{' read-only' * read_only} at {url}  (Ctrl-C stops it)")
        if browser and sys.stderr.isatty():
            _open(url)

    run(create_app(workspace, access), host, port, listening)


def _open(url: str) -> None:
    import threading
    import webbrowser

    # With no display, Linux would start a text browser in this terminal.
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
