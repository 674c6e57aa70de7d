"""A small, sound lesson for tests to spoil."""

LESSON = """\
# Café society

Who meets whom?

## Regulars

Thirty people, **linked at random**.

```run
model=seceder&nodes=30&edges=60&p=0&speed=200
until=60
chart=transitivity
```

What happens to the links?

- [ ] There are more
- [x] There are as many

A mover keeps its number of links.

```check
links == links[0] == 60
```
"""


def spoiled(old, new):
    assert old in LESSON
    return LESSON.replace(old, new, 1)


def put(folder, name, text=LESSON):
    """Into the lecturer's folder in a data folder."""
    path = folder / "lessons" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path
