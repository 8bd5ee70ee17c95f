"""Learning the served model anew, in the background, while the old one goes on answering."""

import threading

from msgspec import Struct
from msgspec.structs import replace

from factloom.api import Model, learn_rows
from factloom.core.errors import FactloomError, InputError
from factloom.core.facts import facts_of
from factloom.formats.archives import Archive
from factloom.formats.reading import load_archive
from factloom.model.columns import save_columns
from factloom.model.store import EDITS
from factloom.server.uploads import Upload
from factloom.server.workspace import Conflict, Snapshot, Workspace


class Report(Struct, frozen=True):
    """How the last relearning stands. With an `error`, the model is as it was."""

    running: bool = False
    stage: str = ""
    done: int = 0
    total: int = 0
    error: str = ""


class Relearning:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._starting = threading.Lock()
        self.report = Report()

    def start(self, upload: Upload) -> None:
        """Raises at once if the archive cannot be used."""
        with self._starting:
            if self.report.running:
                raise Conflict("the model is being relearned already", fix="Wait until that has ended.")
            status = self._workspace.status()
            if status.fault:
                raise InputError(status.fault)
            archive = _read(upload, status.snapshot)
            self.report = Report(True, "Starting")
            threading.Thread(target=self._run, args=(archive, status.snapshot), daemon=True).start()

    def _run(self, archive: Archive, old: Snapshot) -> None:
        ended = Report(error="learning failed. The server's log has the cause.")
        try:
            self._workspace.replace(self._learn(archive, old))
            ended = Report()
        except FactloomError as error:
            ended = Report(error=str(error))
        finally:
            self.report = ended

    def _learn(self, archive: Archive, old: Snapshot) -> Model:
        def progress(stage: str, done: int, total: int) -> None:
            self.report = Report(True, stage, done, total)

        profile = old.parts.profile
        model = learn_rows(
            archive.rows,
            language=profile.language,
            seed=profile.seed,
            offline=True,
            edits=old.parts.store.files.get(EDITS),
            progress=progress,
        )
        if profile.parsed and not model.parts.profile.parsed:
            fix = "Run `factloom learn` here once, which fetches it."
            raise InputError("the model was learned with a parser that this machine lacks", fix=fix)
        save_columns(model.parts.store, archive.options)
        return model


def _read(upload: Upload, snapshot: Snapshot) -> Archive:
    with upload.as_file() as file:
        archive = load_archive(file, replace(snapshot.reading, fields=()))
    schema, known = snapshot.parts.profile.schema, snapshot.parts.fields
    if not any(fact.field in known for row in archive.rows for fact in facts_of(row.data, schema)):
        fix = "Choose this model's archive, or use `factloom learn` for a new model."
        raise InputError("this archive has none of the model's fields", upload.name, fix)
    return archive
