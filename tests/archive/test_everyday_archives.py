"""Small invented archives with the habits of real desks, which must come through in new texts."""

from calendar import month_name
from datetime import datetime

from promised import coined
from stories import learned, texts

MONTHS = month_name[1:]


def test_a_firm_is_named_without_its_legal_form_as_the_archive_does(parser):
    def story(chance):
        firm, staff = f"{coined(chance)} Foods", chance.randint(20, 900)
        return {"company": f"{firm} plc", "staff": staff, "text": f"{firm} employs {staff} people."}

    result = learned(story).generate({"company": "Orbo Freight plc", "staff": 40})
    assert result.text == "Orbo Freight employs 40 people."


def test_the_month_before_is_worked_out(parser):
    def story(chance):
        month, before, now = chance.randrange(12), *chance.sample(range(300, 900), 2)
        row = {"town": coined(chance), "month": f"2024-{month + 1:02}", "visits": now, "prev_visits": before}
        way = "up" if now > before else "down"
        text = (
            f"{row['town']} had {now} visits in {MONTHS[month]}, {way} from {before} in {MONTHS[month - 1]}."
        )
        return row | {"text": text}

    model, row = learned(story), {"town": "Ely", "month": "2025-01", "visits": 400, "prev_visits": 350}
    assert model.generate(row).text == "Ely had 400 visits in January, up from 350 in December."
    level = model.generate(row | {"visits": 350}).text
    assert level == "Ely had 350 visits in January, unchanged from 350 in December."


def test_a_figure_that_stayed_the_same_is_unchanged(parser):
    def story(chance):
        row = {"town": coined(chance)} | dict(
            zip(("rent", "prev_rent"), chance.sample(range(300, 900), 2), strict=True)
        )
        row["deposit"] = chance.randint(1000, 2000)
        verb = "rose" if row["rent"] > row["prev_rent"] else "fell"
        return row | {
            "text": "The rent in {town} {} to £{rent} from £{prev_rent}. The deposit was £{deposit}.".format(
                verb, **row
            )
        }

    result = learned(story).generate({"town": "Ely", "rent": 400, "prev_rent": 400})
    assert (result.text, result.status) == ("The rent in Ely was unchanged at £400.", "complete")


def test_a_label_stays_where_its_figure_comes_twice(parser):
    def story(chance):
        before, rise = chance.choice((200, 400, 500)), chance.randint(3, 40)
        row = {"firm": coined(chance), "pbt": before + before * rise // 100, "pbt_before": before}
        forms = (
            "{firm} saw a {rise}% rise in pre-tax profit to £{pbt}.",
            "{firm} put its pre-tax profit at £{pbt}.",
        )
        return row | {"text": chance.choice(forms).format(rise=rise, **row)}

    found = texts(learned(story), {"firm": "Orbo", "pbt": 220, "pbt_before": 200})
    assert found.count("profit") == found.count("pre-tax profit") > 0


def test_an_identifier_is_never_printed():
    def story(chance):
        state, words = chance.choice((("a_reformar", "para reformar"), ("buen_estado", "en buen estado")))
        row = {"calle": coined(chance), "estado": state, "metros": chance.randint(40, 150)}
        return row | {"text": f"El piso de {row['calle']} mide {row['metros']} m² y está {words}."}

    found = texts(learned(story, language="es"), {"calle": "Olmo", "estado": "a_reformar", "metros": 80})
    assert "para reformar" in found
    assert "_" not in found


def test_a_label_has_the_accents_of_the_archive():
    def story(chance):
        row = {"calle": coined(chance), "banos": chance.randint(2, 4), "metros": chance.randint(40, 150)}
        return row | {"text": "El piso de {calle} tiene {metros} m² y {banos} baños.".format(**row)}

    model = learned(story, language="es", edits='ban = ["tiene"]')
    text = model.generate({"calle": "Olmo", "banos": 2, "metros": 80}).text
    assert "años" in text
    assert "anos" not in text


def test_a_unit_of_one_letter_may_end_a_sentence():
    def story(chance):
        row = {"name": coined(chance), "weg": chance.randint(200, 900), "preis": chance.randint(50, 150)}
        return row | {"text": "Von {name} zum See geht man {weg} m. Zimmer kosten {preis} €.".format(**row)}

    text = learned(story, language="de").generate({"name": "Ulme", "preis": 80}).text
    assert "Zimmer kosten 80 €." in text


def test_each_figure_of_a_list_keeps_its_unit(parser):
    def story(chance):
        shares = sorted(chance.sample(range(10, 45), 3), reverse=True)
        parties = [{"party": coined(chance), "share": share} for share in shares]
        told = "{party} took {share}, ".format(**parties[0]) + "{party} took {share} and ".format(
            **parties[1]
        )
        return {"parties": parties, "text": told + "{party} took {share} percent.".format(**parties[2])}

    found = texts(learned(story), {"parties": [{"party": "Oak", "share": 41}, {"party": "Elm", "share": 33}]})
    assert found.count("41") == found.count("41 percent") > 0


def test_a_month_is_no_code_for_a_field_that_follows_the_calendar(parser):
    def story(chance):
        month, used = chance.randrange(5), chance.randint(500, 900)
        row = {"name": coined(chance), "month": f"2024-0{month + 1}", "used": used, "usual": 300 + 20 * month}
        return row | {"text": f"{row['name']} used {used} units in {MONTHS[month]}."}

    row = {"name": "Ada", "month": "2025-01", "used": 600, "usual": 340}
    assert learned(story).generate(row).text == "Ada used 600 units in January."


def test_a_winner_may_beat_a_loser_by_scores_in_a_run(parser):
    def story(chance):
        sets = chance.sample(("6-0", "6-1", "6-2", "6-3", "6-4", "7-5"), 2)
        row = {"winner": coined(chance), "loser": coined(chance), "sets": sets}
        verb = chance.choice(("beat", "defeated", "overcame"))
        return row | {"text": f"{row['winner']} {verb} {row['loser']} {' '.join(sets)}."}

    found = texts(learned(story), {"winner": "Pike", "loser": "Rudd", "sets": ["4-6", "6-3", "7-6"]})
    assert "Pike beat Rudd 4-6" in found


def test_an_option_is_said_by_its_name_where_no_wording_suits_it(parser):
    def story(chance):
        name, values = chance.choice(
            (("Size", ["S", "M"]), ("Size", ["M", "XL"]), ("Length", ["16 in", "18 in"]))
        )
        row = {"title": coined(chance), "Option1 name": name, "Option1 value(s)": values}
        sizes = f" It is cut in {' and '.join(values)}." * (name == "Size")
        return row | {
            "price": (price := chance.randint(20, 90)),
            "text": f"The {row['title']} costs £{price}.{sizes}",
        }

    row = {"title": "Oak", "price": 30, "Option1 name": "Finish", "Option1 value(s)": ["Matt", "Gloss"]}
    assert learned(story).generate(row).text == "The Oak costs £30. Finish: Matt and Gloss."


def test_an_aside_inside_a_subject_is_closed(parser):
    def story(chance):
        row = {"school": coined(chance), "head": coined(chance), "pupils": chance.randint(200, 900)}
        row["places"] = chance.randint(1000, 1500)
        text = "{school} has {places} places. The school, led by {head}, teaches {pupils} pupils."
        return row | {"text": text.format(**row)}

    found = texts(learned(story), {"school": "Elm", "head": "Pike", "pupils": 300, "places": 1200})
    assert "led by Pike, teaches" in found
    assert "Pike teaches" not in found


def test_a_weekday_stays_with_its_time(parser):
    def story(chance):
        at = datetime(2024, 5, chance.randint(1, 28), chance.randint(13, 23), chance.randint(10, 59))
        row = {"town": coined(chance), "at": at.isoformat(), "depth": chance.randint(30, 90)}
        when = f"{at.hour - 12}:{at.minute} p.m. {at:%A}"
        return row | {"text": f"A tremor struck {row['town']} at {when}, at a depth of {row['depth']} km."}

    text = learned(story).generate({"town": "Ely", "at": "2025-03-04T18:20:00"}).text
    assert text == "A tremor struck Ely at 6:20 p.m. Tuesday."


def test_a_price_is_said_plainly_in_a_currency_that_the_archive_lacks(parser):
    def story(chance):
        code, sign = chance.choice((("USD", "$"), ("GBP", "£")))
        row = {"city": coined(chance), "fare": chance.randint(100, 900), "currency": code}
        return row | {"text": f"Flights to {row['city']} start at {sign}{row['fare']}."}

    assert "400 CAD" in learned(story).generate({"city": "Ely", "fare": 400, "currency": "CAD"}).text


def test_fields_that_share_a_name_share_its_wording():
    grades = {"low": "A slight chance of {}", "mid": "A chance of {}", "high": "Outbreaks of {}"}

    def story(chance):
        kind, part, grade = (
            chance.choice(("hail", "fog")),
            chance.choice(("day", "day", "dusk")),
            chance.choice([*grades]),
        )
        row = {f"{kind}Risk_{part}": grade, "high": chance.randint(20, 60)}
        hour = f" after {chance.randint(4, 9)}pm" * (part == "dusk")
        return row | {"text": f"{grades[grade].format(kind)}{hour}. High near {row['high']}."}

    result = learned(story, 200).generate({"fogRisk_dusk": "low", "high": 30})
    assert (result.text, result.status) == ("A slight chance of fog. High near 30.", "complete")
