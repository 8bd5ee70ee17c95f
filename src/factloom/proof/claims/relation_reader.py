"""Find the words of a sentence that depend on the slots beside them, and hold each against the row."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Condition, parse_conditions
from factloom.core.templates import term
from factloom.model.lexicon import Relation
from factloom.proof.claims import readings
from factloom.proof.claims.anchors import anchors
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Sentence


class RelationReader:
    def __init__(self, relations: Sequence[Relation], fields: Collection[str]) -> None:
        self._relations = {(r.word, r.side, r.field): r.when for r in relations}
        self._fields = fields
        self._senses: dict[str, dict[Condition, None]] = {}
        for relation in (relation for relation in relations if relation.when):
            self._senses.setdefault(relation.word, {}).update(dict.fromkeys(parse_conditions(relation.when)))

    def without_anchor(self, sentence: Sentence, reading: Reading) -> Reading:
        """A word with no slot beside it, as in "Sales rose.", is false if none of its senses is true."""
        facts = sentence.example.facts
        senses = self._senses.get(" ".join(reading.words), {}) if reading.fault == readings.UNCLEAR else {}
        present = {fact.field for fact in facts if not fact.entities}
        tested = [when for when in senses if len(when.fields) == 2 and present.issuperset(when.fields)]
        if not tested or any(when.holds(facts) for when in tested):
            return reading
        return replace(
            reading, field=tested[0].fields[0], conditions=(tested[0],), fault=readings.CONTRADICTS
        )

    def read(self, sentence: Sentence) -> list[Reading]:
        if not self._relations:
            return []
        facts, tokens = sentence.example.facts, sentence.template.tokens
        matches: dict[int, list[tuple[int, str]]] = {}
        for at, side, _, fact in anchors(sentence, self._fields):
            when = self._relations.get((term(tokens[at]), side, facts[fact].field))
            if when is not None:
                matches.setdefault(at, []).append((fact, when))
        return [_reading(sentence, at, own) for at, own in sorted(matches.items())]


def _reading(sentence: Sentence, at: int, matches: list[tuple[int, str]]) -> Reading:
    facts = sentence.example.facts
    learned = [(fact, when) for fact, when in matches if when]
    about = (learned or matches)[-1][0]
    if not learned:
        return Reading(at, at + 1, facts[about].field, about, fault=readings.UNCLEAR)
    # A claim has one scope, and a word between two items belongs to the one that it leads up to.
    scoped = (when for fact, when in learned if facts[fact].entities in ((), facts[about].entities))
    conditions: tuple[Condition, ...] = tuple(
        dict.fromkeys(c for when in scoped for c in parse_conditions(when))
    )
    fault = ""
    if not all(condition.holds(facts, facts[about]) for condition in conditions):
        present = {fact.field for fact in facts}
        complete = all(field in present for condition in conditions for field in condition.fields)
        fault = readings.CONTRADICTS if complete else readings.LACKS
    return Reading(at, at + 1, facts[about].field, about, conditions, fault=fault)
