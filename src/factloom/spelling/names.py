"""Print words and names: letter case, short forms, and the archive's habits for each name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from factloom.languages import Language
from factloom.spelling.tables import Article, Indefinites

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
# In capitals, and with a vowel: BBC is left as it is.
_SHOUTED = re.compile(r"(?<![\w.])(?<!\w['’])(?=\w*[AEIOUYÀ-Ý])[A-ZÀ-Ý]{2,}(?:['’]S)?(?!\w)")
_NICKNAME = re.compile(r""" (?:\([^()]*\)|["“][^"“”]*["”])(?= )""")
_QUALIFIED = re.compile(r"(.*\S) \(([^()]+)\)")
_IDENTIFIER = re.compile(r"(?:[A-Z][a-z]{2,}){2,}|[a-z]+(?:_[a-z]+)+")
_TAIL = 5
_INITIAL = re.compile(r"(?:[^\W\d_]\.)+|[^\W\d_]")


def recase(text: str, case: str) -> str:
    """No case touches a word such as eBay or McCoy, whose capitals are its spelling; `upper` apart."""
    if case == "upper":
        return text.upper()
    if case == "title":
        return " ".join(word[0].upper() + word[1:] if word.islower() else word for word in text.split(" "))
    if case == "proper":
        return _SHOUTED.sub(lambda found: found[0].capitalize(), text)

    def lowered(found: re.Match[str]) -> str:
        word = found[0]
        plain = word[1:].islower() or (case == "lower" and word.isupper())
        trademark = case != "lower" and text[found.end() : found.end() + 1] in ("®", "™")
        return word.lower() if plain and not trademark else word

    return _WORD.sub(lowered, text) if case else text


def cased_like(model: str, word: str) -> str:
    """The word with a capital if the one that it replaces has one."""
    return word[0].upper() + word[1:] if model[:1].isupper() else word


def is_identifier(value: str) -> bool:
    """Whether it is spelled for a program, and no reader is meant to see it: "MultiFamily", "to_let"."""
    return bool(_IDENTIFIER.fullmatch(value))


def unbracketed(value: str) -> str:
    """Without a closing note in brackets. After a figure the note is a unit, and only the brackets go."""
    found = _QUALIFIED.fullmatch(value)
    if not found:
        return value
    return f"{found[1]} {found[2]}" if found[1].lstrip("-")[:1].isdigit() else found[1]


def without_legal_form(value: str, language: Language) -> str:
    """ "Orbo", of "Orbo, Inc."; but "Orbo & Co" keeps its own."""
    name, _, last = value.rpartition(" ")
    legal = name and last.replace(".", "").lower() in language.firm_endings
    joined = name.rpartition(" ")[2].lower() in language.grammar.conjunctions
    return name.rstrip(",") if legal and not joined else value


def short_name(value: str, language: Language) -> str:
    """A surname, or a firm without its legal form. Where that would be a guess, the whole name."""
    *words, last = _NICKNAME.sub("", value).split()
    ending = last.replace(".", "").lower()
    if words and ending in language.firm_endings:
        return without_legal_form(value, language)
    if len(words) > 1 and ending in language.name_endings:
        last = words.pop().rstrip(",")
    plain = last[0].isupper() and not re.search(r"[\d,()]", " ".join((*words, last)))
    while len(words) > 1 and words[-1].lower() in language.name_particles:
        last = f"{words.pop()} {last}"
    plain = plain and all(word[0].isupper() for word in words)
    # Of three full words, the middle one may be a given name or half of the surname.
    given = [word for word in words if not _INITIAL.fullmatch(word)]
    if not words or not plain or len(given) > 1 or _INITIAL.fullmatch(last):
        return value
    return value if words[0].lower() in language.grammar.small_words else last


def head_word(name: str, language: Language) -> str:
    """The word that tells what a name is of: University, in University of Kent or Kent University."""
    words = re.split(r",| \(", name)[0].casefold().split() or [""]
    links = (n for n, word in enumerate(words) if n and word in language.grammar.prepositions)
    end = next(links, len(words))
    return " ".join(words[end - 1 : end + 1]) if len(words) > 1 else ""


def first_word(name: str) -> str:
    """With the space after it, so that it is no name and no head. A name of one word has none."""
    return name[: name.find(" ") + 1].casefold()


def takes_indefinite(value: str, known: Indefinites, language: Language) -> bool:
    """As the archive has this value; or else others with its head, or in its case."""
    if value.partition(" ")[0].lower() in language.grammar.articles:
        return False
    by_case = known.lower if value.split()[-1][0].islower() else known.capitalised
    guess = known.heads.get(head_word(value, language), by_case) and not is_bare(value, language)
    return known.values.get(value, guess)


def is_bare(value: str, language: Language) -> bool:
    """Whether it is a plural or a mass noun: "solar panels" or "parking", but not "Leeds"."""
    head = (head_word(value, language).split() or [value])[0]
    if head.lower() in language.mass_nouns:
        return True
    return head.islower() and head in value and language.singular(head) not in (None, head)


class Articles:
    """Which definite articles each name takes: as the archive has that name, or else others with its head."""

    def __init__(self, records: Iterable[Article], language: Language) -> None:
        self._language = language
        self._known = {(record.name, record.head): record.articles for record in records}
        alike: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for (name, head), articles in self._known.items():
            alike[name[-_TAIL:]] += [articles] * (name.isalpha() and not head)
        # Compounds with one last part: "die Kirchgasse", "die Rosengasse".
        self._tails = {tail: own[0] for tail, own in alike.items() if own[2:] and len({*own}) == 1}

    def of(self, name: str) -> tuple[str, ...]:
        if name.partition(" ")[0].lower() in self._language.grammar.articles:
            return ()
        keys = (name.casefold(), False), (first_word(name), True), (head_word(name, self._language), True)
        compound = self._tails.get(name.casefold()[-_TAIL:], ()) if name.isalpha() else ()
        return next((self._known[key] for key in keys if key in self._known), compound)
