"""The plural and the singular of English nouns, by rule and by the common exceptions to it."""

import re

from factloom.languages.grammar import listed

_ODD = dict(
    pair.split("/")
    for pair in listed(
        "analysis/analyses cactus/cacti calf/calves child/children crisis/crises "
        "criterion/criteria die/dice echo/echoes elf/elves foot/feet goose/geese half/halves hero/heroes "
        "hoof/hooves knife/knives leaf/leaves life/lives loaf/loaves louse/lice man/men mango/mangoes "
        "mouse/mice ox/oxen person/people phenomenon/phenomena potato/potatoes quiz/quizzes scarf/scarves "
        "shelf/shelves stomach/stomachs thesis/theses thief/thieves tomato/tomatoes tooth/teeth "
        "tornado/tornadoes torpedo/torpedoes veto/vetoes volcano/volcanoes wife/wives wolf/wolves "
        "woman/women atlas/atlases bonus/bonuses bus/buses campus/campuses canvas/canvases census/censuses "
        "gas/gases lens/lenses status/statuses virus/viruses monarch/monarchs"
    )
)
_ODD_SINGULARS = {many: one for one, many in _ODD.items()}
# These keep their odd plural at the end of a longer word: penknives, bookshelves.
_COMPOUNDS = re.compile(r"(?:child|knife|loaf|shelf|wife|wolf|woman|(?<=[^auo]{2})man|(?<=[^o]e)man)$")
_ODD_COMPOUNDS = re.compile(r"(?:children|knives|loaves|shelves|wives|wolves|women|(?<=[^auo]{2})men)$")
_UNCHANGED = listed(
    "aircraft bison cattle cod deer fish livestock moose offspring personnel police poultry salmon series "
    "sheep spacecraft species staff swine trout"
)
# A plural that has no singular, or a word that only looks like one.
_NO_SINGULAR = listed(
    "axes clothes earnings glasses goods headquarters jeans leggings means news pants pyjamas savings "
    "scissors shorts tights trousers always perhaps towards whereas sometimes"
)
# Singulars that the rules would cut short: movies, but cities; niches, but inches.
_ENDS_IN_E = listed(
    "ache avalanche beanie birdie brownie cache calorie canoe cookie goalie headache hoodie lie movie niche "
    "pie quiche rookie selfie shoe smoothie tie toe tranche zombie"
)


def plural(phrase: str) -> str:
    last = _last_word(phrase)
    word = last.lower()
    if not re.search(r"[a-z]{2}$", last) or word in _UNCHANGED or word in _ODD_SINGULARS:
        return phrase
    if word in _ODD:
        return _ending_in(phrase, word, _ODD[word])
    if (found := _COMPOUNDS.search(word)) and word not in ("german", "talisman"):
        return _ending_in(phrase, found[0], _ODD[found[0]])
    if re.search(r"[^su]s$", word):
        return phrase
    if re.search(r"[^aeiou]y$", word):
        return phrase[:-1] + "ies"
    return phrase + ("es" if re.search(r"(?:[sxz]|[cs]h)$", word) else "s")


def singular(phrase: str) -> str | None:
    word = _last_word(phrase).lower()
    if word in _UNCHANGED:
        return phrase
    if word in _ODD_SINGULARS:
        return _ending_in(phrase, word, _ODD_SINGULARS[word])
    if found := _ODD_COMPOUNDS.search(word):
        return _ending_in(phrase, found[0], _ODD_SINGULARS[found[0]])
    if word[:-1] in _ENDS_IN_E:
        return phrase[:-1]
    if word in _NO_SINGULAR or not re.fullmatch(r"[a-z]{3,}s", word) or re.search("(?:[sui]|oe|ic)s$", word):
        return None
    if word.endswith("ies"):
        return phrase[:-3] + "y"
    return phrase[:-2] if re.search(r"(?:ss|x|zz|tz|[cs]h)es$", word) else phrase[:-1]


def _last_word(phrase: str) -> str:
    return re.split("[ -]", phrase)[-1]


def _ending_in(phrase: str, old: str, new: str) -> str:
    """Both forms start with one letter, whose case stays."""
    return phrase[: len(phrase) - len(old) + 1] + new[1:]
