"""Splitting an archive into a part to learn from and a part to be judged on."""

import random
from collections.abc import Sequence

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.evaluation.cases import equal_rows


def split(rows: Sequence[Row], share: float, seed: int) -> tuple[list[Row], list[Row]]:
    """The rows to learn from, and about `share` of them held out, each in the archive's order.

    Rows with equal data stay on one side, or the model would be judged on texts that it has read.
    """
    if not 0 < share < 1:
        raise InputError(f"{share:g} is not between 0 and 1", "--holdout", "Give a share such as 0.3.")
    groups = list(equal_rows(rows).values())
    if len(groups) < 2:
        fix = "Add rows with other data, or leave the option out."
        raise InputError("an archive needs two different rows before one can be held out", "--holdout", fix)
    random.Random(seed).shuffle(groups)
    held: set[int] = set()
    for group in groups[:-1]:
        # A group goes in if that brings the count nearer to its aim.
        if not held or len(held) + len(group) / 2 <= share * len(rows):
            held.update(group)
    return [row for n, row in enumerate(rows) if n not in held], [rows[n] for n in sorted(held)]
