"""The report in Chromium. Most tests share one page, that of messy_shop.py."""

import io
import json
import re
from datetime import datetime, timedelta

import pytest

from browsing import broken_item, day_pattern, figures, open_view, readouts, report_as_made, text
from harness.project import Project
from harness.warehouses import DuckDB
from made_history import NOW, ago, insert, invocation
from messy_shop import (
    BROKEN_LONG_TESTS,
    COMPILE,
    DRIFT,
    HOSTILE,
    INSPECT,
    LONG,
    STOP,
    odd_runs,
    write_messy_shop,
    young_runs,
)
from report_data import data_of

pytestmark = pytest.mark.thorough

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}


@pytest.fixture(scope="module")
def messy_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("messy")
    project = Project(folder / "shop", DuckDB(folder / "warehouse.duckdb"))
    write_messy_shop(project)
    insert(project, *odd_runs("odd"), *young_runs("young"))
    return project


@pytest.fixture(scope="module")
def html(messy_project):
    return report_as_made(messy_project)


@pytest.fixture(scope="module")
def odd_html(messy_project):
    return report_as_made(messy_project, environment="odd", days=7)


@pytest.fixture
def page(browse, html):
    return browse(html)


@pytest.fixture
def odd_page(browse, odd_html):
    page = browse(odd_html)
    page.click("#broken .more")
    return page


def with_data(html, **changes):
    data = json.dumps(data_of(html) | changes).replace("<", "\\u003c")
    return re.sub(r'(?s)(<script id="data"[^>]*>).*?(?=</script>)', lambda match: match[1] + data, html, count=1)


def test_the_top_compares_with_the_period_before_and_each_owner_has_figures(page):
    assert figures(page) == ["26", "97.1%", "3", "24 h", "1"]
    assert text(page, "#comparison").startswith(
        "Worse than the 30 days before. 97.1% of test runs passed, against 100%."
    )
    assert text(page, "#owners tr:has-text('finance')") == "finance 94.8% 2 24 h 15 min"
    assert text(page, "#owners tr:has-text('support')") == "support 90% 1 \u2013 5 min"
    assert text(page, "#notices") == ""
    assert "400 rows; usual is about 2,000" in text(page, "#warnings")
    assert "visits 90 s 10 s" in text(page, "#slow")
    assert text(page, "#untested .name") == "payments visits"


def test_everything_follows_the_filters(page):
    page.select_option("#owner", "support")
    assert figures(page) == ["2", "90%", "0", "\u2013", "0"]
    assert text(page, "#broken .item b, #broken .item > div > p:first-child .name") == "job quarterly stuck"
    assert text(page, "#owners .name") == "support"
    assert "0% of 1 test run passed" in text(page, "#trend .readout")

    page.select_option("#owner", "finance")
    assert figures(page)[:3] == ["3", "94.8%", "2"]
    page.select_option("#tag", "money")
    assert text(page, "#grid [role=rowheader]") == "stuck on orders"

    page.click("#clear")
    assert (figures(page)[0], page.input_value("#owner"), page.input_value("#tag")) == ("26", "", "")
    page.fill("#search", "VISITS")
    assert text(page, "#comparison").startswith("Worse than the 30 days before. 96.6% of builds passed")
    assert (figures(page)[0], text(page, "#broken")) == ("0", "None that match the filters.")


def test_a_link_a_reload_and_back_land_on_the_same_thing(browse, html):
    page = browse(html, "#owner=Growth")
    assert page.input_value("#owner") == "growth"
    page.locator("#search").press_sequentially("flaky")
    page.locator("#grid").get_by_role("link", name="flaky").click()
    page.reload()
    assert text(page, "#node-name").startswith("flaky")

    page.go_back()
    page.wait_for_selector("#grid .row")
    assert (page.input_value("#search"), text(page, "#grid [role=rowheader]")) == ("flaky", "flaky on orders")
    page.go_back()
    page.wait_for_selector("#grid .row:has-text('volume')")
    assert (page.input_value("#search"), page.input_value("#owner")) == ("", "growth")

    assert browse(html, "#owner=gone").input_value("#owner") == "gone"
    assert "Not in this report" in text(browse(html, "#node=gone"), "#node")


def test_a_broken_item_shows_its_impact(page):
    item = "#broken .item:has-text('database')"
    assert "Blocks 2 nodes: revenue, behind Affects weekly_kpis (Board) Changed payments" in text(page, item)
    boxes = [(box.get_attribute("class"), box.inner_text().split()[0]) for box in page.locator(f"{item} .box").all()]
    assert boxes == [("box f", "payments"), ("box s", "revenue"), ("box w", "weekly_kpis")]

    page.click("#broken .more")
    assert re.search(r"Muted until .*: Ticket 42", text(page, "#broken .item:last-child"))
    assert text(page, "#broken .item:last-child pre") == HOSTILE
    assert re.match(r"raw.orders ?source.* 3 days old when checked", text(page, "#broken .item:has-text('stale')"))
    assert "source:raw.orders" in page.locator("#model option").all_inner_texts()
    assert re.fullmatch(
        r"job quarterly .* Next Look. job nightly .* has run since Bad YAML", text(page, "#failed-runs")
    )


def test_skips_and_outages_show_and_charts_are_read_by_keyboard_and_touch(browse, html):
    page = browse(html, **PHONE)
    outage = "100% of 34 test runs passed · 1 skipped · 1 failed build"
    assert [page.locator(f"#trend {mark}").count() for mark in ("circle.f", "rect.f", "rect.s")] == [3, 3, 2]
    assert "payments model outage" in text(browse(html, "#search=payments"), "#incidents")

    for _ in range(10):
        page.press("#trend .plot", "ArrowLeft")
    assert re.fullmatch(f"{day_pattern(days=10)}: {outage}", text(page, "#trend .readout"))
    page.tap("#trend .plot", position={"x": 2, "y": 50})
    assert re.fullmatch(f"{day_pattern(days=29)}: 100% of 35 test runs passed", text(page, "#trend .readout"))


def test_each_name_opens_its_view(page):
    open_view(page, "stuck")
    assert readouts(page) == ["12 · failed", "about 0.5 s · failed"]
    assert HOSTILE in text(page, "#node section:has(h2:text('Messages'))")
    assert "Open for 2 days 3" in text(page, "#node section:has(h2:text('Incidents'))")

    open_view(page, "volume")
    assert readouts(page)[0] == "412 rows; usual is 790 to 1,010 · warned"
    assert page.locator("#node .band").count() == 30

    open_view(page, "orders")
    assert readouts(page)[0] == "400 · built"
    assert page.get_by_role("slider", name="Rows", exact=True).count() == 1
    assert text(page, "#untested-columns") == "amount, status"

    open_view(page, "raw.orders")
    assert readouts(page)[0] == "3 days · failed"
    assert text(page, "#node-name .badge") == "stale"


def test_commands_and_table_names_can_be_copied(browse, html):
    page = browse(html, permissions=["clipboard-read", "clipboard-write"])
    open_view(page, "orders")

    for copied in ("shop.dev.orders", INSPECT):
        page.get_by_role("button", name=f"Copy {copied}").click()
        assert page.evaluate("navigator.clipboard.readText()") == copied


def test_type_guard_findings_are_whole_and_include_warnings(page):
    warning, stop = page.locator("#catches pre").all()

    assert text(page, "#catches .badge") == "written anyway stopped"
    assert warning.inner_text() == "id   integer -> text"
    assert stop.inner_text().split() == f"{STOP} {DRIFT}".split()
    assert stop.evaluate("block => block.scrollHeight <= block.clientHeight")


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_clipped_or_covered(browse, html, width):
    page = browse(html, viewport={"width": width, "height": 500})
    overflowing = """() => [...document.querySelectorAll('[role=rowheader], .axis span, .days, td')].filter((part) => {
        const [own, outer] = [part, part.closest('section')].map((node) => node.getBoundingClientRect());
        return own.left < outer.left || own.right > outer.right || part.scrollWidth > part.clientWidth + 1;
    }).map((part) => part.textContent)"""
    is_on_top = """() => {
        const {x, y, width, height} = document.activeElement.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === document.activeElement;
    }"""
    assert page.evaluate(overflowing) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert f"not_null_{LONG}_column_07" in page.locator("#grid [role=rowheader]").all_inner_texts()

    page.locator("#grid [tabindex='0']").focus()
    assert text(page, ".detail pre") == HOSTILE
    for key in ["Home", *["ArrowDown"] * 15, "End", *["ArrowUp"] * 14]:
        page.keyboard.press(key)
        assert page.evaluate(is_on_top)
    assert text(page, ".detail pre") == "Got 3 results"
    page.keyboard.press("Escape")
    assert (page.locator(".detail").count(), text(page, ":focus")) == (0, "✕")


def test_paper_holds_every_day_and_every_broken_item(browse, html):
    from pypdf import PdfReader

    pdf = browse(html, "#owner=billing", color_scheme="dark").pdf(format="A4")
    printed = "".join("".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(pdf)).pages)
    broken, _, rest = printed.partition("Theshareofevaluated")
    trend, _, grid = rest.partition("Testsbyday")

    assert 'Filteredbyowner"billing"' in broken
    assert f"{NOW.day}{NOW:%b}" in trend
    for unique_id in BROKEN_LONG_TESTS:
        name = unique_id.split(".")[2]
        assert f"{name}testfailure" in broken
        assert f"{name}{'✓' * 29}✕" in grid
    assert "Notprinted:8moreof30." in grid


def test_an_old_newest_run_is_said_at_the_top(browse, html):
    made_at = datetime.fromisoformat(data_of(html)["generated_at"]) + timedelta(days=12)
    healthy = {name: {"columns": [], "rows": []} for name in ("tests", "models", "failed_runs")}
    page = browse(with_data(html, generated_at=str(made_at), **healthy))

    assert text(page, "#notices").startswith("The newest run is 12 days old. Runs are usually at most 24 h apart.")
    assert text(page, "#broken") == "Nothing was broken 12 days ago. Nothing is known since."


def test_an_ephemeral_model_is_broken_while_it_blocks_a_node_and_is_no_build(odd_page):
    assert figures(odd_page)[0] == "7"
    assert "Failed builds 2 of 19 model builds" in text(odd_page, "#figures")
    assert re.search(r"\(24 h\) · owner finance .* Blocks 1 node: refunds", text(odd_page, broken_item("cents")))
    assert text(odd_page, f"{broken_item('cents')} >> .box") == "cents broken refunds skipped"
    assert "(9 days)" in text(odd_page, broken_item("dimes"))
    assert "pence" not in text(odd_page, "#broken")


def test_the_comparison_counts_nodes_that_ran_only_in_the_period_before(browse, odd_html):
    page = browse(odd_html)
    unfiltered = (text(page, "#comparison"), figures(page))
    assert "against 61.5%" in unfiltered[0]
    assert "retired" not in text(page, "#report")

    page.select_option("#owner", "finance")
    assert (text(page, "#comparison"), figures(page)) == unfiltered
    page.fill("#search", "lookalike")
    assert text(page, "#comparison").endswith("100% of test runs passed, against 100%.")


def test_a_command_is_copied_whole_and_without_the_sentence_after_it(odd_page):
    assert text(odd_page, f"{broken_item('cents')} >> code") == COMPILE
    assert text(odd_page, f"{broken_item('clicks')} >> code") == "dbt compile --select clicks"


def test_a_failure_without_a_diagnosis_shows_what_is_known(odd_page):
    test, model = (text(odd_page, broken_item(name)) for name in ("imported", "imported_model"))
    assert re.fullmatch(r"imported ?failed Since .* owner finance No message was stored\. orders test failing .*", test)
    assert re.fullmatch(r"imported_model ?errored Since .* owner finance Out of memory", model)

    for name in ("imported", "imported_model"):
        open_view(odd_page, name)
        assert re.fullmatch(rf"{name} ?broken", text(odd_page, "#node-name"))
        assert not re.search("null|undefined|NaN", text(odd_page, "#node"))


def test_a_warning_says_what_its_latest_run_said(odd_page):
    assert "Got 2 results" in text(odd_page, "#warnings tr:has-text('eased')")
    assert "The newest row was 3 h old when checked" in text(odd_page, "#warnings tr:has-text('raw.late')")


def test_a_singular_test_of_several_models_has_a_picture(odd_page):
    boxes = odd_page.locator(f"{broken_item('totals_match')} >> .box .name").all_inner_texts()

    assert boxes == ["totals_match", "payments", "visits", "revenue", "weekly_kpis"]


def test_labels_claim_only_what_the_history_says(odd_page):
    assert re.match(r"clicks ?warned, then the build failed", text(odd_page, "#catches"))

    open_view(odd_page, "raw.missing")
    assert text(odd_page, "#node-name .badge") == "broken"
    open_view(odd_page, "events")
    assert odd_page.get_by_role("slider", name="Rows written").count() == 1
    open_view(odd_page, "lookalike")
    assert text(odd_page, "#node-name + p").startswith("test ")


def test_a_young_job_is_not_late_and_pruned_days_are_named_and_in_no_rate(browse, messy_project):
    html = report_as_made(messy_project, environment="young", days=7)
    page = browse(html)
    pruned = day_pattern(days=2, hours=8)

    assert re.fullmatch(
        rf"The history is pruned up to and including {pruned}\. Those days [^.]*\.",
        text(page, "#notices"),
    )
    assert (figures(page)[1], text(page, "#grid .rate")) == ("100%", "100% 100%")
    assert page.locator("#grid .cell").first.get_attribute("aria-label").endswith("pruned")
    page.press("#trend .plot", "Home")
    assert text(page, "#trend .readout").endswith("pruned")


def test_a_period_across_new_year_shows_both_years(browse, html):
    page = browse(with_data(html, first_day="2025-12-17", generated_at="2026-01-15 09:00:00"))

    assert "17 Dec 2025 to 15 Jan 2026" in text(page, "#subtitle")


def test_dark_mode(browse, html, page):
    brightness = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"

    assert browse(html, color_scheme="dark").evaluate(brightness) < 50 < 200 < page.evaluate(brightness)


@pytest.mark.only("duckdb")
def test_an_empty_history_gives_a_helpful_page(project, browse):
    assert "No runs are recorded yet" in browse(project.operation("report").output).inner_text("body")


@pytest.mark.only("duckdb")
def test_a_page_that_leaves_rows_out_says_so(project, browse):
    project.build_marts()
    tests = {f"test.shop.t{number}": "warn" for number in range(1000)}
    insert(project, *(invocation(ago(days=day), tests, message=f"{day}{'<' * 499}") for day in range(2)))
    html = project.operation("report").output

    assert len(html.encode()) < 5_000_000
    assert re.search(r"leaves out .* [\d,]+ messages", browse(html).inner_text("#notices"))
