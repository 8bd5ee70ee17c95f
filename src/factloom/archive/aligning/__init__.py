"""Align a whole archive. What each stage learns lets the next one find more, or judge better."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.archive.aligning.aliases import learn_aliases
from factloom.archive.aligning.articles import learn_articles
from factloom.archive.aligning.codes import learn_codes, rows_of_unknown_codes
from factloom.archive.aligning.contexts import learn_contexts
from factloom.archive.aligning.counts import learn_counted
from factloom.archive.aligning.cues import learn_cues
from factloom.archive.aligning.figures import learn_figures
from factloom.archive.aligning.formats import learn_formats
from factloom.archive.aligning.indefinites import learn_indefinites
from factloom.archive.aligning.inflections import learn_inflections
from factloom.archive.aligning.punctuation import learn_marks
from factloom.archive.aligning.readings import learn_derivations, learn_ways
from factloom.archive.aligning.styles import learn_plurals, learn_styles
from factloom.archive.aligning.touches import learn_touches
from factloom.archive.aligning.tracking import learn_near_codes, learn_tracking
from factloom.core.progress import Progress, silent
from factloom.languages import Language
from factloom.model.store import Store
from factloom.proof.sentences import Example, Sentence
from factloom.proof.values.aligner import Matcher, Slotter
from factloom.proof.values.finder import Codes, Finder, Found
from factloom.proof.values.lists import Chosen, ListReader
from factloom.proof.values.matches import spread
from factloom.spelling.speller import Speller
from factloom.spelling.tables import AlignmentHabits, Spelling

# Habits of a field show in a few thousand texts. Those of one entity need every text that names it.
_SAMPLE, _SAMPLE_OF_TRIPLES = 4000, 20_000
_STAGE = "Aligning"
_REPORT_EVERY = 500


def learn_alignment(
    examples: Sequence[Example], language: Language, store: Store, progress: Progress = silent
) -> list[list[Sentence]]:
    """The sentences of each example. All that it takes to align or spell a new one goes in the store."""
    total = 2 * len(examples)
    progress(_STAGE, 0, total)
    unmarked = [example for example in examples if example.row.marks is None]
    marks = learn_marks(spread(unmarked, _SAMPLE // 8), language)
    house = Spelling("", marks=marks if marks != language.numerals.marks else None)
    language = language.with_marks(marks)
    habits, codes = _learn_finding(unmarked, language)
    finder = Finder(language, habits, codes)
    found = {example: finder.find(example) for example in spread(unmarked, _SAMPLE)}
    flat = [one for one in found.values() if not one.example.has_triples]
    # The entities of triples are too various to be mistaken for one another.
    contexts = [*learn_contexts(flat, codes), *learn_figures(flat)]
    habits = replace(habits, cues=learn_cues(list(found.values()), language))
    matcher = Matcher(language, habits, finder, contexts)
    chosen: list[Chosen] = []
    for example in examples:
        chosen.append((example, matcher.match(example, found.get(example))))
        if len(chosen) % _REPORT_EVERY == 0:
            progress(_STAGE, len(chosen), total)

    habits, speller = _learn_spelling(chosen, habits, codes, house, language, store)
    store.write("alignment", [habits])
    store.write("contexts", contexts)
    slotter = Slotter(language, habits, speller)
    documents = []
    for example, matches in chosen:
        documents.append(slotter.sentences(example, matches))
        if len(documents) % _REPORT_EVERY == 0:
            progress(_STAGE, len(examples) + len(documents), total)
    progress(_STAGE, total, total)
    return documents


def _sample_size(examples: Sequence[Example]) -> int:
    linked = any(example.has_triples for example in spread(examples, 100))
    return _SAMPLE_OF_TRIPLES if linked else _SAMPLE


def _learn_finding(examples: Sequence[Example], language: Language) -> tuple[AlignmentHabits, Codes]:
    def find(habits: AlignmentHabits, codes: Codes, among: Sequence[Example]) -> list[Found]:
        finder = Finder(language, habits, codes)
        return [finder.find(example, every_figure=True, in_part=False) for example in among]

    everything = find(AlignmentHabits(), {}, spread(examples, _sample_size(examples)))
    found = spread(everything, _SAMPLE)
    habits = AlignmentHabits(
        aliases=learn_aliases(everything, language), readings=tuple(learn_ways(found, language))
    )
    sample = [one.example for one in found]
    # A word that a date explains is no code for some field that follows the calendar.
    if habits.readings:
        found = find(habits, {}, sample)
    codes = learn_codes(found, language)
    if len(examples) > _SAMPLE and (rare := rows_of_unknown_codes(examples, codes)):
        sampled = {one.example for one in found}
        codes = learn_codes(
            [*found, *find(AlignmentHabits(), {}, [e for e in rare if e not in sampled])], language
        )
    if habits.readings and codes:
        found = find(habits, codes, sample)
    habits = replace(habits, tracking=tuple(learn_tracking(found)), near_codes=learn_near_codes(found, codes))
    if habits.tracking:
        found = find(habits, codes, sample)
    habits = replace(habits, counted=learn_counted(found, language))
    return replace(habits, readings=(*habits.readings, *learn_derivations(found))), codes


def _learn_spelling(
    chosen: Sequence[Chosen],
    habits: AlignmentHabits,
    codes: Codes,
    house: Spelling,
    language: Language,
    store: Store,
) -> tuple[AlignmentHabits, Speller]:
    styles = learn_styles(chosen, language)
    lists, listings = ListReader(language).learn(chosen)
    indefinites = learn_indefinites(spread(chosen, _SAMPLE), language)
    inflections = learn_inflections(chosen, habits.aliases, language)
    touches = learn_touches(spread(chosen, _SAMPLE), language)
    spellings = []
    for field in sorted({"", *styles, *codes, *listings, *inflections.irregular, *touches}):
        tables = replace(
            styles[field].tables if field in styles else Spelling(field) if field else house,
            codes=dict(codes.get(field, {})),
            listing=listings.get(field),
            indefinites=indefinites.get(field),
            forms={} if field else inflections.forms,
            defies_paradigms=field in inflections.irregular,
            touch=touches.get(field),
        )
        if tables != Spelling(field):
            spellings.append(tables)
    speller = Speller(language, spellings)
    articles = learn_articles(spread(chosen, _sample_size([e for e, _ in chosen])), speller, language)
    store.write("spellings", spellings)
    store.write("articles", articles.articles)
    habits = replace(
        habits,
        clauses=_chains_clauses([example.text for example, _ in spread(chosen, _SAMPLE // 8)], language),
        formats=learn_formats(chosen, speller),
        styles={field: style.format for field, style in styles.items() if style.format},
        lists=lists,
        plurals=learn_plurals(chosen),
        with_articles=tuple(field for field in articles.fields if field not in indefinites),
        with_indefinites=tuple(sorted(indefinites)),
        nouns=articles.nouns,
        labels=articles.labels,
        declined=inflections.fields,
        cases=inflections.shares,
    )
    return habits, Speller(language, spellings, articles.articles)


def _chains_clauses(texts: Sequence[str], language: Language) -> bool:
    """Whether semicolons part more of the archive's statements than full stops do."""
    return sum(text.count(";") for text in texts) > sum(len(language.sentences(text)) for text in texts)
