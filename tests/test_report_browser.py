import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from c3e.report import render_batch, render_result
from tests.report_samples import BOLTS, LAUNCH, OPENED, SOURCE, result_of, row_of

MARKUP = """ </div></script>"'><img src=x onerror="document.title='ran'"> {{ 7 * 7 }} &amp;"""
CHOSEN = "[...document.querySelectorAll('mark.chosen')].map(mark => mark.textContent).join('')"
IN_VIEW = """text => {
  const mark = [...document.querySelectorAll('mark.chosen')].find(m => m.textContent == text);
  const [inner, outer] = [mark, mark.parentNode].map(e => e.getBoundingClientRect());
  return inner.top >= outer.top && inner.bottom <= outer.bottom && outer.height <= innerHeight;
}"""


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.getenv("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page(offline=True)


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from disk, which must then log nothing and ask for nothing else."""
    path, events = tmp_path / "report.html", []

    def record(event):
        events.append(getattr(event, "url", event))

    def load(html, width=1280, scheme="light"):
        path.write_text(html, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(path.as_uri())
        return tab

    for kind in ("console", "pageerror", "request"):
        tab.on(kind, record)
    yield load
    for kind in ("console", "pageerror", "request"):
        tab.remove_listener(kind, record)
    assert set(events) == {path.as_uri()}


def test_mouse_and_keyboard_choose_a_sentence_and_light_its_evidence(show):
    page = show(render_result(result_of(SOURCE), SOURCE))
    assert page.evaluate(CHOSEN) == LAUNCH  # the flagged sentence comes first
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate(CHOSEN) == f"{BOLTS} {OPENED}"
    assert page.is_hidden("#next")
    page.keyboard.press("ArrowRight")
    assert page.evaluate(CHOSEN) == OPENED + LAUNCH
    assert page.is_visible("#claim-1 blockquote") and page.is_hidden("#claim-2 blockquote")
    page.click("#summary a.contradicted")
    assert page.evaluate(CHOSEN) == LAUNCH


def test_a_long_source_scrolls_to_each_passage(show):
    filler = "Nothing much else 🙂 happened on that day or the next.\n" * 2500
    source = f"{filler}{BOLTS} {OPENED}\f{filler}{LAUNCH}\f"
    page = show(render_result(result_of(source), source))
    page.click("#claim-1")
    assert page.evaluate(IN_VIEW, OPENED) and not page.evaluate(IN_VIEW, LAUNCH)
    page.click("#next")
    assert page.evaluate(IN_VIEW, LAUNCH)


@pytest.mark.parametrize("batch", [False, True])
def test_odd_text_stays_text_and_fits_a_phone(show, batch):
    odd = MARKUP + "x" * 200
    rows = [row_of(odd, odd), {"id": 1, "error": odd}]
    source = odd + SOURCE
    page = show(render_batch(rows) if batch else render_result(result_of(source, odd), source), 360)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.locator("img").count() == 0
    assert odd in page.text_content("summary b >> nth=1" if batch else "#source")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_page_follows_the_colour_scheme(show):
    def brightness(scheme):
        page = show(render_result(result_of(SOURCE), SOURCE), scheme=scheme)
        colours = "['color', 'backgroundColor'].map(name => getComputedStyle(document.body)[name])"
        return [int(colour[4:].split(",")[0]) for colour in page.evaluate(colours)]

    (light_ink, light_page), (dark_ink, dark_page) = brightness("light"), brightness("dark")
    assert max(light_ink, dark_page) < 60 and min(light_page, dark_ink) > 200


def test_the_policy_stops_a_script_that_is_not_the_page_s_own(tab):
    html = render_result(result_of(SOURCE), SOURCE)
    other = tab.context.browser.new_page(offline=True)
    other.set_content(html.replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert other.title() == "C3E report: failed"
    assert other.evaluate(CHOSEN) == LAUNCH
