"""A value that the archive never had must not be forced into wording that does not suit it."""

import pytest
from promised import coined
from stories import learned, texts, told

from factloom.archive.syntax.parses import repaired
from factloom.languages import language_for
from factloom.proof.sentences import Node

pytestmark = pytest.mark.usefixtures("parser")


def _choosing(text, *choices):
    def story(chance):
        row = {"name": coined(chance), "choice": chance.choice(choices)}
        return row | {"text": text.format(**row)}

    return learned(story, 60)


@pytest.mark.parametrize(
    ("text", "choices", "new", "broken"),
    [
        ("{name} {choice} its forecast.", ("raised", "lowered"), "withdrawn", "withdrawn its"),
        ("{name} won the {choice}'s race.", ("men", "women"), "wheelchair", "wheelchair's"),
        ("{name} is in {choice} condition.", ("good", "fair", "poor"), "for parts", "in for parts"),
    ],
)
def test_a_new_choice_is_said_plainly_where_it_may_not_fit(text, choices, new, broken):
    model = _choosing(text, *choices)
    assert text.format(name="Orbo", choice=choices[0]) in texts(model, {"name": "Orbo", "choice": choices[0]})
    found = texts(model, {"name": "Orbo", "choice": new})
    assert new in found
    assert broken not in found


def test_a_new_word_still_describes_its_noun():
    model = _choosing("{name} is in {choice} condition.", "good", "fair", "poor")
    assert model.generate({"name": "Orbo", "choice": "mint"}).text == "Orbo is in mint condition."


def test_nothing_is_picked_from_one():
    model = told(["{name} opened none of the {gates} flood gates."], name=(), gates=(2, 20))
    assert "of the 1 " not in texts(model, {"name": "Orbo", "gates": 1})


def test_a_level_of_nil_is_not_unchanged():
    def story(chance):
        now, before = chance.randint(-200, 900) / 10 or 1.5, chance.randint(10, 600) / 10
        row = {"name": coined(chance), "profit_m": now, "prior_profit_m": before}
        told = f"{'climbed' if now > before else 'fell'} to £{now:.1f}m from £{before:.1f}m."
        told = told if now > 0 else f"turned into a loss of £{-now:.1f}m."
        return row | {"text": f"{row['name']} has reported. Operating profit {told}"}

    found = texts(learned(story, 110), {"name": "Orbo", "profit_m": 0, "prior_profit_m": 4.2})
    assert "unchanged" not in found


def test_what_describes_a_subject_is_not_its_verb():
    words = ("{name}", ",", "ranked", "{rank}", ",", "won", ".")
    arcs = [(2, "nsubj", "PROPN"), (2, "punct", "PUNCT"), (2, "ROOT", "VERB"), (2, "dobj", "NUM")]
    arcs += [(2, "punct", "PUNCT"), (2, "conj", "VERB"), (2, "punct", "PUNCT")]
    misread = tuple(Node(*arc, "", word, arc[2] == "VERB") for arc, word in zip(arcs, words, strict=True))
    mended = repaired(misread, words, language_for("en").grammar)
    assert [node.head for node in mended] == [5, 5, 0, 2, 2, 5, 5]
    assert not mended[2].finite


def test_the_larger_count_stays_first_whichever_side_it_is_on():
    def story(chance):
        ayes, noes = chance.sample(range(2, 12), 2)
        end = "passed" if ayes > noes else "dropped"
        row = {"name": coined(chance), "votes_for": ayes, "votes_against": noes, "end": end}
        told = chance.choice(
            (
                f"A {max(ayes, noes)}-{min(ayes, noes)} vote saw it {end}.",
                f"It was {end}, with {ayes} votes for and {noes} against.",
            )
        )
        return row | {"text": f"{row['name']} is a bill. {told}"}

    model = learned(story, 16)
    for ayes, noes in ((9, 3), (3, 9)):
        assert "3-9" not in texts(
            model, {"name": "Orbo", "votes_for": ayes, "votes_against": noes, "end": "held"}
        )


def test_an_answer_is_not_used_without_its_question():
    model = told(
        ["Who has it all? This {beds}-bedroom flat in {town} does.|{town} has a {beds}-bedroom flat."],
        town=(),
        beds=(2, 6),
    )
    assert "does." not in texts(model, {"town": "Ely", "beds": 3})


def test_a_plural_verb_takes_no_single_singular():
    def warning(chance):
        plants = chance.sample(("dahlias", "beans", "tomatoes", "peas"), chance.randint(1, 3))
        row = {"name": coined(chance), "plants": plants}
        listed = " and ".join(filter(None, (", ".join(plants[:-1]), plants[-1])))
        return row | {"text": f"Frost is due in {row['name']}. {listed.capitalize()} are at risk."}

    model = learned(warning)
    assert "Peas are at risk." in texts(model, {"name": "Ely", "plants": ["peas"]})
    assert "Basil are" not in texts(model, {"name": "Ely", "plants": ["basil"]})
