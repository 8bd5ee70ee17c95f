"""One field may hold both adjectives and nouns, and a place takes only one of those.

Writers have "will be sunny" and "a cloudy day", but "snow is on the way". Where they keep a field's values
apart so, a value serves only as it has before. Nothing tells the class of one that they never printed.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from factloom.archive.licensing.worded_slots import modifies, worded_slots
from factloom.core.conditions import Condition, OneOf
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

_BY_CHANCE = 0.01
# The parser may misread this share of the uses of the rarer class.
_MISREAD = 0.2


class WordClasses:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        things = grammar.subject_roles | grammar.object_roles | grammar.governed_roles
        uses: dict[str, dict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
        for sentence in (sentence for sentence in sentences if not sentence.example.row.marks):
            parse = sentence.syntax or ()
            for at, _, fact in worded_slots(sentence) if parse else ():
                # The parser reads one stand-in for all the values, so only the role tells anything.
                describes = modifies(sentence, at) or parse[at].role not in things
                if fact.value.islower() and (not describes or parse[at].kind == "ADJ"):
                    uses[fact.field][fact.key][describes] += 1
        self._mixed = {field: own for field, own in uses.items() if _are_kept_apart([*own.values()])}

    def fitting(self, sentence: Sentence, at: int) -> Condition | None:
        fact = sentence.example.facts[sentence.fills[at][0]]
        if (uses := self._mixed.get(fact.field, {})) and fact.key in uses:
            # The value that stood here tells the class of the place better than one parse does.
            own = _class_of(uses[fact.key])
            return OneOf(fact.field, tuple(sorted(key for key in uses if _class_of(uses[key]) == own)))
        return None


def _class_of(uses: Counter[bool]) -> bool:
    return uses[True] > uses[False]


def _are_kept_apart(values: Sequence[Counter[bool]]) -> bool:
    """Whether each value keeps to one class, as it would not if any could serve in both."""
    total = sum(values, Counter[bool]())
    share, strays = total[True] / total.total(), sum(min(own[True], own[False]) for own in values)
    if strays > _MISREAD * min(total[True], total[False]):
        return False
    pure = (own.total() for own in values if len(own) == 1)
    return math.prod(share**n + (1 - share) ** n for n in pure) < _BY_CHANCE
