"""Align one text as the archive was aligned: find its values, choose among them, make the slots."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Term
from factloom.core.templates import Slot, Word
from factloom.languages import Language
from factloom.model.parts import Parts, read_speller
from factloom.proof.sentences import Example, Fault, Sentence
from factloom.proof.values.assembly import Mention, assemble
from factloom.proof.values.choice import MatchChooser
from factloom.proof.values.contacts import in_full_forms, stuck_endings
from factloom.proof.values.endings import likeliest, neighbours, possible_cases
from factloom.proof.values.finder import Finder, Found
from factloom.proof.values.formats import format_for, purpose
from factloom.proof.values.lists import ListReader, as_slots
from factloom.proof.values.marks import marked
from factloom.proof.values.matches import Kind, Match
from factloom.proof.values.places import article_for, is_open, place_of
from factloom.proof.values.roles import assign_roles
from factloom.spelling.formats import CODE, IN_FIGURES, USUAL, join_steps, parse_format
from factloom.spelling.speller import Speller, group_of
from factloom.spelling.tables import AlignmentHabits, Spelling, Surroundings

_INCHES = ('"', "”", "″")
_OPEN_QUOTATION = re.compile(r'(?:^|[\s(])["“][^"”]*$')

STRAY_CODE = "the wording of a code that its row lacks"


class Aligner:
    def __init__(self, parts: Parts) -> None:
        store = parts.store
        speller = read_speller(store, parts.language)
        language = speller.language
        habits = store.read_one("alignment", AlignmentHabits)
        codes = {table.field: table.codes for table in store.read("spellings", Spelling) if table.codes}
        # What the editor has a value printed as is a spelling of it too.
        for field, wording in parts.edits.wording.items():
            known = habits.aliases.setdefault(field, {})
            known.update({key: (*known.get(key, ()), text.lower()) for key, text in wording.items() if text})
        self._matcher = Matcher(
            language, habits, Finder(language, habits, codes), store.read("contexts", Surroundings)
        )
        self._slotter = Slotter(language, habits, speller)

    def align(self, example: Example) -> list[Sentence]:
        return self._slotter.sentences(example, self._matcher.match(example))


class Matcher:
    """Tells where a text gives which fact."""

    def __init__(
        self, language: Language, habits: AlignmentHabits, finder: Finder, contexts: Sequence[Surroundings]
    ) -> None:
        self._language, self._cues, self._finder = language, habits.cues, finder
        self._chooser = MatchChooser(contexts)

    def match(self, example: Example, found: Found | None = None) -> list[Match]:
        if example.row.marks is not None:
            return list(marked(example, example.row.marks))
        found = found or self._finder.find(example)
        if example.has_triples:
            return assign_roles(found, self._cues, self._language)
        return self._chooser.choose(found)


class Slotter:
    """Makes slots of matches, with their formats, and cuts the text into sentences around them."""

    def __init__(self, language: Language, habits: AlignmentHabits, speller: Speller) -> None:
        self._language, self._habits, self._speller = language, habits, speller
        self._lists = ListReader(language)
        near = (phrases for table in habits.near_codes.values() for phrases in table.values())
        self._drifting = {phrase for phrases in near for phrase in phrases}

    def sentences(self, example: Example, matches: Sequence[Match]) -> list[Sentence]:
        mentions = _with_date_parts(list(self._mentions(example, matches)))
        sentences = assemble(example, mentions, self._language, self._habits.clauses)
        sentences = [in_full_forms(sentence, self._language) for sentence in sentences]
        if self._language.declension.cases:
            sentences = [replace(s, faults=stuck_endings(s, self._language)) for s in sentences]
        return [self._with_strays(sentence) for sentence in sentences] if self._drifting else sentences

    def _with_strays(self, sentence: Sentence) -> Sentence:
        """Texts are loose with a drifting code, so its wording outside a slot may be false of any row."""
        tokens = enumerate(sentence.template.tokens)
        strays = (
            n for n, token in tokens if isinstance(token, Word) and token.text.lower() in self._drifting
        )
        return replace(sentence, faults=(*sentence.faults, *(Fault(n, n + 1, STRAY_CODE) for n in strays)))

    def _mentions(self, example: Example, matches: Sequence[Match]) -> Iterator[Mention]:
        facts, plurals = example.facts, self._habits.plurals
        matches = [
            match for match in matches if match.kind is not Kind.PLURAL or match.reading.field in plurals
        ]
        for whole_run in self._lists.runs(example, matches):
            for run, many in as_slots(facts, whole_run, self._habits.lists):
                first, reading = run[0], run[0].reading
                fills = first.fills if len(run) == 1 else tuple(sorted(match.fills[0] for match in run))
                start, spec = self._formatted(example, first, run[-1].end, matches)
                entities = () if reading.derive.startswith("=") else facts[fills[0]].entities
                slot = Slot(reading.field, entities, spec, many, reading.derive, reading.others)
                yield _with_inch_mark(example.text, Mention(start, run[-1].end, slot, fills))

    def _formatted(
        self, example: Example, match: Match, end: int, matches: Sequence[Match]
    ) -> tuple[int, str]:
        """Where the slot starts, which may be at an article, and its format."""
        if match.specs:
            return match.start, format_for(example, match, self._habits.formats, self._speller)
        if match.kind is Kind.CODE:
            return match.start, CODE
        field = group_of(example.facts[match.fills[0]])
        spec = self._habits.styles.get(field, "")
        if match.kind is Kind.PLURAL:
            return match.start, join_steps(spec, "plural")
        habits, language = self._habits, self._language
        if field in habits.declined or match.kind is Kind.INFLECTED:
            possible = list(possible_cases(example, match, habits.aliases, language))
            if cases := likeliest(possible, neighbours(example, match, matches), habits.cases):
                return match.start, join_steps(spec, "/".join(cases))
        if match.kind is Kind.SHORT or field not in (*habits.with_articles, *habits.with_indefinites):
            return match.start, spec
        place = place_of(example, replace(match, end=end), matches)
        if field in habits.with_indefinites:
            forms = (
                language.indefinite
                if is_open(place, language, example.facts[match.fills[0]].path[-1] == "]")
                else ()
            )
        else:
            forms = tuple(filter(None, [article_for(place, habits, language)]))
        if not forms:
            return match.start, spec
        start = place.start if place.before in forms else match.start
        return start, join_steps(forms[0], spec.removeprefix(USUAL).lstrip("; "))


def _with_inch_mark(text: str, mention: Mention) -> Mention:
    """A quotation mark straight after a figure is its unit, unless it closes a quotation."""
    end, slot = mention.end, mention.slot
    if (
        text[end : end + 1] not in _INCHES
        or not text[end - 1].isdigit()
        or _OPEN_QUOTATION.search(text, 0, end)
    ):
        return mention
    form = parse_format(slot.format)
    if form.date or form.words or (form.pattern and form.pattern.suffix):
        return mention
    first, mark, rest = (
        slot.format.partition(";") if form.pattern else (IN_FIGURES, "; " * bool(slot.format), slot.format)
    )
    return replace(mention, end=end + 1, slot=replace(slot, format=first + text[end] + mark + rest))


def _with_date_parts(mentions: list[Mention]) -> list[Mention]:
    """Of a weekday, a time and a day for one moment, the fullest says it, and the others follow from it."""
    dated = [mention for mention in mentions if mention.slot.format.startswith("date ")]
    dated = [mention for mention in dated if not mention.slot.derive]
    fullest = {m.fills: m for m in sorted(dated, key=lambda m: ("y" in m.slot.format, len(m.slot.format)))}
    parts = [m for m in dated if purpose(m.slot.format) != purpose(fullest[m.fills].slot.format)]
    return [
        replace(m, slot=replace(m.slot, derive=f"={Term(m.slot.field)}")) if m in parts else m
        for m in mentions
    ]
