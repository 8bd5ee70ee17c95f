"""German word classes, and the labels of spaCy's German parser."""

from factloom.languages.grammar import Grammar, listed

_ARTICLES = listed("der die das den dem des ein eine einen einem einer eines dieser diese dieses diesem")
_PREPOSITIONS = listed(
    "als am an auf aus bei beim bis durch für im in ins mit nach seit um unter vom von zu zum zur zwischen"
)
_CONJUNCTIONS = listed("und oder sowie &")

GRAMMAR = Grammar(
    function_words=_ARTICLES
    | _PREPOSITIONS
    | _CONJUNCTIONS
    | listed(
        "ist sind war waren sein wird werden wurde wurden worden hat haben hatte hatten kann können es "
        "sich man wo dort dessen deren welche welcher welches dass auch dann wir"
    ),
    articles=_ARTICLES,
    prepositions=_PREPOSITIONS,
    conjunctions=_CONJUNCTIONS,
    negations=listed("nicht kein keine keinen keinem keiner nie ohne weder"),
    contrasts=listed("aber jedoch obwohl trotz trotzdem dennoch doch leider weil deshalb daher nur sondern"),
    additions=listed("auch außerdem zudem ebenfalls"),
    backward=listed("andere anderer anderes anderen weitere weiterer weiteres beide beiden wieder"),
    opinions=listed(
        "ausgezeichnet beliebt beliebte beliebtes berühmt berühmte beste besten gemütlich gemütliche gut "
        "gute guter gutes großartig großartige hervorragend hervorragende lecker leckere schlecht schön "
        "schöne toll tolle wunderbar sehr"
    ),
    gendered=listed("er ihn ihm seine seinen seinem seiner sie ihr ihre ihren ihrem ihrer herr frau"),
    number_words=listed(
        "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig hundert "
        "tausend erste ersten zweite zweiten dritte dritten"
    ),
    pronouns=listed("es er sie"),
    possessives=listed("seine seinen seinem seiner ihr ihre ihren ihrem ihrer"),
    plural_verbs=listed("sind waren haben werden wurden"),
    pairing=listed("zwischen sowohl entweder weder"),
    capitalises_nouns=True,
    copula="sein",
    stand_in="Hartmann",
    subject_roles=listed("sb ep"),
    complement_roles=listed("oa oc pd nk da og op svp cj pm"),
    clause_roles=listed("rc app par"),
    apposition_roles=listed("app"),
    conjunct_roles=listed("cj cd"),
    coordinator_roles=listed("cd"),
)
