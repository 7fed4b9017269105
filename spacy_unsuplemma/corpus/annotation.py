"""A lemmatized corpus in the formats that corpus tools load: CoNLL-U, VRT and XML."""

from collections.abc import Iterator, Sequence
from html import escape
from unicodedata import normalize

from ..errors import UnsupLemmaError
from ..formats import conllu
from ..formats.documents import Document, format_documents
from ..formats.segmentation import Segmenter
from ..io.reading import format_path
from ..lemmatizer import Lemmatizer
from ..model.memo import Memo
from .sentences import Sentence, read_sentences
lazy from ..formats.xml_words import add_lemmas

FORMATS = "conllu", "vrt", "xml"
# The columns between LEMMA and MISC.
EMPTY_COLUMNS = "\t_" * 6


class Annotator:
    """Lemmas have their usual case. Without `overwrite`, those that the input has are kept."""

    def __init__(self, lemmatizer: Lemmatizer, overwrite: bool) -> None:
        self._overwrite, self._tokenizer = overwrite, lemmatizer.tokenizer
        self._segment = Segmenter(lemmatizer.lang, lemmatizer.table.forms)
        self._lemmas = Memo(lemmatizer.lemma)
        self._conllu_cells, self._vrt_lines = (
            Memo(self._make_conllu_cells),
            Memo(self._make_vrt_lines),
        )
        self._sentence_count = 0

    def annotate(self, documents: Sequence[Document], format_name: str) -> Iterator[str]:
        if format_name == "xml" and [document.format for document in documents] != ["xml"]:
            raise UnsupLemmaError(
                f"--format xml needs exactly one XML file, which {format_documents(documents)} is "
                "not. Run it on each XML file, or use --format vrt or conllu."
            )
        for document in documents:
            path, encoding = document.path, document.encoding
            if format_name == "xml":
                get_lemma = self._lemmas.__getitem__
                yield from add_lemmas(path, encoding, self._tokenizer, get_lemma, self._overwrite)
            elif format_name == "vrt":
                yield from self._format_vrt(document)
            else:
                yield from (self._fill_conllu if document.is_tokenized else self._format_conllu)(
                    document
                )

    def _choose_lemma(self, form: str, given: str) -> str:
        return self._lemmas[form] if self._overwrite or given in ("", conllu.MISSING) else given

    def _fill_conllu(self, document: Document) -> Iterator[str]:
        for row in conllu.read_rows(document.path, document.encoding, required=("LEMMA",)):
            if row.is_word:
                lemma = self._choose_lemma(row.get_cell("FORM"), row.get_cell("LEMMA"))
                yield row.format_with("LEMMA", lemma)
            else:
                yield row.text

    def _format_conllu(self, document: Document) -> Iterator[str]:
        header = f"# newdoc id = {_get_name(document)}\n"
        for chunks, reference, _ in read_sentences(document, self._segment):
            self._sentence_count += 1
            header += f"# sent_id = {self._sentence_count}\n"
            header += f"# ref = {' '.join(reference.split())}\n" if reference else ""
            cells = (cell for chunk in chunks for cell in self._conllu_cells[chunk])
            rows = "".join(f"{index}{cell}" for index, cell in enumerate(cells, 1))
            # The format requires composed characters.
            yield normalize("NFC", f"{header}# text = {' '.join(chunks)}\n{rows}\n")
            header = ""

    def _make_conllu_cells(self, chunk: str) -> list[str]:
        tokens = self._tokenizer.split(chunk)
        notes = [*["SpaceAfter=No"] * (len(tokens) - 1), conllu.MISSING]
        pairs = zip(tokens, notes, strict=True)
        return [
            f"\t{token}\t{self._lemmas[token]}{EMPTY_COLUMNS}\t{note}\n" for token, note in pairs
        ]

    def _format_vrt(self, document: Document) -> Iterator[str]:
        yield f'<text id="{escape(_get_name(document))}">\n'
        yield from map(self._format_vrt_sentence, read_sentences(document, self._segment))
        yield "</text>\n"

    def _format_vrt_sentence(self, sentence: Sentence) -> str:
        chunks, reference, given = sentence
        if given is None:
            lines = "".join(map(self._vrt_lines.__getitem__, chunks))
        else:
            pairs = zip(chunks, map(self._choose_lemma, chunks, given, strict=True), strict=True)
            lines = escape("".join(f"{form}\t{lemma}\n" for form, lemma in pairs), quote=False)
        return f'<s ref="{escape(" ".join(reference.split()))}">\n{lines}</s>\n'

    def _make_vrt_lines(self, chunk: str) -> str:
        return escape(
            "".join(f"{x}\t{self._lemmas[x]}\n" for x in self._tokenizer.split(chunk)), quote=False
        )


def _get_name(document: Document) -> str:
    """Only the file's own name, since a corpus is passed on and its directory may be private."""
    return "_".join(format_path(document.path).rpartition("/")[2].split())
