"""Learning from end to end, as the list of its steps. Each writes its parts of the model to the store."""

from collections.abc import Sequence

from msgspec import Struct

from factloom.core.collector import LEARNING, seldom_collected
from factloom.core.progress import Progress, silent
from factloom.core.rows import Row
from factloom.languages import language_for
from factloom.learning import steps
from factloom.learning.phrase_book import learn_phrases
from factloom.learning.summary import summarise
from factloom.model.kept_rows import keep_rows
from factloom.model.store import EDITS, Store
from factloom.workers.mapper import Mapper


class Settings(Struct, frozen=True):
    language: str = "en"
    seed: int = 0
    offline: bool = False
    edits: bytes | None = None


def learn_store(
    rows: Sequence[Row], settings: Settings, mapper: Mapper = map, progress: Progress = silent
) -> Store:
    store = Store({} if settings.edits is None else {EDITS: settings.edits})
    job = steps.LearningJob(
        language_for(settings.language), settings.seed, settings.offline, store, mapper, progress
    )
    with seldom_collected(LEARNING):
        prose = _read(rows, job)
        templates = steps.learn_papers(prose, job)
        described, audit = learn_phrases(prose.vetted, prose.known, templates, store, progress)
        store.write("summary", [summarise(prose.known.profile, prose, len(templates), described, audit)])
    keep_rows(store, rows)
    return store


def _read(rows: Sequence[Row], job: steps.LearningJob) -> steps.Prose:
    """Each step makes a new copy of the archive's sentences, so none is kept beyond the next step."""
    aligned = steps.find_conditions(steps.align(rows, job), job)
    parsed = steps.parse(aligned, job)
    fields = steps.choose(parsed, job)
    tidy = steps.tidy_up(parsed, fields, job)
    del aligned, parsed
    return steps.lay_out(steps.license_words(tidy, job), job)
