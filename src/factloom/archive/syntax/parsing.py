"""Dependency parses of templates, with one node for each token: a slot is a single word.

Each distinct template is parsed once. The parser reads a plain stand-in where a value would mislead
it: "The Twenty Two" is a name, and "3 out of 5" does the work of "high".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from factloom.archive.syntax.analogy import missed_verbs
from factloom.archive.syntax.compounds import DOT, HYPHEN, find_compounds, joined, parted
from factloom.archive.syntax.parser import load_parser
from factloom.archive.syntax.parses import Parse, is_clause, repaired
from factloom.core.caching import shared
from factloom.core.errors import InputError
from factloom.core.facts import NAME
from factloom.core.progress import Progress
from factloom.core.templates import Slot, term
from factloom.languages import Grammar, Language, language_for
from factloom.proof.sentences import Node, Sentence
from factloom.spelling.formats import format_of
from factloom.workers.mapper import Mapper

Reading = tuple[str, ...]
# The parser's features of a word.
_Word = tuple[int, ...]

_BATCH = 1024
# So many sentences keep the network's arrays in the processor's cache: a fifth quicker than spaCy's 256.
_AT_ONCE = 32
_RULES = ("attribute_ruler", "lemmatizer")
_FEATURES: list[int | str] = ["ORTH", "TAG", "DEP", "POS", "LEMMA", "MORPH"]
_AGREEING = ("Case=", "Gender=", "Number=", "Person=", "Tense=")
_FEW_VALUES = 12
_LONGEST = 150
_SAMPLE, _OPINIONS = 300, 3
# An archive has its sentences parsed if this share of those with a fact are clauses. The rest stay whole.
_CLAUSES = 0.35


def parse_documents(
    documents: list[list[Sentence]], language: Language, offline: bool, mapper: Mapper, progress: Progress
) -> list[list[Sentence]]:
    sentences = [sentence for document in documents for sentence in document]
    stand_ins = _stand_ins(sentences)
    uses: dict[tuple[str, ...], list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        if len(sentence.spans) <= _LONGEST:
            uses[sentence.template.terms].append(sentence)
    # An odd value can mislead the parser, so wording that recurs is read with the values of several texts.
    readings = {
        terms: [_reading(one, stand_ins, language) for one in own[: _OPINIONS if own[_OPINIONS:] else 1]]
        for terms, own in uses.items()
    }
    grammar = language.grammar

    def parsed(readings: Mapping[Reading, list[Reading]]) -> dict[Reading, Parse]:
        todo = list(dict.fromkeys(reading for own in readings.values() for reading in own))
        batches = [todo[at : at + _BATCH] for at in range(0, len(todo), _BATCH)]
        found: list[Parse] = []
        for batch in mapper(partial(parse_batch, language.code, offline=offline), batches):
            found += batch
            progress("Parsing", len(found), len(todo))
        read = dict(zip(todo, found, strict=True))
        return {
            terms: repaired(_agreed([read[one] for one in own], grammar), terms, grammar)
            for terms, own in readings.items()
        }

    parses = parsed(readings)
    missed = missed_verbs(parses, grammar)
    again = {
        terms: [(*r[:at], verb, *r[at + 1 :]) for r in readings[terms]]
        for terms, (at, verb) in missed.items()
    }
    for terms, parse in parsed(again).items():
        if parse[at := missed[terms][0]].finite or (not at and parse[at].kind == "VERB"):
            parses[terms] = (*parse[:at], replace(parse[at], lemma=terms[at]), *parse[at + 1 :])
    return [[replace(s, syntax=parses.get(s.template.terms)) for s in document] for document in documents]


def _agreed(parses: list[Parse], grammar: Grammar) -> Parse:
    """A clause, if any is; and the one whose arcs most of the others have too."""
    arcs = Counter((n, node.head, node.role) for parse in parses for n, node in enumerate(parse))
    return max(
        parses,
        key=lambda p: (is_clause(p, grammar), sum(arcs[n, node.head, node.role] for n, node in enumerate(p))),
    )


def parse_clauses(
    documents: list[list[Sentence]], language: Language, offline: bool, mapper: Mapper, progress: Progress
) -> list[list[Sentence]]:
    """Among fragments, a sentence keeps its parse only if it has the small words of a clause, and is one."""
    grammar = language.grammar
    signs = (
        grammar.function_words - grammar.prepositions - grammar.conjunctions - grammar.articles
    ) | grammar.pointing

    def is_likely(terms: tuple[str, ...]) -> bool:
        return terms[0] in grammar.articles or not signs.isdisjoint(terms)

    likely = [[s for s in document if is_likely(s.template.terms)] for document in documents]
    parsed = (
        s for document in parse_documents(likely, language, offline, mapper, progress) for s in document
    )
    parses = {s.template.terms: s.syntax for s in parsed if s.syntax and is_clause(s.syntax, grammar)}
    return [[replace(s, syntax=parses.get(s.template.terms)) for s in document] for document in documents]


def written_in_fragments(documents: list[list[Sentence]], language: Language) -> bool:
    """Whether few sentences have a subject and verb, as forecasts do. Their parses would be noise."""
    sentences = [s for document in documents for s in document if len(s.spans) <= _LONGEST]
    sentences = [
        s for s in sentences if s.template.says and s.block not in ("bullet", "heading")
    ] or sentences
    sample = sentences[:: max(1, len(sentences) // _SAMPLE)]
    stand_ins = _stand_ins(sample)
    parses = parse_batch(language.code, [_reading(sentence, stand_ins, language) for sentence in sample])
    return sum(is_clause(parse, language.grammar) for parse in parses) < _CLAUSES * len(parses)


def parse_batch(code: str, readings: Sequence[Reading], offline: bool = True) -> list[Parse]:
    """Runs on workers too, each of which finds its own copy of the parser."""
    from spacy.tokens import Doc
    from threadpoolctl import threadpool_limits

    parser = load_parser(language_for(code), offline=offline)
    if not readings:
        return []
    if parser is None:
        raise InputError("a worker could not load the parser", fix="Install the spaCy model on every worker.")
    whole = cache(lambda text: len(parser.tokenizer(text)) == 1)
    compounds = [list(find_compounds(reading, whole)) for reading in readings]
    readings = [joined(reading, own) for reading, own in zip(readings, compounds, strict=True)]
    texts = {text for reading in readings for text in reading}
    split = {text: [token.text for token in parser.tokenizer(text)] for text in texts}
    docs = []
    for reading in readings:
        pieces = [piece for text in reading for piece in split[text]]
        docs.append(Doc(parser.vocab, pieces, sent_starts=[n == 0 for n in range(len(pieces))]))
    # Where kinds and lemmas follow from tags by rule, the rules need to see each word only once.
    rules = [] if "morphologizer" in parser.pipe_names else [n for n in parser.pipe_names if n in _RULES]
    # Sums over several threads differ in their last bits, and so might a parse.
    with threadpool_limits(1):
        docs = list(parser.pipe(docs, batch_size=_AT_ONCE, disable=["ner", *rules]))
    words = [list(map(tuple, doc.to_array(_FEATURES).tolist())) for doc in docs]
    described = _described(parser, list(dict.fromkeys(word for own in words for word in own)), rules)
    parses = []
    for reading, doc, own, parts in zip(readings, docs, words, compounds, strict=True):
        tops = _collapsed(doc, [len(split[text]) for text in reading])
        found = parted([_merged(described, own, *top) for top in tops], parts)
        parses.append(tuple(map(shared, found)))
    return parses


def _described(parser: Any, words: list[_Word], rules: list[str]) -> dict[_Word, Node]:
    from spacy.tokens import Doc

    texts, tags, roles, kinds, lemmas, forms = (
        [parser.vocab.strings[n] for n in each] for each in zip(*words, strict=True)
    )
    doc = Doc(
        parser.vocab,
        texts,
        tags=tags,
        deps=roles,
        heads=list(range(len(words))),
        pos=kinds,
        lemmas=lemmas,
        morphs=forms,
    )
    for name in rules:
        doc = parser.get_pipe(name)(doc)
    return {word: _node(role, token) for word, role, token in zip(words, roles, doc, strict=True)}


def _node(role: str, token: Any) -> Node:
    form = "|".join(feature for feature in sorted(token.morph) if feature.startswith(_AGREEING))
    lemma = (token.lemma_ or token.text).lower()
    return Node(0, role, token.pos_, token.tag_, lemma, "VerbForm=Fin" in token.morph, form)


def _merged(nodes: Mapping[_Word, Node], words: Sequence[_Word], top: int, head: int, last: int) -> Node:
    """The subject of "we're hiring" has the finite verb in it."""
    node = nodes[words[top]]
    return replace(node, head=head, finite=node.finite or (node.kind == "PRON" and nodes[words[last]].finite))


def _collapsed(doc: Any, sizes: list[int]) -> Iterator[tuple[int, int, int]]:
    """For each token: the highest of the parser's words in it (so no cycle can form), its head token, and
    its last word."""
    owner = [n for n, size in enumerate(sizes) for _ in range(size)]
    heads = [n + step for n, step in enumerate(doc.to_array("HEAD").astype("int64").tolist())]
    root = owner[next(n for n, head in enumerate(heads) if head == n)]
    at = 0
    for size in sizes:
        n = at if size == 1 else min(range(at, at + size), key=lambda n: sum(1 for _ in doc[n].ancestors))
        at += size
        yield n, root if heads[n] == n else owner[heads[n]], at - 1


def _stand_ins(sentences: list[Sentence]) -> dict[str, str]:
    """For each field with few values, the commonest that is a single word."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for n, slot in sentence.template.slots():
            if not slot.derive and not slot.entities:
                seen[slot.field][sentence.example.facts[sentence.fills[n][0]].value] += 1
    found = {}
    for field, values in seen.items():
        if len(values) <= min(_FEW_VALUES, values.total() / 5):
            single = [value for value, _ in values.most_common() if value.isalpha()]
            if single and values[single[0]] >= 0.05 * values.total():
                found[field] = single[0]
    return found


def _reading(sentence: Sentence, stand_ins: dict[str, str], language: Language) -> Reading:
    reading: list[str] = []
    for n, token in enumerate(sentence.template.tokens):
        text = " ".join(sentence.written(n, n + 1).split()) or term(token)
        # A name with a case ending tells the parser more than a stand-in would.
        if isinstance(token, Slot) and (token.refers or not format_of(token).declined):
            pieces = text.split()
            named = len(pieces) > 1 and pieces[-1][0].isupper() and any(p[0].isupper() for p in pieces[:-1])
            if token.field in stand_ins and not token.derive:
                # The words around a value may agree with its gender.
                text = text if language.grammar.feminine and text.isalpha() else stand_ins[token.field]
            elif named or token.field == NAME or token.refers:
                text = language.grammar.stand_in or text
        following = sentence.template.tokens[n + 1 : n + 2]
        binds = text == "-" and token.glued and any(other.glued for other in following)
        ranks = text == "." and token.glued and bool(following) and "".join(reading[-1:]).isdecimal()
        reading.append(HYPHEN if binds else DOT if ranks and language.splitter.dotted_ordinals else text)
    return tuple(reading)


def finite_verbs(documents: Sequence[Sequence[Sentence]]) -> tuple[str, ...]:
    """The terms that are finite verbs, and not ten times as often no verb: "has", but not "prices"."""
    lead: Counter[str] = Counter()
    for sentence in (sentence for document in documents for sentence in document):
        for word, node in zip(sentence.template.terms, sentence.syntax or (), strict=False):
            lead[word] += 9 if node.finite else -(node.kind != "VERB")
    return tuple(sorted(word for word, votes in lead.items() if votes > 0))
