"""German."""

from factloom.languages.base import Language, Pipeline
from factloom.languages.german_grammar import GRAMMAR


class German(Language):
    pipeline = Pipeline(
        "de_core_news_sm",
        "3.8.0",
        "pyhd8ed1ab_0",
        "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    )
    grammar = GRAMMAR
