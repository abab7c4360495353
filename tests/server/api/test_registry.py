import pytest

from fivehundred_server.api.registry import ROWS
from fivehundred_server.protocol import club_requests, door_requests, person_requests, requests
from tests.support.nodes import Peer

# Written out again on purpose: opening a request to more people must be done twice.
NO_TABLE = {"create", "join", "resume", "peek", "watch", "ping", "want_events", "explain_bid", "review", "analyse"}
AT_A_DOOR = {"door", "knock", "answer", "shut_out", "dismiss"}  # The door judges who may.
ONES_OWN_PERSON = {"hello", "set_profile", "add_device", "new_key", "whose", "redeem", "sign_out", "forget_me", "adopt"}
ONES_OWN_PERSON |= {"history", "import_history", "clear_history", "daily_history", "mistake", "retry"}
HOST_ONLY = {
    "swap": {"seats": [0, 1]},
    "fill_bots": {},
    "add_bot": {"seat": 2},
    "remove_bot": {"seat": 2},
    "remove": {"member": "m1"},
    "make_host": {"member": "m1"},
    "lock": {"locked": True},
    "pin": {"link": None},
    "configure": {},
    "start": {},
    "deal": {"turn": "1-a"},
    "end_match": {},
    "rematch": {},
}
NO_CLUB = {"create_club", "join_club", "resume_club", "recover_club", "watch_club", "undelete_club"}
ANY_CLUB_MEMBER = {"join_table", "ledger", "export_ledger", "tallies", "ledger_record", "round_results"}
ANY_CLUB_MEMBER |= {"nights", "night_results", "daily_boards", "compare_daily"}
ONLY_FOR_ONESELF = {  # Unless an organiser sends it.
    "rename_member": {"member": "c1", "name": "Nan"},
    "remove_member": {"member": "c1"},
    "attend": {"member": "c1", "attendance": "left"},
}
ORGANISER_ONLY = {
    "add_member": {"name": "Nan"},
    "set_organiser": {"member": "c2"},
    "merge_members": {"member": "c1", "into": "c2"},
    "configure_club": {"locked": True},
    "delete_club": {},
    "download_club": {},
    "set_tally": {"member": "c2", "played": 1, "won": 1},
    "strike": {"number": 1},
    "new_season": {"season": 1},
    "start_night": {"rounds": 1, "hands": 1},
    # And the night's players, once no organiser has been here for a while.
    "next_round": {"round": 1},
    "set_rounds": {"rounds": 1},
    "end_round": {"round": 1},
    "end_night": {"round": 1},
}


def kind(model):
    return model.model_fields["type"].annotation.__args__[0]


def test_every_request_model_has_a_row():
    defined = [
        each for module in (requests, club_requests, door_requests, person_requests) for each in vars(module).values()
    ]
    models = [each for each in defined if isinstance(each, type) and issubclass(each, requests.Request)]
    assert {model for model in models if "type" in model.model_fields} == set(ROWS)


def test_only_these_need_no_place_at_a_table_or_in_a_club():
    assert {kind(model) for model, row in ROWS.items() if not (row.role or row.club_role)} == (
        NO_TABLE | NO_CLUB | AT_A_DOOR | ONES_OWN_PERSON
    )


def test_these_need_a_place_in_a_club():
    listed = {*ANY_CLUB_MEMBER, *ONLY_FOR_ONESELF, *ORGANISER_ONLY}
    assert {kind(model) for model, row in ROWS.items() if row.club_role} == listed


@pytest.mark.parametrize("type", HOST_ONLY)
async def test_only_the_host_may(node, type):
    bo, stranger = Peer(node), Peer(node)
    await bo.do("join", code=(await Peer(node).do("create", name="Ann"))["code"], name="Bo")
    answers = [await peer.ask(type, **HOST_ONLY[type]) for peer in (bo, stranger)]
    assert [answer["code"] for answer in answers] == ["not_host", "not_allowed"]


async def test_only_the_host_or_a_player_may_answer(node):
    ann, watcher, stranger = Peer(node), Peer(node), Peer(node)
    await watcher.do("join", code=(await ann.do("create", name="Ann"))["code"], name="Bo")
    await watcher.do("stand")
    answers = [await peer.ask("answer", member="m1", allow=True) for peer in (watcher, stranger)]
    assert [answer["code"] for answer in answers] == ["not_host", "not_allowed"]


@pytest.mark.parametrize(("type", "fields"), (ONLY_FOR_ONESELF | ORGANISER_ONLY).items())
async def test_only_an_organiser_may(node, type, fields):
    bo, screen, stranger = Peer(node), Peer(node), Peer(node)
    club = (await Peer(node).do("create_club", title="Sunday cards", name="Ann"))["club"]
    await bo.do("join_club", club=club, name="Bo")
    await screen.do("watch_club", club=club)
    answers = [await peer.ask(type, **fields) for peer in (bo, screen, stranger)]
    assert [answer["code"] for answer in answers] == ["not_allowed"] * 3
    assert answers[0]["message"].startswith("Only an organiser can ")
