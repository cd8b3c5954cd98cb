"""Bytes to text. Each sample is one that a statistical guess gets wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsl.diagnostics import RulesError
from dsl.files.bundle import decode

WESTERN = ["", "é\n", "€", "id,name\n1,Café\n", "id,name\n1,Cafés\n", 'x = "½ × ±"\n', "1,ÀÉÎÕÜàéîõü\n"]
OTHERS = ["Ã©\n", "# coding: cp1252\né", 'tell "🎲 ⚔️ ★"', "漢字", "# ─── ═══ ▸▸\n" * 400, "\x1b[0mé\x07\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_decides(encoding):
    for text in WESTERN + OTHERS:
        assert decode(f"\ufeff{text}".encode(encoding), "file") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark(encoding):
    for text in [*WESTERN, *OTHERS, "Øre Ü", "一言" * 40, "─" * 80]:
        assert decode(f"id,name\n{text}".encode(encoding), "file") == f"id,name\n{text}"


@pytest.mark.parametrize("text", WESTERN + OTHERS, ids=range(len(WESTERN + OTHERS)))
def test_utf_8(text):
    assert decode(text.encode(), "file") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_any_valid_utf_8(text):
    assert decode(text.encode(), "file") == text


@pytest.mark.parametrize("text", WESTERN)
def test_windows_1252(text):
    assert decode(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0", b"id\0,name", b"\x81\x8d", b"\xef\xbb\xbfCaf\xe9"]
)
def test_what_is_not_text_is_refused(content):
    with pytest.raises(RulesError, match="save it as plain text in UTF-8"):
        decode(content, "file")


@pytest.mark.parametrize(("words", "encoding"), [("Loď a síť", "cp1250"), ("船、港", "shift_jis")])
def test_a_code_page_that_cannot_be_read_is_named_as_the_cause(words, encoding):
    with pytest.raises(RulesError, match="not saved as UTF-8, but in a code page") as raised:
        decode(f"id,name\r\n1,{words}\r\n".encode(encoding), "file")
    assert raised.value.diagnostics[0].line == 2
