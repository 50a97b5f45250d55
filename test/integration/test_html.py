import os

import pytest
from conftest import GOOD, ROOT, STRIDED, run, write
from playwright.sync_api import sync_playwright


@pytest.fixture
def page():
    write(
        {
            "<script>alert(1).cl": GOOD + "// </code><img src=x onerror=alert(1)>\n",
            "strided.cl": STRIDED.replace("fill", "slow"),
        }
    )
    tile = ROOT / "test/data/truth/kernels/transpose_tiled16.cl"
    run("kernlint", ".", tile, "--notes", "--format", "html", "--output", "page.html", status=1)
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        events = []
        for name in ("request", "dialog", "pageerror"):
            page.on(name, lambda event: events.append(event))
        page.goto("file://" + os.path.abspath("page.html"))
        yield page
        assert len(events) == 1


def test_kernels_are_ranked_and_accesses_drawn(page):
    assert page.locator("tbody td:first-child a").first.inner_text() == "slow"
    sectors = page.locator("article", has_text="uncoalesced-access").locator("svg")
    assert [sectors.locator(kind).count() for kind in (".lane", ".waste", ".used")] == [32, 32, 32]
    assert (
        sectors.locator(".used").first.bounding_box()["width"]
        < sectors.locator(".waste").first.bounding_box()["width"] * 0.6
    )
    assert "bank" in page.locator("article", has_text="bank-conflict").get_by_role(
        "img"
    ).get_attribute("aria-label")
    assert page.locator("img, script").count() == 0
    assert "<img src=x" in page.locator("main").text_content()


def test_lines_are_shaded_and_rooflines_drawn(page):
    def shade(text):
        line = page.locator(".line", has_text=text).first
        return float(line.evaluate("e => e.style.getPropertyValue('--share')") or 0)

    assert shade("* 16] = 1") > 0.9 and shade("kernel void slow") == 0
    picture = page.locator("aside", has_text="slow").get_by_role("img")
    dot, gap = (picture.locator(part).bounding_box() for part in ("circle", ".gap"))
    assert dot["y"] > gap["y"] + 10
    assert (
        "lay 'out' out" in page.locator("aside", has_text="slow").locator("li").first.inner_text()
    )


def test_the_keyboard_reaches_everything(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "slow" in page.locator(":target").inner_text()
    closed = page.locator("summary", has_text="alert(1)")
    closed.focus()
    page.keyboard.press("Enter")
    assert closed.evaluate("e => e.parentElement.open")


def test_light_dark_and_narrow(page):
    papers = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert papers == ["rgb(255, 255, 255)", "rgb(13, 17, 23)"]
    page.set_viewport_size({"width": 420, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


def test_kernels_of_one_name_keep_their_own_findings():
    write({"good.cl": GOOD, "strided.cl": STRIDED})
    table = run("kernlint", ".", "--format=html", status=1).stdout.split("</table>")[0]
    assert ["uncoalesced-access" in row for row in table.split("<tr>")[2:]] == [True, False]
