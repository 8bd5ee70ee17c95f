"""Whether the pronouns of an archive can be taken for its topic.

In "{firm} has launched the {product}. It costs {price}" they cannot. A text that opens with an event has
other things in it that "it" may mean. What it says of "it" is the topic's only if texts say so by name too.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise

from factloom.archive.events import (
    described,
    is_an_event,
    is_new,
    named_objects,
    participants,
    said_of_another,
)
from factloom.archive.subjects import may_be_a_person
from factloom.archive.syntax.parses import root_of
from factloom.core.facts import NAME
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.stems import names_field
from factloom.proof.sentences import Document, Sentence

_SELDOM = 0.1
# The most tokens in a greeting, its name and its comma.
_GREETING = 4


def is_only_the_setting(topic: str, documents: Sequence[Document], language: Language) -> bool:
    """Whether texts go on with an "it", and the topic is never their subject.

    That is enough of a town, or where they have opened with something else: "A fire closed {street}".
    Nor are letters about the one to whom they are written.
    """
    grammar, subjects = language.grammar, Counter[str]()
    for sentence in (sentence for document in documents for sentence in document):
        terms, parse = sentence.template.terms, sentence.syntax or ()
        for n in (n for n, node in enumerate(parse) if node.role in grammar.subject_roles) if parse else (0,):
            subjects["topic"] += terms[n] == f"{{{topic}}}"
            subjects["pronoun"] += terms[n] in grammar.pronouns
            subjects["it"] += terms[n] in grammar.pronouns - grammar.gendered
            subjects["new"] += is_new(sentence, n, language)
    if subjects["topic"] < _SELDOM * len(documents) and _is_addressed(topic, documents, language):
        return True
    rival = 2 * subjects["new"] > len(documents)
    pronouns = subjects["it"] * rival if may_be_a_person(topic, language) else subjects["pronoun"]
    return subjects["topic"] < _SELDOM * len(documents) < pronouns / 3


def _is_addressed(topic: str, documents: Sequence[Document], language: Language) -> bool:
    """Whether most texts are letters to it: "Dear {name}, your order has left"."""
    to_a_reader = language.grammar.addressing | language.grammar.courtesies
    called = sum(
        (f"{{{topic}}}", ",") in pairwise(document[0].template.terms[:_GREETING])
        and any(not to_a_reader.isdisjoint(s.template.terms) for s in document)
        for document in documents
        if document
    )
    return 2 * called > len(documents)


class Antecedents:
    def __init__(self, topic: str, documents: Sequence[Document], language: Language) -> None:
        self._topic, self._language, self._book = topic, language, phrase_book(language.code)
        self._grammar, self._personal = language.grammar, self._names(topic, "person", "subject")
        self._of_another = partial(said_of_another, topic=topic, grammar=language.grammar)
        self._documents = [document for document in documents if document and topic not in ("", NAME)]
        self._stories = [(document, self._rivals(document[0])) for document in self._documents]

    @cached_property
    def foreign(self) -> tuple[str, ...]:
        """The fields that may be said of something other than the topic."""
        doubted, own, named = Counter[str](), Counter[str](), Counter[str]()
        for (opening, *rest), rivals in self._stories:
            doubted.update(self._of_another(opening))
            for sentence in rest:
                word, says, others = (
                    self._subject(sentence),
                    sentence.template.says,
                    self._of_another(sentence),
                )
                doubted.update(others)
                if word in self._grammar.referring:
                    (doubted if self._may_mean(word, rivals) else own).update(says)
                elif word == f"{{{self._topic}}}" and rivals.isdisjoint(says):
                    named.update({*says} - others)
        unsure = (f for f, count in doubted.items() if named[f] <= _SELDOM * count and own[f] < 2 * count)
        return tuple(sorted({*unsure, *self._apart()} - {self._topic}))

    def _apart(self) -> set[str]:
        """The fields that a story of a person gives only in sentences of their own: "Doors open at 8"."""
        personal = {f"{{{self._topic}}}", *self._grammar.referring}
        near, apart = set[str](), set[str]()
        for (opening, *rest), _ in self._stories if self._names(self._topic, "person") else ():
            near.update(opening.template.says)
            for one in rest:
                (apart if personal.isdisjoint(one.template.terms) else near).update(one.template.says)
        return apart - near

    def followed(self) -> tuple[str, ...]:
        """What an "it" that is not the topic may follow: its like, or whatever has brought its thing in."""
        foreign, found = frozenset(self.foreign), {*self.foreign}
        for before, sentence in (pair for document in self._documents for pair in pairwise(document)):
            if (
                not foreign.isdisjoint(sentence.template.says)
                and self._subject(sentence) in self._grammar.referring
            ):
                found.update(field for *_, field in before.template.anchors[-1:])
        return tuple(sorted(found))

    def vague(self) -> set[str]:
        """The fields told of "the firm", or with no subject, where that may be either of two names."""
        doubted, mentions = Counter[str](), Counter[str]()
        for (_, *rest), rivals in self._stories:
            rivalled = any(rivals)
            for sentence in rest:
                mentions.update(sentence.template.says)
                doubted.update(sentence.template.says if rivalled and self._is_vague(sentence) else ())
        return {field for field, count in doubted.items() if count >= (1 - _SELDOM) * mentions[field]}

    def _is_vague(self, sentence: Sentence) -> bool:
        word, says = self._subject(sentence), sentence.template.says
        if not word:
            return self._grammar.drops_subject and self._topic not in says
        sort = word.isalpha() and self._names(word, "organisation", "regular")
        return sort and not any(names_field(word, field) for field in (self._topic, *says))

    def person(self) -> str:
        """The field that "he" and "she" stand for, where that is not the topic."""
        if self._personal or self._grammar.feminine:
            return ""
        objects = {
            field for document in self._documents for field in named_objects(document[0], self._grammar)
        }
        people = [field for field in objects - {self._topic} if self._names(field, "person")]
        if not (people or may_be_a_person(self._topic, self._language)):
            people = [*objects - {self._topic}]  # It is the one whom the firm has appointed.
        return people[0] if len(people) == 1 and self._goes_on_about(people[0]) else ""

    def _rivals(self, opening: Sentence) -> set[str]:
        """With no parse, any text may be of an event, unless its topic is called a name."""
        event = (
            is_an_event(opening, self._grammar) if opening.syntax else not self._names(self._topic, "subject")
        )
        others = (
            participants(opening, self._language) if event else described(opening, self._topic, self._grammar)
        )
        return others - {self._topic}

    def _goes_on_about(self, person: str) -> bool:
        """Whether texts have "he" or "she", and only where nobody else has come in since their opening."""
        gendered, straight = self._grammar.gendered, list[bool]()
        for subjects in ([*map(self._subject, document[1:])] for document in self._documents):
            own = [word in gendered or word == f"{{{person}}}" for word in subjects]
            straight += (all(own[:n]) for n, word in enumerate(subjects) if word in gendered)
        return straight.count(False) < _SELDOM * len(straight)

    def _names(self, field: str, *sorts: str) -> bool:
        return bool(field) and any(self._book.names_a(sort, field) for sort in sorts)

    def _may_mean(self, pronoun: str, rivals: set[str]) -> bool:
        """Between two people, a pronoun stays with the one whom the text is about."""
        people = {rival for rival in rivals if self._names(rival, "person")}
        if pronoun not in self._grammar.gendered:
            return bool(rivals - people)
        is_a_thing = self._grammar.feminine or not may_be_a_person(self._topic, self._language)
        return not self._personal and bool(rivals if is_a_thing else people)

    def _subject(self, sentence: Sentence) -> str:
        parse, terms = sentence.syntax, sentence.template.terms
        if not parse or terms[0] in self._grammar.possessives:
            return terms[0]
        root, topic = root_of(parse), f"{{{self._topic}}}"
        for at, node in enumerate(parse):
            if node.head == root and node.role in self._grammar.subject_roles:
                # "{council} council"
                named = any(parse[n].head == at and terms[n] == topic for n in range(at))
                return topic if named else "" if self._grammar.is_impersonal(terms, at) else terms[at]
        return ""
