"""Read, check and compile a domain file. docs/users/tagging.md describes the format."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from factloom.archive.tagging.domain import ANY_TEXT, LINK_ENDS, Domain, IndexLink, Item, Lookup
from factloom.archive.tagging.masking import masks_for
from factloom.archive.tagging.patterns import TagPattern, expand, labels_in, suggest, word_list
from factloom.core.errors import InputError

_SHIPPED = resources.files(__package__) / "domains"
_NOT_FIELDS = ("id", "references", "text", "markup", "data", "tree")


class _Item(Struct, frozen=True, forbid_unknown_fields=True):
    list: str
    pattern: str
    inherits: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()


class _Link(Struct, frozen=True, forbid_unknown_fields=True):
    pattern: str
    when: str = ""


class _Record(Struct, frozen=True, forbid_unknown_fields=True):
    fields: dict[str, str | tuple[str, ...]]
    values: tuple[str, ...] = ()
    many: tuple[str, ...] = ()
    items: tuple[_Item, ...] = ()


class _DomainToml(Struct, frozen=True, forbid_unknown_fields=True):
    tags: tuple[str, ...]
    rules: tuple[str | Lookup, ...] = ()
    language: str = "en"
    words: dict[str, str] = {}
    parts: dict[str, str] = {}
    links: tuple[_Link, ...] = ()
    record: _Record = _Record({})


def shipped_domains() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _SHIPPED.iterdir())


def load_domain(domain: str | os.PathLike[str]) -> Domain:
    """A shipped domain by its name, or the file at a path."""
    name = os.fspath(domain)
    try:
        source = _SHIPPED / f"{name}.toml" if name in shipped_domains() else Path(name)
        file = msgspec.convert(tomllib.loads(source.read_text("utf-8-sig")), _DomainToml)
    except OSError as error:
        fix = f"Give the path of a domain file, or one of: {', '.join(shipped_domains())}."
        raise InputError(f"this domain cannot be read ({error.strerror})", name, fix) from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        fix = "Save it as UTF-8, and put patterns in 'single quotes', which keep backslashes."
        raise InputError(f"this is not TOML: {error}", name, fix) from None
    except msgspec.ValidationError as error:
        raise InputError(
            str(error).replace("$.", ""), name, "docs/users/tagging.md lists the keys."
        ) from None
    return _Compiler(file, name).domain()


class _Compiler:
    """Goes on after a bad entry, so that one message reports them all."""

    def __init__(self, file: _DomainToml, name: str) -> None:
        self._file, self._name = file, name
        self._parts = {key: word_list(listed) for key, listed in file.words.items()} | file.parts
        self._problems: list[str] = []
        self._tags = list(file.tags)
        for rule in file.rules:
            self._tags += [rule.tag] if isinstance(rule, Lookup) else self._labels(rule)
        lists = (item.list for item in file.record.items)
        self._masks = masks_for([*self._tags, *file.record.fields, *lists])

    def domain(self) -> Domain:
        file, record = self._file, self._file.record
        fields = {key: (tags,) if isinstance(tags, str) else tags for key, tags in record.fields.items()}
        self._check_names(fields)
        rules: list[TagPattern | Lookup] = []
        for place, rule in self._numbered("rule", file.rules):
            with self._at(place):
                rules.append(self._lookup(rule) if isinstance(rule, Lookup) else self._pattern(rule, place))
        links = []
        for place, link in self._numbered("link", file.links):
            with self._at(place):
                when = TagPattern(expand(link.when, self._parts), self._masks, f"{self._name}, {place}")
                links.append(IndexLink(self._pattern(link.pattern, place, LINK_ENDS), when))
                if len(links[-1].pattern.labels) < len(LINK_ENDS):
                    raise InputError("a link has two ends", fix="Mark them as (one:…) and (other:…).")
        values = []
        for place, value in self._numbered("value", record.values):
            with self._at(place):
                values.append(self._pattern(value, place, tuple(fields)))
        items = []
        for place, item in self._numbered("item", record.items):
            with self._at(place):
                _check_known((*item.inherits, *item.shares), tuple(fields), "field")
                pattern = self._pattern(item.pattern, place, tuple(fields), once=True)
                items.append(Item(item.list, pattern, item.inherits, item.shares))
        if len(self._problems) == 1:
            raise InputError(self._problems[0], self._name)
        if self._problems:
            raise InputError(
                "\n  ".join([f"{len(self._problems)} entries are wrong", *self._problems]), self._name
            )
        found = (self._masks, tuple(rules), tuple(links))
        return Domain(
            self._name, file.language, file.tags, *found, fields, tuple(values), record.many, tuple(items)
        )

    def _check_names(self, fields: Mapping[str, tuple[str, ...]]) -> None:
        record = self._file.record
        lists = [item.list for item in record.items]
        for name in dict.fromkeys([*self._file.tags, *fields, *lists]):
            with self._at(repr(name)):
                if not name.isidentifier() or name in _NOT_FIELDS:
                    fix = f"Use letters, digits and _, and none of: {', '.join(_NOT_FIELDS)}."
                    raise InputError("this cannot name a tag, a field or a list", fix=fix)
                if (name in self._tags) + (name in fields) + (name in lists) > 1:
                    raise InputError("tags, fields and lists need different names", fix="Rename one.")
        for field, tags in fields.items():
            with self._at(f"the field {field}"):
                _check_known(tags, (*self._tags, ANY_TEXT), "tag")
        with self._at("many"):
            _check_known(record.many, tuple(fields), "field")

    def _lookup(self, rule: Lookup) -> Lookup:
        if sum(map(bool, (rule.entity, rule.tokens, rule.repeats))) != 1:
            raise InputError("a rule in braces has a tag and one of entity, tokens and repeats")
        if rule.repeats:
            _check_known((rule.repeats,), tuple(self._tags), "tag")
        if rule.tokens:
            from spacy.schemas import validate_token_pattern

            if errors := validate_token_pattern(list(rule.tokens)):
                raise InputError(f"spaCy's Matcher does not take these tokens: {errors[0]}")
        return rule

    def _pattern(
        self, source: str, place: str, known: tuple[str, ...] | None = None, once: bool = False
    ) -> TagPattern:
        pattern = TagPattern(expand(source, self._parts), self._masks, f"{self._name}, {place}", once=once)
        if not pattern.labels:
            raise InputError("the pattern labels nothing", fix="Put (NAME:…) round the part to keep.")
        if known is not None:
            _check_known(pattern.labels, known, "field")
        return pattern

    def _labels(self, source: str) -> tuple[str, ...]:
        try:
            return labels_in(expand(source, self._parts))
        except InputError:  # reported, with its place, when the rule is compiled
            return labels_in(source)

    @staticmethod
    def _numbered(kind: str, entries: tuple[Any, ...]) -> Iterator[tuple[str, Any]]:
        return ((f"{kind} {n}", entry) for n, entry in enumerate(entries, 1))

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._problems.append(str(InputError(error.cause, place, error.fix)))


def _check_known(names: tuple[str, ...], known: tuple[str, ...], kind: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"there is no {kind} {name}", fix=suggest(name, known))
