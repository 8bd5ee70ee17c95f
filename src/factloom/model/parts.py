"""A model in memory: its shared parts, each read when it is first needed."""

from functools import cached_property

from factloom.languages import Language, language_for
from factloom.model.edits.in_force import Edits, read_edits
from factloom.model.layout import Layout, LineTemplate, read_layout, read_lines
from factloom.model.records import Banked, Field, Held, Outline, Profile, Source, Summary
from factloom.model.store import Store
from factloom.spelling.speller import Speller, Wording
from factloom.spelling.tables import Article, Spelling


class Parts:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.profile = store.read_one("profile", Profile)

    @cached_property
    def language(self) -> Language:
        return language_for(self.profile.language)

    @cached_property
    def edits(self) -> Edits:
        return read_edits(self.store)

    @cached_property
    def speller(self) -> Speller:
        return read_speller(self.store, self.language, self.edits.wording)

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.name: field for field in self.store.read("fields", Field)}

    @cached_property
    def outline(self) -> Outline:
        return self.store.read_one("outline", Outline) if "outline.jsonl" in self.store.files else Outline()

    @cached_property
    def layout(self) -> Layout:
        return read_layout(self.store)

    @cached_property
    def lines(self) -> list[LineTemplate]:
        return read_lines(self.store)

    @cached_property
    def bank(self) -> list[Banked]:
        return self.store.read("templates", Banked)

    @cached_property
    def held(self) -> list[Held]:
        return self.store.read("set-aside", Held)

    @cached_property
    def sources(self) -> dict[str, str]:
        return {source.id: source.text for source in self.store.read("sources", Source)}

    @cached_property
    def summary(self) -> Summary:
        return self.store.read_one("summary", Summary)


def read_speller(store: Store, language: Language, wording: Wording | None = None) -> Speller:
    return Speller(language, store.read("spellings", Spelling), store.read("articles", Article), wording)
