"""Learn what wording claims beyond its slots, and mark each sentence with its claims and faults.

Wordings come first: phrases that say a value in other words ("by the river", "dogs are welcome"). Every
other word is then learned as wording for the field that it serves, with the conditions that it needs.
"""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import product

from msgspec.structs import replace

from factloom.archive.conditions.audit import audited
from factloom.archive.conditions.concordance import Concordance
from factloom.archive.conditions.licences import LicenceLearner
from factloom.archive.conditions.minimal_pairs import MinimalPairs
from factloom.archive.conditions.named import flag_names, learn_named
from factloom.archive.conditions.paraphrases import with_paraphrases
from factloom.archive.conditions.sequels import SequelFinder, templates_of_sequels
from factloom.archive.conditions.set_sentences import SetSentences
from factloom.archive.conditions.shared_values import with_shared_values
from factloom.archive.conditions.sites import FeatureTable
from factloom.archive.conditions.substitutes import Substitutes
from factloom.archive.conditions.survey import Column, survey
from factloom.archive.conditions.twice import with_twice_said
from factloom.archive.conditions.wordings import WordingLearner
from factloom.archive.fields import sorts_rows
from factloom.core.facts import Link
from factloom.core.progress import Progress, silent
from factloom.core.sides import Sides
from factloom.languages import Grammar, Language
from factloom.model.lexicon import LICENCES, SET_SENTENCES, WORDINGS, Licence, Side, Wording
from factloom.model.store import Store
from factloom.proof.claims.attachment import learn_attachments, on_side
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.reader import FirstReader
from factloom.proof.claims.readings import NEGATED, marked
from factloom.proof.claims.units import Run, Splitter
from factloom.proof.claims.wording_reader import WordingReader
from factloom.proof.sentences import Document, Sentence

_STAGE = "Learning what wording claims"
_AUDITED, _AUDITED_AGAIN = 6000, 1000


def learn_claims(
    documents: list[list[Sentence]],
    sides: Sides,
    language: Language,
    store: Store,
    progress: Progress = silent,
    hands: Container[str] = (),
) -> list[list[Sentence]]:
    progress(_STAGE, 0, 3)
    columns = survey([document for document in documents if document], hands)
    table = FeatureTable()
    worded = _with_wordings(documents, columns, sides, language, store, table)
    whole = SetSentences([document for document in worded if document], columns, language.grammar, table)
    worded = [[whole.marked(sentence) for sentence in document] for document in worded]
    worded = [*map(SequelFinder(worded).marked, worded)]
    store.write(SET_SENTENCES, [*whole.templates, *templates_of_sequels(worded)])
    progress(_STAGE, 1, 3)
    licences = LicenceLearner(
        [document for document in worded if document], columns, sides, language, table
    ).learn()
    store.write(LICENCES, licences)
    progress(_STAGE, 2, 3)
    reader = LicenceReader(licences, sides, language)
    found = [
        [_denials_explained(marked(s, reader.read(s, narrowly=True)), reader) for s in document]
        for document in worded
    ]
    pairs = MinimalPairs([s for document in found for s in document], columns, sides, language.grammar)
    progress(_STAGE, 3, 3)
    found = [[with_paraphrases(pairs.marked(s), language.grammar) for s in document] for document in found]
    found = [[with_twice_said(s, language.grammar) for s in document] for document in found]
    return [*map(with_shared_values, map(Substitutes(found, language.grammar).said, found))]


def _denials_explained(sentence: Sentence, reader: LicenceReader) -> Sentence:
    """No wording had the "not" of "not yet due", but now a condition accounts for it. Or its field does,
    where that is never said without it."""
    if not any(fault.reason == NEGATED for fault in sentence.faults):
        return sentence
    tested = {
        n for claim in sentence.template.claims if not claim.says for n in range(claim.start, claim.end)
    }
    tested |= {word.at for word in reader.find(sentence) if word.licence.rows == word.licence.sites}
    faults = tuple(
        f for f in sentence.faults if f.reason != NEGATED or f.end - f.start > 1 or f.start not in tested
    )
    return sentence if faults == sentence.faults else replace(sentence, faults=faults)


def _marks_a_value(licence: Licence, documents: Sequence[Document], columns: dict[str, Column]) -> bool:
    """Whether its word is in just the texts of some value, though figures explain only a part of those.

    Games that go to overtime are mostly close, but "overtime" does not say that a game was close.
    """
    using = [d[0].example.facts for d in documents if any(licence.word in s.template.terms for s in d)]
    values = Counter((fact.field, fact.key) for facts in using for fact in facts if not fact.entities)
    shared = (value for value, rows in values.items() if rows == len(using) and value[0] in columns)
    return licence.rows < len(using) < len(documents) and any(
        columns[field].worded and columns[field].values[key] == len(using) for field, key in shared
    )


def _with_wordings(
    documents: list[list[Sentence]],
    columns: dict[str, Column],
    sides: Sides,
    language: Language,
    store: Store,
    table: FeatureTable,
) -> list[list[Sentence]]:
    grammar, written = language.grammar, [document for document in documents if document]
    # The fields of triples and tag indices only name things.
    columns = {name: c for name, c in columns.items() if c.link not in (Link.TRIPLE, Link.INDEX)}
    # Any word of a sort of row would pass for a way to say its sort. Only its own name is sure to.
    nameable = columns
    columns = {n: c for n, c in columns.items() if c.spelled or not (c.worded and sorts_rows(n, written))}
    doubles = _doubles(columns, written)
    columns = {name: column for name, column in columns.items() if name not in doubles}
    named = list(learn_named(written, columns, grammar))
    figures = any(column.ordered and column.spelled for column in columns.values())
    comparing = LicenceLearner(written, columns, sides, language, table).comparing() if figures else []
    comparing = [licence for licence in comparing if not _marks_a_value(licence, written, columns)]
    first = FirstReader(named, comparing, sides, language)
    families = {columns[wording.field].family for wording in named}
    columns = {name: c for name, c in columns.items() if c.family not in families or c.spelled}
    closed = {field for field, column in columns.items() if column.worded and column.link is Link.NONE}
    splitter = Splitter(grammar, closed, {text for column in columns.values() for text, _ in column.literals})
    runs = [[splitter.runs(sentence, first.taken(sentence)) for sentence in document] for document in written]
    kept = _audited(_learn_wordings(written, runs, columns, grammar), written, runs, grammar)
    flags = {one.words: one for one in flag_names(written, nameable, [*named, *kept], grammar)}
    kept = [*(one for one in kept if one.words not in flags), *flags.values()]
    wordings = sorted(kept, key=lambda w: (w.field, w.kind, -w.count, w.words))
    store.write(WORDINGS, [*named, *wordings])
    reader = WordingReader(wordings, grammar)
    done = (
        [
            marked(sentence, [*first.named(sentence), *reader.read(sentence, own)])
            for sentence, own in zip(*document, strict=True)
        ]
        for document in zip(written, runs, strict=True)
    )
    return [next(done) if document else [] for document in documents]


def _doubles(columns: dict[str, Column], documents: Sequence[Document]) -> set[str]:
    """Unprinted fields that go one to one with a printed one, as a code does with its name."""
    flat = [column for column in columns.values() if column.worded and column.link is Link.NONE]
    rows = [{fact.field: fact.key for fact in document[0].example.facts} for document in documents[:_AUDITED]]
    return {
        code.field
        for code, name in product(flat, flat)
        if not code.spelled and name.spelled > 0.5 and len(code.values) == len(name.values) > 2
        if len({(row.get(code.field), row.get(name.field)) for row in rows}) == len(code.values)
    }


def _learn_wordings(
    documents: Sequence[Document],
    runs: Sequence[list[list[Run]]],
    columns: dict[str, Column],
    grammar: Grammar,
) -> list[Wording]:
    best: dict[str, tuple[Wording, float]] = {}
    usual = learn_attachments(documents, runs)
    sides: tuple[Side, ...] = ("", "after", "before")
    for side in sides:
        own = [c.for_wordings() for c in columns.values() if (c.link is not Link.NONE) == bool(side)]
        if own:
            its = [[[*on_side(s, side, usual)] for s in document] for document in runs] if side else runs
            for wording, evidence in WordingLearner(Concordance(documents, its, side), own, grammar).learn():
                if wording.words not in best or evidence > best[wording.words][1]:
                    best[wording.words] = wording, evidence
    return [wording for wording, _ in best.values()]


def _audited(
    wordings: list[Wording], documents: Sequence[Document], runs: Sequence[list[list[Run]]], grammar: Grammar
) -> list[Wording]:
    """A cue may have leant on wording that the first reading withdrew, so cues are read once more."""

    def revised(known: list[Wording], texts: int) -> list[Wording]:
        reader, step = WordingReader(known, grammar), 1 + len(documents) // texts
        read = (
            (document, [r for s, own in zip(document, its, strict=True) for r in reader.read(s, own)])
            for document, its in zip(documents[::step], runs[::step], strict=True)
        )
        return audited(known, read)

    kept = revised(wordings, _AUDITED)
    upheld = {*revised(kept, _AUDITED_AGAIN)} if kept != wordings else {*kept}
    return [wording for wording in kept if wording.kind != "cue" or wording in upheld]
