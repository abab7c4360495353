"""A club's boards for the day and the month."""

from fivehundred_server.club import daily_boards
from fivehundred_server.club.state import Club, ClubMember
from fivehundred_server.protocol.calendar import closing_time
from fivehundred_server.room.state import Holder
from tests.support.daily import TODAY, play, scores


async def test_others_hands_show_only_once_you_have_finished_them(site):
    _, ann, bo = await site.club("Ann", "Bo")
    await play(bo, level=None)
    boards = await ann.do("daily_boards")
    assert boards["day"][0]["rows"] == [{"member": "c2", "name": "Bo", "finished": 4, "hands": [], "score": 0}]
    assert boards["month"] == []
    assert await ann.refused("compare_daily", date=TODAY, hand=1, member="c2") == "not_allowed"

    await play(ann, 1)
    await ann.do("deal")
    boards = await ann.do("daily_boards")
    shown = {row["name"]: [hand["score"] for hand in row["hands"]] for row in boards["day"][0]["rows"]}
    assert (shown, boards["month"]) == ({"Ann": scores(ann), "Bo": scores(bo)[:1]}, [])
    both = await ann.do("compare_daily", date=TODAY, hand=1, member="c2")
    assert both["theirs"]["hands"] == (await bo.do("record", match=1))["record"]["hands"]
    assert both["comparison"]["score"] == scores(ann)[0] - scores(bo)[0]
    assert await ann.refused("compare_daily", date=TODAY, hand=2, member="c2") == "not_allowed"
    assert await bo.refused("compare_daily", date=TODAY, hand=2, member="c1") == "not_allowed"

    await play(ann)
    month = {row["name"]: row["average"] for row in (await ann.do("daily_boards"))["month"][0]["rows"]}
    assert month == {"Ann": sum(scores(ann)), "Bo": sum(scores(bo))}


async def test_a_program_in_the_club_is_on_the_board_and_stays_in_the_club(site):
    club, ann = await site.club("Ann")
    token = (await (hal := site.program()).do("join_club", club=club, name="Hal"))["token"]
    await play(hal, 1, token=token)
    for reader in (ann, hal):
        assert [(row["name"], row["finished"]) for row in (await reader.do("daily_boards"))["day"][0]["rows"]] == [
            ("Hal", 1)
        ]


def attempt(day, *scores, against="expert", began=0):
    hands = [{"score": score} for score in scores]
    return {"date": f"2027-03-{day:02}", "table": f"T{began}", "began": began, "against": against, "hands": hands}


def boards(now=closing_time("2027-03-31"), date=TODAY, **months):  # noqa: B008
    """`Bo2` is another person who holds Bo."""
    held = {name: [Holder(each, each) for each in months if each.startswith(name)] for name in ("Ann", "Bo")}
    members = tuple(ClubMember(name, name, tuple(holders)) for name, holders in held.items())
    return daily_boards.boards(Club("CODE", "Title", (), members=members), "Ann", date, months, now)


def month(board):
    return [(row["name"], row["days"], row["average"]) for row in board["rows"]]


def test_the_month_is_the_average_day_and_never_mixes_two_measures():
    ann = [attempt(1, 10, 0, 0, 0), attempt(2, -50, 0, 0, 0), attempt(3, 500, 0, 0, 0, against="standard")]
    expert, standard = boards(Ann=ann, Bo=[attempt(1, -10, 0, 0, 0)])["month"]
    assert (expert["against"], month(expert)) == ("expert", [("Bo", 1, -10), ("Ann", 2, -20)])
    assert (standard["against"], month(standard)) == ("standard", [("Ann", 1, 500)])


def test_walking_away_from_a_hand_scores_the_worst_that_anyone_did_on_it():
    (board,) = boards(Ann=[attempt(1, 0, -200, 90, 0)], Bo=[attempt(1, 30)])["month"]
    assert month(board) == [("Ann", 1, -110), ("Bo", 1, -170)]


def test_a_day_that_the_reader_could_still_play_is_in_no_total():
    bo = [attempt(1, 10, 0, 0, 0), attempt(10, 500, 0, 0, 0)]
    assert month(boards(closing_time(TODAY) - 1, Bo=bo)["month"][0]) == [("Bo", 1, 10)]


def test_a_member_whom_two_persons_hold_scores_once_by_the_first_attempt():
    found = boards(Ann=[attempt(10, 0, 0, 0, 0)], Bo=[attempt(10, 9, 9, 9, 9, began=2)], Bo2=[attempt(10, -5, began=1)])
    assert [(row["name"], row["score"]) for row in found["day"][0]["rows"]] == [("Ann", 0), ("Bo", -5)]
