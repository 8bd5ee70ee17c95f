"""Count the uses of phrases over an archive, and keep those that it vouches for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from factloom.archive.licensing.set_aside import SOURCES
from factloom.core.facts import NAME, Link
from factloom.core.notation import write_template
from factloom.core.templates import Template
from factloom.methods.auto.induction.uses import Use
from factloom.methods.auto.induction.variables import Key
from factloom.methods.auto.records import CONJUNCT, Host, Phrase
from factloom.model.records import Field
from factloom.proof.sentences import Sentence

Replay = list[tuple[Sentence, list[Use]]]

# Where a fact has been said this many times, wording seen only once is more likely a slip than a choice.
_PLENTY = 300
_RAREST = 1 / 2500
# A reading of a phrase this much rarer than its usual one is the parser's mistake.
_MISREAD = 0.15
_ALWAYS, _CHANCE = 0.85, 0.05


class _Tally:
    def __init__(self) -> None:
        self.count = self.again = 0
        self.joins: Counter[str] = Counter()
        self.follows: Counter[str] = Counter()
        self.after: Counter[Key] = Counter()
        self.hosts: Counter[tuple[Host, ...]] = Counter()
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        self.beside: Counter[str] = Counter()
        self.sources: list[str] = []


def count_phrases(
    replays: Iterable[Replay], fields: Mapping[str, Field]
) -> tuple[list[Phrase], Counter[str]]:
    """The phrases, and how often each joint was open.

    Copies of one text count once, so that boilerplate does not drown what writers chose.
    """
    known = {name: frozenset(field.values) for name, field in fields.items()}
    tallies: dict[Key, _Tally] = defaultdict(_Tally)
    offered: Counter[str] = Counter()
    texts: set[object] = set()
    for replay in replays:
        if not replay:
            continue
        # A text with its two sides changed over is no copy, nor is a sentence that vetting made of it.
        first = replay[0][0]
        if (text := (" ".join(first.example.text.casefold().split()), first.template.terms)) in texts:
            continue
        texts.add(text)
        last = ""
        said: set[int] = set()
        for sentence, uses in replay:
            before: Key | None = None
            present = dict.fromkeys(sentence.template.says, 1)
            for use in uses:
                offered.update(use.offered)
                facts = _facts(sentence, use.tokens)
                if use.key:
                    tally = tallies[use.key]
                    tally.count += 1
                    tally.again += bool(facts) and said.issuperset(facts)
                    tally.joins[use.joins] += 1
                    tally.follows[f"{last}|{use.context}"] += 1
                    tally.hosts[use.hosts] += 1
                    tally.beside.update(present)
                    tally.after.update([before] if before else [])
                    _note_values(tally, sentence, facts, known)
                    if len(tally.sources) < SOURCES:
                        tally.sources.append(sentence.example.row.id)
                before = use.key
                said.update(facts)
                last = sentence.example.facts[facts[-1]].field if facts else last
    kept = _vouched(tallies)
    lines = {key: line for line, key in enumerate(kept)}
    expected = _expected(tallies)
    return [
        replace(_record(key, tallies[key], lines), expects=expected.get(key, ())) for key in kept
    ], offered


def fields_together(replays: Iterable[Replay], topic: str) -> dict[str, tuple[str, ...]]:
    """For each of a row's own fields, those that have stood with it, and no "and" between them.

    Tags are left out, since whoever marked a text has tied its facts together by their indices.
    """
    found: dict[str, set[str]] = defaultdict(set)
    for sentence, uses in (one for replay in replays for one in replay if one[0].example.row.marks is None):
        clause: set[str] = set()
        for use in uses:
            facts = (sentence.example.facts[n] for n in _facts(sentence, use.tokens))
            own = {fact.field for fact in facts if fact.link is Link.NONE} - {topic}
            clause = own if use.joins.rpartition("|")[2].startswith(CONJUNCT) else clause | own
            for field in clause:
                found[field] |= clause
    return {field: tuple(sorted(own)) for field, own in found.items()}


def fields_of(template: Template) -> tuple[str, ...]:
    """The fields that a phrase says or refers to, in order."""
    found = [(n, slot.field) for n, slot in template.slots()]
    found += [(claim.start, claim.field) for claim in template.claims if claim.says]
    return tuple(field for _, field in sorted(found))


def _facts(sentence: Sentence, tokens: range) -> list[int]:
    found = [(n, sentence.fills[n][0]) for n in tokens if sentence.fills[n]]
    claims = zip(sentence.template.claims, sentence.about, strict=True)
    found += [(claim.start, fact) for claim, fact in claims if claim.says and claim.start in tokens]
    return [fact for _, fact in sorted(found)]


def _note_values(
    tally: _Tally, sentence: Sentence, facts: list[int], known: dict[str, frozenset[str]]
) -> None:
    for fact in (sentence.example.facts[n] for n in facts):
        if fact.key in known[fact.field] and fact.field != NAME:
            tally.values[fact.field][fact.key] += 1
        if fact.link is Link.TRIPLE and (subject := fact.entities[0][1:].casefold()) in known[NAME]:
            tally.values[NAME + fact.field][subject] += 1


def _vouched(tallies: dict[Key, _Tally]) -> list[Key]:
    """A phrase is weighed against the others that say the same under the same conditions."""
    groups: Counter[object] = Counter()
    readings: Counter[Template] = Counter()

    def group(template: Template) -> object:
        return fields_of(template), tuple(claim.conditions for claim in template.claims if claim.says)

    for (template, _), tally in tallies.items():
        groups[group(template)] += tally.count
        readings[template] = max(readings[template], tally.count)
    rivals: Counter[str] = Counter()
    for (template, _), tally in tallies.items():
        rivals.update(dict.fromkeys(fields_of(template), tally.count))

    def least(template: Template) -> float:
        fields = fields_of(template)
        if not fields:
            return 0.1 * groups[group(template)]
        total = groups[group(template)] if len(fields) == 1 else min(rivals[field] for field in fields)
        return max(1 + (total * len(fields) >= _PLENTY), _RAREST * total, _MISREAD * readings[template])

    kept = [key for key, tally in tallies.items() if tally.count >= least(key[0])]
    return sorted(kept, key=lambda key: -tallies[key].count)


def _expected(tallies: dict[Key, _Tally]) -> dict[Key, tuple[str, ...]]:
    """The fields that stand in a phrase's sentences more regularly than chance can explain."""
    alike: dict[tuple[str, ...], list[Key]] = defaultdict(list)
    for key in tallies:
        alike[fields_of(key[0])].append(key)
    found = {}
    for fields, keys in alike.items():
        uses = sum(tallies[key].count for key in keys)
        beside: Counter[str] = Counter()
        for key in keys if fields else ():
            beside.update(tallies[key].beside)
        for key in keys if fields else ():
            count = tallies[key].count
            always = (field for field, n in tallies[key].beside.items() if n >= _ALWAYS * count)
            found[key] = tuple(
                sorted(
                    field
                    for field in always
                    if (beside[field] / uses) ** count < _CHANCE and beside[field] < _ALWAYS * uses
                )
            )
    return found


def _record(key: Key, tally: _Tally, lines: dict[Key, int]) -> Phrase:
    template, shape = key
    # An odd joint for a common phrase is a slip of its writer or of the parser.
    joins: dict[str, float] = {
        name: n for name, n in tally.joins.items() if n >= 0.01 * tally.count or shape.end
    }
    return Phrase(
        write_template(template),
        tally.count,
        fields_of(template),
        shape,
        joins or dict(tally.joins),
        tuple(dict.fromkeys(tally.sources)),
        glued=bool(template.tokens) and template.tokens[0].glued,
        hosts=tally.hosts.most_common(1)[0][0],
        follows=dict(tally.follows),
        after={str(lines[before]): n for before, n in tally.after.items() if before in lines},
        values={field: dict(counts) for field, counts in tally.values.items()},
        again=tally.again,
    )
