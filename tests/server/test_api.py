import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from edited import INN, inns

from factloom.cli import main
from factloom.server import running
from factloom.server.access import BODY_LIMIT

TOKEN = "a-token-for-the-tests"
LINES = [json.dumps({"id": f"r{n}", "data": row | {"text": None}}) for n, row in enumerate(inns(24))]
LINES += ['{"data": {"name": "Ox", "town": "Ely", "rooms": 12.50}}', '{"name": "Flat", "town": "Ayr"}', "{}"]


def command(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code


def by_command(folder, *flags):
    rows, out = folder.parent / "rows.jsonl", folder.parent / "out.jsonl"
    rows.write_text("\n".join(LINES))
    assert command("generate", folder, rows, "--out", out, *flags) == 0
    return [json.loads(line) for line in out.read_text().splitlines()]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ("", ()),
        (', "variety": 1, "seed": 4, "explain": true', ("--variety", 1, "--seed", 4, "--explain")),
        (
            ', "layout": "html", "max_words": 9, "max_chars": 70',
            ("--layout", "html", "--max-words", 9, "--max-chars", 70),
        ),
        (
            ', "method": "ranker", "variety": 0.30000000000000004',
            ("--method", "ranker", "--variety", 0.1 + 0.2),
        ),
    ],
)
def test_the_api_gives_the_commands_results(client, folder, options, flags):
    answer = client.post("/generate", content=f'{{"rows": [{",".join(LINES)}]{options}}}')
    assert answer.json() == {"results": by_command(folder, *flags)}


def test_sixteen_clients_at_once_get_the_commands_texts(serve, folder):
    url, expected = serve(), by_command(folder)[:24]
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client, ThreadPoolExecutor(16) as pool:
        bodies = [f'{{"rows": [{line}]}}' for line in LINES[:24]] * 4
        answers = list(pool.map(lambda body: client.post("/generate", content=body).json(), bodies))
    assert answers == [{"results": [result]} for result in expected * 4]


def test_check_gives_the_commands_verdicts(client, folder):
    data = {"name": "Ox", "town": "Ely", "dogs": "no"}
    texts = ["Ox is located in Ely. Dogs are banned.", "Ox is located in Ely. Dogs are welcome.", "Ox."]
    rows = [{"id": str(n), "data": data, "text": text} for n, text in enumerate(texts)]
    given, out = folder.parent / "texts.json", folder.parent / "verdicts.json"
    given.write_text(json.dumps(rows))
    assert command("check", folder, given, "--out", out) == 1
    verdicts = client.post("/check", json={"rows": rows}).json()["results"]
    assert verdicts == json.loads(out.read_text())
    assert [verdict["ok"] for verdict in verdicts] == [True, False, False]
    broken = client.post("/check", json={"rows": [{"data": {"triples": [1]}, "text": "Ox."}]})
    assert (broken.status_code, broken.json()["error"][:6]) == (422, "row 1:")


def test_a_broken_row_is_refused_and_the_others_are_written(client):
    results = client.post("/generate", json={"rows": [{"data": {"triples": [1]}}, INN]}).json()["results"]
    assert [result["status"] for result in results] == ["refused", "complete"]
    assert results[0]["reason"].startswith("row 1: triples[0] is not a triple")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"rows": [', 400, "line 1 column 11"),
        (b'{"rows": ["\xe9"]}', 400, "UTF-8"),
        (b'{"rows": [{"name": "\\ud800"}]}', 400, "surrogate"),
        (b"[" * 100_000, 400, "nested"),
        (b"[]", 422, "Expected `object`"),
        (b"{}", 422, "missing required field `rows`"),
        (b'{"rows": [7]}', 422, "$.rows[0]"),
        (b'{"rows": [], "variety": 2}', 422, "$.variety"),
        (b'{"rows": [], "variety": NaN}', 422, "$.variety"),
        (b'{"rows": [], "method": "best"}', 422, "$.method"),
        (b'{"rows": [], "varity": 1}', 422, "unknown field `varity`"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body_is_told_its_fault(client, body, status, cause):
    answer = client.post("/generate", content=body)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_gets_413(client, chunked):
    body = b'{"rows": []}'.ljust(BODY_LIMIT)
    assert client.post("/generate", content=body).status_code == 200
    answer = client.post("/generate", content=iter([body, b" "]) if chunked else body + b" ")
    assert (answer.status_code, "16 MiB" in answer.json()["error"]) == (413, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Host": "elsewhere.example@localhost"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/generate", json={"rows": [INN]}, headers=headers).status_code == status


def test_with_a_token_nothing_of_the_model_is_given_without_it(connect):
    client = connect(host="0.0.0.0", token=TOKEN, names=("texts.example",))
    for path in ("/", "/health", "/openapi.json", "/workbench/state"):
        given = ["", "Bearer wrong", TOKEN, f"Bearer {TOKEN}"]
        statuses = [client.get(path, headers={"Authorization": one}).status_code for one in given]
        assert statuses == [401, 401, 401, 200]
    assert client.post("/generate", json={"rows": [INN]}).status_code == 401
    named = {"Authorization": f"Bearer {TOKEN}", "Host": "texts.example", "Origin": "https://texts.example"}
    assert client.post("/generate", json={"rows": [INN]}, headers=named).status_code == 200


@pytest.mark.parametrize(
    ("flags", "token", "outcome"),
    [
        ((), "", "127.0.0.1"),
        (("--host", "0.0.0.0"), TOKEN, "0.0.0.0"),
        (("--host", "0.0.0.0"), "", "needs a token"),
        (("--host", "::"), "", "needs a token"),
        (("--host", ""), "", "needs a token"),
        (("--allow-host", "texts.example"), "", "needs a token"),
        (("--host", "0.0.0.0"), "short", "too short"),
    ],
)
def test_any_address_but_loopback_needs_a_token(folder, monkeypatch, capsys, flags, token, outcome):
    hosts = []
    monkeypatch.setattr(running, "run", lambda app, host, port, listening: hosts.append(host))
    monkeypatch.setenv("FACTLOOM_TOKEN", token)
    if command("serve", folder, *flags) == 0:
        assert hosts == [outcome]
    else:
        assert not hosts
        assert outcome in capsys.readouterr().err


def test_a_new_folder_is_served_unless_read_only(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(running, "run", lambda *arguments: None)
    assert [command("serve", tmp_path / "new", *flags) for flags in ((), ("--read-only",))] == [0, 2]
    assert "will ask for an archive" in capsys.readouterr().err


def test_a_port_in_use_is_reported(serve, folder, capsys):
    assert command("serve", folder, "--port", serve().rpartition(":")[2]) == 2
    assert "Choose another --port" in capsys.readouterr().err


def test_a_faulty_hand_edit_leaves_the_last_sound_model_serving(client, folder):
    def text():
        return client.post("/generate", json={"rows": [INN], "variety": 0}).json()["results"][0]["text"]

    (folder / "edits.toml").write_text('fields.food.format = "upper"')
    assert "THAI" in text()
    assert client.get("/health").json() == {"status": "ok", "reason": None}
    (folder / "edits.toml").write_text("\nban = [oops]")
    assert "THAI" in text()
    health = client.get("/health").json()
    assert (health["status"], "line 2" in health["reason"]) == ("stale", True)


def test_openapi_describes_each_route_with_an_example_that_works(client):
    described = client.get("/openapi.json").json()
    assert list(described["paths"]) == ["/generate", "/check", "/health"]
    for path, verbs in described["paths"].items():
        ((verb, operation),) = verbs.items()
        example = (
            operation["requestBody"]["content"]["application/json"]["example"] if verb == "post" else None
        )
        name = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        answer = client.request(verb, path, json=example)
        assert list(answer.json()) == list(described["components"]["schemas"][name]["properties"])
