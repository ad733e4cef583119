"""Why a call cannot be replayed."""

from __future__ import annotations

from types import CodeType


class Refusal(Exception):
    """Its text is the reason, as in "it reads a tensor's values". ``name`` is one by which to find the line."""

    def __init__(self, reason: str, place: str = "", name: str = "") -> None:
        super().__init__(reason)
        self.place, self.name = place, name


def place_of(code: CodeType, line: int | None = None) -> str:
    return f"{code.co_filename}:{line or code.co_firstlineno}"
