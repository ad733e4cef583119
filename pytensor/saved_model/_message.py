"""Reads protobuf's wire format."""

from __future__ import annotations

from ..errors import DataLossError

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    value = 0
    for shift, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * shift
        if byte < 0x80:
            return value, at + shift + 1
    raise DataLossError("the file is not a model, or it is cut short or corrupt")


class Message:
    """The fields of one message, by number. One that is absent, or of another kind, reads as zero or as empty."""

    def __init__(self, data: bytes | memoryview = b"") -> None:
        data = self.data = memoryview(data)
        self._numbers: dict[int, int] = {}
        self._parts: dict[int, list[memoryview]] = {}
        at = 0
        while at < len(data):
            tag, at = _varint(data, at)
            number, kind = divmod(tag, 8)
            if kind == _VARINT:
                self._numbers[number], at = _varint(data, at)
                continue
            size, at = _varint(data, at) if kind == _BYTES else ({_FIXED64: 8, _FIXED32: 4}.get(kind, len(data)), at)
            if at + size > len(data):
                raise DataLossError("the file is not a model, or it is cut short or corrupt")
            self._parts.setdefault(number, []).append(data[at : at + size])
            at += size

    def __contains__(self, number: int) -> bool:
        return number in self._numbers or number in self._parts

    def integer(self, number: int) -> int:
        """Signed, of 64 bits."""
        return (self._numbers.get(number, 0) + 2**63) % 2**64 - 2**63

    def raw(self, number: int) -> memoryview:
        """The bytes of a string or a nested message."""
        return self._parts.get(number, [memoryview(b"")])[-1]

    def text(self, number: int) -> str:
        """A string."""
        return str(self.raw(number), errors="replace")

    def texts(self, number: int) -> list[str]:
        """A repeated string."""
        return [str(part, errors="replace") for part in self._parts.get(number, ())]

    def message(self, number: int) -> Message:
        """A nested message."""
        return Message(self.raw(number))

    def messages(self, number: int) -> list[Message]:
        """A repeated message."""
        return [Message(part) for part in self._parts.get(number, ())]

    def mapping(self, number: int) -> dict[str, Message]:
        """A map from strings to messages, in the order of its keys."""
        return {
            entry.text(1): entry.message(2) for entry in sorted(self.messages(number), key=lambda entry: entry.text(1))
        }
