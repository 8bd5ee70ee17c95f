"""What a stretch of wording was read to claim, and how readings become a sentence's claims and faults."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Condition
from factloom.core.templates import Claim, Template
from factloom.proof.sentences import Fault, Sentence

CONTRADICTS = "contradicts its row"
LACKS = "says a field that its row lacks"
LOOSE = "says its value too loosely"
UNUSUAL = "is unusual wording for a value"
UNCLEAR = "depends on the row in a way that was not learned"
VALUELESS = "speaks of a field without a known value"
NEGATED = "is a negation that no fact accounts for"


class Reading(Struct, frozen=True):
    """Tokens `start` to `end` speak of `field`, whose fact is `about` (-1 for none).

    Without a `fault`, they are true of their row, and of any other that meets `conditions`; with none,
    they only lead up to a value. With
    `says` and a fault, they state the fact, but not in a way to reuse. `words` are the wordings read.
    """

    start: int
    end: int
    field: str = ""
    about: int = -1
    conditions: tuple[Condition, ...] = ()
    says: bool = False
    fault: str = ""
    words: tuple[str, ...] = ()


def marked(sentence: Sentence, readings: Iterable[Reading]) -> Sentence:
    claims, about, faults = [], [], list(sentence.faults)
    for reading in sorted(readings, key=lambda reading: reading.start):
        if reading.fault:
            faults.append(Fault(reading.start, reading.end, reading.fault))
        if reading.fault or not reading.conditions:
            continue
        fact = sentence.example.facts[reading.about] if reading.about >= 0 else None
        # A condition on the row as a whole needs no fact to scope it.
        if fact and (reading.says or fact.entities):
            claims.append(
                Claim(reading.start, reading.end, reading.conditions, fact.field, fact.entities, reading.says)
            )
            about.append(reading.about)
        else:
            claims.append(Claim(reading.start, reading.end, reading.conditions))
            about.append(-1)
    if not claims and not faults:
        return sentence
    template = Template(sentence.template.tokens, tuple(claims))
    return replace(sentence, template=template, about=tuple(about), faults=tuple(faults))


NAMED = "a name that its row lacks"
NUMBER = "a number that its row lacks"
GENDERED = "a gendered word that no field decides"
OPINION = "an opinion that no field supports"
