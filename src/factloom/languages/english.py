"""English."""

import re

from factloom.languages.base import Language, Pipeline
from factloom.languages.calendar import Calendar
from factloom.languages.english_grammar import GRAMMAR
from factloom.languages.english_sounds import starts_with_vowel
from factloom.languages.grammar import listed
from factloom.languages.numerals import Numerals, family
from factloom.languages.splitting import Splitter

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_ODD_PLURALS = {"child": "children", "foot": "feet", "man": "men", "person": "people", "woman": "women"}
_MONTHS = "January February March April May June July August September October November December"
_PRESS_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec."
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def _numerals() -> Numerals:
    words = _SMALL.split()
    words += [ten + unit for ten in _TENS.split() for unit in ("", *(f"-{word}" for word in words[1:10]))]
    words += ["one hundred", *(f"one hundred {word}" for word in words[1:])]
    endings = {1: "st", 2: "nd", 3: "rd"}
    return Numerals(
        cardinals=tuple(words[:100]),
        ordinals=tuple(map(_ordinal, words)),
        suffixes=tuple("th" if n // 10 == 1 else endings.get(n % 10, "th") for n in range(100)),
        scales=(
            family(" thousand", " million", " billion", " trillion"),
            family("k", "m", "bn", "tn"),
            family("K", "M", "B", "T"),
            family("", " mln", " bln", " trln"),
            family("", " mn", " bn", " tn"),
        ),
    )


def _ordinal(cardinal: str) -> str:
    last = cardinal.replace("-", " ").split()[-1]
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return cardinal.removesuffix(last) + _ODD_ORDINALS.get(last, regular)


class English(Language):
    pipeline = Pipeline(
        "en_core_web_sm",
        "3.8.0",
        "pyhd8ed1ab_0",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    )
    grammar = GRAMMAR
    splitter = Splitter(
        titles=listed(
            "mr mrs ms messrs dr prof st mt ft gen col capt lt sgt maj adm rev hon gov sen rep pres vs v "
            "approx ca cf e.g i.e"
        ),
        abbreviations=listed(
            "inc corp co ltd plc bros jr sr esq ave blvd rd dept univ est etc nos vol fig "
            "jan feb apr jun jul aug sep sept oct nov dec"
        ),
        units=listed("sq cu ft yd yds lb lbs oz gal hr hrs tsp tbsp"),
        openers=listed(
            "a an the this that these those it its it's he she his her they their there we our you your "
            "in on at for from with by as after before since during but and however although though also "
            "if when while both mr. mrs. ms. dr."
        ),
        subjects=listed("it its they their there"),
    )
    numerals = _numerals()
    calendar = Calendar(
        tuple(_MONTHS.split()),
        tuple(month[:3] for month in _MONTHS.split()),
        tuple(_PRESS_MONTHS.split()),
        tuple(_DAYS.split()),
        tuple(day[:3] for day in _DAYS.split()),
        links=("of", "the"),
        on_day="on",
        in_month="in",
        in_year="in",
    )
    conjunction = "and"
    definite = ("the",)
    indefinite = ("a", "an")
    firm_endings = listed("inc incorporated corp corporation co ltd limited plc llc llp lp ag sa nv gmbh")
    name_endings = listed("jr sr ii iii iv esq phd md")
    adjective_endings = ("an", "ans", "ese", "ish", "ic", "ch", "i", "ss")

    def article(self, written: str, following: str) -> str:
        if written not in ("a", "an", "A", "An", "AN") or not following.strip():
            return written
        return written[0] + ("N" if written == "AN" else "n") * starts_with_vowel(following)

    def plural(self, phrase: str) -> str:
        last = phrase.rpartition(" ")[2]
        if last in _ODD_PLURALS:
            return phrase.removesuffix(last) + _ODD_PLURALS[last]
        if not re.search(r"[a-z]{2}$", last) or re.search(r"[^su]s$", last):
            return phrase
        if re.search(r"[^aeiou]y$", last):
            return phrase[:-1] + "ies"
        return phrase + ("es" if re.search(r"(?:[sxz]|[cs]h)$", last) else "s")
