"""The tables of the lecture file that several scenes read."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from lecturereel.tables import Distribution, Name, Number, Table, Triple, Whole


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
