"""Parameters are declared once; validation, controls and command-line options follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from ..errors import ParameterError
from ..graph.draws import MAX_SEED
from ..graph.network import Network

__all__ = ["MAX_STEP", "About", "Parameters", "Seed", "Size", "Step", "checked", "explain"]

MAX_STEP = 10**12

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Step = Annotated[int, Field(ge=0, le=MAX_STEP)]


class Size(NamedTuple):
    """All that validation knows of a network, so that none has to be built for it."""

    nodes: int
    edges: int


@dataclass(frozen=True)
class About:
    """What the interfaces say of a parameter, and how they offer it."""

    label: str
    explanation: str
    symbol: str = ""
    slider: tuple[float, float, float] | None = None  # from, to, step; typing may go beyond
    live: bool = False  # it can change in mid-run
    generator: bool = False  # it shapes the generated network, and has no say over a given one


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    @cache
    def about(cls) -> dict[str, About]:
        return {
            name: next(item for item in field.metadata if isinstance(item, About))
            for name, field in cls.model_fields.items()
        }

    @classmethod
    def parse(cls, values: Mapping[str, Any], network: Network | Size | None = None) -> Self:
        """Validate values, which may be text, for a generated network or the given one."""
        try:
            parameters = cls.model_validate(dict(values))
        except ValidationError as error:
            raise ParameterError(explain(error)) from None
        if network is not None:
            for name, about in cls.about().items():
                if about.generator and name in values:
                    raise ParameterError({name: "A given network has its own; leave this out."})
        parameters.check(network)
        return parameters

    def check(self, network: Network | Size | None) -> None:
        """Raise a ParameterError if values that are each valid do not go together."""

    def generated_size(self) -> Size | None:
        """The size of the network that these parameters generate, if they do."""
        return None

    def values(self, network: Network | Size | None = None) -> dict[str, Any]:
        """The values that matter, for a generated network or the given one."""
        about = self.about()
        return {name: value for name, value in self if network is None or not about[name].generator}


_WORDING = {
    "extra_forbidden": "There is no such setting.",
    "greater_than": "Must be more than {gt:,}.",
    "greater_than_equal": "Must be at least {ge:,}.",
    "less_than_equal": "Must be at most {le:,}.",
    "literal_error": "Must be {expected}.",
    "missing": "This is missing.",
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), "Must be a whole number."),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "Must be a number, such as 0.5."),
}


# A faulty file must not come back whole in its error message.
_MOST_PROBLEMS = 10
_LONGEST_NAME = 80


def explain(error: ValidationError) -> dict[str, str]:
    """A plain sentence for each faulty field."""
    problems = {}
    for problem in error.errors(include_url=False, include_input=False)[:_MOST_PROBLEMS]:
        if problem["type"] != "default_factory_not_called":
            wording = _WORDING.get(problem["type"])
            sentence = wording.format(**problem.get("ctx", {})) if wording else f"{problem['msg']}."
            problems[".".join(map(str, problem["loc"]))[:_LONGEST_NAME]] = sentence.replace(".0.", ".")
    return problems


_ADAPTERS: dict[Any, TypeAdapter[int]] = {kind: TypeAdapter(kind) for kind in (Seed, Step)}


def checked(kind: Any, name: str, value: Any) -> int:
    """A valid `Seed` or `Step`, or a ParameterError under this name."""
    try:
        return _ADAPTERS[kind].validate_python(value)
    except ValidationError as error:
        raise ParameterError({name: explain(error)[""]}) from None
