import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from spacy_unsuplemma import Lemmatizer
from spacy_unsuplemma.sources.overrides import load_overrides

from .. import toy
from .conftest import TEXT

BROWSER = shutil.which("chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not BROWSER, reason="needs chromium on PATH")]
HEBREW = str.maketrans("abdegiklmnoprstuyz", "אבדהגיקלמנופרסתעטז")
MARKUP = "<img/src=x/onerror=alert(1)>"


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        errors = []
        page.on("pageerror", errors.append)
        yield page
        assert not errors


def press_key(page, key):
    with page.expect_response("**/action"):
        page.keyboard.press(key)
    page.wait_for_selector("body:not([aria-busy])")


def test_a_right_to_left_corpus_is_corrected_by_keyboard_alone(start_server, page):
    client = start_server(text=TEXT.translate(HEBREW).replace(".\n", f" {MARKUP}.\n"))
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(client.url)
    sentence = page.locator(".sentence").first
    expect(sentence).to_contain_text(MARKUP)
    expect(sentence).to_have_css("direction", "rtl")
    assert not page.locator("img").count()

    word = f"{toy.stems(1)[0]}a".translate(HEBREW)
    page.keyboard.press("f")
    page.keyboard.insert_text(word)
    press_key(page, "Enter")
    expect(page.locator("#members")).to_contain_text(word)
    first, second, *rest = page.locator(".form").all_inner_texts()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("m")
    # An input method composes the text, which has a combining mark.
    composition = {"text": "שב", "selectionStart": 2, "selectionEnd": 2}
    page.context.new_cdp_session(page).send("Input.imeSetComposition", composition)
    page.keyboard.insert_text("שׁב")
    press_key(page, "Enter")
    expect(page.locator(".moved .target")).to_contain_text("שׁב")
    lemma = page.locator("#lemma").inner_text()
    press_key(page, "Enter")
    expected = {second: "שׁב"} | dict.fromkeys([first, *rest], lemma)
    assert load_overrides(client.answers, "qaa") == expected

    expect(page.locator("#lemma")).not_to_have_text(lemma)
    press_key(page, "u")
    expect(page.locator("#lemma")).to_have_text(lemma)
    assert load_overrides(client.answers, "qaa") == {second: "שׁב"}
    expect(page.locator("#round")).to_contain_text("Trained on every answer", timeout=30_000)
    page.get_by_text("Finish and save").press("Enter")
    assert client.process.wait(timeout=60) == 0
    assert Lemmatizer.load(client.model).normalizer(Lemmatizer.load(client.model)(second)) == "שב"
    assert all(url.startswith(client.url) for url in requested)
