"""The table knows people: who played, who has wandered off, and who has come back."""

import json
import re

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.playing import (
    ALL_HEARTS,
    bid,
    catch_up,
    moving,
    pass_,
    practise,
    prompt,
    result,
    wait_for,
)


def speaking_first(new_guest, seat, **options):
    while (party := Party(new_guest, **options).start()).view()["game"]["dealer"] != (seat - 1) % 4:
        pass
    return party


def history(guest, count):
    """The guest's History, once it has so many matches."""
    guest.until("person", lambda person: person["matches"] == count)
    return guest.ask("history")["matches"]


def test_latecomer_takes_a_bots_seat_and_her_history_has_only_what_she_played(new_phone, new_guest):
    party = speaking_first(new_guest, 0)
    party.move("bid 6S")
    party.move("bid 6H")
    for _ in range(3):
        party.move("pass")
    party.guests[1].ask("leave")
    party.guests[1] = bot_or_nan = new_guest().hello()
    party.tokens[1] = bot_or_nan.token
    party.entries[1] = bot_or_nan.ask("join", code=party.code, name="Nan")
    bot_or_nan.ask("ask_seat", seat=1)
    party.guests[0].ask("answer", member=party.entries[1]["member"], allow=True)
    while (game := party.view(lambda view: view["game"]["to_move"] != 1)["game"])["to_move"] is not None:
        party.move()

    nan = party.share(1, new_phone())
    expect(result(nan).get_by_role("heading")).to_have_text(re.compile("^Bo (made|went down in) 6 hearts"))
    party.guests[0].ask("deal")
    with nan.put_down():
        for _ in range(4):
            party.move("pass")
    nan.tap(re.compile("^Scorecard"))
    expect(nan.button(re.compile("^Review hand 1"))).to_contain_text("Bo")
    nan.tap(re.compile("^Review hand 1"))
    expect(nan.page.get_by_role("option", name="Bo", exact=True)).to_be_attached()
    party.guests[0].ask("concede")
    nan.page.reload()
    nan.sees("You and Di win")

    nan.open("history").sees("you played 1 of 2 hands")
    expect(nan.page.get_by_role("heading", level=3)).to_have_text("Won (the match was conceded)")
    expect(nan.page.get_by_role("table", name="Your contracts")).to_have_count(0)
    assert history(bot_or_nan, 1)[0]["hands"][0] == {
        "bid": "6H",
        "bidder": 1,
        "made": game["result"]["made"],
        "scores": game["scores"],
        "seat": None,
    }


def test_someone_seated_after_the_last_hand_gets_no_result(new_phone, new_guest):
    party = Party(new_guest, people=3).start()
    party.play_until(to_move=None)
    nan = new_phone().join(party.code, "Nan")
    party.guests[0].ask("sit", seat=3, member=party.table()["watchers"][0]["member"])
    if party.table()["status"] == "playing":
        party.guests[0].ask("concede")
    expect(result(nan).get_by_role("heading")).to_have_text(re.compile("^(Ann and Cy|Bo and Kooka) win"))
    nan.open("history").sees("No finished matches yet")


def test_a_bot_made_stronger_in_the_last_hand_and_an_undone_last_move_leave_history_true(new_phone, new_guest):
    guest = new_guest()
    phone = practise(new_phone(), guest, **ALL_HEARTS, contract="10H")
    guest.ask("add_bot", seat=1, level="expert")
    phone.tap("Claim")
    phone.sees("win!")
    assert history(guest, 1)[0]["level"] == "standard"
    phone.tap("Undo")
    assert history(guest, 0) == []

    phone.tap("Claim", "Review", "Close")
    expect(phone.button("Undo")).to_be_disabled()
    record = json.dumps(guest.ask("record")["record"]).encode()
    phone.open("review").page.locator("input[type=file]").set_input_files(
        {"name": "record.json", "mimeType": "application/json", "buffer": record}
    )
    phone.sees(re.compile(r"You and \w+ win! Us 500, Them 0"))
    phone.sees("Expert will weigh your moves")
    phone.tap("Step forward")
    phone.sees("You bid 10 hearts")
    expect(phone.page.get_by_label("Your hand")).to_be_visible()


def test_idle_host_is_nudged_and_then_played_round(new_phone, new_guest):
    party = speaking_first(new_guest, 0, idle_seconds=2)
    ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    ann.sees("Still there?")
    bo.sees("Ann has not moved for a while")
    bo.tap("Let a bot play")
    ann.sees("A bot is playing for you")
    ann.page.reload()
    ann.sees("A bot is playing for you")
    with ann.put_down(), bo.put_down():
        while party.view(lambda view: view["game"]["to_move"] != 0)["game"]["to_move"] is not None:
            party.move()
    bo.tap(re.compile("Deal next hand|Rematch"))
    party.view(lambda view: view["game"]["to_move"] is not None)
    ann.tap("Take over")
    party.table(lambda table: not table["seats"][0]["covered"])


def test_a_player_deals_once_the_host_has_kept_them_waiting(new_phone, new_guest):
    party = Party(new_guest).start()
    for _ in range(4):
        party.move("pass")
    bo = party.share(1, new_phone())
    bo.sees("Waiting for the host, Ann, to deal")
    party.guests[0].ask("configure", settings={"idle_seconds": 1})
    bo.tap("Deal next hand")
    party.view(lambda view: view["game"]["hand"] == 2)


def test_a_sheet_says_that_it_is_your_turn_and_the_clock_says_that_it_moved(new_phone, new_guest):
    party = speaking_first(new_guest, 0)
    bo = party.share(1, new_phone())
    bo.tap("Menu", "How to play")
    party.move()
    expect(bo.page.get_by_role("dialog").locator(".your-turn")).to_be_visible()
    party.guests[0].ask("configure", settings={"turn_seconds": 1})
    bo.sees("ran out of time")


def test_own_request_hides_nobody_elses_and_every_player_is_told_who_was_let_in(new_phone, new_guest):
    party = Party(new_guest, people=3)
    party.guests[0].ask("fill_bots")
    party.lose_token(2, new_guest())
    party.guests[1].ask("ask_seat", seat=3)
    ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    expect(bo.button("Withdraw")).to_be_visible()
    bo.tap("Allow")
    ann.sees("Bo has let Cy in on another device")
    ann.page.reload()
    ann.tap("Chat")
    ann.sees("Bo has let Cy in on another device")


def test_someone_shut_out_knocks_and_sees_nothing_until_the_host_answers(new_phone, new_guest):
    party = Party(new_guest, people=2)
    party.guests[0].ask("lock", locked=True)
    ann, nan = party.share(0, new_phone()), new_phone().open(f"t/{party.code}")
    nan.page.get_by_label("Your name").fill("Nan")
    nan.tap("Knock")
    nan.sees("Waiting to be let in")
    nan.page.reload()
    nan.sees("Waiting to be let in")
    new_guest().ask("knock", code=party.code, name="Eve", token="e" * 22)
    ann.sees("Nan is knocking")
    expect(nan.page.get_by_text("Ann")).to_have_count(0)
    ann.tap("Allow")
    ann.sees("Eve is knocking")
    ann.button("Allow").dispatch_event("click", {"detail": 2})
    nan.sees("Waiting for Ann")
    assert [seat and seat["name"] for seat in party.table()["seats"]] == ["Ann", "Bo", "Nan", None]


def test_watchers_are_offered_the_bots_seats_and_then_turns(new_phone, new_guest):
    party = Party(new_guest, people=3)
    party.guests[0].ask("fill_bots")
    ann = party.share(0, new_phone())
    for name in ("Nan", "Pop"):
        new_guest().ask("join", code=party.code, name=name)
    ann.sees("Nan is watching while a bot has a seat")
    ann.tap("Seat Nan")
    ann.sees("Every seat is taken")
    ann.tap("Start", "Menu", "Concede", "Concede", "Take turns sitting out")
    assert party.table(lambda table: table["match"] == 2)["seats"][3]["name"] == "Pop"


def test_a_pasted_device_link_says_what_it_would_bring_and_leaves_no_double(new_phone, new_guest):
    party = Party(new_guest, people=2)
    new = new_phone().join(party.code, "Bobbie")
    new.open().tap("More", "Join with a code")
    new.page.get_by_label("Table code").fill(f"My seat at the table {party.guests[1].ask('add_device')['link']}")
    new.tap("Find the table")
    new.sees("This device is Bobbie now, with 1 table")
    new.tap("It is mine: bring everything")
    new.page.get_by_role("link", name="Ann and Bo").click()
    expect(new.place("Bo")).to_contain_text("you")
    assert [seat and seat["name"] for seat in party.table()["seats"]] == ["Ann", "Bo", None, None]


def test_create_that_is_dismissed_offline_opens_nothing_and_one_sent_twice_opens_one_table(
    new_phone, new_guest, network
):
    guest = new_guest().hello()
    guest.ask("set_profile", name="Dismissed")
    ann = new_phone(network.url).become(guest.token).open()
    ann.excuse()
    ann.excuse("Failed to load resource")
    sent = network.lose_first_answer_to("create")
    ann.tap("Create a table")
    expect(ann.page.get_by_label("Your name")).to_have_value("Dismissed")
    network.refusing = True
    network.cut()
    ann.tap("Create")
    ann.sees("Your tap is kept")
    ann.tap("Close")
    expect(ann.page.get_by_text("Reconnecting")).to_have_count(0)

    network.refusing = False
    ann.tap("Create a table")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Create")
    ann.sees("3 seats are free")
    assert [each["name"] for each in sent] == ["Ann", "Ann"]
    places = guest.until("person", lambda person: person["places"])["places"]
    assert [place["code"] for place in places] == [ann.code]


def test_a_mistaken_pass_is_taken_back_across_a_server_restart(new_phone, new_guest, server):
    party = speaking_first(new_guest, 0, people=2)
    ann, bo = party.share(0, new_phone()), party.share(1, new_phone())
    expect(ann.button("Take back")).to_be_disabled()
    ann.tap("Pass")
    expect(prompt(ann)).to_contain_text("Tap again to pass")
    assert party.view()["game"]["auction"] == []
    with moving(ann):
        ann.tap("Pass")
    ann.tap("Take back")
    bo.sees("Ann asks to take their last move back")

    for phone in (ann, bo):
        phone.excuse()
    server.kill()
    bo.sees("Reconnecting")
    server.start()
    bo.tap("Allow")
    wait_for(ann, "bidding")
    bid(ann, "6 spades")
    wait_for(bo, "bidding")


def test_a_refused_take_back_says_who_refused(new_phone, new_guest):
    party = speaking_first(new_guest, 0)
    ann = party.share(0, new_phone())
    pass_(ann)
    catch_up(ann, party)
    ann.tap("Take back")
    ann.sees("Waiting for Bo and Di to allow")
    party.guests[3].ask("answer_undo", allow=False)
    ann.sees("Di did not let Ann take a move back")


def test_a_take_back_that_only_bots_would_allow_asks_first(new_phone, new_guest):
    party = speaking_first(new_guest, 0, people=1, rules={"misere": "off"})
    ann = party.share(0, new_phone())
    party.move("bid 10NT")
    party.view(lambda view: view["game"]["phase"] == "discard")
    party.move()
    catch_up(ann, party)
    ann.tap("Take back")
    assert not party.table()["assisted"]
    ann.tap("Take it back")
    wait_for(ann, "discard")
    assert party.table()["assisted"]


def test_home_shows_how_each_table_stands_without_marking_you_present(new_phone, new_guest):
    party = speaking_first(new_guest, 1, people=2)
    practice = new_guest().hello(party.tokens[1])
    practice.ask("create", practice=True, level="easy")
    practice.ask("concede")
    bo = party.hand_over(1, new_phone()).open_blank()
    party.table(lambda table: table["seats"][1]["away"])

    expect(bo.open().page.locator(".list-row")).to_have_count(2)
    shared, finished = bo.page.locator(".list-row").all()
    expect(shared).to_have_text(re.compile("Your turn.*Standard bots.*Us 0, Them 0"))
    expect(finished).to_have_text(re.compile("Easy bots.*Finished · Us 0, Them 0$"))
    assert party.table()["seats"][1]["away"]
