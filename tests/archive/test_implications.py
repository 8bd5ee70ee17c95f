"""Small invented archives whose wording implies more than its words say."""

from datetime import date

import pytest
from promised import coined
from stories import learned, texts


def test_a_word_without_its_qualifier_is_kept_from_the_values_that_always_have_it():
    bands = {1: "good", 2: "good", 3: "moderate", 4: "poor", 5: "very poor"}

    def story(chance):
        row = {"town": coined(chance), "index": chance.randint(1, 5)}
        return row | {"text": f"Air in {row['town']} is {bands[row['index']]} (index {row['index']})."}

    model = learned(story, 80)
    assert "is poor" not in texts(model, {"town": "Ely", "index": 5})
    assert "is poor" in texts(model, {"town": "Ely", "index": 4})


def test_a_lead_needs_every_other_contender_to_be_behind(parser):
    def story(chance):
        (reds, blues), greens = chance.sample(range(28, 45), 2), chance.randint(5, 20)
        row = {"town": coined(chance), "reds": reds, "blues": blues, "greens": greens}
        lead = "The Reds lead" if reds > blues else "The Reds trail"
        shares = "The Reds are on {reds}%, the Blues are on {blues}% and the Greens are on {greens}%."
        return row | {"text": f"{lead} in {row['town']}. " + shares.format(**row)}

    model = learned(story, 60)
    assert "Reds lead" in texts(model, {"town": "Ely", "reds": 38, "blues": 30, "greens": 12})
    assert "The Reds are on 38%, the Blues are on 30% and the Greens are on 12%." in texts(
        model, {"town": "Ely", "reds": 38, "blues": 30, "greens": 12}
    )
    assert "Reds lead" not in texts(model, {"town": "Ely", "reds": 33, "blues": 29, "greens": 36})


def test_a_verb_agrees_with_a_count_that_the_archive_never_had(parser):
    def story(chance):
        row = {"town": coined(chance), "flights": chance.randint(20, 90), "late": chance.randint(3, 15)}
        return row | {"text": "{town} handled {flights} flights. Of these, {late} were late.".format(**row)}

    found = texts(learned(story), {"town": "Ely", "flights": 40, "late": 1})
    assert "1 was late" in found and "1 were" not in found


def test_a_sentence_without_the_usual_remark_denies_it(parser):
    def story(chance):
        row = {"runner": coined(chance), "throw": chance.randint(50, 80), "record": chance.randint(66, 78)}
        remark = (
            "That is better than the record, which is" if row["throw"] > row["record"] else "The record is"
        )
        return row | {
            "text": f"{row['runner']} threw {row['throw']} metres. {remark} {row['record']} metres."
        }

    model = learned(story, 60)
    assert "record is 70 metres" not in texts(model, {"runner": "Ada", "throw": 79, "record": 70})
    assert "record is 70 metres" in texts(model, {"runner": "Ada", "throw": 60, "record": 70})


def test_figures_set_side_by_side_keep_their_order(parser):
    def story(chance):
        row = {"motion": coined(chance), "ayes": chance.randint(21, 35), "noes": chance.randint(5, 20)}
        return row | {"text": "The {motion} plan went through by {ayes} votes to {noes}.".format(**row)}

    model = learned(story)
    assert "22 votes to 15" in texts(model, {"motion": "Quay", "ayes": 22, "noes": 15})
    assert "by 22 votes" not in texts(model, {"motion": "Quay", "ayes": 22})
    assert "went through" not in texts(model, {"motion": "Quay", "ayes": 15, "noes": 22})


@pytest.fixture(scope="module")
def races(parser):
    def race(chance):
        time, record = (f"{chance.randint(19, 33)}:{chance.randint(0, 59):02}" for _ in range(2))
        row = {"runner": coined(chance), "time": time, "record": record}
        remark = "inside" if time < record else "outside"
        return row | {"text": f"{row['runner']} won in {time}, {remark} the record of {record}."}

    return learned(race, 60)


@pytest.mark.parametrize(
    ("time", "said", "unsaid"), [("21:19", "inside", "outside"), ("31:04", "outside", "inside")]
)
def test_times_on_a_stopwatch_are_compared(races, time, said, unsaid):
    found = texts(races, {"runner": "Ada", "time": time, "record": "25:30"})
    assert said in found and unsaid not in found


def test_a_word_is_not_printed_as_a_time(races):
    result = races.generate({"runner": "Ada", "time": "DNF", "record": "25:30"})
    assert "won in" not in result.text and result.status != "complete"


def test_a_unit_is_not_taken_to_depend_on_figures_that_are_said_in_words(parser):
    def story(chance):
        row = {"dish": coined(chance), "cook_min": chance.choice((10, 15, 20, 25, 30, 30, 40, 45, 60, 60))}
        time = {30: "half an hour", 60: "an hour"}.get(row["cook_min"], f"{row['cook_min']} minutes")
        return row | {"text": f"{row['dish']} is on the menu. It cooks in {time}."}

    assert "cooks in 35 minutes." in texts(learned(story, 60), {"dish": "Stew", "cook_min": 35})


def test_the_first_of_a_month_is_an_ordinal_in_french():
    def story(chance):
        row = {"salle": coined(chance), "jour": str(date(2025, 5, chance.randint(2, 28)))}
        return row | {"text": f"La salle {row['salle']} ouvre le {int(row['jour'][-2:])} mai 2025."}

    assert "le 1er mai 2025" in texts(learned(story, language="fr"), {"salle": "Oise", "jour": "2025-05-01"})


def test_texts_that_open_with_a_mark_still_show_their_capitals():
    def story(chance):
        row = {"calle": coined(chance), "precio": chance.randint(100, 300)}
        return row | {"text": "¡El piso de {calle} cuesta {precio} euros!".format(**row)}

    assert learned(story, language="es").generate({"calle": "Olmo", "precio": 120}).text == (
        "¡El piso de Olmo cuesta 120 euros!"
    )


@pytest.mark.parametrize("limit", ["flood_level", "limit"])
def test_a_word_that_compares_is_held_to_a_figure_of_another_sentence(parser, limit):
    def story(chance):
        row = {"river": coined(chance), "level": chance.randint(5, 35), limit: chance.choice((24, 28, 30))}
        remark = (
            "It has burst its banks."
            if row["level"] >= row[limit]
            else f"It is below the limit of {row[limit]} feet."
        )
        return row | {"text": f"The {row['river']} stands at {row['level']} feet. {remark}"}

    model = learned(story, 60)
    assert "below the limit of 28" in texts(model, {"river": "Aire", "level": 20, limit: 28})
    assert "below" not in texts(model, {"river": "Aire", "level": 32, limit: 28})


@pytest.fixture(scope="module")
def tariffs(parser):
    def tariff(chance):
        old, gap = chance.randint(80, 140), chance.choice((0, 1, 1, -1)) * chance.randint(3, 30)
        remark = f"is £{abs(gap)} {'more' if gap > 0 else 'less'} than" if gap else "works out the same as"
        row = {"supplier": coined(chance), "new_bill": old + gap, "old_bill": old, "helpline": coined(chance)}
        text = (
            "{supplier} customers will pay £{new_bill} a month. That {} before. The helpline is {helpline}."
        )
        return row | {"text": text.format(remark, **row)}

    return learned(tariff, 60)


@pytest.mark.parametrize(
    ("old", "remark"),
    [
        (99, " That is £1 more than before."),
        (160, " That is £60 less than before."),
        (100, " That works out the same as before."),
        (None, ""),
    ],
)
def test_a_sentence_with_only_a_computed_figure_follows_the_figure_that_it_is_about(tariffs, old, remark):
    row = {"supplier": "Orbo", "new_bill": 100, "old_bill": old, "helpline": "Ask"}
    result = tariffs.generate(row)
    assert result.text == f"Orbo customers will pay £100 a month.{remark} The helpline is Ask."
    assert result.status == "complete"


def test_an_irregular_plural_is_kept_from_a_count_of_one(parser):
    def story(chance):
        row = {"firm": coined(chance), "hires": chance.randint(20, 400)}
        return row | {"text": "{firm} will take on {hires} more people.".format(**row)}

    assert "1 more people" not in texts(learned(story), {"firm": "Orbo", "hires": 1})


def test_a_text_with_no_stop_may_end_in_two_figures():
    def story(chance):
        row = {"motion": coined(chance), "ayes": chance.randint(21, 35), "noes": chance.randint(5, 20)}
        return row | {"text": "The {motion} plan went through by {ayes} votes to {noes}".format(**row)}

    result = learned(story).generate({"motion": "Quay", "ayes": 22, "noes": 15})
    assert result.text == "The Quay plan went through by 22 votes to 15"
