"""The native module gives the command line's JSON fields. Each class takes those that it declares."""

import dataclasses
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")


def record(cls: type[Record], fields: dict[str, Any], **converted: Any) -> Record:
    names = {field.name for field in dataclasses.fields(cls)}
    return cls(**{name: value for name, value in (fields | converted).items() if name in names})
