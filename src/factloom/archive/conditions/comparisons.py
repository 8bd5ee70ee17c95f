"""Find the comparison that a word beside a slot depends on, by three kinds of ground.

A common word shows it alone. Rare words show it together, where each of those that take one
another's place keeps to one outcome. And where the archive has but one outcome, nothing shows it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from factloom.archive.conditions.evidence import evidence, leak
from factloom.archive.conditions.slots import Found, Frame, Placed, Slots, Use
from factloom.archive.conditions.survey import Column
from factloom.archive.conditions.trials import ONE, Trial, meets
from factloom.core.conditions import Condition, Has, Term
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.proof.claims.stems import akin

# Evidence in nats, for one word and for the words of a frame together.
_CERTAIN, _TOGETHER = 8.0, 4.0

Outcomes = Mapping[Trial, list[str]]
Conditions = Iterator[tuple[Placed, Condition]]


def learn_comparisons(column: Column, slots: Slots, outcomes: Outcomes, language: Language) -> Found:
    """`outcomes` has, for each trial, the sign that holds at each of the slots."""
    small = language.grammar.function_words
    found: Found = dict(_lopsided(slots, outcomes, small))
    if _is_count(column):
        found.update(_of_one_number(slots, outcomes, language))
    found.update(_together(slots, outcomes, small))
    found.update(_alone(slots, outcomes, small))
    return found


def _alone(slots: Slots, outcomes: Outcomes, small: frozenset[str]) -> Conditions:
    totals = {trial: Counter(own) for trial, own in outcomes.items()}
    for (word, side), uses in slots.uses.items():
        best: tuple[float, Condition] | None = None
        places = len({use.site for use in uses})
        for trial, own in outcomes.items() if places > 1 else ():
            seen = Counter(own[site] for site in {use.site for use in uses if use.distance <= trial.reach})
            n, total = seen.total() - seen[""], totals[trial].total() - totals[trial][""]
            for sign in trial.signs if n >= 0.7 * places else ():
                inside = sum(count for outcome, count in seen.items() if meets(outcome, sign))
                size = sum(count for outcome, count in totals[trial].items() if meets(outcome, sign))
                if inside < 0.88 * n or (sign == "!=" and isinstance(trial.right, Term) and word in small):
                    continue
                found = float(evidence(inside, n, size, total))
                certain = found >= _CERTAIN + math.log(len(outcomes)) and leak(inside, n, size, total) <= 0.1
                if certain and (best is None or found > best[0]):
                    best = found, trial.condition(sign)
        if best:
            yield (word, side), best[1]


def learn_absences(slots: Slots, siblings: Sequence[str]) -> Found:
    """Words for a slot whose usual sibling is absent: "since {start}" with no end, "{low} or less"."""
    found: Found = {}
    for field in siblings:
        condition = Has((field,), present=False)
        alone = [condition.holds(*site) for site in slots.sites]
        for placed, uses in slots.uses.items() if any(alone) else ():
            sites = {use.site for use in uses if use.distance <= 2}
            table = (sum(alone[site] for site in sites), len(sites), sum(alone), len(alone))
            usual = table[0] >= max(0.9 * len(uses), 0.5 * table[2], 1)
            if usual and evidence(*table) >= _CERTAIN + math.log(len(siblings)):
                found.setdefault(placed, condition)
    return found


def _together(slots: Slots, outcomes: Outcomes, small: frozenset[str]) -> Conditions:
    """Each word is, at even odds, neutral or tied to one outcome; the rival is that all are neutral."""
    frames: defaultdict[Frame, dict[Placed, None]] = defaultdict(dict)
    for placed, uses in slots.uses.items():
        shared = Counter(frame for use in uses for frame in use.frames(placed[1]))
        for frame, count in shared.items() if placed[0] not in small else ():
            if count >= max(2, len(uses) / 2):
                frames[frame][placed] = None
    for words in (words for words in frames.values() if len(words) > 1):
        best: tuple[float, dict[Placed, Condition]] = (_TOGETHER + math.log(len(outcomes) or 1), {})
        for trial, own in outcomes.items():
            signs = {word: Counter(_sign(trial, own[use.site]) for use in slots.uses[word]) for word in words}
            pooled = sum(signs.values(), Counter())
            found, pure = 0.0, {}
            for word, counts in signs.items():
                ((sign, n),) = counts.most_common(1)
                if sign and n == counts.total() and all(u.distance <= trial.reach for u in slots.uses[word]):
                    pure[word] = sign
                    surprise = (n - 1) * math.log(pooled.total() / pooled[sign])
                    found += surprise + math.log1p(math.exp(-surprise))
                found -= math.log(2)
            if found > best[0] and len({*pure.values()}) > 1 and 2 * len(pure) > len(words):
                best = found, {word: trial.condition(sign) for word, sign in pure.items()}
        yield from best[1].items()


def _sign(trial: Trial, outcome: str) -> str:
    return next((sign for sign in trial.signs if meets(outcome, sign)), "")


def _is_count(column: Column) -> bool:
    numbers = map(as_number, column.values)
    whole = all(n is not None and n == n.to_integral_value() and n >= 0 for n in numbers)
    return whole and not column.listed and not {"1", "2", "3", "4", "5"}.isdisjoint(column.values)


def _of_one_number(slots: Slots, outcomes: Outcomes, language: Language) -> Conditions:
    """A plural after a count that was never 1 is not trusted with 1; nor its singular with the rest."""
    small = language.grammar.function_words
    trial = next((trial for trial in outcomes if trial.right == ONE), None)
    for (word, side), uses in slots.uses.items() if trial else ():
        near = [use for use in uses if use.distance <= 2 and use.left not in small and use.right[:1] != "{"]
        if trial and side == "after" and len(near) > 1 and word not in small:
            plural = any(language.plural(stem) == word for stem in (word[:-1], word[:-2], f"{word[:-3]}y"))
            sign = "!=" if plural else "=" if (language.plural(word), side) in slots.uses else ""
            if sign and all(meets(outcomes[trial][use.site], sign) for use in near):
                yield (word, side), trial.condition(sign)


def _lopsided(slots: Slots, outcomes: Outcomes, small: frozenset[str]) -> Conditions:
    """If sales rose every time, the word that leads up to their figure is trusted for a rise alone."""
    for trial, own in outcomes.items():
        other = trial.right.field if isinstance(trial.right, Term) and not trial.right.function else ""
        signs = set(own) - {""}
        together = akin(trial.left.field, other) and slots.companions[other] >= 0.5 * len(slots.sites)
        if not together or slots.sites[0][1].entities or signs not in ({"<"}, {">"}):
            continue
        for (word, side), uses in slots.uses.items():
            near = [use for use in uses if use.distance <= 4 and own[use.site] and _leads(use, small)]
            if side == "before" and len(near) >= max(2, 0.9 * len(uses)) and word not in small:
                yield (word, side), trial.condition(*signs)


def _leads(use: Use, small: frozenset[str]) -> bool:
    return use.right in small or use.right.startswith("{")
