"""Learn which phrases say or depend on the value of a field, from how they go together in an archive.

Phrases are counted as the reader will cut them, so that "cloudy" is judged without the rows of
"partly cloudy". The judge gives each its conditions; here it is decided what kind of wording it is.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.archive.conditions.concordance import Concordance
from factloom.archive.conditions.judge import USUAL, Judge
from factloom.archive.conditions.neighbouring_words import corrected_by_neighbours
from factloom.archive.conditions.phrases import find_phrases
from factloom.archive.conditions.survey import Column
from factloom.archive.conditions.variables import ConditionFit
from factloom.core.conditions import Condition, Has, OneOf, write_conditions
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import akin, names_field, pieces
from factloom.model.lexicon import Wording
from factloom.proof.claims.units import NEGATION

# Wording is reused only if the archive has it for at least this share of the facts that it could say.
_RARE = 0.01
# A field that slots print this often, such as a name, needs no wording for single values.
_ALWAYS = 0.97
# A field that slots print this often is one that writers can name as it stands.
_AT_TIMES = 0.1
# In so many texts that print a value, and at this share of its usual rate, a phrase is no stand-in for it.
_BESIDE_THE_SLOT, _AS_OFTEN = 4, 0.75


class WordingLearner:
    def __init__(self, concordance: Concordance, columns: Sequence[Column], grammar: Grammar) -> None:
        self._concordance, self._grammar = concordance, grammar
        self._judge = Judge(columns, concordance.sites)
        # Gender is learned apart, a contrast is for vetting to judge, and an article claims nothing.
        self._apart = grammar.gendered | grammar.contrasts | grammar.articles
        self._literals: dict[str, dict[str, list[str]]] = {}
        for column in columns:
            for text, key in sorted(column.literals):
                if text in grammar.function_words:
                    continue
                self._literals.setdefault(text, {}).setdefault(column.field, []).append(key)

    def learn(self) -> list[tuple[Wording, float]]:
        """Each wording, with its evidence."""
        known = find_phrases(self._concordance, self._judge)
        phrases, uses = self._concordance.uses(known.cut, 1)
        best = self._judge.best_fits(phrases, uses, known.cues)
        classes = [fit.condition for row, fit in best.items() if self._steers(phrases[row], fit)]
        steering = {condition.fields[0] for condition in classes}
        found: dict[str, Wording] = {}
        for row, phrase in enumerate(phrases):
            sites = uses.indices[uses.indptr[row] : uses.indptr[row + 1]].tolist()
            wording = None
            if row in best and phrase != NEGATION and phrase not in self._apart:
                fits = self._judge.further(phrase, best[row], uses[[row]])
                fits = [_widened(fit, classes) for fit in fits] if fits[1:] else fits
                wording = self._wording(phrase, sites, fits, steering)
            wording = self._as_denial(phrase, len(sites)) or self._as_value(phrase, len(sites), wording)
            if wording or phrase in known.long:
                found[phrase] = wording or Wording(
                    phrase, "neutral" if row in best else "unclear", len(sites)
                )
        found = self._without_mixtures(found)
        evidence = {phrases[row]: fit.evidence for row, fit in best.items()}
        columns, gendered = self._judge.columns, self._grammar.gendered
        return [
            (replace(wording, side=self._concordance.side), evidence.get(wording.words, 0.0))
            for wording in corrected_by_neighbours(found, self._concordance, known, columns)
            if wording.words not in gendered or wording.words in found
        ]

    def _without_mixtures(self, found: dict[str, Wording]) -> dict[str, Wording]:
        """Wording may say several values of a spelled field only if they are synonyms.

        They are synonyms if texts use the words of one for the others. "Pounds" also goes with only
        some prices, those given as figures, but says nothing of which.
        """
        sayings = [wording for wording in found.values() if wording.kind == "says"]
        spelling = (w for w in sayings if any(w.field in self._literals.get(x, ()) for x in w.words.split()))
        synonyms = [(w.field, {*w.values, *w.loosely}) for w in spelling if not w.unusual]
        mixtures = {
            w.words: Wording(w.words, "cue", w.count, w.field, loosely=tuple(sorted((*w.values, *w.loosely))))
            for w in sayings
            if len(w.values) > 1
            and self._judge.columns[w.field].spelled_for(w.values) >= _AT_TIMES
            and not any(field == w.field and {*w.values} <= keys for field, keys in synonyms)
        }
        return found | mixtures

    def _steers(self, phrase: str, fit: ConditionFit) -> bool:
        """Whether a field only picks the word for another's slot, as day and night do "high" or "low"."""
        word = phrase.rsplit(" ", 1)[-1]
        framing = self._concordance.framing[word] >= 0.9 * max(self._concordance.free[word], 1)
        return framing and isinstance(fit.condition, OneOf) and fit.recall >= 0.7

    def _wording(
        self, phrase: str, sites: list[int], fits: list[ConditionFit], steering: set[str]
    ) -> Wording | None:
        def unprinted(field: str) -> float:
            return sum(field not in self._concordance.sites[n].printed for n in sites) / len(sites)

        # "Top holding" brings in its own field, whichever fund's writer likes the phrase.
        printed = frozenset.intersection(*(frozenset(self._concordance.sites[n].printed) for n in sites))
        if any(
            names_field(word, field)
            for word in phrase.split()
            for field in printed - {fits[0].condition.fields[0]}
        ):
            return None
        for fit in fits:
            condition = fit.condition
            if isinstance(condition, OneOf) and (
                condition.field not in steering or akin(phrase, condition.field)
            ):
                holds_value = any(condition.field in self._literals.get(word, ()) for word in phrase.split())
                if holds_value or (unprinted(condition.field) >= 0.4 and self._stands_in(phrase, sites, fit)):
                    return self._saying(phrase, len(sites), condition, fit, [f for f in fits if f is not fit])
        # A claim would shield a name or a figure from vetting, which is the judge of those.
        if any(map(self._is_name_or_figure, phrase.split())):
            return None
        first = fits[0]
        column = self._judge.columns[first.condition.fields[0]]
        strict = first.purity >= 0.93 and first.leak <= 0.05 and first.recall >= USUAL
        accompanies = column.spelled >= _AT_TIMES and isinstance(first.condition, OneOf) and not strict
        signals = isinstance(first.condition, Has) and (column.spelled >= _AT_TIMES or column.worded)
        # Where slots say the field, a word that often goes without one has another use: "near the sea".
        strays = column.spelled >= 0.7 and unprinted(column.field) > 0.03
        # So has one that mostly brings in another field's slot.
        led = self._concordance.leading[phrase]
        strays |= 2 * (led.total() - led[column.field]) > len(sites)
        # And one that is the name of another field.
        others = any(names_field(phrase, field) for field in self._judge.columns)
        strays |= others and not names_field(phrase, column.field)
        # Any other word that depends on the row says no value, and is for the learner of conditions.
        return (
            Wording(phrase, "cue", len(sites), column.field)
            if (signals or accompanies) and not strays
            else None
        )

    def _stands_in(self, phrase: str, sites: list[int], fit: ConditionFit) -> bool:
        """Wording for a value takes the place of its slot. What texts add whether they print the value or
        not only follows from it: "You can appeal", of a claim that is declined."""
        field, places = fit.condition.fields[0], self._concordance.sites
        printing = {n for n in fit.where.nonzero()[0].tolist() if field in places[n].printed}
        both = len(printing.intersection(sites))
        return akin(phrase, field) or both < max(_BESIDE_THE_SLOT, _AS_OFTEN * fit.recall * len(printing))

    def _saying(
        self, phrase: str, count: int, condition: OneOf, fit: ConditionFit, others: list[ConditionFit]
    ) -> Wording | None:
        column = self._judge.columns[condition.field]
        # A figure is true of the values that hold it: "5 stars" says more than "high" does.
        figures = {piece for piece in pieces(phrase) if piece.isdigit()}
        # The "three" of `three_phase` counts nothing.
        counted = not self._grammar.number_words.isdisjoint({*pieces(phrase)} - {*pieces(column.field)})
        own = self._literals.get(phrase, {}).get(column.field, [])
        keys = [
            key
            for key in sorted({*condition.values, *own})
            if key in own or (figures <= {*pieces(key)} and (not counted or any(map(str.isdigit, key))))
        ]
        if figures and not keys:
            return None
        # The wording of a code is that code's alone, though a value's own words may serve for its synonyms.
        if column.coded and any(column.field in self._literals.get(word, ()) for word in phrase.split()):
            keys = own
        # "Round" tells which field is meant, and none of its values. "Overtime" tells that there was some.
        some = column.mostly_nil and "0" not in keys
        names = len(keys) > 1 and " " not in phrase and names_field(phrase, column.field)
        if (names and not some) or len(keys) == len(column.values) > 1:
            return None
        kin = counted or akin(phrase, column.field) or any(akin(phrase, key) for key in keys)
        # Where texts mostly spell a value out, other words for it are as often a guess at what goes with it.
        spelled = column.spelled_for(keys)
        guess = spelled >= 0.9 or (spelled >= 0.7 and not kin)
        rare = count < _RARE * sum(column.values[key] for key in keys)
        unusual = column.spelled >= _ALWAYS if own else not keys or guess or rare
        true = OneOf(column.field, tuple(keys) or condition.values)
        when = write_conditions([true, *(other.condition for other in others if not own)])
        loosely = tuple(sorted({*fit.loosely, *condition.values} - {*true.values}))
        return Wording(
            phrase, "says", count, column.field, when, loosely=loosely, unusual=unusual, literal=bool(own)
        )

    def _as_denial(self, phrase: str, count: int) -> Wording | None:
        """A yes/no field's name says no when it has a prefix that denies: "unfurnished"."""
        bare = [phrase.removeprefix(one) for one in self._grammar.denying_prefixes if phrase.startswith(one)]
        for field, column in self._judge.columns.items() if bare and phrase.isalpha() else ():
            if (
                {*column.values} == {YES, NO}
                and names_field(bare[0], field)
                and not names_field(phrase, field)
            ):
                return Wording(phrase, "says", count, field, str(OneOf(field, (NO,))), literal=True)
        return None

    def _as_value(self, phrase: str, count: int, learned: Wording | None) -> Wording | None:
        """A value that is written out says its field, however carelessly the archive uses it."""
        fields = self._literals.get(phrase)
        if not fields or (learned and learned.kind == "says" and learned.field in fields):
            return learned
        if len(fields) > 1:
            return Wording(phrase, "unclear", count)
        ((field, keys),) = fields.items()
        when, unusual = str(OneOf(field, tuple(keys))), self._judge.columns[field].spelled >= _ALWAYS
        return Wording(phrase, "says", count, field, when, unusual=unusual, literal=True)

    def _is_name_or_figure(self, word: str) -> bool:
        capitals = self._concordance.capitalised[word] > 0.5 * self._concordance.free[word]
        figure = any(map(str.isdigit, word)) or word in self._grammar.number_words
        return figure or (capitals and not self._grammar.capitalises_nouns)


def _widened(fit: ConditionFit, classes: Sequence[Condition]) -> ConditionFit:
    """Where "low" shows which periods are nights, a word seen on some nights serves for them all."""
    own = fit.condition
    for other in classes:
        alike = own.fields == other.fields
        if alike and isinstance(own, OneOf) and isinstance(other, OneOf) and {*own.values} < {*other.values}:
            return replace(fit, condition=other)
    return fit
