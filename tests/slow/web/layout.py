"""Whether the table fits each size of screen."""

from tests.slow.web.browser_user import script

SIZES = [(360, 640), (390, 720), (1280, 800)]
PHONE = {"width": SIZES[0][0], "height": SIZES[0][1]}
FAULTS = script("layout_faults.js")
# Cards are fitted after the first frame that has the new size.
RESIZED = """async (width) => {
  while (innerWidth !== width) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}"""


def assert_fits(user, sizes=SIZES):
    for width, height in sizes:
        if user.page.viewport_size != {"width": width, "height": height}:
            user.page.set_viewport_size({"width": width, "height": height})
            user.page.evaluate(RESIZED, width)
        faults = user.page.evaluate(FAULTS)
        assert not faults, (width, height, faults, user.find(".felt").inner_text())
