"""Learn what `auto` needs: the phrase book, the archive's habits, and the weights of whole texts."""

from collections.abc import Mapping

from msgspec import Struct

from factloom.core.notation import parse_template
from factloom.core.progress import Progress
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.learning.fields import with_demands
from factloom.learning.phrases.book import Replay, count_phrases
from factloom.learning.phrases.consensus import find_consensus
from factloom.learning.phrases.habits import find_habits
from factloom.learning.phrases.loans import with_loans
from factloom.learning.phrases.strays import without_strays
from factloom.learning.phrases.tuning import fit_weights, held_out
from factloom.learning.phrases.uses import Use, uses_of
from factloom.learning.vetting import Vetted
from factloom.model.parts import Parts
from factloom.model.phrases import GOES_ON, OPENS, Weights
from factloom.model.records import Field, Profile
from factloom.model.store import EDITS, Store


class Background(Struct, frozen=True):
    """What is already known of an archive. `personal` are the fields whose subject is a person."""

    profile: Profile
    grammar: Grammar
    fields: Mapping[str, Field]
    personal: tuple[str, ...]


def learn_phrases(
    vetted: Vetted, known: Background, templates: list[Template], store: Store, progress: Progress
) -> list[Field]:
    """Gives the fields, with all that the phrases and `templates` ask of them. The ranker comes first."""
    replays: list[Replay] = []
    # Sentences that differ only in their values are cut once.
    cut: dict[object, list[Use]] = {}
    for done, document in enumerate(vetted.usable, 1):
        replays.append([])
        for sentence in document:
            key = (sentence.template, sentence.faults, sentence.position == 0)
            if key not in cut:
                cut[key] = list(uses_of(sentence, vetted.ties, known.profile, known.grammar))
            replays[-1].append((sentence, cut[key]))
        progress("Cutting phrases", done, len(vetted.usable))
    fields = with_demands(known.fields, [*templates, *_write_book(replays, known, store)])
    store.write("fields", fields)
    store.write("weights", [Weights()])
    store.write("weights", [tune_weights(replays, known, store, progress)])
    return fields


def tune_weights(replays: list[Replay], known: Background, store: Store, progress: Progress) -> Weights:
    kept, rows = held_out(replays, known.profile.seed)
    if not rows:
        return Weights()
    trial = Store({name: content for name, content in store.files.items() if name != EDITS})
    _write_book(kept, known, trial)
    return fit_weights(Parts(trial), rows, progress)


def _write_book(replays: list[Replay], known: Background, store: Store) -> list[Template]:
    documents = [[sentence for sentence, _ in replay] for replay in replays]
    phrases, offered = count_phrases(replays, known.fields, known.grammar)
    phrases = without_strays(phrases, known.profile.topic, known.grammar)
    phrases = with_loans(phrases, offered, known.profile, known.grammar)
    names = {name for phrase in phrases for name in phrase.joins} | {OPENS, GOES_ON}
    joints = {name: offered[name] + 1 for name in sorted(names)}
    store.write("phrases", phrases)
    store.write(
        "habits", [find_habits(documents, known.profile.topic, joints, known.personal, known.grammar)]
    )
    store.write("consensus", sorted(find_consensus(documents).items()))
    return [parse_template(phrase.text) for phrase in phrases]
