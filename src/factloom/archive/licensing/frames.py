"""Find the words of a sentence that have no licence. The burden of proof is on the word.

A word that spells a value, or says one in other words, has its licence already. Any other needs one of:

Condition  A feature of the row predicts it, and it is usual where that holds: "routed", "evening".
Frame      It names the field. Or the archive has it with the field in unlike rows, and it either
           joins the subject to the value ("is located in") or is the field's habit ("a year ago").

A word off the way from subject to value adds something of its own, so it must be the habit, or belong to a
phrase that is. A sentence with no fact needs a condition: only an editor can tell that it is always true.
"""

import math
from collections.abc import Collection, Iterator, Mapping

from factloom.archive.attribution import content_words
from factloom.archive.house_style import Manner
from factloom.archive.syntax.parses import Parse, ancestors
from factloom.core.templates import Word
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.model.lexicon import Licence
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, OPINION
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Fault, Sentence

NEGATION = "a denial that no field supports"
UNGROUNDED = "a link to another statement, which a new text may lack"
UNLICENSED = "wording that no field accounts for"

# The share of a field's mentions that makes a word its habit. Half of that will do for a word that its
# own figure predicts, as synonyms share those mentions. A sentence with no fact needs nearly all.
HABIT, ALWAYS = 0.5, 0.8
# A word must recur in this many rows for each square root of its field's mentions, so that a slip which
# a large archive repeats is still one.
_RECURRING = 0.4
# With no parse, how many tokens before a fact a word may stand and still lead up to it.
_REACH = 5
_VERBS = ("VERB", "AUX")


class Frames:
    """`naming` are the fields that name things. `open` fields are in every row, and say nothing by name."""

    def __init__(
        self,
        reader: LicenceReader,
        grammar: Grammar,
        manner: Manner,
        naming: Collection[str],
        open_fields: Collection[str],
    ) -> None:
        self._reader, self._grammar, self._manner = reader, grammar, manner
        self._naming, self._open = naming, open_fields
        self._never_small = (
            dict.fromkeys(grammar.contrasts | grammar.backward, UNGROUNDED)
            | dict.fromkeys(grammar.negations, NEGATION)
            | dict.fromkeys(grammar.opinions, OPINION)
            | dict.fromkeys(grammar.number_words, NUMBER)
        )

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        anchors, words = anchors_of(sentence), dict(content_words(sentence, self._grammar))
        licences = {found.at: found.licence for found in self._reader.find(sentence)}
        facts = [anchor for anchor in anchors if anchor.field not in self._naming]
        fields = [*dict.fromkeys(anchor.field for anchor in anchors), *(self._open if facts else ())]
        named = {n for n, word in words.items() if any(names_field(word, field) for field in fields)}
        # A sentence that prints no more than a name says something only if a condition tells what.
        predicted = any(
            own.proven and own.rate >= (HABIT if own.own else ALWAYS) for own in licences.values()
        )
        predicted |= bool(anchors) and self._introduces(sentence)
        least = HABIT if facts else ALWAYS
        usual = {n for n, own in licences.items() if (facts or predicted) and _is_usual(own, least)}
        joining, phrases = self._structure(sentence, anchors, facts or (anchors if predicted else []))
        settled = {phrases.get(n, n) for n in usual | named}
        for n, word in words.items():
            own = licences.get(n)
            if reason := self._forbidden(sentence, n, word, own, n in named):
                yield Fault(n, n + 1, reason)
            elif (
                n in named
                or n in usual
                or (own and phrases.get(n) in settled and own.rows > 2 and word not in self._grammar.opinions)
            ):
                continue
            elif word in self._never_small or not (n in joining and self._joins(sentence, n, word, own)):
                yield Fault(n, n + 1, self._never_small.get(word, UNLICENSED))

    def _introduces(self, sentence: Sentence) -> bool:
        """ "{name} is a cabinet", where nearly every text opens so, tells what the archive is about."""
        parse = () if sentence.position else sentence.syntax or ()
        verbs = [node.lemma for node in parse if node.kind in _VERBS]
        return verbs == [self._grammar.copula] and all(node.kind != "ADP" for node in parse)

    def _forbidden(self, sentence: Sentence, n: int, word: str, own: Licence | None, named: bool) -> str:
        """A name, a figure or a gender is a fact of its own, however common it is."""
        habit = own is not None and own.field not in ("", *self._naming) and own.rate >= HABIT
        if word in self._grammar.gendered and not self._grammar.is_impersonal(sentence.template.terms, n):
            return "" if own else GENDERED
        if named:
            return ""
        if any(map(str.isdigit, word)):
            return "" if habit and self._is_scale(sentence, n) else NUMBER
        if self._is_name(sentence, n):
            # "ISBN {isbn}" labels a value; "in Norwich" says one.
            placed = n > 0 and sentence.template.terms[n - 1] in self._grammar.prepositions
            return "" if habit and not placed else NAMED
        return ""

    def _joins(self, sentence: Sentence, n: int, word: str, own: Licence | None) -> bool:
        if sentence.example.row.marks and word not in self._grammar.loaded:
            # Whoever marked a text left these words as the frame of its facts, however rare they are.
            return own is not None or bool(sentence.syntax and sentence.syntax[n].kind == "VERB")
        if own is None or not (own.proven or own.rows >= _RECURRING * math.sqrt(own.sites)):
            return False
        hedges = any(anchor.start == n + 1 and anchor.figure for anchor in anchors_of(sentence))
        return word not in self._grammar.loaded or own.proven or (own.rows > 2 and not hedges)

    def _structure(
        self, sentence: Sentence, anchors: list[Anchor], facts: list[Anchor]
    ) -> tuple[set[int], Mapping[int, int]]:
        """The tokens that join the subject to a fact; and for each other token, the phrase that it is in."""
        if not facts:
            return set(), {}
        if sentence.syntax is None:
            return self._by_place(sentence, facts)
        parse, grammar = sentence.syntax, self._grammar
        clauses = {self._clause_of(parse, anchor.start) for anchor in facts}
        above = {
            a for anchor in anchors for n in range(anchor.start, anchor.end) for a in ancestors(parse, n)
        }
        joining = {n for n in above if self._clause_of(parse, n) in clauses}
        # "House prices are {price}": the subject, with the nouns before it, names what is measured.
        subjects = {
            n for n, node in enumerate(parse) if node.role in grammar.subject_roles and node.head in joining
        }
        compounds = {n for n, node in enumerate(parse) if node.head in subjects and node.kind == "NOUN"}
        joining |= subjects | {n for n in compounds if not sentence.fills[parse[n].head]}
        rest = (
            [a for a in ancestors(parse, n) if a not in above] for n in range(len(parse)) if n not in joining
        )
        return joining, {chain[0]: chain[-1] for chain in rest if chain}

    def _clause_of(self, parse: Parse, n: int) -> int:
        """In "she struggled, scoring {points}", only the second verb leads to the fact."""
        apart = self._grammar.conjunct_roles | {"advcl", "parataxis"}
        for above in ancestors(parse, n):
            node = parse[above]
            if node.role in apart and node.kind in _VERBS and parse[node.head].kind in _VERBS:
                break
        return above

    def _by_place(self, sentence: Sentence, facts: list[Anchor]) -> tuple[set[int], Mapping[int, int]]:
        """With no parse, a clause runs between marks, and its words lead up to a fact or name its unit."""
        terms, small = sentence.template.terms, self._grammar.function_words
        starts, ends = {anchor.start for anchor in facts}, {anchor.end for anchor in facts}
        joining: set[int] = {n for n in ends if n < len(terms)}
        phrases: dict[int, int] = {}
        clause: list[int] = []
        for n, text in enumerate(terms):
            if n in starts:
                joining.update(clause[-_REACH:])
            if text in ",;:()" or text in self._grammar.conjunctions:
                clause = []
                continue
            opens = not clause or sentence.fills[n - 1] or (text in small and terms[n - 1] not in small)
            phrases[n] = n if opens else phrases[n - 1]
            clause.append(n)
        return joining, phrases

    def _is_scale(self, sentence: Sentence, n: int) -> bool:
        """Whether a number is the top of the scale that the value before it is given on."""
        terms, small = sentence.template.terms, self._grammar.small_words | {"/"}
        at = next((m for m in range(n - 1, -1, -1) if terms[m] not in small), n)
        if at >= n - 1 or not sentence.fills[at]:
            return False
        value, top = as_number(sentence.example.facts[sentence.fills[at][0]].value), as_number(terms[n])
        return value is not None and top is not None and value <= top

    def _is_name(self, sentence: Sentence, n: int) -> bool:
        token = sentence.template.tokens[n]
        if not isinstance(token, Word) or token.text.islower() or self._manner.is_common(token.text):
            return False
        if n == 0 or self._grammar.capitalises_nouns:
            return sentence.syntax is not None and sentence.syntax[n].kind == "PROPN"
        return token.text.lower() != token.text


def _is_usual(licence: Licence, least: float) -> bool:
    return licence.rate >= (least / 2 if licence.proven and licence.own else least)
