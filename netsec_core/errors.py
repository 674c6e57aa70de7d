"""Errors whose message is meant for the user: every interface shows it as it is."""

__all__ = ["InputError", "ParameterError"]


class InputError(ValueError):
    """A file, recipe or request that cannot be used. The message names the cause."""


class ParameterError(InputError):
    """Impossible parameters. `problems` holds a sentence for each, by its name."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(f"{name}: {problem}" for name, problem in self.problems.items())
