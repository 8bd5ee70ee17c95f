"""Learn what `auto` needs: the phrase book, the archive's habits, and the weights of whole texts."""

from collections.abc import Mapping

from factloom.core.progress import Progress
from factloom.languages import Grammar
from factloom.learning.phrases.book import Replay, count_phrases
from factloom.learning.phrases.consensus import find_consensus
from factloom.learning.phrases.habits import find_habits
from factloom.learning.phrases.uses import uses_of
from factloom.learning.ties import anchors
from factloom.learning.vetting import Vetted
from factloom.model.phrases import Phrase
from factloom.model.records import Field, Profile
from factloom.model.store import Store


def replay_archive(vetted: Vetted, profile: Profile, grammar: Grammar, progress: Progress) -> list[Replay]:
    replays = []
    for done, document in enumerate(vetted.usable, 1):
        replays.append(
            [(s, list(uses_of(s, vetted.ties, profile, grammar)) if anchors(s) else []) for s in document]
        )
        progress("Cutting phrases", done, len(vetted.usable))
    return replays


def write_phrases(
    replays: list[Replay], fields: Mapping[str, Field], topic: str, personal: list[str], store: Store
) -> list[Phrase]:
    documents = [[sentence for sentence, _ in replay] for replay in replays]
    phrases, joints = count_phrases(replays, fields)
    store.write("phrases", phrases)
    store.write("habits", [find_habits(documents, topic, joints, personal)])
    store.write("consensus", sorted(find_consensus(documents).items()))
    return phrases
