"""German."""

from factloom.languages.base import Language, Pipeline
from factloom.languages.german_grammar import GRAMMAR
from factloom.languages.grammar import listed
from factloom.languages.splitting import Splitter


class German(Language):
    pipeline = Pipeline(
        "de_core_news_sm",
        "3.8.0",
        "pyhd8ed1ab_0",
        "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    )
    grammar = GRAMMAR
    splitter = Splitter(
        titles=listed("dr prof hr fr st nr ca bzw vgl ggf inkl zzgl evtl sog geb gest z.b d.h u.a"),
        abbreviations=listed(
            "inc co ltd jr str mio mrd tsd usw etc jh jan feb apr aug sep sept okt nov dez"
        ),
        openers=listed(
            "der die das den dem ein eine einer dieser diese dieses es er sie sein seine ihr ihre wir "
            "in im am an auf mit nach seit zu zum zur für dort dabei damit aber und auch außerdem"
        ),
        dotted_ordinals=True,
    )
