"""A verb agrees with the figure that counts its subject: "{n} people were hurt" is not said of one.

Where the language has the verb's singular, the sentence is also kept with that, for a figure of one.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.core.conditions import Compare, Constant, Term
from factloom.core.templates import Template, Word
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence


def with_plural_verbs_kept(sentence: Sentence, language: Language) -> Sentence:
    for at, verb in list(_counts(sentence, language)):
        sentence = tightened(sentence, verb, [_test(sentence, at, "!=")], sentence.fills[at][0])
    return sentence


def singular_sentences(documents: Sequence[Document], language: Language) -> list[list[Sentence]]:
    """Each is a text of its own."""
    singulars = {many: one for one, many in phrase_book(language.code).frames.plural_verbs.items()}
    found: dict[Template, Sentence] = {}
    for sentence in (s for document in documents for s in document if not (s.faults or s.line)):
        for at, verb in _counts(sentence, language):
            tokens, (many, one) = sentence.template.tokens, (_test(sentence, at, s) for s in ("!=", "="))
            if (word := singulars.get(sentence.template.terms[verb])) and not _has_more(
                sentence, verb, language
            ):
                claims = (
                    replace(claim, conditions=tuple(one if c == many else c for c in claim.conditions))
                    if claim.start <= verb < claim.end
                    else claim
                    for claim in sentence.template.claims
                )
                template = Template((*tokens[:verb], Word(word), *tokens[verb + 1 :]), tuple(claims))
                found.setdefault(template, replace(sentence, template=template))
    return [[sentence] for sentence in found.values()]


def _counts(sentence: Sentence, language: Language) -> Iterator[tuple[int, int]]:
    """Each figure that is a subject or counts one, and its plural verb."""
    parse, terms, grammar = sentence.syntax or (), sentence.template.terms, language.grammar
    for at, slot in sentence.template.slots() if parse else ():
        number = as_number(sentence.example.facts[sentence.fills[at][0]].value)
        if number in (None, 1) or slot.derive or slot.many or terms[at + 1 : at + 2] == ("%",):
            continue
        subject = at if parse[at].role in grammar.subject_roles else parse[at].head
        joined = any(node.head == subject and node.role in grammar.conjunct_roles for node in parse)
        counted = subject == at or (subject == at + 1 and parse[subject].kind == "NOUN")
        if counted and parse[subject].role in grammar.subject_roles and not joined:
            head = parse[subject].head
            verbs = (n for n, node in enumerate(parse) if head in (n, node.head) and node.finite)
            yield from ((at, n) for n in verbs if terms[n] in grammar.plural_verbs and n > subject)


def _has_more(sentence: Sentence, verb: int, language: Language) -> bool:
    """Whether a later word needs the plural too: "and were", "their", "were children"."""
    grammar, parse = language.grammar, sentence.syntax or ()
    plurals = grammar.plural_verbs | grammar.plural_pronouns | grammar.plural_possessives
    named = parse[verb].lemma == grammar.copula and any(
        n.head == verb and n.kind == "NOUN" for n in parse[verb:]
    )
    return named or not plurals.isdisjoint(sentence.template.terms[verb + 1 :])


def _test(sentence: Sentence, at: int, sign: str) -> Compare:
    return Compare(Term(sentence.example.facts[sentence.fills[at][0]].field), sign, Constant(Decimal(1)))
