"""Vetting: keep of each sentence only what its row supports, and record what was set aside and why."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from factloom.archive.attribution import Attribution, content_words
from factloom.archive.conditions.substitutes import Substitutes
from factloom.archive.house_style import HouseStyle, first_sign
from factloom.archive.licensing.answers import answer_sentences
from factloom.archive.licensing.constants import ConstantFigures
from factloom.archive.licensing.contenders import Contenders
from factloom.archive.licensing.counted_nouns import CountedNouns
from factloom.archive.licensing.counted_verbs import singular_sentences, with_plural_verbs_kept
from factloom.archive.licensing.cutting import Cutter
from factloom.archive.licensing.details import Details
from factloom.archive.licensing.equal_values import EqualValues
from factloom.archive.licensing.frames import Frames
from factloom.archive.licensing.full_lists import FullLists
from factloom.archive.licensing.lists import ListSlots
from factloom.archive.licensing.mistakes import MistakeFinder
from factloom.archive.licensing.modifiers import unmodified_sentences
from factloom.archive.licensing.neutral import neutral_sentences
from factloom.archive.licensing.occasions import Occasions
from factloom.archive.licensing.options import OptionValues
from factloom.archive.licensing.outcomes import Outcomes
from factloom.archive.licensing.pairs import PairedValues
from factloom.archive.licensing.parts import PartFigures
from factloom.archive.licensing.qualifiers import Qualifiers
from factloom.archive.licensing.ranges import with_both_ends
from factloom.archive.licensing.rare_frames import RareFrames
from factloom.archive.licensing.relations import RelationPaths
from factloom.archive.licensing.roundings import Roundings
from factloom.archive.licensing.sayings import with_one_saying, with_sayings_joined
from factloom.archive.licensing.set_aside import SetAside
from factloom.archive.licensing.settings import ValueSettings
from factloom.archive.licensing.shared_names import SharedNames
from factloom.archive.licensing.silences import Silences
from factloom.archive.licensing.small_figures import SmallFigures
from factloom.archive.licensing.sortals import Sortals
from factloom.archive.licensing.standings import Standings
from factloom.archive.licensing.steps import Steps
from factloom.archive.licensing.ties import tied_sentences
from factloom.archive.licensing.unclaimed import Unclaimed
from factloom.archive.licensing.untried import UntriedFigures
from factloom.archive.licensing.value_forms import ValueForms
from factloom.archive.licensing.verdicts import Verdicts
from factloom.archive.licensing.wholes import with_wholes
from factloom.archive.sides import with_both_sides
from factloom.archive.syntax.parses import without
from factloom.core.cast import Cast
from factloom.core.facts import NAME, Fact, Link, list_of
from factloom.core.progress import Progress
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar, Language
from factloom.model.records import Field, Held, Profile
from factloom.proof.claims.readings import UNNAMED, marked
from factloom.proof.sentences import Fault, Sentence

TWICE = "says a fact twice"
CHANCE = "a value that the archive hardly ever says, so matched by chance"
SHARED = "one value stands for two items"
_BY_CHANCE = 0.02
# A sentence that so many texts have word for word, and this share of them, is as its writers want it.
_RECURRING, _RECURRING_SHARE = 4, 0.05
TOO_LONG = "too long to parse"


class Vetted(Struct, frozen=True):
    """`clean` has whole true sentences. `usable` also has those with faults, whose other phrases are sound.

    Sentences keep their positions, so that a later one is never taken for an opening. The `answers`
    say a yes or a no as a whole.
    """

    clean: list[list[Sentence]]
    usable: list[list[Sentence]]
    held: list[Held]
    attribution: Attribution
    answers: Sequence[Template] = ()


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
    vetter = _Vetter(documents, fields, language, profile, frames, orders)
    roundings = Roundings(language)
    usable: list[list[Sentence]] = []
    for done, document in enumerate(documents, 1):
        usable.append([])
        said: set[int] = set()
        for written in document:
            if written.template.is_sequel:
                # No method may place it as it does other sentences. `auto` has it as a remark.
                usable[-1].append(replace(written, faults=(Fault(0, len(written.spans), UNNAMED),)))
                continue
            before = [
                written.example.facts[n] for one in usable[-1][-1:] if not written.block for n in one.said
            ]
            sentence = vetter.with_faults(vetter.narrowed(written), said, before)
            if sentence.faults and (exact := roundings.unhedged(sentence)):
                sentence = style.recased(exact, first_sign(written).isupper())
            said |= sentence.said
            if sentence.faults and (cut := vetter.cut(sentence, before)):
                sentence = style.recased(cut, first_sign(sentence).isupper())
            usable[-1].append(sentence)
        progress("Vetting", done, len(documents))
    usable = vetter.at_their_plainest(usable)
    answers = answer_sentences(documents, fields, style, language.grammar)
    usable += [[sentence] for sentence in answers]
    usable += neutral_sentences(usable, language.grammar) + singular_sentences(usable, language)
    usable += tied_sentences(usable, profile.sides, language.grammar)
    usable += unmodified_sentences(usable, profile.topic, language)
    usable += with_both_sides(usable, profile.sides)
    clean = [[sentence for sentence in document if not sentence.faults] for document in usable]
    return Vetted(
        clean, usable, vetter.aside.records(), vetter.attribution, [one.template for one in answers]
    )


class _Vetter:
    """The three steps for one sentence: narrow its conditions, find its faults, cut them out."""

    def __init__(
        self,
        documents: list[list[Sentence]],
        fields: Mapping[str, Field],
        language: Language,
        profile: Profile,
        frames: Frames,
        orders: Mapping[str, str],
    ) -> None:
        sentences, grammar = [sentence for document in documents for sentence in document], language.grammar
        self._grammar, self._profile, self._frames = grammar, profile, frames
        self._language = language
        self.attribution, self.aside = Attribution(sentences, grammar), SetAside()
        self._cutter = Cutter(sentences, self.attribution, grammar)
        self._mistakes, self._relations = (
            MistakeFinder(documents, grammar),
            RelationPaths(sentences, language),
        )
        self._constants = ConstantFigures(sentences, language)
        self._narrowers = (
            Substitutes(documents, grammar).narrowed,
            Unclaimed(sentences, grammar).narrowed,
            Qualifiers(sentences, grammar).narrowed,
            Silences(sentences, grammar).narrowed,
            Contenders(sentences, grammar).narrowed,
            partial(with_sayings_joined, grammar=grammar),
            SmallFigures(sentences, grammar).narrowed,
            UntriedFigures(sentences, grammar).narrowed,
            Occasions(documents, fields).narrowed,
            Verdicts(documents, fields, language).narrowed,
            Outcomes(sentences, profile.sides, grammar).narrowed,
            Standings(sentences, orders, profile.sides, language).narrowed,
            FullLists(documents, grammar).narrowed,
            PartFigures(sentences).narrowed,
            ListSlots(sentences, language).narrowed,
            partial(with_wholes, language=language),
            ValueSettings(sentences, profile.hands, language).narrowed,
            ValueForms(sentences, grammar).narrowed,
            CountedNouns(sentences, language).narrowed,
            Sortals(sentences, fields, profile.hands, language).narrowed,
            OptionValues(fields, language).narrowed,
            PairedValues(sentences, grammar).narrowed,
            partial(with_both_ends, language=language),
            Steps(sentences, grammar).narrowed,
            self._relations.narrowed,
            EqualValues(documents, grammar).narrowed,
            SharedNames(sentences, grammar).narrowed,
            partial(with_plural_verbs_kept, language=language),
        )
        sides = (name for name in profile.sides.twins if name in fields and fields[name].kind == "name")
        self._naming = {profile.topic, *profile.cast.naming, *sides}
        self._uses = Counter(sentence.template.terms for sentence in sentences)
        self._recurring = max(_RECURRING, _RECURRING_SHARE * len(documents))
        self._rare = {f.name for f in fields.values() if f.said < _BY_CHANCE * f.rows and not f.implied}

    def narrowed(self, sentence: Sentence) -> Sentence:
        for narrow in self._narrowers:
            sentence = narrow(sentence)
        return sentence

    def with_faults(self, sentence: Sentence, said: set[int], before: list[Fact]) -> Sentence:
        """`said` are the facts of its text's earlier sentences, and `before` those of the last."""
        profile = self._profile
        faults = [*sentence.faults, *self._frames.faults(sentence), *self._mistakes.find(sentence)]
        faults += (*self._relations.faults(sentence), *self._constants.faults(sentence))
        sentence = with_one_saying(sentence, self._uses[sentence.template.terms] >= self._recurring)
        faults += _echoes(sentence, said, self._rare, self._naming, self._grammar)
        faults += [*orphans(sentence, profile.cast, before), *_sharers(sentence)]
        if profile.parsed and not profile.fragments and sentence.syntax is None:
            faults.append(Fault(0, len(sentence.spans), TOO_LONG))
        return replace(sentence, faults=tuple(faults)) if faults else sentence

    def at_their_plainest(self, documents: list[list[Sentence]]) -> list[list[Sentence]]:
        """With the faults that only the archive's other true sentences can show."""
        sound = [sentence for document in documents for sentence in document if not sentence.faults]
        names, licences = self._frames.is_a_name, self._frames.reader.licences
        details = Details(sound, names, self._grammar)
        rare = RareFrames(sound, licences, names, self._language)

        def judged(sentence: Sentence) -> Sentence:
            if not (found := (*details.find(sentence), *rare.find(sentence))):
                return sentence
            if not sentence.faults:
                self.aside.add(replace(sentence, faults=found), [])
            return replace(sentence, faults=(*sentence.faults, *found))

        return [[*map(judged, document)] for document in documents]

    def cut(self, sentence: Sentence, before: list[Fact]) -> Sentence | None:
        """Without the faulty phrases that can go. If some cannot, `auto` may still use its other phrases."""
        faulty = {n for fault in sentence.faults for n in range(fault.start, fault.end)}
        cuts = self._cutter.cuts(sentence, faulty) if sentence.template.anchors else []
        gone = {n for cut in cuts for n in cut}
        self.aside.add(sentence, cuts if faulty <= gone else [])
        # With no parse, only a whole sentence shows that the words which a cut joins belong together.
        if not gone or not (faulty <= gone or sentence.syntax):
            return None
        cut = without(sentence, gone)
        reports = not self._grammar.reporting.isdisjoint(sentence.template.terms[n] for n in gone)
        if reports and not {*self._profile.reported}.isdisjoint(cut.template.says):
            return None
        if not set(cut.template.says) - {self._profile.topic} or not _names_its_subjects(cut):
            return None
        if not (self._profile.fragments or any(term.isalpha() for term in cut.template.terms)):
            return None
        if _compares(sentence.template) > _compares(cut.template) and not content_words(cut, self._grammar):
            return None  # "Was {before}, now {price}" is one statement.
        # A word loses its licence with the fact that it served, and must meet the conditions of any other.
        cut = marked(cut, self._frames.reader.read(cut, narrowly=True))
        lost = (*orphans(cut, self._profile.cast, before), *self._frames.faults(cut))
        return replace(cut, faults=tuple(dict.fromkeys((*cut.faults, *lost))))


def orphans(sentence: Sentence, cast: Cast, before: Iterable[Fact] = ()) -> Iterator[Fault]:
    """The slots of facts whose owner the sentence leaves to the reader."""
    facts = sentence.example.facts
    own = (sentence.fills[at] for at, slot in sentence.template.slots() if slot.entities or not slot.feature)
    lost = {*cast.orphans((facts[n] for fill in own for n in fill), before)}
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


def _compares(template: Template) -> bool:
    return any(len({*test.fields}.intersection(template.says)) > 1 for test in template.conditions())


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
