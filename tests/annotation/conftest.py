import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from .. import toy

TEXT = "".join(toy.text().splitlines(keepends=True)[:400])


class Client:
    """Runs `unsuplemma annotate`, and sends it requests as its page does."""

    def __init__(self, directory, *options):
        self.answers, self.model = directory / "answers.csv", directory / "model"
        self.arguments = ["annotate", "qaa", "--text", directory / "text.txt", *options]
        self.arguments += ["--answers", self.answers, "--output", self.model]
        command = [sys.executable, "-m", "spacy_unsuplemma", *self.arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        self.origin = self.url.rsplit("/", 2)[0]

    def send_request(self, url, body=None, **headers):
        data = None if body is None else json.dumps(body).encode()
        try:
            response = build_opener(ProxyHandler({})).open(Request(url, data, headers), timeout=30)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read()

    def get_state(self):
        return json.loads(self.send_request(self.url + "state")[1])

    def send_action(self, action, **fields):
        body = {"version": self.get_state()["version"], "index": 0, "text": ""} | fields
        url, body["action"] = self.url + "action", action
        return json.loads(self.send_request(url, body, Origin=self.origin)[1])


@pytest.fixture
def start_server(tmp_path):
    clients = []

    def start_server(*options, text=TEXT):
        (tmp_path / "text.txt").write_text(text, "utf-8")
        clients.append(Client(tmp_path, *options))
        return clients[-1]

    yield start_server
    for client in clients:
        client.process.kill()
        client.process.communicate()
