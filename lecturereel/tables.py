"""Tables of the lecture file: their base, and their kinds of value."""

import math
from decimal import Decimal
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from lecturereel.plain_text import chosen, one_line


class Table(BaseModel):
    """Subclass this in a scene's facts.py. Docstrings and descriptions become the comments of `init`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _choices_in_any_case(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        choices = {key: _choices(field.annotation) for key, field in cls.model_fields.items()}
        return {key: _matched(value, choices.get(key, [])) for key, value in given.items()}


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [choice for choice in get_args(annotation) if isinstance(choice, str)]
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]


def _matched(value: Any, choices: list[str]) -> Any:
    if choices and isinstance(value, list):
        return [_matched(entry, choices) for entry in value]
    return chosen(value, choices) if choices and isinstance(value, str) else value


def _a_number(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError(f"must be a plain number such as 0.25, without quotes or units, not {value!r:.80}")
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def _normalised(values: list[float]) -> list[float]:
    total = math.fsum(values)
    for scale in (1, 100):
        typed = [Decimal(repr(value)) / scale for value in values]
        decimals = max(2, *(-int(value.normalize().as_tuple().exponent) for value in typed))
        rounding = max(len(values) * Decimal("0.5").scaleb(-decimals), Decimal("1e-9"))
        if abs((whole := sum(typed, Decimal())) - 1) < rounding:
            return [float(value / whole) for value in typed]
    raise ValueError(f"must sum to 1 or to 100, but these sum to {total:.10g}")


Number = Annotated[float, BeforeValidator(_a_number)]
Whole = Annotated[int, BeforeValidator(_a_number)]
Seed = Annotated[Whole, Field(ge=0, le=2**32)]
Distribution = Annotated[
    list[Annotated[Number, Field(ge=0, le=1e6)]],
    Field(min_length=2, max_length=12),
    AfterValidator(_normalised),
]


def _of_three(values: Any) -> Any:
    if isinstance(values, list) and len(values) != 3:
        raise ValueError(f"must have 3 entries, not {len(values)}")
    return values


Triple = Annotated[Distribution, BeforeValidator(_of_three)]
Name = Annotated[str, Field(max_length=40), AfterValidator(one_line)]


class Outline(Table):
    """The scenes before and after this one. The tool fills it in; it is no table of the lecture file."""

    before: list[str] = []
    after: list[str] = []
    parts: dict[str, list[str]] = {}
    """The scenes of each part as the lecture's folder lists them, shown or not."""
