"""Checking a JSON object against a schema, with errors in the user's words.

A schema is a `msgspec.Struct` whose fields are `Annotated` with what they must be. The parsing is
left to `json`, since msgspec's parser refuses the NaN and the lone surrogates that a record of
version 1 may hold.
"""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec

from shrine_ai._base.errors import ShrineError

Schema = TypeVar("Schema", bound=msgspec.Struct)

Text = Annotated[str, "text"]
OptionalText = Annotated[str | None, "text"]
OptionalObject = Annotated[dict[str, Any] | None, "an object"]


def checked(fields: Mapping[str, Any], schema: type[Schema], refusal: type[ShrineError]) -> Schema:
    """Null counts as missing, and unknown keys are ignored."""
    given = {key: fields[key] for key in schema.__struct_fields__ if fields.get(key) is not None}
    try:
        return msgspec.convert(given, schema)
    except msgspec.ValidationError as error:
        raise refusal(_reworded(str(error), schema)) from None
    except UnicodeEncodeError:  # what msgspec raises if the misplaced text has a lone surrogate
        raise refusal("there is text where another kind of value belongs") from None


def without_nulls(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def fitting(value: object, kind: Any) -> Any:
    """The value as that kind, or None if it is of another."""
    try:
        return msgspec.convert(value, kind | None)
    except (msgspec.ValidationError, UnicodeEncodeError):
        return None


def unknown(fields: Mapping[str, Any], schema: type[msgspec.Struct]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in schema.__struct_fields__}


def with_extra(fields: dict[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    return fields | {key: value for key, value in extra.items() if key not in fields}


def _reworded(message: str, schema: type[msgspec.Struct]) -> str:
    if missing := re.search(r"missing required field (`\w+`)$", message):
        return f"{missing[1]} is missing"
    if wrong := re.search(r"`\$\.(\w+)[^`]*`$", message):
        hint = get_type_hints(schema, include_extras=True)[wrong[1]]
        return f"`{wrong[1]}` must be {hint.__metadata__[-1]}"
    return message
