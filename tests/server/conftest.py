import csv
import shutil
import threading

import pytest
from edited import inns, learned
from starlette.testclient import TestClient

from factloom.server.access import Access
from factloom.server.app import create_app
from factloom.server.running import listen, server_for, url_of
from factloom.server.workspace import Workspace


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "inns"
    learned().save(folder)
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "inns")


@pytest.fixture
def archive(tmp_path):
    """A longer archive than the model's own."""
    with (tmp_path / "archive.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["name", "town", "food", "rooms", "dogs", "sku", "text"])
        writer.writeheader()
        writer.writerows(inns(100))
    return tmp_path / "archive.csv"


@pytest.fixture
def connect(folder):
    """A client that calls the application directly: whatever the address, no socket is opened."""
    return lambda **access: TestClient(
        create_app(Workspace(folder), Access(**access)), "http://127.0.0.1:8000"
    )


@pytest.fixture
def client(connect):
    return connect()


class SharedServer:
    """A real server on loopback, which hands each request to the `app` that the running test gave it."""

    async def __call__(self, scope, receive, send):
        await self.app(scope, receive, send)


@pytest.fixture(scope="session")
def shared_server():
    listener, shared = listen("127.0.0.1", 0), SharedServer()
    shared.url, server = url_of(listener), server_for(shared)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    yield shared
    server.should_exit = True
    thread.join()


@pytest.fixture
def serve(shared_server, folder):
    """Serves the folder on a real socket, and gives the URL."""

    def start(**access):
        shared_server.app = create_app(Workspace(folder), Access(**access))
        return shared_server.url

    return start
