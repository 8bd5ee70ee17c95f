"""The last step of learning: write rows that the phrase book has not seen, and tell how that went."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from factloom.archive.boilerplate import BOILERPLATE
from factloom.core.bound import PLAIN
from factloom.core.notation import parse_template, write_template
from factloom.core.progress import Progress
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.core.templates import Slot, Template
from factloom.model.parts import Parts
from factloom.model.records import Approval, Audit, Held
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief
from factloom.proof.claims.readings import UNLICENSED
from factloom.writing.writer import Writer

# Each row costs a search, and more for each fact. These keep the audit a small part of learning.
_MOST_ROWS, _MOST_FACTS, _SENTENCES_TRIED, _BINDINGS_TRIED = 20, 1_000, 150, 8
_SAMPLES, _APPROVALS = 3, 5
# Wording held back for any other reason is false or broken for some rows, whoever approves it.
_APPROVABLE = {UNLICENSED, BOILERPLATE}
# Words of one text tell of that text's row, and are no house style. To be offered, a doubted phrase must
# recur beside the same fields, and a sentence with no fact must be in a good share of the archive.
_RECURRING, _REMARK_SHARE = 2, 0.25
# Stands for the headline among a row's facts, since one is won as a fact is.
_HEADLINE = -1


class _Tried(Struct, frozen=True):
    """`wanting` are the facts that its text says plainly, or leaves unsaid."""

    result: Result
    brief: Brief
    wanting: frozenset[int]


class _Candidate(Struct, frozen=True):
    """`wins` has the facts that it would word, each as its row's place and its own."""

    held: Held
    template: Template
    rows: int
    wins: frozenset[tuple[int, int]]


def audit(parts: Parts, rows: Sequence[Row], progress: Progress) -> Audit:
    """`parts` is a model whose phrase book was made without `rows`."""
    writer = Writer(parts, Options(variety=0, explain=True))
    tried: list[_Tried] = []
    for row in rows[:_MOST_ROWS]:
        if len(tried) >= _SAMPLES and sum(len(one.brief.facts) for one in tried) > _MOST_FACTS:
            break
        tried.append(_tried(writer, row))
        progress("Auditing", len(tried), min(len(rows), _MOST_ROWS))
    words: Counter[bool] = Counter()
    for result in (one.result for one in tried):
        for span in result.spans or ():
            own = (result.text or "")[span.start : span.end].split()
            words[span.sources != (PLAIN,)] += sum(any(map(str.isalnum, word)) for word in own)
    samples = (one.result.text or f"Refused: {one.result.reason}." for one in tried[:_SAMPLES])
    return Audit(
        len(tried),
        complete=sum(one.result.status == "complete" for one in tried),
        own_words=round(words[True] / max(1, words.total()), 2),
        samples=tuple(samples),
        approvals=tuple(islice(_best(list(_candidates(writer.parts, tried)), parts), _APPROVALS)),
    )


def _tried(writer: Writer, row: Row) -> _Tried:
    result, brief = writer.write(row.data, row.id), writer.brief(writer.facts(row.data))
    spans = result.spans or ()
    plain = {path for span in spans if span.sources == (PLAIN,) for path in span.fields}
    paths, topic = {*plain, *result.unsaid}, writer.parts.profile.topic
    wanting = {n for n, fact in enumerate(brief.facts) if fact.path in paths and fact.field != topic}
    if writer.parts.layout.headline and (plan := writer.plan(row.data)):
        worded = any(one.block == "headline" and (PLAIN,) not in one.sources for one in plan.sentences)
        wanting.update(() if worded else [_HEADLINE])
    return _Tried(result, brief, frozenset(wanting))


def _candidates(parts: Parts, tried: Sequence[_Tried]) -> Iterator[_Candidate]:
    """Each sentence is bound to each row as it would be once approved."""
    profile, wanted = (
        parts.profile,
        {one.brief.facts[n].field for one in tried for n in one.wanting - {_HEADLINE}},
    )
    templates = ((held, parts.edits.own.vouched_for(held.text)) for held in _approvable(parts))
    useful = ((held, t) for held, t in templates if wanted.intersection(t.says) or not t.anchors or held.line)
    # A pronoun needs its subject named before it.
    subject, names = Template((Slot(profile.topic),)), {profile.topic, *profile.cast.naming}
    openings = [list(islice(bindings(subject, one.brief, (), ()), 1)) for one in tried]
    for held, template in islice(useful, _SENTENCES_TRIED):
        if parts.edits.sources(template) or parts.edits.bans(template):
            continue
        wins, rows = set[tuple[int, int]](), 0
        for at, (one, opening) in enumerate(zip(tried, openings, strict=True)):
            found = list(islice(bindings(template, one.brief, opening, (), names), _BINDINGS_TRIED))
            said = ({_HEADLINE} if held.line == "headline" else bound.said for bound in found)
            won = max((one.wanting & own for own in said), key=len, default=frozenset[int]())
            wins.update((at, n) for n in won)
            rows += bool(won if template.anchors else found)
        if rows:
            yield _Candidate(held, template, rows, frozenset(wins))


def _approvable(parts: Parts) -> Iterator[Held]:
    """One record for each sentence whose only fault is wording that recurs, most used first."""
    records: dict[str, list[Held]] = defaultdict(list)
    for held in parts.held:
        records[held.text].append(held)
    sound = [own[0] for own in records.values() if all(held.reason in _APPROVABLE for held in own)]
    doubts = [
        [(phrase.casefold(), frozenset(parse_template(held.text).says)) for phrase in held.phrases]
        for held in sound
    ]
    uses: Counter[object] = Counter()
    for held, own in zip(sound, doubts, strict=True):
        uses.update(dict.fromkeys(own, held.count))
    for held, own in zip(sound, doubts, strict=True):
        if held.line != "heading" and all(uses[doubt] >= _RECURRING for doubt in own):
            yield held


def _best(candidates: list[_Candidate], parts: Parts) -> Iterator[Approval]:
    """Each is the one that adds most to those before it.

    A sentence with no fact counts as one fact in each row, by the share of the archive that has it.
    """
    won: set[tuple[int, int]] = set()

    def worth(one: _Candidate) -> float:
        if one.template.anchors:
            return len(one.wins - won)
        share = one.held.count / parts.profile.texts
        return one.rows * share if share >= _REMARK_SHARE else 0

    while (best := max(candidates, key=worth, default=None)) and worth(best):
        candidates.remove(best)
        won |= best.wins
        # An edit names a sentence without its claims, which the model keeps for it.
        words = write_template(Template(parse_template(best.held.text).tokens))
        remark = not any(best.template.slots()) and not best.template.anchors
        yield Approval(
            "always" if remark else "approve", words, best.held.phrases, best.rows, best.held.count
        )
