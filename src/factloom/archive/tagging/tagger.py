"""The tagger: a domain's rules, mended by examples if there are any, and then its grouping."""

import os
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.archive.syntax.parser import load_parser
from factloom.archive.tagging.cascade import find_values
from factloom.archive.tagging.corrector import Corrector, Guess
from factloom.archive.tagging.domain import Lookup
from factloom.archive.tagging.domain_file import load_domain
from factloom.archive.tagging.examples import marked_values
from factloom.archive.tagging.grouping import group_values
from factloom.archive.tagging.masking import Labelled, masks_for
from factloom.archive.tagging.scoring import TagScore, agreement
from factloom.core.progress import Progress, silent
from factloom.core.rows import Mark, Row
from factloom.formats.markup import read_markup, write_markup
from factloom.languages import language_for

# Each fold is a training of its own, and three quarters of a few dozen examples still teach enough.
_FOLDS = 4
_SYNTAX = ("tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer")


class Tagged(Struct, frozen=True):
    """`row` is what `markup` reads back as. `values` are all that were found; it lacks the `loose` ones."""

    row: Row
    markup: str
    values: tuple[Labelled, ...]
    loose: tuple[Labelled, ...]


class CrossValidation(Struct, frozen=True):
    """Agreement with the examples: of the rules alone, and of learning from the other examples."""

    rules: TagScore
    learned: TagScore

    @property
    def helps(self) -> bool:
        return self.learned.f1 > self.rules.f1


class Tagger:
    def __init__(self, domain: str | os.PathLike[str], *, offline: bool = False) -> None:
        self.domain = load_domain(domain)
        language = language_for(self.domain.language)
        self._parser = load_parser(language, offline=offline) if self.domain.needs_parser else None
        by_tokens = any(isinstance(rule, Lookup) and rule.tokens for rule in self.domain.rules)
        self._unused = () if by_tokens else _SYNTAX
        self._learned: Corrector | None = None

    @property
    def lacks_parser(self) -> bool:
        """Whether some of the domain's rules cannot run."""
        return self.domain.needs_parser and self._parser is None

    def learn(self, examples: Sequence[Row], progress: Progress = silent) -> CrossValidation:
        """Learn from marked rows, unless cross-validation shows that the rules do better alone."""
        guesses = list(self._guesses(examples))
        marked = [
            marked_values(row, self.domain, guess) for row, guess in zip(examples, guesses, strict=True)
        ]
        held_out: list[Sequence[Labelled]] = [()] * len(examples)
        for fold in range(_FOLDS):
            progress("Learning from the examples", fold, _FOLDS + 1)
            others = [n for n in range(len(examples)) if n % _FOLDS != fold]
            learned = Corrector([guesses[n] for n in others], [marked[n] for n in others])
            held_out[fold::_FOLDS] = map(learned.values, guesses[fold::_FOLDS])
        trial = CrossValidation(
            agreement((guess.values for guess in guesses), marked), agreement(held_out, marked)
        )
        if trial.helps:
            self._learned = Corrector(guesses, marked)
            tags = (one.label for text in marked for one in text)
            # New tags get masks after those that the patterns were compiled with.
            self.domain = replace(
                self.domain, masks=masks_for([*self.domain.masks, *self.domain.tags, *tags])
            )
        return trial

    def tag(
        self, rows: Sequence[Row], *, flat: bool = False, progress: Progress = silent
    ) -> Iterator[Tagged]:
        """With `flat`, every value keeps the domain's own tag, and nothing is grouped."""
        for done, (row, guess) in enumerate(zip(rows, self._guesses(rows), strict=True)):
            progress("Tagging", done, len(rows))
            values = self._learned.values(guess) if self._learned else guess.values
            tags = {one: one.label for one in values}
            if not flat:
                aside = [one for one in guess.aside if not any(map(one.overlaps, values))]
                tags = group_values(guess.text, sorted([*values, *aside]), self.domain)
            markup = write_markup(guess.text, (Mark(one.start, one.end, tag) for one, tag in tags.items()))
            text, data, marks = read_markup(markup)
            tagged = Row(row.id, data, text, marks=marks, place=row.place)
            loose = tuple(one for one in values if not any(map(one.overlaps, tags)))
            yield Tagged(tagged, markup, tuple(values), loose)

    def _guesses(self, rows: Sequence[Row]) -> Iterator[Guess]:
        texts = [row.text or "" for row in rows]
        parses = self._parser.pipe(texts, batch_size=16, disable=self._unused) if self._parser else iter(())
        for text in texts:
            parsed = next(parses, None)
            entities = (
                [Labelled(one.start_char, one.end_char, one.label_) for one in parsed.ents] if parsed else []
            )
            found = find_values(text, self.domain, parsed)
            values = [one for one in found if one.label in self.domain.tags]
            yield Guess(text, values, [one for one in found if one.label not in self.domain.tags], entities)


def tag_rows(
    rows: Sequence[Row], domain: str | os.PathLike[str], *, offline: bool = False, progress: Progress = silent
) -> list[Row]:
    """The rows with marks and data found in their texts."""
    return [tagged.row for tagged in Tagger(domain, offline=offline).tag(rows, progress=progress)]
