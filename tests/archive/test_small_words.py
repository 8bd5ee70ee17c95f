"""Invented archives in which one small word, or one unprinted code, carries the news."""

import pytest
from promised import coined
from stories import learned, texts

# A text, with a place for the words that a field's two values decide.
OPPOSITES = [
    ("{name} voted {} the {other} Bill.", "vote", {"aye": "for", "no": "against"}),
    ("{name} has moved {} {other} for £{fee}m.", "direction", {"in": "from", "out": "to"}),
    ("The {name} bus {} {other} costs £{fee}.", "bound", {"inbound": "from", "outbound": "to"}),
    ("The {name} costs £{fee} and is {} stock.", "in_stock", {True: "in", False: "out of"}),
    ("The {name} costs £{fee}. It is {} stock.", "available", {True: "in", False: "out of"}),
]


@pytest.mark.parametrize(("text", "field", "words"), OPPOSITES)
def test_a_preposition_keeps_to_the_value_that_decides_it(parser, text, field, words):
    def story(chance):
        row = {"name": coined(chance), "other": coined(chance), "fee": chance.randint(2, 50)}
        row[field] = chance.choice(list(words))
        return row | {"text": text.format(words[row[field]], **row)}

    model, row = learned(story, 60), {"name": "Qua", "other": "Zed", "fee": 5}
    for value, word in words.items():
        assert texts(model, row | {field: value}) == text.format(word, **row)
        verdicts = (model.check(row | {field: other}, text.format(word, **row)) for other in words)
        assert [verdict.ok for verdict in verdicts] == [other == value for other in words]


@pytest.mark.parametrize("counts", [range(1, 200), (2, 12, 25, 40)])
def test_a_preposition_keeps_to_its_side_of_zero(parser, counts):
    def story(chance):
        row = {"item": coined(chance), "price": chance.randint(20, 90)}
        row["stock"] = chance.choice(counts) * (chance.random() < 0.7)
        state = "Only {stock} are left" if row["stock"] == 2 else "It is in stock"
        text = "The {item} costs £{price}. " + (state if row["stock"] else "It is out of stock")
        return row | {"text": text.format(**row) + "."}

    model = learned(story, 60)
    assert texts(model, {"item": "Elm", "price": 50, "stock": 0}) == "The Elm costs £50. It is out of stock."
    assert texts(model, {"item": "Elm", "price": 50, "stock": 25}) == "The Elm costs £50. It is in stock."


@pytest.fixture(scope="module")
def applications(parser):
    outcomes = {"approved": "given the go-ahead despite", "refused": "thrown out after"}

    def application(chance):
        row = {
            "street": coined(chance),
            "homes": chance.randint(4, 120),
            "objections": chance.randint(3, 200),
        }
        row["decision"] = chance.choice(list(outcomes))
        text = "Plans for {homes} homes in {street} have been {} {objections} objections."
        return row | {"text": text.format(outcomes[row["decision"]], **row)}

    return learned(application)


def test_a_value_that_the_wording_gives_away_is_not_said_again(applications):
    found = texts(applications, {"street": "Elm", "homes": 20, "objections": 9, "decision": "refused"})
    assert found == "Plans for 20 homes in Elm have been thrown out after 9 objections."


def test_a_value_that_no_wording_gives_away_is_said_outright(applications):
    result = applications.generate({"street": "Elm", "homes": 20, "objections": 9, "decision": "deferred"})
    assert "deferred" in result.text and result.status == "complete" and not result.context


# Forms with the same words of substance, and the value of `code` that each goes with.
FORMS = [
    {"W": "{name} knocked out {other}.", "L": "{name} were knocked out by {other}."},
    {"H": "{name} host {other}.", "A": "{other} host {name}."},
    {True: "{name} is the captain of {other}.", False: "{name} was the captain of {other}."},
    {True: "The menu has {name} and {other}.", False: "The menu has {name} or {other}."},
    {7: "{name} knocked out {other}.", -7: "{name} were knocked out by {other}."},
]


@pytest.mark.parametrize("forms", FORMS)
def test_forms_that_differ_only_in_grammar_keep_to_their_rows(parser, forms):
    def story(chance):
        row = {"name": coined(chance), "other": coined(chance), "price": chance.randint(10, 40)}
        code = chance.choice(list(forms))
        row["code"] = code * chance.randint(1, 30) if code in (7, -7) else code
        return row | {"text": f"{forms[code]} It costs £{{price}}.".format(**row)}

    model, row = learned(story, 40), {"name": "Qua", "other": "Zed", "price": 20}
    for code in forms:
        found = texts(model, row | {"code": code})
        assert [form.format(**row) in found for form in forms.values()] == [one == code for one in forms]


def test_the_voice_of_many_rare_verbs_is_learned_at_once(parser):
    verbs = [("bought", "bought"), ("acquired", "acquired"), ("took over", "taken over"), ("sued", "sued")]

    def story(chance):
        row = {"firm": coined(chance), "other": coined(chance), "role": chance.choice("AT")}
        active, passive = chance.choice(verbs)
        verb = active if row["role"] == "A" else f"was {passive} by"
        ending = chance.choice((" for £{}m.", " in a £{}m deal.")).format(value := chance.randint(20, 900))
        return row | {"value": value, "text": f"{row['firm']} {verb} {row['other']}{ending}"}

    model, row = learned(story, 30), {"firm": "Qua", "other": "Zed", "value": 50}
    assert all(" by Zed" in one.text for one in model.alternatives(row | {"role": "T"}, 20))
    assert " by " not in texts(model, row | {"role": "A"})
