"""What a person does with a page, and what they must be able to see."""

import os
import re

from driving import TARGET
from playwright.sync_api import expect

AXE = TARGET / "node/node_modules/axe-core/axe.min.js"

# The words in tables and headings that take more than one line although they are short enough for one.
BROKEN_WORDS = """() => [...document.querySelectorAll(".words, th")].flatMap((name) => [...name.childNodes])
  .filter((text) => text instanceof Text)
  .flatMap((text) => [...text.data.matchAll(/[\\p{L}\\d]{2,16}/gu)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""

# Opens each linked figure's list, and returns those whose number of games is another.
FOLLOW_FIGURES = """async () => {
  const links = [...document.querySelectorAll("a.figure")].map((link) => [link.getAttribute("href"), link.textContent]);
  const sum = (text) => text.replaceAll(",", "").split("–").reduce((all, part) => all + Number.parseInt(part), 0);
  const wrong = [];
  for (const [href, figure] of links) {
    await new Promise((resolve) => {
      if (location.hash === href) return resolve();
      addEventListener("hashchange", resolve, { once: true });
      location.replace(href);
    });
    while (document.querySelector(".busy")) await new Promise((resolve) => setTimeout(resolve, 2));
    const listed = document.querySelector("[role=status]")?.textContent ?? "";
    if (sum(listed) !== sum(figure)) wrong.push([href, figure, listed]);
  }
  return [links.length, wrong];
}"""


def settle(page):
    expect(page.locator("main")).to_be_visible()
    expect(page.locator(".busy")).to_have_count(0)


def check(page, name):
    """The view fits its screen and passes axe, in light and dark. With SCREENSHOTS set, that folder gets a picture."""
    settle(page)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.device}.png")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(BROKEN_WORDS) == []
    page.evaluate(AXE.read_text())
    for scheme, rules in [("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})]:
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("rules => axe.run({resultTypes: ['violations'], preload: false, ...rules})", rules)
        serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
        assert [(scheme, each["id"], each["nodes"][0]["html"]) for each in serious] == []


def expect_seen_together(page, *selectors):
    """Each is whole on the screen, and nothing covers its middle."""
    for selector in selectors:
        part = page.locator(selector).first
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate("""part => {
          const { x, y, width, height } = part.getBoundingClientRect();
          const top = document.elementFromPoint(x + width / 2, y + height / 2);
          return part.contains(top) || top.closest("tr")?.contains(part);
        }"""), selector


def follow_figures(page, at_least):
    settle(page)
    count, wrong = page.evaluate(FOLLOW_FIGURES)
    assert wrong == []
    assert count >= at_least


def press(page, name, role="button"):
    target = page.get_by_role(role, name=name, exact=True).first
    target.tap() if page.device == "phone" else target.click()


def tab(page, name):
    page.get_by_label("Views").get_by_role("link", name=name).click()
    settle(page)


def play(page, point, side=15):
    settle(page)
    board = page.locator(".goban .grid").first
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    x = box["x"] + box["width"] * (ord(point[0]) - ord("a")) / (side - 1)
    y = box["y"] + box["height"] * (side - int(point[1:])) / (side - 1)
    page.touchscreen.tap(x, y) if page.device == "phone" else page.mouse.click(x, y)


def points(page, selector):
    return page.locator(f".stage {selector}").evaluate_all("all => all.map(each => each.dataset.point)")


def set_filter(page, **values):
    settle(page)
    if not page.locator("#player").is_visible():
        page.locator("#filter").click()
    for name, value in values.items():
        field = page.locator(f"#{name}")
        field.select_option(value) if name in ("colour", "result", "finding", "foul") else field.fill(value)
    press(page, "Apply")


def expect_games(page, count):
    expect(page.get_by_role("status").first).to_have_text(re.compile(f"^{count} games?"))


def expect_refusal(page, status=400):
    assert f"status of {status}" in page.trouble.pop().text


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value
