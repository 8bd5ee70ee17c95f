"""Where values are found, and where they must not be."""

import pytest
from aligned import Aligned, name
from hypothesis import given, settings
from hypothesis import strategies as st

from factloom.archive import aligning as stages

STATES = {"VA": "Virginia", "OH": "Ohio", "NM": "New Mexico", "TX": "Texas", "IA": "Iowa"}
COMPASS = {"N": "north", "NE": "northeast", "E": "east", "SE": "southeast", "S": "south", "SW": "southwest"}
EXTRAS = ["parking", "storage", "gas heating", "fibre", "decking"]


def joined(items, last=" and "):
    return (" and " if len(items) == 2 else last).join(filter(None, [", ".join(items[:-1]), items[-1]]))


def shop(rng):
    data = {"shop": f"{name(rng)} Stores", "town": name(rng), "tills": rng.randint(2, 40)}
    return data, "{shop} is in {town}. It has {tills} tills.".format(**data)


@pytest.fixture(scope="module")
def shops():
    return Aligned(shop)


@pytest.mark.parametrize(
    ("data", "text", "expected"),
    [
        ({"town": "Ely"}, "It is likely to be in ELY.", ["It is likely to be in {town}."]),
        ({"town": "York", "shop": "York Stores"}, "York Stores is in York.", ["{shop} is in {town}."]),
        ({"town": "St. Ives"}, "We left St. Ives. It rained.", ["We left {town}.", "It rained."]),
        ({"shop": "Orbo Inc."}, "We met Orbo Inc. It shut.", ["We met {shop}.", "It shut."]),
        ({"shop": "Orbo Inc.", "town": "Ely"}, "Orbo Inc. (Ely) shut.", ["{shop} ({town}) shut."]),
        ({"shop": "Yo! Mart"}, "Yo! Mart is shut.", ["{shop} is shut."]),
        ({"shop": "Café O’Dea"}, "Cafe O'Dea is shut.", ["{shop} is shut."]),
        ({"shop": "Ash & Elm"}, "Ash and Elm is shut.", ["{shop} is shut."]),
        ({"town": "IN"}, "It is in town.", ["It is in town."]),
        ({"town": "A"}, "It got an A+ today.", ["It got an A+ today."]),
        ({"tills": 5}, "It has 15, 5.5, 5,000 or -5 tills.", ["It has 15, 5.5, 5,000 or -5 tills."]),
        ({"tills": 12}, "It has 13 tills.", ["It has 13 tills."]),
        ({"shop": "orbo", "town": "Orbo"}, "We saw Orbo.", ["We saw {town}."]),
    ],
)
def test_a_value_is_found_whole_and_nowhere_else(shops, data, text, expected):
    assert shops.align(data, text) == expected


def test_a_new_text_is_aligned_as_the_archive_was(shops):
    example = shops.documents[0][0].example
    assert shops.align(example.row.data, example.text) == list(shops.templates)


def test_equal_values_are_told_apart_by_the_rest_of_the_archive():
    def flat(rng):
        data = {"baths": rng.randint(1, 3), "beds": rng.randint(1, 3)}
        return data, "It has {beds} beds and {baths} baths.".format(**data)

    assert list(Aligned(flat).templates) == ["It has {beds} beds and {baths} baths."]


def test_a_fixed_figure_that_a_value_happens_to_equal_stays_a_word():
    def rated(rng):
        data = {"stars": rng.randint(1, 5), "floor": rng.randint(1, 9)}
        return data, "It scores {stars} out of 5.".format(**data)

    assert list(Aligned(rated).templates) == ["It scores {stars} out of 5."]


def test_a_value_in_the_place_of_another_thing_is_a_coincidence():
    def member(rng):
        state = rng.choice(list(STATES))
        born = rng.choice([state, rng.choice(list(STATES))])
        return {"state": state}, f"A clerk for {STATES[state]} since May. Born in {STATES[born]}."

    slotted = [text for text in Aligned(member, size=120).templates if "{" in text]
    assert slotted == ["A clerk for {state|code} since May."]


def forecast(rng):
    high, wind = rng.randint(30, 90), rng.randrange(len(COMPASS))
    drifted = min(max(wind + rng.choice([0, 0, 0, 1, -1]), 0), len(COMPASS) - 1)
    text = (
        f"Highs near {high + rng.choice([0, 0, 1, -1])} today, with a {list(COMPASS.values())[drifted]} wind."
    )
    return {"high": high, "low": high - rng.randint(8, 20), "wind": list(COMPASS)[wind]}, text


def test_near_figures_and_codes_align_and_print_the_value_of_the_row():
    archive = Aligned(forecast, size=200)
    assert all(text.startswith("Highs near {high} today") for text in archive.templates)
    assert archive.templates["Highs near {high} today, with a {wind|code} wind."] > 160
    assert all(sentence.faults for sentence in archive.sentences if "wind" not in sentence.template.says)
    assert archive.write({"high": 51, "wind": "SE"}) == "Highs near 51 today, with a southeast wind."
    assert archive.align({"high": 51}, "Highs near 70 today.") == ["Highs near 70 today."]


def test_a_figure_beside_the_fields_own_is_not_near_it():
    def span(rng):
        low = rng.randint(0, 60)
        data = {"low": low, "high": low + rng.randint(1, 5)}
        return data, "A top of {high} degrees and a foot of {low} degrees.".format(**data)

    assert list(Aligned(span).templates) == ["A top of {high} degrees and a foot of {low} degrees."]


@pytest.mark.parametrize(
    ("show", "expected"),
    [
        (lambda new, old: f"a total of {new + old}", "a total of 1250"),
        (lambda new, old: f"{abs(new - old)} {'more' if new > old else 'fewer'}", "250 more"),
        (lambda new, old: f"{'up' if new > old else 'down'} {abs(new / old - 1):.1%}", "up 50.0%"),
        (lambda new, old: f"by {new / old - 1:+.0%}", "by +50%"),
    ],
)
def test_figures_that_follow_from_two_fields(show, expected):
    def count(rng):
        new, old = rng.sample(range(500, 999), 2)
        return {"new": new, "old": old}, f"We saw {new} after {old}, {show(new, old)}."

    assert Aligned(count).write({"new": 750, "old": 500}) == f"We saw 750 after 500, {expected}."


def test_a_figure_that_follows_from_nothing_is_not_explained():
    def count(rng):
        data = {field: rng.randint(1, 30) for field in "abcde"}
        return data, f"We saw {data['a']} birds in {rng.randint(1, 30)} days."

    slots = {(s.field, s.derive) for one in Aligned(count).sentences for _, s in one.template.slots()}
    assert slots == {("a", "")}


@pytest.mark.parametrize("last", [" and ", ", and "])
def test_lists_of_any_length_and_their_counts(last):
    def flat(rng):
        extras = rng.sample(EXTRAS, rng.randint(2, 4))
        return {"extras": extras}, f"It has {len(extras)} extras: {joined(extras, last)}."

    archive = Aligned(flat)
    assert archive.write({"extras": list("pqrstu")}) == f"It has 6 extras: p, q, r, s, t{last}u."
    assert archive.write({"extras": list("pq")}) == "It has 2 extras: p and q."


def test_a_list_that_mostly_has_one_item_is_still_a_list():
    def member(rng):
        clubs = rng.sample(["Reds", "Blues", "Greens"], 1 + (rng.random() < 0.1))
        return {"clubs": clubs}, f"Played for {' until May, then for '.join(clubs)}."

    assert Aligned(member).write({"clubs": ["Reds", "Blues"]}) == "Played for Reds and Blues."


def test_each_item_has_its_own_indefinite_article():
    worded = {"parking": "parking", "fibre": "fibre", "attic": "an attic", "garage": "a garage"}

    def flat(rng):
        extras = rng.sample(list(worded), rng.randint(1, 3))
        return {"extras": extras}, f"It comes with {joined([worded[extra] for extra in extras])}."

    text = Aligned(flat).write({"extras": ["attic", "parking", "garage"]})
    assert text == "It comes with an attic, parking and a garage."


def test_a_name_brings_its_own_definite_article():
    def graduate(rng):
        school = rng.choice([f"University of {name(rng)}", f"{name(rng)} College"])
        return {"school": school}, f"We hire from {'the ' * school.startswith('U')}{school}."

    archive = Aligned(graduate)
    assert archive.write({"school": "University of Ely"}) == "We hire from the University of Ely."
    assert archive.write({"school": "Ely College"}) == "We hire from Ely College."


def test_a_surname_refers_back_to_the_full_name():
    def officer(rng):
        given, family = name(rng), name(rng)
        return {"name": f"{given} {family}"}, f"{given} {family} has left. We thank {family}."

    assert list(Aligned(officer).templates) == ["{name} has left.", "We thank {=surname:name}."]


def test_a_short_name_that_no_rule_gives_is_used_only_where_the_archive_has_it():
    def match(rng):
        town, kind = rng.choice([("Leith", "United"), ("Alba", "City"), ("Moss Side", "Rovers")])
        return {"club": f"{town} {kind}"}, f"{town} {kind} won, so {town} go top."

    archive = Aligned(match)
    assert archive.write({"club": "Alba City"}) == "Alba City won, so Alba go top."
    assert archive.write({"club": "Real Orling"}) == "Real Orling won, so Real Orling go top."


def test_semicolons_part_statements_where_the_archive_chains_them():
    def entry(rng):
        data = {"job": rng.choice(["clerk", "judge"]), "town": name(rng)}
        return data, "A {job}; born in {town}; retired.".format(**data)

    assert list(Aligned(entry).templates) == ["A {job};", "born in {town};", "retired."]


def test_a_tokenised_lower_case_archive_keeps_its_manner():
    def report(rng):
        data = {"town": name(rng), "wind": rng.choice(["SSW", "NE", "ENE"])}
        return data, "{town} : {wind} , then calm .".format(**data).lower()

    assert Aligned(report).write({"town": "Ely", "wind": "NNW"}) == "ely : nnw , then calm ."


def test_one_writers_plural_is_no_format():
    def pub(rng):
        near = name(rng)
        return {"near": near}, f"It is near {near}."

    assert Aligned(pub).align({"near": "Elm Park"}, "It is near Elm Parks.") == ["It is near Elm Parks."]


def test_a_unit_keeps_the_format_that_converts_to_it():
    def parcel(rng):
        grams = rng.randint(1100, 9000) if rng.random() < 0.15 else rng.randint(100, 999)
        return {"grams": grams}, f"It is {grams} g." if grams < 1000 else f"It is {grams / 1000:.1f} kg."

    assert list(Aligned(parcel).templates) == ["It is {grams} g.", "It is {grams|#,##0.0; times 0.001} kg."]


def test_a_code_too_rare_for_the_sample_is_learned_all_the_same(monkeypatch):
    monkeypatch.setattr(stages, "_SAMPLE", 30)
    states = iter(["OH", "UT", *list(STATES) * 12])

    def clerk(rng):
        state = next(states)
        return {"state": state}, f"A clerk for {STATES.get(state, 'Utah')} since May."

    assert Aligned(clerk).write({"state": "UT"}) == "A clerk for Utah since May."


PIECES = [
    "Ely",
    "a",
    "the",
    "It",
    "5",
    "-5",
    "1,200",
    "0",
    "May 4",
    "2031-05-04",
    "9:30",
    "İ",
    "ß",
    "St.",
    "&",
]
PHRASES = st.lists(st.sampled_from([*PIECES, *'     .,;()"$%-\n']), min_size=1, max_size=8).map("".join)
DATA = st.one_of(
    st.dictionaries(st.sampled_from("xyz"), st.one_of(PHRASES, st.lists(PHRASES, max_size=3))),
    st.lists(st.lists(PHRASES.filter(str.strip), min_size=3, max_size=3), max_size=2).map(
        lambda t: {"triples": t}
    ),
)


@settings(max_examples=25)
@given(DATA, PHRASES, PHRASES)
def test_whatever_the_text_its_tokens_cover_it_once(data, before, joint):
    values = [v for value in data.values() for v in ([value] if isinstance(value, str) else value)]
    text = f"x {before}" + joint.join(v if isinstance(v, str) else " ".join(v) for v in values)
    sentences = Aligned(lambda rng: (data, text), size=3).documents[0]
    covered = "".join(text[start:end] for sentence in sentences for start, end in sentence.spans)
    assert "".join(covered.split()) == "".join(text.split())
