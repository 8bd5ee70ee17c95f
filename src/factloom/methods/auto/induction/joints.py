"""Read a sentence as a run of phrases: what each needs before it, and what it leaves open."""

from collections.abc import Container, Iterator
from typing import TypeGuard

from msgspec import Struct

from factloom.archive.syntax.parses import Parse, ancestors, root_of
from factloom.core.conditions import Compare
from factloom.core.facts import Link
from factloom.core.templates import PRONOUN, Slot, Token
from factloom.core.values import as_number
from factloom.languages import Grammar, language_for
from factloom.methods.auto.records import (
    CLAUSE,
    CONJUNCT,
    ENTITY,
    MODIFIER,
    NEED,
    NOUN,
    PREDICATE,
    TOPIC,
    VERB,
    Host,
    Shape,
    stem,
)
from factloom.model.records import Profile
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

_VERBS = ("VERB", "AUX")
_POSSESSIVES = ("'s", "’s")
_SUBJECT, _OWN = f"{NOUN}subject ", f"{NOUN}own "
# The place of a word that is still to come, and what it is needed as.
Need = tuple[int, str]


class Piece(Struct, frozen=True):
    """Tokens of a sentence, how many needs they meet, the label of their host, and their effect."""

    tokens: range
    meets: int
    host: str
    shape: Shape
    hosts: tuple[Host, ...]


def flat_pieces(
    sentence: Sentence, bounds: list[range], topic: str, fragments: bool, binding: Container[str]
) -> Iterator[Piece]:
    """With no parse, a phrase may follow the same two terms that it followed in the archive.

    In whole sentences, it must also be of a sentence that opened in the same words.
    """
    terms, opener = sentence.template.terms, sentence.template.anchors[0]
    first = sentence.template.tokens[opener[0]]
    bare = opener[0] == 0 and len(bounds[0]) == 1 and opener[2] == topic
    entity = first.entities[-1] if opener[0] <= 1 and _is_triple(first) else ""
    for n, tokens in enumerate(bounds[:-1]):
        tail = " ".join(terms[max(tokens.start, tokens.stop - 2) : tokens.stop])
        # "This {kind}" opens a clause, though the parser may have missed its verb. So does "With {size}".
        loose = fragments and terms[0] not in binding
        subject = "" if n or loose else TOPIC if bare else " ".join(terms[: opener[1]])
        need = "subject" if bare and n == 0 else f"after {tail}"
        yield Piece(tokens, 1, "", Shape(need, subject, "" if n else entity), ((NEED, need),))
    yield Piece(bounds[-1], 1, "", Shape(end=True), ())


class Joints:
    """The pieces of a parsed sentence."""

    def __init__(
        self, sentence: Sentence, parse: Parse, bounds: list[range], profile: Profile, grammar: Grammar
    ):
        self._template, self._parse, self._grammar = sentence.template, parse, grammar
        self._topic, self._twins = profile.topic, profile.sides.twins
        self._terms, self._bounds, self._root = sentence.template.terms, bounds, root_of(parse)
        self._anchors, facts = sentence.template.anchors, sentence.example.facts
        self._figures = [
            (n, slot.field)
            for n, slot in sentence.template.slots()
            if not slot.entities and as_number(facts[sentence.fills[n][0]].value) is not None
        ]
        months = language_for(profile.language).calendar.months
        self._dates = {
            n
            for n, slot in sentence.template.slots()
            if not slot.entities and (format_of(slot).date or facts[sentence.fills[n][0]].value in months)
        }

    def pieces(self) -> Iterator[Piece]:
        before: list[Need] = [(-1, "")]
        for tokens in self._bounds[:-1]:
            after = self._needs(tokens.stop)
            yield self._piece(tokens, before, after)
            before = after
        yield Piece(self._bounds[-1], len(before), "", Shape(end=True), ())

    def _piece(self, tokens: range, before: list[Need], after: list[Need]) -> Piece:
        top = self._top(tokens)
        # "The chart with {sum}" is first of all the object that "topped" awaits.
        host = "" if top is None or any(0 <= at < top for at, _ in before) else self._host(top, tokens)
        same = next((n for n, need in enumerate(before) if after[n : n + 1] != [need]), len(before))
        if not host:
            # It is part of what the sentence was waiting for, even if that is not yet complete.
            same = max(0, min(same, len(before) - 1))
        joined = any(
            self._terms[n] in self._grammar.conjunctions or self._parse[n].kind == "CCONJ" for n in tokens[:2]
        )
        conjunct = host.startswith(CONJUNCT)
        shape = Shape(
            "; ".join(need for _, need in reversed(after[same:])),
            *self._subject(tokens),
            verb=any(self._parse[n].kind in _VERBS and self._is_main(n) for n in tokens)
            or self._root in tokens,
            embedded=bool(host) and any(self._is_embedded(n) for n in tokens),
            adjacent=self._is_apposed(top, tokens),
            aside=self._terms[tokens.start] == "," and bool(host) and not conjunct and same == len(before),
            list=conjunct and not joined,
        )
        hosts = self._hosts(tokens, after[same:], conjunct and joined)
        return Piece(tokens, len(before) - same, host, shape, hosts)

    def _hosts(self, tokens: range, needs: list[Need], closes_list: bool) -> tuple[Host, ...]:
        """Its last word and that word's heads, each after the needs that do not lie below it."""
        parse, needs = self._parse, list(needs)
        last = max((n for n in tokens if parse[n].kind != "PUNCT"), default=tokens.start)
        hosts: list[Host] = []
        chain = [n for n in ancestors(parse, last) if n in tokens]
        if self._terms[tokens[-1]] in _POSSESSIVES:
            chain = []  # Nothing comes between an owner and what it owns.
        if not needs and any(_is_triple(self._template.tokens[n]) for n in tokens):
            # After "is in A, which has B", a reader gives "and has C" to A.
            clauses = {parse[n].head for n in tokens if self._is_embedded(n)}
            chain = chain[: next((at + 1 for at, n in enumerate(chain) if n in clauses), len(chain))]
        for rank, n in enumerate(reversed(chain)):
            while needs and n not in ancestors(parse, needs[0][0]):
                hosts.append((NEED, needs.pop(0)[1]))
            closed = closes_list and rank == 0
            # After "fell into the red, losing {sum}", a reader hangs "from {before}" on the nearer verb.
            passed = any(parse[m].role == "advcl" and "," in self._terms[n:m] for m in chain[: -rank - 1])
            labels = (one for one in self._labels(n) if not (closed and one[0] == CONJUNCT))
            hosts.append(tuple(one for one in labels if not (passed and one.startswith(VERB))))
        return (*hosts, *((NEED, need) for _, need in needs))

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

    def _needs(self, cut: int) -> list[Need]:
        """What the words before a cut still lack, from the arcs that it breaks: the farthest first."""
        parse = self._parse
        needs: dict[int, set[str]] = {self._root: {CLAUSE}} if self._root >= cut else {}
        for n, node in enumerate(parse):
            if node.kind == "PUNCT":
                continue
            if n < cut <= node.head:
                needs.setdefault(node.head, set()).add(self._awaited(n, cut))
            elif node.head < cut <= n and self._is_owed(n) and not self._has_begun(n, cut):
                needs.setdefault(n, set()).add(f"{node.role} of {parse[node.head].lemma}")
        return [(n, ", ".join(sorted(needs[n] - {CLAUSE})) or CLAUSE) for n in sorted(needs, reverse=True)]

    def _awaited(self, n: int, cut: int) -> str:
        """What a word makes a reader expect of its head."""
        node, subjects = self._parse[n], self._grammar.subject_roles
        head, main = self._parse[node.head], self._is_main(node.head)
        if head.kind not in _VERBS and node.head != self._root:
            return self._terms[node.head] + " as subject" * (head.role in subjects)
        if node.role in subjects:
            conjuncts = self._grammar.conjunct_roles
            plural = any(other.head == n and other.role in conjuncts for other in self._parse[:cut])
            return (
                "plural " * plural + PREDICATE if main else f"{head.role} {PREDICATE} of {self._class_of(n)}"
            )
        if node.kind in _VERBS[1:]:
            return f"verb after {node.role}"
        return CLAUSE if main else self._terms[node.head]

    def _subject(self, tokens: range) -> tuple[str, str]:
        """The class of the main clause's subject, if the piece has it, and that subject's entity."""
        parse = self._parse
        for n in reversed(tokens):
            if parse[n].role in self._grammar.subject_roles and self._is_main(parse[n].head):
                token = self._template.tokens[n]
                return self._class_of(n), token.entities[-1] if _is_triple(token) else ""
        return "", ""

    def _class_of(self, n: int) -> str:
        token = self._template.tokens[n]
        # What is said of "the {home} girls" is not said of "the {away} girls".
        sides = [
            m for m, slot in self._template.slots() if slot.field in self._twins and self._parse[m].head == n
        ]
        if sides and not (isinstance(token, Slot) and token.field in self._twins):
            return f"{self._terms[sides[0]]} {self._terms[n]}"
        if not isinstance(token, Slot) or token.format in self._grammar.plural_pronouns:
            return self._terms[n]
        return TOPIC if token.field == self._topic else self._terms[n] + "s" * format_of(token).plural

    def _is_main(self, n: int) -> bool:
        """A reported clause is built as a main one is, so the two share their phrases."""
        roles = self._grammar.conjunct_roles | self._grammar.reported_roles
        return all(a == self._root or self._parse[a].role in roles for a in ancestors(self._parse, n))

    def _is_embedded(self, n: int) -> bool:
        node = self._parse[n]
        return node.role in self._grammar.subject_roles and not self._is_main(node.head)

    def _is_apposed(self, top: int | None, tokens: range) -> bool:
        """Whether it describes the value just before it, as a reader will take it to, whatever the parse."""
        if top is None or self._parse[top].role not in self._grammar.apposition_roles:
            return False
        return isinstance(self._template.tokens[tokens.start - 1], Slot)

    def _host(self, top: int, tokens: range) -> str:
        parse, node = self._parse, self._parse[top]
        labels = self._labels(tokens.start - 1 if self._is_apposed(top, tokens) else node.head)
        if node.role in self._grammar.conjunct_roles:
            if parse[node.head].kind in _VERBS:
                # "May cut {jobs} and close {sites}": with no tense of its own, it needs that very verb.
                tensed = node.finite and not self._may_be_passive(top)
                tensed = tensed or any(one.head == top and one.finite for one in parse)
                return labels[0] if node.kind in _VERBS and (tensed or not self._is_main(top)) else labels[2]
            own, other = self._template.tokens[top], self._template.tokens[node.head]
            alike = isinstance(own, Slot) and isinstance(other, Slot) and stem(own.field) == stem(other.field)
            return labels[2] if alike and labels[1].startswith(NOUN) else labels[0]
        if self._is_apposed(top, tokens) and node.kind == "PROPN" and labels[-1].startswith(_SUBJECT):
            # "Its chairman, Ada Pike, left": the name is the subject, not a detail of any chairman.
            return labels[-1]
        if verb := self._dated_verb(top, tokens):
            return self._labels(verb)[1]
        if "verb" in labels and node.role in self._grammar.clause_roles:
            return "verb"
        return ENTITY if ENTITY in labels and any(parse[n].finite for n in tokens) else labels[1]

    def _dated_verb(self, top: int, tokens: range) -> int:
        """The verb that a date belongs to, though the parser has hung it on that verb's object."""
        parse = self._parse
        dated = parse[top].kind == "ADP" and top + 1 in self._dates and top == tokens.start
        if not dated or parse[parse[top].head].kind in _VERBS:
            return 0
        verb = next((n for n in ancestors(parse, top) if parse[n].kind in _VERBS), 0)
        return verb if verb < top and parse[verb].kind == "VERB" and "," not in self._terms[verb:top] else 0

    def _may_be_passive(self, verb: int) -> bool:
        """In "was fined and ordered to pay", the second verb only looks as if it had a tense."""
        parse, grammar = self._parse, self._grammar
        first = {node.role for node in parse if node.head == parse[verb].head}
        own = {node.role for node in parse if node.head == verb}
        takes = not own.isdisjoint(grammar.object_roles | grammar.subject_roles)
        past = parse[verb].kind == "VERB" and "Tense=Past" in parse[verb].form
        return past and not (takes or first.isdisjoint(grammar.passive_roles))

    def _labels(self, n: int) -> Host:
        """How a word is known as a host: to a conjunct, to a modifier, and perhaps to any clause."""
        node, token = self._parse[n], self._template.tokens[n]
        if isinstance(token, Slot):
            field = token.field
        else:
            tokens = next(tokens for tokens in self._bounds if n in tokens)
            near = [anchor for anchor in self._anchors if anchor[0] in tokens]
            at, _, field = min(near, key=lambda anchor: abs(anchor[0] - n), default=(n, n, ""))
            # What may follow a name as an object does not follow what is said of it: "{name} was second".
            of_it = self._parse[at].role in self._grammar.subject_roles and self._parse[at].head == node.head
            if of_it and at != n and node.kind == "ADJ" and field != self._topic:
                field = f"{self._terms[n]} {field}"
        if node.kind in _VERBS:
            name = self._verb(n)
            if self._is_main(n):
                return f"{CONJUNCT}verb", name, CONJUNCT + name, "verb"
            return CONJUNCT + node.tag, name, CONJUNCT + name
        if isinstance(token, Slot) and token.derive == PRONOUN:
            return f"{CONJUNCT}{token.format}", token.format
        if node.kind == "ADP":
            return f"{CONJUNCT}p:{field}", f"p:{field}"
        if node.head > n and self._parse[node.head].kind not in (*_VERBS, "ADP"):
            return CONJUNCT + MODIFIER + field, MODIFIER + field
        first = next(
            a for a in ancestors(self._parse, n) if self._parse[a].role not in self._grammar.conjunct_roles
        )
        governor = self._parse[self._parse[first].head]
        under = governor.lemma if governor.kind in (*_VERBS, "ADP") else ""
        # After a figure with no noun, "and 3 rebounds" would lend it one.
        under += " alone" * (isinstance(token, Slot) and node.kind == "NUM")
        labels = (f"{CONJUNCT}{NOUN}{field} under {under}", NOUN + field, CONJUNCT + NOUN + field)
        if any(o.head == n and self._terms[m] in self._grammar.negations for m, o in enumerate(self._parse)):
            # After "no garden", "and a garage" would read as denied too.
            labels = (f"{CONJUNCT}denied {under}", NOUN + field, f"{CONJUNCT}denied")
        # What follows an object's name may be the verb's: "beat {away} at {venue}". After a subject it is
        # surely the name's own. So an object takes what a subject has had, and not the other way round.
        if self._ends_a_span(n):
            return labels[0], f"{_OWN}{field} of two", labels[2]  # What follows it is said of both.
        of_the_row = not (isinstance(token, Slot) and token.entities)
        roles = self._grammar.subject_roles
        is_subject = self._parse[first].role in roles
        own = (_OWN + field,) * (of_the_row and not (is_subject and self._class_of(n) == TOPIC))
        if not is_subject:
            inside = n < self._root and any(self._parse[a].role in roles for a in ancestors(self._parse, n))
            if inside and own:
                return labels[0], *own, labels[2]
            return (*labels, ENTITY) if _is_triple(token) else (*labels, *own)
        # A conjunct of the subject makes the verb plural, so it is no ordinary conjunct.
        labels = (CONJUNCT + _SUBJECT + field, next(iter(own), NOUN + field), CONJUNCT + _SUBJECT + field)
        if _is_triple(token):
            return (*labels, ENTITY)
        return labels if field == self._topic else (*labels, _SUBJECT + field)

    def _ends_a_span(self, n: int) -> bool:
        grammar, starts = self._grammar, [at for at, _ in self._figures if at <= n][-2:]
        leads = [self._terms[at - 1] for at in starts]
        return (
            len(starts) == 2
            and n - starts[1] <= 1
            and leads[0] in grammar.level_since
            and leads[1] in grammar.arriving
        )

    def _verb(self, n: int) -> str:
        """What hangs on a verb bears on its figure: "in {month}" is no period for a year's rise.

        Verbs of change are all alike in what they take, so those are known by that figure alone.
        """
        term, grammar = self._terms[n], self._grammar
        lemma = term if isinstance(self._template.tokens[n], Slot) else self._parse[n].lemma
        tokens = next(tokens for tokens in self._bounds if n in tokens)
        if term in grammar.function_words:
            return lemma + next(
                (f" of {field}" for at, field in self._figures if at == n + 1 < tokens.stop), ""
            )
        claims = (claim for claim in self._template.claims if claim.start <= n < claim.end)
        tests = (test for claim in claims for test in claim.conditions if isinstance(test, Compare))
        compared = [test.fields[0] for test in tests if test.sign in ("<", ">")]
        figure = next(iter([field for at, field in self._figures if n < at < tokens.stop] + compared), "")
        changes = figure and term in grammar.rises | grammar.falls and self._is_intransitive(n)
        return f"{VERB}{'change' if changes else lemma}" + f" of {figure}" * bool(figure)

    def _is_intransitive(self, verb: int) -> bool:
        """Whether no name is its object, as one is of "beat"."""
        after = (n for n, node in enumerate(self._parse) if node.head == verb < n)
        return all(self._parse[n].kind != "PROPN" for n in after)


def _is_triple(token: Token) -> TypeGuard[Slot]:
    return isinstance(token, Slot) and any(e.startswith(Link.TRIPLE.value) for e in token.entities[:1])
