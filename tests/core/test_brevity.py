import pytest

from factloom.core.conditions import briefly, parse_conditions, write_conditions


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("rank(n) >= 2 and rank(n) = 2", "rank(n) = 2"),
        ("a > b and a - b >= 40", "a - b >= 40"),
        ("a < b and change(a, b) <= -27.5", "change(a, b) <= -27.5"),
        ("n >= 3 and has n and n <= 9 and n != 1", "3 <= n <= 9"),
        ("a > b and a - b <= 9", "a > b and a - b <= 9"),
        ("a > b and change(a, b) >= 0", "a > b and change(a, b) >= 0"),
        ("n >= 1 and n != 1", "n >= 1 and n != 1"),
        ("n >= 0 and n > 0", "n > 0"),
    ],
)
def test_what_other_conditions_imply_is_left_out(long, short):
    assert write_conditions(briefly(parse_conditions(long))) == short
