"""The tokens of a sentence that are only true, or only make sense, together. No cut may part them."""

from collections.abc import Iterator
from itertools import chain, combinations, pairwise, product

from factloom.archive.attribution import Attribution, content_words
from factloom.archive.licensing.pairs import side_by_side
from factloom.archive.syntax.parses import ancestors, is_list_of_clauses, plural_before_one, root_of
from factloom.core.conditions import Call, Compare, Has
from factloom.core.facts import Link
from factloom.core.templates import Slot
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.languages.stems import dates_field, fold, is_earlier, names_field, pieces
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

# The places of two tokens.
Bond = tuple[int, int]

_CLOSING = {"(": (")",), '"': ('"',), "“": ("”",), "„": ("“", "”", '"'), "«": ("»",), "»": ("«",)}
# A word is one field's own if it is so many times commoner with it, and has this share of its uses there.
_COMMONER, _LOYAL = 8, 0.6
_UNIT_AND_LINK = 3


class Bonds:
    def __init__(self, sentence: Sentence, attribution: Attribution, topic: str, grammar: Grammar) -> None:
        self._sentence, self._attribution, self._grammar = sentence, attribution, grammar
        self._topic = topic
        template = self._template = sentence.template
        self._terms, self._slots, self._parse = template.terms, list(template.slots()), sentence.syntax or ()
        self._words = content_words(sentence, grammar)
        self._starts = [start for start, *_ in template.anchors]

    def barred(self) -> set[int]:
        """The places before which no cut may fall."""
        meaning = (
            self._claims(),
            self._labels(),
            self._bare_values(),
            self._pairs(),
            self._entities(),
            self._ranks(),
            self._times(),
        )
        grammar = (self._verbs(), self._plurals(), self._brackets(), self._misreadings())
        glued = {
            n for n, token in enumerate(self._template.tokens) if token.glued and self._terms[n] not in ",;:"
        }
        return glued | {n for bond in chain(*meaning, *grammar) for n in range(min(bond) + 1, max(bond) + 1)}

    def _claims(self) -> Iterator[Bond]:
        claims, fills = self._template.claims, self._sentence.fills
        for claim, about in zip(claims, self._sentence.about, strict=True):
            yield claim.start, claim.end - 1
            # Conditions are held against the row, so their words need only the fact that they are about.
            if own := [n for n, _ in self._slots if about in fills[n] and not claim.says]:
                yield claim.start, min(own, key=lambda n: abs(n - claim.start))
            # "Now {price}" needs the earlier price beside it, and not only in the row.
            needed = {
                f for test in claim.conditions if isinstance(test, Has) and test.present for f in test.fields
            }
            yield from (
                (claim.start, n) for n, slot in self._slots if slot.field in needed and not slot.entities
            )
            # "Handling and management were {management}"
            tested = {
                field for test in claim.conditions if isinstance(test, Compare) for field in test.fields
            }
            yield from ((claim.start, n) for n, slot in self._slots if claim.says and slot.field in tested)
            # "{home} beat" is true only of the winner, so its verb may not find a subject that need not be.
            stands_in = any(isinstance(test, Compare) and test.sign == "=" for test in claim.conditions)
            if stands_in and fills[claim.start] and tested - {claim.field} and self._parse:
                node = self._parse[claim.start]
                decided = any(other.start <= node.head < other.end for other in claims)
                if node.role in self._grammar.subject_roles and not decided:
                    yield claim.start, node.head
        for (one, n), (later, m) in combinations(zip(claims, self._sentence.about, strict=True), 2):
            yield from [(one.start, later.start)] * (n == m and later.says != one.says)
        # In "not on Linux or Mac", the second name takes its sense from the words before the first.
        for left, right in pairwise(claim for claim in claims if claim.says):
            bare = right.end - right.start == 1 and names_field(self._terms[right.start], right.field)
            if bare or any(right.field in condition.fields for condition in left.conditions[1:]):
                yield left.start, right.start

    def _labels(self) -> Iterator[Bond]:
        """A value keeps the words that tell what it is, its preposition and its unit."""
        anchors, rate, grammar = self._template.anchors, self._attribution.rate, self._grammar
        for n, word in self._words:
            yield from [(n, at) for at, _, field in anchors if dates_field(word, field, grammar.earlier)][:1]
            start, _, field = max(anchors, key=lambda a: (rate(word, a[2]), -abs(a[0] - n)))
            elsewhere = max((rate(word, other) for *_, other in anchors if other != field), default=0)
            loyal = self._attribution.loyalty(word, field) > _LOYAL or _is_relation(
                self._template.tokens[start]
            )
            if loyal and rate(word, field) > _COMMONER * elsewhere:
                yield n, self._named_object(n, start)
        yield from ((n - 1, n) for n, _ in self._slots if n and self._terms[n - 1] in grammar.prepositions)
        # "At level {level}"
        labelled = ((n, slot.field) for n, slot in self._slots if n and self._terms[n - 1].isalpha())
        yield from ((n - 1, n) for n, field in labelled if pieces(field) == (fold(self._terms[n - 1]),))
        # "In {option|plural} {values}"
        yield from (
            (n, m) for (n, one), (m, _) in pairwise(self._slots) if m == n + 1 and format_of(one).plural
        )
        # "With {runner_up} second"
        for n, _ in self._slots if self._parse else ():
            said_of_it = n and self._terms[n - 1] in grammar.accompanying and self._terms[n + 1].isalpha()
            yield from [(n, n + 1)] * bool(said_of_it and self._parse[n + 1].kind in ("ADJ", "ADV"))
        # "Away to {home}"
        led = (
            n for n, _ in self._slots if n > 1 and self._parse and self._terms[n - 1] in grammar.prepositions
        )
        yield from (
            (n - 2, n) for n in led if self._parse[n - 2].kind == "ADV" and not self._sentence.fills[n - 2]
        )
        # "{fee} per person", "{pay} a year"
        for n, _ in self._slots:
            link, unit = (*self._terms[n + 1 : n + 3], "", "")[:2]
            is_rate = link in grammar.singulars and unit in grammar.measures
            yield from [(n, n + 2)] * (is_rate or link in grammar.measures & grammar.prepositions)
        # "Its {year} price of {price}"; and "from a profit of {before}", whose noun serves no other fact
        for n, slot in self._slots if self._parse else ():
            noun = self._governor(n)
            own = noun < n and self._parse[noun].kind == "NOUN" and not self._sentence.fills[noun]
            governed = own and self._parse[self._parse[noun].head].kind == "ADP"
            sole = governed and all(at >= n or noun not in ancestors(self._parse, at) for at in self._starts)
            if own and (sole or names_field(self._terms[noun], slot.field)):
                yield noun, n

    def _bare_values(self) -> Iterator[Bond]:
        """The second value has no words of its own in "{n}g of {wax}", nor in "with {top} and {base}"."""
        terms, grammar, sentence = self._terms, self._grammar, self._sentence
        for (n, one), (m, other) in pairwise(self._slots) if sentence.example.row.marks is None else ():
            if one.entities or other.entities or one.many or other.many:
                continue
            figure, second = (as_number(sentence.example.facts[sentence.fills[at][0]].value) for at in (n, m))
            if (
                figure is not None
                and m - n > 2
                and terms[n + 1].isalpha()
                and terms[n + 2] in grammar.partitives
            ):
                yield from [(n, m)] * all(
                    t.isalpha() and t not in grammar.small_words for t in terms[n + 3 : m]
                )
            elif figure is None and second is None and m == n + 2 and terms[n + 1] in grammar.conjunctions:
                ends = terms[m + 1] in grammar.small_words or not terms[m + 1][0].isalnum()
                yield from [(n, m)] * (ends and one.field != other.field)

    def _named_object(self, verb: int, fact: int) -> int:
        """In "has joined {club} for {fee}" the verb is the club's, though no text has it without the fee."""
        parse, facts, fills = self._parse, self._sentence.example.facts, self._sentence.fills
        if not parse or parse[verb].kind != "VERB" or parse[parse[fact].head].kind != "ADP":
            return fact
        objects = (
            n
            for n, slot in self._slots
            if verb == parse[n].head < n < fact and parse[n].role in self._grammar.object_roles
            if not (slot.entities or slot.derive or slot.field == self._topic)
            and facts[fills[n][0]].value[0].isupper()
        )
        return next(objects, fact)

    def _pairs(self) -> Iterator[Bond]:
        """ "By {ayes} votes" is a margin, unless "to {noes}" follows."""
        facts, fills = self._sentence.example.facts, self._sentence.fills
        figures = [
            n
            for n, slot in self._slots
            if not (slot.derive or slot.entities or self._terms[n - 1] in self._grammar.level_since)
            and as_number(facts[fills[n][0]].value) is not None
        ]
        yield from (pair for pair in pairwise(figures) if side_by_side(self._terms, *pair, self._grammar))
        # "Ranged from {low}" needs its "to {high}", and "from {station}" the distance before it.
        terms, grammar = self._terms, self._grammar
        for (one, _), (other, _) in pairwise(self._slots):
            near = other - one <= _UNIT_AND_LINK and "," not in terms[one:other]
            spans = terms[one - 1] in grammar.level_since and terms[other - 1] in grammar.arriving
            apart = (
                terms[other - 1] in grammar.level_since and other - one == _UNIT_AND_LINK and one in figures
            )
            yield from [(one, other)] * (near and (spans or (apart and terms[one + 1] in grammar.lengths)))
        # In "{home} {goals}, {away} {conceded}", only their places tell what the figures are.
        names = {n for n, _ in self._slots if facts[fills[n][0]].value[0].isalpha()}
        yield from ((a - 1, b) for a, b in pairwise(figures) if {a - 1, b - 1} <= names and b - a == 3)

    def _entities(self) -> Iterator[Bond]:
        """A triple keeps the subject that follows it. Only the archive's own words turn to another item."""
        facts = [
            (n, slot, self._sentence.example.facts[self._sentence.fills[n][0]]) for n, slot in self._slots
        ]
        for n, slot, fact in facts:
            named = next((m for m, other in self._slots if other.entities[-1:] == slot.entities[:1]), n)
            if fact.link is Link.TRIPLE and named > n:
                yield n, named
        for (before, _, one), (after, _, other) in pairwise(f for f in facts if f[2].link is Link.ITEM):
            joined = not self._grammar.conjunctions.isdisjoint(self._terms[before:after])
            if one.entities != other.entities and one.field != other.field and not joined:
                yield before, after

    def _ranks(self) -> Iterator[Bond]:
        """ "The third dearest" is false without its "in {region}", and so is "ranks {rank}"."""
        terms, prepositions = self._terms, self._grammar.prepositions
        ranks = [n for n, slot in self._slots if not slot.entities and format_of(slot).ordinal]
        for n, node in enumerate(self._parse):
            if n in ranks or (
                node.kind in ("ADJ", "ADV") and terms[n].endswith(tuple(self._grammar.superlatives))
            ):
                scope = self._next_fact(n, n)
                if "," not in terms[n:scope] and not prepositions.isdisjoint(terms[n:scope]):
                    yield n, scope
                if n in ranks and prepositions.isdisjoint(terms[n:]) and terms[0] in prepositions:
                    yield 0, n

    def _times(self) -> Iterator[Bond]:
        terms, parse, grammar, fills = self._terms, self._parse, self._grammar, self._sentence.fills
        # An earlier month dates the figure before it, and a weekday goes with its time.
        for (before, _), (after, slot) in pairwise(self._slots):
            part = isinstance(slot.feature, Call) or (slot.derive and fills[before] == fills[after])
            if part and format_of(slot).date:
                yield before, after
        # "From {before}" needs the word for the change, whichever word the parser hangs it on.
        for n, slot in self._slots if parse else ():
            since = n > 0 and terms[n - 1] in grammar.level_since and is_earlier(slot.field, grammar.earlier)
            if since and terms[parse[n - 1].head] not in grammar.rises | grammar.falls:
                yield 0, n
        # "Before joining in {year}," is true only of its own main clause.
        opening = parse[: terms.index(",")] if terms[0] in grammar.loaded and "," in terms else ()
        if any(node.kind == "VERB" for node in opening):
            yield 0, self._next_fact(root_of(parse), 0)

    def _verbs(self) -> Iterator[Bond]:
        """A verb keeps what completes it."""
        terms, parse = self._terms, self._parse
        claims = [claim for claim in self._template.claims if parse and not claim.says]
        tested = {n for n, _ in self._words if any(claim.start <= n < claim.end for claim in claims)}
        # A verb and a word on it, each with a condition, make one statement: "put {team} in front".
        for n in tested - {parse[at].head for at, _ in self._slots if parse}:
            verb = self._governor(n)
            if verb in tested and parse[verb].kind == "VERB" != parse[n].kind and "," not in terms[verb:n]:
                yield verb, n
        # "Came to {cost}"
        for n, (head, node) in enumerate(pairwise(parse)):
            if node.kind == "ADP" and node.head == n and head.kind == "VERB" and not self._sentence.fills[n]:
                yield n, n + 1
        denials = (n for n, term in enumerate(terms) if parse and n and term in self._grammar.negations)
        yield from (
            (n - 1, n)
            for n in denials
            if parse[n - 1].kind == "AUX" and parse[n - 1].lemma != self._grammar.copula
        )
        # "Is worth {change}% more"
        for n, _ in self._slots if parse else ():
            if (
                n
                and parse[n - 1].kind == "ADJ"
                and not self._sentence.fills[n - 1]
                and n - 1 in ancestors(parse, n)
            ):
                yield n - 1, n
        # What has no licence may still be what the words before it need: "made it 2-0".
        for n in (fault.start for fault in self._sentence.faults if parse and fault.start):
            if parse[n].head < n and terms[n] not in self._grammar.small_words and terms[n - 1].isalpha():
                yield n - 1, n
            # Or what the words after it do: "a short walk from {station}".
            if parse[n].kind == "NOUN" and terms[n + 1 : n + 2] and terms[n + 1] in self._grammar.level_since:
                yield n, n + 1

    def _plurals(self) -> Iterator[Bond]:
        """A plural verb before a single thing needs the next one: "Inside are a {cpu} and a {disk}"."""
        for verb in plural_before_one(self._terms, self._grammar):
            if self._starts[0] > verb and self._starts[1:]:
                yield verb, self._starts[1]
        for (n, slot), (second, later) in product(self._slots, self._slots) if self._parse else ():
            verb, subject = self._parse[n].head, self._parse[n].role in self._grammar.subject_roles
            inverted = subject and verb < n < second and "Number=Plur" in self._parse[verb].form
            if inverted and slot.field == later.field and not slot.many:
                yield verb, second
                return

    def _brackets(self) -> Iterator[Bond]:
        opened: list[tuple[int, str]] = []
        for n, text in enumerate(self._terms):
            if opened and text in _CLOSING[opened[-1][1]]:
                yield opened.pop()[0], n
            elif text in _CLOSING:
                opened.append((n, text))
        yield from ((n, len(self._terms)) for n, _ in opened)

    def _misreadings(self) -> Iterator[Bond]:
        """Where the parser has plainly lost its way, the words stay as they were written."""
        parse, fills, grammar = self._parse, self._sentence.fills, self._grammar
        if is_list_of_clauses(self._terms, parse, grammar):
            yield 0, len(parse) - 2
        for n, node in enumerate(parse):
            head = parse[node.head]
            # An auxiliary with no verb, or a verb with no role.
            if node.role == "aux" and fills[node.head]:
                # "To {purpose}" is no slip: its value is the verb.
                yield (n, node.head) if node.kind == "PART" else (0, len(parse) - 2)
            if node.role == "dep" and node.kind == "VERB":
                yield 0, len(parse) - 2
            # A subject or an apposition straight after a value, with no mark or word between.
            subject = fills[n] and node.role in grammar.subject_roles
            apposed = (
                self._terms[n] in grammar.articles and node.head > n and head.role in grammar.apposition_roles
            )
            # "A {n}-bedroom {kind}", with the noun hung on its own modifier.
            if n > 1 and fills[n] and self._terms[n - 2] == "-" and n - 3 <= node.head < n:
                yield n - 1, n
            if n and fills[n - 1] and (subject or (apposed and parse[head.head].kind != "VERB")):
                yield n - 1, n

    def _governor(self, n: int) -> int:
        """The word that a token hangs on, past any preposition."""
        head = self._parse[n].head
        return self._parse[head].head if self._parse[head].kind == "ADP" else head

    def _next_fact(self, n: int, otherwise: int) -> int:
        return next((start for start in self._starts if start > n), otherwise)


def _is_relation(token: object) -> bool:
    return isinstance(token, Slot) and len(token.entities) == 2 and token.entities[0][0] == "="
