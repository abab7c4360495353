"""The table on a TV."""

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import TV


def test_a_tv_shows_everyone_and_the_scores_and_takes_no_place(new_phone, new_guest):
    party, tv = Party(new_guest, people=5, rules={"players": 5}).start(), new_phone(size=TV)
    views = tv.record_views()
    tv.open().more("Show on a TV")
    tv.page.get_by_label("Table code").fill(party.code.lower())
    tv.tap("Show the table")
    expect(tv.page.locator(".player-name")).to_have_text([seat["name"] for seat in party.table()["seats"]])
    party.move("bid 7H")
    expect(tv.page.get_by_role("region", name="Auction").get_by_role("img", name="7 hearts")).to_be_visible()

    with tv.put_down():
        scores = party.play_until(phase="hand_over")["scores"]
    shown = tv.page.get_by_role("list", name="Scores").locator("b")
    expect(shown).to_have_text([str(score).replace("-", "−") for score in scores])
    assert min(shown.evaluate_all("all => all.map(each => parseFloat(getComputedStyle(each).fontSize))")) >= 48
    expect(tv.page.get_by_role("region", name="Scorecard").get_by_role("img", name="7 hearts")).to_be_visible()
    tv.page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    assert (party.table()["watchers"], {view["you"] for view in views}) == ([], {None})
    assert not new_guest().ask("hello", token=tv.token)["known"]


def test_a_locked_table_lets_a_tv_in_only_by_a_player(new_phone, new_guest):
    party = Party(new_guest).start()
    ann, tv = party.share(0, new_phone()), new_phone(size=TV)
    tv.open(f"t/{party.code}/tv").sees("is bidding")
    party.guests[0].ask("lock", locked=True)
    tv.sees("Waiting for this screen to be let in")
    expect(tv.page.locator(".player")).to_have_count(0)
    ann.sees("A TV asks")
    ann.tap("Allow")
    tv.sees("is bidding")
    tv.page.reload()
    tv.sees("is bidding")


def test_a_players_own_browser_shows_no_cards_as_a_tv_and_keeps_its_seat(new_phone, new_guest):
    party = Party(new_guest).start()
    laptop = party.share(0, new_phone(size=TV))
    party.guests[0].ask("lock", locked=True)
    laptop.open(f"t/{party.code}/tv").sees("is bidding")
    laptop.sees_no_cards()
    assert len(laptop.open(f"t/{party.code}").cards()) == 10


def test_a_wrong_code_or_a_practice_table_is_named_as_such(new_phone, new_guest):
    tv = new_phone(size=TV)
    tv.open("t/ZZZZZZZZ/tv").sees("no table or club with that code")
    tv.page.get_by_label("Table code").fill(new_guest().ask("create", practice=True)["code"])
    tv.tap("Show the table")
    tv.sees("practice table")
