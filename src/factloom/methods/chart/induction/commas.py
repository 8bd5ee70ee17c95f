"""Which rule a comma belongs to. One that closes an aside goes with the aside, not with what follows.

Otherwise "Ida, 54, was named" would teach "Ida, was named", and ", 54" would go unclosed elsewhere.
"""

from collections.abc import Iterator, Sequence

from factloom.core.templates import Slot, Word
from factloom.methods.chart.records import GOAL
from factloom.methods.chart.trees import Constituent
from factloom.methods.chart.trees.brackets import is_mark
from factloom.proof.sentences import Sentence

COMMA = Word(",", glued=True)


def ends_in_aside(phrase: Constituent, sentence: Sentence) -> bool:
    """Whether the phrase ends in a part that a comma opens. Its rule then closes that part itself."""
    tokens = sentence.template.tokens
    while phrase.label != GOAL and not is_mark(tokens[phrase.end - 1]):
        last = phrase.children[-1] if phrase.children else None
        if last is None:
            return COMMA in tokens[phrase.start : phrase.end]
        if last.end < phrase.end:
            return COMMA in tokens[last.end : last.end + 1]
        if len(phrase.children) > 1:
            return tokens[last.start - 1] == COMMA
        phrase = last
    return False


def closing_commas(
    phrase: Constituent, daughters: Sequence[Constituent], sentence: Sentence
) -> Iterator[int]:
    """Commas that only close an aside of the daughter before them, which another may not have."""
    tokens, claims = sentence.template.tokens, sentence.template.claims
    for daughter, following in zip(daughters, [*daughters[1:], None], strict=False):
        at = daughter.end
        if at + 1 >= phrase.end or tokens[at] != COMMA or any(c.start <= at < c.end for c in claims):
            continue
        mother, last = phrase, daughter
        while (inner := next((c for c in mother.children if c.start <= at < c.end), None)) is not None:
            mother = inner
        label = following.label if following and following.start == at + 1 else ""
        aside = ends_in_aside(last, sentence)
        while not aside and last.children and last.children[-1].end == at:
            last = last.children[-1]
            aside = ends_in_aside(last, sentence)
        adjoins = len(mother.children) <= 2 and mother.children[0].label == mother.label
        # A title such as "manager, northern sales" is closed likewise.
        in_value = isinstance(tokens[at - 1], Slot) and ", " in sentence.written(at - 1, at)
        if (in_value and label == "PP") or (aside and not adjoins and label != daughter.label):
            yield at
