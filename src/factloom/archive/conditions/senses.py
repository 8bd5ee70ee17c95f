"""A word keeps its meaning, whichever value it happens to stand beside.

"Part-time" is mostly seen before the hours, and is proven there to need few of them. Before the salary it is
too rare to prove anything, but it is the same word. So where a word has no proven condition, it takes any
that it has elsewhere and that its uses bear out. A word of direction does so only if it has no condition at
all, since any figure may rise.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec.structs import replace

from factloom.archive.conditions.evidence import PURE
from factloom.archive.conditions.mentions import FieldMentions
from factloom.archive.conditions.sites import WordSite
from factloom.core.conditions import Condition, briefly, parse_conditions, write_conditions
from factloom.model.lexicon import Licence
from factloom.proof.values.matches import spread

_SAMPLE = 200


def with_senses(
    licences: Sequence[Licence], mentions: Mapping[str, FieldMentions], directions: Container[str]
) -> Iterator[Licence]:
    senses: dict[str, list[tuple[Condition, ...]]] = defaultdict(list)
    for licence in (one for one in licences if one.proven and one.own and one.when):
        senses[licence.word].append(parse_conditions(licence.when))
    for licence in licences:
        settled = licence.proven or (licence.when and licence.word in directions)
        own, tried = mentions[licence.field], () if settled else senses.get(licence.word, ())
        uses = [own.sites[n] for n in own.uses(licence.word)] if tried else []
        if met := [test for sense in tried if _is_borne_out(sense, uses, own.sites) for test in sense]:
            known = parse_conditions(licence.when) if licence.when else ()
            licence = replace(licence, when=write_conditions(briefly([*dict.fromkeys((*met, *known))])))
        yield licence


def _is_borne_out(sense: Sequence[Condition], uses: Sequence[WordSite], sites: Sequence[WordSite]) -> bool:
    """Whether it fails far more seldom where the word is used than at the field's other places."""

    def failing(own: Sequence[WordSite]) -> float:
        return sum(not all(test.holds(site.facts, site.about) for test in sense) for site in own) / len(own)

    return failing(spread(uses, _SAMPLE)) <= (1 - PURE) * failing(spread(sites, _SAMPLE))
