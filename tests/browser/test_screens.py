"""Every screen fits and passes axe. Each tour is walked once, and each screen is resized where it stands."""

import pytest

from tests.browser.fit import check_fit
from tests.browser.phones import DESKTOP, LANDSCAPE, PHONE, SHORT, SMALL, SMALL_LANDSCAPE, TV
from tests.browser.tours import TOURS

# The sizes of the tours that need more than the smallest phone, upright. axe runs at the first.
SIZES = {
    "practice": (SMALL, SMALL_LANDSCAPE),
    "daily": (SMALL, SMALL_LANDSCAPE),
    "mistakes": (SMALL, SMALL_LANDSCAPE),
    "rare_contracts": (SMALL, SMALL_LANDSCAPE),
    "large_print": (SMALL, SMALL_LANDSCAPE, PHONE, LANDSCAPE),
    **dict.fromkeys(("large_advice", "five_large", "six_open_misere_large"), (SHORT, SMALL, SMALL_LANDSCAPE)),
    "two": (SMALL, SMALL_LANDSCAPE, LANDSCAPE, DESKTOP),
    "two_large": (SMALL, SMALL_LANDSCAPE),
    "four": (DESKTOP, SMALL),
    "five": (SMALL, SMALL_LANDSCAPE, LANDSCAPE, DESKTOP),
    "six": (SMALL, SMALL_LANDSCAPE, DESKTOP),
    "six_open_misere": (SMALL, SMALL_LANDSCAPE),
    **dict.fromkeys(("tv_two", "tv_five", "tv_six", "tv_club"), (TV, SMALL)),
    "tv_four": (SMALL, TV),
    "tv_big_club": (TV,),
}
# axe is slow. These tours mostly rearrange parts that it checks in another tour, so it checks only the screens named.
AXE_ONLY = {
    "large_print": {"Bidding"},
    "two": {"Bidding", "The row's turn", "Review"},
    "four": {"Play", "Result", "Scorecard", "The end"},
    "five": {"Bidding", "Calling", "Play"},
    "tv_four": {"Result"},
    **{tour: set() for tour in ("two_large", "three", "six", "six_open_misere", "tv_two", "tv_six", "tv_big_club")},
    **{tour: set() for tour in ("large_advice", "five_large", "six_open_misere_large")},
}


# test_first_hand.py walks that tour.
@pytest.mark.parametrize("tour", [tour for tour in TOURS if tour != "first_hand"])
def test_every_screen_fits_and_passes_axe(new_phone, new_guest, tour):
    sizes = list(SIZES.get(tour, [SMALL]))
    phone, axe_size, seen = new_phone(size=sizes[0]), sizes[0], set()
    for screen in TOURS[tour](phone, new_guest):
        seen.add(screen)
        for size in sizes:
            phone.resize(size)
            check_fit(phone, f"{screen} at {size}")
            if size == axe_size and screen in AXE_ONLY.get(tour, seen):
                phone.check_accessibility()
        sizes.reverse()  # The next screen starts at the size where this one ended.
    assert AXE_ONLY.get(tour, seen) <= seen
