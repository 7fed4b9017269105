"""The server recipes of docs/search.md, run as printed on the servers that .ci/servers starts."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from spacy_unsuplemma.cli import app

PAGE = Path(__file__).parent.parent / "docs" / "search.md"
# In place of the page's `cs_lemmas`, which the server may have already.
NAME = "unsuplemma_test"


def printed(heading: str, kind: str) -> str:
    """The first block of code of this kind under a heading."""
    block = re.search(f"## {heading}.*?```{kind}\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    return block[1].replace("cs_lemmas", NAME)


def follow(heading: str, model: Path, words: str, folder: Path, **variables: str) -> None:
    """Run a recipe's commands in a folder, with `words` as its corpus, or else without one."""
    (folder / "corpus.txt").write_text(words, "utf-8")
    export, rest = printed(heading, "sh").split("\n", 1)
    if not words:
        export = export.replace("--words corpus.txt", "")
    paths = {"cs_model": model} | {n: folder / n for n in re.findall(r"\w+\.\w+", export)}
    app([str(paths.get(word, word)) for word in shlex.split(export)[1:]], standalone_mode=False)
    environment = os.environ | variables | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(
        ["bash", "-ec", rest], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)


class OpenSearch:
    VARIABLE = "TEST_OPENSEARCH_URL"

    def __init__(self) -> None:
        self.url = os.environ[self.VARIABLE]

    @contextmanager
    def set_up(self, model: Path, words: str, folder: Path) -> Iterator[None]:
        config = os.environ["TEST_OPENSEARCH_CONFIG"]
        variables = {"OPENSEARCH_URL": self.url, "OPENSEARCH_PATH_CONF": config}
        follow("OpenSearch", model, words, folder, **variables)
        try:
            yield
        finally:
            self.call("DELETE", "")
            Path(config, "analysis", f"{NAME}.txt").unlink()

    def call(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self.url}/{NAME}{path}", data, headers, method=method)
        return json.load(build_opener(ProxyHandler({})).open(request, timeout=120))

    def terms(self, texts: list[str]) -> list[list[str]]:
        answers = (self.call("POST", "/_analyze", {"field": "text", "text": t}) for t in texts)
        return [[token["token"] for token in answer["tokens"]] for answer in answers]

    def finds(self, text: str, query: str) -> bool:
        self.call("PUT", "/_doc/1?refresh=true", {"text": text})
        match = {"text": {"query": query, "operator": "and"}}
        return bool(self.call("POST", "/_search", {"query": {"match": match}})["hits"]["hits"])


class PostgreSQL:
    VARIABLE = "TEST_POSTGRES_URL"

    def __init__(self) -> None:
        self.url = os.environ[self.VARIABLE]

    @contextmanager
    def set_up(self, model: Path, words: str, folder: Path) -> Iterator[None]:
        try:
            follow("PostgreSQL", model, words, folder, DATABASE_URL=self.url)
            yield
        finally:
            self.run(f"DROP TEXT SEARCH DICTIONARY IF EXISTS {NAME} CASCADE")
            share = os.environ["TEST_POSTGRES_SHARE"]
            Path(share, "tsearch_data", f"{NAME}.syn").unlink(missing_ok=True)

    def run(self, sql: str) -> list[str]:
        command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", self.url]
        done = subprocess.run(command, input=sql, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout.splitlines()

    def terms(self, texts: list[str]) -> list[list[str]]:
        rows = self.run(f"""
            SELECT (
                SELECT coalesce(json_agg(lexeme ORDER BY place), '[]')
                FROM unnest(to_tsvector('{NAME}', {NAME}(text))), unnest(positions) AS place
            ) FROM json_array_elements_text($t${json.dumps(texts)}$t$) AS text""")
        return list(map(json.loads, rows))

    def finds(self, text: str, query: str) -> bool:
        sql = printed("PostgreSQL", "sql").replace("'žena'", f"$t${query}$t$")
        return self.run(sql.replace("'Mluvil s ženami'", f"$t${text}$t$")) == ["t"]


SERVERS = [OpenSearch, PostgreSQL]
