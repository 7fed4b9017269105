import gzip

import pytest
from xlsxwriter import Workbook

from spacy_unsuplemma import UnsupLemmaError
from spacy_unsuplemma.formats.xlsx import write_workbook
from spacy_unsuplemma.sources import supervision_files
from spacy_unsuplemma.sources.supervision_files import read_supervision

from ..evaluation.test_evaluate import conllu

PAIRS = {("psi", "pes"): 1, ("lidé", "člověk"): 1}


def annotated(*pairs):
    return conllu(*((str(n), *pair.split()) for n, pair in enumerate(pairs, 1)))


def examples(*paths):
    return read_supervision("cs", paths, []).examples


def headwords(path):
    return read_supervision("cs", [], [path]).headwords


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "psi\tpes\nlidé\tčlověk"),
        ("a.txt", "# mine\npsi pes\nlidé člověk\n"),
        ("a.csv", "\ufeffMy list;\r\n;\r\nLemma;Word\r\npes;psi\r\nčlověk;lidé\r\n;myši\r\n"),
        ("a.csv", "form,label,guess\npsi,.,pes\nmyši,,myš\nlidé,člověk,lid\n"),
        ("a.csv", "\ufeffform,label,confidence,same label\npsi,pes,90,psa\nlidé,člověk,40,\n"),
        ("ces", "pes\tpsi\tN;NOM;PL\n\nčlověk \tlidé\tN;NOM;PL\r\n"),
        ("ces.csv", "pes,psi,N;NOM;PL\nčlověk,lidé,N;NOM;PL\n"),
        ("ces.tsv", "pes\tpsi\tN;NOM(PL)\tps|i\nčlověk\tlidé\tN;NOM(PL)\tlid|é\n"),
        ("a.conllu", annotated("psi pes", ". .", "12 12", "myši _", "lidé člověk")),
        ("a.txt", "# sent_id = 1\n" + annotated("psi pes-1", "lidé člověk")),
        ("a.conllu.gz", gzip.compress(annotated("psi pes", "lidé člověk").encode())),
    ],
)
def test_every_kind_of_file_gives_the_same_examples(write, name, content):
    assert examples(write(name, content)) == PAIRS


def test_conllu_keeps_case_and_teaches_the_words_of_a_multiword_token(write):
    rows = [("1-2", "zum"), ("1", "zu", "zu"), ("2", "dem", "der"), ("2.1", "geht", "gehen")]
    path = write("a.conllu", conllu(*rows, ("3", "Haustüren", "Haus#tür")))
    assert list(examples(path)) == [("zu", "zu"), ("dem", "der"), ("Haustüren", "Haustür")]


def test_a_cell_of_unimorph_may_hold_several_forms(write, said):
    cells = ["basag\tbinasag nabasag", "dream\tdreamed/dreamt", "aufmachen\tmache auf", "go\t"]
    path = write("a.tsv", "".join(f"{cell}\tV;PST\n" for cell in cells))
    assert [form for form, _ in examples(path)] == ["binasag", "nabasag", "dreamed", "dreamt"]
    assert "skipped 1 row with a phrase" in said.text and "line 3" in said.text


def test_several_lemmas_are_counted_and_a_file_counts_once(write):
    text = annotated("saw see", "saw saw", "saw see")
    rows = write("b.csv", "form,lemma,count\nsaw,saw,5.0\nsaw,see,1\n")
    found = examples(write("a.conllu", text), write("copy.conllu", text), rows)
    assert found == {("saw", "see"): 3, ("saw", "saw"): 6}


def test_an_answer_beats_counts(write):
    text, sheet = annotated(*["Saw see"] * 9), "form,label,guess\nsaw,.,saw\n"
    assert list(examples(write("a.conllu", text), write("r.csv", sheet))) == [("saw", "saw")]


def test_sheets_that_disagree_are_both_named(write):
    first, second = write("1.csv", "form,label\nje,být\n"), write("2.csv", "form,label\n\nJe,on\n")
    with pytest.raises(UnsupLemmaError, match=r"2.csv, line 3.*line 2 of .*1.csv"):
        examples(first, second)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "form,label,guess\nje,být,je\nje,.,je\n", "line 3.*line 2"),
        ("a.tsv", "pes\tpsi\npes\tpsa\npes\tpsem\npes\tpsy\n", "lemmas seem to come first"),
        ("a.tsv", "psi\tpes\tN\nlidé\tčlověk\tN\n", "line 1.*add a header"),
        ("a.tsv", "psi\tNOUN\tpes\n", "line 1.*add a header"),
        ("a.tsv", "pes\tpsi\tN;PL\npes\tpsa\tN;SG\npes\tps", "line 3.*a lemma, a form and"),
        ("a.txt", "pes\nkočka\n", "line 1"),
        ("a.csv", "form,lemma,count\npsi,pes,many\n", "line 2.*not a count"),
        ("a.csv", "psi,pes\nlidé,člověk".encode("cp1250"), "line 2.*UTF-8"),
        ("a.conllu", annotated("psi pes") + "1\tlidé\n", "line 3.*10 columns"),
        ("a.conllu", annotated("psi _"), "no word with a lemma"),
        ("a.csv", "", "no word with a lemma"),
        ("a.xlsx", "form,label\n", "not a readable Excel workbook"),
    ],
)
def test_an_unclear_file_is_refused(write, name, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        examples(write(name, content))


def test_columns_that_may_be_swapped_get_a_warning(write, caplog):
    examples(write("a.tsv", "dogs\tdog\ncats\tcat\n"))
    assert not caplog.text
    examples(write("b.tsv", "dog\tdogs\ncat\tcats\n"))
    assert "'dogs' is read as the lemma of 'dog'" in caplog.text


def test_a_workbook_as_a_spreadsheet_saves_it(tmp_path):
    def save(*filled):
        with Workbook(tmp_path / "a.xlsx") as book:
            bold = book.add_format({"bold": True})
            for is_filled in filled:
                sheet = book.add_worksheet()
                sheet.write_blank("C9", None, bold)
                if is_filled:
                    sheet.write_row("B2", ["form", None, "lemma"])
                    sheet.write_rich_string("B3", "p", bold, "si")
                    sheet.write_formula("D3", '=LOWER("PES")', None, "pes")
                    sheet.write_row("B5", [True, None, True])
                    sheet.write_row("B6", ["lesa\r\n", None, " les"])
        return tmp_path / "a.xlsx"

    assert list(examples(save(False, True))) == [("psi", "pes"), ("true", "true"), ("lesa", "les")]
    with pytest.raises(UnsupLemmaError, match=r"^\S+ has more than one sheet"):
        examples(save(True, True))


def test_only_what_running_text_alone_shows_seldom_is_rare(write):
    text = annotated("Psi pes", "psi pes", "psi pes", "Novákovi Novák", "myši myš", "lesa les")
    paths = [write("a.conllu", text), write("b.csv", "myši,myš\n")]
    assert read_supervision("cs", paths, [write("h.txt", "les\n")]).rare == {
        "Novákovi",
        "Novák",
        "lesa",
    }


def test_input_past_the_limit_is_refused_where_it_passes(write, monkeypatch):
    monkeypatch.setattr(supervision_files, "MAX_EXAMPLES", 2)
    monkeypatch.setattr(supervision_files, "MAX_HEADWORDS", 2)
    with pytest.raises(UnsupLemmaError, match="b.csv, line 2.*limit of 2 examples"):
        examples(write("a.csv", "a,a\nb,b\na,a\n"), write("b.csv", "b,b\nc,c\nd,d\n"))
    with pytest.raises(UnsupLemmaError, match="line 3.*limit of 2 headwords"):
        headwords(write("h.txt", "a\nb\nc\nd\n"))


@pytest.mark.parametrize(
    "content",
    [
        "pes\nPraha\nkočka",
        "\ufeff# my words\r\npes¹\r\npes (2)\r\n\r\nPraha \r\nNew York\r\nkočka\r\n",
        "Headword\npes\nPraha\nkočka\n",
        "pes 12\nPraha 7\nkočka 3\n",
        "1\tpes\tNOUN\n2\tPraha\tPROPN\n3\tkočka\tNOUN\n",
        "My dictionary\ngloss;lemma\ndog;pes\nPrague;Praha\ncat;kočka\n",
        'lemma,gloss\npes,"dog\nhound"\nPraha,Prague\nkočka,cat\n',
        "pes, m.\nPraha\nkočka\n",
    ],
)
def test_word_lists_as_people_save_them(write, content):
    assert headwords(write("a.txt", content)) == ["pes", "Praha", "kočka"]


def test_headwords_in_a_workbook(tmp_path):
    write_workbook(tmp_path / "a.xlsx", [["pes"], ["kočka"]])
    assert headwords(tmp_path / "a.xlsx") == ["pes", "kočka"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", "psi\tpes\nlidé\tčlověk\n", "line 1.*not clear which"),
        ("a.txt", "2\npes/AB\nles/A\n", "ends in .dic"),
        ("a.aff", "SET UTF-8\n", "holds affixes"),
        ("a.dic", "2\npes\nkočka\n".encode("cp1250"), "line 3.*a.aff beside it"),
        ("a.txt", "12\n", "no words"),
    ],
)
def test_an_unclear_word_list_is_refused(write, name, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        headwords(write(name, content))


@pytest.mark.parametrize(
    ("affixes", "entries", "words"),
    [
        (
            "SET UTF-8",
            "\tby me\n#note\nžena/AB\nles po:noun\nhora/A\t7\na\\/b/A\na lot/A\n*bar\n pes po:x",
            "žena les hora pes",
        ),
        ("SET ISO8859-2", "žena/Č", "žena"),
        ("SET microsoft-cp1251", "жена", "жена"),
        ("TRY e", "café", "café"),
        ("FORBIDDENWORD q\nONLYINCOMPOUND o\nNEEDAFFIX h", "a/qA\nb/o\nc/hA\nd/A", "d"),
        ("FLAG long\nFORBIDDENWORD bA", "a/AbAc\nb/AcbA", "a"),
        ("FLAG num\nFORBIDDENWORD 1", "a/11,21\nb/2,1", "a"),
        ("SET UTF-8\nFLAG UTF-8\nFORBIDDENWORD č", "a/ď\nb/Ač", "a"),
        ("AF 2\nAF AB # 1\nAF Aq\nFORBIDDENWORD q", "a/1\nb/2", "a"),
        ("AM 1\nAM po:n st:mouse", "feet st:foot is:plural\nmice\t1", "foot mouse"),
        (
            "NEEDAFFIX h\nONLYINCOMPOUND o\nSFX V Y 1\nSFX V er er .\nSFX C Y 1\nSFX C 0 0/o .",
            "aimer/Vh\naim/Vh\nArbeits/Ch",
            "aimer",
        ),
    ],
)
def test_a_hunspell_dictionary(write, affixes, entries, words):
    encodings = {"8859-2": "latin2", "1251": "cp1251", "TRY": "latin1"}
    encoding = next((e for mark, e in encodings.items() if mark in affixes), "utf-8-sig")
    write("cs.aff", affixes.encode(encoding))
    dictionary = f"9\n{entries}\n".replace("\n", "\r\n").encode(encoding)
    assert headwords(write("cs.dic", dictionary)) == words.split()


PLUS = "# global.columns = ID UPOS FORM SEM:NE LEMMA\n1\tNOUN\tpsi\t*\t{}\r\n\n"


def test_conllu_plus_is_read_and_written_by_its_declared_columns(run, tiny_model, write):
    assert examples(write("a.cupt", PLUS.format("pes"))) == {("psi", "pes"): 1}
    assert run("lemmatize", tiny_model, write("b.conllu", PLUS.format("_"))) == PLUS.format("pes")
    without_lemma = write("c.conllu", "# global.columns = FORM UPOS\npsi\tNOUN\n")
    assert "pes\t1" in run("frequencies", tiny_model, without_lemma)
    with pytest.raises(UnsupLemmaError, match="c.conllu, line 1: .*LEMMA"):
        run("lemmatize", tiny_model, without_lemma)


def test_typos_and_unclear_lemmas_are_skipped_and_counted(write, said):
    typo = ("1", "psi", "psát", "VERB", "_", "Mood=Imp|Typo=Yes")
    text = conllu(typo) + annotated("psi pes", "je být|on", "xy <unknown>", "lesa unknown", "! !")
    assert examples(write("a.conllu", text + conllu(typo))) == {("psi", "pes"): 1}
    assert "skipped 2 rows with Typo=Yes, the first on line 1" in said.text
    assert "3 rows with several lemmas, or a placeholder for one, the first on line 4" in said.text


def test_a_phrase_in_unimorph_gives_its_inflected_word_only(write):
    cells = [
        "θεός\tὁ, ἡ θεός",
        "θεός\tτοῖς, ταῖς θεοῖς",
        "ποταμός\tτοῖς ποτᾰμοῖς",
        "πόλις\tταῖς πόλεσι(ν) / πολίεσσι",
        "οὖς\tτοῖς ὠσί",
        "machen\thabe gemacht",
        "give up\tgave up",
    ]
    found = examples(write("a.tsv", "".join(f"{cell}\tN;PL\n" for cell in cells)))
    expected = "θεός θεοῖς ποτᾰμοῖς πόλεσι πόλεσιν πολίεσσι gemacht"
    assert {form for form, _ in found} == set(expected.split())


@pytest.mark.parametrize("name", ["a.txt", "a.dic"])
def test_a_toolbox_lexicon_gives_only_its_headwords(write, name):
    lexicon = (
        "\\_sh v3.0  400  MDF 4.0\n\n\\lx pes\n\\ps n\n\\ge dog\nhound\n\n\\lx kočk-\n\\lc kočka\n"
    )
    assert headwords(write(name, lexicon)) == ["pes", "kočka"]


@pytest.mark.parametrize(
    "content", ["-soma\tread\n-lala\tsleep\n", "SOMA\tread\nLALA\tsleep\n", "*soma,read\n*la,eat\n"]
)
def test_glosses_are_never_read_as_headwords(write, content):
    with pytest.raises(UnsupLemmaError, match="line 1: it is not clear which"):
        headwords(write("a.txt", content))
    with_header = "headword\tgloss\n-soma\tread\nki-\tlittle\n"
    assert headwords(write("b.txt", with_header)) == ["soma", "ki"]
