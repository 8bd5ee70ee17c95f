"""The archive's own mistakes: fragments, run-ons, lone quotes, false agreement and slips of the pen."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from factloom.archive.syntax.parses import (
    Parse,
    ancestors,
    is_clause,
    is_list_of_clauses,
    root_of,
    single_subjects,
)
from factloom.core.templates import Slot, Word
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import RARE
from factloom.proof.sentences import Fault, Sentence

BROKEN = "not a whole sentence"

# A word seen this often, and this seldom before a new neighbour, has shown how it is used.
_WELL_KNOWN, _NOVELTY = 50, 0.03
_TERSE = 0.5
# A sentence that stands in so many texts, and in this share of those with its fields, is no slip.
_FORMULA, _FORMULA_SHARE = 4, 0.1
_SYMBOLS = frozenset("@#*^~=<>_|\\")
_PAIRED = (("(", ")"), ("[", "]"))


class MistakeFinder:
    def __init__(self, documents: list[list[Sentence]], grammar: Grammar) -> None:
        self._grammar = grammar
        sentences = [sentence for document in documents for sentence in document]
        self._pairs = Counter(pair for sentence in sentences for pair in pairwise(sentence.template.terms))
        self._uses = uses = Counter[str]()
        novel: Counter[str] = Counter()
        for (first, _), count in self._pairs.items():
            uses[first] += count
            novel[first] += count == 1
        self._settled = {word for word, n in uses.items() if n >= _WELL_KNOWN and novel[word] <= _NOVELTY * n}
        self._numbers = Counter(
            (slot.field, plural) for s in sentences for _, slot, plural in self._subjects(s)
        )
        self._articles = Counter((place, has) for s in sentences for _, place, has in self._places(s))
        self._formulas = _formulas(sentences)
        whole = Counter(
            (field, is_clause(s.syntax, grammar)) for s in sentences if s.syntax for field in s.template.says
        )
        # "Width: 40 cm." is no slip where that is how the archive gives a width.
        self._stray = max(_WELL_KNOWN / 10, sum(map(len, documents)) / _WELL_KNOWN)
        self._terse = {
            field for field, _ in whole if whole[field, False] > max(2, _TERSE * whole[field, True])
        }

    def find(self, sentence: Sentence) -> Iterator[Fault]:
        if self._is_broken(sentence):
            yield Fault(0, len(sentence.spans), BROKEN)
        for n, slot, plural in self._subjects(sentence):
            # The verb agrees with this one value, not with what the field mostly holds.
            if plural and self._numbers[slot.field, True] <= self._numbers[slot.field, False]:
                yield Fault(n, n + 1, RARE)
        slips = (*self._plural_copulas(sentence), *self._plural_modifiers(sentence), *self._clipped(sentence))
        yield from (Fault(n, n + 1, RARE) for n in slips)
        tokens, terms = sentence.template.tokens, sentence.template.terms
        for n, pair in enumerate(pairwise(terms), 1):
            small = isinstance(tokens[n], Word) and pair[1] in self._grammar.function_words
            doubled = small and pair[0] == pair[1] and self._pairs[pair] < _NOVELTY * self._uses[pair[0]]
            novel = small and pair[0].isalpha() and pair[0] in self._settled and self._pairs[pair] == 1
            stray = terms[n] in _SYMBOLS and self._uses[terms[n]] < self._stray
            if doubled or novel or stray:
                yield Fault(n, n + 1, RARE)

    def _subjects(self, sentence: Sentence) -> Iterator[tuple[int, Slot, bool]]:
        """The verb of each single value that is a subject, unless a condition already decides that verb."""
        claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        slots = dict(sentence.template.slots())
        found = single_subjects(sentence, self._grammar)
        return ((verb, slots[at], plural) for at, verb, plural in found if verb not in claimed)

    def _plural_copulas(self, sentence: Sentence) -> Iterator[int]:
        """ "The editors are {editor}" was said of several, and the slot takes one."""
        parse, grammar = sentence.syntax or (), self._grammar
        for n, slot in sentence.template.slots() if parse else ():
            verb = parse[n].head
            plural = (
                parse[verb].lemma == grammar.copula and sentence.template.terms[verb] in grammar.plural_verbs
            )
            if (
                plural
                and not slot.many
                and all(node.head != n or node.role not in grammar.conjunct_roles for node in parse)
                and parse[n].role in self._grammar.predicate_roles
                and n == verb + 1
                and as_number(sentence.example.facts[sentence.fills[n][0]].value) is None
            ):
                yield verb

    def _plural_modifiers(self, sentence: Sentence) -> Iterator[int]:
        """ "Dogs friendly", where more writers have "dog friendly"."""
        parse, terms = sentence.syntax or (), sentence.template.terms
        for n in (n for n, node in enumerate(parse[:-2]) if node.kind == "NOUN" and node.lemma != terms[n]):
            after = n + 1 + (terms[n + 1] == "-")
            counted = n and (sentence.fills[n - 1] or parse[n - 1].kind == "NUM")
            if parse[after].kind == "ADJ" and not (counted or sentence.fills[n] or sentence.fills[after]):
                yield from [n] * (
                    self._pairs[parse[n].lemma, terms[after]] > self._pairs[terms[n], terms[after]]
                )

    def _clipped(self, sentence: Sentence) -> Iterator[int]:
        """ "In harbour", where more writers put an article before that value."""
        for at, place, has_article in self._places(sentence):
            if not has_article and self._articles[place, True] > max(_FORMULA, self._articles[place, False]):
                yield at

    def _places(self, sentence: Sentence) -> Iterator[tuple[int, tuple[str, str], bool]]:
        """Each common noun of the row's that a preposition brings in, and whether it has an article."""
        terms, grammar = ("", "", *sentence.template.terms), self._grammar
        for at, slot in sentence.template.slots():
            value = sentence.example.facts[sentence.fills[at][0]].value
            has_article = terms[at + 1] in grammar.articles
            lead, common = terms[at + 1 - has_article], value.islower() and value[0].isalpha()
            if lead in grammar.prepositions and common and not (slot.many or slot.format):
                yield at, (lead, value), has_article

    def _is_broken(self, sentence: Sentence) -> bool:
        marks = Counter(token.text for token in sentence.template.tokens if isinstance(token, Word))
        if marks['"'] % 2 or any(marks[left] != marks[right] for left, right in _PAIRED):
            return True
        if sentence.template.terms[-3:].count(".") == 2 and sentence.template.terms[-2] == ".":
            return True
        if marks["'"] % 2 and sentence.template.terms[-2:][0] == "'":
            return True
        # Someone has read a marked text, and a parser is easily misled where a value is the verb.
        # A headline or a bullet need be no clause.
        if sentence.syntax is None or sentence.example.row.marks or sentence.line:
            return False
        root, terms = root_of(sentence.syntax), sentence.template.terms
        if root == len(terms) - 2 and terms[root] in self._grammar.function_words:
            return True  # "This one does." needs the question before it.
        # "No dogs."
        denies = terms[0] in self._grammar.negations and any(
            claim.says and (claim.start, claim.end) == (0, len(terms) - 1)
            for claim in sentence.template.claims
        )
        if terms in self._formulas or (denies and len(terms) > 2):
            return False
        if not is_clause(sentence.syntax, self._grammar):
            return self._terse.isdisjoint(sentence.template.says)
        listed = is_list_of_clauses(sentence.template.terms, sentence.syntax, self._grammar)
        return not listed and self._runs_on(sentence, sentence.syntax)

    def _runs_on(self, sentence: Sentence, parse: Parse) -> bool:
        """Whether two clauses, each with its subject, stand side by side with no word to join them."""
        grammar, terms, root = self._grammar, sentence.template.terms, root_of(parse)
        subjects = {node.head: n for n, node in enumerate(parse) if node.role in grammar.subject_roles}
        for verb in subjects.keys() - {root} if grammar.introducer_roles else ():
            under = [n for n in range(len(parse)) if verb in ancestors(parse, n) and parse[n].kind != "PUNCT"]
            lead = range(max(0, min(under, default=verb) - 2), subjects[verb] + 1)
            if any(parse[n].role in grammar.introducer_roles or terms[n] in grammar.relatives for n in lead):
                continue
            if parse[verb].role in grammar.conjunct_roles:
                return True
            if verb < root and parse[verb].role in grammar.reported_roles:
                # "…, the company said" ends with its verb.
                return any(node.head == root and node.kind != "PUNCT" for node in parse[root + 1 :])
            if under and terms[under[0] - 1] == "," and any(parse[n].finite for n in under if n <= verb):
                return True
        return False


def _formulas(sentences: list[Sentence]) -> set[tuple[str, ...]]:
    """The house's own ways to say its facts, whatever a parser makes of them: "Street parking only."."""
    mentions = Counter(field for sentence in sentences for field in sentence.template.says)
    uses = Counter((sentence.template.terms, sentence.template.says) for sentence in sentences)
    return {
        terms
        for (terms, says), count in uses.items()
        if says and count >= max(_FORMULA, _FORMULA_SHARE * min(map(mentions.__getitem__, says)))
    }
