"""Learning from an invented archive, one row of which a function tells."""

import random

from promised import coined

import factloom


def learned(row_of, count=50, **options):
    chance = random.Random(19)
    return factloom.learn([row_of(chance) for _ in range(count)], offline=True, **options)


def with_text(row, *sentences):
    return row | {"text": " ".join(filter(None, sentences)).format(**row)}


def texts(model, row):
    found = [result.text for result in model.alternatives(row, 12)]
    assert found
    return " ".join(found)


def told(sentences, **spans):
    """A model of stories in these words. A field is a name, or a figure within its span."""

    def story(chance):
        row = {field: chance.randint(*span) if span else coined(chance) for field, span in spans.items()}
        return row | {"text": " ".join(chance.choice(one.split("|")) for one in sentences).format(**row)}

    return learned(story)


def all_ways(model, row):
    """The texts for a row, and for the row with each field left out."""
    rows = (row, *(row | {field: None} for field in [*row][1:]))
    return " ".join(texts(model, one) for one in rows)
