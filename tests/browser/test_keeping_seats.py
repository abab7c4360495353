"""Nobody loses a seat, and the table depends on nobody."""

import re

from playwright.sync_api import expect

from tests.browser.party import Party


def test_host_goes_off_to_send_the_link_and_comes_back_as_host(new_phone, new_guest):
    party = Party(new_guest, people=2, host_away_seconds=1)
    bo = party.share(1, new_phone())
    ann = party.hand_over(0, new_phone())
    bo.sees("Waiting for Ann to start")

    ann.page.goto("about:blank")
    expect(bo.place("Ann")).to_contain_text("host · away")
    bo.sees("you are acting as host")
    bo.tap("Fill with bots")
    expect(bo.button("Start")).to_be_enabled()

    ann.page.go_back()
    expect(ann.place("Ann")).to_contain_text("you · host")
    expect(bo.button("Start")).to_have_count(0)
    ann.tap("Start")
    assert len(bo.cards()) == 10


def test_clock_and_automatic_deal_work_once_set(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="hand_over")
    ann = party.share(0, new_phone())
    assert (party.table()["settings"]["turn_seconds"], party.view()["seconds_left"]) == (None, None)
    ann.tap("Menu", "Table settings")
    ann.choose("Turn clock", "2 min")
    ann.page.get_by_role("switch", name="Deal automatically").click()
    assert party.view(lambda view: view["game"]["hand"] == 2)["seconds_left"] > 60

    ann.tap("Close")
    party.play_until(to_move=0)
    expect(ann.page.get_by_role("timer")).to_be_visible()
    party.guests[0].ask("configure", settings={"turn_seconds": 1})
    party.view(lambda view: any(seat == 0 for seat, _ in view["game"]["auction"]))


def test_bot_covers_until_the_player_returns_and_a_tap_that_raced_it_is_refused(new_phone, new_guest, network):
    party = Party(new_guest).start()
    party.play_until(to_move=1, phase="bidding")
    ann = party.share(0, new_phone())
    bo = party.hand_over(1, new_phone(network.url))
    bo.excuse()
    held = bo.cards()

    network.refusing = True
    network.cut()
    bo.sees("Reconnecting…")
    bo.tap("Pass", "Pass")
    bo.sees("Your tap is kept")
    ann.sees("Bo is away")
    ann.tap("Let a bot play")
    after_cover = party.view(lambda view: view["game"]["to_move"] != 1 or view["game"]["phase"] != "bidding")
    ann.sees("A bot is playing for Bo")

    network.refusing = False
    bo.page.evaluate("dispatchEvent(new Event('online'))")
    bo.sees(re.compile("moved on"))
    party.table(lambda table: not table["seats"][1]["covered"])
    assert party.view()["game"]["auction"] == after_cover["game"]["auction"]
    assert len(set(held) & set(bo.cards())) >= 6


def test_player_lets_a_bot_play_and_takes_over_again(new_phone, new_guest):
    party = Party(new_guest).start()
    bo = party.hand_over(1, new_phone())
    bo.tap("Menu", "People")
    bo.place("Bo").click()
    bo.tap("Let a bot play for me")
    expect(bo.place("Bo")).to_contain_text("bot covering")
    bo.tap("Close", "Take over")
    party.table(lambda table: not table["seats"][1]["covered"])


def test_seat_comes_to_another_device_by_a_link_that_works_once(new_phone, new_guest, server):
    party = Party(new_guest).start()
    old = party.hand_over(1, new_phone())
    held = old.cards()
    old.tap("Menu", "Add a device")
    old.page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
    link = old.page.get_by_label("Link", exact=True).input_value()
    assert re.fullmatch(rf"{server.url}/you#add=[\w-]{{22,}}", link)

    new = new_phone()
    new.page.goto(link)
    new.tap("Use this device")
    new.page.get_by_role("link", name="Ann, Bo, Cy and Di").click()
    assert new.cards() == held
    old.sees("The device has been added")
    assert old.cards() == held

    late = new_phone()
    late.page.goto(link)
    late.sees("opens nothing here")


def test_someone_who_joined_afresh_gets_the_seat_back_in_mid_hand_only_with_consent(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="play")
    held = party.guests[2].until("view")["you"]["cards"]
    party.drop(2)
    ann, new = party.share(0, new_phone()), new_phone().join(party.code, "Cyril")
    new.sees("You are watching")
    new.tap("Menu", "I was here before", "Cy")
    ann.sees("Is Cyril the same as Cy?")
    ann.tap("Allow")
    assert new.cards() == held
    ann.sees("Ann has let Cy in on another device")
    new.page.reload()
    assert new.cards() == held

    eve = new_phone().join(party.code, "Eve")
    eve.tap("Menu", "I was here before", "Cy")
    ann.tap("Refuse")
    eve.sees("You have not been let in")
    eve.sees_no_cards()


def test_host_on_a_new_phone_is_told_who_can_answer_and_can_withdraw(new_phone, new_guest):
    party = Party(new_guest, people=2)
    party.drop(0)
    ann = new_phone().open(f"t/{party.code}")
    ann.page.get_by_label("Your name").fill("ann")
    ann.tap("Join")
    ann.sees("Ann is here already")
    ann.tap("That’s me")
    ann.sees("Any player can let you in")
    party.table(lambda table: table["knocks"])
    ann.tap("Cancel")
    party.table(lambda table: table["knocks"] == [])


def test_silent_socket_shows_reconnecting_and_the_tap_arrives(new_phone, new_guest, network):
    party = Party(new_guest).start()
    party.play_until(to_move=1, phase="bidding")
    bo = new_phone(network.url)
    bo.excuse()
    bo.page.clock.install()
    party.hand_over(1, bo)
    bo.cards()

    network.refusing = True
    network.go_silent()
    bo.tap("Pass", "Pass")
    expect(bo.page.locator(".sending")).to_be_attached()
    bo.page.clock.run_for(6100)
    assert bo.page.get_by_text("Reconnecting… Your tap is kept.").is_visible()

    network.refusing = False
    party.view(lambda view: [1, "pass"] in view["game"]["auction"])
    expect(bo.page.get_by_text("Reconnecting…")).to_have_count(0)


def test_join_whose_answer_is_lost_takes_one_seat(new_phone, new_guest, network):
    party = Party(new_guest, people=1)
    bo = new_phone(network.url).open(f"t/{party.code}")
    bo.excuse()
    bo.page.get_by_label("Your name").fill("Bo")
    joins = network.lose_first_answer_to("join")
    bo.tap("Join")
    bo.sees("Waiting for Ann")
    assert len(joins) == 2
    assert [seat and seat["name"] for seat in party.table()["seats"]] == ["Ann", "Bo", None, None]


def test_phone_returns_to_its_cards_with_no_tap_after_the_server_is_killed(new_phone, new_guest, server):
    party = Party(new_guest).start()
    bo = party.hand_over(1, new_phone())
    bo.excuse()
    held = bo.cards()
    server.kill()
    bo.sees("Reconnecting…")
    server.start()
    expect(bo.page.get_by_text("Reconnecting…")).to_have_count(0)
    assert bo.cards() == held
