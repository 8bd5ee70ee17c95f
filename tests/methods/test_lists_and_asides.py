"""Phrases from different sentences get the commas and conjunctions of the sentence that they end up in."""

import re
from itertools import combinations

import pytest
from promised import coined
from stories import learned, texts, with_text

pytestmark = pytest.mark.usefixtures("parser")

PARTS = {"screen": "a {screen} inch screen", "ports": "{ports} ports", "rating": "a {rating} star rating"}
PARTS |= {"cable": "a {cable} metre cable"}


def monitor(chance):
    names = chance.sample(sorted(PARTS), chance.choice([2, 3, 3, 4]))
    row = {"name": coined(chance)} | {name: chance.randint(2, 40) for name in names}
    *first, last = (PARTS[name] for name in names)
    return with_text(row, f"{{name}} has {', '.join(first)} and {last}.")


def test_a_list_has_one_and_and_that_before_its_last_member():
    model = learned(monitor, 40)
    rows = [dict.fromkeys(names, 7) for size in (2, 3, 4) for names in combinations(PARTS, size)]
    found = [one for row in rows for one in re.split(r"(?<=\.) ", texts(model, {"name": "Zed"} | row))]
    assert any("," in sentence for sentence in found)
    for sentence in found:
        assert re.fullmatch(r"((, )*( and ))?", "".join(re.findall(", | and ", sentence))), sentence


def test_a_fields_own_list_goes_on_from_the_list_before_it():
    def hotel(chance):
        extras = chance.sample(["a gym", "a bar", "a pool", "a spa"], chance.choice([1, 1, 1, 2, 3]))
        row = {"name": coined(chance), "rooms": chance.randint(10, 90), "extras": extras}
        listed = " and ".join(filter(None, (", ".join(extras[:-1]), extras[-1])))
        return with_text(row, f"{{name}} has {{rooms}} rooms and {listed}.")

    text = learned(hotel).generate({"name": "Zed", "rooms": 20, "extras": ["a gym", "a bar", "a spa"]}).text
    assert text == "Zed has 20 rooms, a gym, a bar and a spa."


def test_an_aside_that_is_cut_takes_both_its_commas():
    def grant(chance):
        row = {"charity": coined(chance), "years": chance.randint(2, 5), "families": chance.randint(20, 90)}
        aside = ", approved unanimously by trustees," * (chance.random() < 0.5)
        second = (
            f"The {{years}}-year award{aside} will help {{families}} families."
            if aside
            else "It lasts {years} years."
        )
        return with_text(row, "We have funded {charity}.", second)

    found = texts(learned(grant), {"charity": "Zed", "years": 3, "families": 40})
    assert "award will help" in found and "award, will" not in found


def test_a_cut_leaves_no_helper_without_its_verb():
    def flat(chance):
        row = {
            "street": coined(chance),
            "beds": chance.randint(1, 4),
            "extra": chance.choice(["a deck", "a lift"]),
        }
        more = chance.choice(["You'll love having {extra}.", "Includes {extra}.", "With {extra}."])
        return with_text(row, "{street}.", "{beds} bed.", more)

    assert "You'll a" not in texts(learned(flat), {"street": "Zed", "beds": 2, "extra": "a deck"})


def test_a_tie_is_not_given_a_verb_of_degree_or_two_ends():
    def shop(chance):
        before = chance.randint(20, 60)
        row = {"name": coined(chance), "price": before - chance.randint(2, 9), "was_price": before}
        return with_text(row, "{name} is down from £{was_price} to £{price}.")

    assert "unchanged from £20 to" not in texts(learned(shop), {"name": "Zed", "price": 20, "was_price": 20})


def test_a_figure_does_not_lose_the_unit_that_it_shared():
    def wait(chance):
        before, now = chance.sample(range(10, 40), 2)
        row = {"area": coined(chance), "wait": now, "previous_wait": before}
        verb = "rose" if now > before else "fell"
        return with_text(row, f"The wait in {{area}} {verb} from {{previous_wait}} minutes to {{wait}}.")

    assert "was 21." not in texts(learned(wait), {"area": "Zed", "wait": 21})


def test_an_aside_is_closed_before_an_adverb_too():
    def budget(chance):
        row = {
            "town": coined(chance),
            "party": coined(chance),
            "leader": f"{coined(chance)} {coined(chance)}",
        }
        row["savings"] = chance.randint(2, 90)
        verb = chance.choice(["also plans", "also plans", "plans"])
        second = f"The {{party}}-run council, led by {{leader}}, {verb} savings of £{{savings}}."
        return with_text(row, "{town} has set its budget.", second)

    found = texts(learned(budget), {"town": "Zed", "party": "Yan", "leader": "Al Roe", "savings": 9})
    assert "led by Al Roe, " in found and not re.search("Roe (also|plans)", found)


def test_what_texts_call_it_is_not_the_speaker_whom_they_open_with():
    def talk(chance):
        row = {"speaker": f"{coined(chance)} {coined(chance)}", "title": coined(chance)}
        row["minutes"] = chance.randint(10, 90)
        return with_text(row, "{speaker} presents {title}.", "It runs for {minutes} minutes.")

    found = texts(learned(talk), {"title": "Zed", "speaker": "Al Roe", "minutes": 20})
    assert "runs for 20 minutes" in found and "Roe runs" not in found
    assert "runs for 20 minutes" in texts(learned(talk), {"title": "Zed", "minutes": 20})
