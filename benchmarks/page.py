"""The latency of the `annotate` page's actions, and the time of its retraining."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from urllib.request import ProxyHandler, Request, build_opener

from pretraining.datasets import format_markdown_table, make_parser, open_datasets
from spacy_unsuplemma.io.reading import open_text

# A language, its text, and the number of words to take from it.
CASES = ("sw", "text/sw-new-testament", 50_000), ("uk", "text/uk-novels", 500_000)
ACTION_COUNT, PAUSE_SECONDS = 50, 0.1


def send_request(url: str, path: str, body: dict | None = None) -> dict:
    data = None if body is None else json.dumps(body).encode()
    request = Request(url + path, data, {"Origin": url.rsplit("/", 2)[0]})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def time_action(url: str, version: int) -> float:
    start = perf_counter()
    send_request(url, "action", {"version": version, "action": "accept", "index": 0, "text": ""})
    return perf_counter() - start


def wait_for_training(url: str) -> float:
    start = perf_counter()
    while send_request(url, "state")["is_training"]:
        sleep(PAUSE_SECONDS)
    return perf_counter() - start


def measure_page(lang: str, text: str, directory: Path) -> list[object]:
    """Most actions arrive while the model retrains. The last one starts a round of its own."""
    (directory / "text.txt").write_text(text, "utf-8")
    options = "--text text.txt --answers answers.csv --output model --quiet".split()
    command = [sys.executable, "-m", "spacy_unsuplemma", "annotate", lang, *options]
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.PIPE, text=True) as process:
        start = perf_counter()
        url = process.stdout.readline().strip()
        startup, latencies = perf_counter() - start, []
        try:
            for version in range(ACTION_COUNT):
                latencies.append(time_action(url, version))
                sleep(PAUSE_SECONDS)
            wait_for_training(url)
            time_action(url, ACTION_COUNT)
            retraining = wait_for_training(url)
        finally:
            process.terminate()
    return [startup, f"{median(latencies):.3f}", f"{max(latencies):.3f}", retraining]


def main() -> None:
    data, rows = open_datasets(make_parser(__doc__).parse_args()), []
    for lang, name, word_count in CASES:
        with open_text(data.get_file(name)) as file, tempfile.TemporaryDirectory() as directory:
            text = " ".join(file.read().split()[:word_count])
            rows.append(
                [f"{lang}, {word_count:,} words", *measure_page(lang, text, Path(directory))]
            )
    header = ["Text", "Start", "An action, median", "The slowest", "A retrain"]
    print(format_markdown_table(header, rows))


if __name__ == "__main__":
    main()
