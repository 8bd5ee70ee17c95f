"""The steps of learning, in order. Each takes what the one before it gave."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from factloom.archive.aligning import learn_alignment
from factloom.archive.aligning.equals import with_equals_settled
from factloom.archive.aligning.shared_units import with_shared_units
from factloom.archive.antecedents import Antecedents, is_only_the_setting
from factloom.archive.bank import Bank
from factloom.archive.boilerplate import without_boilerplate
from factloom.archive.cast import find_cast
from factloom.archive.choosing import with_choices, with_families
from factloom.archive.conditions import learn_claims
from factloom.archive.fields import describe_fields, with_ends
from factloom.archive.hands import find_hands
from factloom.archive.house_style import HouseStyle
from factloom.archive.implied import with_implied
from factloom.archive.layout import learn_layout, openings, prose_of, with_lines_apart
from factloom.archive.leaning import find_leans
from factloom.archive.licensing.frames import Frames
from factloom.archive.licensing.lasting import without_lasting
from factloom.archive.licensing.vetting import Vetted, vet
from factloom.archive.outlining import learn_outline
from factloom.archive.referring import Referrer
from factloom.archive.reports import reported_fields
from factloom.archive.sides import find_sides, with_ties_in_turn
from factloom.archive.subjects import find_being, find_topic, named_by_tags
from factloom.archive.syntax.brackets import with_brackets_on_names
from factloom.archive.syntax.complements import with_complements
from factloom.archive.syntax.concord import with_concord
from factloom.archive.syntax.notices import prepare_parser
from factloom.archive.syntax.parsing import finite_verbs, parse_clauses, parse_documents, written_in_fragments
from factloom.archive.variants import find_variants
from factloom.core.errors import InputError
from factloom.core.facts import NAME, Schema, facts_of, infer_schema
from factloom.core.notation import parse_template, write_template
from factloom.core.progress import Progress
from factloom.core.rows import Row
from factloom.core.sides import Sides
from factloom.core.templates import Template
from factloom.core.variants import Variants
from factloom.languages import Language
from factloom.methods.auto.induction import Background
from factloom.methods.chart.induction import learn_grammar
from factloom.methods.ranker.training import learn_ranker
from factloom.model.layout import LAYOUT, LINES, LineTemplate
from factloom.model.lexicon import SET_SENTENCES, WORDINGS, Wording, read_licences
from factloom.model.parts import Parts
from factloom.model.records import Field, Outline, Profile, Source
from factloom.model.store import Store
from factloom.proof.check.places import KnownPlaces
from factloom.proof.check.relations import LEAD_INS, Relations
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.sentences import Example, Sentence
from factloom.workers.mapper import Mapper

Documents = list[list[Sentence]]


class LearningJob(NamedTuple):
    """What every step may need."""

    language: Language
    seed: int
    offline: bool
    store: Store
    mapper: Mapper
    progress: Progress


class AlignedArchive(NamedTuple):
    examples: list[Example]
    schema: Schema
    sides: Sides
    documents: Documents
    hands: tuple[str, ...]


class ParsedArchive(NamedTuple):
    documents: Documents
    profile: Profile


class TidyArchive(NamedTuple):
    documents: Documents
    style: HouseStyle
    known: Background


class LicensedArchive(NamedTuple):
    """`tidy` is the archive as it went into vetting."""

    tidy: Documents
    vetted: Vetted
    known: Background


class Prose(NamedTuple):
    """`vetted` is without the headlines, headings and bullets, which are the `lines`. `whole` has both."""

    vetted: Vetted
    lines: Sequence[LineTemplate]
    whole: Vetted
    known: Background


def align(rows: Sequence[Row], job: LearningJob) -> AlignedArchive:
    """Find each row's values in its text, and how they are spelled."""
    examples, schema = _examples(rows)
    documents = learn_alignment(examples, job.language, job.store, job.progress)
    if not any(True for document in documents for s in document for _ in s.template.slots()):
        fix = "Check that each text stands beside its own row, and that --text names the right column."
        raise InputError("no value of any row was found in its text", fix=fix)
    if variants := find_variants(documents, job.language.grammar):
        examples, schema = _examples(rows, variants)
        documents = learn_alignment(examples, job.language, job.store, job.progress)
    sides = find_sides([example.facts for example in examples])
    documents = with_equals_settled(documents, sides)
    documents = [[with_shared_units(with_ties_in_turn(s, sides), job.language) for s in d] for d in documents]
    return AlignedArchive(examples, schema, sides, documents, find_hands(documents, job.language))


def find_conditions(archive: AlignedArchive, job: LearningJob) -> AlignedArchive:
    """Mark the words that say a value, or depend on one."""
    documents = learn_claims(
        archive.documents, archive.sides, job.language, job.store, job.progress, archive.hands
    )
    return archive._replace(documents=without_boilerplate(documents, job.language))


def parse(archive: AlignedArchive, job: LearningJob) -> ParsedArchive:
    """Parse the sentences, and tell from them what the texts are about."""
    language, documents, sides = job.language, archive.documents, archive.sides
    parsed, notices = prepare_parser(documents, language, job.offline)
    fragments = parsed and written_in_fragments(documents, language)
    if parsed:
        read = parse_clauses if fragments else parse_documents
        documents = read(documents, language, job.offline, job.mapper, job.progress)
        documents = with_complements(with_brackets_on_names(documents), language.grammar)
        documents = with_concord(documents, language.declension)
    topic = find_topic(openings(documents), archive.schema, language)
    # A text about two sides has no one subject.
    topic = "" if topic in sides.twins or is_only_the_setting(topic, documents, language) else topic
    antecedents = Antecedents(topic, documents, language)
    profile = Profile(
        language.code,
        archive.schema,
        sum(map(bool, documents)),
        topic,
        HouseStyle(documents, language).capitals,
        fragments,
        parsed,
        job.seed,
        tuple(notices),
        "" if antecedents.person() else find_being(documents, topic, language),
        plain=not named_by_tags(archive.examples),
        sides=sides,
        cast=find_cast(documents, sides, topic),
        verbs=() if fragments else finite_verbs(documents),
        foreign=antecedents.foreign,
        antecedents=antecedents.followed(),
        person=antecedents.person(),
        reported=reported_fields(documents, topic, language.grammar),
        hands=archive.hands,
        leans={} if fragments else find_leans(documents, topic, antecedents.vague(), language.grammar),
    )
    job.store.write("profile", [profile])
    return ParsedArchive(documents, profile)


def choose(archive: ParsedArchive, job: LearningJob) -> dict[str, Field]:
    """Learn which fields and which items the writers tell, and in what order."""
    documents, profile = archive
    fields = describe_fields(documents, profile, job.language)
    fields, items = with_choices(fields, documents, profile, job.language)
    job.store.write("outline", [replace(learn_outline(documents, profile.sides), items=items)])
    fields = with_families(fields, job.store.read(WORDINGS, Wording))
    return with_ends(with_implied(fields, documents, job.language.grammar), profile.schema)


def tidy_up(archive: ParsedArchive, fields: dict[str, Field], job: LearningJob) -> TidyArchive:
    """Give the sentences the archive's usual capitals and stops, and turn their pronouns into slots."""
    (documents, profile), language, grammar = archive, job.language, job.language.grammar
    job.store.write("sources", (Source(d[0].example.row.id, d[0].example.text) for d in documents if d))
    style = HouseStyle(documents, language)
    referrer = Referrer(documents, profile, language)
    resolved = (referrer.resolved(style.tidied(document)) for document in documents)
    tidy = [[without_lasting(sentence, grammar) for sentence in document] for document in resolved]
    personal = sorted(field for field, lead in referrer.personal.items() if lead > 0 and field != NAME)
    return TidyArchive(tidy, style, Background(profile, grammar, fields, tuple(personal)))


def license_words(archive: TidyArchive, job: LearningJob) -> LicensedArchive:
    """Keep of each sentence only the words that have a licence."""
    (tidy, style, known), language = archive, job.language
    profile, fields = known.profile, known.fields
    reader = LicenceReader(read_licences(job.store), profile.sides, language)
    sentences = [sentence for document in tidy for sentence in document]
    frames = Frames(reader, language, style, profile, fields, sentences)
    orders = job.store.read_one("outline", Outline).orders
    vetted = vet(with_lines_apart(tidy), fields, language, style, profile, frames, orders, job.progress)
    whole = [*job.store.read(SET_SENTENCES, str), *map(write_template, vetted.answers)]
    job.store.write(SET_SENTENCES, dict.fromkeys(whole))
    return LicensedArchive(tidy, vetted, known)


def lay_out(archive: LicensedArchive, job: LearningJob) -> Prose:
    """Learn where paragraphs begin, and take the lines that are no prose apart."""
    layout, lines = learn_layout(archive.tidy, archive.vetted, archive.known.profile.topic)
    vetted = prose_of(archive.vetted, lines)
    job.store.write(LAYOUT, [layout])
    job.store.write(LINES, lines)
    job.store.write("set-aside", vetted.held)
    return Prose(vetted, lines, archive.vetted, archive.known)


def learn_papers(prose: Prose, job: LearningJob) -> list[Template]:
    """Learn the ranker and the chart's grammar. Gives every whole template, the lines among them."""
    bank = Bank(prose.vetted.clean, {name for name, field in prose.known.fields.items() if field.closed})
    job.store.write("templates", bank.records)
    parts = Parts(job.store)
    job.store.write(LEAD_INS, Relations(parts, KnownPlaces(parts)).counted())
    clean = [document for document in prose.vetted.clean if document]
    learn_ranker(clean, bank, job.language, job.store, job.seed, job.progress)
    learn_grammar(clean, bank, job.language, job.store, job.progress)
    return [*bank.templates, *(parse_template(line.text) for line in prose.lines)]


def _examples(rows: Sequence[Row], variants: Variants | None = None) -> tuple[list[Example], Schema]:
    texts = [(row, text) for row in rows for text in ([row.text] if row.text else row.references)]
    texts = [(row, text) for row, text in texts if text.strip()]
    if not texts:
        raise InputError("there is no text to learn from", fix="Give each row the text written for it.")
    for row, _ in texts:
        try:
            facts_of(row.data)
        except InputError as error:
            raise InputError(error.cause, row.place or f"row {row.id}", error.fix) from None
    schema = infer_schema((row.data for row, _ in texts), variants)
    return [Example(row, text, facts_of(row.data, schema)) for row, text in texts], schema
