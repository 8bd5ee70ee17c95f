"""Invented archives whose texts give each item of a list a sentence or two."""

import pytest
from promised import coined
from stories import learned, texts

pytestmark = pytest.mark.usefixtures("parser")


@pytest.fixture(scope="module")
def notes(parser):
    def note(chance):
        changes, text = [], "Version {version} is out."
        for _ in range(chance.randint(2, 5)):
            change = {"part": coined(chance), "ticket": chance.randint(1000, 9000)}
            change |= {
                "system": chance.choice(("Linux", "Android", "all")),
                "breaking": chance.random() < 0.25,
            }
            place = f" on {change['system']}" * (change["system"] != "all")
            text += f" We fixed {change['part']}{place} (ticket {change['ticket']})."
            text += " This is a breaking change." * change["breaking"]
            changes.append(change)
        row = {"version": chance.randint(11, 400), "changes": changes}
        return row | {"text": text.format(**row)}

    return learned(note, 60)


def _changes(*broken, system="Linux"):
    parts = enumerate(("Orbo", "Pell", "Vim", "Zed"))
    changes = [
        {"part": part, "ticket": 2000 + n, "system": system, "breaking": part in broken} for n, part in parts
    ]
    return {"version": 20, "changes": changes}


@pytest.mark.parametrize("variety", [0, 1])
def test_a_sequel_follows_just_the_item_that_it_is_true_of(notes, variety):
    result = notes.generate(_changes("Pell"), variety=variety)
    assert result.status == "complete"
    assert result.text.count("breaking") == 1
    assert "Pell on Linux (ticket 2001). This is a breaking change." in result.text
    assert "breaking" not in notes.generate(_changes(), variety=variety).text


@pytest.mark.parametrize("method", ["ranker", "chart"])
def test_other_methods_do_not_misplace_a_sequel(notes, method):
    assert "This is" not in notes.generate(_changes("Pell"), method=method).text


def test_a_value_that_no_item_is_told_with_stays_unsaid(notes):
    assert " all" not in notes.generate(_changes(system="all")).text


@pytest.fixture(scope="module")
def contests(parser):
    def contest(chance):
        scores = sorted(chance.sample(range(11, 60), chance.randint(4, 5)), reverse=True)
        players = [
            {"name": coined(chance), "legs": legs, "average": chance.randint(61, 99)} for legs in scores
        ]
        first, *others, last = players
        lead = first["legs"] - others[0]["legs"]
        verb = "cruised home with" if lead > 7 else "finished top with"
        told = [f"{first['name']} {verb} {first['legs']} legs and an average of {first['average']}."]
        told += [f"The winning margin was {lead} legs."]
        told += [f"{p['name']} picked up {p['legs']} legs and an average of {p['average']}." for p in others]
        told += [
            f"{last['name']} propped the table with {last['legs']} legs and an average of {last['average']}."
        ]
        row = {"hall": coined(chance), "players": players}
        return row | {"text": " ".join([f"The match was at {row['hall']}.", *told])}

    return learned(contest, 70)


def _night(*legs):
    players = zip(("Ada", "Bo", "Cy", "Di"), legs, strict=False)
    return {"hall": "Ely", "players": [{"name": name, "legs": n, "average": 70} for name, n in players]}


def test_a_figure_over_the_list_is_told_once(contests):
    assert contests.generate(_night(50, 30, 20, 12)).text.count("margin") == 1


def test_a_word_for_a_wide_lead_needs_one(contests):
    assert "cruised" in texts(contests, _night(50, 30, 20, 12))
    assert "cruised" not in texts(contests, _night(50, 49, 20, 12))


def test_the_only_item_is_neither_first_nor_last(contests):
    assert not {"top", "propped", "cruised"} & {*texts(contests, _night(30)).split()}


def test_a_verb_keeps_its_particle(contests):
    assert "Bo picked up 30 legs" in texts(contests, _night(50, 30, 20, 12))
