"""What a user can say about how a file is to be read. Every interface offers these."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import ParameterError

__all__ = ["NO_COLUMN", "ReadingOptions"]

NO_COLUMN = "none"


class ReadingOptions(BaseModel):
    """None leaves the choice to the reader. A column is given by its name, or its number from 1."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_max_length=1000)

    header: int | None = Field(None, ge=0, description="The line that names the columns; 0 if none does.")
    source: str | None = Field(None, description="The column of each link's first node.")
    target: str | None = Field(None, description="The column of each link's second node.")
    weight: str | None = Field(None, description=f"The column of the weights, or '{NO_COLUMN}'.")
    time: str | None = Field(None, description=f"The column that ages the links, or '{NO_COLUMN}'.")
    sheet: str | None = Field(None, description="The workbook's sheet, by name or number.")
    table: Literal["links", "matrix"] | None = Field(
        None, description="Whether a table lists links or is an adjacency matrix."
    )
    separator: Literal["comma", "semicolon", "tab", "space", "bar"] | None = Field(
        None, description="What stands between the columns."
    )
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark of the weights.")
    dates: Literal["day-first", "month-first"] | None = Field(
        None, description="How to read a date such as 01/02/2024."
    )
    encoding: str | None = Field(None, description="The text's encoding if not UTF-8, such as cp1252.")
    directed: bool | None = Field(
        None, description="Whether links have a direction, so that a returned link weighs more."
    )
    largest_component: bool = Field(False, description="Keep only the largest connected component.")

    @classmethod
    def checked(cls, **options: Any) -> Self:
        """Like the constructor, but with an error that is meant for the user."""
        try:
            return cls(**options)
        except ValidationError as error:
            problems = {str(problem["loc"][0]): f"{problem['msg']}." for problem in error.errors()}
            raise ParameterError(problems) from None
