"""What learning tells of itself when it is done."""

from collections import Counter

from factloom.core.facts import NAME
from factloom.learning.steps import Prose
from factloom.model.records import Audit, Field, Profile, Summary

_FEW_TEXTS = 30


def summarise(
    profile: Profile, prose: Prose, templates: int, fields: list[Field], audit: Audit | None
) -> Summary:
    reasons: Counter[str] = Counter()
    for held in prose.vetted.held:
        reasons[held.reason] += held.count
    sentences = sum(map(len, prose.whole.usable))
    warnings = list(profile.notices)
    if profile.texts < _FEW_TEXTS:
        warnings.append(
            f"An archive of fewer than {_FEW_TEXTS} texts shows little of what its wording depends on."
        )
    if sum(map(len, prose.whole.clean)) < 0.2 * sentences:
        warnings.append(
            "Most of what these texts say is not in their rows, so they teach little: new texts will be "
            "short, and may leave facts out. Run `factloom gaps` before relying on this model."
        )
    fields = [field for field in fields if field.name != NAME]
    return Summary(
        profile.texts,
        sentences,
        templates,
        dict(reasons.most_common()),
        context=tuple(field.name for field in fields if field.role == "context"),
        unsayable=tuple(field.name for field in fields if field.role == "usual" and not field.sayable),
        warnings=tuple(warnings),
        audit=audit,
    )
