"""Learning from an invented archive, one row of which a function tells."""

import random

import factloom


def learned(row_of, count=50, **options):
    chance = random.Random(19)
    return factloom.learn([row_of(chance) for _ in range(count)], offline=True, **options)


def texts(model, row):
    found = [result.text for result in model.alternatives(row, 12)]
    assert found
    return " ".join(found)
