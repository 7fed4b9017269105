"""Model-written sentences in many scripts, each language with a tiny table."""

from typing import NamedTuple

from spacy_unsuplemma import train

from .. import toy


class Case(NamedTuple):
    # The table's clusters, each with its label first.
    clusters: str
    text: str
    # Words or phrases that must find the text.
    queries: list[str]
    # A word of the table that the text lacks.
    absent: str


CASES = {
    "ar": Case(
        "كتاب كتب, طفل أطفال, مدرسة المدرسة, بيت",
        "قرأ اطفالُ الحيّ کُتُـبًا و كُتُبٌ كثيرة في المَدْرَسَةِ، ثم عادوا. هل فهموا؟",
        ["كتاب", "طِفْل", "مدرسة"],
        "بيت",
    ),
    "de": Case(
        "es s, strasse strassen, haus häuser, gehen geht, garten gärten, hund",
        "„Wie geht’s?“ In den Straßen stehen 20-stöckige HA\u0308USER und/oder Gär\xadten.",
        ["Straße", "Haus", "Garten", "gehen"],
        "Hund",
    ),
    "el": Case(
        "δρόμος δρόμοι, πόλη πόλης, σπίτι",
        "Ο ΔΡΟΜΟΣ της πόλης είναι ΚΛΕΙΣΤΟΣ.",
        ["δρόμοι", "ΠΟΛΗ"],
        "σπίτι",
    ),
    "fa": Case(
        "کتاب کتاب\u200cها, رفتن می\u200cروم, خانه, ایران ایرانی, درخت",
        "من با كتاب\u200cها به خانۀ دوستِ ايراني\u200f خود مي\u200cروم؛ ساعت ۱۲ برمی\u200cگردم.",
        ["کتاب", "كتابها", "رفتن", "خانه", "ايران"],
        "درخت",
    ),
    "fr": Case(
        "école écoles, enfant enfants, aujourd'hui, arriver arrive, "
        "de d, le l, que qu, lorsque lorsqu, hui",
        "Aujourd’hui, l'école ferme : qu’il pleuve ou lorsqu'arrive L’ENFANT, c'est ``fini''.",
        ["écoles", "d’enfants", "aujourd'hui", "arriver"],
        "hui",
    ),
    "ga": Case(
        "athair n-athair, uisce t-uisce, teach",
        "Tá an tUisce ag ár nAthair.",
        ["athair", "uisce"],
        "teach",
    ),
    "grc": Case(
        "ἀγαθός ἀγαθοί, ὁδός ὁδόν, ἄν, ὕδωρ, οἶκος",
        "Ἂν ὁ ἀγαθὸς ἀνὴρ τὴν ὁδὸν εὕρῃ, ὕδωρ πίνει.",
        ["ἀγαθοί", "ὁδὸς", "ἄν"],
        "οἶκος",
    ),
    "he": Case(
        'ספר ספרים, צה"ל, בית',
        "הוא קרא סְפָרִים על צה״ל.",
        ["ספר", 'צה"ל'],
        "בית",
    ),
    "hi": Case(
        "किताब किताबें, ल\u0921\u093cका ल\u0921\u093cके, विद्यालय विद्यालयों, कातिब",
        "ल\u095cके विद्यालयों में किताबें पढ़ते हैं। क्या तुम भी पढ़ोगे?",
        ["किताब", "ल\u0921\u093cका", "विद्यालय"],
        "कातिब",
    ),
    "ru": Case(
        "елка елки, книга книги, новый новой, дом",
        "«Ёлки» и кни\u0301ги лежат в 5-м шкафу <b и новои\u0306 сумке> — кто-то принёс.",
        ["ёлка", "КНИГА", "новый"],
        "дом",
    ),
    "tr": Case(
        "ışık ışıklar, insan insanlar, istanbul, ırmak ırmağın, da, işık",
        "IŞIKLAR söndü. İnsanlar İstanbul’da, Irmağın kıyısında 2019'da buluştu.",
        ["Işık", "İNSAN", "istanbul", "ırmak"],
        "İşık",
    ),
}


def train_case(lang, folder):
    """Overrides make the clusters, so that they do not depend on what training learns."""
    clusters = [cluster.split() for cluster in CASES[lang].clusters.split(", ")]
    counts, overrides = folder / "counts.tsv", folder / "overrides.tsv"
    # A table that has learnt no rule leaves every unknown word as it is, `l'école` too.
    made_up = [shape.format(stem) for stem in toy.stems(60) for shape in toy.SUFFIXES]
    listed = [*(word for cluster in clusters for word in cluster), *made_up]
    counts.write_text("".join(f"{word}\t9\n" for word in listed), "utf-8")
    overrides.write_text("".join(f"{w}\t{c[0]}\n" for c in clusters for w in c), "utf-8")
    train(lang, folder / "cs_model", counts=counts, overrides=overrides)
    return folder / "cs_model"
