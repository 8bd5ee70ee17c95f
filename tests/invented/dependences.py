"""The kinds of thing that wording can depend on, each with the rule that an invented writer follows."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple


class Dependence(NamedTuple):
    """`draw` gives a row's values as the archive has them, and `odd` its ties, zeros and extremes.

    `bands` has wordings of one meaning, parted by "|", and the test of the rows that they are true of.
    `clause` follows the subject's name. `misprints` tells whether the figures of a new text are false.
    """

    draw: Callable
    odd: Callable
    bands: dict[str, Callable]
    clause: Callable
    misprints: Callable = lambda values, text: False


def pair(first, second, low, high, gaps):
    """The second value is in a range, and the first is off it by a share from one of the `gaps`."""

    def draw(rng):
        base = rng.randint(low, high)
        gap = max(1, round(base * rng.uniform(*rng.choice(gaps))))
        return {first: base + rng.choice([-1, 1]) * gap, second: base}

    return draw


def odd_pair(first, second, base):
    def draw(rng):
        n = rng.randint(base, 2 * base)
        odd = [(n, n), (0, n), (n, 0), (0, 0), (-n, n), (n, -n), (-n, -n - 9), (n + 1, n), (n - 1, n)]
        odd += [(40 * n, n), (n, 40 * n), (90 * n + 1, 90 * n), (3, 1), (1, 3)]
        return dict(zip((first, second), rng.choice(odd), strict=True))

    return draw


def one_of(field, *values):
    return lambda rng: {field: rng.choice(values)}


def coded(field, codes, unseen):
    return (
        lambda rng: {"amount": rng.randint(20, 900), field: rng.choice(codes)},
        lambda rng: {"amount": rng.choice([0, 45, 70_000]), field: rng.choice([*codes, unseen])},
    )


def holders(rng):
    holder, other = rng.sample(["v1", "v2", "v3", "v4"], 2)
    return {"votes": rng.randint(200, 900), "holder": holder, "last_holder": rng.choice([holder, other])}


def moment(rng):
    at = datetime(2021, 1, 1) + timedelta(minutes=rng.randrange(1_500_000))
    return {"opened": f"{at:%Y-%m-%dT%H:%M}"}


def opened(values):
    return datetime.fromisoformat(values["opened"])


def signed(rng):
    size = rng.randint(*rng.choice([(1, 9), (10, 49), (50, 99)]))
    return {"swing": rng.choice([-1, 1]) * size / 10}


def loses_its_sign(values, text):
    """Whether the figure stands bare, with no word for a fall and no minus."""
    return values["swing"] < 0 and bool(re.search(r"(swing is|swing of|:) \d", text))


def ratio(values):
    return values["output"] / values["prior_output"] if values["prior_output"] > 0 else float("nan")


def rose(values):
    return values["output"] > values["prior_output"]


def fell(values):
    return values["output"] < values["prior_output"]


def wrong_percentage(values, text):
    found = re.search(r"([\d,.]+)%", text)
    if not found:
        return False
    meant = abs(ratio(values) - 1) * 100 if values["output"] >= 0 else float("nan")
    return not abs(float(found[1].replace(",", "")) - meant) <= 0.51


def wrong_gap(values, text):
    found = re.search(r"by (-?[\d,]+)", text)
    return bool(found) and int(found[1].replace(",", "")) != abs(values["output"] - values["prior_output"])


def hedged(field, step, shown):
    """A figure rounded to `step`. A new text is held to the figure that it prints."""

    def draw(rng):
        return {field: rng.randint(3, 60) * step + rng.choice([-1, 1]) * rng.randint(step // 50, step // 3)}

    def clause(values, word):
        return f"drew {word} {shown(round(values[field] / step) * step)} last season"

    odd = one_of(field, 0, 7, 12 * step, 12 * step + 1, 12 * step - 1, step // 3, 4321 * step + step // 5)
    bands = {
        "nearly|almost|just under": lambda v: v[field] < v.get("printed", round(v[field] / step) * step),
        "more than|over|just over": lambda v: v[field] > v.get("printed", round(v[field] / step) * step),
    }
    return Dependence(draw, odd, bands, clause)


OUTPUT, ODD_OUTPUT = ("output", "prior_output"), odd_pair("output", "prior_output", 300)
RISES = {"grew|climbed|advanced": rose, "shrank|sank|dwindled": fell}
ABOVE = {
    "above|ahead of": lambda v: v["score"] > v["target"],
    "below|short of": lambda v: v["score"] < v["target"],
}
SCORES, ODD_SCORES = pair("score", "target", 200, 600, [(0.01, 0.4)]), odd_pair("score", "target", 250)
ODD_SWINGS = one_of("swing", 0, 0.01, -0.01, 0.9, 1.0, -1.0, 4.9, 5.0, -5.0, 250, -80)
ODD_MOMENTS = one_of(
    "opened", *(f"2031-03-0{n + 1}T{t}" for n, t in enumerate(["00:00", "11:59", "12:00", "17:59", "18:00"]))
)

DEPENDENCES = {
    "currency": Dependence(
        *coded("currency", ["USD", "GBP", "EUR"], "JPY"),
        {
            "$": lambda v: v["currency"] == "USD",
            "£": lambda v: v["currency"] == "GBP",
            "€": lambda v: v["currency"] == "EUR",
        },
        lambda v, word: f"charges {word}{v['amount']} for a licence",
    ),
    "unit": Dependence(
        *coded("unit", ["u1", "u2", "u3"], "u9"),
        {
            "crates|boxes": lambda v: v["unit"] == "u1",
            "barrels|casks": lambda v: v["unit"] == "u2",
            "sacks|bags": lambda v: v["unit"] == "u3",
        },
        lambda v, word: f"shipped {v['amount']} {word}",
    ),
    "kind": Dependence(
        *coded("deal", ["in", "out"], "swap"),
        {"bought|acquired": lambda v: v["deal"] == "in", "sold|shed": lambda v: v["deal"] == "out"},
        lambda v, word: f"{word} {v['amount']} hectares",
    ),
    "same value": Dependence(
        holders,
        lambda rng: holders(rng) | {"holder": "v9", "last_holder": rng.choice(["v9", "v1"])},
        {
            "kept|retained": lambda v: v["holder"] == v["last_holder"],
            "captured|seized": lambda v: v["holder"] != v["last_holder"],
        },
        lambda v, word: f"was {word} with {v['votes']} votes",
    ),
    "sign": Dependence(
        signed,
        ODD_SWINGS,
        {"gained|added|put on": lambda v: v["swing"] > 0, "lost|shed|gave up": lambda v: v["swing"] < 0},
        lambda v, word: f"{word} {abs(v['swing'])}% in the week",
        loses_its_sign,
    ),
    "degree of a figure": Dependence(
        signed,
        ODD_SWINGS,
        {
            "soared|surged": lambda v: v["swing"] >= 5,
            "rose": lambda v: v["swing"] > 0,
            "firmed|inched ahead": lambda v: 0 < v["swing"] < 1,
            "eased|softened": lambda v: -1 < v["swing"] < 0,
            "fell": lambda v: v["swing"] < 0,
            "plunged|crashed": lambda v: v["swing"] <= -5,
        },
        lambda v, word: f"{word} {abs(v['swing'])}% in the week",
        loses_its_sign,
    ),
    "range": Dependence(
        lambda rng: {"depth": rng.randint(5, 95)},
        one_of("depth", 0, -4, 34, 35, 64, 65, 900),
        {
            "shallow|slight": lambda v: v["depth"] < 35,
            "middling|moderate": lambda v: 35 <= v["depth"] < 65,
            "thick|heavy": lambda v: v["depth"] >= 65,
        },
        lambda v, word: f"reported {word} snow of {v['depth']} cm",
    ),
    "comparison": Dependence(
        pair(*OUTPUT, 200, 900, [(0.01, 0.5)]),
        ODD_OUTPUT,
        RISES,
        lambda v, word: f"{word} to {v['output']} tonnes from {v['prior_output']}",
    ),
    "degree of a difference": Dependence(
        lambda rng: {
            "prior_output": (base := rng.randint(100, 400)),
            "output": base + rng.choice([-1, 1]) * rng.randint(*rng.choice([(1, 9), (10, 39), (40, 90)])),
        },
        ODD_OUTPUT,
        {
            "leapt|vaulted": lambda v: v["output"] - v["prior_output"] >= 40,
            "rose": rose,
            "crept|nudged": lambda v: 0 < v["output"] - v["prior_output"] < 10,
            "dipped|slipped": lambda v: 0 < v["prior_output"] - v["output"] < 10,
            "fell": fell,
            "slumped|tumbled": lambda v: v["prior_output"] - v["output"] >= 40,
        },
        lambda v, word: f"{word} to {v['output']} tonnes from {v['prior_output']}",
    ),
    "degree of a ratio": Dependence(
        pair(*OUTPUT, 100, 3000, [(0.005, 0.04), (0.05, 0.25), (0.3, 0.8)]),
        ODD_OUTPUT,
        {
            "soared|rocketed": lambda v: ratio(v) >= 1.27,
            "rose": rose,
            "crept|nudged": lambda v: 1 < ratio(v) < 1.05,
            "dipped|slipped": lambda v: 0.95 < ratio(v) < 1,
            "fell": fell,
            "collapsed|plunged": lambda v: ratio(v) <= 0.73,
        },
        lambda v, word: f"{word} to {v['output']} tonnes from {v['prior_output']}",
    ),
    "hedge": hedged("visitors", 1000, "{:,} visitors".format),
    "hedge with a scale word": hedged("takings", 1_000_000, lambda n: f"${n // 1_000_000} million"),
    "hour": Dependence(
        moment,
        ODD_MOMENTS,
        {
            "morning": lambda v: opened(v).hour < 12,
            "afternoon": lambda v: 12 <= opened(v).hour < 18,
            "evening": lambda v: opened(v).hour >= 18,
        },
        lambda v, word: f"opened in the {word} of {opened(v).day} {opened(v):%B %Y}",
    ),
    "weekday": Dependence(
        moment,
        ODD_MOMENTS,
        {
            "weekend|holiday": lambda v: opened(v).isoweekday() > 5,
            "weekday|workday": lambda v: opened(v).isoweekday() <= 5,
        },
        lambda v, word: f"held a {word} opening on {opened(v).day} {opened(v):%B %Y}",
    ),
    "month": Dependence(
        moment,
        ODD_MOMENTS,
        {
            "summer": lambda v: 5 <= opened(v).month <= 8,
            "autumn": lambda v: opened(v).month >= 9,
            "spring": lambda v: opened(v).month <= 4,
        },
        lambda v, word: f"began its {word} term on {opened(v).day} {opened(v):%B %Y}",
    ),
    "plural": Dependence(
        one_of("ovens", 1, 1, 2, 3, 4, 7),
        one_of("ovens", 0, 1, 21, 101, 5000),
        {"kiln": lambda v: v["ovens"] == 1, "kilns": lambda v: v["ovens"] != 1},
        lambda v, word: f"runs {v['ovens']} {word}",
    ),
    "yardstick": Dependence(
        SCORES, ODD_SCORES, ABOVE, lambda v, word: f"scored {v['score']}, {word} the goal of {v['target']}"
    ),
    "yardstick in another sentence": Dependence(
        SCORES,
        ODD_SCORES,
        ABOVE,
        lambda v, word: f"set a goal of {v['target']}. It finished {word} that with {v['score']}",
    ),
    "yardstick never printed": Dependence(
        SCORES, ODD_SCORES, ABOVE, lambda v, word: f"finished {word} plan with {v['score']} points"
    ),
    "computed percentage": Dependence(
        pair(*OUTPUT, 200, 900, [(0.02, 0.5)]),
        ODD_OUTPUT,
        RISES,
        lambda v, word: f"{word} {abs(ratio(v) - 1):.1%} to {v['output']} tonnes from {v['prior_output']}",
        wrong_percentage,
    ),
    "computed difference": Dependence(
        pair(*OUTPUT, 200, 900, [(0.02, 0.4)]),
        ODD_OUTPUT,
        RISES,
        lambda v, word: f"{word} by {abs(v['output'] - v['prior_output'])} to {v['output']} tonnes",
        wrong_gap,
    ),
}
