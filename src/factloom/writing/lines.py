"""Says in lines what the archive says in lines: the headline and the bullets. Methods write only prose."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from factloom.core.bound import PLAIN, Bound, LineKind
from factloom.core.facts import NAME
from factloom.core.notation import parse_template
from factloom.core.templates import Slot, Template, Word
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.planning.binding import bindings
from factloom.planning.mentions import is_understood
from factloom.planning.plans import Brief, Plan
from factloom.writing.arranging import arranged, with_bullets_in_order, with_headings

# A template, and the archive texts behind it.
Offer = tuple[Template, tuple[str, ...]]

_HEADLINES_IN_TURN = 4
_STOP = Template((Word(".", True),))


class Lines:
    """Threads may share it."""

    def __init__(self, parts: Parts, plain: Callable[[], PlainWording]) -> None:
        self._parts, self._layout, self._plain = parts, parts.layout, plain
        placements = self._layout.fields.items()
        self._names = {parts.profile.topic, NAME}
        self._bulleted = {field for field, own in placements if own.bulleted}
        self._needless = not (
            self._bulleted
            or self._layout.headline
            or self._layout.has_paragraphs
            or any(own.heading for _, own in placements)
            or parts.edits.lines
        )

    def prose(self, brief: Brief) -> Brief:
        """What is left for running prose to say."""
        if self._needless:
            return brief
        facts, fields = brief.facts, self._bulleted_of(brief)
        taken = {n for n, fact in enumerate(facts) if fact.field in fields}
        taken.update(*(self._its_own(headline, brief) for headline in self._headlines(brief)[:1]))
        return replace(brief, wanted=brief.wanted - taken, optional=brief.optional - taken)

    def around(self, plans: Sequence[Plan], brief: Brief) -> list[Plan]:
        """Each plan of prose with its lines, all in their places."""
        if self._needless or not plans:
            return list(plans)
        headlines, done = self._headlines(brief), []
        for n, plan in enumerate(plans):
            body = arranged(plan.sentences, self._bullets(plan, brief), brief.facts, self._layout)
            body = with_bullets_in_order(body, self._parts.edits.file.order)
            fresh = [line for line in headlines if not _echoes(line, body[:1])] or headlines
            head = [fresh[n % len(fresh)]] if fresh else []
            if brief.opens and not head and (self._layout.headline or not plan.sentences):
                head = self._title(brief, body)
            if head and _only_names(body, head[0]) and is_understood(body[1:], brief.facts):
                body = body[1:]
            body = with_headings(body, brief.facts, self._layout, lambda text: self._heading(text, brief))
            says = body or any(self._its_own(line, brief) for line in head)
            done.append(replace(plan, sentences=(*head, *body) if says else ()))
        return done

    def _bulleted_of(self, brief: Brief) -> set[str]:
        """Where texts have a paragraph and this row would leave it empty, one field moves up into it."""
        wanted = {brief.facts[n].field for n in brief.wanted} - self._names
        placements = self._layout.fields
        if brief.opens and not brief.closes:
            # An item in the lead of a longer text has its bullet in a later passage.
            return self._bulleted - {fact.field for fact in brief.facts if fact.entities}
        if brief.opens and self._layout.prose and wanted <= self._bulleted:
            movable = sorted((f for f in wanted if not placements[f].itemised), key=self._unfit_for_prose)
            return self._bulleted - {*movable[:1]}
        return self._bulleted

    def _unfit_for_prose(self, field: str) -> tuple[bool, float, str]:
        """ "It is made of wool" opens a text better than "Its style is pullover" does."""
        worded = field in self._said_of_the_topic or self._plain().has_a_verb_for(field)
        return not worded, self._layout.fields[field].bullets, field

    @cached_property
    def _said_of_the_topic(self) -> set[str]:
        """The fields with which a sentence of the archive opens a text."""
        openings = (parse_template(record.text).says for record in self._parts.bank if record.opens)
        return {field for own in openings if self._parts.profile.topic in own for field in own}

    def _headlines(self, brief: Brief) -> list[Bound]:
        """The most usual of those that say most of what only a headline says."""
        offers = self._offers["headline"] if self._layout.headline and brief.opens else ()
        found = [line for offer in offers for line in islice(self._bound(offer, "headline", brief, ()), 1)]
        best = max((self._its_own(line, brief) for line in found), key=len, default=None)
        return [line for line in found if self._its_own(line, brief) == best][:_HEADLINES_IN_TURN]

    def _its_own(self, headline: Bound, brief: Brief) -> set[int]:
        placements = ((n, self._layout.fields.get(brief.facts[n].field)) for n in headline.said)
        return {n for n, own in placements if own and own.headline_only}

    def _title(self, brief: Brief, body: Sequence[Bound]) -> list[Bound]:
        """The subject's bare name, for a text that needs a headline or would not name its subject."""
        topic = self._parts.profile.topic
        if not self._layout.headline and any(topic in line.template.says for line in body):
            return []
        return list(islice(self._bound((Template((Slot(topic),)), (PLAIN,)), "headline", brief, ()), 1))

    def _heading(self, text: str, brief: Brief) -> Bound | None:
        return next(self._bound(self._headings[text], "heading", brief, ()), None)

    def _bullets(self, plan: Plan, brief: Brief) -> list[Bound]:
        facts, fields = brief.facts, self._bulleted_of(brief)
        missing = {n for n in plan.missing(brief) if facts[n].field in fields}
        bullets = list(self._items(sorted(missing), brief))
        while missing := missing.difference(*(bullet.said for bullet in bullets)):
            before = (*plan.sentences, *bullets)
            offers = (offer for offer in self._offers["bullet"] if not fields.isdisjoint(offer[0].says))
            found = (b for offer in offers for b in islice(self._bound(offer, "bullet", brief, before), 1))
            best = max(found, key=lambda bullet: len(bullet.said & missing), default=None)
            if best is None or not best.said & missing:
                plain = self._plain().bullets(brief, frozenset(missing))
                # Plain wording says a list whole, and so takes over from a bullet with some of its items.
                whole = Plan(tuple(plain)).said
                bullets = [bullet for bullet in bullets if not bullet.said <= whole]
                bullets += (self._as_line(bullet, "bullet") for bullet in plain)
                break
            bullets.append(best)
        for template, block in self._parts.edits.lines.items() if brief.closes else ():
            if block == "bullet" and self._names.issuperset(template.says) and (plan.sentences or bullets):
                bullets += islice(self._bound(self._released(template), "bullet", brief, plan.sentences), 1)
        return bullets

    def _items(self, missing: Sequence[int], brief: Brief) -> Iterator[Bound]:
        for n in missing:
            fact = brief.facts[n]
            if self._layout.fields[fact.field].itemised:
                template = self._parts.edits.revise(Template((Slot(fact.field, fact.entities),)))
                if template and all(brief.spells(slot, (n,)) for _, slot in template.slots()):
                    item = Bound(template, ((n,),), (), (self._layout.fields[fact.field].sources,))
                    yield self._as_line(item, "bullet")

    def _bound(self, offer: Offer, block: LineKind, brief: Brief, before: Sequence[Bound]) -> Iterator[Bound]:
        (template, sources), cast = offer, self._parts.profile.cast
        for line in bindings(template, brief, before, sources, self._names | cast.naming):
            own = (at for at, slot in template.slots() if slot.entities or not slot.feature)
            shown = (brief.facts[n] for at in own for n in line.fills[at])
            if not any(cast.orphans(shown)) and self._parts.edits.permits(template, brief.facts):
                yield self._as_line(line, block)

    def _as_line(self, line: Bound, block: LineKind) -> Bound:
        """With a full stop only if it is a bullet, and the archive's bullets have one."""
        template, fills, sources = line.template, line.fills, line.sources
        stops = block == "bullet" and self._layout.bullet_stop
        if template.terms[-1] in (".", ";", "。") and not (stops and template.terms[-1] != ";"):
            end = len(fills) - 1
            claims = tuple(replace(claim, end=min(claim.end, end)) for claim in template.claims)
            template, fills, sources = Template(template.tokens[:end], claims), fills[:end], sources[:end]
        if stops and template.terms[-1] not in (".", "!", "?", "。"):
            template, fills, sources = template + _STOP, (*fills, ()), (*sources, sources[-1])
        return Bound(template, fills, line.about, sources, block)

    def _released(self, template: Template) -> Offer:
        return template, self._parts.edits.sources(template)

    @cached_property
    def _offers(self) -> dict[LineKind, list[Offer]]:
        """The editor's come first. A sentence of theirs is a bullet if it says only what bullets say."""
        edits = self._parts.edits
        offers: dict[LineKind, list[Offer]] = {"headline": [], "heading": [], "bullet": []}
        for template in edits.fresh:
            if self._bulleted.issuperset(set(template.says) - self._names):
                offers["bullet"].append(self._released(template))
        for template, block in edits.lines.items():
            offers[block].append(self._released(template))
        for line in self._parts.lines:
            if revised := edits.revise(parse_template(line.text)):
                offers[line.block].append((revised, line.sources))
        return offers

    @cached_property
    def _headings(self) -> dict[str, Offer]:
        found = {}
        for line in (line for line in self._parts.lines if line.block == "heading"):
            own = self._parts.edits.reworded(template := parse_template(line.text))
            found[line.text] = self._released(own) if own else (template, line.sources)
        return found


def _only_names(body: Sequence[Bound], headline: Bound) -> bool:
    """Whether the text opens with a bare name, which the headline has given."""
    return (
        bool(body[1:]) and body[0].said <= headline.said and not any(map(str.isalpha, body[0].template.terms))
    )


def _echoes(headline: Bound, opening: Sequence[Bound]) -> bool:
    """Whether the text would begin by using the headline's words again."""
    words = {term for term in headline.template.terms if term.isalpha()}
    return any(words and words.issubset(sentence.template.terms) for sentence in opening)
