"""Archives by several hands: many ways to say each fact, short column names, and colour."""

from itertools import permutations

import pytest
from promised import coined
from stories import learned, texts, told

from factloom.api import Model
from factloom.archive.sides import find_sides
from factloom.core.facts import Schema, facts_of
from factloom.model.store import EDITS, Store

pytestmark = pytest.mark.usefixtures("parser")


def cape(chance):
    row = {"name": coined(chance), "price": chance.randint(20, 99), "wproof": chance.random() < 0.5}
    ways = (
        ["It is waterproof.", "Welded seams shut the drizzle out."]
        if row["wproof"]
        else ["It is not waterproof."]
    )
    return row | {"text": f"{row['name']} costs £{row['price']}. {chance.choice(ways)}"}


def test_a_value_is_said_only_in_its_plainest_ways():
    model = learned(cape, 80)
    text = texts(model, {"name": "Zed", "price": 50, "wproof": True})
    assert "It is waterproof." in text
    assert "seams" not in text
    assert model.summary.set_aside["says more than its value does"]


def test_a_short_name_is_read_as_the_archive_spells_it():
    def report(chance):
        row = {"firm": coined(chance), "staff": chance.randint(20, 99), "pat": chance.randint(100, 900)}
        ways = ["Profit after tax was £{pat}m.", "It made £{pat}m.", "It earned £{pat}m."]
        return row | {"text": f"{{firm}} has {{staff}} staff. {chance.choice(ways)}".format(**row)}

    assert "Profit after tax was £300m." in texts(learned(report), {"firm": "Zed", "staff": 50, "pat": 300})


def test_a_rate_keeps_its_base():
    model = told(
        ["{town} had {cases} cases.", "The rate was {rate} per 1,000 people."],
        town=None,
        cases=(100, 900),
        rate=(2, 40),
    )
    assert "The rate was 7 per 1,000 people." in texts(model, {"town": "Zed", "cases": 300, "rate": 7})


def test_the_head_of_a_fragment_is_its_frame():
    model = told(
        ["{name} costs £{price}.", "Available in {shade}.|Its shade is {shade}.|It comes in {shade}."],
        name=None,
        price=(20, 99),
        shade=None,
    )
    assert "Available in Teal." in texts(model, {"name": "Zed", "price": 50, "shade": "Teal"})


def test_that_follows_only_what_it_has_followed():
    model = told(
        ["{winner} polled {votes} votes.", "That was a majority of {maj}.", "The count took {hours} hours."],
        winner=None,
        votes=(500, 990),
        maj=(20, 99),
        hours=(2, 9),
    )
    row = {"winner": "Zed", "votes": 700, "maj": 50, "hours": 3}
    assert (
        model.generate(row).text == "Zed polled 700 votes. That was a majority of 50. The count took 3 hours."
    )
    assert "That was" not in texts(model, row | {"votes": None})


def test_a_word_that_spells_a_code_out_says_it():
    def advert(chance):
        row = {
            "firm": coined(chance),
            "hours": chance.randint(20, 40),
            "terms": chance.choice(["perm", "temp"]),
        }
        word = {"perm": "permanent", "temp": "temporary"}[row["terms"]]
        return row | {"text": f"{row['firm']} offers {row['hours']} hours a week on a {word} contract."}

    result = learned(advert).generate({"firm": "Zed", "hours": 30, "terms": "perm"})
    assert (result.text, result.context) == ("Zed offers 30 hours a week on a permanent contract.", ())


def test_a_code_is_never_spelled_by_half_a_word():
    words = {"F": "furnished", "U": "unfurnished", "P": "part-furnished"}

    def listing(chance):
        row = {"street": coined(chance), "rent": chance.randint(500, 990), "furn": chance.choice("FUP")}
        return row | {"text": f"{row['street']} costs £{row['rent']}. It is let {words[row['furn']]}."}

    assert "It is let part-furnished." in texts(learned(listing), {"street": "Zed", "rent": 700, "furn": "P"})


def inspections(chance):
    shops = [
        {"name": f"{coined(chance)} {coined(chance)}", "score": chance.randint(11, 60)}
        for _ in range(chance.randint(2, 4))
    ]
    town, visits = coined(chance), chance.randint(100, 300)
    text = f"{town} made {visits} visits."
    for shop in shops:
        text += f" {shop['name']} scored {shop['score']}."
        if chance.random() < 0.5:
            shop["fault"] = chance.choice(["damp walls", "loose tiles", "broken lights", "blocked drains"])
            text += f" Inspectors found {shop['fault']}."
    return {"town": town, "visits": visits, "shops": shops, "text": text}


def test_a_sentence_may_go_on_with_the_item_just_named():
    shops = [{"name": "Elm Stores", "score": 50, "fault": "damp walls"}, {"name": "Oak Cafe", "score": 20}]
    model = learned(inspections)
    for variety in (0, 1):
        text = model.generate({"town": "Zed", "visits": 200, "shops": shops}, variety=variety).text
        assert "Elm Stores scored 50. Inspectors found damp walls. Oak Cafe scored 20." in text


def test_a_word_needs_the_category_that_explains_it_as_well_as_a_date_does():
    def letter(chance):
        row = {"car": coined(chance), "miles": chance.randint(100, 999), "verdict": chance.choice(["A", "B"])}
        verb = "cleared" if row["verdict"] == "A" else "flunked"
        text = f"{row['car']} {verb} its test at {row['miles']} miles."
        due = f"2025-03-{chance.randint(10, 28)}" if row["verdict"] == "A" else None
        return row | {"due": due, "text": text + (f" It is due again on {due}." if due else "")}

    model, row = learned(letter, 80), {"car": "Zed", "miles": 500, "due": "2025-03-12"}
    assert "cleared" in texts(model, row | {"verdict": "A"})
    assert "cleared" not in texts(model, row | {"verdict": "B"})


def test_a_rare_verb_is_left_to_the_editor_unless_it_is_known_to_be_neutral():
    def report(chance):
        row = {"name": coined(chance), "points": chance.randint(11, 60)}
        verb = chance.choice(["made"] * 8 + ["smuggled", "notched"])
        return row | {"text": f"{row['name']} {verb} {row['points']} points."}

    model = learned(report, 90)
    text = texts(model, {"name": "Zed", "points": 30})
    assert "Zed made 30 points." in text
    assert "Zed notched 30 points." in text
    assert "smuggled" not in text


def test_a_cut_leaves_a_figure_known_for_what_it_is():
    model = told(
        [
            "The rate in {town} was {local}%.",
            "Countrywide, the rate was {wider}%.|The country as a whole had {wider}%."
            "|Elsewhere it stood at {wider}%.",
        ],
        town=None,
        local=(11, 40),
        wider=(41, 70),
    )
    text = texts(model, {"town": "Zed", "local": 20, "wider": 50})
    assert "The rate in Zed was 20%." in text
    assert "50%" in text
    assert "The rate was 50%" not in text


def test_a_noun_is_never_a_spare_word():
    def home(chance):
        row = {"street": coined(chance), "rent": chance.randint(500, 990), "garden": chance.random() < 0.6}
        ways = (
            ["There is a garden.", "There is a garden at the back."]
            if row["garden"]
            else ["There is no garden."]
        )
        return row | {"text": f"{row['street']} costs £{row['rent']}. {chance.choice(ways)}"}

    text = texts(learned(home, 80), {"street": "Zed", "rent": 700, "garden": True})
    assert "There is a garden." in text
    assert "back" not in text


def test_a_new_value_of_a_field_that_only_wording_tells_is_not_context():
    def notice(chance):
        row = {"name": coined(chance), "unit": coined(chance), "move": chance.choice(["hire", "transfer"])}
        verb = {"hire": "has joined", "transfer": "has moved to"}[row["move"]]
        return row | {
            "years": (years := chance.randint(2, 30)),
            "text": f"{row['name']} {verb} {row['unit']} after {years} years.",
        }

    model, row = learned(notice, 80), {"name": "Zed", "unit": "Orbo", "years": 9}
    assert model.generate(row | {"move": "hire"}).status == "complete"
    result = model.generate(row | {"move": "retirement"})
    assert "retirement" in result.text or result.unsaid == ("move",)


def test_a_pronoun_from_a_column_keeps_to_those_that_its_verb_has_had():
    def notice(chance):
        row = {"name": coined(chance), "age": chance.randint(20, 60), "pron": chance.choice(["he", "she"])}
        row["town"] = coined(chance)
        return row | {
            "text": f"{row['name']} is {row['age']}. {row['pron'].title()} was born in {row['town']}."
        }

    model, row = learned(notice, 60), {"name": "Zed", "age": 30, "town": "Ely"}
    assert "She was born in Ely." in texts(model, row | {"pron": "she"})
    assert "They was" not in texts(model, row | {"pron": "they"})


def test_a_minority_of_writers_do_not_set_an_article_or_a_plural():
    def entry(chance):
        row = {
            "name": coined(chance),
            "zone": chance.choice(["harbour", "old town"]),
            "dogs": chance.random() < 0.6,
        }
        place = chance.choice(["in the {zone}"] * 2 + ["in the {zone} area", "in {zone}"]).format(**row)
        dogs = chance.choice(["dog friendly"] * 2 + ["dogs friendly"])
        return row | {"text": f"{row['name']} is {place}. It is {'' if row['dogs'] else 'not '}{dogs}."}

    text = texts(learned(entry, 120), {"name": "Zed", "zone": "harbour", "dogs": True})
    assert "Zed is in the harbour. It is dog friendly." in text
    assert "in harbour" not in text
    assert "dogs friendly" not in text


def test_the_tense_follows_a_field_that_only_some_rows_have():
    def entry(chance):
        row = {"name": coined(chance), "born": chance.randint(1900, 1960), "town": coined(chance)}
        row |= {"job": chance.choice(["poet", "essayist", "actor", "sculptor"])}
        if chance.random() < 0.6:
            row["died"] = row["born"] + chance.randint(40, 60)
        verb, end = ("was", " {name} died in {died}.") if "died" in row else ("is", "")
        article = "an" if row["job"][0] in "ae" else "a"
        ways = ["{name} (born {born} in {town})", "Born in {town} in {born}, {name}"]
        return row | {"text": f"{chance.choice(ways)} {verb} {article} {{job}}.{end}".format(**row)}

    model, row = learned(entry, 36), {"name": "Zed", "born": 1950, "town": "Ely", "job": "poet"}
    assert "was a" not in texts(model, row)
    assert "is a" not in texts(model, row | {"died": 2001})


def test_a_figure_without_its_noun_does_not_borrow_the_next():
    model = told(
        ["{name} finished with {pts}.|" * 2 + "{name} led with {pts} points and {reb} rebounds."],
        name=None,
        pts=(20, 40),
        reb=(2, 15),
    )
    assert "23 and 3" not in texts(model, {"name": "Zed", "pts": 23, "reb": 3})


def test_names_with_their_bare_figures_stay_together():
    model = told(
        ["It finished {home} {h_pts}, {away} {a_pts} at {venue}."],
        home=None,
        away=None,
        venue=None,
        h_pts=(50, 99),
        a_pts=(50, 99),
    )
    row = {"home": "Zed", "away": "Ely", "h_pts": 70, "a_pts": 60, "venue": "Orbo"}
    assert "It finished Zed 70, Ely 60 at Orbo." in texts(model, row)
    assert "It finished" not in texts(model, row | {"a_pts": None})


def test_a_flag_keeps_its_word_though_its_rows_have_close_figures():
    def report(chance):
        row = {"home": coined(chance), "away": coined(chance), "ot": chance.random() < 0.15}
        low, gap = chance.randint(60, 90), chance.randint(1, 2) if row["ot"] else chance.randint(3, 25)
        winner, loser = chance.sample(["home", "away"], 2)
        row |= {f"{winner}_pts": low + gap, f"{loser}_pts": low}
        score = f"{low + gap}-{low}" + " in overtime" * row["ot"]
        ways = [f"{row[winner]} beat {row[loser]} {score}.", f"{row[loser]} lost {score} to {row[winner]}."]
        return row | {"text": chance.choice(ways)}

    model, row = learned(report, 90), {"home": "Zed", "away": "Ely", "away_pts": 80}
    assert "overtime" in model.generate(row | {"home_pts": 88, "ot": True}).text
    assert "overtime" not in texts(model, row | {"home_pts": 81, "ot": False})


def result(chance):
    home, away = chance.sample(["Ely", "Rye", "Hove", "Diss", "Looe", "Bude"], 2)
    ag = chance.randint(0, 3)
    row = {
        "home": home,
        "away": away,
        "hg": ag + chance.randint(1, 3),
        "ag": ag,
        "pos": chance.randint(4, 12),
    }
    ends = ["{home} are {pos}th in the table.", "The result leaves {home} {pos}th."] * 2 + [
        "{home} lie {pos}th."
    ]
    return row | {
        "text": f"{{home}} were {{hg}}-{{ag}} winners over {{away}}. {chance.choice(ends)}".format(**row)
    }


def test_a_score_counts_nothing_and_a_rank_keeps_its_scope():
    text = texts(learned(result, 80), {"home": "Ely", "away": "Rye", "hg": 2, "ag": 1, "pos": 5})
    assert "winner over" not in text
    assert "Ely were 2-1 winners over Rye." in text
    assert "Ely are 5th in the table." in text


@pytest.mark.parametrize(("first", "second"), [("hg", "ag"), ("FTHG", "FTAG")])
def test_sides_are_known_by_initials_inside_a_word(first, second):
    towns = ["Ely", "Rye", "Hove", "Diss"]
    rows = ({"home": a, "away": b, first: 2, second: 1} for a, b in permutations(towns, 2))
    assert find_sides([facts_of(row, Schema()) for row in rows]).twins[first] == second


def test_nobody_is_made_to_say_what_no_field_holds():
    def report(chance):
        row = {"school": coined(chance), "head": coined(chance), "rate": chance.randint(40, 90)}
        text = "{school} had a pass rate of {rate}%. Head teacher {head} said there was work to do."
        return row | {"text": text.format(**row)}

    assert "said" not in texts(learned(report, 60), {"school": "Zed", "head": "Pike", "rate": 70})


def test_a_value_keeps_the_object_that_it_is_said_of():
    def report(chance):
        row = {"sch": coined(chance), "pupils": chance.randint(100, 900), "insp": chance.randint(1, 3)}
        grade = ["outstanding", "good", "requires improvement"][row["insp"] - 1]
        ways = [f'Inspectors rate the school "{grade}".', f'Its latest inspection grade is "{grade}".']
        return row | {"text": f"{row['sch']} has {row['pupils']} pupils. {chance.choice(ways)}"}

    text = texts(learned(report, 80), {"sch": "Zed", "pupils": 300, "insp": 2})
    assert 'Inspectors rate the school "good".' in text


@pytest.mark.parametrize("column", ["guid", "fcst"])
def test_a_code_that_writers_put_in_words_is_never_lost(column):
    verbs = {"up": "raised", "hold": "maintained", "cut": "lowered"}

    def report(chance):
        row = {"firm": coined(chance), "sales": chance.randint(100, 900), column: chance.choice([*verbs])}
        boss, verb = coined(chance) if chance.random() < 0.5 else None, verbs[row[column]]
        end = f"Chief executive {boss} {verb} the outlook." if boss else f"Guidance was {verb}."
        return row | {"ceo": boss, "text": f"{row['firm']} had sales of £{row['sales']}m. {end}"}

    row = {"firm": "Zed", "sales": 300, column: "cut", "ceo": "Pike"}
    assert "lowered" in learned(report, 100).generate(row).text


def test_a_whole_short_name_is_read_as_the_archive_spells_it():
    model = told(["{who} scored in minute {min}."], who=None, min=(2, 89))
    model = Model(Store(model.parts.store.files | {EDITS: b'ban = ["scored"]'}))
    assert "Minute: 59." in model.generate({"who": "Zed", "min": 59}).text


def test_figures_do_not_license_a_cause():
    def report(chance):
        now, before = chance.sample(range(100, 900), 2)
        end = ", hit by weak demand" * (now < before and chance.random() < 0.6)
        row = {"firm": coined(chance), "sales": now, "prior": before}
        verb = "rose" if now > before else "fell"
        return row | {"text": f"Sales at {row['firm']} {verb} to £{now}m from £{before}m{end}."}

    text = texts(learned(report, 100), {"firm": "Zed", "sales": 200, "prior": 300})
    assert "Sales at Zed fell to £200m from £300m." in text
    assert "demand" not in text


def test_a_new_price_keeps_the_old_one_that_it_is_down_from():
    def entry(chance):
        row = {"name": coined(chance), "gbp": chance.randint(40, 290), "hours": chance.randint(6, 60)}
        ways = ["Priced at £{gbp}."]
        if chance.random() < 0.4:
            row["was"] = row["gbp"] + chance.randint(10, 50)
            ways = ["Now £{gbp}, down from £{was}.", f"Save £{row['was'] - row['gbp']} at £{{gbp}}."]
        return row | {"text": f"The {{name}} plays for {{hours}} hours. {chance.choice(ways)}".format(**row)}

    model, row = learned(entry, 110), {"name": "Zed", "hours": 20, "gbp": 129}
    assert "Now £129, down from £159." in texts(model, row | {"was": 159})
    assert "Now" not in texts(model, row | {"was": 99})


def test_two_letters_stand_for_the_words_that_most_texts_have():
    model = told(
        [
            "{town} has a park.",
            "The vote was {vf} in favour and {va} against.|" * 3
            + "Members voted {vf}-{va}.|Councillors split {vf}-{va}.",
        ],
        town=None,
        vf=(20, 30),
        va=(2, 9),
    )
    assert "The vote was 25 in favour and 4 against." in texts(model, {"town": "Zed", "vf": 25, "va": 4})
