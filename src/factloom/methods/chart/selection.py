"""Which of a row's productions enter the chart, and in what form."""

from msgspec.structs import replace

from factloom.methods.chart.productions import Production
from factloom.methods.chart.records import is_goal


def unguarded(production: Production) -> Production:
    """As the paper has it: any phrase of a daughter's category will do."""
    daughters = tuple(replace(slot, format="") for slot in production.daughters)
    return replace(production, rule=replace(production.rule, leans=False), daughters=daughters, misfits=0)


def useful(productions: list[Production]) -> list[Production]:
    """Those whose daughters can be built from this row, and which can end up in a sentence."""
    built: set[str] = set()
    while True:
        ready = [one for one in productions if all(slot.field in built for slot in one.daughters)]
        if (found := {one.rule.category for one in ready}) == built:
            break
        built = found
    asked = {category for category in built if is_goal(category)}
    while True:
        kept = [one for one in ready if one.rule.category in asked]
        if (more := {slot.field for one in kept for slot in one.daughters}) <= asked:
            return kept
        asked |= more
