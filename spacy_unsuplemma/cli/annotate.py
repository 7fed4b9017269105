"""The `annotate` command, which has the sources and settings of `train`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option
lazy from filelock import FileLock, Timeout

from ..errors import UnsupLemmaError
from ..progress import logger
from . import build
lazy from ..annotation.answers import AnswerSheet
lazy from ..annotation.server import PageServer, open_socket
lazy from ..annotation.session import Session
lazy from ..formats.documents import find_documents
lazy from ..io.overlap import check_no_overlap
lazy from ..io.writing import report_write_errors
lazy from ..review.sentences import find_sentences
lazy from ..text.normalize import Normalizer
lazy from ..training import Trainer

# This many of the commonest forms get a sentence.
SENTENCE_FORMS = 30_000
# The options of `train` that `annotate` lacks.
EXCLUDED_OPTIONS = "method", "similarity", "stem_length", "from_project"


def annotate(
    answers: Annotated[Path, Option(help="A .csv or .tsv sheet to write each decision to.")],
    port: Annotated[int, Option(min=0, max=65535, help="By default, any free one.")] = 0,
    **options: Any,
) -> None:
    """Train, then serve a page on which a speaker corrects clusters. On exit, save the model."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise UnsupLemmaError("This needs the extra 'annotate': pip install starlette uvicorn")
    output = options["output"]
    trainer = Trainer(**options)
    check_no_overlap(trainer.input_paths, [answers])
    if answers.resolve().is_relative_to(output.resolve()):
        raise UnsupLemmaError(f"--answers lies in --output {output}. Keep the sheet outside it.")
    with _lock_file(answers), open_socket(port) as listener:
        session = _start_session(trainer, answers, options)
        server = PageServer(session, listener)
        print(server.url, flush=True)
        logger.info("Open this URL in a browser. Finish there, or press Ctrl-C, to save the model.")
        level = logger.level
        # Each training run would repeat the notes of the first.
        logger.setLevel(level if level == logging.DEBUG else logging.ERROR)
        server.serve()
        if session.is_stale:
            session.retrain()
        logger.setLevel(level)
        trainer.save(table := session.round.lemmatizer.table)
    build.log_saved_model(output, table)


@contextmanager
def _lock_file(path: Path) -> Iterator[None]:
    lock = FileLock(f"{path.resolve()}.lock", blocking=False)
    with report_write_errors(path):
        try:
            lock.acquire()
        except Timeout:
            raise UnsupLemmaError(f"Another `annotate` is writing {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


def _start_session(trainer: Trainer, answers: Path, options: dict[str, Any]) -> Session:
    has_answers = AnswerSheet(answers, Normalizer(options["lang"])).labels
    table, vocabulary = trainer.fit(answers if has_answers else None), trainer.vocabulary
    # A pipe has been read to its end already.
    paths = [
        path for name in options["text"] or [] if (path := Path(name)).is_file() or path.is_dir()
    ]
    documents = find_documents(paths, *map(options.get, ("input_format", "encoding", "field")))
    sentences = find_sentences(table, vocabulary.forms[:SENTENCE_FORMS], documents)
    counts = dict(zip(vocabulary.forms, vocabulary.counts.tolist(), strict=True))
    return Session(answers, trainer.fit, table, counts, sentences)


annotate.__signature__ = signature(annotate).replace(  # type: ignore[attr-defined]
    parameters=[
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for function in (annotate, build.train)
        for parameter in signature(function).parameters.values()
        if parameter.name not in (*EXCLUDED_OPTIONS, "options")
    ]
)
