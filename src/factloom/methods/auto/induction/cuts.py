"""Where to cut a sentence, so that each phrase holds a fact and all the words that depend on it."""

from itertools import pairwise

from factloom.archive.attribution import Attribution, content_words
from factloom.archive.house_style import STOPS
from factloom.archive.syntax.parses import root_of
from factloom.core.facts import NAME
from factloom.languages import Grammar
from factloom.methods.auto.induction.bonds import Bonds
from factloom.proof.sentences import Sentence

Anchor = tuple[int, int, str]


def phrase_bounds(sentence: Sentence, attribution: Attribution, topic: str, grammar: Grammar) -> list[range]:
    """The phrases in order. The last is the full stop, and is empty if there is none."""
    found = sentence.template.anchors
    terms = sentence.template.terms
    end = len(terms) - (terms[-1] in STOPS and found[-1][1] < len(terms))
    words = content_words(sentence, grammar)
    barred = Bonds(sentence, attribution, topic, grammar).barred()
    # A value straight before the topic's name is a title, and part of how it is called.
    barred |= {
        right[0] for left, right in pairwise(found) if left[1] == right[0] and right[2] == topic != NAME
    }
    for n in (n for n, term in enumerate(terms) if term in grammar.pairing):
        second = [start for start, *_ in found if start > n][1:2]
        joined = next((m + 1 for m in range(n, end) if terms[m] in grammar.conjunctions), n)
        barred.update(range(n, max([joined, *second]) + 1))
    barred.update(_up_to_first_fact(sentence, topic, grammar))
    cuts = [0]
    for left, right in pairwise(found):
        places = [n for n in range(left[1], right[0] + 1) if n not in barred]
        if places:
            cut = min(places, key=lambda n: _cost(sentence, n, left, right, attribution, grammar))
            if _stands_alone(sentence, range(cuts[-1], cut), words, grammar):
                cuts.append(cut)
    if len(cuts) > 1 and not _stands_alone(sentence, range(cuts[-1], end), words, grammar):
        cuts.pop()
    return [range(a, b) for a, b in pairwise((*cuts, end, len(terms)))]


def _up_to_first_fact(sentence: Sentence, topic: str, grammar: Grammar) -> range:
    """A verb that only leads from the topic to a fact says nothing without it: "{name} gets you there"."""
    parse, template = sentence.syntax, sentence.template
    if not parse or topic == NAME:
        return range(0)
    verb, first = root_of(parse), next((at for at, _, field in template.anchors if field != topic), 0)
    decided = any(claim.start <= verb < claim.end for claim in template.claims)
    return range(verb + 1, first + 1) if parse[verb].lemma != grammar.copula and not decided else range(0)


def _stands_alone(sentence: Sentence, phrase: range, words: list[tuple[int, str]], grammar: Grammar) -> bool:
    """A phrase must say a fact, or be a subject and nothing more."""
    slots = [(n, slot) for n, slot in sentence.template.slots() if n in phrase]
    if any(claim.says and claim.start in phrase for claim in sentence.template.claims):
        return True
    if any(not slot.derive and slot.field != NAME for _, slot in slots):
        return True
    if (
        len(slots) != 1
        or any(n in phrase for n, _ in words)
        or (slots[0][1].derive and not slots[0][1].refers)
    ):
        return False
    if sentence.syntax is None:
        return phrase.start == 0
    return sentence.syntax[slots[0][0]].role in grammar.subject_roles


def _cost(
    sentence: Sentence, cut: int, left: Anchor, right: Anchor, attribution: Attribution, grammar: Grammar
) -> float:
    """With a parse, the arcs that the cut breaks. Without, how far it parts words from their fields."""
    terms = sentence.template.terms
    after_mark = terms[cut - 1] in ",;:("
    if parse := sentence.syntax:
        weak = grammar.coordinator_roles
        arcs = (n for n, node in enumerate(parse) if node.kind != "PUNCT" and node.role not in weak)
        broken = sum((n < cut) != (parse[n].head < cut) for n in arcs) + (
            terms[cut - 1] in grammar.conjunctions
        )
        # Between equals, "{eps} a share | on sales of" leaves the unit with its figure.
        unit = (
            cut == left[1] and parse[cut].kind in ("DET", "NOUN") and parse[cut - 1].kind in ("NUM", "NOUN")
        )
        return broken + unit / 2
    stays = sum(attribution.loyalty(terms[n], left[2]) for n in range(left[1], cut))
    goes = sum(attribution.loyalty(terms[n], right[2]) for n in range(cut, right[0]))
    marks = sum(terms[n] == "," or terms[n] in grammar.conjunctions for n in range(left[1], cut))
    return 2 * marks + after_mark + (terms[cut - 1] in grammar.function_words) - stays - goes
