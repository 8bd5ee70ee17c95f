"""An archive's house style (capitals, full stops), and the mending of texts that depart from it."""

from collections import Counter

from msgspec.structs import replace

from factloom.archive.syntax.parses import root_of, without
from factloom.core.templates import Template, Token, Word
from factloom.languages import Language
from factloom.proof.sentences import Node, Sentence

STOPS = frozenset(".!?;。")
_CLOSERS = frozenset("\"'”’»“)")

# Words that share so many first letters are related.
_STEM = 5


class HouseStyle:
    def __init__(self, documents: list[list[Sentence]], language: Language) -> None:
        self._language = language
        starts = [first_sign(d[0]) for d in documents if d]
        # Texts that open with a figure show their capitals in later sentences.
        letters = [*filter(str.isalpha, starts)] or [first_sign(s) for d in documents for s in d]
        self.capitals = sum(map(str.isupper, letters)) > 0.3 * sum(map(str.isalpha, letters))
        ends = Counter(d[-1].template.tokens[-1] for d in documents if d)
        stops = [(count, end) for end, count in ends.most_common() if _is_stop(end)]
        self._stop = stops[0][1] if sum(count for count, _ in stops) > 0.5 * len(starts) else None
        sentences = (sentence for document in documents for sentence in document)
        later = (token for one in sentences for token in one.template.tokens[first_word(one) + 1 :])
        words = [token for token in later if isinstance(token, Word)]
        self._inside = Counter(word.text for word in words)
        self._stems = {word[:_STEM] for word in self._inside if word.islower() and len(word) >= _STEM}
        spacing = Counter(
            word
            for word in words
            if word.text in STOPS or word.text == "," or (word.text[1:] and word.text[0] in "'’")
        )
        self._marks = {mark.text: mark for mark, _ in reversed(spacing.most_common())}

    def is_common(self, text: str) -> bool:
        """Whether the archive writes this word in lower case at least as often as it is written here."""
        return self._inside[text.lower()] >= max(1, self._inside[text])

    def has_common_kin(self, text: str) -> bool:
        """Whether it has a capital only at a start, and a relative in lower case: "Renewal", "renew"."""
        return not self._inside[text] and text.lower()[:_STEM] in self._stems

    def tidied(self, document: list[Sentence]) -> list[Sentence]:
        tidy = []
        capital = self.capitals
        for sentence in document:
            tidy.append(self._closed(self.recased(sentence, capital)))
            capital = self.capitals and tidy[-1].template.terms[-1] != ";"
        return tidy

    def recased(self, sentence: Sentence, capital: bool) -> Sentence:
        """With usual capitals and spacing, and one form of each article: the surface picks it by sound."""
        tokens: list[Token] = []
        first, after_mark = first_word(sentence), False
        for n, token in enumerate(sentence.template.tokens):
            if isinstance(token, Word):
                text = token.text
                if text in self._marks:
                    token = self._marks[text]
                else:
                    if text != text.lower() and self.is_common(text) and not self._titled(sentence, n, first):
                        text = text.lower()
                    text = self._language.article(text, self._language.grammar.stand_in or text)
                    text = text[0].upper() + text[1:] if n == first and capital and text.islower() else text
                    token = token if text == token.text else Word(text, token.glued)
            if token.glued and (n == 0 or (after_mark and isinstance(token, Word) and token.text.isalpha())):
                token = replace(token, glued=False)
            after_mark = isinstance(token, Word) and token.text == ","
            tokens.append(token)
        if tuple(tokens) == sentence.template.tokens:
            return sentence
        return replace(sentence, template=Template(tuple(tokens), sentence.template.claims))

    def _titled(self, sentence: Sentence, n: int, first: int) -> bool:
        """ "National" keeps its capital before "Register", and "Debit" after "Direct"."""
        owns = any(term[0] in "'’" for term in sentence.template.terms[n + 1 : n + 2])
        beside = (
            getattr(t, "text", "") for t in sentence.template.tokens[max(n - 1, first + 1) : n + 2 + owns]
        )
        return n > first and any(word.istitle() and not self.is_common(word) for word in beside)

    def _closed(self, sentence: Sentence) -> Sentence:
        """With the full stop that the writer forgot, or that an abbreviation swallowed."""
        if self._stop is None or _is_stop(sentence.template.tokens[-1]):
            return sentence
        if sentence.template.terms[-1] in _CLOSERS and _is_stop(sentence.template.tokens[-2:][0]):
            sentence = without(sentence, {len(sentence.spans) - 2})
        end, syntax = sentence.spans[-1][1], sentence.syntax
        return replace(
            sentence,
            template=sentence.template + Template((self._stop,)),
            spans=(*sentence.spans, (end, end)),
            fills=(*sentence.fills, ()),
            syntax=syntax and (*syntax, Node(root_of(syntax), "punct", "PUNCT", ".", ".")),
        )


def first_word(sentence: Sentence) -> int:
    """The place of its first word or slot, past any "¡" or quotation mark."""
    tokens = enumerate(sentence.template.tokens)
    return next((n for n, t in tokens if not isinstance(t, Word) or any(map(str.isalnum, t.text))), 0)


def first_sign(sentence: Sentence) -> str:
    return sentence.written(first := first_word(sentence), first + 1)[:1]


def _is_stop(token: Token) -> bool:
    return isinstance(token, Word) and token.text in STOPS
