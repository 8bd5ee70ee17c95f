import pytest
from hypothesis import given
from hypothesis import strategies as st

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.evaluation.holdout import split


def archive(names):
    return [Row(str(n), {"name": name}, f"Text {n}.") for n, name in enumerate(names)]


@given(st.lists(st.integers(0, 9), min_size=2).filter(lambda n: len(set(n)) > 1), st.floats(0.01, 0.99))
def test_equal_rows_stay_on_one_side(names, share):
    rows = archive(names)
    train, held = split(rows, share, 0)
    assert train and held
    assert sorted(train + held, key=lambda row: int(row.id)) == rows
    assert not {row.data["name"] for row in train} & {row.data["name"] for row in held}


def test_the_share_is_of_rows_and_the_seed_picks_them():
    rows = archive([n // 2 for n in range(200)])
    assert len(split(rows, 0.3, 0)[1]) == 60
    assert split(rows, 0.3, 0) == split(rows, 0.3, 0) != split(rows, 0.3, 1)


@pytest.mark.parametrize(
    ("names", "share", "message"),
    [("ab", 30, "between 0 and 1"), ("ab", float("nan"), "between"), ("aa", 0.3, "two different rows")],
)
def test_a_split_that_cannot_be_made(names, share, message):
    with pytest.raises(InputError, match=message):
        split(archive(names), share, 0)
