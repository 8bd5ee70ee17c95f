"""All that every page of the workbench needs to know of the model and its edits."""

from msgspec import Struct

from factloom.core.facts import NAME, Link
from factloom.formats.file_formats import FORMATS
from factloom.languages.entries import known_codes
from factloom.model.edits.records import FieldEdit
from factloom.model.records import Field, Role
from factloom.server.messages import for_page
from factloom.server.views import EditView, settings_of
from factloom.server.workspace import PREVIOUS, Workspace


class FieldView(Struct, frozen=True):
    """`formats` are the learned ones. `settings` tells in words what `edit` sets."""

    name: str
    rows: int
    said: int
    role: Role
    sayable: bool
    values: list[str]
    formats: list[str]
    edit: FieldEdit | None
    settings: tuple[str, ...]


class Vacancy(Struct, frozen=True):
    """The state of a folder that has no model yet, and the `languages` that one can be learned in."""

    name: str
    read_only: bool
    languages: tuple[str, ...]
    empty: bool = True


class WorkbenchState(Struct, frozen=True):
    """`flat`: a row can be typed as one value for each field. `version` changes whenever a text might.

    `reasons` counts the sentences set aside for each reason. Texts can be had in any of the `downloads`.
    """

    name: str
    texts: int
    version: str
    flat: bool
    read_only: bool
    has_previous: bool
    fault: str
    file: str
    text_column: str
    only_approved: bool
    edits: list[EditView]
    stale: list[str]
    fields: list[FieldView]
    reasons: dict[str, int]
    downloads: list[str]


def state_of(workspace: Workspace, read_only: bool) -> WorkbenchState | Vacancy:
    name = workspace.folder.resolve().name
    if workspace.is_empty:
        return Vacancy(name, read_only, known_codes())
    status = workspace.status()
    snapshot = status.snapshot
    catalogue, file = snapshot.catalogue, snapshot.file
    edited = {edit.name: edit for edit in file.fields}
    # A field that only an edit knows has no rows behind it.
    brought = [*(field for template in snapshot.edits.templates for field in template.says), *edited]
    fields = {name: Field(name, 0, 0, "usual") for name in brought} | catalogue.parts.fields
    topic = catalogue.parts.profile.topic
    ordered = sorted(fields.values(), key=lambda field: (field.name != topic, -field.said))
    return WorkbenchState(
        name,
        catalogue.parts.profile.texts,
        status.version,
        flat=not any(name == NAME or "." in name or name.endswith(Link.SERIES.value) for name in fields),
        read_only=read_only,
        has_previous=(workspace.folder / PREVIOUS).is_dir(),
        fault=status.fault and for_page(status.fault),
        file=status.content.decode(errors="replace"),
        text_column=snapshot.reading.text,
        only_approved=file.only_approved,
        edits=[bearing.view for bearing in snapshot.review.bearings],
        stale=snapshot.stale,
        fields=[
            _view(f, catalogue.values.get(f.name, []), edited.get(f.name)) for f in ordered if f.name != NAME
        ],
        reasons=catalogue.reasons,
        downloads=[name for name, kind in FORMATS.items() if kind.writer],
    )


def _view(field: Field, values: list[str], edit: FieldEdit | None) -> FieldView:
    formats = list(dict.fromkeys(s.format for s in field.parsed_slots() if s.format and not s.derive))
    settings = settings_of(edit) if edit else ()
    return FieldView(
        field.name, field.rows, field.said, field.role, field.sayable, values, formats, edit, settings
    )
