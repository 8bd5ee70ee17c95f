"""Phrases meet in new ways, but never so that one changes what another says. The archives are invented."""

from promised import coined
from stories import learned, texts


def test_what_leads_into_a_sentence_keeps_to_its_own_clauses(parser):
    def story(chance):
        row = {"firm": coined(chance), "filed": chance.randint(1990, 2020), "homes": chance.randint(20, 50)}
        row |= {"backers": chance.randint(5, 90), "objections": chance.randint(5, 90)}
        plan = ["In {filed}, {firm} proposed {homes} homes.", "{firm} proposed {homes} homes in {filed}."]
        views = ["While {backers} residents backed it, {objections} people objected."]
        views += ["There were {backers} backers. There were {objections} objections."]
        return row | {"text": f"{chance.choice(plan)} {chance.choice(views)}".format(**row)}

    written = texts(learned(story, 80), {"firm": "Orbo", "filed": 2001, "objections": 10})
    assert "10 objections" in written and "2001, 10 people" not in written


def test_a_value_is_not_cut_from_the_words_that_tell_its_part(parser):
    def story(chance):
        row = {"name": coined(chance), "defence": coined(chance), "prosecutor": coined(chance)}
        ways = ["{defence} appeared for the defence, {prosecutor} for the Crown."]
        ways += ["{prosecutor} prosecuted and {defence} defended.", "The case was brought by {prosecutor}."]
        ways += ["The defence was led by {defence}.", "{defence} spoke first."]
        return row | {"text": ("{name} is on trial. " + chance.choice(ways)).format(**row)}

    written = texts(learned(story, 90), {"name": "Elm", "defence": "Ada", "prosecutor": "Lee"})
    assert "Lee prosecuted and Ada defended." in written and ", Lee." not in written


def test_a_figure_keeps_what_it_is_counted_by(parser):
    def story(chance):
        row = {"name": coined(chance), "rate": chance.randint(200, 400) / 10}
        ways = [
            "{name} charges {rate}p a unit.",
            "{name} asks {rate}p by day.",
            "{name} wants {rate}p by day.",
        ]
        return row | {"text": chance.choice(ways).format(**row)}

    written = texts(learned(story, 60), {"name": "Elm", "rate": 28.3})
    assert "28.3p a unit." in written and "28.3p." not in written


def test_a_pronoun_takes_no_aside(parser):
    def story(chance):
        row = {"name": coined(chance), "town": coined(chance), "rooms": chance.randint(5, 90)}
        row |= {"built": chance.randint(1920, 1950)}
        ways = ["{name} (built {built}) is in {town}. It has {rooms} rooms."]
        ways += ["The town of {town} is home to {name}. It has {rooms} rooms. It dates from {built}."]
        return row | {"text": chance.choice(ways).format(**row)}

    written = texts(learned(story), {"name": "Elm", "built": 1930, "rooms": 19, "town": "Ely"})
    assert "Elm (built" in written and "It (built" not in written


def test_one_value_printed_for_two_fields_says_both(parser):
    def story(chance):
        row = {"name": coined(chance)} | {
            f: chance.choice(["good", "poor"]) for f in ("handling", "management")
        }
        same = "Handling and management were {management}."
        other = "Handling was {handling}, and management was {management}."
        text = "{name} was inspected. " + (same if row["handling"] == row["management"] else other)
        return row | {"text": text.format(**row)}

    result = learned(story).generate({"name": "Elm", "handling": "poor", "management": "poor"}, variety=0)
    assert result.text.endswith("Handling and management were poor.")
    assert (result.status, result.context) == ("complete", ())


def ward(chance):
    winner, loser = chance.sample(["Labour", "Green", "Whig", "Reform"], 2)
    row = {"ward": coined(chance), "party": winner, "was_party": loser}
    row["runner_party"] = loser
    the = {f: name if name in ("Labour", "Reform") else f"the {name}s" for f, name in row.items()}
    text = "{party} gained {0} from {was_party}.".format(row["ward"], **the)
    text += " It was a day for {party}. Second was {runner_party}.".format(**the) * (chance.random() < 0.5)
    return row | {"text": text[0].upper() + text[1:]}


def test_a_name_that_two_fields_always_shared_is_given_for_neither_where_they_differ(parser):
    row = {"ward": "Elm", "party": "Labour", "was_party": "Green", "runner_party": "Whig"}
    written = texts(learned(ward, 60), row)
    assert "gained Elm" in written and "from the" not in written


def test_a_name_is_plural_only_where_the_archive_has_it_so(parser):
    row = {"ward": "Elm", "party": "Plaid", "was_party": "Labour", "runner_party": "Labour"}
    written = texts(learned(ward, 60), row)
    assert "Plaid gained Elm" in written and "Plaids" not in written and "Labours" not in written


def test_a_plural_value_takes_no_article(parser):
    def story(chance):
        row = {"name": coined(chance), "kind": chance.choice(["tent", "jacket", "stove", "boots", "gloves"])}
        row["fabric"] = chance.choice(["nylon", "canvas", "cotton"])
        plural = row["kind"].endswith("s")
        text = "The {name} {kind} are made from {fabric}." if plural else "The {name} is a {fabric} {kind}."
        return row | {"text": text.format(**row)}

    written = texts(learned(story, 60), {"name": "Elm", "kind": "sandals", "fabric": "nylon"})
    assert "sandals" in written and "a nylon sandals" not in written


def test_a_value_that_only_a_word_tells_is_not_lost_with_that_word(parser):
    def story(chance):
        row = {"name": coined(chance), "sentence": chance.choice(["jail", "suspended", "community"])}
        row |= {"months": chance.randint(2, 30), "age": chance.randint(20, 70)}
        jail, other = (
            "{name} got {months} months in prison.",
            "{name} got a {sentence} term of {months} months.",
        )
        return row | {
            "text": ("{name} is {age}. " + (jail if row["sentence"] == "jail" else other)).format(**row)
        }

    result = learned(story, 60).generate({"name": "Elm", "sentence": "jail", "age": 30})
    assert "prison" in result.text or "jail" in result.text or result.unsaid == ("sentence",)


def test_a_person_is_not_taken_for_the_place_that_a_text_is_about(parser):
    def story(chance):
        row = {"ward": coined(chance), "winner": f"Ada {coined(chance)}", "votes": chance.randint(300, 900)}
        return row | {"text": "{ward} elected {winner}. She polled {votes} votes.".format(**row)}

    assert "Elm polled" not in texts(learned(story), {"ward": "Elm", "winner": "Ada Pike", "votes": 400})


def test_a_winner_needs_no_figure_to_have_beaten_a_loser(parser):
    def story(chance):
        row = {"winner": coined(chance), "loser": coined(chance)}
        for side in ("winner", "loser"):
            row |= {f"{side}_aces": chance.randint(2, 20), f"{side}_rank": chance.randint(15, 40)}
        figures = "{winner} hit {winner_aces} aces at rank {winner_rank}. "
        figures += "{loser} hit {loser_aces} aces at rank {loser_rank}."
        return row | {"text": ("{winner} beat {loser}. " + figures).format(**row)}

    row = {
        "winner": "Ada",
        "loser": "Lee",
        "winner_aces": 19,
        "loser_aces": 18,
        "winner_rank": 16,
        "loser_rank": 17,
    }
    assert learned(story).generate(row).text.startswith("Ada beat Lee.")


def test_two_words_beside_one_figure_each_keep_their_own_comparison(parser):
    def story(chance):
        row = {"fund": coined(chance)} | {
            f: chance.choice([-1, 1]) * chance.randint(2, 60) / 10 for f in ("gain", "index")
        }
        verb, way = "beat" if row["gain"] > row["index"] else "trailed", "up" if row["index"] > 0 else "down"
        text = f"{row['fund']} returned {row['gain']}% and {verb} the index ({way} {abs(row['index'])}%)."
        return row | {"text": text}

    result = learned(story, 80).generate({"fund": "Elm", "gain": 2.1, "index": -1.7})
    assert result.text == "Elm returned 2.1% and beat the index (down 1.7%)."
