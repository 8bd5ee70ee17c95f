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


@pytest.fixture
def serve(folder):
    """Starts a real server on loopback, and gives its URL."""
    started = []

    def start(**access):
        listener = listen("127.0.0.1", 0)
        server = server_for(create_app(Workspace(folder), Access(**access)))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        started.append((server, thread))
        return url_of(listener)

    yield start
    for server, thread in started:
        server.should_exit = True
        thread.join()
