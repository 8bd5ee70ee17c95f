"""Where to cut a sentence, so that each phrase holds a fact and all the words that depend on it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from factloom.archive.attribution import Attribution, content_words
from factloom.archive.house_style import STOPS
from factloom.archive.syntax.parses import Parse, plural_before_one, root_of
from factloom.core.conditions import Call
from factloom.core.facts import NAME, Link
from factloom.core.templates import Slot
from factloom.languages import Grammar
from factloom.proof.claims.stems import dates_field, is_earlier, names_field
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

Anchor = tuple[int, int, str]
# Two tokens that no cut may part.
Bond = tuple[int, int]

_CLOSING = {"(": (")",), '"': ('"',), "“": ("”",), "„": ("“", "”", '"'), "«": ("»",), "»": ("«",)}


def phrase_bounds(sentence: Sentence, attribution: Attribution, topic: str, grammar: Grammar) -> list[range]:
    """The phrases in order. The last is the full stop, and is empty if there is none."""
    found = sentence.template.anchors
    terms = sentence.template.terms
    end = len(terms) - (terms[-1] in STOPS and found[-1][1] < len(terms))
    words = content_words(sentence, grammar)
    barred = _barred(sentence, found, words, attribution, grammar)
    # A value straight before the topic's name is a title, and part of how it is called.
    barred |= {
        right[0] for left, right in pairwise(found) if left[1] == right[0] and right[2] == topic != NAME
    }
    for n in (n for n, term in enumerate(terms) if term in grammar.pairing):
        second = [start for start, *_ in found if start > n][1:2]
        barred.update(range(n, max(second, default=n) + 1))
    cuts = [0]
    for left, right in pairwise(found):
        places = [n for n in range(left[1], right[0] + 1) if n not in barred]
        if places:
            cut = min(places, key=lambda n: _cost(sentence, n, left, right, attribution, grammar))
            if _stands_alone(sentence, range(cuts[-1], cut), words, grammar):
                cuts.append(cut)
    if len(cuts) > 1 and not _stands_alone(sentence, range(cuts[-1], end), words, grammar):
        cuts.pop()
    return [range(a, b) for a, b in pairwise((*cuts, end, len(terms)))]


def _stands_alone(sentence: Sentence, phrase: range, words: list[tuple[int, str]], grammar: Grammar) -> bool:
    """A phrase must say a fact, or be a subject and nothing more."""
    slots = [(n, slot) for n, slot in sentence.template.slots() if n in phrase]
    if any(claim.says and claim.start in phrase for claim in sentence.template.claims):
        return True
    if any(not slot.derive and slot.field != NAME for _, slot in slots):
        return True
    if (
        len(slots) != 1
        or any(n in phrase for n, _ in words)
        or (slots[0][1].derive and not slots[0][1].refers)
    ):
        return False
    if sentence.syntax is None:
        return phrase.start == 0
    return sentence.syntax[slots[0][0]].role in grammar.subject_roles


def _barred(
    sentence: Sentence,
    found: Sequence[Anchor],
    words: list[tuple[int, str]],
    attribution: Attribution,
    grammar: Grammar,
) -> set[int]:
    """The places where a cut would part things that are only true, or only make sense, together."""
    template, facts = sentence.template, sentence.example.facts
    barred = {n for n, token in enumerate(template.tokens) if token.glued and template.terms[n] not in ",;:"}
    bonds = [(claim.start, claim.end - 1) for claim in template.claims]
    slots = list(template.slots())
    for claim, about in zip(template.claims, sentence.about, strict=True):
        # Conditions are held against the row, so their words need only the fact that they are about.
        own = [n for n, _ in slots if about in sentence.fills[n] and not claim.says]
        bonds += [(claim.start, min(own, key=lambda n: abs(n - claim.start)))] if own else []
    for n, slot in slots:
        if facts[sentence.fills[n][0]].link is Link.TRIPLE:
            named = [m for m, other in slots if other.entities[-1:] == slot.entities[:1]]
            bonds += [(n, named[0])] if named and named[0] > n else []
    for n, word in words:
        bonds += [(n, at) for at, _, field in found if dates_field(word, field, grammar.earlier)][:1]
        start, _, field = max(found, key=lambda a: (attribution.rate(word, a[2]), -abs(a[0] - n)))
        others = (attribution.rate(word, other) for *_, other in found if other != field)
        if attribution.rate(word, field) > 8 * max(others, default=0) and (
            attribution.loyalty(word, field) > 0.6 or _is_relation(template.tokens[start])
        ):
            bonds.append((n, start))
    # A verb and a word that hangs on it, each with a condition, make one statement: "put {team} in front".
    tested = {
        n for claim in template.claims if not claim.says for n, _ in words if claim.start <= n < claim.end
    }
    for n in sorted(tested) if (parse := sentence.syntax or ()) else ():
        verb = parse[parse[n].head].head if parse[parse[n].head].kind == "ADP" else parse[n].head
        counted = any(parse[at].head == n for at, _ in slots)
        if (
            verb in tested
            and parse[verb].kind == "VERB"
            and not counted
            and "," not in template.terms[verb:n]
        ):
            bonds += [(verb, n)] * (parse[n].kind != "VERB")
    # What has no licence may still be what the words before it need: "made it 2-0".
    for n in (fault.start for fault in sentence.faults if parse and fault.start):
        led = template.terms[n] in grammar.small_words or not template.terms[n - 1].isalpha()
        bonds += [(n - 1, n)] * (parse[n].head < n and not led)
    # In "not on Linux or Mac", the second name takes its sense from the words before the first.
    worded = [claim for claim in template.claims if claim.says]
    for left, right in pairwise(worded):
        bare = right.end - right.start == 1 and names_field(template.terms[right.start], right.field)
        shared = any(right.field in condition.fields for condition in left.conditions[1:])
        bonds += [(left.start, right.start)] * (bare or shared)
    # Only the archive's own phrase can turn from one item to the next: "led with {units}, ahead of {name}".
    items = [
        (n, facts[sentence.fills[n][0]]) for n, _ in slots if facts[sentence.fills[n][0]].link is Link.ITEM
    ]
    for (before, one), (after, other) in pairwise(items):
        listed = one.field == other.field or not grammar.conjunctions.isdisjoint(template.terms[before:after])
        bonds += [(before, after)] * (one.entities != other.entities and not listed)
    # "The third dearest" is false without its "in {region}", and so is "ranks {rank}".
    ranks = [n for n, slot in slots if not slot.entities and format_of(slot).ordinal]
    for n, node in enumerate(sentence.syntax or ()):
        if n in ranks or (
            node.kind in ("ADJ", "ADV") and template.terms[n].endswith(tuple(grammar.superlatives))
        ):
            scope = next((start for start, *_ in found if start > n), n)
            between = template.terms[n:scope]
            bonds += [(n, scope)] * ("," not in between and not grammar.prepositions.isdisjoint(between))
            if (
                n in ranks
                and grammar.prepositions.isdisjoint(template.terms[n:])
                and template.terms[0] in grammar.prepositions
            ):
                bonds.append((0, n))
    for verb in plural_before_one(template.terms, grammar):
        following = [start for start, *_ in found if start > verb]
        bonds += [(verb, second) for second in following[1:2] if following[:1] == [found[0][0]]]
    # Two values with nothing between make one noun phrase, if the parser takes the second for a subject.
    for (before, _), (after, _) in pairwise(slots) if parse else ():
        bonds += [(before, after)] * (after == before + 1 and parse[after].role in grammar.subject_roles)
    # A plural verb before a single name needs the next one: "Es folgen {party} und {party}".
    for (n, slot), (second, later) in product(slots, slots) if parse else ():
        verb = parse[n].head
        inverted = (
            verb < n < second and parse[n].role in grammar.subject_roles and "Number=Plur" in parse[verb].form
        )
        if inverted and slot.field == later.field and not slot.many:
            bonds.append((verb, second))
            break
    bonds += _by_parse(sentence, parse, found, grammar)
    # An earlier month dates the figure before it, and a weekday goes with its time: "at {time} {=weekday}".
    for (before, _), (after, slot) in pairwise(slots):
        part = isinstance(slot.feature, Call) or (
            slot.derive and sentence.fills[before] == sentence.fills[after]
        )
        bonds += [(before, after)] * bool(format_of(slot).date and part)
    # A figure keeps its unit: "per cent", "per share".
    per = grammar.measures & grammar.prepositions
    bonds += [(n, n + 2) for n, _ in slots if not per.isdisjoint(template.terms[n + 1 : n + 2])]
    # A noun that follows a value with no mark or word between belongs to some verb, whatever the parse says.
    for n, node in enumerate(parse):
        if n and sentence.fills[n - 1] and template.terms[n] in grammar.articles and node.head > n:
            noun = parse[node.head]
            bonds += [(n - 1, n)] * (
                noun.role in grammar.apposition_roles and parse[noun.head].kind != "VERB"
            )
    opened: list[tuple[int, str]] = []
    for n, text in enumerate(template.terms):
        if opened and text in _CLOSING[opened[-1][1]]:
            bonds.append((opened.pop()[0], n))
        elif text in _CLOSING:
            opened.append((n, text))
    bonds += [(n, len(template.terms)) for n, _ in opened]
    return barred | {n for bond in bonds for n in range(min(bond) + 1, max(bond) + 1)}


def _by_parse(sentence: Sentence, parse: Parse, found: Sequence[Anchor], grammar: Grammar) -> Iterator[Bond]:
    terms = sentence.template.terms
    for n, node in enumerate(parse):
        head = parse[node.head]
        # The noun that names a figure goes with it: "its {year} price of {price}".
        slot, noun = sentence.template.tokens[n], head.head if head.kind == "ADP" else node.head
        if (
            isinstance(slot, Slot)
            and noun < n
            and parse[noun].kind == "NOUN"
            and names_field(terms[noun], slot.field)
        ):
            yield from [(noun, n)] * (not sentence.fills[noun])
        # "From {before}" needs the word for the change, whichever word the parser hangs it on.
        earlier = isinstance(slot, Slot) and is_earlier(slot.field, grammar.earlier)
        since = earlier and n > 0 and terms[n - 1] in grammar.level_since
        if since and terms[parse[n - 1].head] not in grammar.rises | grammar.falls:
            yield 0, n
        # A verb with no object waits for its preposition: "came to {cost}".
        if node.kind == "ADP" and node.head == n - 1 and head.kind == "VERB" and not sentence.fills[n - 1]:
            yield n - 1, n
        # An auxiliary with no verb, or a verb with no role, shows that the parser has lost its way.
        if (node.role == "aux" and sentence.fills[node.head]) or (node.role == "dep" and node.kind == "VERB"):
            yield 0, len(terms) - 2
    # "Before joining in {year}," is true only of its own main clause.
    if (
        parse
        and terms[0] in grammar.loaded
        and "," in terms
        and any(node.kind == "VERB" for node in parse[: terms.index(",")])
    ):
        yield 0, next((start for start, *_ in found if start > root_of(parse)), 0)


def _is_relation(token: object) -> bool:
    return isinstance(token, Slot) and len(token.entities) == 2 and token.entities[0][0] == "="


def _cost(
    sentence: Sentence, cut: int, left: Anchor, right: Anchor, attribution: Attribution, grammar: Grammar
) -> float:
    """With a parse, the arcs that the cut breaks. Without, how far it parts words from their fields."""
    terms = sentence.template.terms
    after_mark = terms[cut - 1] in ",;:("
    if parse := sentence.syntax:
        weak = grammar.coordinator_roles
        arcs = (n for n, node in enumerate(parse) if node.kind != "PUNCT" and node.role not in weak)
        broken = sum((n < cut) != (parse[n].head < cut) for n in arcs) + (
            terms[cut - 1] in grammar.conjunctions
        )
        # Between equals, "{eps} a share | on sales of" leaves the unit with its figure.
        unit = (
            cut == left[1] and parse[cut].kind in ("DET", "NOUN") and parse[cut - 1].kind in ("NUM", "NOUN")
        )
        return broken + unit / 2
    stays = sum(attribution.loyalty(terms[n], left[2]) for n in range(left[1], cut))
    goes = sum(attribution.loyalty(terms[n], right[2]) for n in range(cut, right[0]))
    marks = sum(terms[n] == "," or terms[n] in grammar.conjunctions for n in range(left[1], cut))
    return 2 * marks + after_mark + (terms[cut - 1] in grammar.function_words) - stays - goes
