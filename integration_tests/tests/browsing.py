"""Reads the report in a browser."""

from made_history import ago, clock_at_now


def report_as_made(project, **arguments):
    with clock_at_now():
        return project.operation("report", arguments).output


def text(page, selector):
    return " ".join(" ".join(page.locator(selector).all_inner_texts()).split())


def figures(page):
    return page.locator(".figure").all_inner_texts()


def open_view(page, name):
    page.goto(page.url.split("#")[0] + f"#search={name}")
    page.locator("#report").get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_selector("#node-name")


def broken_item(name):
    return f"//*[@id='broken']//div[div/p[1]/span/a[.='{name}']]"


def day_pattern(**span):
    """The page writes "Sept", and adds the year to a day of another one."""
    return rf"{ago(**span).day} {ago(**span):%b}t?( \d+)?"


def readouts(page):
    return [readout.split(": ", 1)[1] for readout in page.locator("#node .readout").all_inner_texts()]
