"""Learn what `auto` needs: the phrase book, the archive's habits, and the weights of whole texts."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.notation import parse_template
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.methods.auto.induction.book import Replay, count_phrases, fields_together
from factloom.methods.auto.induction.consensus import find_consensus
from factloom.methods.auto.induction.extra_joints import with_extra_joints
from factloom.methods.auto.induction.habits import find_habits
from factloom.methods.auto.induction.namesakes import lent_to_namesakes
from factloom.methods.auto.induction.openings import joined_openings
from factloom.methods.auto.induction.sorts import find_sorts, with_sorts
from factloom.methods.auto.induction.strays import without_stray_commas, without_strays
from factloom.methods.auto.induction.variants import with_variants
from factloom.methods.auto.records import GOES_ON, OPENS
from factloom.model.lexicon import WORDINGS, Wording
from factloom.model.records import Field, Profile
from factloom.model.store import Store


class Background(Struct, frozen=True):
    """What is already known of an archive. `personal` are the fields whose subject is a person."""

    profile: Profile
    grammar: Grammar
    fields: Mapping[str, Field]
    personal: tuple[str, ...]


def write_book(replays: list[Replay], known: Background, store: Store) -> list[Template]:
    documents = [[sentence for sentence, _ in replay] for replay in replays]
    phrases, offered = count_phrases(replays, known.fields)
    phrases = without_strays(phrases, known.profile.topic, known.grammar)
    phrases = with_variants(phrases, known.grammar)
    phrases += [*lent_to_namesakes(phrases, store.read(WORDINGS, Wording))]
    phrases = without_stray_commas(phrases)
    phrases += [*joined_openings(phrases, documents, known.profile.topic, known.grammar)]
    sorts = find_sorts(document[0].example.facts for document in documents if document)
    phrases = with_sorts(phrases, sorts, known.grammar)
    topic = known.fields.get(known.profile.topic)
    phrases = with_extra_joints(
        phrases, offered, known.profile, known.grammar, topic.article if topic else ""
    )
    names = {name for phrase in phrases for name in phrase.joins} | {OPENS, GOES_ON}
    joints = {name: offered[name] + 1 for name in sorted(names)}
    store.write("phrases", phrases)
    habits = find_habits(documents, known.profile.topic, joints, known.personal, known.grammar)
    store.write(
        "habits", [replace(habits, sorts=sorts, together=fields_together(replays, known.profile.topic))]
    )
    store.write("consensus", sorted(find_consensus(documents).items()))
    return [parse_template(phrase.text) for phrase in phrases]
