"""The checker of a model, told of the wording that only writing knows: the plain, and the editor's."""

from collections.abc import Collection

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Facts
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.proof.check.checker import Checker
from factloom.writing.choosing import Chooser
from factloom.writing.own_wording import with_claims_read
from factloom.writing.shapes import Shapes


def checker_for(parts: Parts) -> Checker:
    parts = with_claims_read(parts)
    plain, chooser = PlainWording(parts), Chooser(parts, Shapes(parts))

    def phrases(facts: Facts, wanted: Collection[int]) -> list[Bound]:
        brief = chooser.brief(facts)
        sayable = (n for n in wanted if facts[n].field != NAME and plain.may_say(brief, n))
        return [way for n in sayable for way in plain.ways_to_say(brief, n)]

    return Checker(parts, phrases)
