"""An article or an ending suits only values of its gender.

"Den {kind}" takes only the values known to be masculine, since nothing tells the gender of a new one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from factloom.archive.licensing.worded_slots import ENOUGH, modifies, values_told, worded_slots
from factloom.core.conditions import Call, Compare, Condition, Constant, Either, OneOf, Term
from factloom.core.templates import Slot
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import CODE, format_of
from factloom.spelling.names import first_word

# Chance gives so many nouns one gender once in a hundred times. Then a new value will have it too.
_OF_ONE_GENDER = 6
_GENDERS = ("Masc", "Fem", "Neut")


class ValueGenders:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        genders: dict[str, dict[str, frozenset[int]]] = defaultdict(dict)
        self._endings: dict[str, dict[str, str]] = defaultdict(dict)
        for sentence in sentences:
            for at, slot, fact in worded_slots(sentence):
                if possible := self._agreeing(sentence, at, slot):
                    known = genders[fact.field]
                    known[fact.key] = known.get(fact.key, possible) & possible
                written = sentence.written(at, at + 1).lower()
                if format_of(slot).table == CODE and _is_inflected(fact.key, written):
                    self._endings[fact.field][fact.key] = written[-1]
        # A team has one gender, at home or away.
        pooled = {key: own for table in genders.values() for key, own in table.items()}
        self._known = {
            field: {key: own for key, own in pooled.items() if key in values} | genders.get(field, {})
            for field, values in values_told(sentences).items()
        }

    def by_ending(self, sentence: Sentence, at: int, slot: Slot) -> Condition | None:
        """The table has "rotes" but "graue", and only one of those endings suits a place."""
        endings, ending = self._endings[slot.field], sentence.written(at, at + 1)[-1:]
        if format_of(slot).table == CODE and {ending} < {*endings.values()}:
            return OneOf(slot.field, tuple(sorted(key for key in endings if endings[key] == ending)))
        return None

    def by_article(self, sentence: Sentence, at: int, slot: Slot) -> Condition | None:
        fact = sentence.example.facts[sentence.fills[at][0]]
        known, wanted = self._known.get(fact.field, {}), self._agreeing(sentence, at, slot)
        if wanted and (len(known) < _OF_ONE_GENDER or not wanted.intersection(*known.values())):
            return _of_gender(fact.field, known | {fact.key: wanted}, wanted)
        return None

    def _agreeing(self, sentence: Sentence, at: int, slot: Slot) -> frozenset[int]:
        """The genders that the value's article allows it. Empty if it has no article that tells."""
        grammar = self._grammar
        if not (grammar.masculine or grammar.feminine or grammar.neuter):
            return frozenset()
        before = ("", "", *sentence.template.terms[:at])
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
        genders = (masculine, feminine, grammar.neuter) if titles or not modifies(sentence, at) else ()
        by_article = frozenset(n for n, articles in enumerate(genders) if word in articles)
        parse = sentence.syntax or ()
        forms = "|".join(
            node.form for node in parse if node.head == at and node.kind in ("ADJ", "DET", "VERB")
        )
        by_adjective = (n for n, name in enumerate(_GENDERS[: len(genders)]) if f"Gender={name}" in forms)
        return by_article or frozenset(by_adjective if grammar.feminine else ())


def _of_gender(field: str, known: Mapping[str, frozenset[int]], wanted: frozenset[int]) -> Condition:
    """The values known to have it. A name may have it from its first word, "der Gasthof …", or its end."""
    by_head: dict[str, list[frozenset[int]]] = defaultdict(list)
    for key, own in known.items():
        by_head[first_word(key)] += [own] * (" " in key)
    genders = {head: frozenset.intersection(*own) for head, own in by_head.items() if len(own) >= ENOUGH}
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
    for key in (key for key in known if key.isalpha() and len(key) > 2 * ENOUGH):
        alike[key[-ENOUGH:]].append(key)
    for keys in (keys for keys in alike.values() if len(keys) >= ENOUGH):
        if genders := frozenset.intersection(*(known[key] for key in keys)):
            tails = (keys[0][n:] for n in range(len(keys[0])))
            yield next(tail for tail in tails if all(key.endswith(tail) for key in keys)), genders


def _is_inflected(key: str, written: str) -> bool:
    return len(key) >= ENOUGH and written.startswith(key[:ENOUGH]) and 0 < len(written) - len(key) <= ENOUGH
