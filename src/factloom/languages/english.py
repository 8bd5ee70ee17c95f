"""English."""

from factloom.languages.base import Language, Pipeline
from factloom.languages.english_grammar import GRAMMAR
from factloom.languages.english_sounds import starts_with_vowel
from factloom.languages.grammar import listed
from factloom.languages.splitting import Splitter


class English(Language):
    pipeline = Pipeline(
        "en_core_web_sm",
        "3.8.0",
        "pyhd8ed1ab_0",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    )
    grammar = GRAMMAR
    splitter = Splitter(
        titles=listed(
            "mr mrs ms messrs dr prof st mt ft gen col capt lt sgt maj adm rev hon gov sen rep pres vs v "
            "approx ca cf e.g i.e"
        ),
        abbreviations=listed(
            "inc corp co ltd plc bros jr sr esq ave blvd rd dept univ est etc nos vol fig "
            "jan feb apr jun jul aug sep sept oct nov dec"
        ),
        openers=listed(
            "a an the this that these those it its it's he she his her they their there we our you your "
            "in on at for from with by as after before since during but and however although though also "
            "if when while both mr. mrs. ms. dr."
        ),
    )

    def article(self, written: str, following: str) -> str:
        if written not in ("a", "an", "A", "An", "AN") or not following.strip():
            return written
        return written[0] + ("N" if written == "AN" else "n") * starts_with_vowel(following)
