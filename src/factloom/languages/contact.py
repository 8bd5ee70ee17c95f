"""How small words change where they touch a value: "de", but "d'Orvac" and "du Havre"."""

import re

from msgspec import Struct

from factloom.languages.grammar import Words

APOSTROPHES = ("'", "’")


class SoundRule(Struct, frozen=True, forbid_unknown_fields=True):
    """Before text that starts with the pattern `before`, each key of `forms` becomes its value."""

    before: str
    forms: dict[str, str]


class Contact(Struct, frozen=True, forbid_unknown_fields=True):
    """`fused` has the one word that a preposition and an article make.

    With `fuses_names`, the capitalised article of a name fuses too, unless the archive shows otherwise.
    `possessive` is the ending that a final s may swallow. `zero` stands for a count of nothing before a
    plural noun, unless that is one of `measures`.
    """

    sounds: tuple[SoundRule, ...] = ()
    fused: dict[str, str] = {}
    fuses_names: bool = False
    possessive: str = ""
    zero: str = ""
    measures: Words = frozenset()

    def before(self, word: str, following: str) -> str:
        """The form of a word, given and returned in lower case, before this text."""
        rules = (r for r in self.sounds if word in r.forms and re.match(r.before, following, re.IGNORECASE))
        return next((rule.forms[word] for rule in rules), word)

    def full_form(self, form: str) -> str | None:
        """The word that this is a form of; None if of none, or of several, as "l'" is."""
        words = {word for rule in self.sounds for word, own in rule.forms.items() if own == form}
        return words.pop() if len(words) == 1 else None

    def elides_before(self, text: str) -> bool:
        rules = (rule for rule in self.sounds if any(form[-1] == "'" for form in rule.forms.values()))
        return any(re.match(rule.before, text, re.IGNORECASE) for rule in rules)

    def parts(self, word: str) -> tuple[str, str] | None:
        """The preposition and the article in a fused word."""
        pairs = (pair.partition(" ") for pair, own in self.fused.items() if own == word)
        return next(((preposition, article) for preposition, _, article in pairs), None)
