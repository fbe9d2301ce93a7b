"""The report's page in a real browser. Usage: page_test.py WARRANT"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "conference.3apl"
ATTACK = "<img src=x onerror=document.title=1>"


def start_browser(profile: Path) -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", f"user-data-dir={profile}"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page(unittest.TestCase):
    browser: Any
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        hostile = folder / f"{ATTACK}.pdl"
        hostile.write_text(f"// </pre>{ATTACK}\ngoal g: [a]p\n")
        report = subprocess.run([sys.argv[1], "report", EXAMPLE, hostile, "--out", folder / "out"], check=False)
        assert report.returncode == 1
        cls.address = (folder / "out" / "index.html").as_uri()
        cls.browser = start_browser(folder / "profile")
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self) -> None:
        self.open(width=1200, scheme="light")

    def open(self, width: int, scheme: str) -> None:
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.browser.get(self.address)

    def find(self, selector: str) -> Any:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def value(self, expression: str) -> Any:
        return self.browser.execute_script("return " + expression)

    def is_dark(self) -> bool:
        return int(self.value("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

    def test_loads_whole_and_runs_nothing_of_the_users(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.browser.title, "Verification report")
        self.assertIn(ATTACK, self.find(".verdicts").text)
        widths = self.value("[...document.images].map(image => image.naturalWidth)")
        self.assertGreater(len(widths), 1)
        self.assertNotIn(0, widths)
        targets = self.value("[...document.querySelectorAll('a[href^=\"#\"]')].map("
                             "link => !!document.getElementById(link.getAttribute('href').slice(1)))")
        self.assertEqual(set(targets), {True})

    def test_keys_step_through_a_trace_beside_its_source(self) -> None:
        goal = '[id="conference.terminates"] '
        self.find(goal + ".steps").send_keys(Keys.ARROW_RIGHT)
        self.assertIn("r1:", self.find(goal + ".listing .current").text)
        self.browser.switch_to.active_element.send_keys(Keys.ARROW_DOWN)
        self.assertEqual(self.find(goal + "output").text, "step 2")
        self.assertIn("writePaper", self.find(goal + "[aria-current]").text)
        self.assertIn("{{paper}", self.find(goal + ".listing .current").text)
        self.find(goal + "button").send_keys(Keys.ENTER)
        self.assertEqual(self.find(goal + "output").text, "step 1")

    def test_follows_the_systems_theme_until_switched(self) -> None:
        self.assertFalse(self.is_dark())
        self.find(".theme").send_keys(Keys.SPACE)
        self.assertTrue(self.is_dark())
        self.open(width=1200, scheme="dark")
        self.assertTrue(self.is_dark())
        self.find(".theme").click()
        self.assertFalse(self.is_dark())

    def test_fits_a_phone(self) -> None:
        self.open(width=360, scheme="light")
        self.assertLessEqual(self.value("document.documentElement.scrollWidth"), 360)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
