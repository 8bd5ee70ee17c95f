"""Learn how an archive sets its texts out: headline, paragraphs, headings and bullets.

A headline, a heading and a bullet are *lines*. Their grammar is not that of prose, so they are parted
from it before vetting, and kept whole in a bank of their own. All else is learned by field, which lets
a sentence that the archive never had find its place too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import fmean

from msgspec.structs import replace

from factloom.archive.house_style import STOPS
from factloom.archive.licensing.set_aside import SOURCES
from factloom.archive.licensing.shares import ALWAYS
from factloom.archive.licensing.vetting import Vetted
from factloom.core.bound import LineKind
from factloom.core.facts import NAME, Fact, Link
from factloom.core.notation import write_template
from factloom.core.templates import Slot, Template, Token, Word
from factloom.model.layout import Layout, LineTemplate, Placement
from factloom.proof.claims.readings import UNLICENSED
from factloom.proof.sentences import Sentence

Documents = list[list[Sentence]]

# Two sentences tell of a break between their fields this much less for each sentence between them.
_FADING, _FARTHEST = 0.25, 6
# In so many texts, wording recurs.
_RECURRING = 3
# The share of a field's mentions, outside headlines, below which a headline is enough to say it.
_SELDOM = 0.3


def with_lines_apart(documents: Documents) -> Documents:
    """The prose of each text, numbered from 0; then its headline, and its other lines, as texts of their own.

    So a fact of the headline is not said twice when the body has it.
    """
    marked = [list(_marked(document)) for document in documents]
    prose = [[replace(s, position=n) for n, s in enumerate(s for s in d if not s.line)] for d in marked]
    headlines = [[s for s in d if s.line == "headline"] for d in marked]
    others = [[s for s in d if s.line in ("heading", "bullet")] for d in marked]
    return [*prose, *filter(None, headlines), *filter(None, others)]


def prose_of(vetted: Vetted, lines: list[LineTemplate]) -> Vetted:
    """What the methods learn from. The `lines` have their licence, and are no longer held back."""
    licensed = {line.text.casefold() for line in lines}
    held = [one for one in vetted.held if not (one.line and one.text.casefold() in licensed)]

    def prose(documents: Documents) -> Documents:
        return [document for document in documents if not any(sentence.line for sentence in document)]

    return replace(vetted, clean=prose(vetted.clean), usable=prose(vetted.usable), held=held)


def learn_layout(documents: Documents, vetted: Vetted, topic: str) -> tuple[Layout, list[LineTemplate]]:
    """`documents` are as they were written, and `vetted` has their lines apart."""
    texts = [list(_marked(document)) for document in documents if document]
    survey = _Survey(topic)
    for text in texts:
        survey.add(text)
    lines = [sentence for document in vetted.usable for sentence in document if sentence.line]
    bank, headings = _licensed(lines)
    fields = {field: survey.placement(field, headings) for field in sorted(survey.places)}
    if not any(share > 0.5 for own in fields.values() for share in own.apart.values()):
        fields = {field: replace(own, apart={}) for field, own in fields.items()}
    bullets = [s for text in texts for s in text if s.line == "bullet"]
    layout = Layout(
        fields,
        headline=_most([text[0].line == "headline" for text in texts]),
        prose=_most([any(not sentence.line for sentence in text) for text in texts]),
        bullet_stop=_most([s.written(0, len(s.spans))[-1] in STOPS for s in bullets]),
    )
    used = {own.heading for own in fields.values()}
    return layout, bank + [line for line in headings.values() if line.text in used]


def openings(documents: Documents) -> Documents:
    """Each text from where it names its subject. A headline does that only if it is a bare title."""
    return [d[1:] if d[1:] and d[0].block == "heading" and len(_words(d[0])) > 1 else d for d in documents]


def _licensed(lines: list[Sentence]) -> tuple[list[LineTemplate], dict[tuple[str, ...], LineTemplate]]:
    """The headlines and bullets; and the headings, by their words.

    Vetting weighs a word against every mention of its field, and a line is one among many. So the
    wording of a heading is licensed by recurring, and that of a headline by being in nearly all of them.
    So is a word of a headline that many of them have, or that recurs under a condition.
    """
    doubted = _grouped(s for s in lines if all(fault.reason == UNLICENSED for fault in s.faults))
    headlines = sum(sentence.line == "headline" for sentence in lines)
    having = Counter(word for s in lines if s.line == "headline" for word in {*s.template.terms})

    def is_usual(sentence: Sentence) -> bool:
        tested = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
        counts = ((f.start, having[sentence.template.terms[f.start]]) for f in sentence.faults)
        usual = all(n >= max(_RECURRING, _SELDOM * headlines * (at not in tested)) for at, n in counts)
        return not sentence.faults or (sentence.line == "headline" and usual)

    kept: list[Sentence] = []
    headings = {}
    for (line, *words), uses in doubted.items():
        if line == "heading":
            if len(uses) >= _RECURRING or not uses[0].faults:
                headings[tuple(words)] = _bank(uses)[0]
        else:
            habit = line == "headline" and len(uses) >= max(_RECURRING, ALWAYS * headlines)
            kept += (s for s in uses if (habit or is_usual(s)) and _stands_alone(s))
    # A bullet has few words to be tested, so one that stands once may say what no field does.
    return [line for line in _bank(kept) if line.count > 1 or line.block == "headline"], headings


def _marked(document: list[Sentence]) -> Iterator[Sentence]:
    """A first heading is the headline if it has a value in it. "Description" is only a heading."""
    line: LineKind = ""
    for n, sentence in enumerate(document):
        if sentence.block == "heading":
            line = "headline" if n == 0 and sentence.template.anchors else "heading"
        elif sentence.block:
            line = "bullet" if sentence.block == "bullet" else ""
        yield replace(sentence, line=line) if line else sentence


class _Survey:
    """Where each field is said. Places are kept apart for prose and for bullets."""

    def __init__(self, topic: str) -> None:
        self._names = (topic, NAME)
        self.places: dict[str, dict[str, list[float]]] = {}
        self._lists: dict[str, str] = {}
        self._itemised: dict[str, list[str]] = defaultdict(list)
        self._over: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._near: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0.0, 0.0]))

    def add(self, text: list[Sentence]) -> None:
        heading: tuple[str, ...] = ()
        paragraph, said = 0, set[tuple[int, bool]]()
        earlier: list[tuple[int, list[Fact]]] = []
        for n, sentence in enumerate(text):
            facts = sentence.example.facts
            own = [m for m in sorted(sentence.said) if facts[m].field not in self._names]
            paragraph += bool(sentence.block)
            heading = _words(sentence) if sentence.line == "heading" else heading
            for m in own:
                if (mention := (m, sentence.line == "headline")) not in said:
                    said.add(mention)
                    self._note(sentence, m, n / len(text), heading)
            if own and not sentence.line:
                earlier.append((paragraph, [facts[m] for m in own]))
                self._note_breaks(earlier)

    def placement(self, field: str, headings: dict[tuple[str, ...], LineTemplate]) -> Placement:
        places = self.places[field]
        bullets, prose, headlines = (len(places[line]) for line in ("bullet", "", "headline"))
        body = bullets + prose
        line = "bullet" if bullets > prose else ""
        # The fields of a list of records share one place, so that an item stays whole.
        kin = [f for f, name in self._lists.items() if name == self._lists.get(field)] or [field]
        heading, under = next(iter(self._over[field].most_common(1)), ((), 0))
        itemised = 2 * len(self._itemised[field]) > body
        return Placement(
            round(fmean([place for f in kin for place in self.places[f][line]] or [0.0]), 2),
            round(bullets / max(body, 1), 2),
            itemised=itemised,
            heading=headings[heading].text if heading in headings and 2 * under > body else "",
            headline_only=body < _SELDOM * headlines,
            apart={other: round(apart / near, 2) for other, (apart, near) in self._near[field].items()},
            sources=tuple(dict.fromkeys(self._itemised[field]))[:SOURCES] if itemised else (),
        )

    def _note(self, sentence: Sentence, n: int, place: float, heading: tuple[str, ...]) -> None:
        fact = sentence.example.facts[n]
        self.places.setdefault(fact.field, defaultdict(list))[sentence.line].append(place)
        if fact.link is Link.ITEM:
            self._lists[fact.field] = fact.path.partition("[")[0]
        if sentence.line in ("", "bullet"):
            self._over[fact.field][heading] += 1
        alone = len(_words(sentence)) == 1 and sentence.fills[0] == (n,)
        if sentence.line == "bullet" and alone and fact.path.endswith("]"):
            self._itemised[fact.field].append(sentence.example.row.id)

    def _note_breaks(self, sentences: list[tuple[int, list[Fact]]]) -> None:
        """Between the last sentence and those before it. What parts two items is for the outline to tell."""
        *earlier, (paragraph, facts) = sentences[-_FARTHEST - 1 :]
        for between, (its_paragraph, its_facts) in enumerate(reversed(earlier)):
            pairs = (
                (one.field, other.field)
                for one, other in product(its_facts, facts)
                if not (one.link is other.link is Link.ITEM and one.entities != other.entities)
            )
            for first, second in dict.fromkeys(pairs):
                for counts in (self._near[first][second], self._near[second][first]):
                    counts[0] += _FADING**between * (its_paragraph != paragraph)
                    counts[1] += _FADING**between


def _stands_alone(sentence: Sentence) -> bool:
    """A line must say a fact. A headline may pick one item of a list only by a condition."""
    template = sentence.template
    picks = sentence.line == "headline" and any(slot.entities for _, slot in template.slots())
    return bool(template.says) and (not picks or any(claim.entities for claim in template.claims))


def _grouped(sentences: Iterator[Sentence]) -> dict[tuple[str, ...], list[Sentence]]:
    groups = defaultdict(list)
    for sentence in sentences:
        groups[sentence.line, *_words(sentence)].append(sentence)
    return groups


def _bank(sentences: list[Sentence]) -> list[LineTemplate]:
    uses: dict[tuple[str, LineKind], list[str]] = defaultdict(list)
    for sentence in sentences:
        uses[write_template(_as_written(sentence).renamed()), sentence.line].append(sentence.example.row.id)
    found = (LineTemplate(*key, len(ids), tuple(dict.fromkeys(ids[:SOURCES]))) for key, ids in uses.items())
    return sorted(found, key=lambda line: -line.count)


def _as_written(sentence: Sentence) -> Template:
    """With the capitals that tidying took from a title."""

    def restored(n: int, token: Token) -> Token:
        written = sentence.written(n, n + 1)
        same = not isinstance(token, Slot) and n > 0 and written.lower() == token.text.lower()
        return Word(written, token.glued) if same else token

    template = sentence.template
    return Template(tuple(restored(n, token) for n, token in enumerate(template.tokens)), template.claims)


def _words(sentence: Sentence) -> tuple[str, ...]:
    return tuple(term for term in sentence.template.terms if term not in STOPS)


def _most(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)
