"""What an archive's texts are about, and which fields they talk about in words of their own."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Literal

from factloom.archive.kinds import kind_of
from factloom.core.facts import NAME, Fact, Link, Schema
from factloom.core.templates import Word
from factloom.core.values import NO, as_number
from factloom.languages import Grammar, Language
from factloom.languages.plain import phrase_book
from factloom.languages.stems import names_field, pieces
from factloom.proof.sentences import Example, Sentence
from factloom.proof.values.matches import is_flag, spread

_PARAPHRASED, _SHORT = 2, 4
_SAMPLE = 2000
_TERM = re.compile(r"[^\W\d_]{3,}|\d+(?:[.,]\d+)*")
# Enough of a word to tell it, and little enough that "Hoody" is "Hoodie".
_STEM = 4
# A field called a name may have few values if nearly every text opens with it; but more than Mr, Ms and Dr.
_NEARLY_ALL, _TITLES = 0.9, 5
# Standard deviations above what unrelated rows and texts share.
_BEYOND_CHANCE = 3.0


def find_topic(documents: list[list[Sentence]], schema: Schema, language: Language) -> str:
    """The field of names that most texts name first; or else one that is called a name and varies."""
    openings = [document[0] for document in documents if document]
    if any(fact.field == NAME for sentence in openings[:50] for fact in sentence.example.facts):
        return NAME
    first: Counter[str] = Counter()
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in openings:
        facts = sentence.example.facts
        for fact in filter(_may_name, facts):
            values[fact.field][fact.value] += 1
        named = (facts[sentence.fills[at][0]] for at in _first_named(sentence, language.grammar))
        first.update(fact.field for fact in named if _may_name(fact))
    opened = Counter(field for sentence in openings for field in {*sentence.template.says})
    book = phrase_book(language.code)
    names = [field for field in values if kind_of(field, values[field], schema, book) == "name"]
    called = [
        field
        for field in names
        if "." not in field
        and book.names_a("subject", field)
        and 2 * values[field].total() > len(openings)
        and len(values[field])
        > (_TITLES if opened[field] > _NEARLY_ALL * len(openings) else min(12, len(openings) / 2))
    ]
    for field, count in first.most_common(1):
        regular = book.names_a("regular", field) and len(values[field]) > 1
        varied = field in names and (regular or len(values[field]) > min(12, count / 2))
        # Listings may open with their town, and are still about their address.
        outdone = any(len(values[other]) > 2 * len(values[field]) for other in called)
        outdone |= regular and field not in called and any(opened[other] >= opened[field] for other in called)
        # A buyer whom some openings leave for later is only a party to the sale of the address.
        outdone |= any(opened[other] > _NEARLY_ALL * len(openings) > opened[field] for other in called)
        # Texts that open with a speaker and go on with "it" are about the talk.
        if book.names_a("person", field) and find_being(documents, field, language) == "thing":
            outdone |= any(other != field for other in called)
        if count >= 0.4 * len(openings) and varied and not outdone:
            return field
    # "In {month} the {fund} rose": what comes first is not always the subject.
    usual = (f for f in names if opened[f] > _NEARLY_ALL * len(openings) and len(values[f]) > _TITLES)
    called = called or [field for field in usual if book.names_a("regular", field)]
    return max(called, key=lambda field: (first[field], len(values[field])), default="")


def _first_named(sentence: Sentence, grammar: Grammar) -> list[int]:
    """Its first slot, unless that only leads up to the subject's name: "{town} {trade} firm {name} has"."""
    parse, slots = sentence.syntax or (), [at for at, _ in sentence.template.slots()]
    if not (slots and parse):
        return slots[:1]
    terms = sentence.template.terms

    def is_nominal(n: int) -> bool:
        return n in slots or parse[n].kind in ("NOUN", "PROPN", "ADJ") or "-" in terms[n - 1 : n + 1]

    run = [*takewhile(is_nominal, range(slots[0], len(parse)))]
    is_subject = any(parse[n].role in grammar.subject_roles for n in run)
    if not (is_subject and slots[1:] and run[-1] in slots):
        return slots[:1]
    titled = run[-1] > slots[1] and run[-2] not in slots
    return run[-1:] if titled or parse[slots[0]].head == slots[1] == run[-1] else slots[:1]


def may_be_a_person(topic: str, language: Language) -> bool:
    """The "she" of a story about a ward is somebody else."""
    book = phrase_book(language.code)
    return not book.names_a("regular", topic) or book.label(topic).words.endswith("name")


def find_being(
    documents: list[list[Sentence]], topic: str, language: Language
) -> Literal["", "person", "thing"]:
    """Whether the texts speak of their subject as a person or as a thing, by how later sentences begin."""
    grammar = language.grammar
    openers = Counter(sentence.template.terms[0] for document in documents for sentence in document[1:])
    personal = sum(openers[word] for word in grammar.gendered)
    neuter = sum(openers[word] for word in (grammar.pronouns | grammar.possessives) - grammar.gendered)
    neuter -= sum(openers[word] for word in grammar.possessives & grammar.plural_possessives)
    # Where things have genders too, a pronoun tells nothing.
    if not phrase_book(language.code).frames.pronoun or max(personal, neuter) < 0.05 * len(documents):
        return ""
    if personal > neuter:
        return "person" if may_be_a_person(topic, language) else ""
    return "thing"


def pronoun_of_a_thing(sentences: Sequence[Sentence], fields: Collection[str], language: Language) -> str:
    """Where things have genders, an archive about one kind of thing has one pronoun: a car is "hij".

    An archive about people may happen to have only men, so no field may be one that a person has.
    """
    grammar, book = language.grammar, phrase_book(language.code)
    used = {term for sentence in sentences for term in sentence.template.terms} & grammar.gendered
    labels = [book.label(field) for field in fields]
    beings = {found.saying.of for label in labels for found in book.sayings(label)}
    named = {sort for sort in ("person", "subject") for label in labels if book.is_a(sort, label.words)}
    # What has a name may be a person, unless another field is one that only a thing has.
    personal = "person" in beings | named or ("subject" in named and "thing" not in beings)
    single = grammar.feminine and len(used) == 1 and used <= grammar.pronouns
    return min(used) if single and not personal else ""


def named_by_tags(examples: Sequence[Example]) -> bool:
    """Whether the fields are tags of markup, such as OUTPERSON_PRP_NOUN, which make no words for a reader."""
    return all(e.row.marks is not None and all(f.field.isupper() for f in e.facts) for e in examples)


def talked_about(documents: Sequence[Sequence[Sentence]]) -> dict[str, float]:
    """For each field, the share of its rows whose texts have any of its values, however they spell it.

    Words that no slot took count only where they go with their own rows more than with other rows.
    """
    sample = spread([document for document in documents if document], _SAMPLE)
    left_over = list(map(_left_over, sample))
    rows: Counter[str] = Counter()
    aligned: Counter[str] = Counter()
    loosely: Counter[str] = Counter()
    by_chance: Counter[str] = Counter()
    for n, document in enumerate(sample):
        facts = document[0].example.facts
        said = {facts[m].field for sentence in document for m in sentence.said}
        terms: dict[str, set[str]] = defaultdict(set)
        for fact in facts:
            if not fact.entities and (fact.value != NO or fact.field in said):
                terms[fact.field] |= _terms(fact.value)
        for field, own in terms.items():
            rows[field] += 1
            if field in said:
                aligned[field] += 1
            else:
                loosely[field] += not own.isdisjoint(left_over[n])
                by_chance[field] += not own.isdisjoint(left_over[n - len(sample) // 2])
    real = {f for f in rows if loosely[f] - by_chance[f] > _BEYOND_CHANCE * math.sqrt(by_chance[f] + 1)}
    shares = {field: (aligned[field] + loosely[field] * (field in real)) / rows[field] for field in rows}
    flags = Counter(fact.field for d in sample for fact in d[0].example.facts if is_flag(fact))
    named = Counter(d[0].example.facts[n].field for d in sample for n in _flags_named(d))
    # Writers have many ways to say a yes or no, and only some of those have its name.
    return shares | {f: max(shares.get(f, 0), _PARAPHRASED * count / flags[f]) for f, count in named.items()}


def _flags_named(document: Sequence[Sentence]) -> Iterator[int]:
    """The yes/no facts of whose names a text has a word, which is in no other field's: "a router"."""
    facts = document[0].example.facts
    if not (flags := [(n, fact) for n, fact in enumerate(facts) if is_flag(fact) and not fact.entities]):
        return
    terms = {term for sentence in document for term in sentence.template.terms if term.isalpha()}
    # Words that it decides give it away by themselves: "out of stock".
    tested = {field for one in document for test in one.template.conditions() for field in test.fields}
    for n, fact in flags:
        others = {piece for other in facts if other.field != fact.field for piece in pieces(other.field)}
        own = [piece for piece in pieces(fact.field) if len(piece) > _SHORT and piece not in others]
        yield from [n] * (fact.field not in tested and not terms.isdisjoint(own))


def loosely_said(document: Sequence[Sentence]) -> set[int]:
    """The row's own facts of which its text has a word or the digits, where no slot took them: "1TB".

    A figure before a field's name gives that field too, in a way of its own: "2.5 baths".
    """
    left_over, facts = _left_over(document), enumerate(document[0].example.facts)
    own = ((n, fact) for n, fact in facts if not fact.entities and not is_flag(fact))
    counted = {b for s in document for a, b in pairwise(s.template.terms) if a[0].isdigit() and b.isalpha()}
    return {
        n
        for n, fact in own
        if not left_over.isdisjoint(_terms(fact.value)) or any(names_field(w, fact.field) for w in counted)
    }.union(_flags_named(document))


def _left_over(document: Sequence[Sentence]) -> set[str]:
    return _terms(" ".join(t.text for s in document for t in s.template.tokens if isinstance(t, Word)))


def told_by_name(documents: list[list[Sentence]], topic: str, language: Language) -> set[str]:
    """The fields that the subject's name mostly gives away, as "Layla Tee" does its category."""
    small = {term for word in language.grammar.small_words for term in _terms(word)}
    rows: Counter[str] = Counter()
    told: Counter[str] = Counter()
    for document in spread([document for document in documents if document], _SAMPLE):
        facts = [fact for fact in document[0].example.facts if not fact.entities]
        name = {term for fact in facts if fact.field == topic for term in _terms(fact.value)} - small
        rows.update({fact.field for fact in facts})
        told.update({fact.field for fact in facts if fact.field != topic and name & _terms(fact.value)})
    return {field for field in told if 2 * told[field] > rows[field]}


def _terms(text: str) -> set[str]:
    """The stems of words, and the digits of figures without their marks or closing zeros: 350k is 350,000."""
    terms = set()
    for term in _TERM.findall(text.casefold()):
        digits = re.sub(r"\D", "", term)
        terms.add(digits.rstrip("0") or digits or term[:_STEM])
    return terms


def _may_name(fact: Fact) -> bool:
    return fact.link in (Link.NONE, Link.INDEX) and as_number(fact.value) is None and fact.path[-1] != "]"
