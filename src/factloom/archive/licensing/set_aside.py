"""The record of what vetting held back and why, from which an editor can release it."""

from collections import Counter
from collections.abc import Iterator

from factloom.archive.licensing.mistakes import BROKEN
from factloom.core.bound import LineKind
from factloom.core.notation import write_template
from factloom.core.templates import Template
from factloom.model.records import Held
from factloom.proof.claims.readings import UNLICENSED
from factloom.proof.sentences import Sentence

# How many texts a piece of wording cites.
SOURCES = 3


class SetAside:
    def __init__(self) -> None:
        self._counts: Counter[tuple[Template, str, str]] = Counter()
        self._sources: dict[tuple[Template, str, str], list[str]] = {}
        self._doubted: dict[Template, dict[str, None]] = {}
        self._lines: dict[Template, LineKind] = {}

    def add(self, sentence: Sentence, cuts: list[range]) -> None:
        """Each phrase is recorded once, under its most telling reason."""
        faults, phrases = sentence.faults, dict[range, str]()
        for fault in sorted(faults, key=lambda fault: (fault.reason in (UNLICENSED, BROKEN), fault.start)):
            if cuts:
                phrases.setdefault(next(cut for cut in cuts if fault.start in cut), fault.reason)
            elif not phrases:
                end = fault.end
                while found := [f.end for f in faults if f.start == end and f.reason == fault.reason]:
                    end = found[0]
                phrases[range(fault.start, end)] = fault.reason
        template = sentence.template.renamed()
        self._lines.setdefault(template, sentence.line)
        self._doubted.setdefault(template, {}).update(dict.fromkeys(_stretches(sentence)))
        for phrase, reason in phrases.items():
            key = template, sentence.written(phrase.start, phrase.stop).strip(" ,"), reason
            self._counts[key] += 1
            sources = self._sources.setdefault(key, [])
            if len(sources) < SOURCES:
                sources.append(sentence.example.row.id)

    def records(self) -> list[Held]:
        found = []
        for key, count in self._counts.most_common():
            template, phrase, reason = key
            rest = tuple(self._sources[key]), tuple(self._doubted[template]), self._lines[template]
            found.append(Held(write_template(template), phrase, reason, count, *rest))
        return found


def _stretches(sentence: Sentence) -> Iterator[str]:
    """Each run of faulty tokens, as the archive has it."""
    faulty = {n for fault in sentence.faults for n in range(fault.start, fault.end)}
    for start in sorted(n for n in faulty if n - 1 not in faulty):
        end = next(n for n in range(start, len(sentence.spans) + 1) if n not in faulty)
        yield sentence.written(start, end).strip(" ,")
