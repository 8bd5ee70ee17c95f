"""Whether English text starts with a vowel sound, as read aloud: words, initials and figures."""

import re
import unicodedata

_FIRST = re.compile(r"\d[\d,]*|[^\W\d_]+")
_VOWEL_LETTERS = "aefhilmnorsx"
_SILENT_H = re.compile(r"hour|honest|honou?r|heir|hors$")
_SOUNDS_Y_OR_W = re.compile(
    r"eu|ew|one(?:s|self|time)?$|once$|oui|ukr|uru|unani|uni(?![mn]|de|ss|rr)|u[bcfgklrstv][aeiouy]"
)
_CONSONANT_PAIRS = r"[fs]l|fr|s[chkmnptw]"
# Capitals that are read as a word (NASA, FIFA, SWAT), where shorter or harsher ones are spelled out.
_READ_AS_WORD = re.compile(rf"(?:[^aeiou]|{_CONSONANT_PAIRS})[aeiou][a-z]{{2,}}|[a-z]+[aeiou][a-z]{{3,}}")


def starts_with_vowel(text: str) -> bool:
    found = _FIRST.search(text)
    if not found:
        return False
    if found[0][0].isdigit():
        return _figure_starts_with_vowel(found[0])
    word = "".join(c for c in unicodedata.normalize("NFKD", found[0]) if not unicodedata.combining(c))
    lower = word.lower()
    if _spelled_out(word):
        return lower[0] in _VOWEL_LETTERS
    if _SILENT_H.match(lower):
        return True
    return lower[0] in "aeiouæœø" and not _SOUNDS_Y_OR_W.match(lower)


def _spelled_out(word: str) -> bool:
    lower = word.lower()
    if len(word) == 1 or not re.search("[aeiouy]", lower) or lower in ("usb", "uk", "ufo", "uv"):
        return lower not in ("mr", "mrs", "ms", "st", "mt", "mc", "ft", "lt", "sgt")
    if word[:2].isupper() and not word.isupper():
        return True
    if lower[0] == "u":
        return word.isupper() and len(word) <= 4
    return word.isupper() and not _READ_AS_WORD.fullmatch(lower) and not _SILENT_H.match(lower)


def _figure_starts_with_vowel(figure: str) -> bool:
    digits = figure.replace(",", "")
    # 11,000 is "eleven thousand" and 1850 "eighteen fifty", but 110 and 1,850 start with "one".
    in_pairs = len(digits) % 3 == 2 or (len(digits) == 4 and "," not in figure.rstrip(","))
    return digits[0] == "8" or (digits[:2] in ("11", "18") and in_pairs)
