"""Three invented archives, each learned once: a flat one, one with two sides, and one with a list."""

import random
from functools import cache

from aligned import name

import factloom


def harvest(rng):
    now, before = rng.sample(range(100, 900), 2)
    data = {
        "farm": name(rng),
        "crop": now,
        "last_crop": before,
        "soil": rng.choice(["clay", "peat", "chalk"]),
    }
    data["visits"] = rng.choice(["yes", "no"])
    verb = "grew" if now > before else "shrank"
    return data, (
        f"The harvest at {data['farm']} {verb} to {now} tonnes from {before}. "
        f"It has {data['soil']} soil. Visitors are {'not ' * (data['visits'] == 'no')}admitted."
    )


def quiz(rng):
    ours, theirs = rng.sample(range(20, 90), 2)
    data = {"home": name(rng), "away": name(rng), "home_points": ours, "away_points": theirs}
    data |= {"crowd": rng.randrange(100, 900), "host": name(rng)}
    verb = "lost to" if ours < theirs else "crushed" if ours - theirs >= 20 else "beat"
    return data, (
        f"{data['home']} {verb} {data['away']} {ours}-{theirs}. "
        f"A crowd of {data['crowd']} watched the quiz. {data['host']} hosted the evening."
    )


def market(rng):
    jars, takings = rng.sample(range(11, 99), 2), rng.sample(range(100, 999), 2)
    stalls = [{"name": name(rng), "jars": a, "takings": b} for a, b in zip(jars, takings, strict=True)]
    data = {"town": name(rng), "year": rng.randrange(1800, 1999), "stalls": stalls}
    data["trade"] = trade = rng.choice([n for n in range(-60, 60) if n]) / 10
    moved = f"Trade {'rose' if trade > 0 else 'fell'} {abs(trade):.1f}%."
    told = (f"{one['name']} sold {one['jars']} jars for {one['takings']} crowns." for one in stalls)
    return data, f"The market of {data['town']} opened in {data['year']}. {moved} {' '.join(told)}"


@cache
def learned(invent):
    rng = random.Random(0)
    return factloom.learn([data | {"text": text} for data, text in (invent(rng) for _ in range(70))])
