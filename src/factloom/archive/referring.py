"""Pronouns become slots, so that they are printed only where their thing has been named.

A gendered pronoun that no field decides gives way to the name, unless all the archive's things have it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from factloom.archive.leaning import points_at_the_last
from factloom.archive.subjects import may_be_a_person, pronoun_of_a_thing
from factloom.archive.syntax.parses import root_of, without
from factloom.core.conditions import Has, OneOf
from factloom.core.facts import NAME
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot, Template, Word
from factloom.languages import Language
from factloom.model.records import Profile
from factloom.proof.claims.readings import RARE, UNNAMED, tightened
from factloom.proof.sentences import Fault, Sentence


class Referrer:
    def __init__(self, documents: list[list[Sentence]], profile: Profile, language: Language) -> None:
        topic, cast, grammar = profile.topic, profile.cast, language.grammar
        self._foreign, self._person = frozenset(profile.foreign), profile.person
        # Where things have no gender, a gendered pronoun can only mean a person.
        self._people = (
            frozenset() if grammar.feminine or may_be_a_person(topic, language) else grammar.gendered
        )
        self._topic, self._cast, self._grammar = topic, cast, grammar
        self._name, self._full = _names_for(topic, documents)
        self._persons_name, _ = _names_for(profile.person, documents)
        sentences = [sentence for document in documents for sentence in document] * bool(grammar.feminine)
        fields = {
            fact.field for sentence in sentences if not sentence.position for fact in sentence.example.facts
        }
        self._its_own = "" if topic == NAME else pronoun_of_a_thing(sentences, fields, language)
        pronouns = (grammar.pronouns | grammar.plural_pronouns) - grammar.gendered
        later = (s for document in documents for s in document[1:] if not self._is_foreign(s))
        used = Counter(s.template.terms[0] for s in later if s.template.terms[0] in pronouns)
        # Where nearly all writers call the topic "it", the few who say "they" do not set the style.
        self._odd = {word for word in pronouns if used[word] + 1 < 0.2 * used.total()}
        if topic != NAME and self._odd & grammar.plural_pronouns:
            self._odd |= grammar.plural_possessives
        # In "Prices rose in {town}. They are up 4%", the pronoun does not stand for the town.
        pairs = (pair for document in documents for pair in pairwise(document))
        after = Counter((now.template.terms[0], self._is_about_topic(before)) for before, now in pairs)
        self._other = {
            w for w in grammar.plural_pronouns if after[w, False] > after[w, True] and topic != NAME
        }
        # Where a field decides "he" and "she", it decides "they" too.
        claims = (
            c
            for d in documents
            for s in d
            for c in s.template.claims
            if s.template.terms[c.start] in grammar.gendered
        )
        self._gender = next((c.conditions[0].fields[0] for c in claims if not c.field), "")
        # How often the subject of each field is spoken of as a person, less how often as a thing.
        self.personal: Counter[str] = Counter()

    def resolved(self, document: list[Sentence]) -> list[Sentence]:
        return [*map(self._resolved, document, (None, *document))]

    def _resolved(self, sentence: Sentence, before: Sentence | None) -> Sentence:
        if sentence.template.is_sequel:
            return sentence
        named = self._with_name(self._with_noun(sentence, before) if before else sentence)
        return self._with_pronoun(self._with_figure(named, before.template.says if before else ()))

    def _with_noun(self, sentence: Sentence, before: Sentence) -> Sentence:
        """After "Inspectors came in May", "They praised" is of the inspectors, whom no field holds."""
        grammar, word, noun = self._grammar, sentence.template.terms[0], before.template.tokens[0]
        if not (self._topic and before.syntax and sentence.syntax and isinstance(noun, Word)):
            return sentence
        node = before.syntax[0]
        plural = node.kind == "NOUN" and "Number=Plur" in node.form and word in grammar.plural_pronouns
        named = node.kind == "PROPN" and word in grammar.pronouns - grammar.gendered
        same = (
            (plural or named) and node.role in grammar.subject_roles and self._is_reference(sentence, 0, word)
        )
        if not same or self._referent(sentence, 0) is not None:
            return sentence
        if named:  # A name need not be a doer, so it cannot take the pronoun's place.
            return replace(sentence, faults=(*sentence.faults, Fault(0, 1, UNNAMED)))
        template = Template((noun, *sentence.template.tokens[1:]), sentence.template.claims)
        subject = replace(node, head=sentence.syntax[0].head, role=sentence.syntax[0].role)
        return replace(sentence, template=template, syntax=(subject, *sentence.syntax[1:]))

    def _with_pronoun(self, sentence: Sentence) -> Sentence:
        grammar = self._grammar
        tokens, fills = list(sentence.template.tokens), list(sentence.fills)
        claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        for n, token in enumerate(tokens):
            if not isinstance(token, Word) or not self._is_reference(sentence, n, token.text.lower()):
                continue
            word = token.text.lower()
            referent = self._referent(sentence, n)
            if referent is None or (word in grammar.possessives and not self._is_topic(sentence, referent)):
                continue
            fact = sentence.example.facts[referent]
            for other in sentence.example.facts:
                if other.entities[:1] == fact.entities[:1]:
                    self.personal[other.field] += 1 if word in grammar.gendered else -1
            if fact.field in self._cast.naming:
                tokens[n] = Slot(fact.field, fact.entities, glued=token.glued)
            elif word not in grammar.gendered or n in claimed or word == self._its_own:
                tokens[n] = Slot(fact.field, fact.entities, word, derive=PRONOUN, glued=token.glued)
            elif word not in grammar.possessives:
                name = self._name if fact.field == self._topic else self._persons_name
                tokens[n] = replace(name, entities=fact.entities, glued=token.glued)
            else:
                continue
            fills[n] = (referent,)
            break
        template, resolved = Template(tuple(tokens), sentence.template.claims), sentence
        if template != sentence.template or tuple(fills) != sentence.fills:
            resolved = replace(sentence, template=template, fills=tuple(fills))
        genders = tuple(fact.key for fact in sentence.example.facts if fact.field == self._gender)
        for n, token in enumerate(template.tokens) if self._gender else ():
            word = token.format if isinstance(token, Slot) else token.text.lower()
            if word in grammar.plural_pronouns | grammar.plural_possessives:
                resolved = tightened(
                    resolved, n, [OneOf(self._gender, genders) if genders else Has((self._gender,), False)]
                )
        words = () if self._is_foreign(sentence) else template.terms
        odd = [Fault(n, n + 1, RARE) for n, word in enumerate(words) if word in self._odd]
        return replace(
            resolved, faults=(*sentence.faults, *odd, *_unnamed(resolved), *self._dangling(resolved))
        )

    def _with_name(self, sentence: Sentence) -> Sentence:
        """A subject that is one word of the topic's name, as a first name is, stands for the whole."""
        parse, facts = sentence.syntax, sentence.example.facts
        own = [n for n, fact in enumerate(facts) if fact.field == self._topic != NAME]
        first, terms = sentence.template.tokens[0], sentence.template.terms
        if not (parse and own and isinstance(first, Word)) or self._topic in sentence.template.says:
            return sentence
        titled = terms[0].rstrip(".") in self._grammar.gendered and parse[0].head == 1
        word, claimed = (
            sentence.written(titled, titled + 1),
            any(c.start < 2 for c in sentence.template.claims),
        )
        if word not in facts[own[0]].value.split() or parse[titled].role not in self._grammar.subject_roles:
            return sentence
        if claimed and not titled:
            return sentence
        sentence = without(sentence, {0}) if titled else sentence
        name = self._name if sentence.position else self._full
        template = Template((name, *sentence.template.tokens[1:]), sentence.template.claims)
        return replace(sentence, template=template, fills=((own[0],), *sentence.fills[1:]))

    def _with_figure(self, sentence: Sentence, before: tuple[str, ...]) -> Sentence:
        """In "That is above {average}", the subject stands for the one figure compared but not printed.

        "That is {gap} more" prints neither, so it is the one among the fields of the sentence `before`.
        """
        parse, template, facts = sentence.syntax, sentence.template, sentence.example.facts
        if not (parse and sentence.position and template.terms[0] in self._grammar.pointing):
            return sentence
        pairs = [{*test.fields} for test in template.conditions() if len(test.fields) == 2]
        unprinted = {f for pair in pairs if pair & {*template.says} for f in pair.difference(template.says)}
        unprinted = unprinted or {field for pair in pairs for field in pair.intersection(before)}
        meant = [n for n, fact in enumerate(facts) if fact.field in unprinted]
        if len(meant) != 1 or parse[0].role not in self._grammar.subject_roles or facts[meant[0]].entities:
            return sentence
        slot = Slot(facts[meant[0]].field, format=template.terms[0], derive=PRONOUN)
        template = Template((slot, *template.tokens[1:]), template.claims)
        return replace(sentence, template=template, fills=((meant[0],), *sentence.fills[1:]))

    def _is_topic(self, sentence: Sentence, fact: int) -> bool:
        return sentence.example.facts[fact].field == self._topic

    def _is_foreign(self, sentence: Sentence) -> bool:
        return not self._foreign.isdisjoint(sentence.template.says)

    def _is_about_topic(self, sentence: Sentence) -> bool:
        parse, terms = sentence.syntax, sentence.template.terms
        roles = self._grammar.subject_roles
        subjects = (
            [n for n, node in enumerate(parse) if node.role in roles] if parse else range(len(terms))[:2]
        )
        pronouns = self._grammar.pronouns | self._grammar.plural_pronouns
        return any(terms[n] == f"{{{self._topic}}}" or terms[n] in pronouns for n in subjects)

    def _dangling(self, sentence: Sentence) -> Iterator[Fault]:
        """A subject that points back at something which a new text may not have there: "That is more"."""
        grammar, parse, terms = self._grammar, sentence.syntax, sentence.template.terms
        pointing = grammar.pronouns | grammar.plural_pronouns | grammar.relatives | grammar.articles
        if self._is_foreign(sentence):
            pointing -= grammar.pronouns | grammar.plural_pronouns  # Each is kept to what it has followed.
        elif not (self._topic or self._cast.owners):
            # The row is then about one thing with no name, for which "it" can only stand.
            pointing -= grammar.pronouns
        if points_at_the_last(sentence, grammar) and self._topic != NAME:
            pointing -= grammar.pointing  # It is kept to what it has followed.
        if not sentence.position:
            # An opening may say what "this" is. With another verb, "This restored barn" was misread.
            copular = not parse or parse[root_of(parse)].lemma == grammar.copula
            pointing = frozenset() if copular or sentence.example.row.marks else grammar.articles
        for n, term in enumerate(terms):
            if parse:
                subject = (
                    parse[n].role in grammar.subject_roles and parse[parse[n].head].head == parse[n].head
                )
            else:
                subject = n == 0 and term not in grammar.articles
            subject = subject and not (grammar.is_impersonal(terms, n) or _addresses(sentence, n))
            subject = subject and not (
                term in grammar.articles - grammar.pointing and any(sentence.fills[n + 1 : n + 2])
            )
            # "They're" is no slot, so nothing would make it agree.
            joined = self._topic and "'" in term and term.partition("'")[0] in grammar.plural_pronouns
            if (joined or (subject and term in pointing)) and not any(sentence.fills[: n + 1]):
                yield Fault(n, n + 1, UNNAMED)

    def _is_reference(self, sentence: Sentence, n: int, word: str) -> bool:
        grammar = self._grammar
        if sentence.position == 0 or grammar.is_impersonal(sentence.template.terms, n):
            return False
        if _addresses(sentence, n):
            return False
        if word not in grammar.pronouns | grammar.plural_pronouns:
            return n == 0 and word in grammar.possessives
        if sentence.syntax is None:
            return n == 0
        node = sentence.syntax[n]
        return node.role in grammar.subject_roles and sentence.syntax[node.head].head == node.head

    def _referent(self, sentence: Sentence, at: int) -> int | None:
        facts = sentence.example.facts
        if orphan := next(self._cast.orphans(facts[n] for fill in sentence.fills for n in fill), None):
            return next((n for n, fact in enumerate(facts) if self._cast.names(fact, orphan)), None)
        word, foreign = sentence.template.terms[at], self._is_foreign(sentence)
        if self._person and word in self._grammar.gendered and foreign:
            return next((n for n, fact in enumerate(facts) if fact.field == self._person), None)
        if foreign or word in self._other | self._people:
            return None
        if self._topic != NAME:
            return next((n for n, fact in enumerate(facts) if fact.field == self._topic), None)
        named = {slot.entities[-1] for n, slot in sentence.template.slots() if slot.entities and n < at}
        subjects = [slot.entities[0] for _, slot in sentence.template.slots() if len(slot.entities) == 2]
        if not subjects or subjects[0] in named:
            return None
        return next(n for n, f in enumerate(facts) if f.field == NAME and f.entities[0] == subjects[0])


def _addresses(sentence: Sentence, n: int) -> bool:
    """Whether a pronoun is the reader: "Bitte melden Sie sich an"."""
    return n > 0 and sentence.written(n, n + 1).istitle()


def _names_for(field: str, documents: list[list[Sentence]]) -> tuple[Slot, Slot]:
    """How the archive names it on a later mention, and in full."""
    names = Counter(
        replace(slot, entities=(), glued=False)
        for document in documents
        for sentence in document
        for _, slot in sentence.template.slots()
        if slot.field == field and not slot.many and slot.derive in ("", SHORT_NAME)
    )
    ranked = [slot for slot, _ in names.most_common()]
    short = [slot for slot in ranked if slot.derive and field != NAME]
    return (short or ranked or [Slot(field)])[0], next((s for s in ranked if not s.derive), Slot(field))


def _unnamed(sentence: Sentence) -> list[Fault]:
    """The slots of triples whose subject the sentence leaves to the reader."""
    facts = sentence.example.facts
    slots = [
        (n, slot) for n, slot in sentence.template.slots() if facts[sentence.fills[n][0]].link.value == "="
    ]
    named = {slot.entities[-1] for _, slot in slots}
    return [Fault(n, n + 1, UNNAMED) for n, slot in slots if slot.entities[0] not in named]
