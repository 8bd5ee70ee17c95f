"""Name a phrase's variables by where their entities come from: the subject, the last mention, or new."""

from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.templates import Template
from factloom.methods.auto.induction.joints import Piece
from factloom.methods.auto.records import ENTITY, NOUN, PREVIOUS, SUBJECT, Shape
from factloom.proof.sentences import Sentence

Key = tuple[Template, Shape]


class Variables:
    """Follows the entities of one sentence, piece by piece."""

    def __init__(self, sentence: Sentence) -> None:
        self._template = sentence.template
        self._met: set[str] = set()
        self._subject = self._previous = ""

    def key(self, piece: Piece) -> Key | None:
        template = self._template.select(piece.tokens)
        parts = [(n, slot.entities) for n, slot in template.slots()]
        parts += [(claim.start, claim.entities) for claim in template.claims]
        own = [e for _, entities in sorted(parts) for e in entities if not e.startswith(Link.INDEX.value)]
        if not any(entities for _, entities in parts):
            return template, piece.shape
        names = {self._previous: PREVIOUS}
        if self._subject != self._previous or not piece.host.startswith((NOUN, ENTITY)):
            names[self._subject] = SUBJECT
        reusable = all(entity in names for entity in own if entity in self._met)
        self._met.update(own)
        self._previous = own[-1] if own else self._previous
        self._subject = piece.shape.entity or ("" if piece.shape.subject else self._subject)
        template = _renamed(template, names)
        entity = names[piece.shape.entity] if piece.shape.entity else ""
        return (template, replace(piece.shape, entity=entity)) if reusable else None


def _renamed(template: Template, names: dict[str, str]) -> Template:
    """With the variables in `names` called so, and the others a, b, c…; tag indices are dropped."""
    own = 0

    def rename(entities: tuple[str, ...]) -> tuple[str, ...]:
        nonlocal own
        for entity in entities:
            if entity not in names:
                names[entity], own = chr(ord("a") + own), own + 1
        return tuple(names[entity] for entity in entities if not entity.startswith(Link.INDEX.value))

    return template.with_entities(rename)
