"""A phrase of the book, as the search sees it."""

import math
from functools import cached_property

from msgspec.structs import replace

from factloom.core.conditions import Compare, Term
from factloom.core.facts import NAME
from factloom.core.notation import parse_template
from factloom.core.templates import PRONOUN, Template, Word
from factloom.methods.auto.records import PREVIOUS, SUBJECT, Phrase
from factloom.model.lexicon import is_licensed
from factloom.model.parts import Parts

# The key of a phrase that only ends its sentence.
STOP = ""

# What it costs, for each fact, to use wording that was seen once. The cost falls with each further use.
_DOUBT = 3.0


class Entry:
    """A phrase, with what the search asks of it worked out on first use."""

    def __init__(self, line: int, record: Phrase, parts: Parts, word_bits: dict[str, int]) -> None:
        self.line, self.record, self.shape = str(line), record, record.shape
        self._parts, self._word_bits = parts, word_bits
        self.fields = frozenset(record.fields)
        self.key = next((field for field in record.fields if field != NAME), NAME if record.fields else STOP)
        self.is_foreign = self.key in parts.profile.foreign
        self.has_comma = record.text.startswith(",")
        self.on_subject, self.on_previous = f"+{SUBJECT}" in record.text, f"+{PREVIOUS}" in record.text

    @cached_property
    def template(self) -> Template | None:
        """None if the editor has banned it."""
        template = parse_template(self.record.text)
        if self.record.glued:
            template = Template(
                (replace(template.tokens[0], glued=True), *template.tokens[1:]), template.claims
            )
        return self._parts.edits.revise(template)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return self.template.terms if self.template else ()

    @cached_property
    def trust(self) -> float:
        """Rare wording may be a slip of the writer's or of the parser's, so it serves where no other does."""
        count = self.record.count
        # A model of format 1 goes on writing the texts that it did.
        each = -_DOUBT / count if is_licensed(self._parts.store) else math.log(count / (count + 1))
        return len(self.record.fields) * each

    @cached_property
    def awaits(self) -> str:
        """The field whose slot must come next, if any."""
        need = self.shape.need
        return need[1 : need.index("}")] if need.startswith("{") and "}" in need else ""

    @cached_property
    def reads(self) -> tuple[tuple[str, bool], ...]:
        """The fields that its truth depends on, each with whether it does on the exact value."""
        claims = self.template.claims if self.template else ()
        exact = {field for claim in claims for condition in claim.conditions for field in condition.fields}
        for _, slot in self.template.slots() if self.template else ():
            if self._parts.speller.can_fail(slot):
                exact |= {slot.field, *slot.others}
        fields = (
            self.fields | set(self.record.expects) | exact | {claim.field for claim in claims if claim.field}
        )
        fields |= {
            other for _, slot in (self.template.slots() if self.template else ()) for other in slot.others
        }
        return tuple((field, field in exact) for field in sorted(fields))

    @cached_property
    def mentions(self) -> list[tuple[int, int, str]]:
        """Where it shows a fact, in order: the token, the claim that says it or -1, and how a slot refers."""
        template = self.template or Template(())
        slots = [(at, -1, slot.derive) for at, slot in template.slots() if slot.refers or not slot.derive]
        return sorted(slots + [(claim.start, n, "") for n, claim in enumerate(template.claims) if claim.says])

    @cached_property
    def lists(self) -> list[int]:
        return [at for at, slot in (self.template.slots() if self.template else ()) if slot.many]

    @cached_property
    def ties(self) -> list[tuple[str, int, bool]]:
        """Each entity that a slot takes from the sentence: field, place, and whether it is the subject."""
        return [
            (slot.field, place, name == SUBJECT)
            for _, slot in (self.template.slots() if self.template else ())
            for place, name in enumerate(slot.entities)
            if name in (SUBJECT, PREVIOUS)
        ]

    @cached_property
    def before_noun(self) -> frozenset[str]:
        """The fields that it puts between an article and a noun."""
        grammar, terms = self._parts.language.grammar, (*self.terms, "noun" if self.awaits else ".")
        return frozenset(
            slot.field
            for n, slot in (self.template.slots() if self.template else ())
            if n and terms[n - 1] in grammar.articles
            if terms[n + 1].isalpha() and terms[n + 1] not in grammar.function_words
        )

    @cached_property
    def tests(self) -> bool:
        return any(not claim.says for claim in (self.template.claims if self.template else ()))

    @cached_property
    def is_plain(self) -> bool:
        return not self.shape.need and len(self.record.fields) == 1

    @cached_property
    def size(self) -> int:
        return len(self.terms)

    @cached_property
    def words(self) -> int:
        """Its content words, as bits, so that a text can avoid using one twice."""
        small = self._parts.language.grammar.function_words
        tokens = self.template.tokens if self.template else ()
        found = {t.text.lower() for t in tokens if isinstance(t, Word) and t.text.isalpha()} - small
        return sum(1 << self._word_bits.setdefault(word, len(self._word_bits)) for word in found)

    @cached_property
    def lead(self) -> str:
        return next((term for term in self.terms if term != ","), "")

    @cached_property
    def owns(self) -> bool:
        """Whether it has a possessive that no slot accounts for, and that must then mean the topic."""
        words = (
            t.text.lower() for t in (self.template.tokens if self.template else ()) if isinstance(t, Word)
        )
        return not self._parts.language.grammar.possessives.isdisjoint(words)

    @cached_property
    def wordless(self) -> bool:
        """A value that only a mark brings in, as in ", {region}", takes its sense from the one before it."""
        return bool(self.fields) and self.has_comma and not any(term.isalpha() for term in self.terms)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is one figure that hangs on a name, with no word or mark of its own."""
        field = self._parts.fields.get(self.key)
        return self.terms == (f"{{{self.key}}}",) and bool(field and field.kind == "number")

    @cached_property
    def names_another(self) -> bool:
        """Whether its subject is a value, and the topic is not in it."""
        other = self.shape.subject.startswith("{") and self._parts.profile.topic not in self.fields
        return other and is_licensed(self._parts.store)

    @cached_property
    def abuts(self) -> frozenset[str] | None:
        """If it starts with a value or has no word, the fields that the archive has straight before it."""
        if not (self.record.text.startswith("{") or self.wordless) or self.shape.subject:
            return None
        return self.after

    @cached_property
    def after(self) -> frozenset[str]:
        """The fields that the archive has straight before it."""
        return frozenset(context.partition("|")[0] for context in self.record.follows)

    @cached_property
    def equals(self) -> frozenset[str]:
        """The fields whose value it prints under the name of another."""
        claims = (c for c in (self.template.claims if self.template else ()) if self.terms[c.start][0] == "{")
        tests = (t for claim in claims for t in claim.conditions if isinstance(t, Compare) and t.sign == "=")
        whole = (test for test in tests if isinstance(test.left, Term) and isinstance(test.right, Term))
        return frozenset(field for test in whole for field in test.fields[1:]) - self.fields

    @cached_property
    def measures_the_last(self) -> bool:
        """Whether it has only ever followed a figure that it compares with: ", down from {before}"."""
        tests = self.template.conditions() if self.template and not self.shape.subject else ()
        return (
            self.after <= {field for test in tests if test.fields[1:] for field in test.fields} - self.fields
        )

    @cached_property
    def is_loose(self) -> bool:
        """Whether its subject is a pronoun that is no slot, and so means whatever came before it."""
        grammar, first = self._parts.language.grammar, self.record.text.partition(" ")[0].lower()
        loose = self.shape.subject in grammar.pronouns
        if self.is_foreign and self.shape.subject:
            loose |= first in grammar.referring
        return loose and bool(self.after) and is_licensed(self._parts.store)

    @cached_property
    def is_a_bare_change(self) -> bool:
        """Whether it tells of a rise or a fall after a comma, with no verb or subject to show of what."""
        grammar = self._parts.language.grammar
        moves = not (grammar.rises | grammar.falls).isdisjoint(self.terms)
        bare = self.has_comma and not (self.shape.verb or self.shape.subject)
        return moves and bare and bool(self.after) and is_licensed(self._parts.store)

    @cached_property
    def leans_on(self) -> tuple[tuple[str, ...], ...]:
        """The groups of fields of which it must follow one, if it takes its sense from there."""
        lean = self._parts.profile.leans.get(self.key)
        return lean.on if lean and (lean.always or self._parts.language.grammar.leans(self.terms)) else ()

    @cached_property
    def joins(self) -> bool:
        """Whether it is a conjunction and the last member of a list, with no verb of its own."""
        joined = self.lead in self._parts.language.grammar.conjunctions and is_licensed(self._parts.store)
        return joined and not (self.shape.verb or self.shape.subject)

    @cached_property
    def adds(self) -> bool:
        return not self._parts.language.grammar.additions.isdisjoint(self.terms)

    @cached_property
    def pronoun(self) -> str:
        slots = self.template.slots() if self.template and not self.points else ()
        return next((slot.format for _, slot in slots if slot.derive == PRONOUN), "")

    @cached_property
    def points(self) -> bool:
        """Whether it opens with a "that", which means the last figure of the sentence before."""
        opens = self.record.text.startswith((f"{{={PRONOUN}", f"[{{={PRONOUN}"))
        return opens and self.lead in self._parts.language.grammar.pointing
