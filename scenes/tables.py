"""Tables of the lecture file: their base, their kinds of value, and the tables that scenes share."""

import math
import unicodedata
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator


class Table(BaseModel):
    """Subclass this in a scene's facts.py. Docstrings and descriptions become the comments of `init`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _a_number(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError(f"must be a plain number such as 0.25, without quotes or units, not {value!r}")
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


def one_line(text: str) -> str:
    """Text as it is drawn: composed, on one line, and without invisible characters."""
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFC", visible)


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


class Stations(Table):
    """The sources of the training data."""

    names: list[Name] = Field(
        ["shakespeare", "papers", "code", "reddit", "recipes"],
        min_length=2,
        max_length=12,
        description="2 to 12 names of up to 40 characters. These five are translated, others shown as typed",
    )
    shares: Distribution = Field(
        [0.10, 0.20, 0.25, 0.35, 0.10],
        description="Each station's share of the data; they sum to 1 or to 100",
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.names) != len(self.shares):
            raise ValueError(
                f"stations.names has {len(self.names)} entries and stations.shares has {len(self.shares)}; "
                "give one share for each name"
            )
        if not all(self.names):
            raise ValueError("stations.names has an empty name")
        if repeated := [name for name in self.names if self.names.count(name) > 1]:
            raise ValueError(f"stations.names has {repeated[0]!r} twice; each station needs its own name")
        return self


def _inside_triangle(values: list[float]) -> list[float]:
    if min(values) < 1e-6:
        raise ValueError(
            "must have no zero (or entry under 0.000001): that is the triangle's edge, "
            "where the log-odds coordinates θ do not exist"
        )
    return values


Interior = Annotated[Triple, AfterValidator(_inside_triangle)]


class Geodesics(Table):
    """Two distributions over battle, slice of life and romance."""

    start: Interior = Field([0.49, 0.50, 0.01], description="Distribution a; no zeros")
    end: Interior = Field([0.01, 0.55, 0.44], description="Distribution b; no zeros")


class Drift(Table):
    """A policy N(μ, 1) that walks away from its data: μ(t) = distance · (1 − exp(−t / tau))."""

    distance: Number = Field(
        2.0, ge=0, le=25, description="How far it heads, in standard deviations; 0 to 25"
    )
    steps: Whole = Field(100, ge=1, le=100_000, description="Training steps; 1 to 100,000")
    tau: Number = Field(30.0, ge=0.01, le=1e6, description="Steps to go 63% of the way; 0.01 to 1,000,000")
    rounds: Whole = Field(3, ge=1, le=1000, description="How many times data is generated; 1 to 1,000")
    samples: Whole = Field(1000, ge=1, le=1_000_000, description="Size of the data set; 1 to 1,000,000")


class Outline(Table):
    """The scenes before and after this one. The tool fills it in; it is no table of the lecture file."""

    before: list[str] = []
    after: list[str] = []
