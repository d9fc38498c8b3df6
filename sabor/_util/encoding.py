"""Which encoding a user's text file is in."""

_UNICODE = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


def find_encoding(data: bytes, code_page: str = "cp1252") -> str | None:
    """UTF-8, UTF-16, UTF-32 or the Windows code page, by Python's names. None means no text."""
    # UTF-8 with a stray byte is still UTF-8: it is refused at that line, not read as a code page.
    decoded = data.decode(errors="replace")
    if 2 * decoded.count("\ufffd") <= len(decoded) - len(decoded.encode("ascii", "ignore")):
        return "utf-8"
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_16", "utf_32", code_page], threshold=9).best()
    return match.encoding if match else None


def encode_like(text: str, data: bytes) -> bytes:
    """In the encoding of `data`, and with its byte order mark if it has one."""
    for encoding in _UNICODE:
        if data.startswith("\ufeff".encode(encoding)):
            return f"\ufeff{text}".encode(encoding)
    return text.encode(find_encoding(data) or "utf-8")
