import re
import shutil

import pytest

from made_history import ago, insert, invocation
from report_data import data_of, records

HOSTILE = "</script><img src=x onerror=alert(1)> {{ x }}"
STUCK, FLAKY, FINE = "test.shop.stuck", "test.shop.flaky", "test.shop.fine"


@pytest.fixture
def reported(project):
    project.build_marts()
    details = {
        STUCK: {"owner": "finance", "tags": "money", "message": HOSTILE},
        FLAKY: {"owner": "growth", "model_name": "visits"},
        "model.shop.lonely": {"execution_seconds": 10},
    }
    runs = []
    for day in range(6, -1, -1):
        statuses = {STUCK: "fail" if day < 3 else "pass", FLAKY: "fail" if day % 2 else "pass", FINE: "pass"}
        if day < 3:
            details[STUCK] |= {"category": "test_failure", "next_step": "Look at the rows."}
        details["model.shop.lonely"] = {"execution_seconds": 10 if day else 90}
        runs.append(invocation(ago(days=day), {**statuses, "model.shop.lonely": "success"}, details=details))
    drift = {"category": "type_drift", "message": "would change 1 column type", "next_step": "Cast it."}
    insert(project, *runs, invocation(ago(days=2, seconds=1), {"model.shop.lonely": "error"}, **drift))
    return project


def test_the_page_holds_the_marts_figures(reported):
    run = reported.operation("report", {"days": 7})
    data = data_of(run.output)
    tests = records(data, "tests")

    assert run.output.startswith("<!doctype html>")
    assert run.output.rstrip().endswith("</html>")
    assert "<img" not in run.output
    assert len(run.statements) <= 10
    assert [(test["name"], round(test["rate"], 2)) for test in tests] == [("stuck", 0.57), ("flaky", 0.57), ("fine", 1)]
    assert sorted(re.findall(r"\d\w", tests[0]["cells"])) == ["0p", "1p", "2p", "3p", "4f", "5f", "6f"]
    assert sum(row[1] for row in data["trend"]["rows"]) == 15
    assert (data["incidents"]["total"], data["incidents"]["total_mean_seconds"]) == (4, 86400)


@pytest.mark.only("duckdb")
def test_the_report_needs_no_marts(shop):
    shop.build()

    assert "not_null_orders_id" in shop.operation("report").output


@pytest.fixture
def browse(tmp_path):
    """Opens a page in Chromium, and fails on any script error, dialog or request beyond the file itself."""
    from playwright.sync_api import sync_playwright

    trouble = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium", args=flags)

        def open_page(html, **options):
            path = tmp_path / "report.html"
            path.write_text(html)
            page = browser.new_page(**options)
            page.on("pageerror", trouble.append)
            page.on("dialog", trouble.append)
            page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
            page.goto(path.as_uri())
            return page

        yield open_page
        browser.close()
    assert trouble == []


@pytest.mark.thorough
@pytest.mark.only("duckdb")
def test_in_a_browser(reported, browse):
    html = reported.operation("report").output
    page = browse(html)

    def rows():
        return page.locator("#grid tbody th").all_inner_texts()

    assert page.locator(".figure").all_inner_texts() == ["1", "71.4%", "24 h", "1"]
    assert page.locator("#broken pre").inner_text() == HOSTILE
    assert re.search(r"(?s)stuck.*Since .*owner finance.*Look at the rows", page.locator("#broken").inner_text())
    for section, words in {"flaky": "flaky", "slow": "90 s", "untested": "lonely", "catches": "Cast it."}.items():
        assert words in page.locator(f"#{section}").inner_text()

    page.locator("#tag").focus()
    page.keyboard.press("Tab")
    while not page.evaluate("document.activeElement.matches('.cell')"):
        page.keyboard.press("Tab")
    assert page.locator("#detail pre").inner_text() == HOSTILE
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    assert re.fullmatch(r"flaky . \d+ \w+ . failed", page.locator("#detail").inner_text().strip())
    assert page.locator(":focus").inner_text() == "✕"

    assert rows() == ["stuck", "flaky", "fine"]
    for control, value, expected in [
        ("owner", "growth", "flaky"),
        ("model", "visits", "flaky"),
        ("tag", "money", "stuck"),
    ]:
        page.select_option(f"#{control}", value)
        assert rows() == [expected]
        page.select_option(f"#{control}", "")
    page.fill("#search", "FINE")
    assert rows() == ["fine"]
    assert "lowest 100%" in page.locator("#trend svg").get_attribute("aria-label")

    phone = browse(html, viewport={"width": 360, "height": 700}, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert phone.evaluate(background) != page.evaluate(background)


@pytest.mark.thorough
@pytest.mark.only("duckdb")
def test_an_empty_history_gives_a_helpful_page(project, browse):
    project.build_marts()

    assert "No runs are recorded yet" in browse(project.operation("report").output).inner_text("body")


@pytest.mark.thorough
@pytest.mark.only("duckdb")
def test_a_page_that_leaves_rows_out_says_so(project, browse):
    project.build_marts()
    tests = {f"test.shop.t{number}": "fail" for number in range(1000)}
    insert(project, *(invocation(ago(days=day), tests, message="<" * 500) for day in range(3)))
    html = project.operation("report").output

    assert len(html.encode()) < 5_000_000
    assert re.search(r"leaves out .* [\d,]+ messages", browse(html).inner_text("#omissions"))
