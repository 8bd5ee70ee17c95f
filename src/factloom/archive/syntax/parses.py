"""Walk, judge and mend the dependency parse of a sentence."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from factloom.core.caching import shared
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.proof.sentences import Node, Sentence

Parse = tuple[Node, ...]

# In Universal Dependencies, an object and an auxiliary.
_UNDER_A_VERB = frozenset(("obj", "aux"))
# In the Penn Treebank, a present tense that is not the third person singular.
_PLAIN_PRESENT, _THIRD_PERSON = "VBP", "VBZ"


def root_of(parse: Parse) -> int:
    return next(n for n, node in enumerate(parse) if node.head == n)


def main_verb(sentence: Sentence) -> int | None:
    parse = sentence.syntax
    root = root_of(parse) if parse else 0
    return root if parse and parse[root].kind == "VERB" and not sentence.fills[root] else None


def ancestors(parse: Parse, n: int) -> Iterator[int]:
    """The token itself, then its heads up to the root."""
    yield n
    while parse[n].head != n:
        n = parse[n].head
        yield n


def is_clause(parse: Parse, grammar: Grammar) -> bool:
    root = root_of(parse)
    children = [node for n, node in enumerate(parse) if node.head == root and n != root]
    verb = parse[root].finite or any(node.finite and node.kind in ("AUX", "PRON") for node in children)
    return verb and (grammar.drops_subject or any(node.role in grammar.subject_roles for node in children))


def is_list_of_clauses(terms: Sequence[str], parse: Parse, grammar: Grammar) -> bool:
    """ "A is on 35%, B is on 30% and C is on 9%", which a parser takes for a run-on."""
    verbs = sorted({node.head for node in parse if node.role in grammar.subject_roles})
    parallel = len(verbs) > 2 and len({parse[n].lemma for n in verbs}) == 1
    joined = [not grammar.conjunctions.isdisjoint(terms[one:other]) for one, other in pairwise(verbs)]
    return parallel and joined[-1] and not any(joined[:-1])


def single_subjects(
    sentence: Sentence, grammar: Grammar, referring: bool = False
) -> Iterator[tuple[int, int, bool]]:
    """Each slot that is a subject by itself, each verb that shows its number, and whether that is plural."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    for n, slot in sentence.template.slots() if parse else ():
        if parse[n].role not in grammar.subject_roles or slot.many or slot.refers > referring:
            continue
        if not any(node.head == n and node.role in grammar.conjunct_roles for node in parse):
            head = parse[n].head
            joined = (
                m for m, node in enumerate(parse) if node.head == head and node.role in grammar.conjunct_roles
            )
            own = {node.head for node in parse if node.role in grammar.subject_roles}
            for top in (head, *(m for m in joined if m not in own)):
                verbs = (m for m, node in enumerate(parse) if top in (m, node.head) and node.finite and m > n)
                if verb := next(verbs, 0):
                    plural = terms[verb] in grammar.plural_verbs or parse[verb].tag == _PLAIN_PRESENT
                    # The parser has seen a single stand-in for the name, and may have gone by that.
                    plural |= (
                        parse[verb].tag == _THIRD_PERSON and terms[verb].isalpha() and terms[verb][-1] != "s"
                    )
                    # "Scored" shows no number.
                    if plural or "Number" in parse[verb].form:
                        yield n, verb, plural


def plural_before_one(terms: Sequence[str], grammar: Grammar) -> Iterator[int]:
    """The plural verbs before a singular, which need the rest of a list: "Inside are a … and a …"."""
    pairs = enumerate(pairwise(terms))
    return (n for n, (verb, word) in pairs if verb in grammar.plural_verbs and word in grammar.singulars)


def without(sentence: Sentence, gone: set[int]) -> Sentence:
    """The sentence less some tokens, with all that points at tokens brought into line."""
    kept = [n for n in range(len(sentence.spans)) if n not in gone]
    place = {old: new for new, old in enumerate(kept)}
    claims = zip(sentence.template.claims, sentence.about, strict=True)
    parse = sentence.syntax
    if parse:
        heads = (next((a for a in ancestors(parse, parse[n].head) if a in place), n) for n in kept)
        parse = tuple(
            shared(replace(parse[n], head=place[head])) for n, head in zip(kept, heads, strict=True)
        )
    left = [(f, [place[n] for n in range(f.start, f.end) if n in place]) for f in sentence.faults]
    return replace(
        sentence,
        template=sentence.template.select(kept),
        spans=tuple(sentence.spans[n] for n in kept),
        fills=tuple(sentence.fills[n] for n in kept),
        about=tuple(n for claim, n in claims if gone.isdisjoint(range(claim.start, claim.end))),
        faults=tuple(replace(fault, start=own[0], end=own[-1] + 1) for fault, own in left if own),
        syntax=parse,
    )


def with_copy(sentence: Sentence, source: int, at: int) -> Sentence:
    """With the token `source` once more, in the place `at`. It hangs on the token before it."""

    def moved(n: int) -> int:
        return n + (n >= at)

    order = [*range(at), source, *range(at, len(sentence.spans))]
    template, parse = sentence.template, sentence.syntax
    claims = (replace(c, start=moved(c.start), end=moved(c.end - 1) + 1) for c in template.claims)
    heads = [at - 1 if n == at else moved(parse[old].head) for n, old in enumerate(order)] if parse else []
    return replace(
        sentence,
        template=Template(tuple(template.tokens[n] for n in order), tuple(claims)),
        spans=tuple(sentence.spans[n] for n in order),
        fills=tuple(sentence.fills[n] for n in order),
        faults=tuple(replace(f, start=moved(f.start), end=moved(f.end - 1) + 1) for f in sentence.faults),
        syntax=parse and tuple(replace(parse[n], head=head) for n, head in zip(order, heads, strict=True)),
    )


def repaired(parse: Parse, terms: tuple[str, ...], grammar: Grammar) -> Parse:
    """Mend the mistakes that the parser makes, and that the slots show up."""
    parse = _with_main_verb(_with_finite_verb(parse, grammar), terms, grammar)
    # In "{points} points, {rebounds} rebounds", each counted noun is the next of a list.
    counted = [
        n
        for n, node in enumerate(parse)
        if n and parse[n - 1].head == n and parse[n - 1].kind == "NUM" and terms[n - 1][0] == "{"
    ]
    for before, n in pairwise(counted):
        between = terms[before + 1 : n - 1]
        listed = between and all(term == "," or term in grammar.conjunctions for term in between)
        opens = parse[n].role in grammar.subject_roles and parse[before].role not in grammar.subject_roles
        if listed and not opens and n not in ancestors(parse, before):
            # ", {gap} degrees below average" only tells more of the figure before it.
            aside = between == (",",) and not (grammar.rises | grammar.falls).isdisjoint(terms[n + 1 : n + 2])
            roles = grammar.apposition_roles if aside else grammar.conjunct_roles
            node = replace(parse[n], head=before, role=min(roles, default=parse[n].role))
            marks = tuple(replace(mark, head=before) for mark in parse[before + 1 : n - 1])
            parse = (*parse[: before + 1], *marks, parse[n - 1], node, *parse[n + 1 :])
    parse = _with_objects(parse, terms, grammar)
    parse = _with_whole_lists(_past_asides(parse, terms, grammar), terms, grammar)
    for n, node in enumerate(parse):
        if terms[n][0] != "{" or node.head == n:
            continue
        before = n - 2 - (terms[n - 1] in grammar.articles)
        set_off = before >= 0 and terms[before + 1] == "," and terms[n + 1 : n + 2] in ((",",), (".",), ())
        if node.role in grammar.conjunct_roles:
            # In "A, head of X, and B", B goes with its like, not with the nearest noun.
            above = [a for a in ancestors(parse, node.head) if a < n and terms[a] == terms[n]]
            node = replace(node, head=above[0]) if above else node
        elif set_off and node.role in grammar.complement_roles and terms[before][0] == "{":
            # A value between commas describes the one before it; no verb takes it as its object.
            role = min(grammar.apposition_roles, default=node.role)
            node = node if n in ancestors(parse, before) else replace(node, head=before, role=role)
        parse = (*parse[:n], node, *parse[n + 1 :])
    return parse


def _with_objects(parse: Parse, terms: tuple[str, ...], grammar: Grammar) -> Parse:
    """In "faces a wet {day}", what "a" opens straight after the verb is its object, and not its time."""

    def is_object(n: int) -> bool:
        verb = parse[n].head
        opened = verb + 1 < n and terms[verb + 1] in grammar.singulars and parse[verb + 1].head == n
        return opened and terms[n][0] == "{" and parse[verb].kind == "VERB" and parse[n].kind == "PROPN"

    role = min(grammar.object_roles, default="")
    taken = grammar.complement_roles | grammar.subject_roles
    return tuple(
        replace(node, role=role) if role and node.role not in taken and is_object(n) else node
        for n, node in enumerate(parse)
    )


def _past_asides(parse: Parse, terms: tuple[str, ...], grammar: Grammar) -> Parse:
    """In "{rain} mm, {share}% of normal, and {sun} hours", the list goes on from the rain."""

    def head(n: int) -> int:
        own, roles = parse[parse[n].head], grammar.conjunct_roles | grammar.coordinator_roles
        joint = next((m for m in range(n, parse[n].head, -1) if terms[m] in grammar.conjunctions), 0)
        measured = own.role in grammar.apposition_roles and parse[parse[n].head - 1].kind == "NUM"
        return own.head if parse[n].role in roles and measured and terms[joint - 1] == "," else parse[n].head

    return tuple(
        node if head(n) == node.head else replace(node, head=head(n)) for n, node in enumerate(parse)
    )


def _with_whole_lists(parse: Parse, terms: tuple[str, ...], grammar: Grammar) -> Parse:
    """In "a lamp, a desk and a chair", the desk is no other word for the lamp, and no second object."""
    mended = list(parse)
    for n, node in enumerate(parse):
        first = node.head if node.role in grammar.apposition_roles else n
        if node.role in grammar.complement_roles:
            first = next(m for m, one in enumerate(parse) if (one.head, one.role) == (node.head, node.role))
        if first < n and parse[first].kind == "NOUN":
            under = [m for m in range(len(parse)) if n in ancestors(parse, m) and parse[m].kind != "PUNCT"]
            joined = any(terms[m] in grammar.conjunctions for m in under if m > n)
            if joined and terms[under[0] - 1] == "," and terms[first][0] != "{" and first not in under:
                mended[n] = replace(node, head=first, role=min(grammar.conjunct_roles, default=node.role))
    return tuple(mended)


def _with_main_verb(parse: Parse, terms: tuple[str, ...], grammar: Grammar) -> Parse:
    """In "{name}, ranked {n}, won", what stands between the commas describes the subject."""
    root = root_of(parse)
    if root < 2 or terms[root - 1] != "," or terms[:root].count(",") > 1 or "," not in terms[root:-1]:
        return parse
    subject, verb = root - 2, terms.index(",", root) + 1
    if not (parse[subject].role in grammar.subject_roles and parse[verb].kind in ("VERB", "AUX")):
        return parse
    verb = parse[verb].head if parse[verb].role in grammar.helper_roles else verb
    if parse[subject].head != root or parse[verb].head != root:
        return parse
    heads = (
        verb if node.head == root and not root <= n < verb else node.head for n, node in enumerate(parse)
    )
    mended = [replace(node, head=head) for node, head in zip(parse, heads, strict=True)]
    mended[verb] = replace(parse[verb], head=verb, role=parse[root].role, finite=True)
    mended[root] = replace(parse[root], head=subject, role=min(grammar.clause_roles), finite=False)
    return tuple(mended)


def _with_finite_verb(parse: Parse, grammar: Grammar) -> Parse:
    """What has a subject, and an object or a helper, is the verb of a clause, whatever the tagger says."""
    root = root_of(parse)
    roles = {node.role.partition(":")[0] for node in parse if node.head == root}
    subject = any(node.head == root and node.role in grammar.subject_roles for node in parse)
    governs = "cop" not in roles and roles & _UNDER_A_VERB & grammar.complement_roles
    if subject and governs and not is_clause(parse, grammar):
        return (*parse[:root], replace(parse[root], kind="VERB", finite=True), *parse[root + 1 :])
    return parse
