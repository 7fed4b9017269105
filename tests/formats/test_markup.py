import pytest

from spacy_unsuplemma import UnsupLemmaError


@pytest.fixture
def read_text(run, tiny_model, write):
    """The tiny model changes none of these words, apart from their case."""
    return lambda name, content, *options: run(
        "lemmatize", tiny_model, write(name, content), *options
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<p>old win<lb break="no"/>ter<lb/>days</p>', "old winter days"),
        ('<p>win-\n <pb break="no"/><fw>12</fw>\n<lb/>ter days</p>', "winter days"),
        ('<s><w>win<pc>-</pc><lb break="no"/>ter</w></s>', "winter"),
        ("<p><seg>r</seg>iv<add>e</add><del>a</del><g>r</g>s</p>", "rivers"),
        ("<p><w>\n <m>ri</m>\n <m>v<c>e</c>r</m>\n</w><w>bank</w></p>", "river bank"),
        ("<p>a <choice>\n<sic>rievr</sic>\n<corr>river</corr>\n</choice>s</p>", "a rivers"),
        ("<p>a <choice><reg>sun</reg><orig>sunne</orig></choice></p>", "a sun"),
        ("<p>a <choice><unclear>sun</unclear><unclear>sum</unclear></choice></p>", "a sun"),
        ("<p>a <expan><abbr>doc<am>.</am></abbr><ex>tor</ex></expan></p>", "a doctor"),
        ("<p>a <app><lem>sun</lem><rdgGrp><rdg>son</rdg></rdgGrp></app> set</p>", "a sun set"),
        ("<p>a <app><rdg>sun</rdg><rdg>son</rdg></app> set</p>", "a sun set"),
        ("<p>a sun<note>see <p>below</p></note> set</p><p>b</p>", "a sun set\nsee\nbelow\nb"),
        ("<s><name><w>eva</w></name><w>ran</w><rs><w>home</w></rs></s>", "eva ran home"),
        ("<p>in <title>emma</title> <name><a1>b</a1><a2>c</a2></name></p>", "in emma b c"),
        ("<div><u>yes</u><u>no</u><seg>one</seg><seg>two</seg></div>", "yes\nno\none\ntwo"),
    ],
)
def test_tei_gives_one_reading_with_whole_words(read_text, body, expected):
    document = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text>{body}</text></TEI>'
    assert read_text("a.xml", document) == expected + "\n"


def test_a_word_across_a_line_break_is_found_on_its_first_line(run, tiny_model, write):
    path = write("a.xml", '<TEI><p>a\nps\n<lb break="no"/>i b\npes</p></TEI>')
    lines = run("concordance", tiny_model, "pes", path.name).splitlines()
    assert [line.split()[0] for line in lines] == ["a.xml:2", "a.xml:4"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.xml", "<play><script>a</script><style>b</style><note>c</note></play>", "a\nb\nc\n"),
        ("a.xml", "<html><script>no</script><p>a</p></html>", "a\n"),
        ("a.xml", "<entry>dog<pos>n</pos>animal</entry>", "dog n animal\n"),
        ("a.xml", '<!DOCTYPE p [<!ENTITY x "iv">]><p>r&x;er</p>', "river\n"),
        ("a.xhtml", "<html><script/><p>a <![CDATA[b<c]]> d</p></html>", "a b<c d\n"),
        ("a.html", '<meta charset="windows-1250"><p>kůň'.encode("cp1250"), "kůň\n"),
        ("a.html", b'<meta content="text/html; charset=ISO-8859-1"><p>\x9cuf', "œuf\n"),
        ("a.html", '<!-- <meta charset="koi8-r"> --><p>kůň', "kůň\n"),
        ("a.xml", '<?xml version="1.0" encoding="EUC-KR"?><p>학교</p>'.encode("euc-kr"), "학교\n"),
        ("a.html", "<p>kůň".encode("utf-16"), "kůň\n"),
    ],
    ids=range(10),
)
def test_no_text_is_lost(read_text, name, content, expected):
    assert read_text(name, content) == expected


@pytest.mark.parametrize("declaration", ["", '<!DOCTYPE p [<!ENTITY own SYSTEM "own.xml">]>'])
def test_an_unresolved_entity_is_refused(read_text, declaration):
    with pytest.raises(UnsupLemmaError, match="a.xml, line 2: the entity &own; is not defined"):
        read_text("a.xml", f"{declaration}<p>\nri&own;er</p>")


def test_the_encoding_option_overrides_a_stale_declaration(read_text):
    page = '<meta charset="windows-1250"><p>kůň</p>'
    with pytest.raises(UnsupLemmaError, match="declares windows-1250, but is also valid UTF-8"):
        read_text("a.html", page)
    assert read_text("a.html", page, "--encoding", "utf-8") == "kůň\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"psi, a\nb, c"\n2,myš\n'),
        ("a.csv", "\ufeffMy corpus\r\nText;author\r\npsi, a b, c;Eva\r\n;\r\nmyš;Eva\r\n"),
        ("a.tsv", "id\ttext\n1\tpsi, a b, c\n2\tmyš\n"),
    ],
)
def test_a_csv_gives_only_its_text_column(read_text, name, content):
    assert read_text(name, content) == "pes, a b, c\nmyš\n"


def test_an_unclear_csv_is_refused(read_text):
    with pytest.raises(UnsupLemmaError, match="a.csv, line 1: no column of 'id,body'"):
        read_text("a.csv", "id,body\n1,psi\n")
    with pytest.raises(UnsupLemmaError, match="a.csv, line 3: expected the 2 cells"):
        read_text("a.csv", "id,text\n1,a\n2,b, c\n")
    with pytest.raises(UnsupLemmaError, match="line 1: .*--input-format csv"):
        read_text("a.txt", "id,text\n1,psi\n")
    assert read_text("a.csv", "1,psi\n", "--input-format", "text") == "1,pes\n"
