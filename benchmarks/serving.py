"""Holds the HTTP API against the command under load, and times the workbench's Review.

    python benchmarks/serving.py MODEL ROWS.jsonl [--clients 16] [--requests 2000]

The server runs on loopback, on a copy of the model. Each request carries one row, and the rows are
taken in turn. Exits with 1 if any request fails or any result differs from `factloom generate`.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

FACTLOOM = [sys.executable, "-m", "factloom"]
REPEATS, NEW_ROWS = 9, 20
PAGES = {
    "open the workbench": ("state", {}),
    "list units": ("units", {"count": 40}),
    "search units": ("units", {"count": 40, "search": "is in"}),
    "open a unit": ("templates", {"count": 40, "unit": 0}),
    "list what was set aside": ("set-aside", {"count": 40}),
}


@contextmanager
def serving(model: Path) -> Iterator[str]:
    command = [*FACTLOOM, "serve", str(model), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            urls = (found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            yield next(urls, None) or sys.exit("the server did not start")
        finally:
            server.terminate()


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, trust_env=False, timeout=600)


def under_load(url: str, lines: list[str], expected: list[object], clients: int, requests: int) -> bool:
    def run(first: int) -> list[tuple[str, float]]:
        outcomes = []
        with connect(url) as client:
            for n in (turn % len(lines) for turn in range(first, requests, clients)):
                start = time.perf_counter()
                try:
                    answer = client.post("/generate", content=f'{{"rows": [{lines[n]}]}}').raise_for_status()
                    outcome = "same" if answer.json() == {"results": [expected[n]]} else "different"
                except httpx.HTTPError:
                    outcome = "failed"
                outcomes.append((outcome, 1000 * (time.perf_counter() - start)))
        return outcomes

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        outcomes, waits = zip(*(one for own in pool.map(run, range(clients)) for one in own), strict=True)
    rate = requests / (time.perf_counter() - start)
    counts = ", ".join(f"{outcomes.count(kind):,} {kind}" for kind in ("same", "different", "failed"))
    slow = quantiles(waits, n=20)[-1]
    print(f"  {counts}; {rate:,.0f} a second; median {median(waits):.0f} ms, 95% within {slow:.0f} ms")
    return outcomes.count("same") == requests


def beside_a_stalling_row(model: Path, lines: list[str]) -> None:
    """Rows of new shapes, on a new server each time: alone, and while a row uses up its whole budget."""
    rows = [json.loads(line) for line in lines[:NEW_ROWS]]
    data = {key: value for key, value in rows[0].get("data", rows[0]).items() if key != "id"}
    said = [key for key, value in data.items() if isinstance(value, str)]
    stalling = data | {said[len(said) // 2]: [f"{data[said[len(said) // 2]]} {n}" for n in range(1000)]}

    def wait_for(url: str, row: object) -> float:
        with connect(url) as client:
            return client.post("/generate", json={"rows": [row]}).raise_for_status().elapsed.total_seconds()

    with serving(model) as url:
        wait_for(url, rows[0])
        alone = max(wait_for(url, row) for row in rows[1:])
    with serving(model) as url, ThreadPoolExecutor(1) as pool:
        wait_for(url, rows[0])
        stalled = pool.submit(wait_for, url, {"data": stalling})
        beside = max(wait_for(url, row) for row in rows[1:])
        own = stalled.result()
    print(f"  the row with 1,000 items took {own:.1f} s")
    print(f"  the others waited at most {beside / own:.0%} of that: {beside / alone:.1f} times their usual")


def time_review(url: str) -> None:
    with connect(url) as client:
        for name, (route, query) in PAGES.items():
            answers = [client.get(f"/workbench/{route}", params=query) for _ in range(REPEATS)]
            waits = [1000 * answer.raise_for_status().elapsed.total_seconds() for answer in answers]
            print(f"  {name}: {waits[0]:.0f} ms at first, then {median(waits[1:]):.0f} ms")
        units = client.get("/workbench/units", params={"count": 2}).json()["items"]
        merge = {"do": "add", "at": ["units"], "entry": {"merge": [unit["member"] for unit in units]}}
        body = {"base": client.get("/workbench/state").json()["file"], "changes": [merge]}
        answers = [client.post("/workbench/save", json=body), client.get("/workbench/units?count=40")]
        wait = 1000 * sum(answer.raise_for_status().elapsed.total_seconds() for answer in answers)
        print(f"  merge two units and list them again: {wait:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("rows", type=Path, help="JSON Lines, each row with an id")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=2000)
    given = parser.parse_args()
    lines = [line for line in given.rows.read_text(encoding="utf-8").split("\n") if line.strip()]
    written = subprocess.run(
        [*FACTLOOM, "generate", given.model, given.rows], stdout=subprocess.PIPE, check=True
    )
    expected = [json.loads(line) for line in written.stdout.splitlines()]
    sound = True
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(shutil.copytree(given.model, Path(folder, "m"))) as url,
    ):
        for state in ("just started", "every shape of row already met"):
            print(f"{given.clients} clients, {given.requests:,} requests, {state}:")
            sound &= under_load(url, lines, expected, given.clients, given.requests)
        print("Review:")
        time_review(url)
    print("One client sends a row that stalls its search, while another sends new rows:")
    beside_a_stalling_row(given.model, lines)
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
