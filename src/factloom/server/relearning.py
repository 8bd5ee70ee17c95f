"""Learning from an upload, in the background. The old model answers until the editor accepts the new."""

import threading
from typing import Literal

from fastapi import APIRouter, Response
from msgspec import Struct
from msgspec.structs import replace

from factloom.api import learn_rows
from factloom.core.errors import FactloomError, InputError
from factloom.core.facts import facts_of
from factloom.formats.archives import Archive
from factloom.formats.options import AUTOMATIC
from factloom.model.edits.writing import Conflict
from factloom.model.folder import check_target, load_store
from factloom.model.kept_rows import kept_rows
from factloom.model.store import Store
from factloom.server.bodies import Body, answer, decode
from factloom.server.messages import for_page
from factloom.server.overviews import Overview, overview_of
from factloom.server.uploads import Upload
from factloom.server.workspace import PREVIOUS, Snapshot, Workspace


class LearningRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """An archive and its column of texts. `language` counts only for a first model. `plain` reads no text."""

    archive: Upload
    text: str = ""
    language: str = "en"
    plain: bool = False


class LearningReport(Struct, frozen=True):
    """While `waiting`, the `new` model stands beside the `old`. With an `error`, the model is as it was."""

    state: Literal["idle", "running", "waiting"] = "idle"
    stage: str = ""
    done: int = 0
    total: int = 0
    error: str = ""
    old: Overview | None = None
    new: Overview | None = None


class Relearning:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._candidate = Store()
        self.report = LearningReport()

    def start(self, lesson: LearningRequest) -> None:
        """Raises at once if the archive cannot be used."""
        with self._lock:
            old, warnings = self._old(), list[str]()
            options = replace(old.reading if old else AUTOMATIC, fields=())
            archive = lesson.archive.archive(
                replace(options, text=lesson.text or options.text), warnings.append, lesson.plain
            )
            if old:
                _check_fields(archive, old, lesson.archive.name)
            self.report = LearningReport("running", "Starting")
            threading.Thread(target=self._run, args=(archive, lesson, old, warnings), daemon=True).start()

    def recall(self) -> None:
        """Offers the model that the last relearning replaced."""
        with self._lock:
            self._old()
            self.report = self._offer(load_store(self._workspace.folder / PREVIOUS), [])

    def settle(self, accepted: bool) -> None:
        with self._lock:
            if self.report.state != "waiting":
                raise Conflict("someone else has settled this already")
            if accepted:
                self._workspace.replace(self._candidate)
            self._candidate, self.report = Store(), LearningReport()

    def _old(self) -> Snapshot | None:
        if self.report.state != "idle":
            raise Conflict("the model is being relearned already", fix="Wait until that has been settled.")
        check_target(self._workspace.folder)
        if self._workspace.is_empty:
            return None
        if fault := self._workspace.status().fault:
            raise InputError(fault)
        return self._workspace.current()

    def _run(
        self, archive: Archive, lesson: LearningRequest, old: Snapshot | None, warnings: list[str]
    ) -> None:
        ended = LearningReport(error="Learning failed. The server's log has the cause.")
        try:
            ended = self._offer(self._learn(archive, lesson, old), warnings)
        except FactloomError as error:
            ended = LearningReport(error=for_page(str(error)))
        finally:
            self.report = ended

    def _learn(self, archive: Archive, lesson: LearningRequest, old: Snapshot | None) -> Store:
        def progress(stage: str, done: int, total: int) -> None:
            self.report = LearningReport("running", stage, done, total)

        profile = old.parts.profile if old else None
        model = learn_rows(
            archive.rows,
            archive.options,
            language=profile.language if profile else lesson.language,
            seed=profile.seed if profile else 0,
            offline=bool(profile and not profile.parsed),
            edits=old.content if old else None,
            plain=lesson.plain,
            progress=progress,
        )
        return model.parts.store

    def _offer(self, store: Store, warnings: list[str]) -> LearningReport:
        """Both models write the same rows. A first model displaces nothing, and is taken unasked."""
        new = Snapshot(store)
        if self._workspace.is_empty:
            self._workspace.replace(store)
            return LearningReport(new=overview_of(new, kept_rows(store), warnings))
        old, self._candidate = self._workspace.current(), store
        rows = kept_rows(old.parts.store) or kept_rows(store)
        overview = overview_of(new.with_edits(old.content), rows, warnings)
        return LearningReport("waiting", old=overview_of(old, rows), new=overview)


def learning_routes(workspace: Workspace) -> APIRouter:
    router, relearning = APIRouter(prefix="/learning"), Relearning(workspace)

    @router.get("")
    def report() -> Response:
        return answer(relearning.report)

    @router.post("")
    def start(body: Body) -> Response:
        relearning.start(decode(body, LearningRequest))
        return answer(relearning.report, 202)

    @router.post("/columns")
    def columns(body: Body) -> Response:
        return answer(decode(body, Upload).columns())

    @router.post("/previous")
    def previous() -> Response:
        relearning.recall()
        return answer(relearning.report)

    @router.post("/{verdict}")
    def settle(verdict: Literal["accept", "discard"]) -> Response:
        relearning.settle(verdict == "accept")
        return answer(relearning.report)

    return router


def _check_fields(archive: Archive, old: Snapshot, name: str) -> None:
    schema, known = old.parts.profile.schema, old.parts.fields
    if not any(fact.field in known for row in archive.rows for fact in facts_of(row.data, schema)):
        fix = "Choose this model's archive. For a new model, serve an empty folder."
        raise InputError("this archive has none of the model's fields", name, fix)
