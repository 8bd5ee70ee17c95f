"""Invented archives whose rule is known, so that any new text can be judged true or false.

The judge knows the rule and nothing of factloom: it looks for the rule's words in a text.
"""

import random
import re
from collections import Counter
from contextlib import nullcontext
from unittest import mock

from invented.dependences import DEPENDENCES

import factloom
from factloom.core.bound import PLAIN

SHAPES = ("flat", "nested", "records", "triples", "indices")
SIDES = "who is ahead"
KINDS = (*DEPENDENCES, SIDES)
# The share of new rows that have a tie, a zero, a negative or a value out of range.
ODD = 0.3
_SCALES = {"": 1, " thousand": 10**3, " million": 10**6, " billion": 10**9}


def coined(rng):
    return "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(3))


class World:
    """One archive's writers. The seed picks their synonyms, their words, and how often they slip."""

    def __init__(self, kind, shape, seed):
        self.kind, self.shape, self.rng = kind, shape, random.Random(f"{kind} {shape} {seed}")
        self.synonyms, self.invented = self.rng.choice([1, 2, 3]), self.rng.random() < 0.4
        self.slips = self.rng.choice([0, 0, 0.02])
        self.tests = {
            coined(self.rng) + "d" if self.invented and kind not in ("currency", "plural") else word: test
            for words, test in self.bands().items()
            for word in words.split("|")[: self.synonyms]
        }

    def __str__(self):
        words = "invented" if self.invented else "English"
        return f"{self.kind}, {self.shape}, {self.synonyms} {words} synonyms, slips {self.slips}"

    def bands(self):
        return DEPENDENCES[self.kind].bands

    def word_for(self, values):
        slip = self.rng.random() < self.slips
        return self.rng.choice([word for word, test in self.tests.items() if slip or test(values)])

    def example(self):
        data, things = self.row(False)
        clause = DEPENDENCES[self.kind].clause
        sentences = [
            f"{name} {clause(values, self.word_for(values))}."
            + f" It {self.rng.choice(['employs', 'has'])} {values['staff']} people."
            for name, values in things.items()
        ]
        return {"data": data, "text": " ".join(sentences)}

    def row(self, odd):
        """A row, and the values of each thing in it by name. `staff`, `batch` and `zone` decide nothing."""
        rng, rule, things = self.rng, DEPENDENCES[self.kind], {}
        for _ in range(rng.choice([1, 2]) if self.shape in ("records", "indices") else 1):
            idle = {"staff": rng.randint(11, 99), "batch": rng.randint(1, 999), "zone": rng.choice("PQRS")}
            # Every triple of a row is there to be said.
            idle = {"staff": idle["staff"]} if self.shape == "triples" else idle
            things[coined(rng).title()] = (rule.odd if odd else rule.draw)(rng) | idle
        records = [{"name": name} | values for name, values in things.items()]
        name, values = next(iter(things.items()))
        shaped = {
            "flat": records[0],
            "nested": {"name": name, "report": values},
            "records": {"firms": records},
            "triples": {"triples": [[name, field, value] for field, value in values.items()]},
            "indices": {f"{f}+i{n}": v for n, own in enumerate(records, 1) for f, v in own.items()},
        }
        return shaped[self.shape], things

    def words_in(self, text):
        return [w for w in self.tests if re.search(rf"\b{w}\b" if w[0].isalpha() else re.escape(w), text)]

    def is_false(self, things, text):
        """What follows a name is about that thing, up to the next name."""
        opening, *pieces = re.split(f"({'|'.join(things)})", text)
        about = [(next(iter(things)), opening), *zip(pieces[::2], pieces[1::2], strict=True)]
        return any(self._is_false_of(things[name], piece) for name, piece in about)

    def _is_false_of(self, values, text):
        for word in self.words_in(text):
            figure = re.search(rf"{re.escape(word)} \$?(\d[\d,]*(?:\.\d+)?)( \w+illion| thousand|)", text)
            shown = {"printed": float(figure[1].replace(",", "")) * _SCALES[figure[2]]} if figure else {}
            if not self.tests[word](values | shown):
                return True
        return DEPENDENCES[self.kind].misprints(values, text)


class Contest(World):
    """Two sides, either of which may be named first. A test is of the lead of the one that is."""

    def bands(self):
        return {
            "routed|crushed": lambda lead: lead >= 20,
            "beat|defeated": lambda lead: lead > 0,
            "edged|pipped": lambda lead: 0 < lead <= 4,
            "lost to|fell to": lambda lead: lead < 0,
        }

    def example(self):
        data, things = self.row(False)
        order = sorted(things, key=things.get, reverse=self.rng.random() < 0.8)
        first, second = (things[name] for name in order)
        return {
            "data": data,
            "text": f"{order[0]} {self.word_for(first - second)} {order[1]} {first}-{second}.",
        }

    def row(self, odd):
        rng = self.rng
        low = rng.choice([0, 50, 300]) if odd else rng.randint(40, 80)
        gaps = [(0, 0), (4, 5), (19, 20), (90, 200)] if odd else [(1, 4), (5, 19), (20, 40)]
        points = rng.sample([low, low + rng.randint(*rng.choice(gaps))], 2)
        things = {coined(rng).title(): n for n in points}
        sides = dict(zip(("home", "away"), things.items(), strict=True))
        if self.shape == "nested":
            return {side: {"team": name, "points": n} for side, (name, n) in sides.items()}, things
        names = {f"{side}_team": name for side, (name, _) in sides.items()}
        return names | {f"{side}_points": n for side, (_, n) in sides.items()}, things

    def is_false(self, things, text):
        names = "|".join(things)
        claims = re.findall(rf"({names}) ({'|'.join(self.tests)}) ({names})", text)
        return any(not self.tests[word](things[one] - things[other]) for one, word, other in claims)


def world(kind, shape, seed):
    if kind == SIDES:
        return Contest(kind, shape if shape == "nested" else "flat", seed)
    return World(kind, shape, seed)


def learned(writers, size, parser=False):
    unparsed = mock.patch("factloom.learning.steps.prepare_parser", return_value=(False, []))
    with nullcontext() if parser else unparsed:
        return factloom.learn([writers.example() for _ in range(size)], offline=True)


def trial(writers, model, rows):
    """The counts of a model's texts for new rows, and its false texts with their rows."""
    counts, false = Counter(), []
    for n in range(rows):
        odd = writers.rng.random() < ODD
        data, things = writers.row(odd)
        result = model.generate(data, variety=1.0, seed=n, explain=True)
        plain = any(PLAIN in span.sources for span in result.spans or ())
        worded = result.text and writers.words_in(result.text)
        counts.update(texts=1, refused=result.text is None, usual=not odd)
        counts.update(plain=plain and not odd, worded=bool(worded) and not odd)
        if result.text and writers.is_false(things, result.text):
            false.append((result.text, things))
    return counts + Counter(false=len(false)), false
