"""A word can lead from the subject to a value, and still say something of its own.

"Headed in for {team}" stands where "scored for {team}" does, and no field tells which goals were headers.
Writers have a telling word only where it is true, so it is rarer than the neutral one. So where a fact has
wording that is usual, or that the language knows to be neutral, its rarer wording is for an editor to judge.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from factloom.archive.attribution import content_words
from factloom.archive.licensing.shares import ALWAYS, HABIT, PREDICTED
from factloom.core.templates import Template
from factloom.languages import Grammar, Language
from factloom.model.lexicon import Licence
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.sentences import Fault, Sentence
from factloom.proof.values.matches import spread

TELLING = "rare wording that may say more than the usual"
# So many of a field's plain sentences are tried, on so many uses of a rare word.
_TRIED = 20
_TELLING_KINDS = ("VERB", "NOUN", "PROPN", "ADJ", "ADV")


class RareFrames:
    """Only `sound` sentences show what a fact can do without. `names` knows the fields' names."""

    def __init__(
        self,
        sound: Sequence[Sentence],
        licences: Iterable[Licence],
        names: Callable[[str, str], bool],
        language: Language,
    ) -> None:
        grammar, self._units = language.grammar, language.units
        self._names, self._grammar = names, grammar
        rates: dict[str, float] = defaultdict(float)
        decided: set[str] = set()
        for licence in licences:
            rates[licence.word] += licence.rate
            decided.update([licence.word] * licence.proven)
        self._usual = {word for word, rate in rates.items() if rate >= PREDICTED} | grammar.understood
        # An adjective with no noun is no mere link, so it takes more: "New to the market at {price}". So does
        # whoever is said to have acted: "Police have closed {road}".
        self._describing = (
            self._usual - grammar.understood - decided - {w for w, rate in rates.items() if rate >= HABIT}
        )
        uses: dict[str, list[Sentence]] = defaultdict(list)
        plain: dict[str, Counter[Template]] = defaultdict(Counter)
        for sentence in sound:
            for word in (rare := {sentence.template.terms[at] for at in self._rare(sentence)}):
                uses[word].append(sentence)
            for field in () if rare else sentence.template.says:
                plain[field][sentence.template.renamed()] += 1
        self._plain = {field: [one for one, _ in own.most_common(_TRIED)] for field, own in plain.items()}
        tried = {word: [*map(self._has_another_way, spread(own, _TRIED))] for word, own in uses.items()}
        self._needed = {word for word, found in tried.items() if sum(found) < ALWAYS * len(found)}

    def find(self, sentence: Sentence) -> Iterator[Fault]:
        rare = (at for at in self._rare(sentence) if sentence.template.terms[at] not in self._needed)
        return (Fault(at, at + 1, TELLING) for at in rare)

    def _rare(self, sentence: Sentence) -> Iterator[int]:
        parse, fields = sentence.syntax or (), [field for *_, field in sentence.template.anchors]
        for at, word in content_words(sentence, self._grammar) if parse and not sentence.is_vouched else ():
            describes = (
                word in self._describing and parse[at].kind == "ADJ" and parse[parse[at].head].kind != "NOUN"
            )
            describes &= not any(sentence.fills[max(at - 2, 0) : at])  # "{width} cm wide"
            describes |= word in self._describing and _is_a_doer(sentence, at, self._grammar)
            known = (word in self._usual and not describes) or parse[at].lemma in self._grammar.neutral
            known |= word in self._units and any(sentence.fills[max(at - 2, 0) : at])
            if (
                not known
                and parse[at].kind in _TELLING_KINDS
                and not any(self._names(word, f) for f in fields)
            ):
                yield at

    def _has_another_way(self, sentence: Sentence) -> bool:
        """Whether each of its facts is in some plain sentence that is true of its row."""
        facts = sentence.example.facts
        present = {fact.field for fact in facts}
        return all(
            any(
                present.issuperset(way.says) and all(test.holds(facts, facts[n]) for test in way.conditions())
                for way in self._plain.get(facts[n].field, ())
            )
            for n in sentence.said
        )


def _is_a_doer(sentence: Sentence, at: int, grammar: Grammar) -> bool:
    parse = sentence.syntax or ()
    verb = parse[at].head
    if parse[at].role not in grammar.subject_roles or "Tense=Past" not in parse[verb].form:
        return False
    named = (parse[anchor.start] for anchor in anchors_of(sentence) if not anchor.figure)
    return any(node.head == verb and node.role in grammar.object_roles for node in named)
