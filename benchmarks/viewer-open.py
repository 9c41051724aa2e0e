#!/usr/bin/env python3
"""Times how long Debian's Chromium takes to open and paint the viewer's longest pages."""
import json
import statistics
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
RUNS = [
    "examples/studio.dot",
    "examples/loop-with-tail.dot --until 2s",
    "examples/reset-loop.dot --set host.repair=short --until 2s",
    "tree:63",
    "random:128",
]
PAINTED = "requestAnimationFrame(() => setTimeout(() => arguments[0](document.querySelector('#step').textContent)))"


@contextmanager
def chromium():
    """Yields a function that posts one WebDriver command. The driver listens on the loopback address only."""
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        port = next(line for line in driver.stdout if "successfully" in line).split()[-1].rstrip(".")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def call(path: str, body: dict, method: str = "POST"):
            request = urllib.request.Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode(), method=method)
            return json.load(direct.open(request))["value"]

        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--window-size=1600,1000"]
        try:
            session = call("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}})["sessionId"]
            try:
                yield lambda path, **body: call(f"/{session}/{path}", body)
            finally:
                call(f"/{session}", {}, "DELETE")
        finally:
            driver.terminate()


def measure(post, run: str, page: Path) -> None:
    page.unlink(missing_ok=True)
    subprocess.run([HOME / "treeid", "run", *run.split(), "--seed", "1", "--html", page], cwd=HOME, capture_output=True)
    seconds = []
    for _ in range(5):
        post("url", url="about:blank")
        start = time.monotonic()
        post("url", url=page.as_uri())
        step = post("execute/async", script=PAINTED, args=[])
        seconds.append(time.monotonic() - start)
    print(f"{run}: {step.split()[-1]} steps, {page.stat().st_size / 1e6:.1f} MB,",
          f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True)


if __name__ == "__main__":
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for arguments in RUNS:
            measure(browser, arguments, Path(folder, "run.html"))
