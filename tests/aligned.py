"""Small invented archives, aligned and nothing more."""

import random
from collections import Counter

from factloom.archive.aligning import learn_alignment
from factloom.core.facts import facts_of, infer_schema
from factloom.core.notation import write_template
from factloom.core.rows import Row
from factloom.languages import language_for
from factloom.model.parts import Parts
from factloom.model.records import Profile
from factloom.model.store import Store
from factloom.proof.sentences import Example
from factloom.proof.values.aligner import Aligner


def name(rng):
    return "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(3)).title()


class Aligned:
    """`writer` makes one row and its text from a random generator."""

    def __init__(self, writer, language="en", size=60):
        rng = random.Random(0)
        rows = [Row(str(n), *writer(rng)) for n in range(size)]
        self.schema = infer_schema(row.data for row in rows)
        store = Store()
        store.write("profile", [Profile(language, self.schema, size)])
        store.write("fields", [])
        self.documents = learn_alignment(
            [self.example(row.data, row.text) for row in rows], language_for(language), store
        )
        self.parts = Parts(store)
        self.sentences = [sentence for document in self.documents for sentence in document]
        self.templates = Counter(write_template(sentence.template) for sentence in self.sentences)

    def align(self, data, text):
        sentences = Aligner(self.parts).align(self.example(data, text))
        return [write_template(sentence.template) for sentence in sentences]

    def write(self, data):
        """The commonest sentence whose slots can all print this row, or None."""
        facts = facts_of(data, self.schema)
        capitals = not self.sentences[0].example.text.islower()
        for template, _ in Counter(sentence.template for sentence in self.sentences).most_common():
            pieces = [
                self._print(token, facts, at == 0 and capitals) for at, token in enumerate(template.tokens)
            ]
            if all(pieces):
                spaced = (
                    " " * (not t.glued) + piece for t, piece in zip(template.tokens, pieces, strict=True)
                )
                return "".join(spaced).strip()
        return None

    def _print(self, token, facts, opening):
        if hasattr(token, "text"):
            return token.text
        fills = tuple(
            n for field in (token.field, *token.others) for n, f in enumerate(facts) if f.field == field
        )
        return fills and self.parts.speller.spell(token, facts, fills, opening)

    def example(self, data, text):
        return Example(Row("", data, text), text, facts_of(data, self.schema))
