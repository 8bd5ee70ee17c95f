"""All that every page of the workbench needs to know of the model and its edits."""

from msgspec import Struct

from factloom.core.facts import NAME, Link
from factloom.model.edits.records import FieldEdit
from factloom.model.records import Field, Role
from factloom.server.views import EditView, edit_views
from factloom.server.workspace import Workspace


class FieldView(Struct, frozen=True):
    name: str
    rows: int
    said: int
    role: Role
    sayable: bool
    values: list[str]
    edit: FieldEdit | None


class State(Struct, frozen=True):
    """`flat`: a row can be typed as one value for each field. `learned` changes with each relearning.

    `reasons` counts the sentences set aside for each reason.
    """

    name: str
    texts: int
    learned: str
    flat: bool
    read_only: bool
    fault: str
    revision: str
    can_undo: bool
    file: str
    only_approved: bool
    edits: list[EditView]
    stale: list[str]
    fields: list[FieldView]
    reasons: dict[str, int]


def state_of(workspace: Workspace, read_only: bool) -> State:
    status = workspace.status()
    snapshot = status.snapshot
    catalogue, file = snapshot.catalogue, snapshot.edits.file
    edited = {edit.name: edit for edit in file.fields}
    # A field that only an edit knows has no rows behind it.
    brought = [*(field for template in snapshot.edits.templates for field in template.says), *edited]
    fields = {name: Field(name, 0, 0, "usual") for name in brought} | catalogue.parts.fields
    topic, values = catalogue.parts.profile.topic, catalogue.values
    ordered = sorted(fields.values(), key=lambda field: (field.name != topic, -field.said))
    return State(
        workspace.folder.resolve().name,
        catalogue.parts.profile.texts,
        status.learned,
        flat=not any(name == NAME or "." in name or name.endswith(Link.SERIES.value) for name in fields),
        read_only=read_only,
        fault=status.fault,
        revision=status.revision,
        can_undo=status.can_undo,
        file=status.content.decode(errors="replace"),
        only_approved=file.only_approved,
        edits=[view for view, _, _ in edit_views(file)],
        stale=snapshot.stale,
        fields=[
            FieldView(f.name, f.rows, f.said, f.role, f.sayable, values.get(f.name, []), edited.get(f.name))
            for f in ordered
            if f.name != NAME
        ],
        reasons=catalogue.reasons,
    )
