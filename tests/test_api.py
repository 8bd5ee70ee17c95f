import pickle

import pytest
from lodges import FULL, lodges

import factloom


@pytest.fixture(scope="module")
def model():
    return factloom.learn(list(lodges(60)), offline=True)


def test_a_saved_model_writes_the_same_texts(model, tmp_path):
    model.save(tmp_path / "model")
    assert factloom.load(tmp_path / "model").alternatives(FULL) == model.alternatives(FULL)


def test_a_model_can_be_sent_to_another_process(model):
    assert pickle.loads(pickle.dumps(model)).generate(FULL) == model.generate(FULL)


def test_learning_twice_gives_the_same_files(model):
    assert factloom.learn(list(lodges(60)), offline=True).parts.store.files == model.parts.store.files


def test_the_summary_counts_the_texts(model):
    assert (model.summary.texts, model.summary.context, model.summary.unsayable) == (60, (), ())


def test_a_bad_row_is_refused_and_a_bad_option_is_an_error(model):
    assert model.generate({"name": {1, 2}}).status == "refused"
    with pytest.raises(factloom.InputError, match="Choose one of auto, ranker, chart, baseline"):
        model.generate(FULL, method="best")
    with pytest.raises(factloom.InputError, match="from 0 to 1"):
        model.generate(FULL, variety=2)
    with pytest.raises(factloom.InputError, match="must be a mapping"):
        model.generate([FULL])
