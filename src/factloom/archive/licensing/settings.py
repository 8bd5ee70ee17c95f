"""The words around a slot may suit only some of its values.

"A {parking}" has had "garage" and "driveway". It will take "carport" too, but not "allocated", which the
archive has only before a noun, nor "none", which it always puts in other words. Where a field's values
differ in gender, "den {kind}" takes only those known to be masculine: nothing tells the gender of a new one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.archive.syntax.parses import single_subjects
from factloom.core.conditions import Call, Compare, Condition, Constant, Either, NoneOf, OneOf, Term
from factloom.core.facts import Fact, Link
from factloom.core.templates import Slot, Template
from factloom.core.values import as_moment, as_number
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.proof.claims.readings import Reading, marked, tightened
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import CODE, format_of, join_steps
from factloom.spelling.names import first_word, is_identifier, recase

# So many uses show how a value is used.
_ENOUGH = 3
# Chance gives so many nouns one gender once in a hundred times. Then a new value will have it too.
_OF_ONE_GENDER = 6
_PLURAL = "s"
# A place is particular to values that make up less than this share of a field's, unless chance explains it.
_PARTICULAR, _BY_CHANCE = 0.5, 0.1
_GENDERS = ("Masc", "Fem", "Neut")

Setting = tuple[str, ...]


class ValueSettings:
    def __init__(self, sentences: Sequence[Sentence], language: Language) -> None:
        self._grammar, self._book = language.grammar, phrase_book(language.code)
        self._genders: dict[str, dict[str, frozenset[int]]] = defaultdict(dict)
        self._heads: dict[str, Counter[str]] = defaultdict(Counter)
        self._modifiers: dict[str, Counter[str]] = defaultdict(Counter)
        self._lower_case: Counter[tuple[str, str]] = Counter()
        self._worded: dict[str, Counter[str]] = defaultdict(Counter)
        self._settings: dict[Setting, Counter[str]] = defaultdict(Counter)
        # The values of a field after each preposition, and those that have been a finite verb.
        self._governed: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._finite: dict[str, set[str]] = defaultdict(set)
        self._describing: dict[str, set[str]] = defaultdict(set)
        self._lowered: dict[Setting, Counter[bool]] = defaultdict(Counter)
        # How much more often a value stands by itself in the plural than as it is.
        self._plurals: Counter[str] = Counter()
        self._endings: dict[str, dict[str, str]] = defaultdict(dict)
        # The values that have taken "a".
        self._single: dict[str, set[str]] = defaultdict(set)
        self._articles = tuple(f"{article} " for article in language.definite)
        self._values: dict[str, Counter[str]] = defaultdict(Counter)
        # The values of an item that its text leaves out were not passed over for being codes.
        told = {(s.example, s.example.facts[n].entities) for s in sentences for n in s.said}
        for example in (sentence.example for sentence in sentences if not sentence.position):
            for fact in (
                f for f in example.facts if f.link is not Link.ITEM or (example, f.entities) in told
            ):
                self._values[fact.field][fact.key] += 1
        subjects = (one for sentence in sentences for one in self._subjects(sentence))
        verbs = Counter((fact.field, fact.key.endswith(_PLURAL), plural) for _, fact, plural in subjects)
        # The fields whose names take a plural verb only if they look plural: "The Cub Mitts are".
        self._plural_names = {
            field
            for field, *_ in verbs
            if verbs[field, True, True] > max(1, verbs[field, True, False])
            and verbs[field, False, True] <= verbs[field, False, False]
        }
        # In these, a name that takes a plural verb is an exception: "Lentil fritters take".
        self._single_names = {
            field
            for field, *_ in verbs
            if verbs[field, False, False] > _ENOUGH * (verbs[field, False, True] + 1)
        }
        for sentence in sentences:
            for claim, n in zip(sentence.template.claims, sentence.about, strict=True):
                if claim.says:
                    self._worded[claim.field][sentence.example.facts[n].key] += 1
            for at, slot, fact in _slots(sentence):
                if possible := self._agreeing(sentence, at, slot):
                    known = self._genders[fact.field]
                    known[fact.key] = known.get(fact.key, possible) & possible
                written = sentence.written(at, at + 1).lower()
                if format_of(slot).table == CODE and _is_inflected(fact.key, written):
                    self._endings[fact.field][fact.key] = written[-1]
                uses = self._modifiers if self._modifies(sentence, at) else self._heads
                uses[fact.field][fact.key] += 1
                self._lower_case[fact.field, fact.key] += sentence.written(at, at + 1).islower()
                if format_of(slot).plural or _stands_alone(sentence, at, uses is self._heads):
                    self._plurals[fact.key] += 1 if format_of(slot).plural else -1
                if self._indefinite(sentence, at) is not None:
                    self._single[fact.field].add(fact.key)
                setting = _setting(sentence, at)
                self._settings[setting][fact.key] += 1
                if (link := self._link(sentence, at)) in self._grammar.prepositions:
                    self._governed[fact.field][link][fact.key] += 1
                if self._describes(sentence, at):
                    self._describing[fact.field].add(fact.key)
                if sentence.syntax and sentence.syntax[at].finite:
                    self._finite[fact.field].add(fact.key)
                if at and (lower := recase(fact.value, "uncapitalised")) != fact.value:
                    self._lowered[setting][sentence.written(at, at + 1) == lower] += 1
        # Only where other values of the field are seldom plural is that the name's own form.
        self._plural_keys = {
            field: tuple(sorted(key for key in values if self._plurals[key] > 0))
            for field, values in self._values.items()
            if any(self._plurals[key] <= -_ENOUGH for key in values)
        }
        # A team has one gender, at home or away.
        pooled = {key: own for table in self._genders.values() for key, own in table.items()}
        self._known_genders = {
            field: {key: own for key, own in pooled.items() if key in values} | self._genders.get(field, {})
            for field, values in self._values.items()
        }
        self._wordless = {f for f, own in self._values.items() if not any(map(str.isalpha, "".join(own)))}
        self._coded = set(filter(self._holds_codes, self._values))

    def _holds_codes(self, field: str) -> bool:
        """Whether its values recur, and the common ones are identifiers, or in good part never printed."""
        rows = self._values[field]
        common = [key for key, count in rows.items() if count >= _ENOUGH]
        unprinted = [key for key in common if not (self._heads[field][key] or self._modifiers[field][key])]
        coded = len(unprinted) > len(common) / _ENOUGH or any(map(is_identifier, common))
        return len(rows) <= rows.total() / _ENOUGH and coded

    def narrowed(self, sentence: Sentence) -> Sentence:
        found = [
            Reading(at, at + 1, fact.field, sentence.fills[at][0], conditions)
            for at, slot, fact in _slots(sentence)
            if (conditions := tuple(self._conditions(sentence, at, slot, fact.field)))
        ]
        sentence = self._in_its_case(marked(sentence, found) if found else sentence)
        for at, slot in sentence.template.slots():
            # A list of "none" is no list.
            keys = sorted(self._values[slot.field]) if slot.many else ()
            if blanks := [key for key in keys if self._book.is_a("placeholder", key)]:
                sentence = tightened(sentence, at, [NoneOf(slot.field, tuple(blanks))], sentence.fills[at][0])
        for at, fact, plural in list(self._subjects(sentence)):
            if fact.field in self._plural_names:
                ends = Call("ends", (Term(fact.field), Constant(_PLURAL)))
                sentence = tightened(sentence, at, [Compare(ends, "=", Constant(Decimal(plural)))])
            elif plural and fact.field in self._single_names:
                sentence = tightened(sentence, at, [OneOf(fact.field, (fact.key,))])
        return self._in_its_number(sentence)

    def _in_its_number(self, sentence: Sentence) -> Sentence:
        """Writers have "the Greens" but "Labour", and "a nylon jacket" but never "a nylon boots"."""
        for at, slot, fact in list(_slots(sentence)):
            field, n = fact.field, sentence.fills[at][0]
            keys = self._plural_keys.get(field, ())
            if keys and fact.value[0].isupper():
                if format_of(slot).plural:
                    sentence = tightened(sentence, at, [OneOf(field, keys)], n)
                elif _stands_alone(sentence, at, not self._modifies(sentence, at)):
                    sentence = tightened(sentence, at, [NoneOf(field, keys)], n)
            several = {key for key in self._heads[field] if key.endswith(_PLURAL)}
            if several - self._single[field] and (article := self._indefinite(sentence, at)) is not None:
                one = Compare(Call("ends", (Term(field), Constant(_PLURAL))), "=", Constant(Decimal()))
                seen = tuple(sorted(several & self._single[field]))
                test = Either(((one,), (OneOf(field, seen),))) if seen else one
                sentence = tightened(sentence, article, [test], n)
        return sentence

    def _indefinite(self, sentence: Sentence, at: int) -> int | None:
        """The place of the value's "a", where a plural shows by its ending."""
        terms, singulars = sentence.template.terms, self._grammar.singulars
        small = self._grammar.small_words
        first = next((n for n in reversed(range(at)) if terms[n] in small or terms[n] in ",;:("), at)
        is_head = _stands_alone(sentence, at, not self._modifies(sentence, at))
        return first if is_head and terms[first] in singulars else None

    def _in_its_case(self, sentence: Sentence) -> Sentence:
        """Writers have "the Tax group", but "focuses on tax"."""
        tokens = list(sentence.template.tokens)
        for at, slot, _ in _slots(sentence):
            lowered, form = self._lowered[_setting(sentence, at)], format_of(slot)
            if lowered[True] >= _ENOUGH * (lowered[False] + 1) and not (form.case or form.table == CODE):
                tokens[at] = replace(slot, format=join_steps(slot.format, "uncapitalised"))
        return replace(sentence, template=Template(tuple(tokens), sentence.template.claims))

    def _subjects(self, sentence: Sentence) -> Iterator[tuple[int, Fact, bool]]:
        """Each name that is the subject of a verb which shows its number, and whether that is plural."""
        for at, verb, plural in single_subjects(sentence, self._grammar, referring=True):
            fact = sentence.example.facts[sentence.fills[at][0]]
            if not fact.entities:
                yield verb, fact, plural

    def _conditions(self, sentence: Sentence, at: int, slot: Slot, field: str) -> Iterator[Condition]:
        if format_of(slot).table == CODE and len({*(endings := self._endings[field]).values()}) > 1:
            # The table has "rotes" but "graue", and only one of those endings suits this place.
            ending = sentence.written(at, at + 1)[-1]
            yield from [OneOf(field, tuple(sorted(k for k in endings if endings[k] == ending)))] * (
                ending in endings.values()
            )
        if field in self._wordless:
            # "Beat {loser} {score}" takes no "walkover".
            yield Compare(Call("digits", (Term(field),)), ">", Constant(Decimal()))
        if own := self._own_preposition(field, self._link(sentence, at)):
            yield OneOf(field, own)
        known = self._known_genders.get(field, {})
        wanted = self._agreeing(sentence, at, slot)
        if wanted and (len(known) < _OF_ONE_GENDER or not wanted.intersection(*known.values())):
            yield _of_gender(
                field, known | {sentence.example.facts[sentence.fills[at][0]].key: wanted}, wanted
            )
            return
        heads, modifiers = self._heads[field], self._modifiers[field]
        seen, everywhere = self._settings[_setting(sentence, at)], heads + modifiers
        share = sum(everywhere[key] for key in seen) / everywhere.total()
        title = len(seen) == 1 and _setting(sentence, at)[2].startswith("{")
        particular = share < _PARTICULAR and not sentence.example.row.marks
        # Where some values are never printed, the field holds codes, of which a few happen to be words.
        if field in self._coded and not sentence.example.row.marks:
            yield OneOf(field, tuple(sorted(seen)))
            return
        rows = self._values[field]
        if self._is_grammar(sentence, at, field):
            finite = sentence.syntax and sentence.syntax[at].finite
            # "Has been {decision} permission"
            roles = {node.role for node in sentence.syntax or () if node.head == at}
            fitting = everywhere if roles.isdisjoint(self._grammar.object_roles) else seen
            yield OneOf(field, tuple(sorted(self._finite[field] if finite else fitting)))
            return
        if self._is_a_word_of_few(field) and self._modifies(sentence, at):
            # "In {state} condition" takes "fair" or "mint", but not "for parts".
            one_word = Compare(Call("words", (Term(field),)), "=", Constant(Decimal(1)))
            longer = tuple(sorted(key for key in everywhere if " " in key))
            yield Either(((one_word,), (OneOf(field, longer),))) if longer else one_word
        # Some verb will have had one team twice.
        telling = seen.total() >= _ENOUGH or any(self._lower_case[field, key] for key in seen)
        if (
            len(seen) == 1
            and telling
            and (rows[min(seen)] / rows.total()) ** seen.total() * len(rows) < _BY_CHANCE
        ):
            # "Brand {condition}" was only ever said of what is new, however much of the stock that is.
            yield from [OneOf(field, tuple(seen))] * (not sentence.example.row.marks)
            return
        if particular and (title or share ** (seen.total() - len(seen)) * len(everywhere) < _BY_CHANCE):
            # "{party} {name}" was only ever said of an Independent.
            yield OneOf(field, tuple(sorted(seen)))
            return
        if self._is_described(sentence, at):
            # The article before the adjective would meet a name's own.
            for article in (
                a for a in self._articles if any(key.startswith(a) for key in self._values[field])
            ):
                yield Compare(Call("starts", (Term(field), Constant(article))), "=", Constant(Decimal()))
        unfit = [key for key, count in self._worded[field].items() if count >= _ENOUGH]
        unfit = [key for key in unfit if not (heads[key] or modifiers[key])]
        before = sentence.template.terms[:at][-1:]
        if not self._modifies(sentence, at) and not self._grammar.articles.isdisjoint(before):
            if len(heads) < _ENOUGH <= len(self._values[field]) / 2:
                # Writers may print it just where it happens to be a noun: "a hybrid", but never "a folding".
                yield OneOf(field, tuple(sorted(heads)))
                return
            unfit += [key for key, count in modifiers.items() if count >= _ENOUGH * (heads[key] + 1)]
        if self._describes(sentence, at) and len(describing := self._describing[field]) > 1:
            # "Will be {sky}" has had "sunny" and "cloudy", and "rain" has only been a noun.
            nouns = (key for key in heads.keys() - describing if self._lower_case[field, key] >= _ENOUGH)
            unfit += [key for key in nouns if key not in unfit]
        if unfit:
            yield NoneOf(field, tuple(sorted(unfit)))

    def _link(self, sentence: Sentence, at: int) -> str:
        """The word before a slot, or before its article."""
        first, last = ("", "", *sentence.template.terms[:at])[-2:]
        return first if last in self._grammar.articles - self._grammar.prepositions else last

    def _own_preposition(self, field: str, word: str) -> tuple[str, ...]:
        """The values that take this one, where each value has its own: "on the coast", but "in the hills"."""
        governed = self._governed[field]
        usual = [own for own in governed.values() if max(own.values()) >= _ENOUGH]
        apart = sum(map(len, governed.values())) == len({key for own in governed.values() for key in own})
        return tuple(sorted(governed[word])) if apart and usual[1:] and word in governed else ()

    def _is_a_word_of_few(self, field: str) -> bool:
        """Whether it holds a few ordinary words, each of them often, as a fixed list of choices does."""
        rows = self._values[field]
        common = all(self._lower_case[field, key] for key in self._heads[field] + self._modifiers[field])
        return common and len(rows) * _ENOUGH**2 <= rows.total() and sum(" " in key for key in rows) <= 1

    def _is_grammar(self, sentence: Sentence, at: int, field: str) -> bool:
        """Whether such a word is the verb, an owner or a pronoun. A new one may not fit: "They was"."""
        parse = sentence.syntax or ()
        owns = sentence.template.terms[at + 1 : at + 2] in (("'s",), ("’s",), ("'",))
        is_verb = bool(parse) and parse[at].kind == "VERB"
        is_verb = is_verb and (parse[at].head == at or parse[at].role in self._grammar.conjunct_roles)
        # "It was {decision}" takes any participle, but what follows may suit only some: "by 7 votes to 2".
        is_verb = is_verb and (parse[at].finite or any(sentence.fills[at + 1 :]))
        refers = self._grammar.referring.issuperset(self._values[field])
        return not sentence.example.row.marks and (
            refers or ((owns or is_verb) and self._is_a_word_of_few(field))
        )

    def _agreeing(self, sentence: Sentence, at: int, slot: Slot) -> frozenset[int]:
        """The genders that the value's article allows it. Empty if it has no article that tells."""
        grammar, before = self._grammar, ("", "", *sentence.template.terms[:at])
        own = format_of(slot).article
        governor, word = (before[-1], own) if own else before[-2:]
        word = word.replace("’", "'").rpartition("'")[2]
        masculine = (
            grammar.masculine - grammar.nominative if governor in grammar.prepositions else grammar.masculine
        )
        subject = sentence.syntax and sentence.syntax[at].role in grammar.subject_roles
        feminine = grammar.feminine - grammar.nominative if subject else grammar.feminine
        # A noun before a name has the article for its own: "der {kind} {name}".
        titles = any(sentence.fills[at + 1 : at + 2]) and sentence.written(at, at + 1).istitle()
        genders = (masculine, feminine, grammar.neuter) if titles or not self._modifies(sentence, at) else ()
        by_article = frozenset(n for n, articles in enumerate(genders) if word in articles)
        parse = sentence.syntax or ()
        forms = "|".join(
            node.form for node in parse if node.head == at and node.kind in ("ADJ", "DET", "VERB")
        )
        by_adjective = (n for n, name in enumerate(_GENDERS[: len(genders)]) if f"Gender={name}" in forms)
        return by_article or frozenset(by_adjective if grammar.feminine else ())

    def _describes(self, sentence: Sentence, at: int) -> bool:
        return self._modifies(sentence, at) or bool(sentence.syntax and sentence.syntax[at].kind == "ADJ")

    def _is_described(self, sentence: Sentence, at: int) -> bool:
        """Whether words stand between the value and its article: "the five-star {name}"."""
        terms, parse = sentence.template.terms, sentence.syntax or ()
        return any(
            node.head == at and terms[n] in self._grammar.articles
            for n, node in enumerate(parse[: max(0, at - 1)])
        )

    def _modifies(self, sentence: Sentence, at: int) -> bool:
        """Whether the value stands before a noun of the template's own."""
        parse, terms = sentence.syntax or (), sentence.template.terms
        if terms[at + 1 : at + 2] == ("-",):
            return True
        return at + 1 < len(parse) and parse[at + 1].kind == "NOUN" and parse[at].head > at


def _of_gender(field: str, known: Mapping[str, frozenset[int]], wanted: frozenset[int]) -> Condition:
    """The values known to have it. A name may have it from its first word, "der Gasthof …", or its end."""
    by_head: dict[str, list[frozenset[int]]] = defaultdict(list)
    for key, own in known.items():
        by_head[first_word(key)] += [own] * (" " in key)
    genders = {head: frozenset.intersection(*own) for head, own in by_head.items() if len(own) >= _ENOUGH}
    heads = tuple(sorted(head for head, own in genders.items() if own and own <= wanted))
    tails = tuple(sorted(tail for tail, own in _tails(known) if own <= wanted))
    fitting = (key for key, own in known.items() if own and own <= wanted)
    others = sorted(key for key in fitting if not (key.startswith(heads) or key.endswith(tails)))
    options: list[Condition] = [OneOf(field, tuple(others))] * (bool(others) or not (heads or tails))
    options += (
        Compare(Call(side, (Term(field), Constant(part))), "=", Constant(Decimal(1)))
        for side, parts in (("starts", heads), ("ends", tails))
        for part in parts
    )
    return Either(tuple((option,) for option in options)) if options[1:] else options[0]


def _tails(known: Mapping[str, frozenset[int]]) -> Iterator[tuple[str, frozenset[int]]]:
    """The last parts that several compounds of one gender share: "-straße", "-weg"."""
    alike: dict[str, list[str]] = defaultdict(list)
    for key in (key for key in known if key.isalpha() and len(key) > 2 * _ENOUGH):
        alike[key[-_ENOUGH:]].append(key)
    for keys in (keys for keys in alike.values() if len(keys) >= _ENOUGH):
        if genders := frozenset.intersection(*(known[key] for key in keys)):
            tails = (keys[0][n:] for n in range(len(keys[0])))
            yield next(tail for tail in tails if all(key.endswith(tail) for key in keys)), genders


def _is_inflected(key: str, written: str) -> bool:
    return (
        len(key) >= _ENOUGH and written.startswith(key[:_ENOUGH]) and 0 < len(written) - len(key) <= _ENOUGH
    )


def _stands_alone(sentence: Sentence, at: int, is_head: bool) -> bool:
    """Not as the "Green" of "Green Ada Pike" does."""
    return is_head and not any(sentence.fills[at + 1 : at + 2])


def _setting(sentence: Sentence, at: int) -> Setting:
    return ("", *sentence.template.terms, "")[at : at + 3]


def _slots(sentence: Sentence) -> Iterator[tuple[int, Slot, Fact]]:
    """Those that print one value in words, of a row's own."""
    for at, slot in sentence.template.slots():
        fact = sentence.example.facts[sentence.fills[at][0]]
        worded = as_number(fact.value) is None and not as_moment(fact.value)
        if worded and fact.link in (Link.NONE, Link.ITEM) and not (slot.derive or slot.many):
            yield at, slot, fact
