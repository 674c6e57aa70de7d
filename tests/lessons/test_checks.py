import pytest
from netsec_dashboard.components.lessons.checks import Fact, facts_in, holds, read_check
from netsec_dashboard.components.lessons.lesson import LessonError

VALUES = {Fact("a"): 6, Fact("a", step=0): 2, Fact("a", 1): 3, Fact("a", 1, 5): 0, Fact("who"): "Ann"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5 < a <= 6  # a remark", True),
        ("5 < a < 6", False),
        ("a == a[0] * vs.a", True),
        ("(a - a[0]) / -2 + vs.a == 1", True),
        ("who == 'Ann'", True),
        ("who > 1", False),
        ("a / vs.a[5] > 0", False),
        ("undefined != 1", False),
    ],
)
def test_comparisons(text, expected):
    check = read_check(1, text)
    assert holds(check, {fact: VALUES.get(fact) for fact in facts_in(check)}) is expected


@pytest.mark.parametrize(
    "text",
    ["a", "1 < 2", "print(a) == 1", "a.real > 0", "a ** 9 > 0", "a in a", "a[b] > 0", "a > 0,5", "-" * 999],
)
def test_nothing_else_is_a_check(text):
    with pytest.raises(LessonError, match="line 7"):
        read_check(7, text)
