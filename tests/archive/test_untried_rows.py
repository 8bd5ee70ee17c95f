"""Rows of a sort that a small archive never had, and wording that only seems to stand by itself."""

from itertools import count

import pytest
from promised import coined
from stories import learned, texts

pytestmark = pytest.mark.usefixtures("parser")


def hearing(chance):
    row = {"name": coined(chance), "sentence": chance.choice(["prison", "caution", "warning"])}
    row |= {"town": coined(chance), "costs": chance.randint(20, 900)}
    if row["sentence"] == "prison":
        row["weeks"] = chance.randint(10, 40)
    end = "{name} was jailed for {weeks} weeks." if "weeks" in row else "{name} was given a {sentence}."
    return row | {"text": f"{{name}} was convicted in {{town}}. {end} Costs were £{{costs}}.".format(**row)}


def test_a_verb_keeps_to_the_verdicts_that_the_archive_has():
    model, row = learned(hearing), {"name": "Zed", "town": "Ely", "costs": 85}
    assert "convicted" in texts(model, row | {"sentence": "caution"})
    assert "convicted" not in texts(model, row | {"sentence": "acquittal"})
    assert "jailed" not in texts(model, row | {"sentence": "suspended term", "weeks": 12})
    assert model.generate(row | {"sentence": "prison", "weeks": 12}).text == (
        "Zed was convicted in Ely. Zed was jailed for 12 weeks. Costs were £85."
    )


def test_a_name_keeps_the_words_that_tell_its_part():
    turns = count()

    def match(chance):
        row = {field: coined(chance) for field in ("club", "scorer", "rival_scorer")}
        part = ["replying", "on target for the visitors", "pulling one back"][next(turns) % 3]
        if next(turns) % 20 > 5:
            return row | {"text": "{scorer} scored for {club}.".format(**row)}
        return row | {
            "text": "{scorer} scored for {club}, with {rival_scorer} {part}.".format(part=part, **row)
        }

    row = {"club": "Ely", "scorer": "Zed", "rival_scorer": "Yan"}
    assert "with Yan." not in texts(learned(match, 12), row)


def test_a_preposition_that_is_all_the_predicate_needs_a_condition():
    turns = count()

    def tie(chance):
        row = {"club": coined(chance), "cup": coined(chance), "crowd": chance.randint(100, 900)}
        lead = "{club} are through in the {cup}." if next(turns) % 4 == 0 else "{club} played in the {cup}."
        return row | {"text": f"{lead} The crowd was {{crowd}}.".format(**row)}

    assert "through" not in texts(learned(tie), {"club": "Ely", "cup": "Vase", "crowd": 300})


def test_half_of_a_comparison_is_no_sentence():
    turns = count()

    def offer(chance):
        row, turn = (
            {"name": coined(chance), "price": chance.randint(20, 60), "maker": coined(chance)},
            next(turns),
        )
        row |= {"was_price": chance.randint(70, 99)} if turn % 3 == 0 else {}
        sale = chance.choice(
            ["Reduced from £{was_price} to £{price}.", "Now £{price}, down from £{was_price}."]
        )
        sale = "Was £{was_price}, now £{price}." if turn == 3 else sale
        end = chance.choice(["It costs £{price}.", "Yours for £{price}.", "£{price}."]) if turn % 3 else sale
        return row | {"text": f"{{name}} is made by {{maker}}. {end}".format(**row)}

    row = {"name": "Zed", "maker": "Yan", "price": 60, "was_price": 50}
    assert "Was £50" not in texts(learned(offer, 30), row)


def test_a_figure_goes_to_the_field_that_its_noun_names():
    turns = count()

    def flat(chance):
        alike = next(turns) < 3
        row = {"name": coined(chance), "floor": 2 if alike else chance.randint(3, 9)}
        row |= {"bedrooms": chance.randint(10, 13), "rent": chance.randint(700, 990), "bathrooms": 1 + alike}
        end = ", {bathrooms}-bathroom flat" if alike else " flat on floor {floor}"
        return row | {
            "text": f"{{name}} is a {{bedrooms}}-bedroom{end}. The rent is £{{rent}}.".format(**row)
        }

    row = {"name": "Zed", "floor": 7, "bedrooms": 11, "bathrooms": 2, "rent": 800}
    assert "an 11-bedroom, 2-bathroom flat" in texts(learned(flat, 30), row)


def test_a_name_that_is_listed_again_is_counted():
    def match(chance):
        names = [f"{coined(chance)} {coined(chance)}" for _ in range(2)]
        row = {"club": coined(chance), "scorers": names}
        return row | {"text": f"{names[0]} and {names[1]} scored for {row['club']}."}

    result = learned(match).generate({"club": "Ely", "scorers": ["Al Roe", "Bo Lee", "Al Roe"]})
    assert (result.text, result.status) == ("Al Roe (2) and Bo Lee scored for Ely.", "complete")


def test_a_name_keeps_its_capital_before_an_apostrophe():
    def case(chance):
        row = {"name": coined(chance), "town": coined(chance), "fine": chance.randint(100, 900)}
        text = "{name} was at {town} Magistrates' Court. The magistrates set a fine of £{fine}."
        return row | {"text": text.format(**row)}

    assert "Ely Magistrates' Court" in texts(learned(case), {"name": "Zed", "town": "Ely", "fine": 200})


def test_a_sentence_needs_no_verb_if_it_opens_as_the_verbless_ones_do():
    def flat(chance):
        row = {"street": coined(chance), "bedrooms": chance.randint(2, 5), "agent": coined(chance)}
        row |= {"rent": chance.randint(700, 990), "deposit": chance.randint(1000, 1500)}
        row |= chance.choice([{"station": coined(chance)}, {"extra": chance.choice(["parking", "storage"])}])
        end = "near {station}" if "station" in row else "with {extra}"
        rest = "The rent is £{rent}. It is let by {agent}. The deposit is £{deposit}."
        return row | {"text": f"A {{bedrooms}}-bedroom flat in {{street}} {end}. {rest}".format(**row)}

    row = {"street": "Elm", "bedrooms": 2, "rent": 800, "agent": "Zed", "deposit": 1100}
    assert learned(flat).generate(row).text.startswith("A 2-bedroom flat in Elm. ")
