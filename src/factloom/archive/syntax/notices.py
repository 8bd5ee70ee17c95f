"""What `learn` has to say of an archive's language: that it seems to be another, or has no parser."""

from collections.abc import Sequence

from factloom.archive.syntax.fetching import NoParserError
from factloom.archive.syntax.parser import require_parser
from factloom.languages import Language
from factloom.languages.recognition import likelier_language
from factloom.proof.sentences import Document


def prepare_parser(
    documents: Sequence[Document], language: Language, offline: bool
) -> tuple[bool, list[str]]:
    """Whether there is a parser, which is fetched if need be; and the warnings."""
    warnings = []
    terms = (term for document in documents for sentence in document for term in sentence.template.terms)
    if other := likelier_language(filter(str.isalpha, terms), language):
        warnings.append(
            f"These texts read as {other.name}, but were learned as {language.name}, so their grammar and "
            f"their negations are misread. Learn again with --language {other.code}."
        )
    if not language.grammar.negations:
        warnings.append(
            f"factloom has no word lists for '{language.code}', so it cannot tell a negation, a pronoun or "
            "an article from other words. Read what it writes with more care."
        )
    try:
        require_parser(language, offline=offline)
    except NoParserError as reason:
        lack = (
            f"A parser for '{language.code}' could not be loaded ({reason}), so phrases were cut at slots "
            "and punctuation, and they recombine less freely."
        )
        return False, [*warnings, lack]
    return True, warnings
