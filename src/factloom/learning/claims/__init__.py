"""Learn what wording claims beyond its slots, and mark each sentence with its claims and faults."""

from collections.abc import Sequence

from factloom.core.facts import Link
from factloom.core.progress import Progress, silent
from factloom.languages import Language
from factloom.learning.claims.concordance import Concordance
from factloom.learning.claims.readings import Reading, marked
from factloom.learning.claims.survey import Column, survey
from factloom.learning.claims.units import Run, Splitter
from factloom.learning.claims.wording_reader import WordingReader
from factloom.learning.claims.wordings import WordingLearner
from factloom.learning.sentences import Document, Sentence
from factloom.model.lexicon import WORDINGS, Side, Wording
from factloom.model.parts import Parts
from factloom.model.store import Store

_STAGE = "Learning what wording claims"


def learn_claims(
    documents: list[list[Sentence]], language: Language, store: Store, progress: Progress = silent
) -> list[list[Sentence]]:
    progress(_STAGE, 0, 3)
    written = [document for document in documents if document]
    columns = survey(written)
    closed = {field for field, column in columns.items() if column.worded and column.link is Link.NONE}
    splitter = Splitter(language.grammar, closed, {text for c in columns.values() for text, _ in c.literals})
    runs = [[splitter.runs(sentence) for sentence in document] for document in written]
    progress(_STAGE, 1, 3)
    wordings = _learn_wordings(written, runs, list(columns.values()), language)
    store.write(WORDINGS, wordings)
    progress(_STAGE, 2, 3)
    reader = WordingReader(wordings, language.grammar)
    done = iter(
        [marked(s, reader.read(s, own)) for s, own in zip(document, its_runs, strict=True)]
        for document, its_runs in zip(written, runs, strict=True)
    )
    found = [next(done) if document else [] for document in documents]
    progress(_STAGE, 3, 3)
    return found


class ClaimReader:
    """Marks new texts with what a saved model has learned."""

    def __init__(self, parts: Parts) -> None:
        wordings = parts.store.read(WORDINGS, Wording)
        grammar = parts.language.grammar
        self._splitter = Splitter(grammar, (), {word for w in wordings for word in w.words.split()})
        self._wordings = WordingReader(wordings, grammar)

    def readings(self, sentence: Sentence) -> list[Reading]:
        return self._wordings.read(sentence, self._splitter.runs(sentence))

    def read(self, document: Document) -> list[Sentence]:
        return [marked(sentence, self.readings(sentence)) for sentence in document]


def _learn_wordings(
    documents: Sequence[Document], runs: Sequence[list[list[Run]]], columns: list[Column], language: Language
) -> list[Wording]:
    best: dict[str, tuple[Wording, float]] = {}
    sides: tuple[Side, ...] = ("", "after", "before")
    for side in sides:
        own = [column for column in columns if (column.link is not Link.NONE) == bool(side)]
        if own:
            learner = WordingLearner(Concordance(documents, runs, side), own, language.grammar)
            for wording, evidence in learner.learn():
                if wording.words not in best or evidence > best[wording.words][1]:
                    best[wording.words] = wording, evidence
    return sorted(
        (wording for wording, _ in best.values()), key=lambda w: (w.field, w.kind, -w.count, w.words)
    )
