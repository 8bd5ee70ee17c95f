"""What checking gives back for one text."""

from msgspec import Struct


class Finding(Struct, frozen=True):
    """A fault about the fact or field at path `field`, in code points `start` to `end` of the text.

    A missing fact has no place in the text, and words that belong to no field have no `field`.
    """

    field: str | None
    start: int | None
    end: int | None
    words: str | None
    reason: str


class Verdict(Struct, frozen=True):
    id: str
    ok: bool
    missing: tuple[Finding, ...]
    contradicted: tuple[Finding, ...]
    unsupported: tuple[Finding, ...]
