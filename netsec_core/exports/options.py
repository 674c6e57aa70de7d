"""The choices that an export takes. Page, command line and API validate them here."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import ParameterError
from ..models.parameters import explain

__all__ = ["MAX_SIDE", "MIN_SIDE", "ExportOptions"]

MIN_SIDE, MAX_SIDE = 200, 8000

_MAX_MOVING_SIDE = 3840

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]


class ExportOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    chart: str | None = None  # that chart, in place of the network
    table: str | None = None  # for a CSV; by default the one that the file is named after
    width: Side | None = None  # in pixels
    height: Side | None = None
    colour: str | None = None  # one of the view's `colour_choices`
    words: str = "nodes"
    legend: bool = True
    names: bool = True
    seconds: Annotated[float, Field(ge=1, le=120)] = 8
    fps: Annotated[int, Field(ge=1, le=50)] = 15
    membership: bool | None = None  # None: unless the table is huge

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Numbers may be text, and None stands for the default."""
        try:
            return cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            raise ParameterError(explain(error)) from None

    def size(self, *, moving: bool = False) -> tuple[int, int]:
        """Width and height. One that is not given follows from the other, at 8 to 5."""
        width = self.width or (round(1.6 * self.height) if self.height else 960 if moving else 1600)
        height = self.height or round(width / 1.6)
        if moving and max(width, height) > _MAX_MOVING_SIDE:
            longer = "width" if width > height and self.width else "height"
            raise ParameterError({longer: f"An animation is at most {_MAX_MOVING_SIDE:,} pixels a side."})
        return min(width, MAX_SIDE), height
