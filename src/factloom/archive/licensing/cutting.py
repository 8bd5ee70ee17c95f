"""Cut a faulty phrase out of its sentence, where what remains is still a sentence.

A parse proposes the phrase; without one, it runs from a mark or a small word to the next. Either
way a cut is made only if the archive itself has the words that it brings together, and never takes
the word by which a remaining fact is known ("born").
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from factloom.archive.attribution import Attribution
from factloom.archive.house_style import STOPS
from factloom.archive.licensing.meanings import Meanings
from factloom.archive.licensing.shares import HABIT
from factloom.archive.syntax.parses import Parse, ancestors, is_clause, plural_before_one
from factloom.core.templates import Slot, is_paired
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.claims.readings import CONTRADICTS
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

_START, _END = "^", "$"
# With no parse to go by, words that meet in a smaller share of their uses than this do so by accident.
_ACCIDENT = 0.03
_MARKS = STOPS | {","}
# A word that serves a field in this share of its sentences is its label.
_LABEL = 0.3
_RECURRING = 3


class Cutter:
    def __init__(self, sentences: Sequence[Sentence], attribution: Attribution, grammar: Grammar) -> None:
        self._grammar, self._definite = grammar, grammar.articles - grammar.singulars - grammar.pointing
        self._labels = cache(attribution.words_of)
        spelled = Counter(map(_spellings, sentences))
        self._pairs = Counter(pair for terms in spelled.elements() for pair in pairwise(terms))
        self._after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for terms, times in spelled.items():
            for n in range(2, len(terms)):
                self._after[terms[n - 2 : n]][terms[n]] += times
        self._uses: Counter[str] = Counter()
        for (_, right), count in self._pairs.items():
            self._uses[right] += count
        self._uses[_START] = self._uses[_END]
        self._meanings = Meanings(sentences, grammar)

    def cuts(self, sentence: Sentence, faulty: set[int]) -> list[range]:
        """Stretches that cover as many of the faulty tokens as can be cut."""
        cuts: list[range] = []
        for at in sorted(faulty):
            if any(at in cut for cut in cuts):
                continue
            offers = (
                self._subtrees(sentence, at) if sentence.syntax else self._stretches(sentence, at, faulty)
            )
            if found := next((cut for cut in offers if self._heals(sentence, cut, faulty)), None):
                cuts = [cut for cut in cuts if cut.start not in found or cut[-1] not in found] + [found]
        gone = {n for cut in cuts for n in cut}
        kept = [n for n in range(len(sentence.spans)) if n not in gone]
        joins = (range(a + 1, b) for a, b in pairwise((-1, *kept, len(sentence.spans))) if b > a + 1)
        open_wounds = [join for join in joins if not self._heals(sentence, join, faulty)]
        return [cut for cut in cuts if not any(cut.start in join for join in open_wounds)]

    def _heals(self, sentence: Sentence, cut: range, faulty: set[int]) -> bool:
        template = sentence.template
        if any(c.start < edge < c.end for c in template.claims for edge in (cut.start, cut.stop)):
            return False
        after = template.tokens[cut.stop : cut.stop + 2]
        if after[1:] and template.terms[cut.stop] == "-" and after[0].glued and after[1].glued:
            return False  # What is left of a compound would join the word before: "a-double".
        wrong = any(fault.reason == CONTRADICTS and fault.start in cut for fault in sentence.faults)
        last = template.terms[cut[-1]]
        if cut.start == 0 and last in self._grammar.prepositions - self._grammar.hedges:
            return False  # What an opening preposition brings in is nothing without it.
        if _may_take_the_verb(sentence, cut):
            return False
        if wrong and self._grammar.prepositions.issuperset(template.terms[cut.start : cut.stop]):
            return False  # The wrong one of "to" and "from" is not mended by leaving it out.
        terms = _spellings(sentence)
        left, right = terms[cut.start], terms[cut.stop + 1]
        if self._meanings.are_confused(sentence, cut):
            return False
        if (
            left.isalpha()
            and right[0] not in _MARKS | {_END}
            and self._grammar.idle.issuperset(terms[1:][cut.start : cut.stop])
        ):
            return True
        if not self._meanings.are_kept(sentence, cut):
            return False
        kept = [(at, field) for at, _, field in template.anchors if at not in cut and at not in faulty]
        if any(self._loses_label(sentence, cut, faulty, field) for _, field in kept):
            return False
        if (
            not self._grammar.negations.isdisjoint(template.terms[cut.start : cut.stop])
            and right not in _MARKS | {_END} | self._grammar.conjunctions
        ):
            return False  # What is denied goes with its denial.
        if left == _START and terms[cut.stop] != "," and not _MARKS.isdisjoint(terms[cut.stop + 2 :][:1]):
            # One word before a mark is a phrase only where the archive has it so: not "News, {name}".
            return self._after.get((left, right), Counter())[terms[cut.stop + 2]] > 0
        labelled = any(at == cut.stop and left in self._labels(field, _LABEL) for at, field in kept)
        labelled &= left not in self._grammar.small_words
        if right == terms[cut.start + 1] and right in self._grammar.prepositions:
            return False  # The next "to" would pass for this one: "down to one lane from {a} to {b}".
        if self._loses_a_fellow(sentence, cut) or self._bares_a_figure(sentence, cut):
            return False
        if not sentence.syntax and labelled and terms[cut.stop] not in self._grammar.prepositions:
            return True
        if (
            left == _START
            and sentence.syntax
            and terms[cut.stop] not in _MARKS
            and not is_clause(sentence.syntax, self._grammar)
        ):
            return False  # What opens a sentence with no subject may be its verb: "Meet {name}".
        if cut.stop in faulty and sentence.syntax:
            return True
        if (
            left == _START
            and sentence.syntax
            and sentence.syntax[cut.stop :][:1]
            and sentence.syntax[cut.stop].finite
        ):
            return False
        if cut.stop < len(template.tokens) and template.tokens[cut.stop].glued and right[0].isalnum():
            return False
        if _parts_a_value(sentence, cut) or (right in STOPS and self._leaves_an_opening(sentence, cut)):
            return False
        parse, roles = sentence.syntax or (), self._grammar.conjunct_roles
        if any(node.head in cut and node.role in roles for node in parse[cut.stop :]):
            return False  # It is the first of a list: ", in line with forecasts and up from {before}".
        stranded = sentence.syntax and cut.start and sentence.syntax[cut.start - 1].kind == "AUX"
        if (stranded and right in _MARKS | self._grammar.conjunctions) or self._always_follows(
            sentence, terms, cut
        ):
            return False
        aside = (terms[cut.start + 1], terms[cut.stop]) == ("(", ")") and left != _START
        aside |= _parts_subject_and_verb(sentence, cut, self._grammar)
        # A word straight after a value, with no mark or small word before it, may be what is said of it.
        loose = (
            terms[cut.start + 1] in self._grammar.small_words - self._grammar.contrasts
            or not terms[cut.start + 1][0].isalnum()
        )
        if (
            right in STOPS
            and not loose
            and (not sentence.syntax or sentence.syntax[cut.start].head < cut.start - 1)
        ):
            return False
        at_an_end = (left[0] == "{" and right in STOPS) or (left == _START and right[0] == "{")
        if sentence.syntax and self._tells_a_value(sentence, sentence.syntax, cut):
            return False
        if aside or (sentence.syntax and (at_an_end or self._is_modifier(sentence, sentence.syntax, cut))):
            return True
        if self._always_goes_on(terms[max(0, cut.start - 1) : cut.start + 2], right):
            return False
        least = 0 if sentence.syntax else _ACCIDENT * min(self._uses[left], self._uses[right])
        doubled = left == right or (left in _MARKS | {_START} and right in _MARKS)
        return self._pairs[left, right] > least and not doubled

    def _leaves_an_opening(self, sentence: Sentence, cut: range) -> bool:
        """Whether no more would be left than the phrase that leads in: "With its {size} litres"."""
        terms, grammar = sentence.template.terms, self._grammar
        led = terms[0] in grammar.prepositions | grammar.accompanying and "," in terms
        verb = any(node.finite for node in (sentence.syntax or ())[: cut.start])
        return led and terms.index(",") == cut.start and not verb

    def _always_goes_on(self, edge: tuple[str, ...], right: str) -> bool:
        """Whether two words that recur are never followed as they would be: "made it", by a full stop."""
        *words, first = edge
        seen = self._after.get(tuple(words), Counter())
        own = all(word[0] not in ("{", _START) for word in words) and words[-1].isalpha()
        return own and first not in _MARKS and seen.total() >= _RECURRING and not seen[right]

    def _always_follows(self, sentence: Sentence, terms: tuple[str, ...], cut: range) -> bool:
        """Whether it is the usual sequel of a figure, or of a value that no word brings in: "p a unit"."""
        before = next((a for a in reversed(anchors_of(sentence)) if 0 <= cut.start - a.end <= a.figure), None)
        if before is None or not (before.figure or terms[before.start] == ","):
            return False
        seen = self._after.get(terms[cut.start - 1 : cut.start + 1], Counter())
        first, right = terms[cut.start + 1], terms[cut.stop + 1]
        # "{n} rail fares" can lose a word where the archive also has "{n} fares".
        counted = before.figure and right.isalpha() and right not in self._grammar.small_words
        known = seen[right] or (counted and self._pairs[terms[cut.start], right] >= _RECURRING)
        return first[0].isalpha() and seen[first] >= _RECURRING and not known

    def _loses_a_fellow(self, sentence: Sentence, cut: range) -> bool:
        """Whether it would leave "are a {cpu} processor" with one thing for its plural verb, or
        "between" with one end."""
        terms, grammar = sentence.template.terms, self._grammar
        if terms[cut.start] in grammar.conjunctions and not grammar.pairing.isdisjoint(terms[: cut.start]):
            return True
        starts = [start for start, *_ in sentence.template.anchors if start not in cut]
        verbs = plural_before_one(terms[: cut.start], grammar)
        return len(starts) < 2 and any(verb < start for verb in verbs for start in starts)

    def _bares_a_figure(self, sentence: Sentence, cut: range) -> bool:
        """Whether it is all that tells a further figure from the one before: "and {later}% after that"."""
        terms, figures = sentence.template.terms, [a for a in anchors_of(sentence) if a.figure]
        for earlier, own in pairwise(figures):
            joined = terms[own.start - 1] in self._grammar.conjunctions and earlier.field != own.field
            if joined and own.end <= cut.start and not any(map(str.isalpha, terms[own.end : cut.start])):
                return not any(map(str.isalpha, terms[cut.stop : cut.stop + 1]))
        return False

    def _tells_a_value(self, sentence: Sentence, parse: Parse, cut: range) -> bool:
        """Whether it is all that its noun tells: a field's value in "the top floor", or "had a fine day"."""
        head = parse[cut[-1]].head
        if (
            head == cut.stop
            and sentence.fills[head]
            and sentence.written(head, head + 1).istitle()
            and cut.start
        ):
            # Only the adjective lets a name have this article: "sahen einen starken {player}".
            spelled = _spellings(sentence)
            article, name = spelled[cut.start], spelled[head + 1]
            return article in self._grammar.articles and not self._pairs[article, name]
        if head != cut.stop or sentence.fills[head] or parse[cut[-1]].kind not in ("ADJ", "NUM"):
            return False
        terms = sentence.template.terms
        named = {fact.field for fact in sentence.example.facts if names_field(terms[head], fact.field)}
        bare = terms[cut.start - 1] in self._grammar.articles and parse[head].role.endswith("obj")
        # Nor is "the main species" the only one.
        singled = terms[cut.start - 1] in self._definite and parse[head].role in self._grammar.predicate_roles
        # "Was a weaker quarter"
        rated = terms[head] in self._grammar.measures and (
            parse[head].role in self._grammar.predicate_roles or parse[head].head == head
        )
        return (
            singled
            or rated
            or bool(named - {*sentence.template.says})
            or (bare and parse[head].role not in self._grammar.governed_roles and not named)
        )

    def _is_modifier(self, sentence: Sentence, parse: Parse, cut: range) -> bool:
        """Adjectives beside a noun leave no seam, unless a name owes them its article: "the old Orbo".

        Beside a noun that a figure counts or ranks, they may tell what is measured: "the 3rd dearest town".
        """
        terms, grammar = ("", *sentence.template.terms), self._grammar
        heads = {parse[n].head for n in cut} - {*cut}
        if len(heads) != 1 or any(parse[n].kind not in ("ADJ", "ADV", "CCONJ", "PUNCT") for n in cut):
            return False
        head = heads.pop()
        figures = (n for n, node in enumerate(parse) if sentence.fills[n] and node.kind in ("NUM", "ADJ"))
        measured = any(parse[n].head in (head, *cut) and terms[n + 2] != "-" for n in figures)
        superlative = any(terms[n + 1].endswith(tuple(grammar.superlatives)) for n in cut)
        if parse[head].kind not in ("NOUN", "PROPN") or (
            not sentence.fills[head] and (measured or superlative)
        ):
            return False
        named = parse[head].kind == "PROPN" and terms[cut.start] in grammar.articles
        named |= bool(sentence.fills[head]) and terms[cut.start] in grammar.possessives
        listed = terms[cut.start] == "," and parse[cut.start - 2].kind == "ADJ"
        return not (named or listed or terms[cut.start] in grammar.conjunctions)

    def _loses_label(self, sentence: Sentence, cut: range, faulty: set[int], field: str) -> bool:
        """In "a typical home costs", the rare word does the work of the usual "average"."""
        terms, labels = sentence.template.terms, self._labels(field, _LABEL)
        left = {term for n, term in enumerate(terms) if n not in cut}
        taken = {terms[n] for n in cut if n not in faulty and not sentence.syntax} & labels
        habits, measures = self._labels(field, HABIT), self._grammar.measures
        # Without "over the past 12 months", a year's rise reads as any other.
        unmeasured = habits & measures and measures.intersection(terms) and measures.isdisjoint(left)
        # A unit does not tell what was measured: "spent 6 months", of `oak_months`.
        names = {
            word for word in labels.union(terms) - measures if word.isalpha() and names_field(word, field)
        }
        after_unit = terms[max(0, cut.start - 2) : cut.start - 1] == (f"{{{field}}}",)
        unnamed = after_unit and names and names.isdisjoint(left)
        return bool(taken - left or unmeasured or unnamed or (habits and labels.isdisjoint(left)))

    def _subtrees(self, sentence: Sentence, at: int) -> Iterator[range]:
        """The optional phrases around a token, from the largest that holds no fact outwards."""
        parse, grammar, terms = sentence.syntax or (), self._grammar, sentence.template.terms
        held = {
            a
            for start, end, _ in sentence.template.anchors
            for n in range(start, end)
            for a in ancestors(parse, n)
        }
        chain = list(ancestors(parse, at))[:-1]
        free = [n for n in chain if n not in held]
        needed = grammar.subject_roles | grammar.complement_roles | grammar.coordinator_roles
        needed |= grammar.introducer_roles
        for top in chain[max(0, len(free) - 1) :]:
            describes = parse[top].kind == "ADJ" and parse[parse[top].head].kind == "NOUN"
            if (parse[top].role in needed and not describes) or parse[top].kind in ("AUX", "DET"):
                continue
            if terms[top] in grammar.negations | grammar.possessives:
                continue
            if self._strands(parse, top):
                continue
            under = [n for n in range(len(parse)) if top in ancestors(parse, n) and terms[n] not in STOPS]
            under = under[terms[under[0]] == "," :] if under else under
            if not under or under[-1] - under[0] + 1 != len(under):
                continue
            start, stop = under[0], under[-1] + 1
            if parse[top].role in grammar.conjunct_roles:
                if parse[start - 1].role not in grammar.coordinator_roles or "," in terms[: start - 2]:
                    continue
                start -= 1
            elif top in held and terms[start] in grammar.articles and terms[start - 1] != ",":
                continue  # Whatever the parser calls it, a noun that no word or mark brings in is an object.
            before, after = start > 0 and terms[start - 1] == ",", terms[stop : stop + 1] == (",",)
            yield range(start - before, stop + (after and (before or start == 0)))
            if before and not _parts_subject_and_verb(sentence, range(start - 1, stop + 1), grammar):
                yield range(start - 1, stop)

    def _strands(self, parse: Parse, top: int) -> bool:
        """Whether a phrase is all that its verb has to go on with, as in "is located in Norwich"."""
        head, grammar = parse[top].head, self._grammar
        idle = grammar.conjunct_roles | grammar.coordinator_roles | grammar.clause_roles | {"punct"}
        after = [
            n for n in range(head + 1, len(parse)) if parse[n].head == head and parse[n].role not in idle
        ]
        # "Was with one engine" is no more a sentence than "was".
        marks = {
            parse[n].head if parse[n].role == "case" else n
            for n in range(len(parse))
            if parse[n].lemma in grammar.accompanying
        }
        after = [n for n in after if n == top or n not in marks or parse[head].lemma != grammar.copula]
        return parse[head].kind in ("VERB", "AUX") and after == [top]

    def _stretches(self, sentence: Sentence, at: int, faulty: set[int]) -> Iterator[range]:
        """The stretches around a token that hold no fact, shortest first."""
        terms, grammar = sentence.template.terms, self._grammar
        held = {n for start, end, _ in sentence.template.anchors for n in range(start, end)} - faulty
        low = max((n + 1 for n in held if n < at), default=0)
        high = min((n for n in held if n > at), default=len(terms) - (terms[-1] in STOPS))
        small = grammar.prepositions | grammar.conjunctions | {",", "("}
        starts = [n for n in range(low, at + 1) if terms[n] in small or n in (low, at)]
        starts = [n for n in starts if n == 0 or terms[n - 1] not in grammar.function_words | {"("}]
        stops = [n for n in range(at + 1, high + 1) if n == high or terms[n] in small or n - 1 in faulty]
        found = (range(start, stop) for start in starts for stop in stops)
        # One cut that takes all the faults between two facts leaves the fewest seams.
        last = max(n for n in faulty if n < high or n == at)
        tokens = sentence.template.tokens
        whole = (r for r in found if r.stop == high or not (tokens[r.stop].glued and terms[r.stop] == "."))
        yield from sorted(
            (r for r in whole if is_paired(terms[r.start : r.stop])), key=lambda r: (last not in r, len(r))
        )


def _parts_subject_and_verb(sentence: Sentence, cut: range, grammar: Grammar) -> bool:
    """Whether it is an aside with both its commas: "The award, approved by all, will pay"."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    if not parse[cut.stop :] or (terms[cut.start], terms[cut[-1]]) != (",", ","):
        return False
    verbs = (cut.stop, parse[cut.stop].head)
    subject = any(node.head in verbs and node.role in grammar.subject_roles for node in parse[: cut.start])
    return subject and parse[cut.stop].finite and "," not in terms[: cut.start]


def _may_take_the_verb(sentence: Sentence, cut: range) -> bool:
    """Where the parser has found no verb, a word straight after a name may be it: "{speaker} present…".

    So may a word before a value, if the sentence opens with a subject: "The {age}-year-old clocked {time}".
    """
    parse = sentence.syntax or ()
    if not parse or any(node.finite for node in parse):
        return False
    if parse[0].kind == "DET":
        return cut.start > 1 and any(sentence.fills[cut.stop : cut.stop + 1])
    after_a_name = cut.start and sentence.fills[cut.start - 1] and parse[cut.start - 1].kind == "PROPN"
    return bool(after_a_name) and parse[cut.start].kind in ("ADJ", "NOUN")


def _parts_a_value(sentence: Sentence, cut: range) -> bool:
    """Whether it takes a piece of what is read as one value: "3-2", "last {month}", "{n} out of 10"."""
    tokens, terms, parse = sentence.template.tokens, sentence.template.terms, sentence.syntax
    if cut.start and sentence.fills[cut.start] and sentence.fills[cut.start - 1]:
        return True
    figures = {anchor.start for anchor in anchors_of(sentence) if anchor.figure}
    if cut.start - 1 in figures and terms[cut.start] not in _MARKS | {"("}:
        return tokens[cut.start].glued or any(term.isdecimal() for term in terms[cut.start : cut.stop][:3])
    dated = cut.stop in figures and isinstance(slot := tokens[cut.stop], Slot) and format_of(slot).date
    return bool(dated and parse and parse[cut[-1]].head == cut.stop and parse[cut[-1]].kind == "ADJ")


def _spellings(sentence: Sentence) -> tuple[str, ...]:
    """Its terms, with each slot's format: "in" may stand before a year, but not before a day."""
    tokens, terms = sentence.template.tokens, sentence.template.terms
    own = (
        term + token.format if isinstance(token, Slot) else term
        for token, term in zip(tokens, terms, strict=True)
    )
    return (_START, *own, _END)
