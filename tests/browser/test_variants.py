"""Two players, and choosing the rules that a region plays."""

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.phones import SMALL, SMALL_LANDSCAPE
from tests.browser.playing import catch_up, result, take_turn, totals


def test_two_phones_play_from_their_hands_and_rows_and_see_the_match_end(new_phone, new_guest):
    party = Party(new_guest, people=2, rules={"players": 2, "hands": 1}).start()
    party.move("bid 7H")
    party.play_until(phase="play")
    phones = [party.share(0, new_phone(size=SMALL)), party.share(1, new_phone(size=SMALL_LANDSCAPE))]
    while not (game := party.view()["game"])["tricks"]:
        phone = phones[game["to_move"]]
        catch_up(phone, party)
        if game["place"] > 1:
            expect(phone.page.locator('.piles[data-to-play="true"]')).to_have_accessible_name("Your row")
        take_turn(phone)
    with phones[0].put_down(), phones[1].put_down():
        game = party.play_until(phase="match_over")
    assert totals(phones[0]) == totals(phones[1])[::-1] == game["scores"]
    expect(result(phones[game["winners"][0]])).to_contain_text("You win")


def test_the_kitty_of_five_outlasts_a_spell_with_five_players(new_phone, new_guest):
    party = Party(new_guest, people=1)
    ann = party.share(0, new_phone())
    ann.tap("Change rules")
    ann.choose("Start from", "American")
    ann.choose("Players", "5")
    ann.page.get_by_text("More rules").click()
    expect(ann.page.get_by_role("group", name="Kitty")).to_have_count(0)
    ann.tap("Use these rules")
    assert party.table(lambda table: table["rules"]["players"] == 5)["rules"]["kitty"] == 3

    ann.tap("Change rules")
    ann.page.get_by_text("More rules").click()
    ann.choose("Misère", "Never")
    ann.choose("Must bid to win", "Yes, and stop short")
    for players in ("4", "2", "4"):
        ann.choose("Players", players)
    ann.page.get_by_label("Number of hands: another number").fill("7")
    target = ann.page.get_by_label("Target: another number")
    target.press_sequentially("1005")
    ann.sees("A side wins at 500")
    ann.page.get_by_text("More rules").click()
    ann.tap("Use these rules")
    expect(target).to_be_focused()
    expect(ann.page.get_by_text("in steps of 10")).to_be_in_viewport()
    target.fill("1,050")
    ann.tap("Use these rules")
    rules = party.table(lambda table: table["rules"]["players"] == 4)["rules"]
    assert (rules["kitty"], rules["bidding"], rules["misere"], rules["hands"]) == (5, "american", "off", 7)
    assert rules["target"] == 1050
