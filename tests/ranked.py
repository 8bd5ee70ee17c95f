"""Models whose ranker is learned from templates given by hand, with no aligner or parser before it."""

import random

from briefs import bare_parts, brief_of, plan_of

from factloom.archive.bank import Bank
from factloom.archive.fields import describe_fields, with_demands
from factloom.core.notation import write_template
from factloom.core.progress import silent
from factloom.core.rows import Row
from factloom.methods.ranker.training import learn_ranker
from factloom.model.parts import Parts
from factloom.model.store import EDITS
from factloom.proof.sentences import Example, Sentence

DOGS = {
    "yes": '[Dogs are welcome|says dogs|when dogs = "yes"].',
    "no": '[Dogs stay outside|says dogs|when dogs = "no"].',
}


def document(data, *templates, row_id="1"):
    brief = brief_of(data)
    example = Example(Row(row_id, data), "", brief.facts)
    bound = plan_of(brief, *templates, again=tuple(data)).sentences
    return [Sentence(example, n, b.template, (), b.fills, b.about) for n, b in enumerate(bound)]


def learned(texts, closed=(), edits=None, seed=0, aside=()):
    """`texts` are pairs of a row and its templates. Vetting is taken to have set aside those in `aside`."""
    documents = [document(data, *templates, row_id=str(n)) for n, (data, templates) in enumerate(texts)]
    documents = [[s for s in found if write_template(s.template) not in aside] for found in documents]
    parts, bank = bare_parts(topic="name"), Bank(documents, closed)
    store = parts.store
    if edits:
        store.files[EDITS] = edits.encode()
    store.write("templates", bank.records)
    for lexicon in ("wordings", "relations"):
        store.write(lexicon, [])
    store.write(
        "fields", with_demands(describe_fields(documents, parts.profile, parts.language), bank.templates)
    )
    learn_ranker(documents, bank, parts.language, store, seed, silent)
    return Parts(store)


def edited(parts, edits):
    return Parts(type(parts.store)(parts.store.files | {EDITS: edits.encode()}))


def inns(count=120):
    """Texts that tell the food, then the town, then whether dogs may come; each in a few ways."""
    chance = random.Random(0)
    for n in range(count):
        data = {"name": f"Inn {n}", "food": chance.choice(["Thai", "Greek"]), "town": f"Town {n}"}
        data["dogs"] = chance.choice(["yes", "no"])
        food = ["{name} serves {food} food.", "{name} serves {food} dishes.", "{name} cooks {food} food."]
        town = ["{=pronoun:name|it} stands in {town}.", "You will find {name} in {town}."]
        yield data, [*chance.choices(food, [6, 3, 1]), *chance.choices(town, [9, 1]), DOGS[data["dogs"]]]
