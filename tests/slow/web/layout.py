"""Whether the table fits each size of screen."""

from pathlib import Path

SIZES = [(360, 640), (390, 720), (1280, 800)]
FAULTS = Path(__file__).with_name("layout_faults.js").read_text().rstrip(";\n")
NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def assert_fits(user, sizes=SIZES):
    for width, height in sizes:
        if user.page.viewport_size != {"width": width, "height": height}:
            user.page.set_viewport_size({"width": width, "height": height})
            user.page.evaluate(NEXT_FRAME)
        faults = user.page.evaluate(FAULTS)
        assert not faults, (width, height, faults, user.find(".felt").inner_text())
