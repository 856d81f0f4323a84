"""Finding a Chromium for the page's tests. Run as a module, it installs one if there is none."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
DISABLED_FEATURES = (
    # Chromium's own interface, which costs over a second of CPU for each new context.
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
    # From Playwright's list, which this one replaces.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding"),
    *("AimEnabled", "PreconnectToSearch", "Translate"),
)
FLAGS = ["--disable-gpu", f"--disable-features={','.join(DISABLED_FEATURES)}"]
DOWNLOAD_SECONDS = 180
MISSING = "No Chromium was found, so the web page is NOT tested. Install Chromium or Chrome."


def find(playwright):
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, PROGRAMS)), own if Path(own).exists() else None)


def main():
    with sync_playwright() as playwright:
        if not find(playwright):
            print("Installing Playwright's Chromium", flush=True)
            install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            with suppress(subprocess.TimeoutExpired):
                subprocess.run(install, timeout=DOWNLOAD_SECONDS, check=False)
        if not find(playwright):
            print(MISSING, file=sys.stderr)


if __name__ == "__main__":
    main()
