"""Playing on a phone by what its screen shows."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.positions import dealt

# The strip of a card that its neighbour leaves showing.
CORNER = {"x": 10, "y": 24}
MY_TURN = '.game[data-mine="true"]'
RESULT = '.game[data-over="true"]'
# Seven top hearts with three losers, and a kitty that adds nothing.
STRONG_HEARTS = {"held": "JK HJ DJ HA HK HQ H10 S5 C5 D4", "kitty_cards": "S6 C6 D5"}
# Ten top hearts, which can be claimed at once.
ALL_HEARTS = {"held": "JK HJ DJ HA HK HQ H10 H9 H8 H7", "kitty_cards": "S6 C6 D5"}


def practise(phone, guest, held="", kitty_cards="", scores=None, contract=None, **rules):
    """A practice table where the phone speaks first and holds these cards. The guest shares its seat.

    Given a contract, the guest bids it and puts the kitty back, so that the phone opens on its lead.
    """
    rules = {"open_misere_rank": "above_ten_diamonds"} | rules  # So that no bot outbids ten hearts with low cards.
    match = dealt(held, kitty_cards=kitty_cards, **rules)
    deal = {"dealer": match.rules.players - 1, "cards": match.deal.cards, "kitty": match.deal.kitty, "seat": 0}
    deal |= {"rows": match.deal.rows}
    guest.hello()
    made = guest.ask("create", practice=True, rules=rules, settings={"pace": "instant"}, deal=deal | {"scores": scores})
    if contract:
        guest.ask("move", turn=guest.until("view")["turn"], move=f"bid {contract}")
        view = guest.until("view", lambda view: view["game"]["phase"] == "discard")
        guest.ask("move", turn=view["turn"], move=" ".join(["discard", *view["you"]["picked_up"]]))
    return phone.enter(made["code"], guest.token)


def card(phone, name):
    return phone.page.locator(f'.hand [data-card="{name}"]')


def playable(phone):
    return phone.page.locator(':is(.hand, .piles) [aria-disabled="false"]')


def card_targets(phone):
    """For each card in the hand, the side of the largest square from its corner where a finger touches it alone."""
    return phone.page.locator(".hand button").evaluate_all(
        """cards => cards.map((card) => {
          const { left, top } = card.getBoundingClientRect();
          let side = 8;
          while (side < 60 && card.contains(document.elementFromPoint(left + side - 0.5, top + side - 0.5))) side++;
          return side - 1;
        })"""
    )


def prompt(phone):
    return phone.page.locator(".prompt")


def result(phone):
    return phone.page.get_by_role("region", name="Result")


def bid_button(phone, words):
    return phone.button(re.compile(rf"^{words} \d+ points", re.IGNORECASE))


def shown(phone, what):
    return phone.page.locator(".game").get_attribute(f"data-{what}")


def wait_for(phone, phase):
    """Until it is this phone's turn in that phase."""
    phone.page.locator(f'{MY_TURN}[data-phase="{phase}"]').wait_for()


def catch_up(phone, party):
    expect(phone.page.locator(".game")).to_have_attribute("data-turn", party.view()["turn"])


@contextmanager
def moving(phone):
    """Waits, afterwards, for the game to have changed."""
    turn = shown(phone, "turn")
    yield
    phone.page.locator(f'.game:not([data-turn="{turn}"])').wait_for()


def show_level(phone, words):
    """Large print has the bids of one level at a time."""
    phone.page.locator(".bid-table").wait_for()
    if words[0].isdigit() and phone.page.locator(".bid-level").count():
        phone.tap(f"{words.split()[0]} tricks")


def bid(phone, words):
    show_level(phone, words)
    with moving(phone):
        bid_button(phone, words).dblclick()


def pass_(phone):
    with moving(phone):
        phone.tap("Pass", "Pass")


def discard(phone, *names):
    wait_for(phone, "discard")
    for name in names or phone.page.locator(".hand button:has(.hand-new)").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    ):
        card(phone, name).click(position=CORNER)
    with moving(phone):
        phone.tap(re.compile(r"^Discard \d$"))


def play(phone, name):
    with moving(phone):
        card(phone, name).dblclick(position=CORNER)


def take_turn(phone, wanted_bid=None):
    """Makes that bid if it is open, or passes; puts the kitty back; calls or plays the first card that it may."""
    if wanted_bid and shown(phone, "phase") == "bidding":
        show_level(phone, wanted_bid)
    match shown(phone, "phase"):
        case "bidding" if wanted_bid and bid_button(phone, wanted_bid).is_enabled():
            bid(phone, wanted_bid)
        case "bidding":
            pass_(phone)
        case "discard":
            discard(phone)
        case "call":
            with moving(phone):
                phone.page.locator(".call-cards button").first.dblclick()
        case _:
            with moving(phone):
                playable(phone).first.dblclick(position=CORNER)
                if phone.page.locator(".joker-suits").count():
                    phone.tap("Spades")


def is_due(phone):
    """Waits for this phone's turn, or for the result."""
    return phone.page.locator(f"{MY_TURN}, {RESULT}").get_attribute("data-over") == "false"


def finish_hand(phone, wanted_bid=None):
    """With bots in the other seats."""
    while is_due(phone):
        take_turn(phone, wanted_bid)


def totals(phone):
    result(phone).wait_for()
    return [int(text.replace("−", "-")) for text in result(phone).locator(".total").all_inner_texts()]


def tap_twice(phone, first, then):
    """The second tap comes once `then` is under the finger, and 0.3 s after the first by the page's clock."""
    box = first.bounding_box()
    at = [box["x"] + CORNER["x"], box["y"] + box["height"] / 2]
    phone.page.evaluate("addEventListener('click', (event) => { window.firstTap = event.timeStamp }, {once: true})")
    phone.page.touchscreen.tap(*at)
    then.evaluate(
        """(target, [clientX, clientY]) => {
          const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
          target.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: firstTap + 300 }));
        }""",
        at,
    )
