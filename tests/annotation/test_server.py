import signal

import pytest

from spacy_unsuplemma import Lemmatizer, UnsupLemmaError
from spacy_unsuplemma.sources.overrides import load_overrides

from ..conftest import refusal

pytestmark = pytest.mark.slow


def test_only_the_printed_url_from_its_own_page_gets_in(start_server):
    client = start_server()
    url, origin = client.url, client.origin
    action = {"version": 0, "action": "accept", "index": 0, "text": ""}
    assert origin.startswith("http://127.0.0.1:") and client.send_request(url)[0] == 200
    refused = [
        client.send_request(f"{origin}/"),
        client.send_request(f"{origin}/wrong/state"),
        client.send_request(url + "state", Host="example.org"),
        client.send_request(url + "state", Origin="http://example.org"),
        client.send_request(url + "action", action),
        client.send_request(url + "action", action, Origin="null"),
    ]
    assert {status for status, _ in refused} == {403}
    for body in [], action | {"index": "0"}, action | {"text": "a" * 20_000}:
        assert client.send_request(url + "action", body, Origin=origin)[0] == 400
    assert not client.answers.exists()


def test_a_second_tab_or_process_cannot_write_and_a_crash_loses_nothing(start_server):
    client = start_server()
    card = client.get_state()["card"]
    state = client.send_action("accept")
    stale = client.send_action("accept", version=0)
    assert "Another tab" in stale["error"] and stale["card"] == state["card"]
    assert "Another `annotate`" in refusal(*client.arguments)
    client.process.kill()
    client.process.wait()
    expected = {member["word"]: card["candidates"][0][0] for member in card["members"]}
    assert load_overrides(client.answers, "qaa") == expected
    assert start_server().get_state()["confirmed_tokens"] == state["confirmed_tokens"] > 0


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_the_model_is_saved_with_the_last_answer(start_server, signal_number):
    client = start_server()
    word = client.get_state()["card"]["members"][0]["word"]
    client.send_action("accept", text=f"{word}x")
    client.process.send_signal(signal_number)
    assert client.process.wait(timeout=60) == 0
    assert Lemmatizer.load(client.model)(word) == f"{word}x"


@pytest.mark.parametrize(
    "answers, message", [("model/answers.csv", "lies in --output"), ("a.txt", "this command reads")]
)
def test_the_sheet_cannot_be_an_input_or_part_of_the_model(run, write, answers, message):
    write("a.txt", "psi a pes")
    with pytest.raises(UnsupLemmaError, match=message):
        run("annotate", "cs", "--text", "a.txt", "--answers", answers, "--output", "model")
