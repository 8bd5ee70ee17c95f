"""Give the words beside a slot the one form that suits any value; the surface fits them to the next one.

"d'Orvac" and "du Havre" both leave "de", and "Orbo Foods'" leaves "'s".
"""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.core.templates import Template, Token, Word
from factloom.languages import Language
from factloom.languages.contact import APOSTROPHES
from factloom.proof.sentences import Fault, Sentence
from factloom.spelling.formats import VOWEL, join_steps
from factloom.spelling.names import cased_like

STUCK_ENDING = "a case ending that suits only this value"


def in_full_forms(sentence: Sentence, language: Language) -> Sentence:
    """For a sentence that has no claims or faults yet."""
    contact = language.contact
    tokens, spans, fills = list(sentence.template.tokens), list(sentence.spans), list(sentence.fills)
    for n, slot in reversed(list(sentence.template.slots())):
        written, value = sentence.written(n, n + 1), sentence.example.facts[fills[n][0]].value
        if contact.possessive and written[-1] in "sS" and is_bare_possessive(sentence, n + 1):
            tokens[n + 1] = Word(_text(tokens, n + 1) + contact.possessive[1:], glued=True)
        word = _text(tokens, n - 1)
        if word in APOSTROPHES and slot.glued and tokens[n - 1].glued and contact.elides_before("a"):
            elided = _text(tokens, n - 2)
            if full := contact.full_form(f"{elided.lower()}'"):
                tokens[n - 2 : n + 1] = (
                    Word(cased_like(elided, full), tokens[n - 2].glued),
                    replace(slot, glued=False),
                )
                spans[n - 2 : n] = [(spans[n - 2][0], spans[n - 1][1])]
                del fills[n - 1]
            elif elided.isalpha():
                tokens[n] = replace(slot, format=join_steps(slot.format, VOWEL))
        elif word and (full := _full_form(word.lower(), written, value, language)):
            tokens[n - 1] = Word(cased_like(word, full), tokens[n - 1].glued)
    if tuple(tokens) == sentence.template.tokens:
        return sentence
    return replace(sentence, template=Template(tuple(tokens)), spans=tuple(spans), fills=tuple(fills))


def is_bare_possessive(sentence: Sentence, at: int) -> bool:
    """Whether the token is an apostrophe that ends a word, and closes no quotation."""
    tokens = sentence.template.tokens
    if _text(tokens, at) not in APOSTROPHES or not tokens[at].glued or at + 1 == len(tokens):
        return False
    quoted = any(_text(tokens, n) in ("'", "‘") and not tokens[n].glued for n in range(at))
    return not (quoted or tokens[at + 1].glued)


def stuck_endings(sentence: Sentence, language: Language) -> tuple[Fault, ...]:
    """Endings that no paradigm explains, and which must not be put on another name."""
    tokens, faults = sentence.template.tokens, []
    for n, _ in sentence.template.slots() if language.declension.cases else ():
        last = n + 1 + (_text(tokens, n + 1) == ":")
        if _text(tokens, last).islower() and all(token.glued for token in tokens[n + 1 : last + 1]):
            named = sentence.written(n, n + 1)[-1].isalpha()
            faults += [Fault(n, last + 1, STUCK_ENDING)] * (named or last > n + 1)
    return tuple(faults)


def _full_form(word: str, written: str, value: str, language: Language) -> str | None:
    contact = language.contact
    if (parts := contact.parts(word)) and value.lower() == f"{parts[1]} {written.lower()}":
        return parts[0]
    full = contact.full_form(word)
    return full if full and contact.before(full, written) == word else None


def _text(tokens: Sequence[Token], n: int) -> str:
    """Nothing for a slot, or beyond the sentence."""
    token = tokens[n] if 0 <= n < len(tokens) else None
    return token.text if isinstance(token, Word) else ""
