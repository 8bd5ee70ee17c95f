"""English word classes, and the labels of spaCy's English parser."""

from factloom.languages.grammar import Grammar, listed

_ARTICLES = listed("a an the this")
_PREPOSITIONS = listed(
    "about across along among around as at between by during for from in inside into of on onto per "
    "through throughout to towards under until upon via with within"
)
_CONJUNCTIONS = listed("and or &")

GRAMMAR = Grammar(
    function_words=_ARTICLES
    | _PREPOSITIONS
    | _CONJUNCTIONS
    | listed(
        "am are be been being is was were has have had having do does did can will it its it's it’s they "
        "their they're them there there's here that that's which who whom whose where when while you "
        "you'll your we our us 's ’s s then also too well out up any"
    ),
    articles=_ARTICLES,
    prepositions=_PREPOSITIONS,
    conjunctions=_CONJUNCTIONS,
    pairing=listed("between both either neither"),
    negations=listed(
        "not no non never nor neither without cannot isn't aren't wasn't weren't doesn't don't didn't "
        "hasn't haven't won't can't isn’t aren’t doesn’t don’t lack lacks lacking"
    ),
    contrasts=listed(
        "but however although though yet despite whereas nevertheless nonetheless unfortunately sadly "
        "because therefore thus hence so only even still instead"
    ),
    additions=listed("also too additionally furthermore moreover"),
    backward=listed("another other both these those such latter same again either"),
    opinions=listed(
        "amazing awesome awful bad beautiful best better brilliant charming cosy cozy decent delicious "
        "delightful excellent exceptional fabulous famous fantastic favourite favorite fine finest fun "
        "good gorgeous great horrible ideal impressive incredible lovely mediocre nice outstanding perfect "
        "pleasant poor popular renowned stunning superb tasty terrible terrific unique wonderful worst "
        "very really quite extremely pretty fairly"
    ),
    gendered=listed(
        "he him his himself he's she her hers herself she's mr mrs ms miss sir madam man woman male female"
    ),
    number_words=listed(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred "
        "thousand dozen half quarter first second third fourth fifth sixth seventh eighth ninth tenth"
    ),
    pronouns=listed("it he she"),
    plural_pronouns=listed("they"),
    possessives=listed("its his her their"),
    relatives=listed("who whom whose which that where when"),
    plural_verbs=listed("are were have do"),
    plural_possessives=listed("their they're they’re"),
    copula="be",
    stand_in="Harrison",
    subject_roles=listed("nsubj nsubjpass csubj expl"),
    complement_roles=listed("attr acomp dobj pobj pcomp oprd xcomp ccomp dative agent prt"),
    clause_roles=listed("relcl acl advcl parataxis appos"),
    apposition_roles=listed("appos"),
    reported_roles=listed("ccomp"),
    introducer_roles=listed("mark cc"),
    conjunct_roles=listed("conj"),
    coordinator_roles=listed("cc"),
)
