import json
import math
import shutil
from random import Random

import pytest
import sacrebleu

from factloom.evaluation.metrics import Bleu, Chrf, Cider, Nist, RougeL
from factloom.evaluation.metrics.base import bare_words
from factloom.evaluation.metrics.meteor import MeteorUnavailable, open_meteor

METRICS = [Bleu, Nist, RougeL, Cider, Chrf]


def score(metric, texts):
    return metric.score(metric.count(texts).sum(axis=0))


@pytest.fixture(scope="module")
def sample():
    """Texts of a few words, with one to three references each."""
    chance = Random(4)

    def text():
        return " ".join(
            chance.choices(["a", "red", "inn", "by", "the", "old", "quay"], k=chance.randint(3, 14))
        )

    return [text() for _ in range(40)], [[text() for _ in range(chance.randint(1, 3))] for _ in range(40)]


@pytest.fixture(scope="module")
def challenge(corpus):
    rows = corpus("e2e/test.jsonl").read_bytes().splitlines()
    texts = corpus("e2e/peers/tgen.txt").read_text(encoding="utf-8").splitlines()
    return texts, [json.loads(row)["references"] for row in rows]


@pytest.mark.parametrize(("kind", "published"), [(Bleu, 65.93), (Nist, 8.61), (RougeL, 68.50), (Cider, 2.23)])
def test_the_challenges_figures_are_reproduced(challenge, kind, published):
    texts, references = challenge
    assert score(kind(references), texts) == pytest.approx(published, rel=0.005)


def test_meteor_reproduces_the_challenges_figure(challenge):
    texts, references = challenge
    try:
        with open_meteor(references, "en") as meteor:
            # Bars and line ends, which the program's protocol reserves, are passed over.
            awkward = texts[0].replace(" ", " |||\n")
            assert score(meteor, [awkward, *texts[1:]]) == pytest.approx(44.83, abs=0.01)
    except MeteorUnavailable as missing:
        if shutil.which("java") and "extra is missing" not in str(missing):
            raise
        pytest.skip(str(missing))


def test_bleu_and_chrf_equal_sacrebleus_corpus_scores(sample):
    texts, references = sample
    streams = [[[*own, None, None][n] for own in references] for n in range(3)]
    bleu = sacrebleu.corpus_bleu(texts, streams, lowercase=True).score
    assert score(Bleu(references), texts) == pytest.approx(bleu)
    assert score(Chrf(references), texts) == pytest.approx(sacrebleu.corpus_chrf(texts, streams).score)


@pytest.mark.parametrize(("kind", "module", "scale"), [(RougeL, "rouge", 100), (Cider, "cider", 1)])
def test_rouge_and_cider_equal_the_coco_tools(sample, kind, module, scale):
    theirs = getattr(pytest.importorskip(f"pycocoevalcap.{module}.{module}"), module.capitalize())()
    texts, references = sample
    total, rows = theirs.compute_score(dict(enumerate(references)), {n: [t] for n, t in enumerate(texts)})
    ours = kind(references)
    assert score(ours, texts) == pytest.approx(scale * total)
    assert [ours.score(line) for line in ours.count(texts)] == pytest.approx(list(scale * rows))


def test_nist_by_hand():
    # Of four words, "a" is two (1 bit) and "b" and "c" one each (2 bits); "b" follows "a" half of the time.
    nist = Nist([["a b a c"]])
    assert score(nist, ["a b c d"]) == pytest.approx((1 + 2 + 2) / 4 + 1 / 3)
    assert score(Nist([["a b c"]]), ["a b"]) == pytest.approx(math.log2(3) / 2)


@pytest.mark.parametrize("kind", METRICS)
def test_empty_texts_score_nothing(kind):
    assert score(kind([["The inn is open."], ["..."]]), ["", ""]) == 0


def test_bare_words_keep_numbers_and_signs_but_no_punctuation():
    words = bare_words("Ann’s dog-friendly inn: £4.50, 20% off!")
    assert words == ["ann", "'s", "dog-friendly", "inn", "£", "4.50", "20", "%", "off"]


def test_meteor_is_for_english_only():
    with pytest.raises(MeteorUnavailable, match="no paraphrases for 'de'"), open_meteor([["ja"]], "de"):
        pass
