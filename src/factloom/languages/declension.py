"""How names change with their grammatical case: which cases a written form can be, and which forms are sure.

Reading is generous, since the text is there to be read. Writing is strict: a paradigm gives a form only
for words that it cannot be wrong about, and only in a case for which it has one ending.
"""

import re
from collections.abc import Collection, Iterator

from msgspec import Struct

NOMINATIVE, GENITIVE = "nominative", "genitive"
CASE_NAMES = (
    *("genitive", "dative", "accusative", "instrumental", "locative", "partitive"),
    *("inessive", "elative", "illative", "adessive", "ablative", "allative"),
)

# A stem that changes keeps this many of its first letters, loses at most so many, and gains at most so many:
# Lukko, Lukon; Ilves, Ilveksen.
_KEPT, _LOST, _GAINED = 3, 2, 3


class Paradigm(Struct, frozen=True, forbid_unknown_fields=True):
    """Words in which the pattern `ends` is found exchange what it matches for one of `endings`.

    There is an entry for each case, with a slash between alternatives; `~` is what was matched.
    `sure` is a pattern for the words whose stem is known not to change.
    """

    ends: str
    endings: str
    sure: str = "(?!)"


class DeclinedArticles(Struct, frozen=True, forbid_unknown_fields=True):
    """Where it is a name's article that shows the case.

    Each of `genders` has its nominative, accusative, dative and genitive. `contracted` has the one word
    that a preposition and an article make. `of` does the work of a genitive for a name with no article.
    """

    genders: tuple[str, ...] = ()
    accusative: str = ""
    dative: str = ""
    contracted: dict[str, str] = {}
    of: str = ""

    def governed(self, preposition: str, known: Collection[str]) -> str | None:
        """The preposition with the article of a name, if its `known` ones tell its gender."""
        case = 1 if preposition in self.accusative.split() else 2 if preposition in self.dative.split() else 0
        fitting = [forms for gender in self.genders if {*known} <= {*(forms := gender.split())}]
        # A plural has all the feminine forms, and one more.
        least = min((len({*forms}) for forms in fitting), default=0)
        found = {forms[case] for forms in fitting if len({*forms}) == least or forms[0] != fitting[0][0]}
        if not (case and known and len(found) == 1):
            return None
        both = f"{preposition} {found.pop()}"
        return self.contracted.get(both, both)

    def is_genitive(self, article: str) -> bool:
        return any(gender.split()[-1] == article for gender in self.genders)


class Declension(Struct, frozen=True, forbid_unknown_fields=True):
    """A word follows the first of `paradigms` that it fits.

    With `last_word`, a name of several words takes its ending on the last alone, and with
    `each_word` on any. `governed` has, for a case, the prepositions that can take it.
    """

    cases: tuple[str, ...] = ()
    paradigms: tuple[Paradigm, ...] = ()
    stems_change: bool = False
    last_word: bool = False
    each_word: bool = False
    governed: dict[str, str] = {}
    articles: DeclinedArticles = DeclinedArticles()

    def after(self, word: str) -> list[str]:
        """The cases that can follow this preposition; none for any other word."""
        return [case for case, prepositions in self.governed.items() if word in prepositions.split()]

    def form(self, name: str, case: str) -> str | None:
        """None unless it is sure."""
        word = name.rpartition(" ")[2]
        if word == name or self.last_word:
            for paradigm, stem, endings in self._fitting(word):
                sure = re.search(paradigm.sure, word) and len(endings.get(case, ())) == 1
                return name.removesuffix(word) + stem + endings[case][0] if sure else None
        return None

    def readings(self, name: str, written: str) -> dict[str, bool]:
        """The cases in which `written` may be `name`, each with whether that case has no other ending."""
        words, forms = name.split(), written.split()
        if len(words) != len(forms):
            return {}
        pairs = list(zip(words, forms, strict=True))
        changed = [(word, form) for word, form in pairs if word.casefold() != form.casefold()]
        if not changed:
            return {NOMINATIVE: True} | self._readings(words[-1], words[-1])
        if changed != pairs[-1:] and not self.each_word:
            return {}
        first, *others = (self._readings(word, form) for word, form in changed)
        return {case: only for case, only in first.items() if all(case in other for other in others)}

    def _readings(self, word: str, form: str) -> dict[str, bool]:
        for rank, (_, stem, endings) in enumerate(self._fitting(word)):
            # A word that strays from its first paradigm is a foreign one, and keeps its stem whole.
            changes = self.stems_change and word != form and (not rank or form.startswith(word))
            fits: dict[tuple[bool, int], dict[str, bool]] = {}
            for case, choices in endings.items():
                for ending in filter(form.endswith, choices):
                    written = form[: len(form) - len(ending)]
                    same = written.casefold() == stem.casefold()
                    if same or (changes and ending and _alike(stem, written)):
                        fits.setdefault((same, len(ending)), {})[case] = len(choices) == 1
            if fits or word == form:
                return fits[max(fits)] if fits else {}
        return {}

    def _fitting(self, word: str) -> Iterator[tuple[Paradigm, str, dict[str, list[str]]]]:
        for paradigm in self.paradigms:
            if found := re.search(f"(?:{paradigm.ends})$", word):
                entries = zip(self.cases, paradigm.endings.split(), strict=True)
                endings = {case: entry.replace("~", found[0]).split("/") for case, entry in entries}
                yield paradigm, word[: found.start()], endings


def _alike(stem: str, written: str) -> bool:
    """Only for names: among common words, too many others start alike."""
    kept = max(n for n in range(len(stem) + 1) if written.startswith(stem[:n]))
    lost, gained = stem[kept:], written[kept:]
    plain = all(letter.islower() for letter in lost + gained)
    return stem[:1].isupper() and plain and kept >= _KEPT and len(lost) <= _LOST and len(gained) <= _GAINED
