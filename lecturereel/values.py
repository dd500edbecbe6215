"""A scene's facts as strict JSON."""

import dataclasses
import math
from typing import Any


def plain(value: Any) -> Any:
    """Lists, dicts and scalars, with infinities as "inf" and "-inf". Fields with repr=False are left out."""
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value) if field.repr
        }
    if hasattr(value, "tolist"):
        listed = value.tolist()
        return listed if value.dtype.kind != "f" or (abs(value) < math.inf).all() else plain(listed)
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    return str(value) if isinstance(value, float) and math.isinf(value) else value
