"""Choosing and ordering the items of a list, on an invented archive of regattas."""

import random
import re

import pytest
from promised import coined

import factloom
from factloom.api import Model
from factloom.model.store import EDITS, Store
from factloom.writing.own_wording import edit_warnings


def regatta(chance, size):
    scores = chance.sample(range(2, 60), size)
    boats = [{"boat": coined(chance), "points": points} for points in scores]
    return {"regatta": coined(chance), "crowd": chance.randint(100, 900), "boats": boats}


def report(row):
    first, *rest = sorted((b for b in row["boats"] if b["points"] >= 20), key=lambda b: -b["points"])
    sentences = [f"{row['regatta']} drew {row['crowd']} spectators."]
    sentences += [f"{first['boat']} led with {first['points']} points."]
    return " ".join([*sentences, *(f"{b['boat']} took {b['points']} points." for b in rest)])


@pytest.fixture(scope="module")
def model(parser):
    chance = random.Random(4)
    rows = [regatta(chance, chance.randint(6, 8)) for _ in range(50)]
    return factloom.learn([row | {"text": report(row)} for row in rows], offline=True)


def fleet(*scores):
    boats = [
        {"boat": f"Qu{letter}", "points": points} for letter, points in zip("aeiouy", scores, strict=False)
    ]
    return {"regatta": "Zeb", "crowd": 400, "boats": boats}


def edited(model, edits):
    return Model(Store(model.parts.store.files | {EDITS: edits.encode()}))


def told(result):
    return re.findall(r"(\d+) points", result.text)


@pytest.mark.parametrize("scores", [(25, 4, 51, 33, 9, 40), (30, 51, 2)])
def test_items_are_chosen_and_ordered_as_the_archive_does(model, scores):
    result = model.generate(row := fleet(*scores))
    assert (result.status, result.text) == ("complete", report(row))


def test_the_first_item_shares_the_opening_where_the_archive_has_it_so(parser):
    def result(row):
        first, second, *_ = sorted(row["boats"], key=lambda boat: -boat["points"])
        lead = f"{first['boat']} won {row['regatta']} with {first['points']} points."
        return f"{lead} {second['boat']} took {second['points']} points."

    chance = random.Random(6)
    rows = [regatta(chance, 4) for _ in range(40)]
    model = factloom.learn([row | {"text": result(row)} for row in rows], offline=True)
    assert model.generate(row := fleet(25, 4, 51, 33)).text == result(row)


def test_an_item_left_out_by_choice_is_context(model):
    assert "boats[1].points" in model.generate(fleet(25, 4, 51)).context


def test_a_tie_has_no_leader(model):
    result = model.generate(fleet(44, 44, 30, 27))
    assert told(result) == ["44", "44", "30", "27"], result.text
    assert " led " not in result.text


def test_an_editor_sets_which_items_are_told_and_their_order(model):
    own = edited(model, '[lists.boats]\nwhen = "boats.points >= 30"\norder = "-boats.points"')
    assert told(own.generate(fleet(25, 4, 51, 33, 9, 40))) == ["33", "40", "51"]


def test_an_editor_moves_a_field_behind_the_list(model):
    text = edited(model, 'order = ["boats.boat", "crowd"]').generate(fleet(25, 51)).text
    assert text.index("points") < text.index("400")


@pytest.mark.parametrize(
    ("edits", "nearest"),
    [
        ('[lists.bots]\norder = "boats.points"', "'boats'"),
        ('[lists.boats]\nwhen = "points > 3"', "'boats.points'"),
    ],
)
def test_a_rule_for_a_list_that_names_nothing_is_warned_of(model, edits, nearest):
    (warning,) = edit_warnings(edited(model, edits).parts)
    assert nearest in str(warning)


def test_a_figure_that_writers_only_lean_to_is_told_from_where_most_of_them_tell_it(parser):
    chance = random.Random(2)

    def game():
        players = [
            {
                "name": coined(chance),
                "points": 40 - 3 * n - chance.randint(0, 2),
                "saves": chance.randint(1, 12),
            }
            for n in range(8)
        ]
        row, lines = {"club": coined(chance), "players": players}, []
        for one in players[:3]:
            saves = f" and {one['saves']} saves" * (chance.random() < (0.67 if one["saves"] > 6 else 0.36))
            lines.append(f"{one['name']} had {one['points']} points{saves}.")
        return row | {"text": f"{row['club']} played at home. {' '.join(lines)}"}

    model = factloom.learn([game() for _ in range(200)], offline=True)
    figures = [("Ada", 40, 11), ("Bo", 36, 2), ("Cy", 33, 9), ("Di", 20, 12), ("Ed", 19, 3)]
    players = [dict(zip(("name", "points", "saves"), own, strict=True)) for own in figures]
    text = model.generate({"club": "Ely", "players": players}).text
    assert re.findall(r"(\d+) saves", text) == ["11", "9"]


def test_no_passage_calls_an_item_by_a_surname_that_another_shares(parser):
    def game(chance):
        players = [
            {
                "player": f"{coined(chance)} {coined(chance)}",
                "points": points,
                "rebounds": chance.randint(2, 9),
            }
            for points in sorted(chance.sample(range(10, 40), 2), reverse=True)
        ]
        told = "{player} scored {points} points. {short} took {rebounds} rebounds."
        text = " ".join(told.format(short=one["player"].split()[1], **one) for one in players)
        return {"venue": (venue := coined(chance)), "players": players, "text": f"{venue} was full. {text}"}

    chance = random.Random(4)
    model = factloom.learn([game(chance) for _ in range(50)], offline=True)

    def written(*names):
        players = [{"player": name, "points": 30 - n, "rebounds": 4 + n} for n, name in enumerate(names)]
        return model.generate({"venue": "Zeb", "players": players}).text

    assert ". Vale took" in written("Ada Vale", "Bo Reed")
    assert ". Vale took" not in written("Ada Vale", "Bo Vale")
