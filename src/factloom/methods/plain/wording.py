"""Says plainly what a plan leaves out, and finds those sentences a place in it."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Fact, Facts, Link
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot
from factloom.languages.plain import Being, phrase_book
from factloom.methods.plain.clauses import Clause, Clauses, unit_beside
from factloom.methods.plain.owners import Owner, Owners
from factloom.methods.plain.pieces import filled, listed, slot_for
from factloom.methods.plain.sentences import Joiner, Mentions
from factloom.methods.plain.values import NUMBERS, Values
from factloom.model.edits.fields import has_slot
from factloom.model.parts import Parts
from factloom.planning.mentions import is_subject
from factloom.planning.plans import Brief, Plan


class PlainWording:
    """Threads may share it."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.book = phrase_book(parts.profile.language)
        self.values = Values(parts, self.book)

    def traits(self, fact: Fact) -> Hashable:
        """All that the wording depends on in a value, beyond the shape of its row."""
        return self.values.traits(fact)

    def depends_on(self, brief: Brief, missing: frozenset[int]) -> tuple[int, ...]:
        """The facts whose traits can change how the `missing` ones are said: these, and their owners'."""
        owners = Owners(brief, self.parts.profile.topic, self.book)
        names = {owners.of(n).name for n in missing} | {owners.subject.name}
        records = {owners.of(n).record for n in missing} - {()}
        facts = enumerate(brief.facts)
        return tuple(n for n, fact in facts if n in missing or n in names or fact.entities in records)

    def asked(self, field: str) -> bool | str | None:
        return None

    def completed(self, plan: Plan, brief: Brief, missing: frozenset[int]) -> Plan:
        """The plan with its subject named, and with those of the `missing` facts that may be said plainly."""
        return replace(plan, sentences=_Row(self, brief).completed(plan.sentences, missing))

    def ways_to_say(self, brief: Brief, n: int) -> list[Bound]:
        """Every plain phrase for one fact, without its subject. Sentences are joined from these."""
        row = _Row(self, brief)
        clauses = row.clauses_for(row.owners.of(n), brief.facts[n].field, [n])
        has = self.book.frames.has
        ways = ((one.verb, one.has and filled(has, one.has), one.alone) for one in clauses)
        return [way for own in ways for way in own if way]

    def may_say(self, brief: Brief, n: int) -> bool:
        fact, edits = brief.facts[n], self.parts.edits
        field, asked = self.parts.fields.get(fact.field), self.asked(fact.field)
        if not (self.parts.profile.plain if asked is None else asked) or not self.values.traits(fact).form:
            return False
        if field is None:
            return edits.role(fact.field) == "required" or isinstance(asked, str)
        # Where the archive only ever puts a field in words of its own, a new value may mean anything.
        worded = (
            field.sayable and field.closed and field.kind not in ("number", "flag") and not has_slot(field)
        )
        return not worded or brief.known[n] is not None


class _Row:
    def __init__(self, plain: PlainWording, brief: Brief) -> None:
        self._plain, self._parts, self._book, self._brief = plain, plain.parts, plain.book, brief
        self._facts = brief.facts
        self._clauses = Clauses(plain.parts, plain.book, plain.values, brief)
        self.owners = Owners(brief, plain.parts.profile.topic, plain.book)

    def completed(self, planned: tuple[Bound, ...], missing: frozenset[int]) -> tuple[Bound, ...]:
        facts = {n for n in missing if self._plain.may_say(self._brief, n)}
        figures = (n for n in facts if self._plain.values.traits(self._facts[n]).form in NUMBERS)
        facts -= {unit_beside(self._brief, n, self._book) for n in figures} if facts else set()
        subject = self.owners.subject
        groups = self.owners.grouped(facts - {subject.name})
        if not (planned or any(groups.values())):
            return ()
        text = list(planned)
        # Sentences that say no fact close a text, and stay at its end.
        closing = next((at for at in range(len(text), 0, -1) if text[at - 1].said), len(text))
        text, remarks = text[:closing], text[closing:]
        own = groups.pop(subject)
        if subject.name in facts and not any(subject.name in sentence.said for sentence in planned):
            first = next(iter(self._about(subject, own, ())), None)
            text = (
                [first, *text, *self._about(subject, _without(own, first), (first, *text))] if first else text
            )
        elif own:
            text += self._about(subject, own, text)
        for owner, fields in groups.items():
            text += self._record(owner, fields) if owner.record else self._about(owner, fields, text)
        return (*text, *remarks)

    def clauses_for(self, owner: Owner, field: str, group: Sequence[int]) -> Iterator[Clause]:
        return self._clauses.of(self.owners.name_within(owner, field, group[0]), group)

    def _about(self, owner: Owner, fields: dict[str, list[int]], before: Sequence[Bound]) -> list[Bound]:
        mentions, name = self._mentions(owner), owner.name
        named = name is not None and any(_names(sentence, name, self._facts) for sentence in before)
        in_focus = named and name is not None and is_subject(self._facts[name], before[-1], self._facts)

        def sentences(clauses: Sequence[Clause], join: bool) -> list[Bound | None]:
            joiner = Joiner(self._book.frames, self._parts.language.conjunction, mentions, named, in_focus)
            return [self._edited(sentence) for sentence in joiner.sentences(clauses, join)]

        def usable(clause: Clause) -> bool:
            implied = not mentions or mentions.implied
            fits = (mentions and (clause.verb or clause.has or clause.naming)) or (implied and clause.alone)
            return bool(fits) and all(sentences([clause], False))

        offers = (self.clauses_for(owner, f, group) for f, group in fields.items() if group != [name])
        chosen = [clause for own in offers if (clause := next(filter(usable, own), None))]
        # A ban may fall on words that only joining brings together.
        joined = sentences(chosen, True)
        return list(filter(None, joined if all(joined) else sentences(chosen, False)))

    def _record(self, owner: Owner, fields: dict[str, list[int]]) -> list[Bound]:
        """One sentence with all that may be said of a nameless item, since nothing else tells which it is."""
        brief, whole = self._brief, dict[str, list[int]]()
        for n in sorted(brief.wanted):
            if self._facts[n].entities == owner.record and self._plain.may_say(brief, n):
                whole.setdefault(self._facts[n].field, []).append(n)
        labelled = [
            [*self.clauses_for(owner, field, group)][-1].alone for field, group in (whole | fields).items()
        ]
        pairs = listed([pair for pair in labelled if pair], "; ", "; ")
        label = self._book.label(owner.prefix.rpartition(".")[2]).printed
        sentence = filled("{label} ({}).", pairs, label=label) if owner.prefix else filled("{}.", pairs)
        return list(filter(None, [self._edited(sentence)]))

    def _mentions(self, owner: Owner) -> Mentions | None:
        if owner.name is None:
            return None
        fact, frames = self._facts[owner.name], self._book.frames
        field = self._parts.fields.get(fact.field)
        slot = Slot(fact.field, fact.entities, field.format if field and field.kind != "number" else "")
        full = slot_for(slot, (owner.name,))
        is_topic = owner == self.owners.subject
        being = self._being(owner, fact)
        if being == "person":
            return Mentions(full, slot_for(replace(slot, derive=SHORT_NAME), (owner.name,)))
        article = field.article if field else ""
        full = filled(f"{article} {{}}", full) if article else full
        plural = bool(article) and self._plain.values.traits(fact).plural
        word = (frames.plural_pronoun if plural else frames.pronoun) if being and is_topic else ""
        pronoun = slot_for(replace(slot, format=word, derive=PRONOUN), (owner.name,)) if word else None
        return Mentions(full, full, pronoun, plural, implied=is_topic)

    def _being(self, owner: Owner, name: Fact) -> Being:
        """Whether an owner is a person or a thing: by its field, the archive, or its other facts."""
        if name.link is Link.TRIPLE:
            return ""
        if self._book.is_a("person", self._book.label(name.field).words):
            return "person"
        if owner != self.owners.subject:
            return ""
        labels = (self._book.label(fact.field) for fact in self._facts if not fact.entities)
        found = {saying.of for label in labels for saying, _, _ in self._book.sayings(label)[:1]}
        return self._parts.profile.being or (
            "person" if "person" in found else "thing" if "thing" in found else ""
        )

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


def _names(sentence: Bound, name: int, facts: Facts) -> bool:
    return name in sentence.said and facts[name].field != NAME


def _without(fields: dict[str, list[int]], sentence: Bound) -> dict[str, list[int]]:
    return {field: group for field, group in fields.items() if sentence.said.isdisjoint(group)}
