"""A fact must not be lost behind wording that only goes with it, nor good wording over one harmless word."""

import pytest
from promised import coined
from stories import all_ways, learned, texts, told

pytestmark = pytest.mark.usefixtures("parser")


def test_what_follows_from_a_value_does_not_say_it():
    def letter(chance):
        row = {"name": coined(chance), "verdict": chance.choice(("accepted", "refused"))}
        row["fee"] = chance.randint(20, 900)
        told = chance.choice(("The permit was {verdict}. ", "The permit was {verdict}. ", "", "", ""))
        text = "{name} paid £{fee}. " + told + "An appeal is possible." * (row["verdict"] == "refused")
        return row | {"text": text.format(**row).strip()}

    model = learned(letter, 90)
    for result in model.alternatives({"name": "Orbo", "verdict": "refused", "fee": 50}, 12):
        assert "refused" in result.text or "verdict" in (*result.unsaid, *result.context)


@pytest.mark.parametrize(
    ("field", "usual", "news"), [("abandoned", "no", "yes"), ("injuries", 0, 3), ("state", "open", "private")]
)
def test_a_value_that_leaves_a_silent_default_is_said(field, usual, news):
    def story(chance):
        row = {"name": coined(chance), "laps": chance.randint(20, 90), field: usual}
        return row | {"text": "{name} drove {laps} laps.".format(**row)}

    model, row = learned(story), {"name": "Orbo", "laps": 40}
    assert model.generate(row | {field: usual}).text == "Orbo drove 40 laps."
    result = model.generate(row | {field: news})
    assert field not in result.context
    assert result.text != "Orbo drove 40 laps."


def test_the_word_that_is_like_a_field_says_it():
    def advert(chance):
        row = {"name": coined(chance), "town": chance.choice(("Ely", "Ayr", "Bath", "York"))}
        row |= {"delivery": chance.choice(("yes", "no", "no")), "price": chance.randint(100, 900)}
        last = {"yes": "Based in {town}, can deliver locally.", "no": "Collection from {town} only."}
        text = "Selling my {name}. £{price} ono. In good order. " + last[row["delivery"]]
        return row | {"text": text.format(**row)}

    found = learned(advert, 70).generate({"name": "Orbo", "town": "Ely", "delivery": "yes", "price": 200})
    assert "Based in Ely, can deliver locally." in found.text


def test_a_flag_is_said_by_its_name_though_another_field_goes_with_it():
    def notice(chance):
        row = {"name": coined(chance), "minutes": chance.randint(20, 90), "booking_required": "no"}
        last = chance.choice(("Booking is not required.", "Just turn up."))
        if chance.random() < 0.6:
            row |= {"booking_required": "yes", "seats": chance.randint(11, 60)}
            last = chance.choice(
                ("Booking is required and {seats} seats remain.", "There are {seats} seats.")
            )
        return row | {"text": ("{name} lasts {minutes} minutes. " + last).format(**row)}

    row = {"name": "Orbo", "minutes": 30, "booking_required": "yes", "seats": 17}
    assert "Booking is required and 17 seats remain." in texts(learned(notice, 90), row)


def test_advice_that_a_grade_decides_is_given():
    def bulletin(chance):
        row = {"name": coined(chance), "grade": chance.choice(("low", "medium", "high"))}
        last = " Walkers should carry water." * (row["grade"] == "high")
        return row | {"text": "The risk in {name} is {grade}.".format(**row) + last}

    model = learned(bulletin, 60)
    assert model.generate({"name": "Ely", "grade": "high"}).text.endswith("Walkers should carry water.")
    assert "Walkers" not in texts(model, {"name": "Ely", "grade": "low"})


def test_a_letter_keeps_its_greeting_and_its_signature():
    def letter(chance):
        row = {"first_name": coined(chance), "grant": chance.randint(100, 900), "clerk": coined(chance)}
        row["weeks"] = chance.randint(11, 40)
        text = (
            "Dear {first_name},\n\nThank you for your application. Your grant is £{grant}. "
            "It lasts {weeks} weeks.\n\nSincerely,\n{clerk}"
        )
        return row | {"text": text.format(**row)}

    text = learned(letter).generate({"first_name": "Ada", "grant": 300, "clerk": "Bo", "weeks": 12}).text
    assert text.startswith("Dear Ada,\n\n")
    assert text.endswith("It lasts 12 weeks.\n\nSincerely, Bo")


def test_what_is_said_of_those_counted_is_kept_whole():
    model = told(
        [
            "{name} saw off {rival}.|{name} played {rival}.",
            "{gate} fans saw the match.|Attendance was {gate}.",
        ],
        name=(),
        rival=(),
        gate=(100, 900),
    )
    assert "250 fans saw the match." in texts(model, {"name": "Ely", "rival": "Ayr", "gate": 250})


def test_an_idle_adverb_is_cut_from_its_sentence():
    model = told(["{name} is now worth £{worth}.|{name} has a value of £{worth}."], name=(), worth=(100, 900))
    assert "Orbo is worth £300." in texts(model, {"name": "Orbo", "worth": 300})


def test_a_conclusion_that_the_figures_bear_out_is_kept():
    def report(chance):
        row = {"name": coined(chance), "opened": chance.randint(20, 300), "closed": chance.randint(20, 300)}
        end = "grew" if row["opened"] > row["closed"] else "shrank"
        text = "{name} received {opened} cases and closed {closed}, so the queue " + end + "."
        text = chance.choice((text, "{name} closed {closed} cases and received {opened}."))
        return row | {"text": text.format(**row)}

    found = texts(learned(report, 120), {"name": "Orbo", "opened": 200, "closed": 100})
    assert "Orbo received 200 cases and closed 100, so the queue grew." in found
    assert "shrank" not in found


def test_a_field_named_a_minimum_may_be_given_as_one():
    model = told(
        ["{name} needs a score of at least {min_score}.|{name} asks for {min_score} points."],
        name=(),
        min_score=(20, 90),
    )
    assert "at least 40" in texts(model, {"name": "Orbo", "min_score": 40})


def test_a_rate_keeps_its_period():
    def offer(chance):
        row = {"name": coined(chance), "pay": chance.randint(10, 90) * 10, "years": chance.randint(2, 5)}
        row["total"] = row["pay"] * row["years"]
        text = "{name} will receive ${pay} a year for {years} years, a total of ${total}."
        text = chance.choice((text, "{name} gets ${total} over {years} years, paid at ${pay} annually."))
        if chance.random() < 0.3:
            row |= {"years": 1, "total": row["pay"]}
            text = "{name} has a single award of ${pay}."
        return row | {"text": text.format(**row)}

    model = learned(offer)
    found = all_ways(model, {"name": "Orbo", "pay": 200, "years": 3, "total": 600})
    assert found.count("receive $200") == found.count("receive $200 a year") > 0


def test_a_gendered_word_follows_a_printed_division():
    def result(chance):
        row = {"name": coined(chance), "division": chance.choice(("men", "women"))}
        row["minutes"] = chance.randint(130, 190)
        own = "his" if row["division"] == "men" else "her"
        text = "{name} won the {division}'s race. The clock gave " + own + " time as {minutes} minutes."
        return row | {"text": text.format(**row)}

    found = texts(learned(result, 60), {"name": "Ada", "division": "women", "minutes": 150})
    assert "her time" in found
    assert "his time" not in found


def test_a_unit_that_looks_like_a_title_is_a_unit():
    model = told(
        ["{name} replied in {reply_ms} ms. It had {users} users."], name=(), reply_ms=(20, 900), users=(2, 90)
    )
    assert (
        model.generate({"name": "Orbo", "reply_ms": 40, "users": 7}).text
        == "Orbo replied in 40 ms. It had 7 users."
    )


def test_what_is_counted_may_fall():
    model = told(["{rain} mm of rain fell at {name}.|{name} had {rain} mm of rain."], name=(), rain=(2, 90))
    assert "40 mm of rain fell at Ely." in texts(model, {"name": "Ely", "rain": 40})


def test_a_figure_that_is_often_given_as_rough_stays_so():
    model = told(
        ["{name} takes about {minutes} minutes.|{name} is booked for {minutes} minutes."],
        name=(),
        minutes=(11, 90),
    )
    found = texts(model, {"name": "Orbo", "minutes": 45})
    assert "takes about 45" in found
    assert "takes 45" not in found


def test_a_field_that_one_sort_of_row_never_gives_is_not_given_of_it():
    def update(chance):
        row = {"name": coined(chance), "boat": coined(chance)}
        row["status"] = "cancelled" if chance.random() < 0.15 else chance.choice(("late", "early"))
        last = " {boat} is on the route." * (row["status"] != "cancelled")
        return row | {"text": ("The sailing to {name} is {status}." + last).format(**row)}

    model, row = learned(update, 100), {"name": "Ely", "boat": "Tern"}
    assert "Tern" in model.generate(row | {"status": "late"}).text
    assert model.generate(row | {"status": "cancelled"}).text == "The sailing to Ely is cancelled."


def _snow_reports(chance_of_none, *ways):
    def report(chance):
        row = {"name": coined(chance), "snow_cm": 0, "lifts": chance.randint(2, 30)}
        first = chance.choice(ways)
        if chance.random() > chance_of_none:
            row["snow_cm"], first = chance.randint(2, 60), "{name} had {snow_cm} cm of snow."
        return row | {"text": (first + " It has {lifts} lifts.").format(**row)}

    return texts(learned(report, 90), {"name": "Ely", "snow_cm": 0, "lifts": 9})


def test_a_usual_sentence_may_say_its_value_twice():
    way = "{name} had a dry night, with no fresh snow."
    assert "Ely had a dry night, with no fresh snow." in _snow_reports(0.35, way)


def test_a_zero_is_said_though_most_rows_have_it():
    assert "Ely reports no new snow." in _snow_reports(
        0.7, "{name} reports no new snow.", "{name} had no snow."
    )


def test_thanks_are_a_whole_sentence():
    def note(chance):
        row = {"donor": coined(chance), "amount": chance.randint(11, 900), "fund": coined(chance)}
        words = chance.choice(("thank you for pledging", "thank you for your gift of", "we have received"))
        return row | {"text": ("Dear {donor}, " + words + " £{amount} to {fund}.").format(**row)}

    found = texts(learned(note, 70), {"donor": "Ada", "amount": 20, "fund": "Orbo"})
    assert "Dear Ada, thank you for pledging £20 to Orbo." in found
    assert "Dear Ada, thank you for your gift of £20 to Orbo." in found


def test_a_phrase_that_only_joins_is_kept():
    model = told(
        ["As well as £{costs} costs, {name} paid a fine of £{fine}.|{name} paid £{fine} and £{costs} costs."],
        name=(),
        costs=(20, 90),
        fine=(100, 900),
    )
    found = texts(model, {"name": "Orbo", "costs": 40, "fine": 300})
    assert "As well as £40 costs, Orbo paid a fine of £300." in found


def test_a_sum_that_is_raised_has_not_risen():
    model = told(["{name} raised £{total}.|{name} collected £{total}."], name=(), total=(100, 900))
    assert "Orbo raised £300." in texts(model, {"name": "Orbo", "total": 300})


def test_a_usual_label_names_its_field():
    model = told(
        ["{name} is closed.", "Diagnosis: {fault}.|It is down to {fault}.|We blame {fault}."],
        name=(),
        fault=(),
    )
    assert "Diagnosis: Pell." in texts(model, {"name": "Orbo", "fault": "Pell"})


def test_things_of_one_gender_keep_their_pronoun():
    def advert(chance):
        row = {
            "modell": coined(chance),
            "baujahr": chance.randint(1990, 2020),
            "preis": chance.randint(100, 900),
        }
        return row | {
            "text": "{modell} ist ein Wohnwagen von {baujahr}. Er kostet {preis} Euro.".format(**row)
        }

    found = learned(advert, language="de").generate({"modell": "Orbo", "baujahr": 2001, "preis": 300})
    assert found.text == "Orbo ist ein Wohnwagen von 2001. Er kostet 300 Euro."
