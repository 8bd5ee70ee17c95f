"""Scoring models, and other systems' texts, on the rows of a test."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factloom.api.keywords import ReadingKeywords, read_options, warn_caller
from factloom.api.model import Model, load
from factloom.core.errors import InputError
from factloom.core.progress import Progress, silent
from factloom.core.results import Method, Options
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.reading import Location, Source, sound_entries, source_name
from factloom.languages import Language, language_for
from factloom.model.columns import options_for

if TYPE_CHECKING:
    from factloom.evaluation.cases import Case
    from factloom.evaluation.scoring import Evaluation
    from factloom.evaluation.systems import System


class Lineup(Struct, frozen=True):
    """A test, and the systems to judge on it: each model with each method, then each set of texts."""

    test: Source
    models: Sequence[Model | Location]
    methods: Sequence[Method]
    texts: Sequence[Path | Sequence[str | None]]
    options: Options
    language: str | None
    reading: ReadOptions

    def gather(self, warn: Warn, progress: Progress) -> "tuple[list[Case], list[System], Language]":
        """The cases, and every system's texts for them."""
        from factloom.evaluation.cases import Grouped
        from factloom.evaluation.outside import match_texts
        from factloom.evaluation.systems import given, written_by

        if not self.models and not self.texts:
            raise InputError(
                "there are no texts to judge", fix="Give --model MODEL, --texts FILE, or several."
            )
        if self.methods and not self.models:
            raise InputError("a method needs a model", "--method", "Give --model too, or leave --method out.")
        models = [model if isinstance(model, Model) else load(model) for model in self.models]
        language = language_for(self.language or (models[0].parts.profile.language if models else "en"))
        readings = [options_for(model.parts, self.reading) for model in models] or [self.reading]
        fields = tuple(dict.fromkeys(field for reading in readings for field in reading.fields))
        rows = [row for row, _ in sound_entries(self.test, replace(readings[0], fields=fields), warn)]
        cases, outside = match_texts(Grouped(rows, source_name(self.test)), self.texts)

        names = self._names()
        options = [replace(self.options, method=method) for method in self.methods] or [self.options]
        writers = [model.writer(one) for model in models for one in options]
        systems = [written_by(next(names), writer, cases, progress) for writer in writers]
        return cases, systems + [given(next(names), texts, cases, language) for texts in outside], language

    def score(self, meteor: bool, warn: Warn, progress: Progress) -> "Evaluation":
        from factloom.evaluation import scoring

        cases, systems, language = self.gather(warn, progress)
        return scoring.evaluate(
            cases, systems, language=language.code, meteor=meteor, seed=self.options.seed, progress=progress
        )

    def _names(self) -> Iterator[str]:
        """Short names, no two alike. A survey calls the test's own texts `reference`."""
        paths = [
            Path(
                one if isinstance(one, str | os.PathLike) else "model" if isinstance(one, Model) else "texts"
            )
            for one in (*self.models, *self.texts)
        ]
        short = [path.resolve().name for path in paths]
        labels = [
            name if short.count(name) == 1 else str(path) for path, name in zip(paths, short, strict=True)
        ]
        methods = [f" ({method})" for method in self.methods] or [""]
        models = len(self.models)
        taken = {"reference"}
        for name in [label + method for label in labels[:models] for method in methods] + labels[models:]:
            free = next(one for n in count(1) if (one := name if n == 1 else f"{name} #{n}") not in taken)
            taken.add(free)
            yield free


def evaluate(
    test: Source,
    *models: Model | Location,
    texts: Location | Sequence[str | None] | None = None,
    method: Method | Sequence[Method] = (),
    variety: float = 0.5,
    seed: int = 0,
    language: str | None = None,
    meteor: bool = True,
    progress: Progress = silent,
    **reading: Unpack[ReadingKeywords],
) -> dict[str, Any]:
    """Score against the test's own texts, and give what `factloom evaluate --json` prints.

    `texts` are another system's: a file, or one string for each row.
    """
    from factloom.evaluation.tables import as_json

    outside = [] if texts is None else [Path(texts) if isinstance(texts, str | os.PathLike) else texts]
    methods = [method] if isinstance(method, str) else method
    options = Options(variety=variety, seed=seed)
    lineup = Lineup(test, models, methods, outside, options, language, read_options(reading))
    return msgspec.json.decode(as_json(lineup.score(meteor, warn_caller, progress)), type=dict[str, Any])
