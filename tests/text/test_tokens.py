import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from spacy_unsuplemma.text.tokens import Tokenizer

tokenize = Tokenizer().split

ADDRESSES = [
    "novinky.cz", "Ženy.CZ", "web2.cz", "президент.рф", "s3://Buckets/Ženy", "git+ssh://a/Ženy",
    "localhost:8080/Ženy", "10.0.0.1/Ženy", "x.org?q=Ženy", "mailto:Ženy@x.cz", "/home/Ženy",
    "~/Ženy", "C:\\Users\\Ženy", "knihy/Ženy/ženami.txt", "ženami.docx",
]  # fmt: skip


@pytest.mark.parametrize(
    "word",
    ['צה"ל', "ג'ירפה", "וכו'", "EU:n", "ինչո՞ւ", "այո՛", "col·lecció", "e-mail", "1'000", "٣٫١٤",
     "snake_case", "z.B"],
)  # fmt: skip
def test_one_token(word):
    assert tokenize(f"({word}),") == ["(", word, ")", ","]


@pytest.mark.parametrize(
    "tokens", ["konec . Další", "Autor : Novák", "_ slovo _", "a / nebo", "5 . ledna", 'a " b']
)
def test_several_tokens(tokens):
    assert tokenize(tokens.replace(" ", "")) == tokens.split()


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_in_running_text_stays_as_it_is(czech, address):
    assert czech.analyze(f"({address}), {address}.") == [address, address]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["a", "ž", "ж", "א", "ա", "ب", "क", "5", "٣"]),
            st.sampled_from(["", "\u0301", "\u00ad", *".:,;'\"’·_՞״․‧٬"]),
        ).map("".join),
        max_size=4,
    ).map(lambda parts: "".join(parts) + "a")
)
def test_no_cut_inside_a_word_of_unicode(chunk):
    boundaries = {found.start() for found in regex.finditer(r"(?wV1)\b", chunk)}
    tokens = tokenize(chunk)
    assert {len("".join(tokens[:n])) for n in range(len(tokens))} <= boundaries


@given(st.text("aZé1.:/\\@_-'\"?#~👍", max_size=14))
def test_the_tokens_add_up_to_the_chunk(chunk):
    assert "".join(tokenize(chunk)) == chunk
