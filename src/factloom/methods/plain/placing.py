"""Says plainly what a plan leaves out, and finds those sentences a place in it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Facts, Link
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot
from factloom.languages.plain import PhraseBook
from factloom.languages.plain.spans import spans_among
from factloom.methods.plain.clauses import Clause
from factloom.methods.plain.owners import Owner
from factloom.methods.plain.pieces import filled, slot_for
from factloom.methods.plain.sentences import Joiner, Mentions
from factloom.methods.plain.slots import unit_beside
from factloom.methods.plain.values import NUMBERS, Values
from factloom.methods.plain.ways import Fields, PlainWays
from factloom.model.parts import Parts
from factloom.planning.mentions import is_subject, references_hold
from factloom.planning.plans import Brief

# So much of a text lies between two fields whose order is no accident.
_CLEARLY = 0.25


class PlainRow:
    def __init__(
        self, parts: Parts, book: PhraseBook, values: Values, brief: Brief, may_say: Callable[[int], bool]
    ) -> None:
        self._parts, self._book, self._values, self._brief = parts, book, values, brief
        self._facts, self._may_say = brief.facts, may_say
        self._ways = PlainWays(parts, book, values, brief)
        self.owners = self._ways.owners

    def completed(self, planned: tuple[Bound, ...], missing: frozenset[int]) -> tuple[Bound, ...]:
        facts, subject = self._to_say(missing), self.owners.subject
        scores = [*filter(None, map(self._edited, self._ways.between_sides(facts)))]
        groups = self.owners.grouped(facts.difference({subject.name}, *(one.said for one in scores)))
        if not (planned or scores or any(groups.values())):
            return ()
        # A sentence with only some items of a list that is now said whole has nothing left to tell.
        text = [
            s for s in planned if not (s.said & facts - {subject.name} and s.said <= {*facts, subject.name})
        ]
        if len(text) < len(planned) and not _understood(text, self._facts, subject.name):
            text = list(planned)
        # Sentences that say no fact close a text, and stay at its end.
        closing = next((at for at in range(len(text), 0, -1) if text[at - 1].said), 0)
        text, remarks = text[:closing], text[closing:]
        own = groups.pop(subject)
        unnamed = subject.name is not None and all(subject.name not in sentence.said for sentence in text)
        if lead := self._leading(own, text):
            text[:0] = self._about(subject, lead, ())
            own, unnamed = {field: group for field, group in own.items() if field not in lead}, False
        if text and unnamed and subject.name in self._brief.wanted and self._may_say(subject.name):
            text[:0] = self._about(subject, own, ())[:1]
            own = {field: group for field, group in own.items() if text[0].said.isdisjoint(group)}
        text += self._about(subject, own, text) if own or (unnamed and not text and self._brief.opens) else ()
        # Where no other sentence names the sides, this one is the lead.
        leads = any(one.said <= facts for one in scores)
        text = [*scores, *text] if leads else [*text, *scores]
        records: dict[str, list[Bound]] = {}
        for owner, fields in groups.items():
            if owner.record:
                records.setdefault(owner.prefix, []).append(self._ways.record(owner, fields))
            elif (
                owner.name is not None
                and self._facts[owner.name].entities
                and [*fields.values()] == [[owner.name]]
            ):
                # An item that has only its name is said as one of its list.
                records.setdefault(owner.prefix, []).append(self._ways.value(owner.name))
            else:
                at = self._turn_of(owner, text)
                fuller = self._about(owner, fields, text[:at])
                # "Orr scored twice" leaves nothing for "Orr scored" to tell.
                repeats = at and fuller and _opens(text[at - 1], fuller[0])
                text[at - bool(repeats) : at] = fuller
        for prefix, items in records.items():
            text += filter(None, map(self._edited, self._ways.items(prefix, items)))
        said_nothing = not planned and all(sentence.said <= {subject.name} for sentence in text)
        return () if said_nothing else (*text, *remarks)

    def bullets(self, missing: frozenset[int]) -> list[Bound]:
        """A bullet for each field of the subject, as "Label: value", and for each record."""
        found: list[Bound | None] = []
        for owner, fields in self.owners.grouped(self._to_say(missing) - {self.owners.subject.name}).items():
            if owner.record:
                found.append(self._edited(self._ways.record(owner, fields)))
            elif owner != self.owners.subject:
                found += self._about(owner, fields, ())
            for field, group in fields.items() if owner == self.owners.subject else ():
                ways = [*self._ways.of(owner, field, group)]
                way = ways[0] if isinstance(self._parts.edits.plain_for(field), str) else ways[-1]
                found += map(self._edited, filter(None, [way.alone or way.verb]))
        return list(filter(None, found))

    def _turn_of(self, owner: Owner, text: Sequence[Bound]) -> int:
        """Where an item goes: after the sentence on the one before it, or else before that on the next."""
        if owner.name is None or (own := self._facts[owner.name]).link is not Link.ITEM:
            return len(text)
        places = {n: at for at, one in enumerate(text) for n in one.said if self._facts[n].field == own.field}
        earlier = [at + 1 for n, at in places.items() if n <= owner.name]
        at = max(earlier, default=min(places.values(), default=len(text)))
        while text[at:] and text[at].template.is_sequel:
            at += 1
        # It must not come between a name and what points back at it.
        return (
            at if not any(slot.refers for one in text[at:] for _, slot in one.template.slots()) else len(text)
        )

    def _leading(self, fields: Fields, text: Sequence[Bound]) -> Fields:
        """Those that the archive tells before anything that the text would open with."""
        places = {field: own.place for field, own in self._parts.layout.fields.items()}
        topic = self._parts.profile.topic
        opening = [places[f] for s in text[:1] for f in s.template.says if f in places and f != topic]
        first = min(opening, default=0.0) if self._brief.opens else 0.0
        # A field whose place is 0 is in the first sentence of every text.
        early = (
            f for f in fields if first and f in places and (places[f] < first - _CLEARLY or not places[f])
        )
        return {field: fields[field] for field in early}

    def _to_say(self, missing: frozenset[int]) -> set[int]:
        """With the rest of their lists, since "comes in red" denies blue, and of their nameless records."""
        facts = self._facts
        lists = {(facts[n].field, facts[n].entities) for n in missing}
        records = {self.owners.of(n).record for n in missing} - {()}
        keys = {n: (facts[n].field, facts[n].entities) for n in self._brief.wanted}
        whole = [n for n, key in keys.items() if key in lists or facts[n].entities in records]
        # So a list of which one item cannot be said is not said at all.
        broken = {keys[n] for n in whole if not self._may_say(n)}
        chosen = {n for n in whole if keys[n] not in broken}
        # An option's value is said after its name, even where the text has hinted at that.
        fields = {fact.field: fact.field for fact in facts if not fact.entities}
        said = {facts[n].field for n in chosen}
        names = {
            s.fields[0] for s in spans_among(fields, self._book) if s.form == "pair" and s.fields[1] in said
        }
        chosen |= {n for n in self._brief.wanted | self._brief.optional if facts[n].field in names}
        figures = [n for n in chosen if self._values.traits(facts[n]).form in NUMBERS]
        return chosen - {
            unit_beside(self._brief, n, self._book, self._parts.fields.get(facts[n].field)) for n in figures
        }

    def _about(self, owner: Owner, fields: Fields, before: Sequence[Bound]) -> list[Bound]:
        mentions, name = self._mentions(owner), owner.name
        named = name is not None and self._facts[name].field != NAME and any(name in s.said for s in before)
        in_focus = named and name is not None and is_subject(self._facts[name], before[-1], self._facts)
        # Whatever opens the text has named its subject.
        named |= owner == self.owners.subject and not self._brief.opens

        def sentences(clauses: Sequence[Clause], join: bool) -> list[Bound | None]:
            joiner = Joiner(self._book.frames, self._parts.language.conjunction, mentions, named, in_focus)
            return [self._edited(sentence) for sentence in joiner.sentences(clauses, join)]

        def usable(clause: Clause) -> bool:
            implied = not mentions or owner == self.owners.subject
            fits = (mentions and (clause.verb or clause.has or clause.naming)) or (implied and clause.alone)
            return bool(fits) and all(sentences([clause], False))

        chosen = self._ways.chosen(
            owner, {f: group for f, group in fields.items() if group != [name]}, usable
        )
        opens = named or any(one.verb or one.has or (one.naming and not one.aside) for one in chosen)
        field = "" if opens or name is None or owner != self.owners.subject else self._facts[name].field
        if field and name is not None and not self._book.names_a("subject", field):
            return self._about(Owner(None), {field: [name], **fields}, before)  # "The buyer is Orbo."
        # A ban may fall on words that only joining brings together.
        joined = sentences(chosen, True)
        return list(filter(None, joined if all(joined) else sentences(chosen, False)))

    def _mentions(self, owner: Owner) -> Mentions | None:
        if owner.name is None:
            return None
        fact, frames, being = self._facts[owner.name], self._book.frames, self._ways.being(owner)
        field = self._parts.fields.get(fact.field)
        slot = Slot(fact.field, fact.entities, field.format if field else "")
        full, is_topic = slot_for(slot, (owner.name,)), owner == self.owners.subject
        if being == "person":
            again = slot_for(replace(slot, derive=SHORT_NAME), (owner.name,))
            return Mentions(full, again, person=bool(frames.possessive))
        article = field.article if field and being != "job" else ""
        full = filled(frames.job if being == "job" else f"{article} {{}}", full)
        plural = bool(article or being == "team") and self._values.traits(fact).plural
        word = (frames.plural_pronoun if plural else frames.pronoun) if being and is_topic else ""
        pronoun = slot_for(replace(slot, format=word, derive=PRONOUN), (owner.name,)) if word else None
        return Mentions(full, full, pronoun, plural, implied=is_topic)

    def _edited(self, sentence: Bound) -> Bound | None:
        """With the editor's formats; None if an edit rules it out or a value cannot be printed."""
        edits, facts = self._parts.edits, self._facts
        template = edits.revise(sentence.template.renamed())
        if template is None or not edits.permits(template, facts):
            return None
        known = {claim.start: n for claim, n in zip(sentence.template.claims, sentence.about, strict=True)}
        about = tuple(known.get(claim.start, -1) for claim in template.claims)
        for claim, n in zip(template.claims, about, strict=True):
            if not all(
                condition.holds(facts, facts[n] if n >= 0 else None) for condition in claim.conditions
            ):
                return None
        if not all(self._brief.spells(slot, sentence.fills[at]) for at, slot in template.slots()):
            return None
        return replace(sentence, template=template, about=about)


def _understood(text: Sequence[Bound], facts: Facts, subject: int | None) -> bool:
    """Whether its references hold, given that a text which never names its subject gets an opening."""
    if subject is not None and all(subject not in sentence.said for sentence in text):
        text = [slot_for(Slot(facts[subject].field), (subject,)), *text]
    return all(references_hold(one, facts, text[:n]) for n, one in enumerate(text))


def _opens(shorter: Bound, longer: Bound) -> bool:
    """Whether all the words of a sentence are the first of another."""
    end = len(shorter.fills) - 1
    return (
        shorter.fills[:end] == longer.fills[:end]
        and shorter.template.terms[:end] == longer.template.terms[:end]
    )
