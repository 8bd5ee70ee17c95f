"""Learn which field decides a gendered word: only one that texts do not spell, or that holds titles.

Where things have genders, so does the field that tells the kind of thing: a "maison" is "elle".
"""

from collections.abc import Iterator, Mapping

from factloom.archive.conditions.candidates import Category
from factloom.archive.conditions.doubt import Usage
from factloom.archive.conditions.learner import ConditionLearner
from factloom.archive.conditions.mentions import FieldMentions
from factloom.archive.conditions.sites import FeatureTable
from factloom.archive.conditions.splits import FEW_VALUES
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import OneOf, Term
from factloom.core.facts import Link
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.model.lexicon import Licence


def gendered_licences(
    texts: FieldMentions, columns: Mapping[str, Column], language: Language, table: FeatureTable
) -> Iterator[Licence]:
    """A field with many values is a name, and no name decides a gender."""
    grammar, book = language.grammar, phrase_book(language.code)

    def is_gendered(key: str) -> bool:
        return not grammar.gendered.isdisjoint((key.rstrip("."), language.singular(key.removesuffix("'s"))))

    titles = {name: {*filter(is_gendered, c.values)} if c.closed else set() for name, c in columns.items()}
    deciding = [
        Category(Term(name), "none")
        for name, c in columns.items()
        if c.closed and c.link is Link.NONE and len(c.values) <= FEW_VALUES
        if c.spelled < 0.5 or titles[name] or (grammar.feminine and book.names_a("kind", name))
    ]
    learner = ConditionLearner(texts.sites, deciding, (), table)
    tests: dict[str, OneOf] = {}
    for word in sorted(texts.words.keys() & grammar.gendered):
        found = learner.explain(Usage(texts.uses(word), learner.everywhere))
        if found and found.when and isinstance(found.when[0], OneOf):
            tests[word] = found.when[0]
    # A value that goes with "he" and with "she" decides neither; nor does "Dr." among "Mr." and "Ms.".
    keys = [{*test.values} for test in tests.values()]
    shared = {key for a in keys for b in keys if a - b and b - a for key in a & b}
    for word, test in tests.items():
        if values := sorted({*test.values} & (titles[test.field] or {*test.values}) - shared):
            when = str(OneOf(test.field, tuple(values)))
            yield Licence(word, "", len(texts.uses(word)), len(texts.sites), when=when, proven=True)
