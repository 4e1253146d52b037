"""Opens reports in Chromium, uses them as a reader would, and compares them with `predict`.

pip install -r tests/browser/requirements.txt
python tests/browser/check_report.py target/release/protclass
"""

import argparse
import csv
import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

Call = dict[str, str]

RESIDUES = "ACDEFGHIKLMNPQRSTVWY"
CLASSES = {"acidic": "DE", "<script>alert(1)</script>": "KR", "greasy&'\"<b>": "LIV"}
ODD_ID = "</script><img/src=x/onerror=alert(2)>"
ODD_DESCRIPTION = "\"quoted\" &amp; 'so' <!-- <script>alert(3)</script>"
COLUMNS = ["id", "label", "confidence", "evidence", "reference"]


def write_inputs(folder: Path) -> None:
    """References of three classes, and more queries than fit on one page of the table."""
    draw = random.Random(1)

    def sequence(favourites: str) -> str:
        return "".join(draw.choices(RESIDUES + favourites * 3, k=120))

    labels = list(CLASSES) * 12
    references = [sequence(CLASSES[label]) for label in labels]
    (folder / "references.fasta").write_text(
        "".join(f">r{number}\n{text}\n" for number, text in enumerate(references))
    )
    (folder / "labels.tsv").write_text(
        "".join(f"r{number}\t{label}\n" for number, label in enumerate(labels))
    )
    queries = [
        (f"q{number}", sequence(draw.choice([*CLASSES.values(), ""]))) for number in range(140)
    ]
    queries += [(f"{ODD_ID} {ODD_DESCRIPTION}", references[1][10:] + "MKV"), ("empty", "")]
    queries += [("twice", references[0]), ("twice", references[2])]
    (folder / "queries.fasta").write_text("".join(f">{name}\n{text}\n" for name, text in queries))


def make_report(protclass: Path, folder: Path, method: str) -> tuple[Path, list[Call]]:
    def run(command: str) -> list[str]:
        arguments = [str(protclass), "--quiet", *command.split()]
        return subprocess.check_output(arguments, cwd=folder, text=True).splitlines()

    run(f"train references.fasta --labels labels.tsv --method {method} -o {method}.model")
    common = f"queries.fasta --model {method}.model --min-confidence 0.6"
    run(f"explain {common} -o {method}.html")
    rows = csv.DictReader(run(f"predict {common}"), delimiter="\t", quoting=csv.QUOTE_NONE)
    return folder / f"{method}.html", list(rows)


@contextmanager
def opened(browser: Browser, report: Path) -> Iterator[Page]:
    """A page that must log nothing, raise nothing, and ask for nothing but its own file."""
    page = browser.new_page(viewport={"width": 1400, "height": 1200})
    trouble: list[str] = []
    requests: list[str] = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("dialog", lambda dialog: trouble.append(dialog.message))
    page.on("request", lambda request: requests.append(request.url))
    try:
        page.goto(report.as_uri())
        page.wait_for_selector("body[data-ready]")
        yield page
    finally:
        page.close()
        assert not trouble, trouble
    assert requests == [report.as_uri()], requests


def shown(page: Page) -> list[list[str]]:
    """The table's first columns, over all its pages."""
    rows: list[list[str]] = []
    read = "rows => rows.map(row => [...row.cells].map(cell => cell.firstChild?.textContent ?? ''))"
    while True:
        rows += [
            cells[: len(COLUMNS)] for cells in page.locator("#calls tbody tr").evaluate_all(read)
        ]
        if page.locator("#next").is_disabled():
            return rows
        page.click("#next")


def cells(calls: list[Call]) -> list[list[str]]:
    return [[call[column] for column in COLUMNS] for call in calls]


def check_table(page: Page, calls: list[Call]) -> None:
    assert shown(page) == cells(calls)

    acidic = [call for call in calls if call["label"] == "acidic"]
    button = page.locator("#counts button[title=acidic]")
    expect(button.locator("b")).to_have_text(str(len(acidic)))
    button.click()
    assert shown(page) == cells(acidic)
    button.click()

    page.select_option("#evidence-filter", "svm")
    assert shown(page) == cells([call for call in calls if call["evidence"] == "svm"])
    page.select_option("#evidence-filter", "")

    page.fill("#search", "Q13")
    assert shown(page) == cells([call for call in calls if "q13" in call["id"]])
    page.fill("#search", "")

    confidences = sorted(call["confidence"] for call in calls if call["confidence"])
    for expected in (confidences, confidences[::-1]):
        page.get_by_role("button", name="confidence").click()
        assert [row[2] for row in shown(page)] == [*expected, ""]


def check_evidence(page: Page, calls: list[Call]) -> None:
    call = next(call for call in calls if call["id"] == ODD_ID)
    page.fill("#search", "onerror")
    page.click("#calls tbody tr")
    expect(page.locator("#evidence h2")).to_have_text(ODD_ID)
    expect(page.locator("#evidence")).to_contain_text(ODD_DESCRIPTION)
    expect(page.locator("#call")).to_have_text(f"{call['label']}, confidence {call['confidence']}")
    for label in CLASSES:
        expect(page.locator("#scores")).to_contain_text(label + call[f"score_{label}"])
    assert page.locator("img").count() == 0

    page.fill("#search", "empty")
    page.click("#calls tbody tr")
    expect(page.locator("#summary")).to_have_text("No call: the sequence is empty.")


def check_map(page: Page) -> None:
    def picture() -> str:
        page.evaluate("new Promise(requestAnimationFrame)")
        return str(page.locator("#map").evaluate("canvas => canvas.toDataURL()"))

    pictures = {picture()}
    for control in ("#zoom-in", "#show-terms", "#show-references"):
        page.click(control)
        pictures.add(picture())
    page.select_option("#axis-x", "3")
    pictures.add(picture())
    assert len(pictures) == 5

    # With one point left on the map, it is the only black in the picture.
    page.uncheck("#show-terms")
    page.fill("#search", "onerror")
    picture()
    spot = page.locator("#map").evaluate("""canvas => {
        const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const at = data.findIndex((_, i) => i % 4 == 0 && data[i + 3] > 150 && data[i] + data[i + 1] + data[i + 2] < 200);
        return { x: (at / 4) % width, y: Math.floor(at / 4 / width) + 3 };
    }""")
    page.hover("#map", position=spot)
    expect(page.locator("#tip b")).to_have_text(ODD_ID)
    page.click("#map", position=spot)
    expect(page.locator("#evidence h2")).to_have_text(ODD_ID)
    expect(page.locator("#evidence")).to_contain_text("Alignment with r1 ")


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks the HTML report in Chromium.")
    parser.add_argument("protclass", type=Path, help="the protclass binary")
    protclass = parser.parse_args().protclass.resolve()
    chromium = shutil.which("chromium")
    if chromium is None:
        parser.error("chromium is not on PATH")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_inputs(Path(name))
        browser = playwright.chromium.launch(executable_path=chromium)
        for method, has_map in (("ensemble", True), ("spectrum-1", False)):
            report, calls = make_report(protclass, Path(name), method)
            with opened(browser, report) as page:
                check_table(page, calls)
                check_evidence(page, calls)
                expect(page.locator("#map")).to_be_visible(visible=has_map)
                if has_map:
                    check_map(page)
            print(f"The report of the {method} model is right.")


if __name__ == "__main__":
    main()
