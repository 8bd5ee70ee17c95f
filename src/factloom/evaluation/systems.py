"""A system's answer to a test: one text for each case, from a model or from outside."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factloom.core.notation import write_template
from factloom.core.progress import Progress, silent
from factloom.core.results import Result
from factloom.core.templates import TOKEN
from factloom.evaluation.cases import Case
from factloom.languages import Language
from factloom.writing.writer import Writer

_MASK = "_"
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


class System(Struct, frozen=True):
    """A text is empty where there is none. `patterns` are the texts with their values taken out.

    Only a model gives `results`. `settings` tells how the texts and their patterns were made.
    """

    name: str
    texts: list[str]
    patterns: list[str]
    settings: str
    results: list[Result] | None = None


def written_by(name: str, writer: Writer, cases: Sequence[Case], progress: Progress = silent) -> System:
    results, patterns = [], []
    for n, case in enumerate(cases):
        progress(f"Writing with {name}", n, len(cases))
        results.append(writer.write(case.data, case.id))
        plan = writer.plan(case.data) if results[-1].text else None
        sentences = plan.sentences if plan else ()
        patterns.append(" ".join(write_template(sentence.template.renamed()) for sentence in sentences))
    options = writer.options
    settings = f"method:{options.method}|variety:{options.variety:g}|seed:{options.seed}|patterns:templates"
    return System(name, [result.text or "" for result in results], patterns, settings, results)


def given(name: str, texts: list[str], cases: Sequence[Case], language: Language) -> System:
    patterns = [masked(text, case, language) for text, case in zip(texts, cases, strict=True)]
    return System(name, texts, patterns, "patterns:masked")


def masked(text: str, case: Case, language: Language) -> str:
    """The nearest that a bare text comes to its templates: lower case, with no value and no number."""
    for value in sorted({fact.value for fact in case.facts}, key=lambda value: (-len(value), value)):
        text = mention(value).sub(_MASK, text)
    tokens = TOKEN.findall(_NUMBER.sub(_MASK, text).lower())
    # An article that follows the sound of a value is no difference in wording.
    following = zip(tokens, [*tokens[1:], ""], strict=False)
    return " ".join(language.article(word, "0") if after == _MASK else word for word, after in following)


def mention(value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(value)}(?!\w)", re.IGNORECASE)
