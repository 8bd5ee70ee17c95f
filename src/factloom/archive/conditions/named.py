"""Learn which fields the archive says by their names, and how the words around a name tell the value."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from factloom.archive.conditions.evidence import LEAK, PURE, leak
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import OneOf
from factloom.core.facts import Link
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import akin, pieces
from factloom.model.lexicon import Wording
from factloom.proof.claims.named import Names, facts_named, listings
from factloom.proof.sentences import Document

# In this many texts, so that one writer's list does not decide it.
_LEAST = 3
# Another word is a name too if it names this share of the field's rows that no name has yet.
_FURTHER = 0.1
# A grade says a value if this share of the value's mentions have it, and is not wrong for one that makes up
# this share of its own uses.
_SAYS, _LOOSELY = 0.2, 0.1


def learn_named(
    documents: Sequence[Document], columns: Mapping[str, Column], grammar: Grammar
) -> Iterator[Wording]:
    """Yes/no fields that texts list together; and each family of unprinted fields that they name."""
    unprinted = [c for c in columns.values() if not c.spelled and c.link is Link.NONE and not c.listed]
    texts: defaultdict[str, set[int]] = defaultdict(set)
    for n, document in enumerate(documents):
        for term in (term for sentence in document for term in sentence.template.terms):
            texts[term].add(n)
    flags = [column for column in unprinted if column.closed and column.values.keys() <= {YES, NO}]
    families: dict[str, list[Column]] = {}
    for column in sorted(unprinted, key=lambda column: -column.values.total()):
        families.setdefault(column.family, []).append(column)
    names: dict[str, Sequence[str]] = {}
    for head, *rest in families.values():
        if head.closed and head not in flags and any(column.closed for column in rest):
            names[pieces(head.field)[0]] = (head.field, *sorted(column.field for column in rest))
    names |= _other_names(documents, names, texts, grammar)
    names = {word: fields for word, fields in names.items() if len(texts[word]) >= _LEAST}
    for word, fields in names.items():
        yield Wording(word, "name", len(texts[word]), fields[0], loosely=tuple(sorted(fields)))
    yield from _grades(documents, names, grammar)
    for word, field in _listed_flags(documents, flags, grammar):
        yield Wording(word, "name", len(texts[word]), field)


def flag_names(
    documents: Sequence[Document], columns: Mapping[str, Column], known: Sequence[Wording], grammar: Grammar
) -> Iterator[Wording]:
    """The name of each yes/no field whose yes has no wording. No test shows what is in every text.

    After a preposition a name may say nothing itself: "in stock", "out of stock".
    """
    worded = {w.field for w in known if w.kind == "name" or YES in w.values}
    # A word that only keeps another field company is still free to name its own.
    taken = {w.words for w in known if w.kind != "cue" or akin(w.words, w.field)} | grammar.small_words
    pairs = ({pair for s in d for pair in pairwise(("", *s.template.terms))} for d in documents)
    texts = Counter(word for own in pairs for word in {b for a, b in own if a not in grammar.prepositions})
    for field, column in columns.items():
        if column.link is Link.NONE and column.values.keys() == {YES, NO} and field not in worded:
            own = [word for word in pieces(field) if word not in grammar.small_words]
            if not own or own[0] in taken or column.values[YES] < _LEAST:
                continue
            sure = _texts_for_yes(own, field, documents, grammar)
            if 2 * (count := max(sure, texts[own[0]] * (not own[1:]))) >= column.values[YES]:
                yield Wording(own[0], "cue", count, field)


def _texts_for_yes(name: Sequence[str], field: str, documents: Sequence[Document], grammar: Grammar) -> int:
    """How many sentences have a name's first word. None count unless some have the rest of it too, and
    every one that has it undenied is of a yes."""
    having = [s for document in documents for s in document if name[0] in s.template.terms]
    undenied = (s for s in having if grammar.negations.isdisjoint(s.template.terms))
    whole = sum({*name}.issubset(s.template.terms) for s in having)
    return len(having) * (
        whole >= _LEAST and all(OneOf(field, (YES,)).holds(s.example.facts) for s in undenied)
    )


def _other_names(
    documents: Sequence[Document], names: Names, texts: Mapping[str, set[int]], grammar: Grammar
) -> Names:
    """Words that start as a name does, or follow the same words: "a chance of showers", for rain."""
    small, found = grammar.function_words, dict[str, Sequence[str]]()
    sentences = (sentence.template.terms for document in documents for sentence in document) if names else ()
    pairs = Counter(pair for terms in sentences for pair in pairwise(t for t in terms if t not in small))
    leads = Counter(a for a, b in pairs.elements() if b in names and a.isalpha())
    following = {b for a, b in pairs if leads[a] > _SAYS * leads.total() and a not in names and b.isalpha()}
    for name, fields in names.items():
        rows = {n for n, document in enumerate(documents) if facts_named(document[0], fields)}
        left, words = rows - texts.get(name, set()), following | {w for w in texts if w.startswith(name)}
        for word in sorted(words - names.keys(), key=lambda word: (-len(left & texts[word]), word)):
            own = texts[word]
            faithful = leak(len(own & rows), len(own), len(rows), len(documents)) <= LEAK
            if faithful and len(own & rows) >= PURE * len(own) and len(left & own) > _FURTHER * len(rows):
                found.setdefault(word, fields)
                left -= own
    return found


def _grades(documents: Sequence[Document], names: Names, grammar: Grammar) -> Iterator[Wording]:
    """All families are counted together, since "likely" means the same of snow as of rain."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in documents if names else ():
        seen: set[int] = set()
        for sentence in document:
            facts, terms = sentence.example.facts, sentence.template.terms
            for listing in listings(terms, names, grammar):
                for member in listing.members:
                    # A later mention tells something else: how much, or what comes next.
                    for n in {*facts_named(sentence, names.get(terms[member.start], ()))[:1]} - seen:
                        uses[listing.grade][facts[n].key] += 1
                        seen.add(n)
    mentions = sum(uses.values(), Counter[str]())
    for field in sorted({fields[0] for fields in names.values()}):
        for grade, own in sorted(uses.items()):
            values = sorted(key for key, count in own.items() if count >= max(_LEAST, _SAYS * mentions[key]))
            loosely = (key for key in sorted(own.keys() - values) if own[key] >= _LOOSELY * own.total())
            if values:
                when = str(OneOf(field, tuple(values)))
                yield Wording(grade, "grade", own.total(), field, when, loosely=tuple(loosely))


def _listed_flags(
    documents: Sequence[Document], flags: Sequence[Column], grammar: Grammar
) -> Iterator[tuple[str, str]]:
    shared = Counter(piece for column in flags for piece in pieces(column.field))
    own = {
        p: c.field for c in flags for p in pieces(c.field) if shared[p] == 1 and p not in grammar.small_words
    }
    listed: Counter[str] = Counter()
    for terms in (sentence.template.terms for document in documents for sentence in document) if own else ():
        bare = [term for term in terms if term != "," and term not in grammar.conjunctions | grammar.articles]
        pairs = ((a, b) for a, b in pairwise(bare) if a in own and b in own and own[a] != own[b])
        listed.update({word for pair in pairs for word in pair})
    return ((word, own[word]) for word, n in sorted(listed.items()) if n >= _LEAST)
