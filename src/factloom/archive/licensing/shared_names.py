"""Where several fields of a row hold one name, a text does not show which of them it gives.

In "won at Ely", Ely may be the ground or the side that batted second. The slot went to one of them.
So it keeps to rows where its field equals any other that has the name wherever texts use the same words.
"""

from collections.abc import Iterator, Sequence

from factloom.core.conditions import Compare, Term
from factloom.core.facts import Link
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.proof.values.wording import is_name

# The terms on one side of a slot, which stands as an empty one.
Cue = tuple[str, ...]


class SharedNames:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._articles = grammar.articles
        self._always: dict[Cue, frozenset[str]] = {}
        for sentence in sentences:
            for at, _, holders in _names(sentence):
                for cue in self._cues(sentence, at):
                    self._always[cue] = self._always.get(cue, holders) & holders

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, field, holders in list(_names(sentence)):
            always = [self._always[cue] for cue in self._cues(sentence, at)] if len(holders) > 1 else []
            # One cue that has always had this field alone settles it.
            others = frozenset[str]() if {field} in always else frozenset[str]().union(*always) - {field}
            if tests := [Compare(Term(field), "=", Term(other)) for other in sorted(others)]:
                sentence = tightened(sentence, at, tests, sentence.fills[at][0])
        return sentence

    def _cues(self, sentence: Sentence, at: int) -> Iterator[Cue]:
        """The word before, past any article, and the word after. A mark needs the term beyond it too."""
        terms = sentence.template.terms
        before = ("^", "^", *(term for term in terms[:at] if term not in self._articles))[-2:]
        after = (*terms[at + 1 : at + 3], "$", "$")
        yield *before[before[1].isalpha() :], ""
        yield "", *after[: 2 - after[0].isalpha()]


def _names(sentence: Sentence) -> Iterator[tuple[int, str, frozenset[str]]]:
    """The place and the field of each name, and all the fields that hold it."""
    facts = sentence.example.facts
    for at, slot in sentence.template.slots():
        own = facts[sentence.fills[at][0]]
        if own.link is Link.NONE and own.path == own.field and not slot.derive and is_name(own):
            same = (fact for fact in facts if fact.key == own.key and fact.path == fact.field)
            yield at, own.field, frozenset(fact.field for fact in same)
