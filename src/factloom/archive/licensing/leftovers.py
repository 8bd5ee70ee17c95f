"""Find what a sentence says beyond its row: the words that no slot or condition accounts for.

A word may stay if it is part of how the archive says one of the sentence's fields. The bar depends
on where it stands. Words on the way from the verb to a fact ("serves … food") carry that fact, and
need only be usual for it. Words off that way add something of their own, and must be the field's
habit. A clause or sentence with no fact at all stays only if nearly every text has it.
"""

import math
import re
from collections import Counter

from factloom.archive.house_style import Manner
from factloom.archive.licensing.attribution import Anchors, Ties, anchors, content_words
from factloom.archive.syntax.parses import ancestors
from factloom.core.facts import NAME
from factloom.core.templates import Word
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, OPINION
from factloom.proof.sentences import Fault, Sentence

NEGATION = "a denial that no field supports"
UNGROUNDED = "a link to another statement, which a new text may lack"
UNTIED = "wording that no field accounts for"

HOUSE_STYLE = 0.8
_HABIT = 0.25
_BESIDE = 0.04
# With no parse, how many tokens from a fact a word may stand and still lead up to it.
_REACH = 5
# A field with so few sentences cannot be asked to repeat its wording.
_RARE_FIELD = 10
_NAME_PARTS = re.compile(r"[A-ZÀ-Þ]?[a-zß-ÿ]+|[A-ZÀ-Þ]+(?![a-z])|\d+[a-z]*|[^\W\d_]+")


class Leftovers:
    def __init__(
        self, documents: list[list[Sentence]], language: Language, manner: Manner, topic: str
    ) -> None:
        self._grammar, self._manner, self._topic = language.grammar, manner, topic
        self.ties = Ties((sentence for document in documents for sentence in document), self._grammar)
        texts = Counter(
            word
            for document in documents
            for word in {word for sentence in document for _, word in content_words(sentence, self._grammar)}
        )
        enough = max(HOUSE_STYLE * len(documents), 5)
        self._house = {word for word, count in texts.items() if count >= enough}
        self._name_parts: dict[str, frozenset[str]] = {}

    def find(self, sentence: Sentence) -> list[Fault]:
        found = anchors(sentence)
        fields = list(dict.fromkeys(field for *_, field in found))
        carrying, idle = self._places(sentence, found)
        faults = []
        for n, word in content_words(sentence, self._grammar):
            reason = self._forbidden(sentence, n, word, fields)
            if not reason and word not in self._house and not (n in carrying and _is_frame(sentence, n)):
                beside = bool({n - 1, n + 1} & carrying) or sentence.template.tokens[n].glued
                if n in idle or not any(self._serves(word, f, n in carrying, beside) for f in fields):
                    reason = UNTIED
            if reason:
                faults.append(Fault(n, n + 1, reason))
        return faults

    def _forbidden(self, sentence: Sentence, n: int, word: str, fields: list[str]) -> str:
        """The reason why this word cannot stay, however common it is; or nothing."""
        grammar = self._grammar
        if word in grammar.gendered:
            return GENDERED
        if any(word in self._parts(field) for field in fields):
            return ""
        label = any(self._is_habit(word, field) for field in fields)
        if any(map(str.isdigit, word)) or (word in grammar.number_words and not label):
            return "" if self._is_scale(sentence, n) else NUMBER
        if self._is_name(sentence, n):
            # "ISBN {isbn}" labels a value; "in Norwich" says one.
            placed = n > 0 and sentence.template.terms[n - 1] in grammar.prepositions
            return "" if label and not placed else NAMED
        if word in self._house:
            return ""
        if word in grammar.opinions:
            return OPINION
        if word in grammar.negations and not label:
            return NEGATION
        return UNGROUNDED if word in grammar.contrasts or word in grammar.backward else ""

    def _is_scale(self, sentence: Sentence, n: int) -> bool:
        """Whether a number is the top of the scale that the value before it is always given on."""
        terms, small = sentence.template.terms, self._grammar.function_words | {"/"}
        at = next((m for m in range(n - 1, -1, -1) if terms[m] not in small), n)
        if at >= n - 1 or not sentence.fills[at]:
            return False
        fact = sentence.example.facts[sentence.fills[at][0]]
        value, top = as_number(fact.value), as_number(terms[n])
        return value is not None and top is not None and value <= top and self._is_habit(terms[n], fact.field)

    def _is_name(self, sentence: Sentence, n: int) -> bool:
        token = sentence.template.tokens[n]
        if not isinstance(token, Word) or token.text.islower() or self._manner.is_common(token.text):
            return False
        if n == 0 or self._grammar.capitalises_nouns:
            return sentence.syntax is not None and sentence.syntax[n].kind == "PROPN"
        return token.text.lower() != token.text

    def _is_habit(self, word: str, field: str) -> bool:
        if field in (self._topic, NAME):
            return False
        return self.ties.rate(word, field) >= _HABIT and self.ties.count(word, field) >= 1.5

    def _serves(self, word: str, field: str, carries: bool, beside: bool) -> bool:
        count, mentions = self.ties.count(word, field), self.ties.mentions[field]
        if word in self._parts(field) or self._is_habit(word, field):
            return True
        if mentions <= _RARE_FIELD:
            return count >= 0.5 and (carries or beside)
        if count < max(1.5, 0.4 * math.sqrt(mentions)):
            return False
        if carries:
            return True
        loyal = self.ties.loyalty(word, field) >= 0.5 and field not in (self._topic, NAME)
        return beside and loyal and count >= _BESIDE * mentions

    def _parts(self, field: str) -> frozenset[str]:
        if field not in self._name_parts:
            self._name_parts[field] = frozenset(part.lower() for part in _NAME_PARTS.findall(field))
        return self._name_parts[field]

    def _places(self, sentence: Sentence, found: Anchors) -> tuple[set[int], set[int]]:
        """The tokens that carry a fact, and those in a clause that has none."""
        held = [n for start, end, _ in found for n in range(start, end)]
        parse, grammar = sentence.syntax, self._grammar
        if parse is None:
            return self._flat_places(sentence, set(held))
        carrying = {above for n in held for above in ancestors(parse, n)}
        # "The price is {price}": the subject is part of how the fact is said.
        carrying |= {
            n for n, node in enumerate(parse) if node.role in grammar.subject_roles and node.head in carrying
        }
        apart = grammar.clause_roles | grammar.conjunct_roles
        idle = {
            n
            for n in range(len(parse))
            if not held or any(parse[a].role in apart and a not in carrying for a in ancestors(parse, n))
        }
        return carrying, idle

    def _flat_places(self, sentence: Sentence, held: set[int]) -> tuple[set[int], set[int]]:
        """With no parse, a clause runs between marks and conjunctions, and its words lead up to its facts."""
        carrying, idle = set(held), set[int]()
        terms = sentence.template.terms
        stretch: list[int] = []
        for n, text in enumerate((*terms, ",")):
            if n not in held and (text in ",;:()" or text in self._grammar.conjunctions):
                last = max(held.intersection(stretch), default=-1)
                carrying.update(m for m in stretch if m < last and held.intersection(range(m, m + _REACH)))
                idle.update(stretch if last < 0 else ())
                stretch = []
            else:
                stretch.append(n)
        return carrying, idle


def _is_frame(sentence: Sentence, n: int) -> bool:
    """Whoever marked a text left its verbs as the frame of the facts, however rare they are."""
    return bool(sentence.example.row.marks and sentence.syntax and sentence.syntax[n].kind == "VERB")
