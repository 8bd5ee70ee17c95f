"""A word that tells of a field keeps to it, wherever it stands."""

import pytest
from promised import coined
from stories import learned, texts, with_text

from factloom.languages import language_for

pytestmark = pytest.mark.usefixtures("parser")


def test_a_word_that_needs_an_empty_field_needs_it_beside_any_other():
    def bond(chance):
        row = {"issuer": coined(chance), "size": chance.randint(100, 900), "coupon": chance.randint(2, 9)}
        row["rating"] = chance.choice(["AA", "BBB", "BB", "AAA", None])
        if chance.random() < 0.7:
            return with_text(
                row, f"{{issuer}} ({row['rating'] or 'unrated'}) sold £{{size}}.", "It pays {coupon}%."
            )
        notes = "The notes, rated {rating}," if row["rating"] else "The unrated notes"
        return with_text(row, "{issuer} sold £{size}.", notes + " carry a {coupon}% coupon.")

    assert "unrated" not in texts(
        learned(bond, 84), {"issuer": "Zed", "size": 200, "coupon": 4, "rating": "AA"}
    )


def test_the_whole_name_of_a_yes_or_no_is_not_used_for_a_no():
    def creche(chance):
        row = {"nom": coined(chance), "horaires": chance.choice(["8h-18h", "7h-19h", "9h-17h", "8h-17h"])}
        row["repas_fournis"] = chance.random() < 0.8
        ways = ["Horaires : {horaires}, repas " + ("fournis." if row["repas_fournis"] else "non fournis.")]
        ways += ["Elle est ouverte de {horaires}" + (", repas compris." if row["repas_fournis"] else ".")]
        return with_text(row, "{nom} recrute.", chance.choice(ways))

    row = {"nom": "Zed", "horaires": "8h-18h", "repas_fournis": False}
    assert "repas fournis" not in texts(learned(creche, 20, language="fr"), row)


def test_a_share_keeps_its_whole():
    def council(chance):
        row = {
            "council": coined(chance),
            "rate": chance.randint(200, 600) / 10,
            "year": chance.randint(2020, 2030),
        }
        ways = [
            "{council} recycled {rate}% of household waste in {year}.",
            "{council} had a rate of {rate}% in {year}.",
        ]
        return with_text(row, chance.choice(ways))

    found = texts(learned(council), {"council": "Zed", "rate": 29.5, "year": 2031})
    assert "recycled 29.5% of household waste" in found and "recycled 29.5% in" not in found


def test_a_square_metre_is_no_initial():
    assert language_for("en").sentences("It is 180 sq m. Needs digging.") == [(0, 15), (16, 30)]
