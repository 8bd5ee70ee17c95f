"""A field that is a limit is always given as one: "waited more than {hours} hours", "up to {most} mg".

So is one whose name says as much: `min_age`. Those words hedge no rounding, since the figure is the row's
own. They are what the field means. So is the "about" of a figure that is often given so, though in full.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from factloom.archive.licensing.shares import ALWAYS, PREDICTED
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.sentences import Sentence

_ENOUGH = 3


class Limits:
    def __init__(self, sentences: Sequence[Sentence], language: Language) -> None:
        grammar, book = language.grammar, phrase_book(language.code)
        self._floors = {tuple(words.split()) for words in grammar.floors}
        self._rough = {(word,) for word in grammar.roughly}
        self._limits = self._floors | self._rough | {tuple(words.split()) for words in grammar.ceilings}
        self._lasts = {words[-1] for words in self._limits}
        mentions = Counter(slot.field for s in sentences for _, slot in s.template.slots() if not slot.derive)
        seen: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for sentence in sentences:
            for field, words in self._leads(sentence):
                seen[field][sentence.template.terms[words.start : words.stop]] += 1

        def is_usual(field: str, words: tuple[str, ...]) -> bool:
            own = seen[field]
            if words in self._rough:
                return own[words] >= max(_ENOUGH, PREDICTED * mentions[field])
            if book.names_a("floor" if words in self._floors else "ceiling", field):
                return True
            limits = Counter({one: count for one, count in own.items() if one not in self._rough})
            agree = len({one in self._floors for one in limits}) == 1
            return own[words] >= _ENOUGH and limits.total() >= ALWAYS * mentions[field] and agree

        self._known = {
            (field, words) for field, own in seen.items() for words in own if is_usual(field, words)
        }

    def words(self, sentence: Sentence) -> set[int]:
        terms, leads = sentence.template.terms, self._leads(sentence) if self._known else ()
        return {n for field, own in leads if (field, terms[own.start : own.stop]) in self._known for n in own}

    def _leads(self, sentence: Sentence) -> Iterator[tuple[str, range]]:
        """The words of a limit before each figure that is written just as its row has it."""
        terms = sentence.template.terms
        for at, slot in (pair for pair in sentence.template.slots() if terms[pair[0] - 1] in self._lasts):
            sizes = (len(words) for words in self._limits if terms[max(at - len(words), 0) : at] == words)
            if (size := max(sizes, default=0)) and not slot.derive:
                value = sentence.example.facts[sentence.fills[at][0]].value
                written = sentence.written(at, at + 1)
                if as_number(value) is not None and (_digits(written) == _digits(value) or written.isalpha()):
                    yield slot.field, range(at - size, at)


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
