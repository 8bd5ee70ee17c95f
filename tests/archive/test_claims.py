"""What is learned of wording, on small invented archives."""

import re

import pytest
from aligned import Aligned, name

from factloom.archive.conditions import learn_claims
from factloom.core.facts import facts_of
from factloom.core.notation import write_template
from factloom.core.sides import Sides
from factloom.languages import language_for
from factloom.model.lexicon import read_licences
from factloom.proof.claims import readings


class Claimed(Aligned):
    def __init__(self, writer, size=60):
        super().__init__(writer, size=size)
        documents = learn_claims(self.documents, Sides(), language_for("en"), self.parts.store)
        self.sentences = [sentence for document in documents for sentence in document]
        self.faults = {(s.written(f.start, f.end), f.reason) for s in self.sentences for f in s.faults}
        self.claims = {
            (s.written(claim.start, claim.end).lower(), claim)
            for s in self.sentences
            for claim in s.template.claims
        }

    def said(self, field):
        return {words for words, claim in self.claims if claim.says and claim.field == field}

    def allows(self, word, data, about=None):
        """Whether the archive's uses of the word are all true of a new row."""
        facts = facts_of(data, self.schema)
        fact = next((fact for fact in facts if fact.path == about), None)
        claims = [claim for words, claim in self.claims if re.search(rf"\b{word}\b", words)]
        assert claims, f"nothing was learned of {word}: {write_template(self.sentences[0].template)}"
        return all(condition.holds(facts, fact) for claim in claims for condition in claim.conditions)


def campsite(rng):
    data = {"site": name(rng), "fires": rng.choice(["yes", "no"])}
    denial = "not " * (data["fires"] == "no")
    return data, f"{data['site']} has pitches. Campfires are {denial}permitted."


def test_wording_says_a_yes_or_a_no():
    learned = Claimed(campsite)
    assert learned.said("fires") == {"campfires are permitted", "campfires are not permitted"}
    assert learned.allows("not", {"fires": "No"})
    assert not learned.allows("not", {"fires": True})
    assert not learned.allows("are permitted", {"fires": "in winter"})
    assert not learned.faults


def test_wording_that_contradicts_its_row_is_a_fault():
    def careless(rng):
        data, text = campsite(rng)
        return data | {"fires": "no"} if rng.random() < 0.08 else data, text

    assert Claimed(careless, 100).faults == {("Campfires are permitted", readings.CONTRADICTS)}


def test_many_texts_of_one_thing_prove_no_condition_and_their_slip_is_not_reused():
    huts = [(f"Hut {letter}", 900 + 70 * n, 20 + n) for n, letter in enumerate("ABCDEFGHJKLMNPQRSTUV")]

    def guide(rng):
        hut, height, beds = rng.choice(huts)
        way = "beneath" if hut == "Hut K" and rng.random() < 0.4 else "beyond"
        triples = [[hut, "height", height], [hut, "beds", beds]]
        return {"triples": triples}, f"{hut} stands {height} m {way} the valley floor. It sleeps {beds}."

    learned = Claimed(guide, 400)
    assert learned.faults == {("beneath", readings.RARE)}
    assert not any(licence.proven for licence in read_licences(learned.parts.store))


GRADES = {"t": "Traces of {}", "m": "A risk of {}", "h": "{} throughout the range", "v": "{} suspected"}


def allergens(rng):
    data = {"bakery": name(rng), "loaves": rng.randrange(20, 90)}
    nut, grade = rng.choice([("sesame", "sesame"), ("nut", "nut"), ("nut", "kernels")]), rng.choice("tmhv")
    data[f"{nut[0]}_{rng.choice(['level', 'level', 'level_oven'])}"] = grade
    listed = nut[1] + " or lupin" * (rng.random() < 0.3)
    if nut[1] == "kernels":
        data[next(key for key in data if key.startswith("nut"))] = grade = "t"
    return (
        data,
        f"{data['bakery']} bakes {data['loaves']} loaves. {GRADES[grade].format(listed).capitalize()}.",
    )


def test_a_name_keeps_the_words_that_grade_it():
    learned = Claimed(allergens, 120)
    assert learned.said("nut_level") == {
        "traces of nut",
        "traces of kernels",
        "risk of nut",
        "nut",
        "nut suspected",
    }
    assert learned.allows("traces of nut", {"nut_level": "t", "nut_level_oven": "t"})
    assert not learned.allows("risk of nut", {"nut_level": "t", "nut_level_oven": "t"})
    assert ("lupin", readings.NAMED) in learned.faults


@pytest.mark.parametrize(
    ("nothing", "said"), [("Mooring is gratis.", "gratis"), ("No toll is levied.", "no toll")]
)
def test_a_word_of_its_own_says_a_zero(nothing, said):
    def lock(rng):
        data = {"lock": name(rng), "charge": 0 if rng.random() < 0.2 else rng.randrange(3, 40)}
        told = f"A toll of £{data['charge']} is levied." if data["charge"] else nothing
        return data, f"{data['lock']} is open. {told}"

    learned = Claimed(lock, 25)
    assert said in " ".join(learned.said("charge"))
    assert learned.allows(said, {"charge": 0}) and not learned.allows(said, {"charge": 1})
    assert not learned.faults


def test_figures_of_unlike_size_are_not_compared():
    def survey(rng):
        data = {"wood": name(rng), "oaks": rng.randrange(1, 400), "ponds": rng.randrange(2, 9)}
        return data, f"{data['wood']} holds {data['oaks']} oaks beside {data['ponds']} ponds."

    assert not any(len(c.fields) > 1 for _, claim in Claimed(survey, 30).claims for c in claim.conditions)


def test_wording_that_goes_with_no_value_claims_nothing():
    def chatty(rng):
        data, text = campsite(rng)
        return data, text.replace("has", rng.choice(["has", "offers", "rents", "keeps grassy"]))

    assert all("campfires" in words for words, _ in Claimed(chatty, 120).claims)


def harvest(ups, downs, rising=0.5):
    def write(rng):
        low, high = sorted(rng.sample(range(100, 900), 2))
        now, before = (high, low) if rng.random() < rising else (low, high)
        farm, verb = name(rng), rng.choice(ups if now > before else downs)
        data = {"farm": farm, "crop": now, "last_crop": before}
        return data, f"The harvest at {farm} {verb} to {now} tonnes from {before}."

    return write


@pytest.mark.parametrize(
    ("size", "ups", "downs"),
    [(60, ["grew"], ["shrank"]), (30, ["grew", "swelled", "jumped"], ["shrank", "sank", "dwindled"])],
)
def test_a_comparison_extends_to_new_values_but_not_to_a_tie(size, ups, downs):
    learned = Claimed(harvest(ups, downs), size)

    def allowed(crop, last):
        return {word for word in ups + downs if learned.allows(word, {"crop": crop, "last_crop": last})}

    # A synonym that is seen a few times, and never for a large change, may be a word of degree.
    assert set() < allowed(5000, 3) <= set(ups)
    assert set() < allowed(3, 5000) <= set(downs)
    assert not allowed(7, 7)


def test_words_too_rare_to_prove_anything_alone_are_decided_together():
    verbs = {"a": ["bought", "took", "leased", "got"], "b": ["sold", "shed", "let", "ceded"]}

    def deal(rng):
        data = {"farm": name(rng), "acres": rng.randrange(20, 900), "way": rng.choice("ab")}
        # Among triples and tag indices, no other learner ties a word to a code.
        indexed = {f"{field}+i1": value for field, value in data.items()}
        return indexed, f"{data['farm']} {rng.choice(verbs[data['way']])} {data['acres']} acres."

    learned = Claimed(deal, 36)
    repeated = [word for word in verbs["a"] if sum(word in s.template.terms for s in learned.sentences) > 1]
    assert repeated[1:]
    for word in repeated:
        assert not learned.allows(word, {"acres+i1": 400, "way+i1": "b"}, "acres+i1")


def test_a_hedge_is_held_to_the_figure_that_a_scale_word_prints():
    def grant(rng):
        millions, off = rng.randrange(4, 90), rng.choice([-1, 1]) * rng.randrange(9_000, 300_000)
        data = {"body": name(rng), "grant": millions * 10**6 + off}
        return data, f"{data['body']} got {'nearly' if off < 0 else 'over'} ${millions} million."

    learned = Claimed(grant, 40)
    allowed = [learned.allows("nearly", {"grant": n}) for n in (2_950_000, 3_050_000, 3_000_000, 1_600_000)]
    assert allowed == [True, False, False, False]
    assert learned.allows("nearly", {"grant": 4_900_200_000})


def test_a_word_can_tell_that_two_fields_are_the_same():
    def seat(rng):
        now, before = rng.sample(["Reds", "Blues", "Greens", "Whigs"], 2)
        data = {"seat": name(rng), "party": now, "last_party": rng.choice([now, before])}
        return data, f"{now} {'held' if now == data['last_party'] else 'gained'} {data['seat']}."

    learned = Claimed(seat)
    assert learned.allows("held", {"party": "Pirates", "last_party": "Pirates"})
    assert not learned.allows("held", {"party": "Reds", "last_party": "Blues"})


def test_an_archive_of_rises_alone_has_no_word_for_a_fall():
    learned = Claimed(harvest(["grew"], [], rising=1), 20)
    assert learned.allows("grew", {"crop": 9, "last_crop": 2})
    assert not learned.allows("grew", {"crop": 2, "last_crop": 9})


@pytest.mark.parametrize("counts", [[1, 1, 2, 3], [2, 3, 4]])
def test_a_plural_follows_its_count_even_if_the_archive_has_no_singular(counts):
    def boat(rng):
        data = {"boat": name(rng), "berths": rng.choice(counts)}
        return data, f"{data['boat']} has {data['berths']} cabin{'s' * (data['berths'] > 1)} below."

    learned = Claimed(boat)
    assert learned.allows("cabins", {"berths": 40})
    assert not learned.allows("cabins", {"berths": 1})


def test_a_verb_agrees_with_its_list():
    def play(rng):
        cast = [name(rng) for _ in range(rng.choice([1, 2]))]
        data = {"play": name(rng), "cast": cast}
        return data, f"In {data['play']}, {' and '.join(cast)} {'perform' if cast[1:] else 'performs'}."

    learned = Claimed(play)
    assert learned.allows("perform", {"cast": list("abcde")})
    assert not learned.allows("perform", {"cast": ["a"]})
    assert not learned.allows("performs", {"cast": ["a", "b"]})


def test_a_word_for_a_figure_with_no_sibling_needs_it_absent():
    def tenancy(rng):
        data = {"tenant": name(rng), "start": rng.randrange(1950, 1990)}
        if rng.random() < 0.35:
            return data, f"{data['tenant']}, tenant since {data['start']}."
        data["end"] = rng.randrange(1990, 2020)
        return data, f"{data['tenant']}, tenant from {data['start']} to {data['end']}."

    learned = Claimed(tenancy)
    assert learned.allows("since", {"start": 2001})
    assert not learned.allows("since", {"start": 2001, "end": 2005})


def test_a_range_does_not_extend():
    def river(rng):
        data = {"river": name(rng), "level": rng.randrange(10, 90)}
        return data, f"{data['river']} stands at {data['level']} cm." + " Expect flooding." * (
            data["level"] > 60
        )

    learned = Claimed(river, 100)
    assert [learned.allows("flooding", {"level": level}) for level in (40, 75, 500)] == [False, True, False]


DIAL = ["noon", "dusk", "night", "dawn", "morn", "forenoon"][::-1]


def test_a_cycle_extends_to_pairs_never_seen():
    def shift(rng):
        start, step = rng.randrange(6), rng.choice([-2, -1, 1, 2])
        if (start, step) == (5, 2):
            step = 1
        old, new, crews = DIAL[start], DIAL[(start + step) % 6], rng.sample(range(10, 99), 2)
        data = {"watch_1": old, "crew_1": crews[0], "watch_2": new, "crew_2": crews[1]}
        return data, f"{old} {crews[0]} {'deferred' if step > 0 else 'advanced'} {new} {crews[1]}"

    learned = Claimed(shift, 200)
    unseen = {"watch_1": DIAL[5], "watch_2": DIAL[1]}
    assert learned.allows("deferred", unseen, "watch_2")
    assert not learned.allows("advanced", unseen, "watch_2")


def test_wording_for_an_item_of_a_series_stays_with_that_item():
    def tides(rng):
        hours = [rng.choice(["06", "12", "18"]) for _ in range(2)]
        heights = rng.sample(range(20, 99), 2)
        words = [{"06": "daybreak", "12": "lunchtime", "18": "nightfall"}[hour] for hour in hours]
        data = {"hour_1": hours[0], "height_1": heights[0], "hour_2": hours[1], "height_2": heights[1]}
        return data, f"{heights[0]} by {words[0]}, then {heights[1]} by {words[1]}"

    learned = Claimed(tides)
    assert not learned.faults
    assert all(len(sentence.said) == 4 for sentence in learned.sentences)
    row = {"hour_1": "06", "hour_2": "18"}
    assert [learned.allows("nightfall", row, path) for path in row] == [False, True]


def test_wording_that_only_goes_with_a_value_does_not_say_it():
    def road(rng):
        data = {"road": name(rng), "state": rng.choice(["s1", "s2", "s3"])}
        state = {"s1": "open", "s2": "congested", "s3": "blocked"}[data["state"]]
        aside = " Police attend." * (data["state"] == "s3" and rng.random() < 0.6)
        return data, f"{data['road']} is {state}.{aside}"

    assert Claimed(road, 120).said("state") == {"open", "congested", "blocked"}


@pytest.mark.parametrize("given", [True, False])
def test_only_a_field_decides_a_gendered_word(given):
    def player(rng):
        first = rng.choice(["Anna", "Maria", "Peter", "Oscar"])
        sex = "w" if first.endswith("a") else "m"
        data = {"first": first, "last": name(rng)} | ({"sex": sex} if given else {})
        return data, f"{first} {data['last']} plays chess. {'She' if sex == 'w' else 'He'} teaches too."

    learned = Claimed(player)
    if given:
        assert learned.allows("she", {"first": "Peter", "sex": "W"})
        assert not learned.allows("she", {"first": "Anna", "sex": "m"})
        assert not learned.allows("he", {"first": "Peter"})
    else:
        assert not learned.claims
