"""A language's closed word classes, all in lower case, and what its parser's labels mean."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

Words = frozenset[str]
# A word of no more letters than these may be another word with one more by chance.
_SHORT = 3


def listed(text: str) -> Words:
    return frozenset(text.split())


class Grammar(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    # Words that claim nothing of their own. A language's file need not repeat its articles, prepositions
    # and conjunctions here.
    function_words: Words = frozenset()
    # Phrases that do the work of one of those, whatever their words mean apart: "as well as".
    function_phrases: tuple[str, ...] = ()
    # Small words that do claim something: "under", "will", "only". None of them is a function word.
    loaded: Words = frozenset()
    # The lemmas of words that join a thing to a value and tell nothing else, however rare: "offer", "venue".
    neutral: Words = frozenset()
    # Other words for a part of a field's name: "hosts", for `home_goals`.
    synonyms: dict[str, str] = {}
    # Verbs that add to the copula only that the same was true before, and the copula for each: "remains".
    lasting: dict[str, str] = {}
    # Words that end a saying, and add only that nothing else holds: "Standing only".
    excluding: Words = frozenset()
    # Words that only tell that a thing is there, allowed or needed: "included".
    answering: Words = frozenset()
    # Words that give a count of two by themselves: "twice".
    twice: Words = frozenset()
    # Words that stand before a rounded figure, alone or together: "just over".
    hedges: Words = frozenset()
    # Words that tell which way a figure went, but never how far: "rose", and not "soared".
    directions: Words = frozenset()
    # Words that tell how a figure is measured, and claim nothing else: "a year ago", "on average".
    measures: Words = frozenset()
    # Words for a time gone by. Each names a field that has any of them in its name: "last", for `prev_rate`.
    earlier: Words = frozenset()
    # Hedges that are true of the exact figure too, and so can go.
    roughly: Words = frozenset()
    # Adverbs without which a statement is as true, and as whole: "now", "already".
    idle: Words = frozenset()
    # Words that greet or thank the reader, and tell nothing: "dear".
    courtesies: Words = frozenset()
    # Words that make their sentence advice: "should".
    advising: Words = frozenset()
    # Words that draw a conclusion from the start of their sentence: "so".
    concluding: Words = frozenset()
    # Words that bring in a cause: "amid".
    causal: Words = frozenset()
    # What stands before a lower limit, and before an upper one.
    floors: tuple[str, ...] = ()
    ceilings: tuple[str, ...] = ()
    # Words that make a unit of length one of area or volume: "square".
    dimensions: Words = frozenset()
    # Units of distance.
    lengths: Words = frozenset()
    # How a superlative ends. It takes any ordinal but the first: "the 2nd largest".
    superlatives: Words = frozenset()
    # Words for a rise or a lead, of any degree; for a fall or a defeat; and for neither.
    rises: Words = frozenset()
    falls: Words = frozenset()
    levels: Words = frozenset()
    # Those of them whose subject may be an owner, and not what changes: "investors lost 5%".
    takings: Words = frozenset()
    # Verbs with which "up" and "down" tell a direction, by their lemmas.
    moving: Words = frozenset()
    # The prepositions that follow a word for a rise: before the earlier figure, and before the figure itself.
    level_since: Words = frozenset()
    level_at: Words = frozenset()
    # Words of direction, each with those that take its place where the two figures are equal.
    ties: dict[str, str] = {}
    # What brings in the figure that a rise or a fall ends at: "to".
    arriving: Words = frozenset()
    # Words that liken one figure to another; and those for a large figure, and for a small one.
    sameness: Words = frozenset()
    great: Words = frozenset()
    slight: Words = frozenset()
    # Words that open a sentence by pointing at the last: "this".
    pointing: Words = frozenset()
    # What stands between a part and its whole: "of".
    partitives: Words = frozenset()
    # What brings in the doer of a passive: "by".
    agents: Words = frozenset()
    articles: Words = frozenset()
    # The singular articles of each gender, with those that have taken in a preposition: "im", "del".
    masculine: Words = frozenset()
    feminine: Words = frozenset()
    neuter: Words = frozenset()
    # Those that are masculine only in a subject, and so never after a preposition.
    nominative: Words = frozenset()
    prepositions: Words = frozenset()
    # The prepositions that only add something to what was said: "with".
    accompanying: Words = frozenset()
    # Loaded words that place a figure in time or space, and do not judge or blur it: "after", "since".
    relating: Words = frozenset()
    conjunctions: Words = frozenset()
    # Those of them that offer a choice, or put the same thing another way: "or".
    alternatives: Words = frozenset()
    # Words that promise a conjunction: "between".
    pairing: Words = frozenset()
    # Verbs that tell of no change, which any yes or no of the row may be the ground for.
    keeping: Words = frozenset()
    negations: Words = frozenset()
    # What turns a word into its opposite: "un".
    denying_prefixes: Words = frozenset()
    # "but" needs a contrast as its ground, and "also" something said before.
    contrasts: Words = frozenset()
    additions: Words = frozenset()
    # Pronouns for a count of none.
    nobody: Words = frozenset()
    # Words that lean on an earlier statement which a new text may lack.
    backward: Words = frozenset()
    # Words that take their sense from the words just before: "of them", "there".
    leaning: Words = frozenset()
    # Words that give a statement as somebody's word, and not as known: "allegedly".
    reporting: Words = frozenset()
    # Praise and blame, given or reported, which no row supports unless the archive ties them to a value.
    opinions: Words = frozenset()
    gendered: Words = frozenset()
    number_words: Words = frozenset()
    # Subject pronouns that can stand for one thing named before, and those that agree as plurals.
    pronouns: Words = frozenset()
    plural_pronouns: Words = frozenset()
    # Words beside which a pronoun stands for nothing, and has no gender: "il faut".
    impersonal: Words = frozenset()
    possessives: Words = frozenset()
    plural_possessives: Words = frozenset()
    # The possessives of the writer and the reader: "our".
    addressing: Words = frozenset()
    # Words that open a relative clause, and verbs that agree only with a plural.
    relatives: Words = frozenset()
    plural_verbs: Words = frozenset()
    # The articles that only a singular takes.
    singulars: Words = frozenset()
    capitalises_nouns: bool = False
    # Whether a finite verb makes a clause with no subject: "Tiene tres salas."
    drops_subject: bool = False
    # A plain name that the parser reads in place of a long or odd one.
    stand_in: str = ""
    # The lemma of the verb that says what a thing is.
    copula: str = ""
    # Its singular and its plural in the third person.
    present_copulas: Words = frozenset()
    past_copulas: Words = frozenset()

    # The parser's labels: subjects; other parts that their head cannot do without; clauses that
    # hang on a word; appositions; reported clauses; words that introduce a clause; and coordination.
    subject_roles: Words = frozenset()
    helper_roles: Words = frozenset()
    passive_roles: Words = frozenset()
    particle_roles: Words = frozenset()
    object_roles: Words = frozenset()
    complement_roles: Words = frozenset()
    clause_roles: Words = frozenset()
    apposition_roles: Words = frozenset()
    reported_roles: Words = frozenset()
    introducer_roles: Words = frozenset()
    conjunct_roles: Words = frozenset()
    coordinator_roles: Words = frozenset()
    # And those of the last words in "is a pub", "rated it good", "near the river" and "was hit by".
    predicate_roles: Words = frozenset()
    verdict_roles: Words = frozenset()
    governed_roles: Words = frozenset()
    doer_roles: Words = frozenset()

    @cached_property
    def determiners(self) -> Words:
        return self.articles | self.possessives | self.addressing

    @cached_property
    def small_words(self) -> Words:
        """The words that are no noun or name, whether they claim something or not."""
        return self.function_words | self.loaded

    def is_neutral(self, word: str) -> bool:
        """For use before there are lemmas. One more letter makes "weighs" or "rated", but two "firmed"."""
        return word in self.neutral or (word[:-1] in self.neutral and len(word) > _SHORT)

    @cached_property
    def understood(self) -> Words:
        """The words whose sense is known here, so that what they claim has been tested."""
        graded = self.rises | self.falls | self.levels | self.sameness | self.great | self.slight
        small = self.small_words | self.measures | self.earlier | self.idle | self.additions | self.negations
        return graded | small | self.courtesies | self.advising | self.reporting | self.number_words

    @cached_property
    def referring(self) -> Words:
        """The pronouns and possessives with which a sentence may open."""
        return self.pronouns | self.plural_pronouns | self.possessives

    def leans(self, terms: Sequence[str]) -> bool:
        """Whether these words point back: "there", but not "there is"; "each" as a subject; "that year"."""
        verbs = self.present_copulas | self.past_copulas | self.loaded
        for before, word, after in zip(("", *terms), terms, (*terms[1:], ""), strict=False):
            if word in self.measures:
                leans = word in self.leaning and not before
            elif word in self.leaning:
                leans = after not in verbs or before in self.prepositions
            else:
                leans = word in self.backward or (
                    word in self.pointing and not before and after in self.measures
                )
            if leans:
                return True
        return self.points(terms)

    def points(self, terms: Sequence[str]) -> bool:
        """Whether they open with a "that" which is the subject by itself: "That was", "This will"."""
        verbs = self.present_copulas | self.past_copulas | self.loaded
        return not (self.pointing.isdisjoint(terms[:1]) or verbs.isdisjoint(terms[1:2]))

    def in_function_phrases(self, terms: Sequence[str]) -> set[int]:
        phrases = [tuple(phrase.split()) for phrase in self.function_phrases]
        return {
            n
            for phrase in phrases
            if phrase[-1] in terms
            for at in range(len(terms))
            if tuple(terms[at : at + len(phrase)]) == phrase
            for n in range(at, at + len(phrase))
        }

    def is_impersonal(self, terms: Sequence[str], at: int) -> bool:
        if terms[at] not in self.pronouns:
            return False
        denied = not self.negations.isdisjoint(terms[at + 1 : at + 2])
        return not self.impersonal.isdisjoint(terms[max(at - 1, 0) : at + 2 + denied])
