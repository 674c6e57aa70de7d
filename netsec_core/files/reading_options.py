"""What a user can say about how a file is to be read. Every interface offers these."""

import codecs
import re
from contextlib import suppress
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import PydanticCustomError

from ..errors import ParameterError

__all__ = ["NO_COLUMN", "ReadingOptions"]

NO_COLUMN = "none"
_CHARACTER_SET = re.compile(r"utf-[138]|ascii|cp\d|iso8859|mac-|koi8|gb|big5|shift_jis|euc_|tis")


class ReadingOptions(BaseModel):
    """None leaves the choice to the reader. A column is given by its name, or its number from 1."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_max_length=1000)

    header: int | None = Field(
        default=None, ge=0, description="The line that names the columns; 0 if none does."
    )
    source: str | None = Field(default=None, description="The column of each link's first node.")
    target: str | None = Field(default=None, description="The column of each link's second node.")
    weight: str | None = Field(default=None, description=f"The column of the weights, or '{NO_COLUMN}'.")
    time: str | None = Field(default=None, description=f"The column that ages the links, or '{NO_COLUMN}'.")
    sheet: str | None = Field(default=None, description="The workbook's sheet, by name or number.")
    table: Literal["links", "matrix"] | None = Field(
        default=None, description="What a table holds: links, or an adjacency matrix."
    )
    separator: Literal["comma", "semicolon", "tab", "space", "bar"] | None = Field(
        default=None, description="Between the columns: comma, semicolon, tab, space or bar."
    )
    decimal: Literal["point", "comma"] | None = Field(
        default=None, description="The decimal mark: point or comma."
    )
    dates: Literal["day-first", "month-first"] | None = Field(
        default=None, description="How to read 01/02/2024: day-first or month-first."
    )
    encoding: str | None = Field(
        default=None, description="The text's encoding if not UTF-8, such as cp1252."
    )
    directed: bool | None = Field(
        default=None, description="Whether links have a direction, so that a returned link weighs more."
    )
    largest_component: bool = Field(default=False, description="Keep only the largest connected component.")

    @field_validator("weight", "time")
    @classmethod
    def _no_column_in_any_case(cls, name: str | None) -> str | None:
        return NO_COLUMN if name and name.lower() == NO_COLUMN else name

    @field_validator("encoding")
    @classmethod
    def _is_character_set(cls, name: str | None) -> str | None:
        """Python also has codecs, such as punycode, that take minutes on a large file."""
        with suppress(LookupError, ValueError):
            if name is None or _CHARACTER_SET.match(codecs.lookup(name).name):
                return name
        raise PydanticCustomError("encoding", "Give an encoding such as cp1252, latin-1, utf-16 or shift_jis")

    @classmethod
    def checked(cls, **options: Any) -> Self:
        """Like the constructor, but with an error that is meant for the user."""
        try:
            return cls(**options)
        except ValidationError as error:
            problems = {str(problem["loc"][0]): f"{problem['msg']}." for problem in error.errors()}
            raise ParameterError(problems) from None
