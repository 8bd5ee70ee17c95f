"""Whether a sentence tells of an event, and who and what take part in it."""

from collections.abc import Iterator

from factloom.archive.syntax.parses import Parse, ancestors, root_of
from factloom.core.values import as_moment, as_number
from factloom.languages import Grammar, Language
from factloom.proof.sentences import Node, Sentence

# A participant that no field names: "has opened a shop".
_UNNAMED = ""


def is_an_event(opening: Sentence, grammar: Grammar) -> bool:
    """Whether it tells what has happened or will, and not how things are."""
    parse = opening.syntax or ()
    main = _under_the_root(parse)
    for node in main.values():
        past = node.finite and "Tense=Past" in node.form and node.lemma != grammar.copula
        if past or node.role in grammar.helper_roles:
            return True
        if node.role in grammar.passive_roles and "Tense=Pres" not in node.form:
            return True
    # In German the participle hangs on its helper: "hat das {product} vorgestellt".
    verbs = (node.head for node in parse if node.role in grammar.object_roles)
    return any(n in main and not parse[n].finite for n in verbs) or bool(named_objects(opening, grammar))


def participants(opening: Sentence, language: Language) -> set[str]:
    """The fields of its names, and one more for whatever it brings in with no name."""
    roles = language.grammar.object_roles | language.grammar.subject_roles
    nouns = (n for n, node in enumerate(opening.syntax or ()) if node.role in roles)
    new = any(is_new(opening, n, language) and not _has_a_figure(opening, n) for n in nouns)
    return {field for _, field in _names_in(opening)}.union([_UNNAMED] * new)


def described(opening: Sentence, topic: str, grammar: Grammar) -> set[str]:
    """The field of its subject, where the topic only tells whose that is: "The {wine} from {maker} is"."""
    parse, slots = opening.syntax or (), dict(opening.template.slots())
    subjects = {
        n for n, node in _under_the_root(parse).items() if node.role in grammar.subject_roles and n in slots
    }
    apart = (
        at
        for at, slot in slots.items()
        if subjects and slot.field == topic and parse[parse[at].head].kind == "ADP"
    )
    return {slots[n].field for at in apart for n in subjects.intersection(ancestors(parse, at))}


def named_objects(sentence: Sentence, grammar: Grammar) -> set[str]:
    """The fields whose names are its verb's objects, or a part of one: "the {make} {model}"."""
    parse = sentence.syntax or ()
    own = {n for n, node in _under_the_root(parse).items() if node.role in grammar.object_roles}
    own |= {n for n, node in enumerate(parse) if node.head in own and parse[node.head].kind == "PROPN"}
    return {field for n, field in _names_in(sentence) if n in own}


def said_of_another(sentence: Sentence, topic: str, grammar: Grammar) -> set[str]:
    """The fields of a clause whose subject is another name: "owns {brand}, which has {stores} stores"."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    subjects = {n for n, node in enumerate(parse) if node.role in grammar.subject_roles}
    names = {at for at, field in _names_in(sentence) if field != topic}
    after = {at + 1 + (terms[at + 1 : at + 2] == (",",)) for at in names}
    others = {n for n in subjects & after if terms[n] in grammar.relatives}
    if topic not in sentence.template.says:
        others |= subjects & names
    verbs = {parse[n].head for n in others}
    own = ((at, slot) for at, slot in sentence.template.slots() if verbs and not slot.entities)
    return {slot.field for at, slot in own if at not in names & subjects and verbs & {*ancestors(parse, at)}}


def _under_the_root(parse: Parse) -> dict[int, Node]:
    """The root too, which is its own head."""
    root = root_of(parse) if parse else 0
    return {n: node for n, node in enumerate(parse) if node.head == root}


def _names_in(sentence: Sentence) -> Iterator[tuple[int, str]]:
    for at, slot in sentence.template.slots():
        fact = sentence.example.facts[sentence.fills[at][0]]
        if fact.value[:1].isupper() and not (fact.entities or slot.many or as_moment(fact.value)):
            yield at, fact.field


def is_new(sentence: Sentence, noun: int, language: Language) -> bool:
    """Whether a text's opening brings something in here that no field names."""
    terms, parse = sentence.template.terms, sentence.syntax or ()
    articles = {terms[n] for n, node in enumerate(parse) if node.head == noun}
    return not (sentence.position or sentence.fills[noun] or articles.isdisjoint(language.indefinite))


def _has_a_figure(sentence: Sentence, noun: int) -> bool:
    """ "A profit of {profit}" is nothing that a text goes on about."""
    under = (n for n, _ in sentence.template.slots() if noun in ancestors(sentence.syntax or (), n))
    return any(as_number(sentence.example.facts[sentence.fills[n][0]].value) is not None for n in under)
