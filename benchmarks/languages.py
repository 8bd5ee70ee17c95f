"""Learns two small invented archives in each language, and prints the texts that it writes for new rows.

    python benchmarks/languages.py [--rows N] [--variety V] [--only lets|towns] [CODE ...]

One archive has homes to let: gender, elision, counted nouns, negation. The other has a town's figures:
rises and falls, zero, one and many. Their wording is in `language_archives/`, and was written by a language
model. The texts are there to be read. Parsers are fetched as `learn` fetches them.
"""

import argparse
import random
import re
import tomllib
from pathlib import Path

from babel import Locale

import factloom

FOLDER = Path(__file__).with_name("language_archives")
TEXTS = 50


class Desk:
    """Makes rows, and writes them up by the rules of one language's file."""

    def __init__(self, code, archive):
        self.rules = tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))
        self.archive, self.plural, self.rng = archive, Locale(code).plural_form, random.Random(code + archive)

    def example(self, new=False):
        rng, lets = self.rng, self.rules["lets"]
        town, _, at = rng.choice(lets["towns"] + lets["new_towns"] * 3 * new).partition("|")
        kinds = lets["kinds"] | (lets["new_kinds"] if new else {})
        kind = rng.choice(list(kinds))
        if self.archive == "lets":
            row = {"kind": kind, "town": town, "area": rng.randint(28, 190), "rooms": rng.randint(1, 6)}
            row |= {"rent": rng.randint(40, 99) * 10, "garden": rng.choice(["yes", "no"])}
            row |= {"pets": rng.choice(["yes", "no"])}
        else:
            before = rng.randint(120, 800)
            row = {"town": town, "jobless": before + rng.choice([-1, 1]) * rng.randint(5, 90)}
            row |= {"before": before, "firms": rng.choice([0, 0, 1, 1, 2, 3, 4, 5, 7, 12, 22])}
        return row, self._text(row, at, kinds[kind])

    def _text(self, row, at, gender):
        rules = self.rules[self.archive]
        words = row | {"at": at}
        for name in sorted(rules.keys() - {"kinds", "new_kinds", "towns", "new_towns", "text"}):
            words[name] = self._choice(rules[name], row.get(name), row)
        sentences = (self.rng.choice(ways).format(**words) for ways in rules["text"])
        text = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
        text = re.sub(r"<(.*?)\|(.*?)>", lambda forms: forms[1 + gender], text)
        for pattern, fused in self.rules.get("contractions", {}).items():
            text = re.sub(pattern, fused, text)
        return text

    def _choice(self, forms, value, row):
        if "up" in forms:
            return self.rng.choice(forms["up" if row["jobless"] > row["before"] else "down"])
        if "yes" in forms:
            return self.rng.choice(forms[value])
        count = row.get("rooms", value)
        return forms[self.plural(count) if count else "zero"].replace("#", str(count))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("codes", nargs="*", default=sorted(path.stem for path in FOLDER.glob("*.toml")))
    parser.add_argument("--rows", type=int, default=10)
    parser.add_argument("--variety", type=float, default=1)
    parser.add_argument("--only", choices=["lets", "towns"])
    parser.add_argument("--keep", type=Path, help="save the models in this folder")
    asked = parser.parse_args()
    for code in asked.codes:
        for archive in [asked.only] if asked.only else ["lets", "towns"]:
            desk = Desk(code, archive)
            examples = [desk.example() for _ in range(TEXTS)]
            model = factloom.learn([row | {"text": text} for row, text in examples], language=code)
            if asked.keep:
                model.save(asked.keep / f"{code}-{archive}")
            print(f"## {code} {archive}")
            for row, _ in (desk.example(new=True) for _ in range(asked.rows)):
                result = model.generate(row, variety=asked.variety)
                flaw = "" if result.status == "complete" else f" [{result.status}]"
                print(*row.values(), "|", f"{result.text or result.reason}{flaw}")


if __name__ == "__main__":
    main()
