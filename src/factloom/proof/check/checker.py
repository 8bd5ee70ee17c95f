"""Find a row's values in any text, read it, and report where it parts from the row."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from factloom.core import limits
from factloom.core.bound import Bound
from factloom.core.conditions import Indexed
from factloom.core.errors import InputError
from factloom.core.facts import NAME, Data, Fact, Facts, Link, facts_of
from factloom.core.rows import Row
from factloom.core.values import as_moment
from factloom.languages.stems import akin, pieces
from factloom.model.parts import Parts
from factloom.planning.roles import role_of
from factloom.proof.check.locating import FITTING, Locator
from factloom.proof.check.points import Point, row_has
from factloom.proof.check.reader import Reader
from factloom.proof.check.unaccounted import Unaccounted
from factloom.proof.check.verdicts import Finding, Verdict
from factloom.proof.claims.readings import LACKS, NAMED, NUMBER
from factloom.proof.sentences import Example

# A field is missed in a text only if the archive has it in this share of its own.
_CUSTOMARY = 2 / 3

# The plain phrases for some of a row's facts.
PlainPhrases = Callable[[Facts, Collection[int]], Sequence[Bound]]


class Checker:
    """Threads may share it."""

    def __init__(self, parts: Parts, plain: PlainPhrases = lambda *_: ()) -> None:
        self._parts, self._plain, self._reader = parts, plain, Reader(parts)
        self._locator = Locator(parts, self._reader.places)
        self._unaccounted = Unaccounted(parts, self._reader.places)

    def check(self, data: Data, text: str, row_id: str = "1") -> Verdict:
        if len(text) > limits.TEXT_LENGTH:
            raise InputError(f"the text has {len(text):,} characters; the limit is {limits.TEXT_LENGTH:,}")
        facts = Indexed.of(facts_of(data, self._parts.profile.schema))
        required = {n for n, fact in enumerate(facts) if role_of(fact, facts, self._parts) == "required"}
        plain = self._plain(facts, sorted(required))
        example = Example(Row(row_id, data, text), text, facts)
        sentences = self._locator.sentences(example, required, plain) if text.strip() else []
        read = self._reader.read(sentences, plain)
        said = {n for one in read for n in one.said}
        said |= _linked(facts, said) | self._named_otherwise(facts, text)
        said |= {n for n in required - said if self._reader.saying(sentences, n, facts)}
        unsaid = [n for n, fact in enumerate(facts) if n not in said and fact.field != NAME]
        contradicted: list[Point] = []
        unsupported: list[Point] = []
        for one in read:
            for point in (
                point for point in one.points if point.firm and self._reader.is_false(point, facts)
            ):
                point = replace(point, conditions=point.failed(facts))
                tested = {field for condition in point.conditions for field in condition.fields}
                if lacking := sorted(tested - facts.by_field.keys()):
                    unsupported.append(replace(point, about=-1, field=lacking[0], reason=LACKS))
                else:
                    contradicted.append(point)
            for stray in self._unaccounted.find(one):
                n = self._replaced(stray, unsaid)
                if n is not None and stray.words == facts[n].value[:4] and as_moment(facts[n].value):
                    unsaid.remove(n)  # The year alone says a date, if not all of it.
                elif n is not None:
                    contradicted.append(replace(stray, about=n, reason=row_has(facts[n])))
                elif stray.firm:
                    unsupported.append(stray)
        wrong = {point.about for point in contradicted if not point.conditions or point.field}
        missing = [
            Finding(facts[n].path, None, None, None, row_has(facts[n]))
            for n in unsaid
            if n in required and n not in wrong and not self._is_dispensable(facts[n])
        ]
        ok = not (missing or contradicted or unsupported)
        return Verdict(row_id, ok, tuple(missing), _findings(contradicted), _findings(unsupported))

    def _named_otherwise(self, facts: Facts, text: str) -> set[int]:
        """Names whose words the text has in another form, or inside a longer value: "Andalusian"."""
        words, small = pieces(text), self._parts.language.grammar.function_words

        def is_there(name: str) -> bool:
            own = [piece for piece in pieces(name.partition(" (")[0]) if piece not in small]
            rest = [word for word in words if word not in small]
            starts = range(len(rest) - len(own) + 1) if own else ()
            return any(all(map(akin, own, rest[at:])) for at in starts)

        return {
            n
            for n, f in enumerate(facts)
            if f.link is Link.TRIPLE and not _is_figure(f) and is_there(f.value)
        }

    def _is_dispensable(self, fact: Fact) -> bool:
        """Whether the archive's writers often leave it out, for no reason that was learned. We do not."""
        field, edits = self._parts.fields.get(fact.field), self._parts.edits
        if field is None or fact.link in (Link.TRIPLE, Link.ITEM) or field.tell or field.unless:
            return False
        edited = edits.role(fact.field, fact.key) or edits.field_rules.get(fact.field)
        return not edited and field.said < _CUSTOMARY * field.rows

    def _replaced(self, stray: Point, unsaid: Sequence[int]) -> int | None:
        """The unsaid fact in whose usual place a figure or a name stands."""
        facts, places = stray.sentence.example.facts, self._reader.places.all
        terms, at = places.terms_of(stray.sentence.template)
        before, after = terms[: at[stray.start]], terms[at[stray.end - 1] + 1 :]
        items = {facts[n].entities for fill in stray.sentence.fills for n in fill}
        fits = {
            n: places.fit((*before, f"{{{facts[n].field}}}", *after), len(before)).total
            for n in unsaid
            if stray.reason == (NUMBER if _is_figure(facts[n]) else NAMED)
            and (facts[n].link is not Link.ITEM or facts[n].entities in items)
            and facts[n].key != stray.words.casefold()
        }
        least = FITTING + (not stray.firm)
        return max((n for n in fits if fits[n] >= least), key=fits.__getitem__, default=None)


def _linked(facts: Facts, said: Collection[int]) -> set[int]:
    """The triples of which both ends are named: one mention may serve two of them."""
    triples = {n: fact for n, fact in enumerate(facts) if fact.link is Link.TRIPLE}
    named = {triples[n].entities[-1] for n in said if n in triples}
    return {n for n, fact in triples.items() if named.issuperset(fact.entities)}


def _is_figure(fact: Fact) -> bool:
    return fact.value.lstrip("+-")[:1].isdigit()


def _findings(points: Iterable[Point]) -> tuple[Finding, ...]:
    """One for each stretch, in the order of the text."""
    found: dict[tuple[int, int], Finding] = {}
    for point in points:
        spans, facts = point.sentence.spans, point.sentence.example.facts
        stretch = spans[point.start][0], spans[point.end - 1][1]
        field = facts[point.about].path if point.about >= 0 else point.field or None
        found.setdefault(stretch, Finding(field, *stretch, point.words, point.why))
    return tuple(found[stretch] for stretch in sorted(found))
