"""Photographs every screen at four sizes in both themes: python -m tests.browser.gallery FOLDER [TOUR or SIZE ...]"""

import sys
from contextlib import ExitStack, closing
from html import escape
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from tests.browser.phones import DESKTOP, LANDSCAPE, PHONE, SMALL, Guest, Phone, chromium_at
from tests.browser.tours import TOURS
from tests.support.programs import require
from tests.support.servers import Server

SIZES = {"small": SMALL, "phone": PHONE, "landscape": LANDSCAPE, "desktop": DESKTOP}


def photograph(browser, server, tour, size, folder):
    with ExitStack() as stack:
        phone = Phone(browser, server.url, SIZES[size])
        stack.callback(phone.context.close)
        for number, screen in enumerate(TOURS[tour](phone, lambda: stack.enter_context(closing(Guest(server))))):
            for theme in ("dark", "light"):
                phone.use_theme(theme)
                phone.page.screenshot(path=folder / f"{size}-{theme}" / f"{tour} {number:02} {screen}.png")


def write_index(folder):
    sources = (escape(quote(path.relative_to(folder).as_posix())) for path in sorted(folder.glob("*/*.png")))
    (folder / "index.html").write_text("\n".join(f'<img src="{source}" title="{source}">' for source in sources))


def main(folder, *wanted):
    if unknown := set(wanted) - {*TOURS, *SIZES}:
        sys.exit(f"Neither a tour nor a size: {', '.join(unknown)}. Choose from {', '.join([*TOURS, *SIZES])}.")
    tours, sizes = ([name for name in names if name in wanted] or names for names in (TOURS, SIZES))
    with TemporaryDirectory() as data, chromium_at(require("chromium")) as browser:
        server = Server(Path(data))
        try:
            server.start()
            for tour, size in product(tours, sizes):
                print(tour, size, flush=True)
                photograph(browser, server, tour, size, Path(folder))
        finally:
            server.kill()
    write_index(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
