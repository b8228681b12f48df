"""Checking a JSON object against a schema, with errors in the user's words.

A schema is a `msgspec.Struct` whose fields are `Annotated` with what they must be. The parsing is
left to `json`, since msgspec's parser refuses the NaN and the lone surrogates that a record of
version 1 may hold. An error is made of the schema's words alone: msgspec's own quote the input,
which may hold a seed.
"""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from shrine_ai._base.errors import ShrineError

Schema = TypeVar("Schema", bound=msgspec.Struct)

Text = Annotated[str, "text"]
OptionalText = Annotated[str | None, "text"]
OptionalObject = Annotated[dict[str, Any] | None, "an object"]
Version = Annotated[int, msgspec.Meta(ge=-999, le=999), "a small whole number"]

_MISFITS = (msgspec.ValidationError, UnicodeEncodeError)  # the second for a lone surrogate


def checked(fields: Mapping[str, Any], schema: type[Schema], refusal: type[ShrineError]) -> Schema:
    """Null counts as missing, and unknown keys are ignored."""
    given = {key: fields[key] for key in schema.__struct_fields__ if fields.get(key) is not None}
    try:
        return msgspec.convert(given, schema)
    except _MISFITS:
        raise refusal(_first_fault(given, schema)) from None


def without_nulls(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def fitting(value: object, kind: Any) -> Any:
    """The value as that kind, or None if it is of another."""
    try:
        return msgspec.convert(value, kind | None)
    except _MISFITS:
        return None


def unknown(fields: Mapping[str, Any], schema: type[msgspec.Struct]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in schema.__struct_fields__}


def with_extra(fields: dict[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    return fields | {key: value for key, value in extra.items() if key not in fields}


def _first_fault(given: Mapping[str, Any], schema: type[msgspec.Struct]) -> str:
    fields = msgspec.structs.fields(schema)
    for field in fields:
        if field.name in given and fitting(given[field.name], field.type) is None:
            said = [it for it in getattr(field.type, "__metadata__", ()) if isinstance(it, str)]
            return f"`{field.name}` " + (f"must be {said[-1]}" if said else "has the wrong form")
    return next(f"`{it.name}` is missing" for it in fields if it.required and it.name not in given)
