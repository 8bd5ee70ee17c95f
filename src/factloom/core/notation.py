r"""Templates as text, for model files and for editors.

    {name}                      a slot
    {sales|#,##0}               with a format
    {extras*}                   every item of a list
    {posts.title+a}             on the entity `a`
    {=surname:name}             derived; further fields follow after commas
    {= sum(goals.points) / 2}   a feature; one that is of an item ends with `of a`
    [rose|when sales > prior]   wording that is true only under a condition
    [no dogs|says dogs|when dogs = "no"]      wording that says a fact
    [easing|about speed_#+a|when …]           a condition on one entity's fact

A backslash escapes the next character.
"""

import re
from functools import lru_cache

from factloom.core.conditions import Condition, parse_conditions, parse_feature, write_conditions
from factloom.core.errors import NotationError
from factloom.core.templates import Claim, Slot, Template, Token, Word, words

_PLAIN = re.compile(r"(?:\\.|[^\\{}\[\]|]+)+", re.DOTALL)
_SLOT = re.compile(r"\{((?:\\.|[^\\{}|])*)(?:\|((?:\\.|[^\\{}])*))?\}", re.DOTALL)
_CLAIM_END = re.compile(
    r"(?:\|\s*(says|about) ((?:\\.|[^\\|\]])+))?"
    r'(?:\|\s*when ((?:"(?:\\.|[^"\\])*"|`[^`]*`|\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\]|[^\[\]"`])+))?\]',
    re.DOTALL,
)
_DERIVE = re.compile(r"=([\w-]+):")
_OF_ITEM = re.compile(r" of ([\w+]+)$")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_ESCAPE_FIX = "To print a brace, a bracket or a bar, put a backslash before it."


@lru_cache(maxsize=4096)
def parse_template(text: str) -> Template:
    tokens: list[Token] = []
    claims: list[Claim] = []
    opened: tuple[int, int] | None = None
    at, glued = 0, False
    while at < len(text):
        if found := _PLAIN.match(text, at):
            tokens += _words(found[0], glued)
            glued = not found[0][-1].isspace()
        elif found := _SLOT.match(text, at):
            try:
                tokens.append(_slot(found[1], found[2] or "", glued))
            except NotationError as error:
                raise NotationError(error.cause, at + error.offset, error.fix) from None
            glued = True
        elif text[at] == "[" and opened is None:
            opened = (len(tokens), at)
            at += 1
            continue
        elif opened and (found := _CLAIM_END.match(text, at)):
            claims.append(_claim(found, opened[0], len(tokens)))
            opened = None
        elif text[at] == "{":
            raise NotationError("this slot is never closed", at, "End it with '}'. " + _ESCAPE_FIX)
        else:
            raise NotationError(f"unexpected '{text[at]}'", at, _ESCAPE_FIX)
        at = found.end()
    if opened:
        raise NotationError("this '[' is never closed", opened[1], _ESCAPE_FIX)
    return Template(tuple(tokens), tuple(claims))


def write_template(template: Template) -> str:
    starts = {claim.start for claim in template.claims}
    ends = {claim.end - 1: claim for claim in template.claims}
    parts = []
    for n, token in enumerate(template.tokens):
        parts.append(" " * (n > 0 and not token.glued) + "[" * (n in starts))
        parts.append(_escape(token.text, r"{}\[\]|") if isinstance(token, Word) else _write_slot(token))
        if claim := ends.get(n):
            if claim.field:
                parts.append(f"|{'says' if claim.says else 'about'} {_name(claim.field, claim.entities)}")
            if claim.conditions:
                parts.append(f"|when {write_conditions(claim.conditions)}")
            parts.append("]")
    return "".join(parts)


@lru_cache(maxsize=4096)
def _words(plain: str, glued: bool) -> tuple[Word, ...]:
    return tuple(words(_unescape(plain), glued))


@lru_cache(maxsize=4096)
def _slot(head: str, spec: str, glued: bool) -> Slot:
    head, spec = head.strip(), _unescape(spec)
    derive = _DERIVE.match(head)
    if head.startswith("=") and not derive:
        return _feature_slot(head[1:], spec, glued)
    first, *others = _split(head[derive.end() :], ",") if derive else [head]
    bare, *after = _split(first, "*")
    field, entities = _field(bare)
    if not field or any(after):
        raise NotationError("this slot names no field", 0, "Write it as {field} or {field|format}.")
    more = tuple(_unescape(other).strip() for other in others)
    return Slot(field, entities, spec, bool(after), derive[1] if derive else "", more, glued)


def _feature_slot(text: str, spec: str, glued: bool) -> Slot:
    of = _OF_ITEM.search(text)
    try:
        feature = parse_feature(_unescape(text[: of.start()] if of else text))
    except NotationError as error:
        raise NotationError(error.cause, 2 + error.offset, error.fix) from None
    field, *others = feature.fields
    entities = tuple(of[1].split("+")) if of else ()
    return Slot(field, entities, spec, derive=f"={feature}", others=tuple(others), glued=glued)


def _claim(found: re.Match[str], start: int, end: int) -> Claim:
    if start == end or not (found[2] or found[3]):
        fix = "Write [words|when condition] or [words|says field]. " + _ESCAPE_FIX
        raise NotationError("these brackets need both words and a claim", found.start(), fix)
    conditions: tuple[Condition, ...] = ()
    if found[3]:
        try:
            conditions = parse_conditions(found[3])
        except NotationError as error:
            raise NotationError(error.cause, found.start(3) + error.offset, error.fix) from None
    return Claim(start, end, conditions, *_field(found[2] or ""), says=found[1] == "says")


@lru_cache(maxsize=4096)
def _field(text: str) -> tuple[str, tuple[str, ...]]:
    field, *entities = (_unescape(part).strip() for part in _split(text, "+"))
    return field, tuple(entities)


@lru_cache(maxsize=4096)
def _write_slot(slot: Slot) -> str:
    head = _name(slot.field, slot.entities) + "*" * slot.many
    if slot.feature:
        head = f"= {_escape(slot.derive[1:], '{}|')}" + f" of {'+'.join(slot.entities)}" * bool(slot.entities)
    elif slot.derive:
        head = f"={slot.derive}:" + ", ".join([head, *(_name(other, ()) for other in slot.others)])
    return "{" + head + ("|" + _escape(slot.format, "{}") if slot.format else "") + "}"


def _name(field: str, entities: tuple[str, ...]) -> str:
    return "+".join(_escape(part, r"{}\[\]|+*,=") for part in (field, *entities))


def _split(text: str, mark: str) -> list[str]:
    if "\\" not in text:
        return text.split(mark)
    parts = [""]
    for piece in re.findall(r"\\.|.", text, re.DOTALL):
        if piece == mark:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


@lru_cache(maxsize=4096)
def _escape(text: str, marks: str) -> str:
    return text if text.isalnum() else re.sub(rf"[\\{marks}]", r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "\\" in text else text
