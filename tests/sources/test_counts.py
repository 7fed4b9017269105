import gzip

import pytest

from spacy_unsuplemma import UnsupLemmaError, train

from .. import toy
from ..conftest import counts_of

CLEAN = "kočka\t4096\npes\t1024\nmyš\t16\n"


@pytest.mark.parametrize(
    "content",
    [
        "kočka 4096\npes 1024\nmyš 16",
        "   4096 kočka\n   1024 pes\n     16 myš\n",
        "word,count\nkočka,4096\npes,1024\nmyš,16\n",
        "\ufeffSlovo;Počet\r\nKočka;96\r\nkočka;4000\r\n\r\n;\r\npes;1024\r\nmyš;16\r\n",
        'Frequency list 2024\n\n"Word","Count"\n"kočka","4,096"\n"pes","1,024"\n"myš","16"\n',
        "sep=;\nkočka;4.096;\npes;1.024;\nmyš;16;\n",
        "kočka\t4 096\npes\t1 024\nmyš\t16\n",
        "kočka 4,096\npes 1,024\nmyš 16\n",
        "kočka;4096,00\npes;1024,00\nmyš;16,00\n",
        "1\tkočka\t4096\n2\tpes\t1024\n3\tmyš\t16\n",
        '# a comment\n1998\t9000\nkočka\t4096\n"\t2000\n,\t1500\npes\t1024\nmyš\t16\n',
        CLEAN + "Total\t5136\n",
        "myš, 16\rpes, 1024\rkočka, 4096\r",
        "Frequency rank,Word,Count\n1,kočka,4096\n3,pes,1024\n9,myš,16\n",
        "docfreq,count,word\n# note\n7,4096,kočka\n9,1024,pes\n2,16,myš\n",
        "lang,word,count\ncs,kočka,4096\ncs,pes,1024\ncs,myš,16\n",
        "cs,kočka,4096\ncs,pes,1024\ncs,myš,16\n",
        "lemma,form,freq\nx,kočka,4096\ny,pes,1024\nz,myš,16\n",
        "word,docfreq,count\nkočka,7,4096\npes,9,1024\nmyš,2,16\n",
        "word,doc_count,tf\nkočka,7,4096\npes,9,1024\nmyš,2,16\n",
        "word,log freq,cumulative count,freq\nkočka,3.6,1,4096\npes,3,5,1024\nmyš,1.2,7,16\n",
        "Word\tCDcount\tFREQcount\tLg10WF\nkočka\t7\t4096\t3\npes\t9\t1024\t2\nmyš\t2\t16\t1\n",
        ",word,count\n7,kočka,4096\n2,pes,1024\n5,myš,16\n",
        '"word" "freq"\n"7" "kočka" 4096\n"2" "pes" 1024\n"5" "myš" 16\n',
        "kočka: 4096\npes: 1 024\nmyš: 16\n",
        "kočka:\t4,096\npes:\t1,024\nmyš:\t16\n",
        "kočka:4096\npes:1024\nmyš:16\n",
        "1. kočka - 4096\n2. pes - 1024\n3. myš - 16\n",
    ],
)
def test_lists_as_people_save_them(write, content):
    found = train("cs", counts=write("list.csv", content))
    assert counts_of(found) == {"kočka": 4096, "pes": 1024, "myš": 16}


WORDS = toy.stems(40)


@pytest.mark.parametrize(
    "lines",
    [
        ["rank,word", *(f"{rank},{word}" for rank, word in enumerate(WORDS, 1))],
        ["Word;Frequency rank", *sorted(f"{w};{7 * rank}" for rank, w in enumerate(WORDS, 1))],
        ["pořadí,slovo", *(f"{rank + rank // 5},{word}" for rank, word in enumerate(WORDS, 1))],
        [f"{rank}. {word}" for rank, word in enumerate(WORDS, 1)],
        sorted(f"{word} {rank}" for rank, word in enumerate(WORDS, 1)),
        [f"{word} {40 - rank}" for rank, word in enumerate(WORDS)],
        ["word,count", *(f"{word},{count}" for count, word in enumerate(WORDS[::-1], 1))],
    ],
    ids=range(7),
)
def test_ranks_are_not_taken_for_counts_nor_counts_for_ranks(write, lines):
    assert train("cs", counts=write("list.txt", "\n".join(lines))).table.forms == WORDS


def test_relative_frequencies(write):
    found = train("cs", counts=write("list.gz", gzip.compress(b"a 0.008\nb 2e-3\n")))
    assert counts_of(found) == {"a": 4, "b": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "kůň\tmany\n", "line 4"),
        (CLEAN + "kůň\t-3\n", "line 4"),
        ("word\tcount\nkůň\tn/a\n" + CLEAN, "line 2"),
        ("word\tcount\nkůň\tmany\n" + CLEAN, "line 2"),
        ('word\tcount\n"kůň\nhřebec"\t7\n' + CLEAN, "line 2"),
        ("kočka\npes\n", "not a frequency list"),
        ("", "not a frequency list"),
        ("kočka\t40\t7\npes\t10\t9\n", r"several columns.*column 2 \('40'\) and column 3"),
        ("cs,en,n\nkočka,cat,40\npes,dog,10\n", "several columns.*'cs'.*'en'"),
        ("word,count A,count B\nkočka,40,7\npes,10,9\n", "several.*'count A'.*'count B'"),
        ("word,Zipf\nkočka,4.1\npes,3.9\n", "no counts.*'Zipf'"),
        ("kočka 0\npes 0\n", "no words in .*list.txt"),
        (CLEAN.encode("cp1250"), "list.txt.*--encoding"),
        (CLEAN.encode("utf-16"), "list.txt.*--encoding"),
    ],
)
def test_what_is_unclear_is_refused(write, content, message):
    with pytest.raises(UnsupLemmaError, match=message):
        train("cs", counts=write("list.txt", content))


def test_another_encoding(write):
    assert "kočka" in counts_of(
        train("cs", counts=write("l", CLEAN.encode("cp1250")), encoding="cp1250")
    )


@pytest.mark.parametrize("row", ["{id}\t{word}\t{count}\n", "{id}\t{word}\t{word}\t{count}\n"])
def test_a_column_of_ids_with_gaps_is_not_the_counts(write, said, row):
    entries = [(1, "!", 8), (7, '"', 512), (101, "pes", 64), (102, "les", 16), (140, "myš", 4)]
    path = write("a.txt", "".join(row.format(id=i, word=w, count=n) for i, w, n in entries))
    assert counts_of(train("cs", counts=path)) == {"pes": 64, "les": 16, "myš": 4}
    assert "skipped 2 rows with a number, punctuation" in said.text
