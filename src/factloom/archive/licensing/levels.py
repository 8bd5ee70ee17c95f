"""Give a figure a way to be said when it has stayed the same, though the archive's never have.

The language's word for that stands in for the verb of direction: "rose to {rate} from {before}" gives "was
unchanged at {rate}".
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.archive.syntax.parses import root_of, with_copy
from factloom.core.conditions import Compare, Term
from factloom.core.templates import Claim, Template, Word
from factloom.languages import Grammar
from factloom.languages.stems import is_earlier
from factloom.proof.sentences import Node, Sentence


def level_sentences(sentence: Sentence, neutral: Sequence[Sentence], grammar: Grammar) -> Iterator[Sentence]:
    """`neutral` has the sentence with a copula for its verb, if that could be made."""
    changes = list(_changes(sentence, grammar))
    if not (grammar.level_since and changes) or any(at != changes[0][0] for at, *_ in changes):
        return
    (at, same, before), word = changes[0], min(grammar.levels)
    for plain in neutral if sentence.syntax and at == root_of(sentence.syntax) else ():
        level = after_verb(after_verb(plain, at, min(grammar.level_at), "ADP"), at, word, "ADJ")
        yield said_by(level, range(at, at + 3), same, before)


def said_by(sentence: Sentence, words: range, test: Compare, fact: int) -> Sentence:
    """With these words, which come before any other claim, saying a fact of which `test` holds."""
    claim = Claim(words.start, words.stop, (test,), sentence.example.facts[fact].field, says=True)
    template = Template(sentence.template.tokens, (claim, *sentence.template.claims))
    return replace(sentence, template=template, about=(fact, *sentence.about))


def _changes(sentence: Sentence, grammar: Grammar) -> Iterator[tuple[int, Compare, int]]:
    """Each word that holds a figure against an earlier one: its place, the test of a tie, and that fact."""
    facts = enumerate(sentence.example.facts)
    earlier = {f.field: n for n, f in facts if not f.entities and is_earlier(f.field, grammar.earlier)}
    for claim in sentence.template.claims if earlier else ():
        for test in claim.conditions:
            if isinstance(test, Compare) and test.sign in ("<", ">"):
                plain = isinstance(test.left, Term) and isinstance(test.right, Term)
                if plain and len(own := earlier.keys() & test.fields) == 1:
                    yield claim.start, replace(test, sign="="), earlier[own.pop()]


def after_verb(sentence: Sentence, verb: int, word: str, kind: str) -> Sentence:
    longer, at = with_copy(sentence, verb, verb + 1), verb + 1
    tokens, parse = longer.template.tokens, longer.syntax or ()
    return replace(
        longer,
        template=Template((*tokens[:at], Word(word), *tokens[at + 1 :]), longer.template.claims),
        syntax=(*parse[:at], Node(verb, "advmod", kind, "", word), *parse[at + 1 :]),
    )
