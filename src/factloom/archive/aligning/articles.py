"""Learn which names take a definite article, so that the slot can print it: "the Netherlands", but "Spain".

An article belongs to the sentence instead where the name only qualifies a noun: "the Kent coast".
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.languages import Language
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Kind
from factloom.proof.values.places import VALUE, NameContext, place_of
from factloom.spelling.formats import USUAL, Format
from factloom.spelling.names import first_word, head_word
from factloom.spelling.speller import Speller, group_of
from factloom.spelling.tables import ENTITIES, Article

_TAKES, _DROPS = 0.5, 0.3
_MIXED = 0.1
_LEAST = 2
# So many uses show that a field never goes without its article.
_MANY = 10


class _ArticleUse(Struct, frozen=True, gc=False):
    """`lead` is the word before the name and its article. A `titled` name follows "the" and that word."""

    field: str
    name: str
    place: NameContext
    article: str
    lead: str
    titled: bool


class Learned(Struct, frozen=True):
    fields: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    articles: tuple[Article, ...] = ()


def absorbs_articles(chosen: Sequence[Chosen]) -> bool:
    """Slots that were given with trees or with tag indices keep the bounds that their markup gave them."""
    examples = (example for example, _ in chosen if example.row.marks is not None)
    return not any(e.row.tree or any(fact.link is Link.INDEX for fact in e.facts) for e in examples)


def learn_articles(chosen: Sequence[Chosen], speller: Speller, language: Language) -> Learned:
    uses = list(_uses(chosen, speller, language)) if language.definite and absorbs_articles(chosen) else []
    uses = _without_terse_openings(uses)
    bare = {name for name, share in shares_of((u.name, u.article) for u in uses).items() if share < _TAKES}
    determiners = language.grammar.articles
    before_nouns = shares_of(
        (use.place.after, use.place.before in determiners)
        for use in uses
        if use.name in bare and use.place.after and use.place.after not in language.grammar.small_words
    )
    nouns = {word for word, share in before_nouns.items() if share >= _TAKES} | {VALUE, "-"}
    uses = [
        u for u in uses if u.place.after not in nouns and (u.article or u.place.before not in determiners)
    ]
    shares = shares_of((use.name, use.article) for use in uses)
    taking = {name for name, share in shares.items() if share > _TAKES}
    by_field = shares_of(
        (field, name in taking) for field, name in dict.fromkeys((u.field, u.name) for u in uses)
    )
    fields = [
        f for f, share in by_field.items() if _MIXED <= share <= 1 - _MIXED or (f == ENTITIES and share)
    ]
    fields += (f for f in by_field if f not in fields and _starts_tell(f, uses, language))
    uses = [use for use in uses if use.field in fields]
    if not uses:
        return Learned()
    return Learned(
        tuple(sorted(fields)),
        tuple(sorted(nouns)),
        tuple(sorted(_labels(uses, taking, language))),
        tuple(_records(uses, taking, language)),
    )


def _without_terse_openings(uses: list[_ArticleUse]) -> list[_ArticleUse]:
    """A name may open a line with no article, though its field has one everywhere else: "Coastal Open: …"."""
    inner = [use for use in uses if use.place.before.isalpha()]
    counts, shares = Counter(u.field for u in inner), shares_of((u.field, u.article) for u in inner)
    always = {field for field, share in shares.items() if share == 1 and counts[field] >= _MANY}
    return [use for use in uses if use.place.before.isalpha() or use.field not in always]


def _uses(chosen: Sequence[Chosen], speller: Speller, language: Language) -> Iterator[_ArticleUse]:
    """Only mentions that spell a name as a new text will: a shortened one may take another article."""
    usual = Format(table=USUAL)
    for example, matches in chosen:
        for match in matches:
            fact = example.facts[match.fills[0]]
            common = fact.value.islower() or not any(map(str.isalpha, fact.value))
            if match.kind not in (Kind.EXACT, Kind.LOOSE) or (common and group_of(fact) != ENTITIES):
                continue
            name = (speller.write(fact, usual) or "").casefold()
            written = example.text[match.start : match.end]
            alike = len(written.split()) == len(name.split()) or written.isupper()
            if alike and name.partition(" ")[0] not in language.grammar.articles:
                place = place_of(example, match, matches)
                article = place.before if place.before in language.definite else ""
                lead = place_of(example, replace(match, start=place.start), matches) if article else place
                earlier = example.text[: match.start].rsplit(maxsplit=2)[-2:-1]
                titled = not article and "".join(earlier).lower() in language.definite
                yield _ArticleUse(group_of(fact), name, place, article, lead.before, titled)


def shares_of(pairs: Iterable[tuple[str, object]], least: int = 1) -> dict[str, float]:
    """For each key that is seen often enough, the share of its pairs that are true."""
    seen: Counter[str] = Counter()
    true: Counter[str] = Counter()
    for key, value in pairs:
        seen[key] += 1
        true[key] += bool(value)
    return {key: true[key] / count for key, count in seen.items() if count >= least}


def _labels(uses: Sequence[_ArticleUse], taking: set[str], language: Language) -> Iterator[str]:
    """The words after which even a name that takes an article has none: "the ship Victory"."""
    shares = shares_of(((use.lead, use.article) for use in uses if use.name in taking), _LEAST)
    titles = shares_of(((use.lead, not use.titled) for use in uses), _LEAST)
    shares |= {word: share for word, share in titles.items() if not share and word.isalpha()}
    plain = language.grammar.small_words
    yield from (word for word, share in shares.items() if share < _DROPS and word and word not in plain)


def _records(uses: Sequence[_ArticleUse], taking: set[str], language: Language) -> Iterator[Article]:
    seen: dict[str, Counter[str]] = {}
    for use in uses:
        seen.setdefault(use.name, Counter())[use.article] += 1
    own = {name: tuple(sorted(filter(None, seen[name]))) if name in taking else () for name in sorted(seen)}
    heads = shares_of(((head_word(name, language), name in taking) for name in own), _LEAST)
    # The article of an unknown name can be told from its head only where there is just one.
    usual = {h for h, share in heads.items() if h and share > _TAKES and len(language.definite) == 1}
    yield from (Article(head, language.definite, head=True) for head in sorted(usual))
    by_first = dict(_by_first_word(own, language)) if len(language.definite) > 1 else {}
    yield from (Article(first, articles, head=True) for first, articles in by_first.items())
    for name, articles in own.items():
        shared = by_first.get(first_word(name))
        if not articles if shared else articles or head_word(name, language) in usual:
            yield Article(name, articles)


def _starts_tell(field: str, uses: Sequence[_ArticleUse], language: Language) -> bool:
    """Whether a field's names differ in their articles, and most have theirs from their first word."""
    own: dict[str, tuple[str, ...]] = {}
    for use in (use for use in uses if use.field == field and use.article):
        own[use.name] = (*own.get(use.name, ()), use.article)
    by_first = dict(_by_first_word(own, language))
    return len({*by_first.values()}) > 1 and 2 * sum(first_word(name) in by_first for name in own) > len(own)


def _by_first_word(
    own: Mapping[str, tuple[str, ...]], language: Language
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Where articles show gender, names that start alike may share them: "der Gasthof …", "im Gasthof …"."""
    genders = [set(forms.split()) for forms in language.declension.articles.genders]
    for first, share in shares_of(((first_word(name), own[name]) for name in own), _LEAST).items():
        articles = {article for name in own if first_word(name) == first for article in own[name]}
        if first and share > _TAKES and (len(articles) == 1 or any(articles <= forms for forms in genders)):
            yield first, tuple(sorted(articles))
