import pytest
from hypothesis import given
from hypothesis import strategies as st
from lesson_files import LESSON, spoiled
from netsec_dashboard.components.lessons.lesson import LessonError, Until
from netsec_dashboard.components.lessons.parsing import MAX_BYTES, read_lesson


def content_of(text):
    lesson = read_lesson(text.encode())
    (page,) = lesson.pages
    parts = page.title, page.text, page.question, page.choices, page.right, page.answer
    return lesson.title, lesson.summary, *parts, page.setting.query, page.setting.until, len(page.checks)


def test_the_parts_of_a_lesson():
    assert content_of(LESSON) == (
        "Café society",
        "Who meets whom?",
        "Regulars",
        "<p>Thirty people, <strong>linked at random</strong>.</p>\n",
        "What happens to the links?",
        ["There are more", "There are as many"],
        1,
        "<p>A mover keeps its number of links.</p>\n",
        "model=seceder&nodes=30&edges=60&p=0&speed=200&seed=1",
        Until(step=60),
        1,
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + LESSON.replace("\n", "\r\n"),
        LESSON.replace("\n", "\r"),
        LESSON.replace("\n", " \t\n"),
        LESSON.replace("\n\n", "\n").rstrip().replace("as many\n", "as many\n\n"),
        "format: 1\n\n" + LESSON,
        LESSON.replace("- [ ]", "* []").replace("- [x]", "* [X]"),
        LESSON.replace("- [ ]", "1. [ ]").replace("- [x]", "\n2. [x]"),
        spoiled("model=", "http://127.0.0.1:8050/netsec/?steps=900&model="),
        spoiled("&p=0&", "&p=1\n\n# amended\np = 0\n"),
        spoiled("&p=0&", "&p=0&\n"),
        spoiled("```run", "``` Run"),
    ],
)
def test_other_ways_to_type_and_save_it_change_nothing(text):
    assert content_of(text) == content_of(LESSON)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("# Café society", "Café society", 1, "title"),
        ("# Café", "format: 2\n\n# Café", 1, "format 1"),
        ("## Regulars", "# Regulars", 5, "one title"),
        ("## Regulars", "Regulars", 9, "heading"),
        ("```run", "```rnu", 9, "Name this block"),
        ("```run", "```text", 5, "one ```run"),
        ("transitivity\n```", "transitivity", 9, "Close this block"),
        ("until=60", "until 60", 11, "name=value"),
        ("until=60", "until=soon", 11, "how far"),
        ("until=60", "", 9, "how far"),
        ("chart=transitivity", "chart=", 12, "no value"),
        ("What happens to the links?", "", 17, "question"),
        ("[x]", "[ ]", 17, "exactly one"),
        ("[ ]", "[x]", 18, "exactly one"),
        ("[x] ", "", 18, "prediction is"),
        ("- [ ] There are more\n", "", 17, "2 to 6"),
        ("links == links[0] == 60", "links = 60", 23, "comparison"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, line, words):
    with pytest.raises(LessonError, match=words) as caught:
        read_lesson(spoiled(old, new).encode())
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "title"),
        (LESSON.encode("cp1252"), "UTF-8"),
        (LESSON.encode("utf-16"), "UTF-8"),
        (b" " * (MAX_BYTES + 1), "100 kB"),
    ],
    ids=["empty", "cp1252", "utf-16", "long"],
)
def test_what_is_no_lesson_is_refused(content, words):
    with pytest.raises(LessonError, match=words):
        read_lesson(content)


def test_markup_stays_text():
    markup = "<b onclick=x()>bold</b> [link](javascript:x()) ![picture](picture.png)"
    text = LESSON
    for place in "Thirty people", "What happens", "There are more", "A mover":
        text = text.replace(place, f"Here {markup}")
    (page,) = read_lesson(text.encode()).pages
    for html in page.text, page.question, page.choices[0], page.answer:
        assert "&lt;b onclick=x()&gt;" in html
        assert not any(tag in html for tag in ("<b ", "<img", 'href="javascript'))


@given(
    st.lists(st.sampled_from([*LESSON.split("\n"), "-", "#", "##", "> x", "- [x]", "    x"]), max_size=8),
    st.data(),
)
def test_any_jumble_is_a_lesson_or_a_mistake_with_a_line(extra, data):
    lines = LESSON.split("\n")
    for line in extra:
        lines.insert(data.draw(st.integers(0, len(lines))), line)
    try:
        line = read_lesson("\n".join(lines).encode()).pages[0].setting.line
    except LessonError as error:
        line = error.line
    assert 1 <= line <= len(lines)
