"""English."""

from factloom.languages.base import Language, Pipeline
from factloom.languages.english_grammar import GRAMMAR


class English(Language):
    pipeline = Pipeline(
        "en_core_web_sm",
        "3.8.0",
        "pyhd8ed1ab_0",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    )
    grammar = GRAMMAR
