"""History, saved records, and what the browser keeps."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from fivehundred_rules import Match, Rules, record_of
from tests.browser.party import Party
from tests.browser.phones import GOLDEN_STORAGE
from tests.support.positions import after

GOLDEN_EXPORT = Path(__file__).parent / "golden/history-export-1.json"
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def rows(phone, caption):
    found = phone.page.get_by_role("table", name=caption).locator("tbody tr")
    expect(found.first).to_be_visible()
    return [" ".join(text.split()) for text in found.all_inner_texts()]


def downloaded(phone, button):
    with phone.page.expect_download() as download:
        phone.tap(button)
    return Path(download.value.path()).read_text(encoding="utf-8")


def choose_file(phone, content):
    file = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    phone.page.locator("input[type=file]").set_input_files(file)


def with_golden_storage(phone):
    for name, value in GOLDEN_STORAGE.items():
        phone.store(name, value)
    return phone


def test_golden_storage_opens_whole(new_phone, new_guest):
    (known,) = GOLDEN_STORAGE["tables"]["data"]
    code = new_guest().ask("create", name="Ann", token=known["token"])["code"]
    ann = with_golden_storage(new_phone())
    ann.store("tables", GOLDEN_STORAGE["tables"] | {"data": [known | {"code": code}]})
    expect(ann.open().page.get_by_role("link", name="Ann")).to_contain_text(f"{code[:4]} {code[4:]}")
    ann.sees("2 Easy bots · Classic rules")
    expect(ann.page.locator("html[data-theme=dark][data-large-print][data-four-colour]")).to_be_attached()
    ann.page.wait_for_function(
        "names => names.every(name => !localStorage[`fivehundred.${name}`])", arg=[*GOLDEN_STORAGE]
    )

    # The rules are read, changed and written back by the app, so a field that it dropped would be missing.
    ann.create("Ann")
    ann.sees("American rules")
    ann.tap("Change rules", "Use these rules", "Fill with bots", "Start", "Menu", "Concede", "Concede")
    guest, stored = new_guest().hello(ann.token), {name: value["data"] for name, value in GOLDEN_STORAGE.items()}
    person = guest.until("person", lambda person: person["matches"] == 5)
    assert person["preferences"] | {"name": person["name"]} == stored["preferences"] | stored["choices"]
    assert guest.ask("history")["matches"][1:] == stored["history"]["matches"]


def test_history_counts_assisted_matches_apart_and_is_exported(new_phone):
    ann = with_golden_storage(new_phone()).open("history")
    assert rows(ann, "Your wins") == ["Expert bots 0 of 1 0%", "People 1 of 1 100%"]
    assert rows(ann, "Your contracts") == ["7 tricks 1 of 2 50%", "10 tricks 0 of 1 0%", "Misère 1 of 1 100%"]
    expect(ann.page.get_by_role("heading", level=3)).to_have_text(["Won", "Called off", "Lost"])
    expect(ann.page.get_by_role("img", name="after each hand: 200, 60, 60, 80, 330, 550")).to_be_visible()
    ann.choose("Matches", "Assisted (1)")
    assert rows(ann, "Your wins") == ["Easy bots 1 of 1 100%"]

    assert json.loads(downloaded(ann, "Export")) == json.loads(GOLDEN_EXPORT.read_text(encoding="utf-8"))


def test_finished_matches_are_kept_once_and_stay_cleared(new_phone, new_guest):
    party = Party(new_guest).start()
    scores = party.play_until(phase="hand_over")["scores"]
    party.guests[1].ask("concede")
    ann = party.share(0, new_phone())
    ann.sees("You and Cy win")

    practice = new_guest().hello(ann.token)
    made = practice.ask("create", practice=True, level="easy", settings={"pace": "instant"})
    practice.until("view", lambda view: view["you"]["legal"])
    practice.ask("hint")
    practice.ask("concede")
    for code in (made["code"], party.code):
        ann.open(f"t/{code}").sees("The match was conceded")

    ann.open("history")
    assert rows(ann, "Your wins") == ["People 1 of 1 100%"]
    expect(ann.page.locator("figcaption strong")).to_have_text([str(score).replace("-", "−") for score in scores])
    ann.choose("Matches", "Assisted (1)")
    assert rows(ann, "Your wins") == ["Easy bots 0 of 1 0%"]
    ann.tap("Clear history", "Clear history")
    ann.open(f"t/{party.code}").sees("You and Cy win")
    ann.open("history").sees("No finished matches yet")


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_game_goes_on_without_storage(new_phone, fault):
    ann = new_phone()
    ann.context.add_init_script(fault)
    ann.create("Ann")
    ann.tap("Fill with bots", "Start")
    held = ann.cards()
    ann.page.reload()
    assert set(held) <= set(ann.cards())
    ann.tap("Menu", "Concede", "Concede")
    ann.sees("The match was conceded")
    ann.tap("Menu", "Home (keeps your seat)")
    ann.more("History")
    assert rows(ann, "Your wins") == ["Standard bots 0 of 1 0%"]


def test_damaged_storage_keeps_what_is_sound_and_newer_storage_is_left_alone(new_phone):
    sound = GOLDEN_STORAGE["history"]["data"]["matches"][0]
    newer = {"version": 2, "data": {"name": ["Ann"]}}
    ann = new_phone()
    ann.store("tables", "{not json")
    ann.store("choices", {"version": 1, "data": {"practiceRules": {"players": 9, "kitty": []}, "practiceLevel": 7}})
    ann.store("history", {"version": 1, "data": {"matches": [None, sound | {"hands": [3]}, sound]}})
    ann.store("preferences", newer)
    assert rows(ann.open("history"), "Your wins") == ["People 1 of 1 100%"]
    ann.create("Ann")
    assert ann.stored("preferences") == newer
    ann.open().tap("Play the bots")
    assert len(ann.cards()) == 10


def test_downloaded_record_opens_however_it_was_saved(new_phone, new_guest):
    party = Party(new_guest).start()
    party.play_until(phase="hand_over")
    ann = party.share(0, new_phone())
    ann.tap("Menu")
    text = downloaded(ann, "Download the record")
    record = json.loads(text)
    assert record == party.guests[0].ask("record")["record"]

    ann.open("review")
    typed = re.sub(r'"H(\w+)"', r'"\1♥"', json.dumps(record, indent=1)).lower().replace("\n", "\r\n")
    shown = []
    for content in (
        text.encode(),
        typed.encode("utf-8-sig"),
        typed.encode("utf-16"),
        ("\ufeff" + typed).encode("utf-16-be"),
    ):
        choose_file(ann, content)
        cards = ann.page.get_by_role("dialog").get_by_role("img", name=re.compile(" of |joker"))
        expect(cards.nth(42)).to_be_attached()
        shown.append(cards.evaluate_all("cards => cards.map(card => card.ariaLabel)"))
        ann.tap("Close")
    assert shown == [shown[0]] * 4

    record["hands"][0]["moves"][1] = "bid 6S"
    for content, complaint in {
        b"Dear Ann,": "another program’s format",
        b"{}": "It has no hands",
        text[1:].encode(): "should begin with a brace",
        typed.encode("utf-32"): "Save it again as UTF-8",
        b" " * (2**21 + 1): "2 MiB at most",
        json.dumps(record).encode(): re.compile("hand 1, move 2", re.IGNORECASE),
        json.dumps(record | {"format": 99}).encode(): "format 99",
    }.items():
        choose_file(ann, content)
        expect(ann.page.get_by_role("alert")).to_contain_text(complaint)


def test_record_longer_than_one_request_is_checked_to_its_end(new_phone):
    rng = Random(1)
    hands = [after(Match.start(Rules(), rng), "pass, pass, pass, pass")]
    while len(hands) < 42:
        hands.append(after(hands[-1].next_hand(rng), "pass, pass, pass, pass"))
    record = record_of(hands)
    ann = new_phone().open("review")
    choose_file(ann, json.dumps(record).encode())
    expect(ann.page.get_by_role("option", name="42 of 42")).to_be_attached()
    ann.tap("Close")
    record["hands"][41]["moves"][0] = "claim"
    choose_file(ann, json.dumps(record).encode())
    ann.sees("Hand 42, move 1")


def test_record_that_fills_the_limit_with_notes_opens(new_phone):
    record = json.loads(json.dumps(record_of([after(Match.start(Rules(players=2), Random(1)), "pass, pass")])))
    record["hands"][0]["note"] = "We argued about this one. " * 40_000
    ann = new_phone().open("review")
    choose_file(ann, json.dumps(record | {"format": "1", "diary": "x" * 1_000_000}).encode().ljust(2**21))
    expect(ann.page.locator(".open-hand .card")).to_have_count(40)


def test_history_is_imported_however_it_was_saved_and_merges_without_doubles(new_phone):
    exported = json.loads(GOLDEN_EXPORT.read_text(encoding="utf-8"))
    first, *rest = exported["matches"]
    first["names"][1] = "Zoë"
    ann = new_phone().open("history")
    ann.sees("No finished matches yet")
    choose_file(ann, json.dumps(exported | {"matches": rest[1:]}).encode())
    ann.sees("Added 2 matches.")
    text = json.dumps(exported, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    choose_file(ann, text.encode("utf-16"))
    ann.sees("Added 2 matches. 2 matches were here already.")
    on_another_device = exported | {"matches": [first | {"at": first["at"] + 900}]}
    choose_file(ann, json.dumps(on_another_device).encode("utf-8-sig"))
    ann.sees("Added 0 matches. 1 match was here already.")

    for content, complaint in {
        b"": "empty",
        b"Dear Ann,": "another program’s format",
        b'{"format": 1, "hands": []}': "no list of matches",
        b'{"version": 2}': "version 2",
        json.dumps(exported | {"matches": [first | {"seat": 9}]}).encode(): "Match 1 in the file is damaged",
        text.encode("cp1252"): "not UTF-8",
        json.dumps(exported | {"matches": [rest[0] | {"at": 5}, None]}).encode(): "Match 2 in the file is damaged",
    }.items():
        choose_file(ann, content)
        expect(ann.page.get_by_role("alert")).to_contain_text(complaint)
    assert json.loads(downloaded(ann.open("history"), "Export")) == exported
