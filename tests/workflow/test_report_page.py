import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")


@pytest.fixture(scope="module")
def page(finished):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_context(offline=True).new_page()
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("requestfailed", lambda request: page.faults.append(request.url))
        page.goto((finished.results / "report.html").as_uri())
        yield page
        browser.close()


def choose(page, set="", outcome=""):
    page.select_option("[name=set]", set)
    page.select_option("[name=outcome]", outcome)
    return page.locator("article")


def test_the_page_opens_offline_with_a_warning_and_the_answer_first(page):
    assert not page.faults
    assert "too small for conclusions" in page.locator("main > :first-child").inner_text()
    assert "the reader" in page.locator("h1").inner_text()
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 3
    assert "deepset/tinyroberta-squad2" in page.locator("#provenance").text_content()


def test_filters_narrow_the_examples(page):
    labels = choose(page, "sample", "still right").locator("> div > small").all_inner_texts()
    assert labels
    assert all(label.startswith("sample · still right") for label in labels)


def test_an_attacked_example_shows_its_marks_candidates_and_reasons(page):
    first = choose(page, "add_k_sent_diverse").first
    assert first.locator("mark.inserted").count() >= 2
    assert first.locator("mark.gold").count() >= 1
    assert first.locator("tbody tr").count() >= 7  # Ten, less any span with no words.
    assert "What moved the choice" in first.locator(".reasons").inner_text()


def test_users_text_stays_text_and_marks_hold_after_an_emoji(page):
    first = choose(page, "mine", "still right").first
    assert "</script><img src=x>" in first.locator(".passage").inner_text()
    assert first.locator("mark.gold.chosen").all_inner_texts() == ["Ann Lee"]


def test_a_phone_needs_no_sideways_scrolling(page):
    choose(page)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
