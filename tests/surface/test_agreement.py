"""From an invented archive to new text: the words that touch a value, and the value's own ending."""

from collections import Counter

import pytest
from aligned import Aligned, name
from briefs import brief_of, plan_of, text_of

from factloom.core.notation import write_template
from factloom.languages import language_for


def write(archive, data, template=None):
    """By the given template or the archive's commonest; None if a slot cannot print the row."""
    sound = Counter(write_template(s.template) for s in archive.sentences if not s.faults)
    speller = archive.parts.speller
    facts = brief_of(data).facts
    brief = brief_of(data, spells=lambda slot, fills: speller.spell(slot, facts, fills) is not None)
    try:
        plan = plan_of(brief, template or sound.most_common(1)[0][0])
    except StopIteration:
        return None
    return text_of(plan, brief, archive.parts)


def among(said, language="en"):
    """An archive of one field, `x`. `said` gives a made-up stem's values, each with its text."""
    return Aligned(lambda rng: (lambda x, text: ({"x": x}, text))(*rng.choice(said(name(rng)))), language)


@pytest.mark.parametrize(("own", "mark"), [("’", "’"), ("'s", "'")])
def test_possessives_follow_the_archives_style(own, mark):
    archive = among(lambda n: [(n, f"We met {n}{mark}s agent."), (f"{n}s", f"We met {n}s{own} agent.")])
    assert list(archive.templates) == [f"We met {{x}}{mark}s agent."]
    said = [write(archive, {"x": x}) for x in ("Vale", "Moss", "Pip's")]
    assert said == [f"We met {x} agent." for x in (f"Vale{mark}s", f"Moss{own}", "Pip's")]


def test_a_closing_quote_is_no_possessive():
    archive = among(lambda n: [(f"{n}s", f"They sang '{n}s' twice.")])
    assert write(archive, {"x": "Vale"}) == "They sang 'Vale' twice."


@pytest.fixture(scope="module")
def trains():
    return among(
        lambda n: [
            (n, f"Le train part de {n}."),
            (f"O{n.lower()}", f"Le train part d’O{n.lower()}."),
            (f"Le {n}", f"Le train part du {n}."),
        ],
        "fr",
    )


@pytest.mark.parametrize(
    ("template", "value", "said"),
    [
        (None, "Nantes", "Le train part de Nantes."),
        (None, "Évreux", "Le train part d’Évreux."),
        (None, "Le Mans", "Le train part du Mans."),
        (None, "Les Arcs", "Le train part des Arcs."),
        (None, "La Baule", "Le train part de La Baule."),
        ("À {x}, il neige.", "Le Mans", "Au Mans, il neige."),
        ("Près du {x}.", "La Baule", "Près de La Baule."),
        ("Près du {x}.", "Aubrac", "Près de l’Aubrac."),
        ("Voici l’{x|vowel}.", "Aubrac", "Voici l’Aubrac."),
        ("Voici l’{x|vowel}.", "Morvan", None),
    ],
)
def test_french_elides_and_contracts(trains, template, value, said):
    assert list(trains.templates) == ["Le train part de {x}."]
    assert write(trains, {"x": value}, template) == said


def test_an_article_stays_in_a_name_where_the_archive_keeps_it():
    archive = among(lambda n: [(f"Le {n}", f"Un dessin de Le {n}.")], "fr")
    assert write(archive, {"x": "Le Goff"}) == "Un dessin de Le Goff."


@pytest.mark.parametrize(
    ("code", "template", "value", "said"),
    [
        ("es", "Cerca de {x}.", "el puerto", "Cerca del puerto."),
        ("es", "Cerca de {x}.", "El Paso", "Cerca de El Paso."),
        ("es", "Entre Lugo y {x}.", "Irún", "Entre Lugo e Irún."),
        ("it", "Vince il {x}.", "Empoli", "Vince l'Empoli."),
        ("it", "Il gol del {x}.", "Spezia", "Il gol dello Spezia."),
        ("pt", "Fica em {x}.", "a praia", "Fica na praia."),
        ("pl", "Mecz w {x|locative}.", "Włodawa", "Mecz we Włodawie."),
    ],
)
def test_other_languages_fit_their_small_words(code, template, value, said):
    assert write(among(lambda n: [(n, f"{n}.")], code), {"x": value}, template) == said


def sales(rng):
    count, thing = rng.choice([1, 1, 3, 14, 27]), rng.choice(["Mug", "Tray", "Stool", "Vase"])
    return {"count": count, "thing": thing}, f"We shipped {count} {thing.lower()}{'s' * (count != 1)}."


@pytest.mark.parametrize(
    ("template", "data", "said"),
    [
        (None, {"count": 1, "thing": "Shelf"}, "We shipped 1 shelf."),
        ("We shipped {count} {thing|lower}.", {"count": 8, "thing": "Shelf"}, "We shipped 8 shelves."),
        ("It has {count} doors.", {"count": 0}, "It has no doors."),
        ("{count} people came.", {"count": 0}, "No people came."),
        ("It is {count} degrees.", {"count": 0}, "It is 0 degrees."),
        ("It rose from {count} orders.", {"count": 0}, "It rose from 0 orders."),
        ("It had a mere {count} orders.", {"count": 0}, "It had a mere 0 orders."),
        ("She added a {count} points.", {"count": 36}, "She added 36 points."),
        ("She had a {count} points lead.", {"count": 8}, "She had an 8 points lead."),
        ("He went {a}-of-{b|words below 10}.", {"a": 0, "b": 3}, "He went 0-of-3."),
        ("A {b|words below 10}-day trip.", {"b": 3}, "A three-day trip."),
        ("It opened in {month}.", {"month": "2031-03"}, "It opened in March 2031."),
        ("It won in {season}.", {"season": "2011-12"}, "It won in 2011-12."),
    ],
)
def test_counts_and_months(template, data, said):
    assert write(Aligned(sales), data, template) == said


@pytest.mark.parametrize("zero", ["0", "no"])
def test_zero_is_written_and_found_as_the_archive_has_it(zero):
    def barn(rng):
        count = rng.choice([0, 0, 2, 5, 17, 31])
        return {"x": count}, f"The barn has {count or zero} stalls."

    archive = Aligned(barn)
    assert len(archive.templates) == 1
    assert write(archive, {"x": 0}) == f"The barn has {zero} stalls."


CLUBS = [
    ("Vesa", "Vesan", "Vesan"),
    ("Kotka", "Kotkan", "Kotkan"),
    ("Lahti", "Lahden", "Lahden"),
    ("OLS", "OLS:n", "OLS:n"),
    ("Ketut", "Kettujen", "Ketut"),
    ("Sirkat", "Sirkkojen", "Sirkat"),
]


@pytest.fixture(scope="module")
def clubs():
    def told(_):
        owned = [(club, f"Eilen {genitive} kapteeni lopetti.") for club, genitive, _ in CLUBS]
        return owned + [(club, f"Isännät voitti {accusative} eilen.") for club, _, accusative in CLUBS]

    return among(told, "fi")


@pytest.mark.parametrize(
    ("club", "genitive", "accusative"),
    [
        *CLUBS,
        *(
            ("Sisu", "Sisun", "Sisun"),
            ("KTP", "KTP:n", "KTP:n"),
            ("Team Ahonen", "Team Ahosen", "Team Ahosen"),
        ),
        *(("Kiekko", None, None), ("Sudet", None, None), ("Niemi", None, None), ("United", None, None)),
    ],
)
def test_a_finnish_name_takes_a_known_form_or_none(clubs, club, genitive, accusative):
    owned, beaten = sorted(clubs.templates)
    assert write(clubs, {"x": club}, owned) == (genitive and f"Eilen {genitive} kapteeni lopetti.")
    assert write(clubs, {"x": club}, beaten) == (accusative and f"Isännät voitti {accusative} eilen.")


def test_an_ending_that_no_paradigm_explains_is_not_reused():
    archive = among(lambda _: [("OLS", "Myös OLS:kin voitti.")], "fi")
    assert all(sentence.faults for sentence in archive.sentences)


@pytest.mark.parametrize(
    ("town", "said"),
    [("Томск", "в Томске"), ("Вязьма", "в Вязьме"), ("Владимир", "во Владимире"), ("Торжок", None)],
)
def test_russian_tells_its_cases_by_their_neighbours(town, said):
    seen = {"Тула": "Туле", "Курск": "Курске", "Сочи": "Сочи", "Калуга": "Калуге"}
    archive = among(lambda _: [(x, f"Склад открыт в {form}.") for x, form in seen.items()], "ru")
    assert list(archive.templates) == ["Склад открыт в {x|locative}."]
    assert write(archive, {"x": town}) == (said and f"Склад открыт {said}.")


def test_paradigms_are_not_used_for_a_field_that_defies_them():
    seen = {"Браун": "Браун", "Смит": "Смит", "Орлов": "Орлова", "Петров": "Петрова", "Дюма": "Дюма"}
    archive = among(lambda _: [(x, f"Это письмо от {form}.") for x, form in seen.items()], "ru")
    assert write(archive, {"x": "Кларк"}, "Это письмо от {x|genitive}.") is None


def test_the_german_genitive():
    archive = among(lambda n: [(n, f"{n}s Hafen ist eisfrei.")], "de")
    assert [write(archive, {"x": x}) for x in ("Kiel", "Mainz")] == ["Kiels Hafen ist eisfrei.", None]


def test_a_german_plural_is_no_genitive():
    archive = among(lambda n: [(n, f"Neue {n}s sind da."), (n, f"Die Marke heißt {n}.")], "de")
    assert not any("genitive" in template for template in archive.templates)


@pytest.mark.parametrize("code", ["da", "de", "fi", "nb", "nl", "pl", "ru", "sv"])
def test_every_paradigm_has_an_ending_for_each_case(code):
    declension = language_for(code).declension
    assert {len(paradigm.endings.split()) for paradigm in declension.paradigms} == {len(declension.cases)}


def test_a_capital_that_opens_a_bullet_tells_nothing_of_a_values_case():
    woods = ("Oak", "Ash", "Elm", "Yew")
    archive = among(
        lambda _: [(x, t) for x in woods for t in (f"Made of {x.lower()}.", *[f"Sturdy.\n- {x} legs."] * 2)]
    )
    template = next(text for text in archive.templates if text.startswith("Made"))
    assert [write(archive, {"x": x}, template) for x in ("Teak", "Plyex®")] == [
        "Made of teak.",
        "Made of Plyex®.",
    ]


def test_a_slash_is_no_way_to_join_a_list_in_a_sentence():
    archive = among(lambda n: [([n, f"{n}x"], f"In {n}/{n}x.")])
    said = [write(archive, {"x": x}) for x in (["Red", "Tan"], ["Red", "Tan", "Sky"])]
    assert said == ["In Red and Tan.", "In Red, Tan and Sky."]


def test_an_impersonal_pronoun_stands_for_nothing():
    grammar = language_for("fr").grammar
    assert grammar.is_impersonal(["il", "faut"], 0) and not grammar.is_impersonal(["il", "compte"], 0)


def test_one_and_none_are_counts_only_before_the_noun_that_is_counted():
    def writer(rng):
        n = rng.choice([0, 1, 2, 3, 4, 7])
        boats = {0: "aucune barque", 1: "une barque"}.get(n, f"{n} barques")
        return {"boats": n}, f"Une digue, et {boats}."

    archive = Aligned(writer, "fr")
    assert set(archive.templates) == {
        f"Une digue, et {boats}."
        for boats in ("{boats|0.*} barques", "{boats|one une} barque", "{boats|zero aucune} barque")
    }
    said = [write(archive, {"boats": n}, "{boats|one une} barque.") for n in (1, 2)]
    assert said == ["Une barque.", None]


def test_a_word_keeps_its_class_after_an_elided_one():
    grammar = language_for("fr").grammar
    assert {"l'an", "l’an", "d'heures"} <= grammar.measures and "l'mois" not in grammar.measures


@pytest.mark.parametrize(("spelled", "said"), [(True, "3, 4, 5, 6 and 9"), (False, "3–6 and 9")])
def test_a_run_of_numbers_is_a_range_unless_the_archive_lists_them(spelled, said):
    def writer(rng):
        *most, last = weeks = [*range(start := rng.randint(10, 40), start + rng.choice([2, 5]))]
        told = ", ".join(map(str, most if spelled else most[:1]))
        return {"weeks": weeks}, f"Shut in weeks {told} {'and' if spelled or not most[1:] else 'to'} {last}."

    assert write(Aligned(writer), {"weeks": [3, 4, 5, 6, 9]}, "Weeks {weeks*}.") == f"Weeks {said}."


@pytest.fixture(scope="module")
def countries():
    def told(n):
        plural = [
            ("Azoren", f"{lead} Azoren.") for lead in ("Wir lieben die", "Ein Gruß aus den", "Der Hafen der")
        ]
        neuter = [("Elsass", f"{lead} Elsass.") for lead in ("Wir lieben das", "Ein Gruß aus dem")]
        return [*plural, *neuter, ("Polen", "Wir lieben Polen."), ("Peru", "Ein Gruß aus Peru.")]

    return among(told, "de")


@pytest.mark.parametrize(
    ("template", "value", "said"),
    [
        ("Er lebt in {x}.", "Azoren", "Er lebt in den Azoren."),
        ("Er lebt in {x}.", "Elsass", "Er lebt im Elsass."),
        ("Er lebt in {x}.", "Polen", "Er lebt in Polen."),
        ("Ein Preis für {x}.", "Elsass", "Ein Preis für das Elsass."),
        ("Der Hafen {x|der}.", "Azoren", "Der Hafen der Azoren."),
        ("Der Hafen {x|der}.", "Polen", "Der Hafen von Polen."),
        ("Der Hafen {x|der}.", "Elsass", "Der Hafen vom Elsass."),
        ("Er reist in {x}-Bussen.", "Elsass", "Er reist in Elsass-Bussen."),
    ],
)
def test_a_german_name_gets_the_article_of_its_case(countries, template, value, said):
    assert write(countries, {"x": value}, template) == said
