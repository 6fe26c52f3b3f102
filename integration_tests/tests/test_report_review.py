"""A team lead reads the report in Chromium: its answers, and that it neither misleads nor loses the place."""

import io
import re

import pytest

from browsing import day_pattern, figures, open_view, readouts, report_as_made, text
from harness.project import Project
from harness.warehouses import DuckDB
from monday_shop import CHILDREN, OPEN_TESTS, write_monday_shop

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    folder = tmp_path_factory.mktemp("monday")
    project = Project(folder / "shop", DuckDB(folder / "warehouse.duckdb"))
    write_monday_shop(project)
    return report_as_made(project)


@pytest.fixture
def page(browse, html):
    return browse(html, viewport={"width": 1100, "height": 600})


def section(title):
    return f"#node section:has(> h2:text('{title}'))"


def read_day(page, days_ago):
    """In the first chart of the node's view."""
    plot = page.locator("#node .plot").first
    for key in ["End", *["ArrowLeft"] * days_ago]:
        plot.press(key)
    return readouts(page)[0]


def ticks(page, title):
    return page.locator(f"{section(title)} .plot text").all_text_contents()


def is_on_screen(page, selector):
    return 0 <= page.locator(selector).bounding_box()["y"] < page.viewport_size["height"]


def test_deadlines_show_their_share_each_day_and_why_one_was_missed(page):
    # Today counts from 07:00 on.
    assert re.search(r"Due by 07:00 UTC · met on 25 of (29|30) days · owner Board", text(page, "#deadlines"))
    assert re.search(r"Deadlines met 8[36]\.[23]% 25 of \d+ 1 missed last time", text(page, "#figures"))
    late, _, failed, absent = page.locator("#deadlines .missed p").all_inner_texts()[-4:]
    chain = r"The slowest chain took about 8\d(\.\d)? min: slow \(8.* min\) → final \(.* s\)\."
    assert re.fullmatch(rf"{day_pattern(days=1)}: ready at 07:25 · 24.3 min late\. {chain}", late)
    assert failed.endswith(": not ready. final failed.")
    assert absent.endswith(": not ready. Not all that it reads was built.")

    page.press("#deadlines .plot", "Home")
    assert text(page, "#deadlines .readout").endswith("ready at 06:11 · 49 min early")
    page.select_option("#owner", "Board")
    assert text(page, "#deadlines .item > p .name") == "daily"
    page.select_option("#owner", "growth")
    assert page.locator("#deadlines").is_hidden()


def test_cost_noise_and_untested_columns_each_have_a_list(page):
    assert re.match(r"healthy 2\d s 5\d GB 99.9% quick 2\d s 2\d MB 0% slow 5.9 h", text(page, "#costly tbody"))
    assert "nags on quick growth Warned 10 times 0%" in text(page, "#noisy tbody")
    assert "rates" not in text(page, "#noisy")
    assert text(page, "#columns tbody") == "final amount"


def test_one_earlier_day_is_no_comparison(page):
    assert text(page, "#comparison") == "There are too few results to compare with the 30 days before: 1 day."


def test_a_skipped_model_says_what_blocks_it_and_since_when(page):
    page.select_option("#model", "child_03")

    assert figures(page)[0] == "1"
    blocked = rf"child_03 ?blocked Skipped since {day_pattern(days=4)} · no owner Blocked by base"
    assert re.fullmatch(blocked, text(page, "#broken"))
    assert text(page, "#builds .rate") == "100% blocked"
    page.locator("#builds .cell.s").last.click()
    assert text(page, ".detail p").endswith("Blocked by base")
    open_view(page, "child_03")
    assert "model.shop" not in text(page, "#node")


def test_an_incident_keeps_its_opening_message_and_a_number_its_outcome(page):
    open_view(page, "grows")
    assert text(page, f"{section('Incidents')} pre") == "Got 3 results"
    page.locator("#node .cell.f").click()
    assert sorted(page.locator(".detail pre").all_inner_texts()) == ["Got 3 results", "Got 40 results"]

    open_view(page, "mixed")
    assert readouts(page)[0] == "10 · failed · another run errored"


def test_a_monitors_chart_says_what_it_shows(page):
    open_view(page, "rates")
    title = "avg(rate), by day of the run"

    assert readouts(page)[0] == "0.00004 · expected 0.00001 to 0.00003 · warned"
    assert read_day(page, 21) == "avg(rate) was 0.00002 on Monday for one country; still learning · passed"
    assert ticks(page, title) == ["0.00004", "0.00002", "0"]
    assert "A value beyond the axis, such as 0.002, is drawn at its edge." in text(page, section(title))
    assert "Each dot is the country that was furthest off" in text(page, section(title))
    assert page.locator(f"{section(title)} :is(.series, .gap)").count() == 0
    assert page.locator(f"{section(title)} .partial").count() == 14

    open_view(page, "columns")
    assert (read_day(page, 4), read_day(page, 5)) == ("2 · warned", "0 · passed")


def test_views_do_not_hide_trouble(page):
    open_view(page, "weekly")
    assert text(page, "#node-name .badge") == "affected"
    assert re.match(r"Affected by base ?database .* child_00 ?blocked", text(page, section("Affected by")))

    open_view(page, "gone")
    assert re.search(
        "failed on its last day, .*, and was then removed from the project.$", text(page, section("Incidents"))
    )

    open_view(page, "slow")
    assert text(page, "#node-name .badge") == "slower than usual"

    open_view(page, "raw.late")
    page.locator("#node .cell.f").click()
    assert text(page, ".detail p").endswith("failed · the newest row was 3 days old")
    assert ticks(page, "Age of the newest row") == ["60 min", "30 min", "0 min"]


def test_a_daily_stop_is_one_card(page):
    assert page.locator("#catches .item").count() == 1
    assert re.search(r"stopped 5 times since .* 0 rows", text(page, "#catches"))


def test_all_that_is_blocked_or_downstream_can_be_opened(page):
    open_view(page, "base")
    page.get_by_role("button", name="and 8 more", exact=True).click()
    assert page.locator("#node .facts .name").all_inner_texts() == CHILDREN
    assert text(page, ":focus") == "child_04"

    open_view(page, "healthy")
    page.get_by_role("button", name="and 9 more downstream").click()
    assert set(page.locator("#node .lineage .name").all_inner_texts()) == {"healthy", "weekly", *CHILDREN}


@pytest.mark.parametrize(("name", "kind"), [("weekly", "exposure"), ("raw.unwatched", "source")])
def test_search_finds_what_has_no_results(page, name, kind):
    page.fill("#search", name)

    assert re.fullmatch(f"{name} ?{kind}", text(page, "#also-found"))


def test_back_and_a_reload_keep_the_place_and_the_focus(page):
    def place():
        return page.evaluate("Math.round(scrollY)"), text(page, ":focus")

    for container, name in [("#grid", "open_55"), ("#node .grid", "open_44")]:
        page.locator(f"{container} >> xpath=ancestor-or-self::section").locator(".more").first.click()
        assert text(page, ":focus").startswith("open_")
        link = page.locator(container).get_by_role("link", name=name, exact=True)
        link.scroll_into_view_if_needed()
        link.focus()
        left = place()
        page.keyboard.press("Enter")
        page.wait_for_selector(f"#node-name:has-text('{name}')")
        assert page.evaluate("scrollY") == 0

        page.go_back()
        page.wait_for_selector(f"{container} a:focus")
        assert place() == left
        page.reload()
        page.wait_for_selector(f"{container} a:focus")
        assert place() == left
        assert left[0] > 500
        open_view(page, "quick")


def test_links_lead_to_sections_and_a_new_filter_to_its_notice(page):
    page.locator("#contents").get_by_role("link", name="Tests by day").press("Enter")
    page.wait_for_selector("h2:focus")
    for _ in range(3):
        page.keyboard.press("Tab")
    assert page.locator("#grid .cell:focus").count() == 1

    page.locator("#owners").get_by_role("link", name="growth").click()
    page.wait_for_selector("#filtered:focus")
    assert is_on_screen(page, "#filtered")


@pytest.mark.parametrize(("width", "media"), [(740, "screen"), (930, "screen"), (700, "print")])
def test_a_long_owner_leaves_room_for_names(browse, html, width, media):
    page = browse(html, "#search=s", viewport={"width": width, "height": 600})
    page.emulate_media(media=media)

    assert page.locator("#incidents td").first.bounding_box()["width"] > 150
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_paper_has_dates_on_each_sheet_of_a_grid_and_every_open_incident(browse, html):
    from pypdf import PdfReader

    pdf = browse(html, "#owner=billing").pdf(format="A4")
    sheets = [" ".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(pdf)).pages]

    with_cells = [sheet for sheet in sheets if re.search("✓ ?✓ ?✓", sheet)]
    assert len(with_cells) > 1
    assert all(re.search(day_pattern(days=8), sheet) and "Passed" in sheet for sheet in with_cells)
    assert " ".join(sheets).count("Open for") == len(OPEN_TESTS)
