"""Checks a report as its reader would: links, downloads, numbers and layout."""

import base64
import io
import json
import os
import re
from zipfile import ZipFile

from bs4 import BeautifulSoup

from workflow_runs import run_command

NUMBER = re.compile(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?")
# Shows the page in frames, and leaves what is cut off or broken in the title. The last frame has
# the rules for print at the width of A4.
PROBE = """<iframe src="report.html" width="1200"></iframe><iframe src="report.html" width="390">
</iframe><iframe src="printed.html" width="700"></iframe><script>
const ready = (clip) => clip.duration || new Promise((done) => clip.onloadedmetadata = done);
const sticksOut = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
const cutOff = (part, width) => part.ownerSVGElement
  ? part.matches("text") && part.textContent
    && sticksOut(part.getBoundingClientRect(), part.ownerSVGElement.getBoundingClientRect())
  : sticksOut(part.getBoundingClientRect(), {left: 0, right: width})
    || (part.clientWidth && part.scrollWidth > part.clientWidth + 1);
onload = async () => {
  const faults = [], pages = [...document.querySelectorAll("iframe")].map((f) => f.contentDocument);
  await Promise.all([...pages[0].querySelectorAll("audio")].map(ready));
  for (const page of pages) {
    const width = page.documentElement.clientWidth;
    for (const part of page.querySelectorAll("body *"))
      if (cutOff(part, width) || part.naturalWidth === 0 || part.matches("script, details"))
        faults.push(`${width}: ${part.tagName} ${part.textContent.slice(0, 40)}`);
  }
  document.title = JSON.stringify({title: pages[0].title, text: pages[0].body.innerText, faults});
};
</script>"""


def parsed(page):
    return BeautifulSoup(page, "html.parser")


def text_of(part):
    return " ".join(part.get_text(" ").split())


def page_faults(page, results):
    return [*broken_links(page), *wrong_downloads(page, results), *unfounded_numbers(page)]


def broken_links(page):
    ids = [part["id"] for part in page.select("[id]")]
    for part in page.select("[href], [src]"):
        target = part.get("href") or part["src"]
        if not target.startswith("data:") and ids.count(target.removeprefix("#")) != 1:
            yield f"a link to {target}"
    for figure in page.select("figure[id]"):
        offers = [link.text for link in figure.select("a")]
        if "PDF" not in offers or not any(name.endswith(".csv") for name in offers):
            yield f"{figure['id']} offers only {offers}"


def wrong_downloads(page, results):
    for link in page.select("a[download]"):
        name, content = link["download"], base64.b64decode(link["href"].partition(",")[2])
        if name.endswith(".zip"):
            content = ZipFile(io.BytesIO(content)).read(name.removesuffix(".zip"))
        path = results / "figures" / name if link.text == "PDF" else results / link.text
        if content != path.read_bytes():
            yield f"{name} is not {path}"


def unfounded_numbers(page):
    """The numbers of each finding that are in none of the tables that it links to."""
    for finding in page.select("#findings p:not(.source), #findings li"):
        cited = [page.find(id=link["href"][1:]) for link in finding.select("a")]
        tables = [text_of(part.table) for part in cited if part.table]
        said = text_of(finding).removesuffix(text_of(finding.select_one(".evidence")))
        if not cited:
            yield f"no evidence for: {said}"
        said = re.sub("“.*?”", "", said)  # a name may have digits
        if lacking := set(NUMBER.findall(said)) - set(NUMBER.findall(" ".join(tables))):
            yield f"{sorted(lacking)} in: {said}"


def chromium(folder, *arguments):
    flags = [
        *("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"),
        *("disable-background-networking", "disable-component-update"),
        f"user-data-dir={folder / 'profile'}",
        *(["no-sandbox"] if os.geteuid() == 0 else []),
    ]
    command = ["chromium", *(f"--{flag}" for flag in flags), *arguments]
    return run_command(command, folder, timeout=240)


def in_chromium(page, folder):
    """The page's `title` and `text`, and its `faults` when wide, on a phone and in print."""
    printed = page.replace("@media screen", "@media speech").replace("@media print", "@media all")
    for name, content in {"report": page, "printed": printed, "probe": PROBE}.items():
        (folder / f"{name}.html").write_text(content, encoding="utf-8")
    flags = "--allow-file-access-from-files", "--virtual-time-budget=20000", "--dump-dom"
    return json.loads(parsed(chromium(folder, *flags, (folder / "probe.html").as_uri())).title.text)
