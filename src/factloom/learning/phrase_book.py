"""Learn what `auto` needs: the phrase book, and then the weights of whole texts."""

from factloom.archive.fields import with_demands
from factloom.archive.licensing.vetting import Vetted
from factloom.core.progress import Progress
from factloom.core.templates import Template
from factloom.learning.tuning import fit_weights, held_out
from factloom.methods.auto.induction import Background, write_book
from factloom.methods.auto.induction.book import Replay
from factloom.methods.auto.induction.uses import Use, uses_of
from factloom.methods.auto.records import Weights
from factloom.model.parts import Parts
from factloom.model.records import Field
from factloom.model.store import EDITS, Store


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
                cut[key] = list(uses_of(sentence, vetted.attribution, known.profile, known.grammar))
            replays[-1].append((sentence, cut[key]))
        progress("Cutting phrases", done, len(vetted.usable))
    fields = with_demands(known.fields, [*templates, *write_book(replays, known, store)])
    store.write("fields", fields)
    store.write("weights", [Weights()])
    store.write("weights", [tune_weights(replays, known, store, progress)])
    return fields


def tune_weights(replays: list[Replay], known: Background, store: Store, progress: Progress) -> Weights:
    kept, rows = held_out(replays, known.profile.seed)
    if not rows:
        return Weights()
    trial = Store({name: content for name, content in store.files.items() if name != EDITS})
    write_book(kept, known, trial)
    return fit_weights(Parts(trial), rows, progress)
