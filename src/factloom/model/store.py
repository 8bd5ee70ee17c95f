"""A model's files. Each part of a model is JSON Lines, one record a line, parsed on first use."""

from collections.abc import Iterable
from io import BytesIO
from itertools import islice
from typing import TypeVar

import msgspec

from factloom.core.errors import ModelError

T = TypeVar("T")

EDITS = "edits.toml"
RELEARN = "Restore the folder from a copy, or run `factloom learn` again; it keeps edits.toml."

_ENCODER = msgspec.json.Encoder(order="deterministic")


class Store:
    """The files of one model, by name, and the folder that they came from, for messages."""

    def __init__(self, files: dict[str, bytes] | None = None, place: str = "model") -> None:
        self.files = files or {}
        self.place = place

    def write(self, part: str, records: Iterable[object]) -> None:
        self.files[f"{part}.jsonl"] = _ENCODER.encode_lines(records)

    def read(self, part: str, kind: type[T], most: int | None = None) -> list[T]:
        """With `most`, only the first records, without the cost of the rest."""
        name = f"{part}.jsonl"
        if name not in self.files:
            raise ModelError(f"{name} is missing", self.place, RELEARN)
        decoder = msgspec.json.Decoder(kind)
        records = []
        for number, line in enumerate(islice(BytesIO(self.files[name]), most), 1):
            try:
                records.append(decoder.decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                place = f"{self.place}/{name}, line {number}"
                raise ModelError(f"the model is damaged ({error})", place, RELEARN) from None
        return records

    def read_one(self, part: str, kind: type[T]) -> T:
        records = self.read(part, kind)
        if len(records) != 1:
            raise ModelError(f"the model is damaged ({part}.jsonl must have one line)", self.place, RELEARN)
        return records[0]
