"""Learning from end to end: rows → examples → align → claims → parse → vet → what each method needs."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.archive.aligning import learn_alignment
from factloom.archive.bank import Bank
from factloom.archive.boilerplate import without_boilerplate
from factloom.archive.cast import find_cast
from factloom.archive.choosing import with_choices, with_families
from factloom.archive.conditions import learn_claims
from factloom.archive.fields import describe_fields
from factloom.archive.house_style import HouseStyle
from factloom.archive.layout import learn_layout, openings, prose_of, with_lines_apart
from factloom.archive.licensing.extras import Extras
from factloom.archive.licensing.frames import Frames
from factloom.archive.licensing.vetting import Vetted, vet
from factloom.archive.outlining import learn_outline
from factloom.archive.referring import Referrer
from factloom.archive.sides import find_sides
from factloom.archive.subjects import find_being, find_topic, named_by_tags
from factloom.archive.syntax.notices import prepare_parser
from factloom.archive.syntax.parsing import finite_verbs, parse_documents, written_in_fragments
from factloom.core.collector import LEARNING, seldom_collected
from factloom.core.errors import InputError
from factloom.core.facts import NAME, Schema, facts_of, infer_schema
from factloom.core.notation import parse_template
from factloom.core.progress import Progress, silent
from factloom.core.rows import Row
from factloom.languages import language_for
from factloom.learning.phrase_book import learn_phrases
from factloom.methods.auto.induction import Background
from factloom.methods.chart.induction import learn_grammar
from factloom.methods.ranker.training import learn_ranker
from factloom.model.kept_rows import keep_rows
from factloom.model.layout import LAYOUT, LINES
from factloom.model.lexicon import WORDINGS, Wording, read_licences
from factloom.model.records import Field, Profile, Source, Summary
from factloom.model.store import EDITS, Store
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.sentences import Example, Sentence
from factloom.workers.mapper import Mapper

_FEW_TEXTS = 30


class Settings(Struct, frozen=True):
    language: str = "en"
    seed: int = 0
    offline: bool = False
    edits: bytes | None = None


def learn_store(
    rows: Sequence[Row], settings: Settings, mapper: Mapper = map, progress: Progress = silent
) -> Store:
    store = Store({} if settings.edits is None else {EDITS: settings.edits})
    with seldom_collected(LEARNING):
        documents, profile = read_documents(rows, settings, store, mapper, progress)
        learn_wording(documents, profile, store, progress)
    keep_rows(store, rows)
    return store


def read_documents(
    rows: Sequence[Row], settings: Settings, store: Store, mapper: Mapper, progress: Progress
) -> tuple[list[list[Sentence]], Profile]:
    """The archive's sentences, with their slots, claims and syntax."""
    language = language_for(settings.language)
    examples, schema = _examples(rows)
    documents = learn_alignment(examples, language, store, progress)
    if not any(True for document in documents for s in document for _ in s.template.slots()):
        fix = "Check that each text stands beside its own row, and that --text names the right column."
        raise InputError("no value of any row was found in its text", fix=fix)
    sides = find_sides([example.facts for example in examples])
    documents = without_boilerplate(learn_claims(documents, sides, language, store, progress), language)
    parsed, notices = prepare_parser(documents, language, settings.offline)
    fragments = parsed and written_in_fragments(documents, language)
    if parsed and not fragments:
        documents = parse_documents(documents, language, settings.offline, mapper, progress)
    topic = find_topic(openings(documents), schema, language)
    capitals = HouseStyle(documents, language).capitals
    # A text about two sides has no one subject.
    topic = "" if topic in sides.twins else topic
    profile = Profile(
        language.code,
        schema,
        sum(map(bool, documents)),
        topic,
        capitals,
        fragments,
        parsed,
        settings.seed,
        tuple(notices),
        find_being(documents, language),
        plain=not named_by_tags(examples),
        sides=sides,
        cast=find_cast(documents, sides, topic),
        verbs=finite_verbs(documents),
    )
    store.write("profile", [profile])
    return documents, profile


def learn_wording(
    documents: list[list[Sentence]], profile: Profile, store: Store, progress: Progress
) -> None:
    language, topic = language_for(profile.language), profile.topic
    fields, items = with_choices(describe_fields(documents, profile, language), documents, profile, language)
    fields = with_families(fields, store.read(WORDINGS, Wording))
    store.write("outline", [replace(learn_outline(documents, profile.sides), items=items)])
    style = HouseStyle(documents, language)
    referrer = Referrer(documents, topic, profile.cast, language.grammar)
    tidy = [[referrer.resolved(sentence) for sentence in style.tidied(document)] for document in documents]
    reader = LicenceReader(read_licences(store), profile.sides, language)
    extras = Extras((sentence for document in tidy for sentence in document), language.grammar)
    frames = Frames(reader, language.grammar, style, {topic, NAME, *profile.cast.naming}, fields, extras)
    whole = vet(with_lines_apart(tidy), fields, language, style, profile, frames, progress)
    layout, lines = learn_layout(tidy, whole, topic)
    store.write(LAYOUT, [layout])
    store.write(LINES, lines)
    vetted = prose_of(whole, lines)
    bank = Bank(vetted.clean, {name for name, field in fields.items() if field.closed})
    store.write("templates", bank.records)
    store.write("set-aside", vetted.held)
    store.write("sources", (Source(d[0].example.row.id, d[0].example.text) for d in documents if d))
    clean = [document for document in vetted.clean if document]
    learn_ranker(clean, bank, language, store, profile.seed, progress)
    learn_grammar(clean, bank, language, store, progress)
    personal = sorted(field for field, lead in referrer.personal.items() if lead > 0 and field != NAME)
    known = Background(profile, language.grammar, fields, tuple(personal))
    templates = [*bank.templates, *(parse_template(line.text) for line in lines)]
    described, audit = learn_phrases(vetted, known, templates, store, progress)
    store.write(
        "summary",
        [
            replace(
                _summary(profile, replace(whole, held=vetted.held), len(templates), described), audit=audit
            )
        ],
    )


def _examples(rows: Sequence[Row]) -> tuple[list[Example], Schema]:
    texts = [(row, text) for row in rows for text in ([row.text] if row.text else row.references)]
    texts = [(row, text) for row, text in texts if text.strip()]
    if not texts:
        raise InputError("there is no text to learn from", fix="Give each row the text written for it.")
    for row, _ in texts:
        try:
            facts_of(row.data)
        except InputError as error:
            raise InputError(error.cause, row.place or f"row {row.id}", error.fix) from None
    schema = infer_schema(row.data for row, _ in texts)
    return [Example(row, text, facts_of(row.data, schema)) for row, text in texts], schema


def _summary(profile: Profile, vetted: Vetted, templates: int, fields: list[Field]) -> Summary:
    reasons: Counter[str] = Counter()
    for held in vetted.held:
        reasons[held.reason] += held.count
    sentences = sum(map(len, vetted.usable))
    warnings = list(profile.notices)
    if profile.texts < _FEW_TEXTS:
        warnings.append(
            f"An archive of fewer than {_FEW_TEXTS} texts shows little of what its wording depends on."
        )
    if sum(map(len, vetted.clean)) < 0.2 * sentences:
        warnings.append(
            "Most of what these texts say is not in their rows, so they teach little: new texts will be "
            "short, and may leave facts out. Run `factloom gaps` before relying on this model."
        )
    fields = [field for field in fields if field.name != NAME]
    return Summary(
        profile.texts,
        sentences,
        templates,
        dict(reasons.most_common()),
        context=tuple(field.name for field in fields if field.role == "context"),
        unsayable=tuple(field.name for field in fields if field.role == "usual" and not field.sayable),
        warnings=tuple(warnings),
    )
