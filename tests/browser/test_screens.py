"""Every screen, on the smallest phone."""

import pytest

from tests.browser.phones import SMALL
from tests.browser.playing import check_fit
from tests.browser.tours import TOURS

TOO_WIDE = """width => [...document.querySelectorAll("html, .sheet-body")]
    .filter(box => box.scrollWidth > Math.min(width, box.clientWidth)).map(box => box.className)"""


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_passes_axe_and_fits(new_phone, new_guest, tour):
    phone = new_phone(size=SMALL)
    for screen in TOURS[tour](phone, new_guest):
        phone.check_accessibility()
        assert phone.page.evaluate(TOO_WIDE, SMALL[0]) == [], screen
        if phone.page.locator(".game").count():
            check_fit(phone)
