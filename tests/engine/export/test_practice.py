"""The self-marking page, in a real browser the size of a phone."""

import shutil
from dataclasses import replace

import pytest
from engine.export.samples import CHOICE, ESSAY, PAPER, SHORT, quiz_of
from engine.export.strategies import TRAPS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 740}
MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><b class='a'>&amp;<!--"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def opened(browser, write):
    """Opens a quiz offline. The page may ask for nothing but itself, and may raise no error."""
    heard, pages = [], []

    def opened(quiz, **settings):
        address = write(quiz, "html").path.as_uri()
        pages.append(page := browser.new_page(viewport=PHONE, offline=True, **settings))
        page.on("request", lambda request: request.url == address or heard.append(request.url))
        page.on("console", lambda message: heard.append(message.text))
        page.on("pageerror", lambda error: heard.append(str(error)))
        page.goto(address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert heard == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def verdicts(page):
    return page.locator(".verdict").all_inner_texts()


def test_a_pupil_does_the_whole_paper_by_keyboard(opened):
    page = opened(PAPER)
    assert not any(secret in page.inner_text("body") for secret in ("neap", "Fundy", "pulls on", "each side"))
    press(page, "Tab Space ArrowDown ArrowDown Tab Enter")
    assert "The Moon pulls on the oceans." in page.inner_text("body")
    press(page, "Tab Tab Space Tab Enter")
    press(page, "Tab Tab ArrowDown Tab Enter")
    press(page, "Tab Tab Space N E A P Enter")
    press(page, "Tab Tab Tab Enter")
    press(page, "Tab Tab b Tab d Tab c Tab Enter")
    press(page, "Tab Tab O k Tab Enter Tab Tab 3")
    assert verdicts(page)[:6] == ["Right.", "Not right.", "Right.", "Right.", "Not answered yet.", "Partly right."]
    assert "Fundy" not in page.inner_text("body")
    press(page, "Tab Enter")
    assert page.inner_text("#score") == "Score: 7.5 / 11.5"
    assert all(answer in page.inner_text("body") for answer in ("Bay of Fundy", ESSAY.key, "C. 12 hours"))
    press(page, "Tab Enter")
    assert (set(verdicts(page)), page.locator("input:checked").count(), page.inner_text("#score")) == ({""}, 0, "")


def test_a_typed_answer_may_be_typed_plainly_and_a_change_takes_the_verdict_away(opened):
    page = opened(quiz_of(replace(SHORT, options=("Boyle’s CO₂",), answer=0)))
    page.fill("input", "boyle's  co2")
    page.click("text=Check")
    assert (verdicts(page), page.inner_text("#score")) == (["Right."], "Score: 1 / 1")
    page.fill("input", "Boyle")
    assert (verdicts(page), page.inner_text("#score")) == ([""], "Score: 0 / 1")


def test_text_stays_text_and_fits_a_phone(opened):
    texts = [MARKUP, "w" * 200, "if x:\n    y", *(trap for trap in TRAPS if trap.isprintable())]
    questions = [replace(CHOICE, stem=text, options=(text, "b", MARKUP), explanation=MARKUP) for text in texts]
    typed = replace(SHORT, options=(MARKUP,), answer=0, section=MARKUP)
    page = opened(replace(PAPER, title=MARKUP, instructions=MARKUP, questions=(*questions, typed, *PAPER.questions)))
    page.locator("input[type=text]").first.fill(MARKUP)
    page.click("#mark-all")
    assert page.locator("legend span").all_inner_texts()[: len(texts)] == texts
    assert (page.title(), page.locator("img").count(), verdicts(page)[len(texts)]) == (MARKUP, 0, "Right.")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_without_scripts_each_answer_can_still_be_opened(opened):
    page = opened(quiz_of(SHORT), java_script_enabled=False)
    assert "Fundy" not in page.inner_text("body")
    page.click("summary")
    assert "Bay of Fundy" in page.inner_text("body")
