"""Vetting: keep of each sentence only what its row supports, and record what was set aside and why."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from factloom.archive.attribution import Attribution
from factloom.archive.house_style import HouseStyle
from factloom.archive.licensing.cutting import Cutter
from factloom.archive.licensing.frames import UNLICENSED, Frames
from factloom.archive.licensing.lists import ListSlots
from factloom.archive.licensing.mistakes import BROKEN, MistakeFinder
from factloom.archive.licensing.outcomes import Outcomes
from factloom.archive.licensing.settings import ValueSettings
from factloom.archive.licensing.standings import Standings
from factloom.archive.sides import with_both_sides
from factloom.archive.syntax.parses import without
from factloom.core.bound import LineKind
from factloom.core.cast import Cast
from factloom.core.facts import NAME, Link, list_of
from factloom.core.notation import write_template
from factloom.core.progress import Progress
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar, Language
from factloom.model.records import Field, Held, Profile
from factloom.proof.claims.readings import UNNAMED
from factloom.proof.sentences import Fault, Sentence

SOURCES = 3
TWICE = "says a fact twice"
CHANCE = "a value that the archive hardly ever says, so matched by chance"
SHARED = "one value stands for two items"
_BY_CHANCE = 0.02
TOO_LONG = "too long to parse"


class Vetted(Struct, frozen=True):
    """`clean` has whole true sentences. `usable` also has those with faults, whose other phrases are sound.

    Sentences keep their positions, so that a later one is never taken for an opening.
    """

    clean: list[list[Sentence]]
    usable: list[list[Sentence]]
    held: list[Held]
    attribution: Attribution


def vet(
    documents: list[list[Sentence]],
    fields: Mapping[str, Field],
    language: Language,
    style: HouseStyle,
    profile: Profile,
    frames: Frames,
    orders: Mapping[str, str],
    progress: Progress,
) -> Vetted:
    sentences = [sentence for document in documents for sentence in document]
    attribution = Attribution(sentences, language.grammar)
    cutter = Cutter(sentences, attribution, language.grammar)
    topic, cast = profile.topic, profile.cast
    lists, standings = ListSlots(sentences), Standings(sentences, orders, profile.sides, language.grammar)
    mistakes = MistakeFinder(documents, language.grammar)
    outcomes = Outcomes(sentences, profile.sides, language.grammar)
    settings = ValueSettings(sentences, language.grammar)
    parsed = any(sentence.syntax for document in documents for sentence in document)
    rare = {name for name, field in fields.items() if field.said < _BY_CHANCE * field.rows}
    aside = _Aside()
    usable: list[list[Sentence]] = []
    for done, document in enumerate(documents, 1):
        usable.append([])
        said: set[int] = set()
        for written in document:
            sentence = settings.narrowed(lists.narrowed(standings.narrowed(outcomes.narrowed(written))))
            faults = [*sentence.faults, *frames.faults(sentence), *mistakes.find(sentence)]
            faults += _echoes(sentence, said, rare, {topic, *cast.naming}, language.grammar)
            faults += [*orphans(sentence, cast), *_sharers(sentence)]
            said |= sentence.said
            if parsed and sentence.syntax is None:
                faults.append(Fault(0, len(sentence.spans), TOO_LONG))
            if faults:
                faulty = {n for fault in faults for n in range(fault.start, fault.end)}
                cuts = cutter.cuts(sentence, faulty) if sentence.template.anchors else None
                aside.add(sentence, faults, cuts)
                cut = without(sentence, {n for cut in cuts for n in cut}) if cuts else None
                if (
                    cut
                    and set(cut.template.says) - {topic}
                    and _names_its_subjects(cut)
                    and not any(orphans(cut, cast))
                ):
                    sentence = style.recased(cut, sentence.written(0, 1)[:1].isupper())
                else:
                    sentence = replace(sentence, faults=tuple(faults))
            usable[-1].append(sentence)
        progress("Vetting", done, len(documents))
    usable += with_both_sides(usable, profile.sides)
    clean = [[sentence for sentence in document if not sentence.faults] for document in usable]
    return Vetted(clean, usable, aside.records(), attribution)


def orphans(sentence: Sentence, cast: Cast) -> Iterator[Fault]:
    """The slots of facts whose owner the sentence leaves to the reader."""
    facts = sentence.example.facts
    own = (sentence.fills[at] for at, slot in sentence.template.slots() if slot.entities or not slot.feature)
    lost = {*cast.orphans(facts[n] for fill in own for n in fill)}
    return (
        Fault(n, n + 1, UNNAMED) for n, fill in enumerate(sentence.fills) if fill and facts[fill[0]] in lost
    )


def _sharers(sentence: Sentence) -> Iterator[Fault]:
    """In "{name+a} and {name+b} scored for {team+b}", the team is a's too; in a new row it may not be."""
    facts = sentence.example.facts
    shown = {n: facts[fill[0]] for n, fill in enumerate(sentence.fills) if fill}
    items = {n: fact for n, fact in shown.items() if fact.link is Link.ITEM}
    printed = {(fact.field, fact.entities) for fact in items.values()}
    values = {(fact.field, fact.key) for fact in items.values()}
    unprinted = (f for f in facts if (f.field, f.key) in values and (f.field, f.entities) not in printed)
    sharing = {(list_of(fact.field), fact.entities) for fact in unprinted}
    return (Fault(n, n + 1, SHARED) for n, f in items.items() if (list_of(f.field), f.entities) in sharing)


def _names_its_subjects(sentence: Sentence) -> bool:
    slots = [slot for _, slot in sentence.template.slots() if slot.entities and slot.entities[0][0] == "="]
    return {slot.entities[0] for slot in slots} <= {slot.entities[-1] for slot in slots}


def _echoes(
    sentence: Sentence, said: set[int], rare: set[str], naming: set[str], grammar: Grammar
) -> Iterator[Fault]:
    """Values that stand here for some other reason than the row's: "died in Ohio", of Ohio's senator.

    A fact that the text has `said` may come back only to name what a sentence is about.
    """
    mentions = [(n, n + 1, sentence.fills[n][0]) for n, slot in sentence.template.slots() if not slot.derive]
    claims = zip(sentence.template.claims, sentence.about, strict=True)
    mentions += [(claim.start, claim.end, fact) for claim, fact in claims if claim.says]
    parse, tokens, seen = sentence.syntax, sentence.template.tokens, set()
    for start, end, n in sorted(mentions):
        fact = sentence.example.facts[n]
        titled = any(isinstance(token, Slot) and token.field in naming for token in tokens[start : end + 1])
        subject = parse[start].role in grammar.subject_roles if parse else start <= 1
        names = titled or subject or fact.link is Link.TRIPLE or sentence.example.row.marks
        if fact.field != NAME and (n in seen or (n in said and not names)):
            yield Fault(start, end, TWICE)
        elif fact.field in rare and not sentence.example.row.marks:
            yield Fault(start, end, CHANCE)
        seen.add(n)


class _Aside:
    def __init__(self) -> None:
        self._counts: Counter[tuple[Template, str, str]] = Counter()
        self._sources: dict[tuple[Template, str, str], list[str]] = {}
        self._doubted: dict[Template, dict[str, None]] = {}
        self._lines: dict[Template, LineKind] = {}

    def add(self, sentence: Sentence, faults: list[Fault], cuts: list[range] | None) -> None:
        """Each phrase is recorded once, under its most telling reason."""
        phrases: dict[range, str] = {}
        for fault in sorted(faults, key=lambda fault: (fault.reason in (UNLICENSED, BROKEN), fault.start)):
            if cuts:
                phrases.setdefault(next(cut for cut in cuts if fault.start in cut), fault.reason)
            elif not phrases:
                end = fault.end
                while found := [f.end for f in faults if f.start == end and f.reason == fault.reason]:
                    end = found[0]
                phrases[range(fault.start, end)] = fault.reason
        template = sentence.template.renamed()
        self._lines.setdefault(template, sentence.line)
        self._doubted.setdefault(template, {}).update(dict.fromkeys(_stretches(sentence, faults)))
        for phrase, reason in phrases.items():
            key = template, sentence.written(phrase.start, phrase.stop).strip(" ,"), reason
            self._counts[key] += 1
            sources = self._sources.setdefault(key, [])
            if len(sources) < SOURCES:
                sources.append(sentence.example.row.id)

    def records(self) -> list[Held]:
        found = []
        for key, count in self._counts.most_common():
            template, phrase, reason = key
            rest = tuple(self._sources[key]), tuple(self._doubted[template]), self._lines[template]
            found.append(Held(write_template(template), phrase, reason, count, *rest))
        return found


def _stretches(sentence: Sentence, faults: list[Fault]) -> Iterator[str]:
    """Each run of faulty tokens, as the archive has it."""
    faulty = {n for fault in faults for n in range(fault.start, fault.end)}
    for start in sorted(n for n in faulty if n - 1 not in faulty):
        end = next(n for n in range(start, len(sentence.spans) + 1) if n not in faulty)
        yield sentence.written(start, end).strip(" ,")
