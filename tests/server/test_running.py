"""What a supervisor sees of the server: its health, and its answer to being stopped."""

import http.client
import json
import os
import subprocess
import sys
import threading
import time

import pytest

from factloom.core.results import refusal
from factloom.server import public

ENDLESS_SEARCH = """
import sys
from factloom.cli import main
from factloom.server import public, running

def search(writer, row):
    print("searching", file=sys.stderr, flush=True)
    while True:
        pass

public.write_row, running._GRACE_SECONDS = search, 0.2
main(["serve", sys.argv[1], "--port", "0"])
"""


def post(url, rows):
    connection = http.client.HTTPConnection(url.removeprefix("http://"))
    connection.request("POST", "/generate", json.dumps({"rows": rows}), {"Content-Type": "application/json"})
    return connection


def test_health_tells_of_a_missing_part_until_it_is_back(client, folder):
    (folder / "fields.jsonl").rename(folder / "aside")
    health = client.get("/health").json()
    assert health["status"] == "stale" and "fields.jsonl: the model is damaged" in health["reason"]
    (folder / "aside").rename(folder / "fields.jsonl")
    assert client.get("/health").json() == {"status": "ok", "reason": None}


def test_work_stops_when_its_client_leaves(serve, monkeypatch):
    written, started = [], threading.Event()

    def slowly(writer, row):
        started.set()
        written.append(row)
        time.sleep(0.01)
        return refusal(row.id, "")

    monkeypatch.setattr(public, "write_row", slowly)
    connection = post(serve(), [{"name": "Zed"}] * 1000)
    assert started.wait(30)
    connection.close()
    seen = 0
    while seen < len(written):
        seen = len(written)
        time.sleep(0.2)
    assert seen < 1000


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_the_server_stops_in_the_middle_of_a_search(folder):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_SEARCH, folder], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = next(word for line in server.stderr for word in line.split() if word.startswith("http://"))
            connection = post(url, [{"name": "Zed"}])
            assert server.stderr.readline() == "searching\n"
            server.terminate()
            assert (server.wait(30), server.stderr.read()) == (143, "")
            connection.close()
        finally:
            server.kill()
