"""What a stretch of wording was read to claim, and how readings become a sentence's claims and faults."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Condition
from factloom.core.templates import Claim
from factloom.proof.sentences import Fault, Sentence

CONTRADICTS = "contradicts its row"
LACKS = "says a field that its row lacks"
LOOSE = "says its value too loosely"
UNUSUAL = "is unusual wording for a value"
UNCLEAR = "depends on the row in a way that was not learned"
VALUELESS = "speaks of a field without a known value"
NEGATED = "is a negation that no fact accounts for"
RARE = "wording that the archive nearly always has otherwise"
NAMED = "a name that its row lacks"
NUMBER = "a number that its row lacks"
GENDERED = "a gendered word that no field decides"
DENIAL = "a denial that no field supports"
UNGROUNDED = "a link to another statement, which a new text may lack"
UNLICENSED = "wording that no field accounts for"
OPINION = "an opinion that no field supports"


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
    """With these claims and faults, besides those that it has."""
    if not (readings := sorted(readings, key=lambda reading: reading.start)):
        return sentence
    template, facts = sentence.template, sentence.example.facts
    claims, faults = list(zip(template.claims, sentence.about, strict=True)), list(sentence.faults)
    taken = {n for claim in template.claims for n in range(claim.start, claim.end)}
    for reading in readings:
        if reading.fault:
            faults.append(Fault(reading.start, reading.end, reading.fault))
        elif reading.conditions and reading.start not in taken:
            about = (
                (facts[reading.about].field, facts[reading.about].entities)
                if reading.about >= 0
                else ("", ())
            )
            claim = Claim(reading.start, reading.end, reading.conditions, *about, reading.says)
            if (
                claims
                and not claim.says
                and claims[-1][0] == replace(claim, start=claims[-1][0].start, end=claim.start)
            ):
                claim = replace(claim, start=claims.pop()[0].start)
            claims.append((claim, reading.about))
    claims.sort(key=lambda pair: pair[0].start)
    template = template.with_claims(tuple(claim for claim, _ in claims))
    return replace(sentence, template=template, about=tuple(n for _, n in claims), faults=tuple(faults))


UNNAMED = "speaks of something that it does not name"


def tightened(sentence: Sentence, at: int, conditions: Iterable[Condition], about: int = -1) -> Sentence:
    """With further conditions on a word, which join those of any claim that has it.

    Conditions that are `about` one item do not join a claim about another. One on the whole row holds for any
    item, and so comes to be about this one.
    """
    claims = list(zip(sentence.template.claims, sentence.about, strict=True))
    old = next((pair for pair in claims if pair[0].start <= at < pair[0].end), None)
    fact = sentence.example.facts[about] if about >= 0 else None
    claim, was = old or (Claim(at, at + 1, (), *((fact.field, fact.entities) if fact else ("", ()))), about)
    if fact and fact.entities and not (claim.entities or claim.says):
        claim = replace(claim, field=fact.field, entities=fact.entities)
    elif fact and about != was and (fact.entities or claim.says) and fact.entities != claim.entities:
        return sentence
    else:
        about = was
    claim = replace(claim, conditions=tuple(dict.fromkeys((*claim.conditions, *conditions))))
    claims = [*(pair for pair in claims if pair is not old), (claim, about)]
    claims.sort(key=lambda pair: pair[0].start)
    template = sentence.template.with_claims(tuple(claim for claim, _ in claims))
    return replace(sentence, template=template, about=tuple(n for _, n in claims))


def saying(sentence: Sentence, at: int, about: int) -> Sentence:
    """With the claim on a word saying a fact, unless the sentence has another that does."""
    fact, claims, abouts = sentence.example.facts[about], [*sentence.template.claims], [*sentence.about]
    for n, claim in enumerate(claims) if about not in sentence.said else ():
        if claim.start <= at < claim.end and not claim.says:
            claims[n], abouts[n] = replace(claim, field=fact.field, entities=fact.entities, says=True), about
    return replace(sentence, template=sentence.template.with_claims(tuple(claims)), about=tuple(abouts))
