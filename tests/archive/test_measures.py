"""A figure keeps the words, the period and the exactness that it had in an invented archive."""

import re
from calendar import day_name, month_name

import pytest
from promised import coined
from stories import learned, texts


def prices(chance):
    row = {"town": coined(chance), "month": f"2024-{chance.randint(1, 9):02}"}
    row |= {field: chance.choice([-1, 1]) * chance.randint(2, 90) / 10 for field in ("monthly", "annual")}
    month, size = month_name[int(row["month"][-2:])], abs(row["annual"])
    verb, done = "rose" if row["monthly"] > 0 else "fell", "risen" if row["annual"] > 0 else "fallen"
    year = chance.choice(["year"] * 4 + ["12 months"])
    lead = f"Prices in {row['town']} {verb} {abs(row['monthly'])}% in {month}."
    return row | {"text": f"{lead} Prices have {done} {size}% over the past {year}."}


@pytest.fixture(scope="module")
def model(parser):
    return learned(prices, 40)


ROW = {"town": "Ely", "month": "2025-08", "monthly": 0.5, "annual": 7.5}


@pytest.mark.parametrize("row", [ROW, ROW | {"monthly": 0}, ROW | {"monthly": None}])
def test_a_change_keeps_its_own_period(model, row):
    assert {*re.findall(r"7\.5%[^.]*", texts(model, row))} == {"7.5% over the past year"}


def test_a_change_of_zero_is_unchanged(model):
    row = ROW | {"monthly": 0, "annual": 0}
    text = model.generate(row, variety=0).text
    assert model.check(row, text).ok
    assert text == "Prices in Ely were unchanged in August. Prices are unchanged over the past year."


def test_a_scale_that_never_rounded_does_not_round(parser):
    def story(chance):
        row = {"firm": coined(chance), "pay": chance.randrange(20_000, 90_000, 500)}
        return row | {"text": f"{row['firm']} offers £{row['pay'] / 1000:g}k."}

    model = learned(story)
    assert model.generate({"firm": "Orbo", "pay": 37_750}).text == "Orbo offers £37.75k."
    assert model.generate({"firm": "Orbo", "pay": 37_750.5}).text == "Orbo offers £37,750.5."


def test_a_second_form_of_a_figure_keeps_its_comma(parser):
    def story(chance):
        row = {"firm": coined(chance), "profit": chance.randint(20, 900), "eps": chance.randint(11, 99) / 100}
        return row | {"text": "{firm} earned ${profit} million, or ${eps:.2f} a share.".format(**row)}

    assert "million, or $0.25" in learned(story).generate({"firm": "Orbo", "profit": 40, "eps": 0.25}).text


def job(chance):
    row = {"firm": coined(chance), "title": chance.choice(["Clerk", "Analyst", "Porter", "Editor"])}
    row |= {"contract": chance.choice(["permanent", "temporary"]), "mode": chance.choice(["H", "R"])}
    where = (
        "You will split your week between home and the office."
        if row["mode"] == "H"
        else "You work from home."
    )
    return row | {"text": "{firm} is hiring a {contract} {title}. ".format(**row) + where}


def test_a_blank_describing_value_does_not_cost_the_opening(parser):
    text = learned(job).generate({"firm": "Orbo", "title": "Editor", "mode": "H"}, variety=0).text
    assert text == "Orbo is hiring an Editor. You will split your week between home and the office."


def test_an_hour_that_the_archive_has_no_word_for_costs_only_that_word(parser):
    def story(chance):
        hour, day = chance.randint(6, 17), chance.randint(1, 7)
        row = {"street": coined(chance), "time": f"2024-01-0{day}T{hour:02}:30"}
        when = f"{day_name[day - 1]} {'morning' if hour < 12 else 'afternoon'}"
        return row | {"text": f"A fire closed {row['street']} on {when}. It was reported at {hour}:30."}

    text = learned(story, 80).generate({"street": "Elm", "time": "2025-03-04T23:30"}, variety=0).text
    assert text == "A fire closed Elm on Tuesday. It was reported at 23:30."
