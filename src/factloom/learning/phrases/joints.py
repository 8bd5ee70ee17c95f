"""Read a sentence as a run of phrases: what each needs before it, and what it leaves open."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import NAME, Link
from factloom.core.templates import PRONOUN, Slot, Template
from factloom.languages import Grammar
from factloom.learning.sentences import Sentence
from factloom.learning.syntax import Parse, ancestors, root_of
from factloom.learning.ties import anchors
from factloom.model.phrases import TOPIC, Host, Shape

_VERBS = ("VERB", "AUX")


class Piece(Struct, frozen=True):
    """Tokens of a sentence, the label of the host that they hang on, and their effect."""

    tokens: range
    host: str
    shape: Shape
    hosts: tuple[Host, ...]


def flat_pieces(sentence: Sentence, bounds: list[range], topic: str, fragments: bool) -> Iterator[Piece]:
    """With no parse, a phrase may follow the same two terms that it followed in the archive.

    In whole sentences, it must also be of a sentence that opened on the same field.
    """
    terms, opener = sentence.template.terms, anchors(sentence)[0]
    first = sentence.template.tokens[opener[0]]
    bare = opener[0] == 0 and len(bounds[0]) == 1 and opener[2] == topic
    entity = first.entities[-1] if isinstance(first, Slot) and opener[0] <= 1 and _is_triple(first) else ""
    for n, tokens in enumerate(bounds[:-1]):
        tail = " ".join(terms[max(tokens.start, tokens.stop - 2) : tokens.stop])
        subject = "" if n or fragments else TOPIC if bare else opener[2]
        need = "subject" if bare and n == 0 else f"after {tail}"
        yield Piece(tokens, "", Shape(need, subject, "" if n else entity), ())
    yield Piece(bounds[-1], "", Shape(end=True), ())


class Joints:
    """The pieces of a parsed sentence."""

    def __init__(self, sentence: Sentence, parse: Parse, bounds: list[range], topic: str, grammar: Grammar):
        self._template, self._parse, self._grammar, self._topic = sentence.template, parse, grammar, topic
        self._terms, self._bounds, self._root = sentence.template.terms, bounds, root_of(parse)
        self._anchors = anchors(sentence)

    def pieces(self) -> Iterator[Piece]:
        for tokens in self._bounds[:-1]:
            yield self._piece(tokens)
        yield Piece(self._bounds[-1], "", Shape(end=True), ())

    def _piece(self, tokens: range) -> Piece:
        parse, grammar = self._parse, self._grammar
        top = self._top(tokens)
        host = "" if top is None else self._host(top, tokens)
        comma = self._terms[tokens.start] == ","
        joined = any(self._terms[n] in grammar.conjunctions for n in range(tokens.start, tokens.stop)[:2])
        subject, entity = self._subject(tokens)
        shape = Shape(
            self._need(tokens.stop),
            subject,
            entity,
            verb=self._root in tokens,
            aside=comma and host.startswith(("n:", "@")),
            list=host.startswith("&") and not joined,
        )
        last = max((n for n in tokens if parse[n].kind != "PUNCT"), default=tokens.start)
        chain = [n for n in ancestors(parse, last) if n in tokens]
        hosts = [self._labels(n) for n in reversed(chain)]
        if host.startswith("&") and joined and hosts:
            # The conjunction has closed this list.
            hosts[0] = tuple(label for label in hosts[0] if not label.startswith("&"))
        return Piece(tokens, host, shape, tuple(filter(None, hosts)))

    def _top(self, tokens: range) -> int | None:
        """The word by which the piece hangs on an earlier one; None if the sentence was waiting for it."""
        parse = self._parse
        anchor = next(start for start, _, _ in self._anchors if start in tokens)
        for n in ancestors(parse, anchor):
            if parse[n].head < tokens.start <= n:
                return None if self._is_owed(n) or self._has_begun(n, tokens.start) else n
        return None

    def _is_owed(self, n: int) -> bool:
        role, grammar = self._parse[n].role, self._grammar
        return role in grammar.subject_roles or (
            role in grammar.complement_roles and role not in grammar.conjunct_roles
        )

    def _has_begun(self, n: int, cut: int) -> bool:
        return any(node.head == n and node.kind != "PUNCT" for node in self._parse[:cut])

    def _need(self, cut: int) -> str:
        """What the words before a cut still lack, from the arcs that it breaks."""
        parse, grammar = self._parse, self._grammar
        needs = {"verb"} if self._root >= cut else set()
        for n, node in enumerate(parse):
            head = parse[node.head]
            if node.kind == "PUNCT":
                continue
            if n < cut <= node.head:
                if head.kind not in _VERBS:
                    needs.add(self._terms[node.head] + (f" as {head.role}" if self._root >= cut else ""))
                elif node.role in grammar.subject_roles:
                    needs.add("predicate" if node.head == self._root else f"{head.role} predicate")
                elif node.head != self._root or node.kind in _VERBS[1:]:
                    needs.add(f"{head.role} after {node.role}")
            elif node.head < cut <= n and self._is_owed(n) and not self._has_begun(n, cut):
                needs.add(f"{node.role} of {head.lemma}")
        return ", ".join(sorted(needs))

    def _subject(self, tokens: range) -> tuple[str, str]:
        """The class of the main clause's subject, if the piece has it, and that subject's entity."""
        parse = self._parse
        for n in reversed(tokens):
            if parse[n].role in self._grammar.subject_roles and self._is_main(parse[n].head):
                token = self._template.tokens[n]
                if not isinstance(token, Slot):
                    return self._terms[n], ""
                entity = token.entities[-1] if _is_triple(token) else ""
                if token.derive == PRONOUN and token.format in self._grammar.plural_pronouns:
                    return token.format, entity
                return TOPIC if token.field == self._topic else self._terms[n], entity
        return "", ""

    def _is_main(self, n: int) -> bool:
        conjunct = self._grammar.conjunct_roles
        return all(a == self._root or self._parse[a].role in conjunct for a in ancestors(self._parse, n))

    def _host(self, top: int, tokens: range) -> str:
        parse, node = self._parse, self._parse[top]
        labels = self._labels(node.head)
        if node.role in self._grammar.conjunct_roles:
            return labels[0]
        if "verb" in labels and node.role in self._grammar.clause_roles:
            return "verb"
        return "@" if "@" in labels and any(parse[n].finite for n in tokens) else labels[1]

    def _labels(self, n: int) -> Host:
        """How a word is known as a host: to a conjunct, to a modifier, and perhaps to any clause."""
        node, token = self._parse[n], self._template.tokens[n]
        if isinstance(token, Slot):
            field = token.field
        else:
            tokens = next(tokens for tokens in self._bounds if n in tokens)
            near = [anchor for anchor in self._anchors if anchor[0] in tokens]
            field = min(near, key=lambda anchor: abs(anchor[0] - n))[2] if near else ""
        if node.kind in _VERBS:
            name = f"v:{self._terms[n] if isinstance(token, Slot) else node.lemma}"
            return ("&verb", name, "verb") if self._is_main(n) else (f"&v:{node.tag}", name)
        if node.kind == "ADP":
            return f"&p:{field}", f"p:{field}"
        first = next(
            a for a in ancestors(self._parse, n) if self._parse[a].role not in self._grammar.conjunct_roles
        )
        governor = self._parse[self._parse[first].head]
        under = governor.lemma if governor.kind in (*_VERBS, "ADP") else ""
        labels = (f"&n:{field} under {under}", f"n:{field}")
        return (*labels, "@") if isinstance(token, Slot) and _is_triple(token) else labels


def _is_triple(slot: Slot) -> bool:
    return slot.field == NAME or (bool(slot.entities) and slot.entities[0].startswith(Link.TRIPLE.value))


def renamed(template: Template, names: dict[str, str]) -> Template:
    """With the variables in `names` called so, and the others a, b, c…; tag indices are dropped."""
    own = 0

    def rename(entities: tuple[str, ...]) -> tuple[str, ...]:
        nonlocal own
        for entity in entities:
            if entity not in names:
                names[entity], own = chr(ord("a") + own), own + 1
        return tuple(names[entity] for entity in entities if not entity.startswith(Link.INDEX.value))

    tokens = tuple(
        replace(token, entities=rename(token.entities))
        if isinstance(token, Slot) and token.entities
        else token
        for token in template.tokens
    )
    return Template(tokens, tuple(replace(c, entities=rename(c.entities)) for c in template.claims))
