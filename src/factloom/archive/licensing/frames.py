"""Find the words of a sentence that have no licence. The burden of proof is on the word.

A word that spells a value, or says one in other words, has its licence already. Any other needs one of:

Condition  A feature of the row predicts it, and it is usual where that holds: "routed", "evening".
Frame      It names the field. Or the archive has it with the field in unlike rows, and it either
           joins the subject to the value ("is located in") or is the field's habit ("a year ago").

A word off the way from subject to value adds something of its own. It stays only if nearly every text has
it, or as part of a phrase that tells how the value is measured ("over the past year"). A sentence with no
fact needs a condition: only an editor can tell that it is always true.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from factloom.archive.attribution import content_words
from factloom.archive.house_style import HouseStyle
from factloom.archive.licensing.bare_sentences import BareSentences
from factloom.archive.licensing.directions import (
    DirectionWords,
    has_its_sign,
    leads_to_a_change,
    orders_its_figures,
)
from factloom.archive.licensing.expressions import Expressions
from factloom.archive.licensing.extras import Extras
from factloom.archive.licensing.joining import Way, way_of
from factloom.archive.licensing.labels import Labels, label_compounds
from factloom.archive.licensing.limits import Limits
from factloom.archive.licensing.own_facts import (
    OwnFacts,
    bare_particles,
    overstatements,
    owned_values,
    quotations,
    reported_speech,
)
from factloom.archive.licensing.shares import ALWAYS, HABIT, PREDICTED
from factloom.archive.subjects import pronoun_of_a_thing
from factloom.core.conditions.features import write_name
from factloom.core.facts import NAME
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.model.lexicon import Licence
from factloom.model.records import Field, Profile
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.readings import DENIAL, NUMBER, OPINION, UNGROUNDED, UNLICENSED
from factloom.proof.sentences import Fault, Sentence
from factloom.proof.values.matches import spread

# A word must recur in this many rows for each square root of the mentions where it would be true, so that a
# slip which a large archive repeats is still one.
_RECURRING = 0.4
# How far ahead of a word its slot may be.
_REACH = 4
# So many sentences with a word in one setting, among a sample of the archive's, settle it for the others.
_UPHELD, _SAMPLE = 3, 1000

Setting = tuple[str, ...]


class Frames:
    """`naming` are the fields that name things."""

    def __init__(
        self,
        reader: LicenceReader,
        language: Language,
        style: HouseStyle,
        profile: Profile,
        fields: Mapping[str, Field],
        sentences: Sequence[Sentence],
    ) -> None:
        grammar, naming = language.grammar, {profile.topic, NAME, *profile.cast.naming}
        self._limits, self._reported = Limits(sentences, language), frozenset(profile.reported)
        self.reader, self._grammar = reader, grammar
        self._ordinals = {word: place for place, word in enumerate(language.numerals.ordinals)}
        self._naming, self._fields = naming, fields
        self._extras, self._expressions = Extras(sentences, language), Expressions(sentences, grammar)
        self._said = {
            name: 1.0 if field.unless or field.tell else field.said / field.rows
            for name, field in fields.items()
        }
        # A field called `winner` has said who beat whom.
        book = phrase_book(language.code)
        self._outcomes = {name for name in fields if book.names_a("outcome", name)}
        self._bare = BareSentences(sentences, fields, self._outcomes, grammar)
        familiar = [name for name, field in fields.items() if not field.closed and self._said[name] >= HABIT]
        self._compounds = label_compounds(sentences, fields)
        relating = Counter(one.field for one in reader.licences if one.word in grammar.relating)
        self._related_one_way = {field for field, count in relating.items() if count == 1}
        owned = Counter(field for sentence in sentences for _, field in owned_values(sentence, grammar))
        self._owned = {field for field, count in owned.items() if count >= HABIT * fields[field].said}
        self._directions = DirectionWords(reader.licences, grammar)
        self._labels = Labels(fields, familiar, language)
        self.is_a_name = self._labels.is_of
        pronoun = "" if set(naming) - {"", NAME} else pronoun_of_a_thing(sentences, fields, language)
        self._own_facts = OwnFacts(self._labels, naming, style, language, pronoun)
        self._never_small = (
            dict.fromkeys(grammar.contrasts | grammar.backward, UNGROUNDED)
            | dict.fromkeys(grammar.negations, DENIAL)
            | dict.fromkeys(grammar.opinions, OPINION)
            | dict.fromkeys(grammar.number_words, NUMBER)
        )

        verdicts: dict[Setting, Counter[bool]] = defaultdict(Counter)
        for sentence in spread(sentences, _SAMPLE):
            faulty = {fault.start for fault in self._judged(sentence)}
            for n, _ in content_words(sentence, grammar):
                verdicts[_setting(sentence, n)][n in faulty] += 1
        self._upheld, self._refused = (
            {
                key
                for key, own in verdicts.items()
                if key and own[faulted] >= max(_UPHELD, 2 * own[not faulted])
            }
            for faulted in (False, True)
        )

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        """A parse can go astray. So a word that leads to its value gets its usual verdict there."""
        found = list(self._judged(sentence))
        yield from (
            f for f in found if f.reason != UNLICENSED or _setting(sentence, f.start) not in self._upheld
        )
        passed = {n for n, _ in content_words(sentence, self._grammar)} - {fault.start for fault in found}
        passed -= {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        yield from (
            Fault(n, n + 1, UNLICENSED) for n in sorted(passed) if _setting(sentence, n) in self._refused
        )

    def _judged(self, sentence: Sentence) -> Iterator[Fault]:
        grammar = self._grammar
        anchors, words = anchors_of(sentence), dict(content_words(sentence, grammar))
        licences = {found.at: found.licence for found in self.reader.find(sentence)}
        facts = [anchor for anchor in anchors if anchor.field not in self._naming]
        says = bool(facts) or self._bare.says_something(sentence, anchors, licences.values())

        named = self._naming_words(sentence, words, anchors, licences, bool(facts))
        usual = {n for n, own in licences.items() if says and self._is_usual(own, sentence)}
        measures = {n for n, word in words.items() if facts and word in grammar.measures and n in licences}
        labels = [n for n in sorted(named & words.keys()) if self._labels.says_which(sentence, n, facts)]
        way = way_of(sentence, anchors, facts or (anchors if says else []), labels, grammar)
        settled = {way.phrases.get(n, n) for n in usual | named | measures}
        joining = way.joining | (_lone_nouns(sentence, words, way) if sentence.example.row.marks else set())
        joining |= self._expressions.completing(sentence, joining)

        alone = grammar.opinions | grammar.number_words
        for n, word in words.items():
            if (anchors and word in grammar.courtesies) or (
                word in grammar.concluding and _follows(sentence, n)
            ):
                continue
            own = licences.get(n)
            if reason := self._own_facts.objection(sentence, n, word, own, n in named):
                yield Fault(n, n + 1, reason)
                continue
            if word in grammar.number_words and own and self._labels.is_scale(sentence, n, n in usual):
                continue
            if word in self._ordinals and (places := _places(sentence, n)):
                if f"= {self._ordinals[word]}" not in places:
                    yield Fault(n, n + 1, NUMBER)
                continue
            leads = own and (own.when or own.like) and leads_to_a_change(sentence, n)
            leads = leads or has_its_sign(sentence, n, grammar)
            if word in grammar.directions and (leads or orders_its_figures(sentence, n)):
                continue
            if own and (
                self._directions.is_a_particle(sentence, n, joining) or (word in grammar.idle and own.proven)
            ):
                continue
            along = own and own.rows > 2 and way.phrases.get(n) in settled and word not in alone
            # With no parse, a phrase is only a stretch of words, and a rare one may be its head.
            along = along and bool(sentence.syntax or (own and own.rate >= PREDICTED / 2))
            along = along and not self._extras.is_optional(sentence, n)
            if n in named | usual | measures or along or word in grammar.gendered:
                continue
            if word in self._never_small or not (n in joining and self._joins(sentence, n, word, own)):
                yield Fault(n, n + 1, self._never_small.get(word, UNLICENSED))
        yield from (Fault(n, n + 1, UNLICENSED) for n in self._extras.find(sentence))
        yield from (Fault(n, n + 1, UNLICENSED) for n in self._extras.inserted(sentence) if n not in named)
        yield from (
            *quotations(sentence),
            *reported_speech(sentence, grammar),
            *overstatements(sentence, grammar),
            *bare_particles(sentence, grammar),
        )
        for at, field in owned_values(sentence, grammar):
            if field not in self._owned:
                yield Fault(at - 1, at + 1, UNLICENSED)

    def _naming_words(
        self,
        sentence: Sentence,
        words: Mapping[int, str],
        anchors: Sequence[Anchor],
        licences: Mapping[int, Licence],
        has_fact: bool,
    ) -> set[int]:
        """Those that only tell which value is meant, how it is measured, or whose word it is."""
        labels, terms = self._labels, sentence.template.terms
        named = {n for n, word in words.items() if labels.names(sentence, n, word, anchors, has_fact)}
        named |= labels.measuring(sentence, anchors, licences) | labels.heading(sentence, licences)
        named |= self._limits.words(sentence) | {*labels.titles(sentence, anchors)}
        named |= {n for n in words if terms[n : n + 2] in self._compounds}
        named |= self._grammar.in_function_phrases(terms) if has_fact else set()
        if not self._reported.isdisjoint(sentence.template.says):
            named |= {n for n, word in words.items() if word in self._grammar.reporting}
        return named

    def _is_usual(self, licence: Licence, sentence: Sentence) -> bool:
        if sentence.example.row.marks and licence.field not in ("", *self._naming):
            # Whoever marked "former [POST …]" put the word's sense in the tag.
            return licence.rate >= PREDICTED / 2
        field = self._fields.get(licence.field)
        if licence.proven and licence.own and licence.word in self._grammar.directions:
            return True
        if licence.proven:
            return licence.rate >= (
                PREDICTED if licence.own and not _only_needs_some(licence, field) else ALWAYS
            )
        # A figure may come twice in a sentence, and its label once: "a 5% rise in net profit to £2m".
        rate = max(
            licence.rate, licence.rows / field.said if field and field.kind == "number" and field.said else 0
        )
        # A field that texts give mostly in one stock sentence does not vouch for the rest of that sentence.
        return rate >= ALWAYS and rate * self._said.get(licence.field, 1.0) >= HABIT

    def _joins(self, sentence: Sentence, n: int, word: str, own: Licence | None) -> bool:
        if sentence.example.row.marks:
            # Whoever marked a text left these words as the frame of its facts, however rare they are.
            return True
        if own is None or not (own.proven or own.rows >= _RECURRING * math.sqrt(own.open or own.sites)):
            return False
        decided = own.when or _places(sentence, n) or not self._outcomes.isdisjoint(sentence.template.says)
        if word in self._grammar.rises | self._grammar.falls and not (
            decided or self._directions.befalls(sentence, n)
        ):
            return False  # "reduced to {price}", where no field tells from what
        if (
            not (own.proven or own.when)
            and own.rows < PREDICTED * own.sites
            and self._is_only_dated(sentence, n, own)
        ):
            return False
        if not own.proven and self._extras.is_optional(sentence, n):
            return False
        if not own.proven and own.rate < PREDICTED and self._extras.is_a_sort(sentence, n):
            return False
        if word not in self._grammar.loaded or own.proven:
            return True
        hedges = any(anchor.start == n + 1 and anchor.figure for anchor in anchors_of(sentence))
        # "After {minute} minutes" ties a figure to its sentence, where "about" or "only" would judge it.
        usual = own.rate >= PREDICTED and own.field in self._related_one_way
        hedges &= not (word in self._grammar.relating and usual)
        return own.rows > 2 and not hedges and not self._extras.is_particular(sentence, n)

    def _is_only_dated(self, sentence: Sentence, n: int, own: Licence) -> bool:
        """Anything can happen on a Saturday. So a date vouches for no verb but its usual one."""
        field, parse = self._fields.get(own.field), sentence.syntax
        return bool(field and field.kind == "date" and parse and parse[n].kind == "VERB")


def _only_needs_some(licence: Licence, field: Field | None) -> bool:
    """Whatever is said of a count is said where it is not nil: "2 escalations, all now resolved"."""
    some = {f"{write_name(licence.field)} {test}" for test in ("> 0", "!= 0", "!= 1", ">= 1")}
    return bool(field and field.span[:1] == ("0",)) and some.issuperset(licence.when.split(" and "))


def _follows(sentence: Sentence, n: int) -> bool:
    """Whether the words after a "so" hold for just the figures before it: "…, so the queue grew"."""
    given = {slot.field for at, slot in sentence.template.slots() if at < n}
    tests = [test for claim in sentence.template.claims if claim.start > n for test in claim.conditions]
    last = all(at < n for at, _ in sentence.template.slots())
    return last and any(test.fields[1:] and given.issuperset(test.fields) for test in tests)


def _places(sentence: Sentence, n: int) -> list[str]:
    """What a word's conditions ask of an item's place in its list: "= 3"."""
    tests = (str(test) for claim in sentence.template.claims if claim.start == n for test in claim.conditions)
    return [test.rpartition(") ")[2] for test in tests if test.startswith("rank(") or " - following(" in test]


def _setting(sentence: Sentence, n: int) -> Setting:
    """The terms from a word to the slot that soon follows it, if one does."""
    ahead = sentence.template.terms[n : n + _REACH + 1]
    return next(
        (ahead[: at + 1] for at, term in enumerate(ahead) if term[0] == "{" and "," not in ahead[:at]), ()
    )


def _lone_nouns(sentence: Sentence, words: Collection[int], way: Way) -> set[int]:
    """In a marked text, a phrase of one noun that was left unmarked only points back: "of the company"."""
    parse, sizes = sentence.syntax or (), Counter(way.phrases.get(n) for n in words)
    return {n for n in words if parse and parse[n].kind == "NOUN" and sizes[way.phrases.get(n, -1)] == 1}
