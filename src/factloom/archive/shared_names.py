"""Where several fields of a row hold one name, a text does not show which of them it gives.

In "won at Ely", Ely may be the ground or the side that batted second. Other texts with the same words may
tell: the slot goes to a field that has the name in all of them. Where several do, it keeps to rows in which
they agree.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Compare, Term
from factloom.core.facts import Link
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence
from factloom.proof.values.wording import is_name

# The terms on one side of a slot, which stands as an empty one.
Cue = tuple[str, ...]


class SharedNames:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._articles = grammar.articles
        self._always: dict[Cue, frozenset[str]] = {}
        self._uses: Counter[str] = Counter()
        for sentence in sentences:
            for at, field, holders in _names(sentence):
                self._uses[field] += 1
                for cue in self._cues(sentence, at):
                    self._always[cue] = self._always.get(cue, holders) & holders

    def settled(self, document: Document) -> list[Sentence]:
        """With each shared name in the field that its words point to, unless the text has given that one."""
        said = {field for sentence in document for field in sentence.template.says}
        settled = []
        for sentence in document:
            for at, field, holders in list(_names(sentence)):
                always = [self._always[cue] for cue in self._cues(sentence, at)] if len(holders) > 1 else []
                likely = min(filter(None, always), key=len, default=holders) - (said - {field})
                other = max(sorted(likely), key=self._uses.__getitem__, default=field)
                if other != field and {field} not in always:
                    sentence, said = _moved(sentence, at, other), said | {other}
            settled.append(sentence)
        return settled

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


def _moved(sentence: Sentence, at: int, field: str) -> Sentence:
    tokens, fills = list(sentence.template.tokens), list(sentence.fills)
    tokens[at] = replace(dict(sentence.template.slots())[at], field=field)
    fills[at] = tuple(n for n, fact in enumerate(sentence.example.facts) if fact.path == field)
    return replace(sentence, template=Template(tuple(tokens), sentence.template.claims), fills=tuple(fills))
