import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers import decoding
from glossator.indexes.readers.decoding import decode, read_text


@pytest.mark.parametrize("text", ["ñ", "café", "a\tb\n", "it’s “año”\n", "mörö,x\n", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "a.txt")[0] == text


@given(st.text(st.characters(categories=["L", "M", "N", "P", "Zs"])), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_unicode_text(text, encoding):
    assert decode(text.encode(encoding), "a.txt")[0] == text


def test_one_accent_at_the_end_of_a_long_file():
    text = "maji water\n" * 50_000 + "año"
    assert decode(text.encode("cp1252"), "a.txt") == (text, "cp1252")


def test_the_encoding_can_be_named():
    assert decode("łąka".encode("cp1250"), "a.txt", "windows-1250") == ("łąka", "cp1250")


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"a\nb\xe9", "utf-8", "a.txt:2: this is not utf-8"),
        (b"a", "klingon", "unknown encoding"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "", "not a text file"),
    ],
)
def test_errors(data, encoding, message):
    with pytest.raises(GlossatorError, match=message):
        decode(data, "a.txt", encoding)


def test_missing_and_oversized_files(write, tmp_path, monkeypatch):
    with pytest.raises(GlossatorError, match="no such file"):
        read_text(tmp_path / "absent.txt")
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 3)
    with pytest.raises(GlossatorError, match="over the limit"):
        read_text(write("a.txt", "maji"))
