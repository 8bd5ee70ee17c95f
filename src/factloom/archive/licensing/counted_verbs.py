"""A verb agrees with the figure that counts its subject: "{n} people were hurt" is not said of one.

Where the language has the singulars of the verb and the noun, the sentence is also kept with those.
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
    """For the fields that no text gives as one. Each is a text of its own."""
    sound = [s for document in documents for s in document if not (s.faults or s.line)]
    shown = {slot.field for s in sound for at, slot in s.template.slots() if _figure(s, at) == 1}
    found: dict[Template, Sentence] = {}
    for sentence in sound:
        verbs = dict(_counts(sentence, language))
        for at, slot in sentence.template.slots():
            needed = (at in verbs or slot.field not in shown) and not (slot.derive or slot.many)
            if needed and (template := _for_one(sentence, at, verbs.get(at), language)):
                found.setdefault(template, replace(sentence, template=template))
    return [[sentence] for sentence in found.values()]


def _for_one(sentence: Sentence, at: int, verb: int | None, language: Language) -> Template | None:
    """None unless every word that needs the plural is known in the singular."""
    template, parse = sentence.template, sentence.syntax or ()
    many, one = (_test(sentence, at, sign) for sign in ("!=", "="))
    plural = {n for c in template.claims if many in c.conditions for n in range(c.start, c.end)} - {at}
    if not plural or _has_more(sentence, at if verb is None else verb, language):
        return None
    if (
        at > 1
        and template.terms[at - 2] in language.grammar.partitives
        and template.terms[at - 1] in language.definite
    ):
        return None  # "None of the {n} gates" picks from several.
    singulars = {many: one for one, many in phrase_book(language.code).frames.plural_verbs.items()}
    tokens = list(template.tokens)
    for n in plural:
        token, counted = tokens[n], bool(parse) and parse[at].head == n and parse[n].kind == "NOUN"
        if not isinstance(token, Word) or template.terms[n + 1 : n + 2] in (("'",), ("’",)):
            return None
        word = singulars.get(token.text) if n == verb else language.singular(token.text) if counted else None
        if not word:
            return None
        tokens[n] = replace(token, text=word)
    claims = (
        replace(claim, conditions=tuple(one if c == many else c for c in claim.conditions))
        for claim in template.claims
    )
    return Template(tuple(tokens), tuple(claims))


def _figure(sentence: Sentence, at: int) -> Decimal | None:
    return as_number(sentence.example.facts[sentence.fills[at][0]].value)


def _counts(sentence: Sentence, language: Language) -> Iterator[tuple[int, int]]:
    """Each figure that is a subject or counts one, and its plural verb."""
    parse, terms, grammar = sentence.syntax or (), sentence.template.terms, language.grammar
    for at, slot in sentence.template.slots() if parse else ():
        if _figure(sentence, at) in (None, 1) or slot.derive or slot.many or terms[at + 1 : at + 2] == ("%",):
            continue
        subject = at if parse[at].role in grammar.subject_roles else parse[at].head
        joined = any(node.head == subject and node.role in grammar.conjunct_roles for node in parse)
        counted = subject == at or (subject == at + 1 and parse[subject].kind == "NOUN")
        if joined or not counted:
            continue
        # The verb of "There were {n} entries" agrees with what follows it.
        if at > 1 and parse[at - 2].role == "expl" and terms[at - 1] in grammar.plural_verbs:
            yield at, at - 1
        elif parse[subject].role in grammar.subject_roles:
            head = parse[subject].head
            verbs = (n for n, node in enumerate(parse) if head in (n, node.head) and node.finite)
            yield from ((at, n) for n in verbs if terms[n] in grammar.plural_verbs and n > subject)


def _has_more(sentence: Sentence, verb: int, language: Language) -> bool:
    """Whether a later word needs the plural too: "and were", "their", "were children"."""
    grammar, parse = language.grammar, sentence.syntax or ()
    plurals = grammar.plural_verbs | grammar.plural_pronouns | grammar.plural_possessives
    is_copula = bool(parse) and parse[verb].lemma == grammar.copula
    named = is_copula and any(n.head == verb and n.kind == "NOUN" for n in parse[verb:])
    named = named and parse[verb - 1].role != "expl"
    return named or not plurals.isdisjoint(sentence.template.terms[verb + 1 :])


def _test(sentence: Sentence, at: int, sign: str) -> Compare:
    return Compare(Term(sentence.example.facts[sentence.fills[at][0]].field), sign, Constant(Decimal(1)))
