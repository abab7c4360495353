"""Every screen, on the smallest phone, and the table in its other two layouts."""

import pytest

from tests.browser.phones import DESKTOP, LANDSCAPE, SMALL
from tests.browser.playing import check_fit
from tests.browser.tours import TOURS

TOO_WIDE = """width => [...document.querySelectorAll("html, .sheet-body")]
    .filter(box => box.scrollWidth > Math.min(width, box.clientWidth)).map(box => box.className)"""


@pytest.mark.parametrize(
    ("tour", "size"), [*((tour, SMALL) for tour in TOURS), ("five", LANDSCAPE), ("five", DESKTOP), ("six", DESKTOP)]
)
def test_every_screen_passes_axe_and_fits(new_phone, new_guest, tour, size):
    phone = new_phone(size=size)
    for screen in TOURS[tour](phone, new_guest):
        phone.check_accessibility()
        assert phone.page.evaluate(TOO_WIDE, size[0]) == [], screen
        if phone.page.locator(".game").count():
            check_fit(phone)
