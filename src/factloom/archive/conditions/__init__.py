"""Learn what wording claims beyond its slots, and mark each sentence with its claims and faults.

Two things are learned. Relations are words that compare or agree with the slot beside them ("rose",
"bedrooms"). Wordings are phrases that go with the values of the row ("by the river", "Windy").
"""

from collections import Counter
from collections.abc import Sequence

from factloom.archive.conditions.audit import audited
from factloom.archive.conditions.concordance import Concordance
from factloom.archive.conditions.gender import learn_gender
from factloom.archive.conditions.relations import anchoring, learn_relations
from factloom.archive.conditions.survey import Column, survey
from factloom.archive.conditions.wordings import WordingLearner
from factloom.core.facts import Link
from factloom.core.progress import Progress, silent
from factloom.languages import Grammar, Language
from factloom.model.lexicon import ANCHORS, RELATIONS, WORDINGS, Relation, Side, Wording
from factloom.model.store import Store
from factloom.proof.claims.readings import marked
from factloom.proof.claims.relation_reader import RelationReader
from factloom.proof.claims.sides import learn_sides, on_side
from factloom.proof.claims.units import Run, Splitter
from factloom.proof.claims.wording_reader import WordingReader
from factloom.proof.sentences import Document, Sentence

_STAGE = "Learning what wording claims"
_AUDITED = 6000


def learn_claims(
    documents: list[list[Sentence]], language: Language, store: Store, progress: Progress = silent
) -> list[list[Sentence]]:
    progress(_STAGE, 0, 4)
    grammar, written = language.grammar, [document for document in documents if document]
    columns = survey(written)
    anchors = sorted(field for field, column in columns.items() if anchoring(column))
    relations = learn_relations(
        [sentence for document in written for sentence in document], columns, language
    )
    store.write(ANCHORS, anchors)
    store.write(RELATIONS, relations)
    progress(_STAGE, 1, 4)
    comparer = RelationReader(relations, frozenset(anchors))
    compared = [[comparer.read(sentence) for sentence in document] for document in written]
    closed = {field for field, column in columns.items() if column.worded and column.link is Link.NONE}
    splitter = Splitter(grammar, closed, {text for column in columns.values() for text, _ in column.literals})
    runs = [
        [splitter.runs(sentence, {r.start for r in own}) for sentence, own in zip(document, its, strict=True)]
        for document, its in zip(written, compared, strict=True)
    ]
    progress(_STAGE, 2, 4)
    lexicon = _stray_relations(relations, runs) | _learn_wordings(written, runs, columns, grammar)
    kept = _audited(list(lexicon.values()), written, runs, grammar)
    wordings = sorted(kept, key=lambda w: (w.field, w.kind, -w.count, w.words))
    store.write(WORDINGS, wordings)
    progress(_STAGE, 3, 4)
    reader = WordingReader(wordings, grammar)
    done = (
        [marked(s, own + reader.read(s, its_runs)) for s, own, its_runs in zip(*document, strict=True)]
        for document in zip(written, compared, runs, strict=True)
    )
    found = [next(done) if document else [] for document in documents]
    progress(_STAGE, 4, 4)
    return found


def _learn_wordings(
    documents: Sequence[Document],
    runs: Sequence[list[list[Run]]],
    columns: dict[str, Column],
    grammar: Grammar,
) -> dict[str, Wording]:
    best = {wording.words: (wording, 0.0) for wording in learn_gender(documents, columns, grammar)}
    usual = learn_sides(documents, runs)
    sides: tuple[Side, ...] = ("", "after", "before")
    for side in sides:
        own = [column for column in columns.values() if (column.link is not Link.NONE) == bool(side)]
        if own:
            its = [[[*on_side(s, side, usual)] for s in document] for document in runs] if side else runs
            for wording, evidence in WordingLearner(Concordance(documents, its, side), own, grammar).learn():
                if wording.words not in best or evidence > best[wording.words][1]:
                    best[wording.words] = wording, evidence
    return {words: wording for words, (wording, _) in best.items()}


def _audited(
    wordings: list[Wording], documents: Sequence[Document], runs: Sequence[list[list[Run]]], grammar: Grammar
) -> list[Wording]:
    reader, step = WordingReader(wordings, grammar), 1 + len(documents) // _AUDITED
    read = (
        (document, [r for s, own in zip(document, its, strict=True) for r in reader.read(s, own)])
        for document, its in zip(documents[::step], runs[::step], strict=True)
    )
    return audited(wordings, read)


def _stray_relations(relations: Sequence[Relation], runs: Sequence[list[list[Run]]]) -> dict[str, Wording]:
    """A word that mostly compares the slots beside it is not neutral where it has none: "Sales rose."."""
    anchored: Counter[str] = Counter()
    for relation in (relation for relation in relations if not relation.when.startswith("lacks ")):
        anchored[relation.word] = max(anchored[relation.word], relation.count)
    units = (unit for document in runs for sentence in document for run in sentence for unit in run)
    stray = Counter(unit.text for unit in units if unit.text in anchored) if anchored else Counter()
    return {word: Wording(word, "unclear", stray[word]) for word, n in anchored.items() if n >= stray[word]}
