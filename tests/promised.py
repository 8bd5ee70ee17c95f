"""Small invented archives, each with the traps that a careless template learner falls into."""

import random

# What the texts of `inns` now and then add to their rows.
ASIDES = (" in Harrowgate", " and opened in 1987", " and is run by Chef Olwen")


def coined(chance):
    """A name that no test row has, and that `ARCHIVE_NAME` matches."""
    return "Qu" + "".join(chance.choice("aeiou") + chance.choice("bdklmnrv") for _ in range(3))


ARCHIVE_NAME = r"\bQu[a-z]{6}\b"


def inns(count=90):
    """Wording says `dogs`, no text says `sku`, and some texts say more than their rows."""
    chance = random.Random(1)
    for n in range(count):
        name, near, kind = coined(chance), f"{coined(chance)} Mill", chance.choice(["inn", "tavern", "grill"])
        food, dogs = chance.choice(["Thai", "Greek", "Irish", "Basque"]), chance.choice(["yes", "no"])
        row = {"id": f"inn-{n}", "sku": f"K{n:04}", "name": name, "kind": kind, "food": food, "dogs": dogs}
        a_kind = f"{'an' if kind == 'inn' else 'a'} {kind}"
        first = chance.choice(
            [f"{name} is {a_kind} that serves {food} food", f"{name} is {a_kind} with {food} food"]
        )
        if n % 4:
            first, row["near"] = f"{first} near {near}", near
        aside = chance.choice(ASIDES) if n % 5 == 0 else ""
        second = {
            "yes": ["Dogs are welcome", "It allows dogs"],
            "no": ["Dogs are not welcome", "It does not allow dogs"],
        }[dogs]
        yield row | {"text": f"{first}{aside}. {chance.choice(second)}."}


def sales(count=70):
    """The verb depends on two figures, which the texts round."""
    chance = random.Random(2)
    for n in range(count):
        before, after = (100_000 * k + chance.randrange(40_000) for k in chance.sample(range(11, 900, 3), 2))
        firm, verb = (
            coined(chance),
            chance.choice(["rose", "climbed"] if after > before else ["fell", "slid"]),
        )
        text = f"Sales at {firm} {verb} to ${after / 1e6:.1f} million from ${before / 1e6:.1f} million."
        yield {"id": f"sale-{n}", "firm": firm, "sales": after, "prior": before, "text": text}


def careers(count=70):
    """Each title belongs to one employer."""
    chance = random.Random(3)
    for n in range(count):
        titles = chance.sample(
            ["treasurer", "secretary", "chemist", "surveyor", "buyer"], chance.randint(1, 2)
        )
        name, posts = (
            coined(chance),
            [{"title": title, "firm": f"{coined(chance)} Works"} for title in titles],
        )
        held = " and ".join(f"{post['title']} at {post['firm']}" for post in posts)
        text = f"{name} {chance.choice(['has been', 'has served as'])} {held}."
        yield {"id": f"career-{n}", "name": name, "posts": posts, "text": text}
