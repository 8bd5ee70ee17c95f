import pickle

import numpy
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


def test_many_rows_are_read_as_they_are_needed(model):
    rows = iter([FULL, "no row", FULL | {"id": "x"}, FULL])
    results = model.generate_many(rows, seed=3)
    assert next(results) == model.generate(FULL, seed=3)
    assert [(next(results).status), next(results).id, len(list(rows))] == ["refused", "x", 1]


def test_processes_give_the_same_results(model):
    rows = list(lodges(12, seed=2))
    assert list(model.generate_many(rows, jobs=2)) == list(model.generate_many(rows))


def test_a_file_is_read_with_the_options_of_the_commands(model, tmp_path):
    (tmp_path / "rows.txt").write_bytes("name;kind;rooms;sku\nЖук;motel;1.200;?\n".encode("cp1251"))
    (result,) = model.generate_many(tmp_path / "rows.txt", encoding="cp1251", decimal="comma", ignore="sku")
    assert result == model.generate({"name": "Жук", "kind": "motel", "rooms": 1200})
    with pytest.raises(factloom.InputError, match="decimal"):
        model.generate_many([], decimal="dot")
    with pytest.raises(TypeError, match="'decimals'"):
        model.generate_many([], decimals="comma")


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_comes_back_with_its_results(model, library):
    module = pytest.importorskip(library)
    rooms = numpy.array([4.1, 7, 9], "float32")
    frame = module.DataFrame({"name": ["Zed", "Bo", "Bo"], "kind": ["motel"] * 3, "rooms": rooms})
    written = model.generate_frame(frame, explain=True)
    assert type(written) is type(frame) and written[list(frame.columns)].equals(frame)
    assert written["factloom_text"][0] == model.generate({"name": "Zed", "kind": "motel", "rooms": 4.1}).text
    assert written["factloom_spans"][1][0]["start"] == 0
    assert list(model.generate_frame(frame, group_by="name")["factloom_id"]) == ["Zed", "Bo"]
    assert "factloom_text" in model.generate_frame(frame[:0]).columns


def test_texts_are_checked_one_by_one_or_as_an_archive(model):
    rows = list(lodges(3, seed=2))
    rows[1]["kind"], rows[1]["text"] = "motel", f"{rows[1]['name']} is a hostel."
    verdicts = list(model.check_many(rows))
    assert [verdict.ok for verdict in verdicts] == [True, False, True]
    alone = model.check(rows[1] | {"id": 2}, rows[1]["text"])
    assert alone == verdicts[1] and isinstance(alone, factloom.Verdict)


def test_gaps_count_every_row(model):
    gaps = model.gaps([*lodges(3, seed=2), {}])
    assert isinstance(gaps, factloom.Gaps) and (gaps.rows, gaps.complete, gaps.refused) == (4, 3, 1)


def test_a_model_is_scored_beside_other_texts(model):
    test = list(lodges(6, seed=2))
    scores = factloom.evaluate(test, model, texts=[row["text"] for row in test], meteor=False)
    own, given = scores["systems"]
    assert (scores["rows"], own["system"], own["rows_complete"]) == (6, "model", 1)
    assert given["bleu"] == pytest.approx(100) and 0 < own["bleu"] <= given["bleu"]


def test_a_model_remembers_how_its_lines_were_grouped(tmp_path):
    lines = []
    for n, row in enumerate(lodges(30)):
        sizes = ["red", "blue", "green", "pink"][n % 2 : 2 + n % 3]
        listed = " and ".join(filter(None, [", ".join(sizes[:-1]), sizes[-1]]))
        lines.append({"name": row["name"], "colour": sizes[0], "text": f"{row['name']} comes in {listed}."})
        lines += [{"name": row["name"], "colour": size} for size in sizes[1:]]
    with pytest.warns(UserWarning, match="make 30 rows"):
        factloom.learn(lines, group_by="name", offline=True).save(tmp_path / "model")
    new = [{"name": "Zed", "colour": "pink"}, {"name": "Zed", "colour": "red"}]
    (result,) = factloom.load(tmp_path / "model").generate_many(new)
    assert result.text == "Zed comes in pink and red."


def test_an_archive_with_headlines_keeps_its_capitals():
    rows = [
        {"name": row["name"], "kind": row["kind"], "top": row["name"], "text": f"It is a {row['kind']}."}
        for row in lodges(20)
    ]
    model = factloom.learn(rows, headline="top", offline=True)
    assert model.parts.profile.capitals and model.summary.sentences == 40
