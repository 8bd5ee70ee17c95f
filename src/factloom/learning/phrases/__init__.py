"""Learn what `auto` needs: the phrase book, the archive's habits, and the weights of whole texts."""

from collections.abc import Mapping

from factloom.core.progress import Progress
from factloom.languages import Grammar
from factloom.learning.phrases.book import Replay, count_phrases
from factloom.learning.phrases.consensus import find_consensus
from factloom.learning.phrases.habits import find_habits
from factloom.learning.phrases.loans import with_loans
from factloom.learning.phrases.uses import uses_of
from factloom.learning.ties import anchors
from factloom.learning.vetting import Vetted
from factloom.model.phrases import GOES_ON, OPENS, Phrase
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
    replays: list[Replay],
    fields: Mapping[str, Field],
    topic: str,
    personal: list[str],
    grammar: Grammar,
    store: Store,
) -> list[Phrase]:
    documents = [[sentence for sentence, _ in replay] for replay in replays]
    phrases, offered = count_phrases(replays, fields)
    phrases = with_loans(phrases, offered, topic)
    names = {name for phrase in phrases for name in phrase.joins} | {OPENS, GOES_ON}
    joints = {name: offered[name] + 1 for name in sorted(names)}
    store.write("phrases", phrases)
    store.write("habits", [find_habits(documents, topic, joints, personal, grammar)])
    store.write("consensus", sorted(find_consensus(documents).items()))
    return phrases
