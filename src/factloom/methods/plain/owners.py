"""What each fact is said of: the subject of the text, a nested entity, an item, or a triple's subject."""

from collections.abc import Iterable

from msgspec import Struct

from factloom.core.facts import NAME, Fact, Link
from factloom.languages.plain import PhraseBook
from factloom.model.records import Profile
from factloom.planning.plans import Brief


class Owner(Struct, frozen=True):
    """`name` is the fact that names it, if any does. The names of its fields start with `prefix`.

    A `record` is an item or a step with no name, whose facts hold together only in one sentence.
    """

    name: int | None
    prefix: str = ""
    record: tuple[str, ...] = ()


class Owners:
    def __init__(self, brief: Brief, profile: Profile, book: PhraseBook) -> None:
        topic, self._naming = profile.topic, profile.cast.naming
        self._facts, self._book, self._topic = brief.facts, book, topic
        leaning = (field for field, lean in profile.leans.items() if lean.always)
        self._foreign = {*profile.foreign, *profile.reported, *leaning}
        allowed = brief.wanted | brief.optional
        topics = [n for n, fact in enumerate(brief.facts) if fact.field == topic != NAME and n in allowed]
        self.subject = Owner(topics[0] if len(topics) == 1 else None)
        self._names: dict[tuple[str, tuple[str, ...]], int] = {}
        for n, fact in enumerate(brief.facts):
            if fact.field == NAME or (n in allowed and self._is_name(fact)):
                self._names.setdefault((_parent(fact.field), fact.entities), n)

    def grouped(self, facts: Iterable[int]) -> dict[Owner, dict[str, list[int]]]:
        """These facts by owner and by field, those of the text's subject first."""
        groups: dict[Owner, dict[str, list[int]]] = {self.subject: {}}
        for n in sorted(facts):
            groups.setdefault(self.of(n), {}).setdefault(self._facts[n].field, []).append(n)
        return groups

    def of(self, n: int) -> Owner:
        fact = self._facts[n]
        if fact.link is Link.TRIPLE:
            return Owner(self._names["", fact.entities[:1]])
        parent = _parent(fact.field)
        if fact.entities:
            name = self._names.get((parent, fact.entities))
            if name is not None and name == self.subject.name:
                return self.subject
            return Owner(name, parent, fact.entities if name is None else ())
        while parent:
            # The name of a nested entity is itself said of what holds that entity: "The seller is Ada."
            name = self._names.get((parent, ()))
            if name not in (None, n):
                return self.subject if name == self.subject.name else Owner(name, parent)
            parent = _parent(parent)
        return Owner(None) if fact.field in self._foreign else self.subject

    def name_within(self, owner: Owner, field: str, n: int) -> str:
        """The part of a field's name that its owner does not already say."""
        if self._facts[n].link is Link.TRIPLE:
            return field
        if "." in field and not self._facts[n].entities and n in self._names.values():
            field = _parent(field)
        prefix = _parent(self._topic) if owner == self.subject else owner.prefix
        return field.removeprefix(f"{prefix}.") if prefix else field

    def is_heading(self, field: str) -> bool:
        """Whether it tells what its item is, as the title of a post does."""
        return self._book.is_a("heading", self._words(field)) or self._book.is_a(
            "subject", self._words(field)
        )

    def _words(self, field: str) -> str:
        return self._book.label(field.rpartition(".")[2]).words

    def _is_name(self, fact: Fact) -> bool:
        """Only a proper name can be the subject of a sentence: not "clerk", nor the firm of a post."""
        words = self._words(fact.field)
        beside = (other.field for other in self._facts if other.entities == fact.entities)
        if (
            fact.link is Link.ITEM
            and self._book.is_a("organisation", words)
            and any(map(self.is_heading, beside))
        ):
            return False
        if (
            fact.link is Link.ITEM
            and fact.value[0].isalpha()
            and self._words(_parent(fact.field)) == f"{words}s"
        ):
            # The `service` of an item of `services` is what it is called.
            return not self.is_heading(fact.field)
        proper = (
            fact.field in self._naming or self._book.is_a("proper", words)
        ) and fact.link is not Link.SERIES
        return fact.field == self._topic or (proper and bool(fact.entities or "." in fact.field))


def _parent(field: str) -> str:
    return field.rpartition(".")[0]
