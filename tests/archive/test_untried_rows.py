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


def test_a_figure_is_held_against_both_ends_of_a_range():
    turns = count()

    def lot(chance):
        low, turn = chance.randint(3, 30) * 100, next(turns) % 10
        price = low + 50 if turn < 2 else low - 90 if turn < 7 else low + chance.randint(3, 30) * 100
        row = {"lot": coined(chance), "hammer": price, "low": low, "high": low + 200}
        end = f", {'short of' if turn < 7 else 'above'} its estimate of £{low} to £{low + 200}" * (turn > 1)
        return row | {"text": f"{row['lot']} sold for £{price}{end}."}

    model, row = learned(lot, 24), {"lot": "Zed", "low": 400, "high": 900}
    assert "above" in texts(model, row | {"hammer": 1300})
    assert "above" not in texts(model, row | {"hammer": 800})


def test_a_value_keeps_its_own_preposition():
    def site(chance):
        row = {
            "name": coined(chance),
            "setting": chance.choice(["coast", "river", "lake", "forest", "valley"]),
        }
        link = "in" if row["setting"] in ("forest", "valley") else "on"
        row |= {"pitches": chance.randint(20, 200), "town": coined(chance)}
        end = chance.choice(["near {town}.", "at {town}.", "outside {town}.", "by {town}.", "beyond {town}."])
        return row | {"text": f"{{name}} has {{pitches}} pitches {link} the {{setting}} {end}".format(**row)}

    model, row = learned(site, 24), {"name": "Zed", "pitches": 40, "town": "Ely"}
    assert "in the lake" not in texts(model, row | {"setting": "lake"})
    assert "on the forest" not in texts(model, row | {"setting": "forest"})


def test_nobody_says_a_count_of_none():
    turns = count()
    ways = [
        "No one was injured.",
        "Nobody was injured.",
        "Nobody was hurt.",
        "No one was injured, police said.",
    ]

    def fire(chance):
        turn, row = next(turns), {"street": coined(chance), "engines": chance.randint(2, 9)}
        row["injured"] = 0 if turn < 12 else chance.randint(2, 4)
        end = "{injured} people were injured." if row["injured"] else ways[turn % 4]
        return row | {"text": f"We sent {{engines}} engines to {{street}}. {end}".format(**row)}

    result = learned(fire, 30).generate({"street": "Elm", "engines": 3, "injured": 0})
    assert result.text.endswith(("No one was injured.", "Nobody was injured."))
    assert not result.context


def test_none_left_is_news_where_a_few_left_are():
    turns = count()

    def show(chance):
        turn = next(turns)
        left = 0 if turn < 3 else chance.randint(5, 9) if turn < 8 else chance.randint(40, 300)
        row = {"act": coined(chance), "price": chance.randint(8, 30), "tickets_left": left}
        end = "" if left > 9 else " Only {tickets_left} are left." if left else " It is a full house."
        return row | {"text": f"{{act}} plays tonight. Tickets are £{{price}}.{end}".format(**row)}

    model, row = learned(show, 30), {"act": "Zed", "price": 12}
    assert "tickets_left" not in model.generate(row | {"tickets_left": 0}).context
    assert "tickets_left" in model.generate(row | {"tickets_left": 200}).context


def tennis(chance):
    row = {"winner": coined(chance), "loser": coined(chance), "score": f"6-{chance.randint(0, 4)} 6-4"}
    row |= dict(zip(("winner_rank", "loser_rank"), chance.sample(range(10, 99), 2), strict=True))
    upset = "{winner} upset world number {loser_rank} {loser} {score}. {winner} is ranked {winner_rank}."
    usual = (
        "{winner} beat {loser} {score}. {winner} is ranked {winner_rank} and {loser} is ranked {loser_rank}."
    )
    return row | {"text": (upset if row["winner_rank"] > row["loser_rank"] else usual).format(**row)}


def test_a_rank_before_a_name_is_that_names():
    row = {"winner": "Zed", "loser": "Yan", "score": "6-1 6-4", "winner_rank": 80, "loser_rank": 12}
    assert "Zed upset world number 12 Yan 6-1 6-4." in texts(learned(tennis), row)


def test_a_word_does_not_stand_where_only_scores_have():
    row = {"winner": "Zed", "loser": "Yan", "score": "walkover", "winner_rank": 12, "loser_rank": 80}
    assert "Yan walkover" not in texts(learned(tennis), row)


def test_a_verb_that_is_plural_for_one_name_keeps_to_that_name():
    turns = count()

    def recipe(chance):
        several = next(turns) % 12 == 0
        row = {"dish": coined(chance) + " gyoza" * several, "minutes": chance.choice([20, 45])}
        row["serves"] = chance.randint(2, 8)
        text = "It serves {serves}. {dish} {verb} {minutes} minutes' prep."
        return row | {"text": text.format(verb="take" if several else "takes", **row)}

    assert "take " not in texts(learned(recipe, 30), {"dish": "Zed", "minutes": 45, "serves": 4})


def test_a_denial_with_its_noun_is_a_sentence():
    turns = count()

    def walk(chance):
        row = {"name": coined(chance), "stiles": chance.randint(2, 9), "dogs": next(turns) % 10 > 0}
        end = "Dogs are welcome." if row["dogs"] else "No dogs."
        return row | {"text": f"{{name}} has {{stiles}} stiles. {end}".format(**row)}

    assert learned(walk, 30).generate({"name": "Zed", "stiles": 3, "dogs": False}).text.endswith("No dogs.")


def test_a_compound_has_the_gender_and_the_article_of_its_last_part():
    def notice(chance):
        kind = chance.choice(["straße", "weg"])
        row = {"strasse": coined(chance) + kind, "haushalte": chance.randint(20, 200)}
        text = "{haushalte} Haushalte sind {link} {strasse} ohne Wasser."
        return row | {"text": text.format(link="im" if kind == "weg" else "in der", **row)}

    model = learned(notice, language="de")
    for street, words in (("Kantstraße", "in der Kantstraße"), ("Tannenweg", "im Tannenweg")):
        assert words in model.generate({"strasse": street, "haushalte": 30}).text


def test_a_neutral_verb_does_not_promise_what_a_new_status_rules_out():
    def order(chance):
        row = {
            "name": coined(chance),
            "status": chance.choice(["packed", "delayed"]),
            "carrier": coined(chance),
        }
        return row | {"text": "The order for {name} is {status}. {carrier} will deliver it.".format(**row)}

    model, row = learned(order), {"name": "Zed", "carrier": "Yan"}
    assert "will deliver" in texts(model, row | {"status": "packed"})
    assert "will deliver" not in texts(model, row | {"status": "cancelled"})


def test_a_verb_keeps_to_the_steps_between_grades_that_it_was_seen_with():
    turns, grades = count(), ["poor", "fair", "good"]

    def report(chance):
        turn = next(turns)
        old, new = chance.sample(grades, 2)
        rose = grades.index(old) < grades.index(new) and turn % 2
        text = (
            "{name} has been upgraded from {previous_mark} to {mark}." if rose else "{name} is rated {mark}."
        )
        row = {"name": coined(chance), "mark": new, "previous_mark": old, "pupils": chance.randint(50, 900)}
        return row | {"text": f"{text} It has {{pupils}} pupils.".format(**row)}

    model, row = learned(report, 30), {"name": "Zed", "pupils": 80}
    assert "upgraded" in texts(model, row | {"previous_mark": "fair", "mark": "good"})
    assert "upgraded" not in texts(model, row | {"previous_mark": "fair", "mark": "fair"})


def test_a_yes_or_no_that_writers_tell_in_many_ways_is_not_passed_over():
    def plan(chance):
        row = {"name": coined(chance), "price": chance.randint(20, 60), "router_included": "yes"}
        end = chance.choice(["We include the router.", "A router comes with it.", "The hub is in the box."])
        return row | {"text": "{name} costs £{price} a month. ".format(**row) + end}

    result = learned(plan, 30).generate({"name": "Zed", "price": 30, "router_included": "yes"})
    assert "router" in result.text.lower()
    assert not result.context


def test_a_word_of_a_figures_name_is_no_value_of_another_field():
    def forecast(chance):
        row = {"area": coined(chance), "sky": chance.choice(["sun", "cloud", "rain"])}
        row["rain_chance"] = chance.randint(60, 95) if row["sky"] == "rain" else chance.randint(5, 50)
        lead = "Take a coat in {area}." if row["sky"] == "rain" else "{area} will have {sky}."
        tells = row["sky"] == "rain" or chance.random() < 0.3
        end = "There is a {rain_chance}% chance of rain." if tells else "Showers are {rain_chance}% likely."
        return row | {"text": f"{lead} {end}".format(**row)}

    assert "20% chance of rain" in texts(
        learned(forecast, 30), {"area": "Ely", "sky": "sun", "rain_chance": 20}
    )


def test_an_items_count_is_said_where_writers_have_a_word_for_more_than_one():
    def match(chance):
        one, other, twice = coined(chance), coined(chance), chance.random() < 0.5
        row = {"club": coined(chance), "crowd": chance.randint(100, 900)}
        row["scorers"] = [{"name": one, "goals": 1 + twice}, {"name": other, "goals": 1}]
        first = chance.choice(["scored twice", "scored twice", "hit a brace"]) if twice else "scored"
        return row | {"text": f"{row['club']} drew {row['crowd']} fans. {one} {first}. {other} also scored."}

    scorers = [{"name": "Zed", "goals": 4}, {"name": "Yan", "goals": 1}]
    assert "4 goals" in learned(match, 30).generate({"club": "Ely", "crowd": 300, "scorers": scorers}).text


def test_a_change_does_not_follow_another_figure_than_its_own():
    def report(chance):
        row = {"town": coined(chance), "jobless": chance.randint(500, 900), "young": chance.randint(50, 200)}
        row["change_pct"] = chance.randint(2, 9)
        ways = (
            "{town} has {jobless} jobless people, up {change_pct}%.",
            "{town} has {jobless} jobless people, including {young} young people.",
        )
        return row | {"text": chance.choice(ways).format(**row)}

    row = {"town": "Ely", "jobless": 700, "young": 90, "change_pct": 4}
    assert "young people, up" not in texts(learned(report), row)


def test_with_no_parse_a_rare_word_is_not_licensed_by_the_label_beside_it():
    turns = count()

    def life(chance):
        row = {"name": coined(chance), "state": coined(chance), "born": chance.randint(1800, 1900)}
        middle = "{state} state treasurer" if next(turns) % 20 == 0 else "lived in {state} state"
        return row | {"text": f"{{name}}; {middle}; born in {{born}}.".format(**row)}

    model = learned(life, 80, language="id")
    assert "treasurer" not in texts(model, {"name": "Zed", "state": "Ely", "born": 1850})
