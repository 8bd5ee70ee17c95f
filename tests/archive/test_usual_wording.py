"""An archive's usual wording is kept whole, and serves every row that it is true of."""

import pytest
from promised import coined
from stories import learned, texts, with_text

pytestmark = pytest.mark.usefixtures("parser")

DAYS = ["Monday", "Wednesday", "Friday", "Sunday"]


def person(chance):
    return f"{coined(chance)} {coined(chance)}"


def plain_words(model, row):
    result = model.generate(row, explain=True)
    assert result.status == "complete"
    return [result.text[span.start : span.end] for span in result.spans if span.licence == "plain"]


def test_a_zero_keeps_a_unit_that_looks_like_a_million():
    def ride(chance):
        row = {"name": coined(chance), "climb_m": chance.randint(20, 900)}
        return with_text(row, "{name} is a cycle route with {climb_m}m of climbing.")

    assert "with 0m of climbing" in texts(learned(ride), {"name": "Zed", "climb_m": 0})


def test_an_aside_goes_with_both_its_commas():
    def loan(chance):
        row = {"name": coined(chance), "amount": chance.randint(2, 90) * 100, "years": chance.randint(2, 6)}
        row["aim"] = chance.choice(["buy a van", "mend the roof", "hire a cook", "open a shop"])
        aside = "The {years}-year loan, approved unanimously by trustees, will allow it to {aim}."
        other = "It is sure to {aim}, though {years} long years will pass first."
        return with_text(row, "{name} has borrowed £{amount}.", aside if chance.random() < 0.4 else other)

    written = texts(learned(loan, 90), {"name": "Zed", "amount": 500, "years": 3, "aim": "buy a van"})
    assert "The 3-year loan will allow it to buy a van." in written
    assert "loan, will" not in written


def test_a_date_that_texts_print_is_said_whatever_its_column_is_called():
    def report(chance):
        day = chance.randint(1, 28)
        row = {"title": coined(chance), "pages": chance.randint(20, 90), "published": f"2025-03-{day:02}"}
        return with_text(row, "{title} has {pages} pages.", f"It was published on {day} March 2025.")

    row = {"title": "Zed", "pages": 40, "published": "2025-06-09"}
    assert "published on 9 June 2025" in learned(report).generate(row).text


def test_a_word_is_not_written_as_a_month():
    def lift(chance):
        due = f"{chance.choice(['March', 'June', 'October'])} {chance.randint(2025, 2029)}"
        row = {"name": coined(chance), "floors": chance.randint(3, 20), "licence_until": due}
        return with_text(row, "{name} serves {floors} floors. Its licence runs until {licence_until}.")

    result = learned(lift).generate({"name": "Zed", "floors": 5, "licence_until": "lapsed"})
    assert (result.status, result.text) == ("partial", "Zed serves 5 floors.")


def test_the_subject_is_the_name_that_its_town_and_trade_lead_up_to():
    def deal(chance):
        row = {"town": chance.choice(["Leeds", "Bath", "York"]), "trade": f"{coined(chance).lower()}tech"}
        row |= {"borrower": coined(chance), "staff": chance.randint(5, 90), "loan": chance.randint(2, 90)}
        return with_text(
            row, "{town} {trade} firm {borrower} has borrowed £{loan} million. It has {staff} staff."
        )

    assert learned(deal).parts.profile.topic == "borrower"


def test_a_cut_does_not_give_a_figure_the_wording_of_another():
    def appeal(chance):
        row = {"name": coined(chance), "amount": chance.randint(10, 90) * 10}
        row["running_sum"] = row["amount"] + chance.randint(10, 90) * 100
        ways = ["It has now collected £{running_sum}.", "It has collected £{running_sum} to date."]
        ways += ["The running sum is £{running_sum}."] * 3
        return with_text(row, "{name} has collected £{amount}.", chance.choice(ways))

    written = texts(learned(appeal), {"name": "Zed", "amount": 300, "running_sum": 4200})
    assert "£4200" in written
    assert "has collected £4200." not in written


def test_a_verb_before_a_percentage_takes_no_minus():
    def fund(chance):
        row = {"name": coined(chance), "day": chance.choice(DAYS), "move": chance.randint(11, 60) / 10}
        return with_text(row, "{name} added {move}% on {day}.")

    assert "added -" not in texts(learned(fund), {"name": "Zed", "day": "Monday", "move": -0.4})


def test_remains_is_not_said_where_the_row_has_no_earlier_figure():
    def lake(chance):
        row = {"name": coined(chance), "depth": chance.randint(10, 90), "norm": chance.randint(10, 90)}
        row["norm"] += row["norm"] == row["depth"]
        side = "above" if row["depth"] > row["norm"] else "below"
        return with_text(
            row, "{name} is {depth} cm deep.", f"The lake remains {side} the norm of {{norm}} cm."
        )

    written = texts(learned(lake), {"name": "Zed", "depth": 50, "norm": 40})
    assert "The lake is above the norm of 40 cm." in written
    assert "remains" not in written


def test_whoever_acted_is_not_taken_from_a_few_texts():
    def works(chance):
        row = {"town": coined(chance), "hours": chance.randint(2, 9), "street": f"{coined(chance)} Lane"}
        ways = ["Soldiers have blocked {street}.", "{street} is shut.", "The street is {street}."]
        return with_text(row, "Work in {town} will take {hours} hours.", chance.choice(ways))

    assert "Soldiers" not in texts(learned(works), {"town": "Zed", "hours": 3, "street": "Mill Lane"})


def test_a_verb_is_not_licensed_by_the_answer_that_follows_its_but():
    def van(chance):
        row = {"name": coined(chance), "seats": chance.randint(2, 9), "insured": chance.random() < 0.5}
        ways = ["It is repainted and taxed, but not yet insured.", "It is not yet insured."]
        ways = ["It is repainted, taxed and insured.", "It is insured."] if row["insured"] else ways
        return with_text(row, "{name} has {seats} seats.", ways[chance.random() < 0.7])

    written = texts(learned(van, 90), {"name": "Zed", "seats": 4, "insured": False})
    assert "not yet insured" in written
    assert "repainted" not in written


def talk(chance):
    row = {"name": coined(chance), "minutes": chance.randint(20, 90), "seating": chance.random() < 0.5}
    yes = chance.choice(["Seating is provided.", "Seating is provided.", "Seating is unnumbered."])
    return with_text(row, "{name} lasts {minutes} minutes.", yes if row["seating"] else "Standing only.")


def test_a_yes_does_not_vouch_for_a_quality():
    written = texts(learned(talk, 90), {"name": "Zed", "minutes": 30, "seating": True})
    assert "Seating is provided." in written
    assert "unnumbered" not in written


def test_only_stays_with_the_word_that_says_the_value():
    def gig(chance):
        row = {"name": coined(chance), "price": chance.randint(5, 40), "seated": chance.random() < 0.5}
        word = "seated" if row["seated"] else "standing"
        if chance.random() < 0.65:
            return with_text(row, f"{{name}} is a wonderful {word} show at £{{price}}.")
        return with_text(row, "{name} costs £{price}.", "All seated." if row["seated"] else "Standing only.")

    assert "Standing only." in texts(learned(gig, 90), {"name": "Zed", "price": 9, "seated": False})


def match(chance):
    home, away = chance.sample(["Ayr", "Ely", "Rye", "Looe", "Deal", "Bude"], 2)
    scorers = [person(chance) for _ in range(chance.randint(2, 4))]
    row = {"home": home, "away": away, "home_goals": len(scorers), "away_goals": 0, "home_scorers": scorers}
    row["best_player"] = chance.choice(scorers)
    listed = f"{', '.join(scorers[:-1])} and {scorers[-1]}"
    ways = ["{best_player} was named best player.", "{best_player} took the best player award."]
    lead = "{home} beat {away} {home_goals}-{away_goals}."
    return with_text(
        row, lead, listed + chance.choice([" scored for the hosts.", " scored."]), chance.choice(ways)
    )


def test_a_name_among_a_lists_items_is_one_of_them():
    row = {"home": "Ayr", "away": "Rye", "home_goals": 2, "away_goals": 0, "best_player": "Cy Dee"}
    row["home_scorers"] = ["Al Bee", "Bo Cee"]
    model = learned(match, 30)
    written = texts(model, row)
    assert plain_words(model, row) == []
    assert "Al Bee and Bo Cee scored for the hosts." in written
    assert "Cy Dee was named best player." in written
    assert "Cy Dee scored" not in written


@pytest.mark.parametrize(
    ("field", "title", "value"),
    [("ceo", "Chief executive", "Al Bee"), ("head", "Headmaster", "Al Bee"), ("ref", "Case", "AB/1234")],
)
def test_a_title_that_tells_what_the_field_is_stays(field, title, value):
    def notice(chance):
        own = f"AB/{chance.randint(1000, 9999)}" if field == "ref" else person(chance)
        row = {"name": coined(chance), "staff": chance.randint(5, 90), field: own}
        row["day"] = chance.choice(DAYS)
        lead = f"{title} {own}" if chance.random() < 0.4 else own
        return with_text(row, "{name} has {staff} staff.", lead + " starts on {day}.")

    row = {"name": "Zed", "staff": 9, field: value, "day": "Monday"}
    assert f"{title} {value} starts on Monday." in texts(learned(notice), row)


def test_a_verb_that_only_gives_a_figure_serves_for_any_size():
    def kettle(chance):
        row = {"name": coined(chance), "watts": chance.randint(10, 30) * 100, "mass": chance.randint(5, 40)}
        light = chance.choice(["It is a mere {mass} oz.", "It is a feathery {mass} oz."])
        usual = row["mass"] > 14 or chance.random() < 0.2
        return with_text(row, "{name} draws {watts} watts.", "It weighs {mass} oz." if usual else light)

    assert "weighs 6 oz." in texts(learned(kettle), {"name": "Zed", "watts": 900, "mass": 6})


def inspection(chance):
    row = {"name": coined(chance), "score": chance.randint(1, 5), "previous_score": chance.randint(1, 5)}
    if row["score"] > row["previous_score"]:
        return with_text(row, "{name} has been given a score of {score}, up from {previous_score}.")
    if row["score"] < row["previous_score"] and row["score"] > 2:
        return with_text(row, "{name} got a score of {score}, down from {previous_score}.")
    return with_text(row, "{name} has been given a score of {score}.")


def test_a_change_can_follow_its_figure_after_any_verb():
    written = texts(learned(inspection), {"name": "Zed", "score": 3, "previous_score": 5})
    assert "has been given a score of 3, down from 5." in written


def test_a_figure_that_most_texts_leave_out_is_not_added_plainly():
    def count(chance):
        row = {"town": coined(chance), "visitors": chance.randint(100, 900), "age": chance.randint(20, 60)}
        aged = "Most were around {age}, and all loved it." if chance.random() < 0.4 else ""
        return with_text(row, "{town} had {visitors} visitors.", aged)

    assert plain_words(learned(count, 90), {"town": "Zed", "visitors": 300, "age": 30}) == []


def test_a_value_before_remains_is_learned_as_it_is_written():
    def dam(chance):
        row = {"name": coined(chance), "full": chance.randint(20, 99)}
        row["limits"] = chance.choice(["none", "hosepipe ban"])
        ban = "" if row["limits"] == "none" else "The {limits} remains in place."
        return with_text(row, "{name} is {full}% full.", ban)

    row = {"name": "Zed", "full": 30, "limits": "hosepipe ban"}
    assert "The hosepipe ban is in place." in texts(learned(dam), row)
