"""Learn what `auto` needs: the phrase book, and then the weights of whole texts.

A second phrase book is made without some rows. It writes those, for tuning and then for the audit.
"""

import random
from collections import defaultdict

from msgspec.structs import replace

from factloom.archive.fields import with_demands
from factloom.archive.licensing.vetting import Vetted
from factloom.core.caching import shared
from factloom.core.facts import Facts
from factloom.core.progress import Progress
from factloom.core.templates import Template
from factloom.learning.audit import audit
from factloom.learning.tuning import fit_weights
from factloom.methods.auto.induction import Background, write_book
from factloom.methods.auto.induction.book import Replay
from factloom.methods.auto.induction.uses import Use, uses_of
from factloom.methods.auto.induction.variables import Key
from factloom.methods.auto.records import Weights
from factloom.model.parts import Parts
from factloom.model.records import Audit, Field
from factloom.model.store import EDITS, Store
from factloom.proof.sentences import Sentence

# Rows held out: a share, up to a limit; and of a small archive a few, or a quarter.
_SHARE, _MOST, _FEW = 0.15, 100, 5
_MOST_TEXTS = 6000


def learn_phrases(
    vetted: Vetted, known: Background, templates: list[Template], store: Store, progress: Progress
) -> tuple[list[Field], Audit | None]:
    """Gives the fields, with all that the phrases and `templates` ask of them. This is the last step."""
    replays = _replays(vetted, known, progress)
    fields = with_demands(known.fields, [*templates, *write_book(replays, known, store)])
    store.write("fields", fields)
    store.write("weights", [Weights()])
    kept, rows = held_out(replays, known.profile.seed)
    if not rows:
        return fields, None
    trial = Store({name: content for name, content in store.files.items() if name != EDITS}, store.place)
    write_book(kept, known, trial)
    store.write("weights", [fit_weights(Parts(trial), rows, progress)])
    # The audit tells of the model as it will write: tuned, and with its edits.
    trial.files |= {name: store.files[name] for name in ("weights.jsonl", EDITS) if name in store.files}
    return fields, audit(Parts(trial), [texts[0][0][0].example.row for texts in rows], progress)


def _replays(vetted: Vetted, known: Background, progress: Progress) -> list[Replay]:
    """Sentences that differ only in their values are cut once, and a phrase that recurs is held once."""
    replays: list[Replay] = []
    cut: dict[object, list[Use]] = {}
    phrases: dict[Key | None, Key | None] = {}
    for done, document in enumerate(vetted.usable, 1):
        replays.append([])
        for sentence in _past_the_hook(document, known.profile.topic):
            key = (sentence.template, sentence.faults, sentence.position == 0)
            if key not in cut:
                uses = uses_of(sentence, vetted.attribution, known.profile, known.grammar)
                cut[key] = [shared(replace(use, key=phrases.setdefault(use.key, use.key))) for use in uses]
            replays[-1].append((sentence, cut[key]))
        progress("Cutting phrases", done, len(vetted.usable))
    return replays


def _past_the_hook(document: list[Sentence], topic: str) -> list[Sentence]:
    """After a "Weekend away?" that has no fact, the sentence that names the topic is the true opening."""
    at = next((n for n, sentence in enumerate(document) if sentence.template.anchors), 0)
    slots = document[at].template.slots() if at and document[at].position == at else ()
    if not any(slot.field == topic and not slot.derive for _, slot in slots):
        return document
    return [*document[:at], replace(document[at], position=0), *document[at + 1 :]]


def held_out(replays: list[Replay], seed: int) -> tuple[list[Replay], list[list[Replay]]]:
    """Texts to learn from, and the texts of each held-out row. A text with its sides changed goes with it."""
    own: dict[int, Facts] = {}
    rows: dict[Facts, list[Replay]] = defaultdict(list)
    for replay in filter(None, replays):
        example = replay[0][0].example
        rows[own.setdefault(id(example.row), example.facts)].append(replay)
    order = list(rows)
    random.Random(seed).shuffle(order)
    count = max(min(_MOST, int(_SHARE * len(order))), min(_FEW, len(order) // 4))
    kept = [replay for facts in order[count:] for replay in rows[facts]][:_MOST_TEXTS]
    return kept, [[one for one in rows[facts] if one[0][0].example.facts == facts] for facts in order[:count]]
