"""Wording that stands where a value would is kept to that value, though each of its words is common."""

import re
from datetime import date, timedelta

import pytest
from promised import coined
from stories import learned, texts, with_text

pytestmark = pytest.mark.usefixtures("parser")


def test_a_word_for_a_first_place_needs_it_and_says_it():
    def film(chance):
        rank = chance.choice([1, 1, 2, 3, 4, 5, 6, 7])
        row = {"film": coined(chance), "rank": rank, "takings": (9 - rank) * 100 + chance.randint(0, 99)}
        first = rank == 1 and chance.random() < 0.6
        return with_text(
            row,
            "{film} topped the chart with £{takings}."
            if first
            else "{film} was ranked {rank} with £{takings}.",
        )

    model = learned(film, 80)
    assert "topped" not in texts(model, {"film": "Zed", "rank": 2, "takings": 850})
    assert "Zed topped the chart with £850." in [
        result.text for result in model.alternatives({"film": "Zed", "rank": 1, "takings": 850}, 12)
    ]


def test_a_name_that_is_given_once_for_two_fields_needs_them_equal():
    def match(chance):
        scorer = coined(chance)
        row = {"rival": coined(chance), "scorer": scorer, "goals": chance.randint(12, 40)}
        row["star"] = scorer if chance.random() < 0.2 else coined(chance)
        who = "" if row["star"] == scorer else "{star} "
        return with_text(
            row, "Our rival was {rival}.", f"{{scorer}} shot {{goals}} goals and {who}was our star."
        )

    model, row = learned(match, 35), {"rival": "Yan", "scorer": "Zed", "goals": 20}
    assert "star" not in texts(model, row)
    assert model.generate(row | {"star": "Zed"}).text.endswith(" Zed shot 20 goals and was our star.")


def test_a_word_that_means_a_yes_or_no_keeps_to_it_however_seldom_it_was_seen(tmp_path):
    rows = iter(range(30))

    def match(chance):
        n = next(rows)
        behind, at_home = n < 6, n in (3, 4) or (n % 2 == 1 and n > 6)
        ours, theirs = sorted((chance.randint(10, 19), chance.randint(20, 29)), reverse=not behind)
        row = {"rival": coined(chance), "at_home": at_home, "ht_for": ours, "ht_against": theirs}
        half = (
            "Half time was {ht_against}-{ht_for} to the hosts."
            if n < 3
            else "Half time was {ht_for}-{ht_against}."
        )
        return with_text(row, "Our rival was {rival}.", half)

    learned(match, 30).save(tmp_path / "model")
    saved = "".join(
        (tmp_path / "model" / name).read_text() for name in ("templates.jsonl", "set-aside.jsonl")
    )
    assert re.search(r"\[hosts\|[^]]*at_home = ..no", saved)


def test_a_word_for_a_change_of_grade_keeps_to_the_way_that_it_went():
    grades = ["poor", "fair", "good", "superb"]

    def visit(chance):
        before, now = chance.sample(range(4), 2)
        row = {"school": coined(chance), "grade": grades[now], "previous_grade": grades[before]}
        change = "an advance on" if now > before else "a retreat from"
        return with_text(
            row, f"{{school}} was rated {{grade}}, {change} its previous grade of {{previous_grade}}."
        )

    model = learned(visit, 24)
    assert "retreat" not in texts(model, {"school": "Zed", "grade": "good", "previous_grade": "poor"})
    assert "advance" not in texts(model, {"school": "Zed", "grade": "poor", "previous_grade": "fair"})


def run(chance, span):
    opens = date(2031, chance.randint(1, 12), chance.randint(1, 27))
    closes = opens + timedelta(chance.randint(2, 9))
    row = {"title": coined(chance), "opens": opens.isoformat(), "closes": closes.isoformat()}
    return with_text(row, f"{{title}} runs {span(opens, closes)}.")


def test_the_first_day_of_a_span_may_leave_its_month_to_the_last():
    def span(a, b):
        return f"from {a.day}{f' {a:%B}' * (a.month != b.month)} to {b.day} {b:%B}"

    model = learned(lambda chance: run(chance, span))
    row = {"title": "Zed", "opens": "2032-05-03"}
    assert model.generate(row | {"closes": "2032-05-07"}, variety=0).text == "Zed runs from 3 to 7 May."
    assert texts(model, row | {"closes": "2032-06-07"}) == "Zed runs from 3 May to 7 June."
    assert "from 3" not in texts(model, row | {"closes": "2032-05-03"})


def test_the_last_day_of_a_span_may_leave_its_month_to_the_first():
    def span(a, b):
        return f"{a:%B} {a.day}-{b.day}" if a.month == b.month else f"{a:%B} {a.day} to {b:%B} {b.day}"

    model = learned(lambda chance: run(chance, span))
    row = {"title": "Zed", "opens": "2032-05-03"}
    assert model.generate(row | {"closes": "2032-05-07"}, variety=0).text == "Zed runs May 3-7."
    assert "3-7" not in texts(model, row | {"closes": "2032-06-07"})


def test_a_time_on_the_hour_is_found_without_its_minutes():
    def talk(chance):
        hour, minutes = chance.randint(10, 20), chance.choice(["00", "00", "30"])
        row = {"titel": coined(chance), "beginn": f"{hour}:{minutes}"}
        return with_text(row, f"{{titel}} beginnt um {hour}{'.30' * (minutes == '30')} Uhr.")

    model = learned(talk, language="de")
    assert texts(model, {"titel": "Zed", "beginn": "09:00"}) == "Zed beginnt um 9 Uhr."
    assert texts(model, {"titel": "Zed", "beginn": "21:15"}) == "Zed beginnt um 21.15 Uhr."
