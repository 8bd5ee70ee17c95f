"""The sentences that the editor wrote, approved or declared true, as templates with all their claims."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from factloom.core.bound import LineKind
from factloom.core.conditions import Condition, OneOf
from factloom.core.notation import parse_template
from factloom.core.templates import Claim, Template, words
from factloom.core.values import FLAGS, NO, YES
from factloom.languages import language_for
from factloom.model.edits.claiming import claiming, saying, tested, under
from factloom.model.edits.fields import FieldStyle
from factloom.model.edits.records import Added, EditsFile, Key, PhraseFinder, Quoted, bare, key_of, places_of
from factloom.model.layout import read_lines
from factloom.model.records import Banked, Field, Held, Profile
from factloom.model.store import Store

T = TypeVar("T")

# Gives a sentence the claims that the archive's lexicon finds in its words.
ReadClaims = Callable[[Template], Template]

# Shorter words are mostly function words, which show no shared meaning.
_TELLING_LENGTH = 4


def as_typed(template: Template) -> Template:
    return template


class OwnSentences:
    def __init__(self, file: EditsFile, store: Store, read: ReadClaims = as_typed) -> None:
        self._store, self._read = store, read
        self._always = PhraseFinder([bare(quoted.key) for quoted in file.always])
        self._any_always = bool(file.always)

    @cached_property
    def fields(self) -> list[Field]:
        return self._part("fields", Field)

    def banked(self, quoted: Quoted) -> list[Template]:
        """The model's own forms of a sentence. An edit names one without its formats and claims."""
        return [parse_template(text) for text in _forms(quoted, self._bank)]

    def held(self, quoted: Quoted) -> list[Template]:
        return [self.vouched_for(text) for text in _forms(quoted, list(self._held))]

    def vouched_for(self, text: str) -> Template:
        """A held sentence, freed of the doubt that kept its rare words to the values they were seen with."""
        template = parse_template(text)
        key = key_of(template)
        doubted = {term for held in self._held[text] for phrase in _all(held) for term in _words_of(phrase)}
        claims = [claim for claim in template.claims if claim.says]
        for claim in template.claims:
            kept = tuple(test for test in claim.conditions if not isinstance(test, OneOf))
            if kept and not claim.says and doubted.isdisjoint(key[claim.start : claim.end]):
                claims.append(replace(claim, conditions=kept))
        return Template(template.tokens, tuple(sorted(claims, key=lambda claim: claim.start)))

    def written(self, added: Added, style: FieldStyle) -> Template:
        twin = next(iter(self.banked(added.sentence) or self.held(added.sentence)), None)
        template = style.filled_in(added.sentence.template, twin)
        for claim in twin.claims if twin else ():
            template = claiming(template, claim)
        when = tuple(map(self._in_any_spelling, added.when))
        template = self._read(template)
        if added.says and added.says not in template.says:
            template = saying(template, Claim(0, 0, when, added.says, says=True))
        if added.replaces:
            original = self.banked(added.replaces) or self.held(added.replaces) or [added.replaces.template]
            template = _inheriting(template, original[0])
        return under(template, when)

    def released(self, approved: Sequence[Quoted]) -> dict[Template, tuple[str, ...]]:
        """The sentences that are no longer set aside, each with the archive texts that it came from."""
        found: dict[Template, tuple[str, ...]] = {}
        texts = list(self._held) if approved or self._any_always else []
        named: list[str] = []
        for quoted in (quoted for quoted in approved if not self.banked(quoted)):
            named += (forms := _forms(quoted, texts))
            # An approval outlasts the archive text that it was given for.
            if not forms:
                found[self._read(quoted.template)] = ()
        for text in (*named, *filter(self.is_declared, texts)):
            found[self._read(self.vouched_for(text))] = self._held[text][0].sources
        return found

    def line_of(self, sentence: Template) -> LineKind:
        """The kind of line that a sentence was in the archive; empty for prose."""
        return self._lines.get(key_of(sentence), "")

    def is_declared(self, text: str) -> bool:
        """Whether all that kept this sentence back is now declared always true."""
        if not self._any_always:
            return False
        key = key_of(parse_template(text))
        declared = {term for _, start, end in self._always.find(key) for term in key[start:end]}
        doubted = [set(_words_of(phrase)) & set(key) for held in self._held[text] for phrase in _all(held)]
        return all(own & declared and own <= declared | self._function_words for own in doubted)

    def is_remark(self, sentence: Template) -> bool:
        """Whether it is nothing but a phrase that is always true."""
        key = bare(key_of(sentence))
        return any(end - start == len(key) for _, start, end in self._always.find(key))

    @cached_property
    def _function_words(self) -> frozenset[str]:
        grammar = language_for(self._store.read_one("profile", Profile).language).grammar
        return grammar.function_words - grammar.negations

    @cached_property
    def _bank(self) -> list[str]:
        banked = (banked.text for banked in self._part("templates", Banked))
        return [*banked, *(line.text for line in read_lines(self._store))]

    @cached_property
    def _held(self) -> dict[str, list[Held]]:
        found: dict[str, list[Held]] = {}
        for held in self._part("set-aside", Held):
            found.setdefault(held.text, []).append(held)
        return found

    @cached_property
    def _lines(self) -> dict[Key, LineKind]:
        kinds: dict[str, LineKind] = {text: own[0].line for text, own in self._held.items() if own[0].line}
        kinds |= {line.text: line.block for line in read_lines(self._store)}
        return {key_of(parse_template(text)): kind for text, kind in kinds.items()}

    def _in_any_spelling(self, condition: Condition) -> Condition:
        """A yes/no field that the archive lacks keeps its rows' own spelling: TRUE, y or 1."""
        if not isinstance(condition, OneOf) or condition.values not in ((YES,), (NO,)):
            return condition
        if any(field.name == condition.field for field in self.fields):
            return condition
        return OneOf(condition.field, tuple(key for key in FLAGS if FLAGS[key] in condition.values))

    def _part(self, name: str, kind: type[T]) -> list[T]:
        """Edits are read during learning too, before every part is there."""
        return self._store.read(name, kind) if f"{name}.jsonl" in self._store.files else []


def _all(held: Held) -> tuple[str, ...]:
    """A model of format 1 has only the one phrase."""
    return held.phrases or (held.phrase,)


def _words_of(phrase: str) -> Key:
    return tuple(term for term in key_of(Template(tuple(words(phrase)))) if term[0].isalnum())


def _forms(quoted: Quoted, texts: Sequence[str]) -> list[str]:
    """The very text if it is there, else all that differ from it in formats and claims alone."""
    return [quoted.text] if quoted.text in texts else [texts[n] for n in places_of(quoted.key, texts)]


def _inheriting(own: Template, original: Template) -> Template:
    """New words are taken to claim what the words that they replace did, unless they show otherwise."""
    for claim in _unmatched(own, original):
        telling = {term for term in original.terms[claim.start : claim.end] if len(term) >= _TELLING_LENGTH}
        echoed = not telling.isdisjoint(own.terms)
        if claim.says and (echoed or (not own.says and original.says == (claim.field,))):
            own = saying(own, claim)
        elif echoed or not set(own.terms) <= set(original.terms):
            own = saying(own, replace(claim, says=False)) if claim.entities else under(own, claim.conditions)
    return own


def _unmatched(own: Template, original: Template) -> Iterator[Claim]:
    settled = tested(own)
    for claim in original.claims:
        fields = {field for condition in claim.conditions for field in condition.fields}
        if not (claim.says and claim.field in own.says) and not (fields and fields <= settled):
            yield claim
