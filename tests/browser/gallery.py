"""Photographs every screen in both themes: python -m tests.browser.gallery FOLDER [TOUR, SIZE or webkit ...]"""

import sys
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from html import escape
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from tests.browser.engines import driven_phone
from tests.browser.phones import (
    DESKTOP,
    LANDSCAPE,
    PHONE,
    SHORT,
    SMALL,
    SMALL_LANDSCAPE,
    TV,
    Guest,
    Phone,
    chromium_at,
    find_chromium,
)
from tests.browser.tours import TOURS
from tests.support.servers import WITHOUT_GIVING_WAY, Server

SIZES = {"small": SMALL, "phone": PHONE, "landscape": LANDSCAPE, "desktop": DESKTOP}
SIZES_IF_ASKED = {"short": SHORT, "small-landscape": SMALL_LANDSCAPE, "1080p": TV}


@contextmanager
def phones_in(engine):
    """Gives a way to make a phone for one tour."""
    if engine == "webkit":
        yield partial(driven_phone, engine)
        return
    with chromium_at(find_chromium()) as browser:
        yield lambda url, size: closing(Phone(browser, url, size))


def photograph(new_phone, server, tour, size, prefix):
    with ExitStack() as stack:
        phone = stack.enter_context(new_phone(server.url, (SIZES | SIZES_IF_ASKED)[size]))
        for number, screen in enumerate(TOURS[tour](phone, lambda: stack.enter_context(closing(Guest(server))))):
            for theme in ("dark", "light"):
                phone.use_theme(theme)
                phone.page.screenshot(path=Path(f"{prefix}-{size}-{theme}", f"{tour} {number:02} {screen}.png"))


def write_index(folder):
    sources = (escape(quote(path.relative_to(folder).as_posix())) for path in sorted(folder.glob("*/*.png")))
    (folder / "index.html").write_text("\n".join(f'<img src="{source}" title="{source}">' for source in sources))


def main(folder, *wanted):
    known = [*TOURS, *SIZES, *SIZES_IF_ASKED, "webkit"]
    if unknown := set(wanted) - set(known):
        sys.exit(f"Not known: {', '.join(unknown)}. Choose from {', '.join(known)}.")
    tours = [name for name in TOURS if name in wanted] or TOURS
    sizes = [name for name in SIZES | SIZES_IF_ASKED if name in wanted] or SIZES
    engine = "webkit" if "webkit" in wanted else "chromium"
    with TemporaryDirectory() as data, phones_in(engine) as new_phone:
        server = Server(Path(data), patch=WITHOUT_GIVING_WAY)
        try:
            server.start()
            for tour, size in product(tours, sizes):
                print(tour, size, flush=True)
                photograph(new_phone, server, tour, size, Path(folder, engine))
        finally:
            server.kill()
    write_index(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
