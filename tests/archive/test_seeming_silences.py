"""What writers say in words that were not understood is not taken for something that they leave out."""

from itertools import count

import pytest
from promised import coined
from stories import learned, texts, with_text

from factloom.core.facts import facts_of
from factloom.planning.roles import is_spare

pytestmark = pytest.mark.usefixtures("parser")


def test_a_small_figure_in_the_writers_own_words_is_still_said():
    def race(chance):
        row = {
            "winner": coined(chance),
            "second": coined(chance),
            "lengths": chance.choice([0.5, 0.5, 2, 3, 5]),
        }
        margin = (
            "{lengths} lengths" if row["lengths"] > 1 else chance.choice(["half a length", "under a length"])
        )
        return with_text(row, f"{{winner}} finished ahead of {{second}} by {margin}.")

    result = learned(race).generate({"winner": "Zed", "second": "Yan", "lengths": 0.5})
    assert "lengths" not in result.context


def test_a_no_that_only_leaves_a_gap_is_said():
    def offer(chance):
        row = {"name": coined(chance), "guide": chance.randint(10, 90) * 10, "let": chance.random() < 0.75}
        if row["let"]:
            row["rent"] = chance.randint(10, 90) * 10 + 5
            return with_text(row, "{name} had a guide of £{guide}. The rent is £{rent}.")
        ways = [
            "The flat was withdrawn.",
            f"It came to nothing, said {coined(chance)}.",
            f"{coined(chance)} passed.",
        ]
        return with_text(row, "{name} had a guide of £{guide}.", chance.choice(ways))

    result = learned(offer, 90).generate({"name": "Zed", "guide": 300, "let": False})
    assert "let" not in result.context


def test_a_sentence_that_does_not_name_its_field_keeps_to_the_figures_that_it_had():
    def storm(chance):
        row = {
            "town": coined(chance),
            "gust": chance.randint(30, 100),
            "outages": chance.choice([0, 0, 0, 4, 7, 9]),
        }
        calm = "No disruption is foreseen." if row["gust"] < 80 and chance.random() < 0.6 else ""
        return with_text(
            row,
            "Gusts reached {gust} mph in {town}.",
            "There are {outages} outages." if row["outages"] else calm,
        )

    model = learned(storm, 90)
    assert "No disruption" in texts(model, {"town": "Zed", "gust": 50, "outages": 0})
    assert "No disruption" not in texts(model, {"town": "Zed", "gust": 130, "outages": 0})


def test_one_date_does_not_stand_for_two_that_differ():
    turns = count()

    def fair(chance):
        first = chance.randint(1, 14)
        last = first if next(turns) < 3 else first + chance.randint(1, 9)
        row = {"name": coined(chance), "start": f"2025-05-{first:02}", "end": f"2025-05-{last:02}"}
        days = f"on {first} May" if first == last else f"from {first} May until {last} May"
        return with_text(row, f"{{name}} will be open {days} for visitors.")

    written = texts(learned(fair), {"name": "Zed", "start": "2025-06-02", "end": None})
    assert "open on 2 June" not in written


def test_a_role_is_not_given_to_the_firm_by_one_text():
    turns = count()

    def hire(chance):
        row = {"firm": coined(chance), "person": f"{coined(chance)} {coined(chance)}"}
        row |= {"post": f"Head of {coined(chance)}", "old_post": f"{coined(chance)} Manager"}
        if next(turns) < 1:
            return with_text(row, "{firm} has named {person}, its {old_post}, as {post}.")
        return with_text(
            row, "{firm} has named {person} as {post}.", "{person} was once a fine {old_post} at Acme."
        )

    row = {"firm": "Zed", "person": "Al Bee", "post": "Head of Tax", "old_post": "Bank Manager"}
    assert "its Bank Manager" not in texts(learned(hire), row)


def test_a_noun_that_some_values_do_without_takes_no_new_one():
    def sale(chance):
        row = {"street": coined(chance), "price": chance.randint(90, 900)}
        row["sort"] = chance.choice(["detached", "terraced", "semi-detached", "detached", "flat"])
        noun = "" if row["sort"] == "flat" else " house"
        return with_text(row, f"A {{sort}}{noun} in {{street}} has sold for £{{price}}.")

    assert "bungalow house" not in texts(
        learned(sale, 30), {"street": "Zed", "price": 99, "sort": "bungalow"}
    )


def test_odds_take_no_article_from_the_noun_after_them():
    def race(chance):
        row = {"name": coined(chance), "odds": chance.choice(["3/1", "5/2", "9/4", "7/1", "8/1", "11/2"])}
        short = row["odds"] in ("3/1", "5/2", "9/4")
        lead = f"{{name}}, the {{odds}} {coined(chance).lower()}," if short else "{name} ({odds})"
        return with_text(row | {"track": coined(chance)}, lead + " won at {track}.")

    assert "(the 3/1)" not in texts(learned(race), {"name": "Zed", "odds": "3/1", "track": "Ely"})


def test_a_verb_that_is_built_on_its_subjects_field_stays():
    def fund(chance):
        helper, drag = chance.sample(["energy", "banks", "mining", "retail", "media"], 2)
        row = {
            "name": coined(chance),
            "gain": chance.randint(2, 9),
            "top_contributor": helper,
            "top_detractor": drag,
        }
        both = "The top contributor was {top_contributor}, while {top_detractor} detracted most."
        other = "The top contributor was {top_contributor}. Sadly {top_detractor} let us down."
        return with_text(row, "{name} gained {gain}%.", both if chance.random() < 0.4 else other)

    row = {"name": "Zed", "gain": 3, "top_contributor": "energy", "top_detractor": "media"}
    assert "while media detracted most" in texts(learned(fund, 90), row)


def test_a_list_is_never_spare_since_texts_may_sum_it_up():
    def tally(chance):
        row = {"town": coined(chance), "visitors": chance.randint(100, 900), "age": chance.randint(20, 60)}
        return with_text(
            row, "{town} had {visitors} visitors.", "The age was {age}." * (chance.random() < 0.4)
        )

    parts = learned(tally, 90).parts
    assert [is_spare(fact, parts) for fact in facts_of({"age": 30})] == [True]
    assert [is_spare(fact, parts) for fact in facts_of({"age": [30, 31]})] == [False, False]
