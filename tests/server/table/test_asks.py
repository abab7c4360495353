import pytest

from tests.support.tables import Bench


@pytest.fixture
def bench():
    bench = Bench("Ann", "Bo", start=True)
    bench.join("Cy")
    return bench


def test_a_watcher_gets_a_bots_seat_with_consent_and_only_between_hands(bench):
    bench.do("Cy", "ask_seat", seat=2)
    assert bench.refused("Bo", "answer", member="m3", allow=True) == "not_host"
    bench.do("Ann", "answer", member="m3", allow=True)
    assert bench.watching == ["Cy"]
    bench.play_to(None)
    assert (bench.seated[2], bench.shown["requests"]) == ("Cy", [])


def test_a_lost_seat_is_handed_back_in_mid_hand_and_announced(bench):
    assert bench.refused("Cy", "ask_seat", seat=1) == "seat_taken"
    bench.vanish("Bo")
    bench.do("Cy", "ask_seat", seat=1)
    bench.do("Ann", "answer", member="m3", allow=True)
    assert (bench.id("Cy"), bench.seated[1], bench.watching) == ("m2", "Bo", [])
    assert bench.said == "Ann gave Bo's seat to the device that joined as Cy."
    assert bench.refused("Bo", "chat", text="hello") == "bad_token"


def test_a_request_lapses_when_the_seats_owner_returns(bench):
    bench.vanish("Bo")
    bench.do("Cy", "ask_seat", seat=1)
    bench.arrive("Bo")
    assert bench.refused("Ann", "answer", member="m3", allow=True) == "not_allowed"


def test_a_watcher_never_acts_as_host_however_long_the_players_are_away(bench):
    bench.vanish("Ann", "Bo")
    bench.wait(3600)
    bench.wait(0)
    bench.do("Cy", "ask_seat", seat=0)
    assert bench.refused("Cy", "answer", member="m3", allow=True) == "not_host"


def test_a_watching_host_cannot_allow_their_own_request(bench):
    bench.do("Ann", "make_host", member="m3")
    bench.vanish("Bo")
    bench.do("Cy", "ask_seat", seat=1)
    assert bench.refused("Cy", "answer", member="m3", allow=True) == "not_allowed"


def test_a_player_cannot_ask_for_a_second_hand_of_cards(bench):
    bench.vanish("Bo")
    assert bench.refused("Ann", "ask_seat", seat=1) == "not_allowed"


def test_a_lobby_of_bots_whose_host_has_gone_can_be_started_by_a_latecomer():
    bench = Bench("Ann")
    bench.do("Ann", "fill_bots")
    bench.vanish("Ann")
    bench.join("Bo")
    bench.do("Bo", "ask_seat", seat=2)
    assert bench.watching == ["Bo"]
    bench.wait(60)
    bench.do("Bo", "start")
    assert bench.seated == ["Ann", "Kooka", "Bo", "Galah"]
