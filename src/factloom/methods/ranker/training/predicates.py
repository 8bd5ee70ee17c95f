"""What a sentence means, as a bag of predicates (Kondadadi et al., section 3.1).

The paper takes semantic predicates from Boxer and adds the domain's entity tags. Here they are the
lemmas of the content words in a dependency parse, the subject's role, and the fields that are said.
With no parse, they are the content words themselves.
"""

from msgspec import Struct

from factloom.core.templates import Slot, Word
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

_VERBS = ("VERB", "AUX")
_CONTENT = ("VERB", "NOUN", "PROPN", "ADJ", "ADV")


class Meaning(Struct, frozen=True):
    """`verb` is the lemma of the main verb, and `verb_form` the word as it stands; empty if there is none."""

    predicates: tuple[str, ...]
    verb: str
    verb_form: str


def meaning_of(sentence: Sentence, grammar: Grammar) -> Meaning:
    template, syntax = sentence.template, sentence.syntax
    predicates = [f"{{{field}}}" for field in template.says]
    # Wording that says a fact is that fact, whichever words it takes.
    stated = template.stated
    words = {
        n: token.text.lower()
        for n, token in enumerate(template.tokens)
        if isinstance(token, Word) and token.text[0].isalpha()
    }
    if syntax is None:
        free = {n: word for n, word in words.items() if n not in stated}
        predicates += [word for word in free.values() if word not in grammar.function_words]
        # The first word that is no part of a noun phrase is the likeliest verb.
        minor = grammar.articles | grammar.prepositions | grammar.conjunctions | grammar.pronouns
        verb = form = next((word for word in free.values() if word not in minor), "")
        return Meaning(tuple(dict.fromkeys(predicates)), verb, form)
    predicates += [syntax[n].lemma.lower() for n in words if n not in stated and syntax[n].kind in _CONTENT]
    root = next((n for n in words if syntax[n].head == n and syntax[n].kind in _VERBS), None)
    verb, form = ("", "") if root is None else (syntax[root].lemma.lower(), words[root])
    for token, node in zip(template.tokens, syntax, strict=True):
        if node.head == root and node.role in grammar.subject_roles:
            subject = f"{{{token.field}}}" if isinstance(token, Slot) else node.lemma.lower()
            predicates.append(f"{verb}({subject})")
    return Meaning(tuple(dict.fromkeys(predicates)), verb, form)
