"""The bytes behind IR text, which columns count and by which names are sorted."""


def encode_text(text: str) -> bytes:
    """The bytes that `text` stands for: UTF-8, with bytes that were not UTF-8 restored."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")
