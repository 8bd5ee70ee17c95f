"""Learn the ranker of Kondadadi, Howald and Schilder (2013): predicates, units, statistics, weights."""

import random
from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from factloom.archive.bank import Bank
from factloom.core.progress import Progress
from factloom.core.templates import Template
from factloom.languages import Language
from factloom.methods.ranker.features import NAMES
from factloom.methods.ranker.records import RANKING, RankedTemplate
from factloom.methods.ranker.statistics import Statistics, count_words, lists_of, needs_of, terms_of
from factloom.methods.ranker.training.counting import Text, text_figures, write_statistics
from factloom.methods.ranker.training.predicates import Meaning, meaning_of
from factloom.methods.ranker.training.queries import Queries, Query
from factloom.methods.ranker.training.svm import fit_weights
from factloom.methods.ranker.training.units import find_units
from factloom.methods.ranker.training.usage import alike_values, reused_fields
from factloom.model.edits.in_force import read_edits
from factloom.model.edits.units import regroup
from factloom.model.records import Profile
from factloom.model.store import Store
from factloom.proof.sentences import Document

# Each query scans the bank, so their number is bounded: learning then grows linearly. It is ample for
# so few weights.
_MOST_QUERIES = 4000
_STAGE = "Training the ranker"


def learn_ranker(
    documents: Sequence[Document], bank: Bank, language: Language, store: Store, seed: int, progress: Progress
) -> None:
    progress(_STAGE, 0, 1)
    documents = [document for document in documents if document]
    texts = _texts(documents, bank)
    examples = {
        n: s for d, t in zip(documents, texts, strict=True) for n, s in zip(t.numbers, d, strict=True)
    }
    meanings = [meaning_of(examples[n], language.grammar) for n in range(len(bank.templates))]

    units = find_units([m.predicates for m in meanings], [record.count for record in bank.records], seed)
    units, names = regroup(read_edits(store).units, [record.text for record in bank.records], units)
    entries = list(map(_entry, bank.templates, units, meanings))
    write_statistics(store, texts, entries, meanings, names)
    closed = {field for record in bank.records for field in record.values}
    ranking = replace(
        text_figures(texts, entries, meanings),
        reused=reused_fields(documents),
        alike=alike_values(documents, closed, language),
    )
    store.write(RANKING, [ranking])

    statistics = Statistics(store)
    asked = Queries(statistics, store.read_one("profile", Profile).topic, seed % 2**32)
    opened = [n for n, text in enumerate(texts) if not text.start]
    sample = min(len(opened), round(_MOST_QUERIES / (ranking.sentences or 1)))
    queries: list[Query] = []
    for done, n in enumerate(random.Random(seed).sample(opened, sample)):
        progress(_STAGE, done, sample)
        queries += asked.of(documents[n], texts[n].numbers)
    weights = fit_weights(queries)
    store.write(RANKING, [replace(ranking, weights=weights, par=_par(queries, weights, statistics))])
    progress(_STAGE, sample, sample)


def _texts(documents: Sequence[Document], bank: Bank) -> list[Text]:
    """A later sentence is not counted as an opening, unless vetting has left no true one at all."""
    any_opening = any(document[0].position == 0 for document in documents)
    return [Text(tuple(map(bank.number, d)), int(any_opening and d[0].position > 0)) for d in documents]


def _entry(template: Template, unit: int, meaning: Meaning) -> RankedTemplate:
    terms = terms_of(template)
    words, many, needs = count_words(terms.split()), lists_of(template), needs_of(template)
    return RankedTemplate(terms, unit, words, template.says, meaning.verb, many=many, needs=needs)


def _par(queries: Sequence[Query], weights: dict[str, float], statistics: Statistics) -> tuple[float, ...]:
    """A late position that the sample missed takes the figure of the one before."""
    scores: list[list[float]] = [[] for _ in statistics.positions]
    for query in queries:
        score = sum(weights[name] * value for name, value in zip(NAMES, query.own, strict=True))
        scores[statistics.place(query.position)].append(score)
    par: list[float] = []
    for found in scores:
        par.append(round(fmean(found), 3) if found else par[-1])
    return tuple(par)
