"""The shipped domains, on invented texts and with no parser."""

import json
import re
from pathlib import Path

import pytest

from factloom import demos
from factloom.api import learn_rows
from factloom.archive.tagging import Tagger
from factloom.archive.tagging.examples import marked_values
from factloom.archive.tagging.scoring import agreement
from factloom.core.rows import Row
from factloom.formats.reading import read_archive

DEMO = Path(demos.__file__).with_name("biography")
DOCS = Path(__file__).parents[2] / "docs" / "users" / "tagging.md"


@pytest.fixture(scope="module", autouse=True)
def no_parser(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FACTLOOM_CACHE", str(tmp_path_factory.mktemp("no-parser")))
        yield


@pytest.fixture(scope="module")
def biography(no_parser):
    return Tagger("biography", offline=True)


@pytest.fixture(scope="module")
def archive(biography):
    return list(biography.tag(read_archive(DEMO / "texts.jsonl")))


@pytest.fixture(scope="module")
def model(archive):
    return learn_rows([tagged.row for tagged in archive], offline=True)


def record(tagger, text):
    return next(tagger.tag([Row("1", {}, text)])).row.data


def post(title, company, *dates):
    names = ("since",) if len(dates) == 1 else ("from", "to")
    return {"title": title, "company": company} | dict(zip(names, dates, strict=False))


@pytest.mark.parametrize(
    ("said", "lists"),
    [
        (
            "has served as Treasurer of Acme since 2019 and was Controller of Bolt Ltd from 2001 to 2019.",
            {
                "posts": [post("Treasurer", "Acme", "2019")],
                "past_posts": [post("Controller", "Bolt Ltd", "2001", "2019")],
            },
        ),
        (
            "has been President of Acme since 2020, and Chair of Bolt from 2015 to 2018.",
            {
                "posts": [post("President", "Acme", "2020")],
                "past_posts": [post("Chair", "Bolt", "2015", "2018")],
            },
        ),
        ("has previously served as Treasurer of Acme.", {"past_posts": [post("Treasurer", "Acme")]}),
        ("has served as Treasurer of Acme.", {"held": [post("Treasurer", "Acme")]}),
        (
            "is a director of Acme and a Trustee of Bolt.",
            {"posts": [post("director", "Acme"), post("Trustee", "Bolt")]},
        ),
        (
            "was promoted to Controller in 2004 and became Treasurer in 2008.",
            {
                "promotions": [{"title": "Controller", "date": "2004"}],
                "appointments": [{"title": "Treasurer", "date": "2008"}],
            },
        ),
        (
            "held various senior sales positions at Acme from 1990 to 1999.",
            {"past_roles": [{"area": "senior sales", "company": "Acme", "from": "1990", "to": "1999"}]},
        ),
        (
            "was employed by Acme from 1990 to 1999, most recently as Controller.",
            {"past_posts": [{"company": "Acme", "from": "1990", "to": "1999", "last_title": "Controller"}]},
        ),
        (
            "holds a B.A. in History from Ely College and an M.B.A. from Ayr University.",
            {
                "degrees": [
                    {"degree": "B.A.", "subject": "History", "school": "Ely College"},
                    {"degree": "M.B.A.", "school": "Ayr University"},
                ]
            },
        ),
        (
            "has been Chair of Acme since its founding in 1990.",
            {"posts": [post("Chair", "Acme") | {"since_event": "its founding in 1990"}]},
        ),
        (
            "serves on the board of directors of Acme and on the board of trustees of Bolt.",
            {"boards": [{"company": "Acme"}], "trusteeships": [{"company": "Bolt"}]},
        ),
        ("was Partner in charge of audits at Acme.", {}),
        ("will become President of Acme in 2031.", {}),
        ("was never President of Acme.", {}),
        ("retired. Mr. Kell was President of Acme from 2001 to 2003.", {}),
        ("has been a director of Acme and Bolt since 2001 and 2005, respectively.", {}),
    ],
)
def test_a_biography_keeps_together_what_was_said_together(biography, said, lists):
    assert record(biography, f"Ida Voss {said}") == {"name": "Ida Voss", **lists}


def test_a_companys_role_is_not_given_to_the_person(biography):
    said = "Ida Voss was also a Vice President of Acme Corp., an advisor to Bolt, from 1988 to 1990."
    assert "advisor" not in [post.get("title") for post in record(biography, said).get("past_posts", [])]


def test_biography_agrees_with_the_marked_texts(biography, corpus):
    rows = read_archive(corpus("biographies/marked-dev.jsonl"))
    found = [tagged.values for tagged in biography.tag(rows)]
    assert agreement(found, [marked_values(row, biography.domain) for row in rows]).f1 > 0.9


def test_the_demo_is_tagged_without_a_parser(archive):
    assert all(tagged.row.data["name"] and len(tagged.row.data["posts"]) == 1 for tagged in archive)
    loose = {tagged.row.text[value.start : value.end] for tagged in archive for value in tagged.loose}
    assert loose <= {"Lisbon", "Ostrava", "Atlantic", "Gannet Holdings"}


def test_the_record_in_the_docs_is_written_whole(model):
    data = json.loads(re.search(r"```json\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)[1])
    result = model.generate(data)
    assert result.status == "complete"
    sentences = re.split(r"(?<!Ms)(?<!B\.A)\. ", result.text)
    for item in [*data["posts"], *data["past_posts"], *data["degrees"]]:
        assert any(all(value in sentence for value in item.values()) for sentence in sentences), result.text
    current = next(sentence for sentence in sentences if "Curlew" in sentence)
    assert re.search(r"\b(has|is)\b", current)


@pytest.mark.parametrize("method", ["auto", "ranker"])
def test_nothing_leaks_and_no_pronoun_is_guessed(model, method):
    rows = [json.loads(line)["data"] for line in (DEMO / "rows.jsonl").read_text("utf-8").splitlines()]
    rows.append({key: value for key, value in rows[0].items() if key != "honorific"})
    written = [
        (row, text)
        for row in rows
        for result in model.alternatives(row, method=method)
        if (text := result.text)
    ]
    assert len(written) > len(rows)
    for row, text in written:
        assert not re.search("Lisbon|Ostrava|Atlantic|Gannet|bees|patents|admired|languages", text)
        if row.get("honorific") not in ("Mr.", "Ms."):
            assert not re.search(r"(?i)\b(he|she|his|her|mr|ms)\b", text)


def test_succession_tells_who_comes_from_who_goes():
    tagger = Tagger("succession")
    text = (
        "A. Ida Voss, 52, former chairman of Bolt Mills PLC, was named president of this glass maker, "
        "succeeding Tom Kell, who resigned to pursue other interests."
    )
    assert record(tagger, text) == {
        "INPERSON_FULLNAME": "A. Ida Voss",
        "INPERSON_AGE": "52",
        "INPERSON_PREVIOUSPOST_NODET": "chairman",
        "INPERSON_PREVIOUSCOMP": "Bolt Mills PLC",
        "POST_NODET": "president",
        "COMP_DESCR": "glass maker",
        "OUTPERSON_FULLNAME": "Tom Kell",
        "OUTPERSON_PRP_VP_PAST": "resigned",
        "OUTPERSON_PRP_INF": "to pursue other interests",
    }
    two = record(tagger, "Ida Voss, 52, and Tom Kell, 61, were elected directors.")
    assert (two["INPERSON_AGE+i1"], two["INPERSON_FULLNAME+i1+i2"]) == ("52", "Ida Voss")


def test_weather_keeps_each_wind_with_its_speeds():
    text = (
        "A cold front over Faroe will move east by evening. Fog before 9am. High near 12. "
        "Southwest wind 10 to 15 knots, veering northwest 25 knots."
    )
    assert record(Tagger("weather", offline=True), text) == {
        "systems": [{"system": "cold front", "origin": "Faroe", "direction": "east", "time": "evening"}],
        "spells": [{"kind": "Fog", "until": "9am"}],
        "high": "12",
        "winds": [{"direction": "Southwest", "speed_min": "10", "speed_max": "15"}],
        "later_winds": [{"trend": "veering", "direction": "northwest", "speed": "25"}],
    }


def test_general_finds_figures_and_names_without_a_parser():
    found = record(Tagger("general", offline=True), "On 3 May 2020 Dr. Voss paid $4.5 million, 12% too much.")
    assert found == {"DATE": "3 May 2020", "PERSON": "Voss", "MONEY": "$4.5 million", "PERCENT": "12%"}
