"""German."""

from functools import cached_property

from factloom.languages.base import Language, Pipeline
from factloom.languages.calendar import Calendar
from factloom.languages.german_grammar import GRAMMAR
from factloom.languages.grammar import listed
from factloom.languages.numerals import Marks, Numerals, family
from factloom.languages.splitting import Splitter

_SMALL = (
    "null ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn "
    "sechzehn siebzehn achtzehn neunzehn"
)
_TENS = "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig"
_MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
_PRESS_MONTHS = "Jan. Feb. März Apr. Mai Juni Juli Aug. Sept. Okt. Nov. Dez."
_DAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag"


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
        abbreviations=listed("inc co ltd jr str mio mrd tsd usw etc jh jan feb apr aug sep sept okt nov dez"),
        openers=listed(
            "der die das den dem ein eine einer dieser diese dieses es er sie sein seine ihr ihre wir "
            "in im am an auf mit nach seit zu zum zur für dort dabei damit aber und auch außerdem"
        ),
        dotted_ordinals=True,
    )
    calendar = Calendar(
        tuple(_MONTHS.split()),
        tuple(month[:3] for month in _MONTHS.split()),
        tuple(_PRESS_MONTHS.split()),
        tuple(_DAYS.split()),
        tuple(day[:2] for day in _DAYS.split()),
        links=("dem", "den"),
        on_day="am",
        in_month="im",
        in_year="im Jahr",
    )
    conjunction = "und"
    definite = ("der", "die", "das", "den", "dem", "des")
    firm_endings = listed("ag gmbh kg se ohg inc ltd")
    name_endings = listed("jr sr jun sen")
    adjective_endings = ("isch", "ische", "ischen", "ischer", "isches", "ischem", "aner", "ese", "esen")

    @cached_property
    def numerals(self) -> Numerals:
        words = _SMALL.split()
        words += [unit + ten for ten in _TENS.split() for unit in ("", *(f"{w}und" for w in words[1:10]))]
        # One, like the ordinals, agrees with its noun, so it stays a figure.
        words[1] = ""
        swiss = self.code.upper().endswith(("CH", "LI"))
        return Numerals(
            marks=Marks(".", "’") if swiss else Marks(",", "."),
            cardinals=tuple(words),
            scales=(
                family("", " Millionen/ Million", " Milliarden/ Milliarde", " Billionen/ Billion"),
                family(" Tsd.", " Mio.", " Mrd.", " Bio."),
                family(" Tsd", " Mio", " Mrd", " Bio"),
            ),
        )
