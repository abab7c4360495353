from fivehundred_rules import Match
from fivehundred_server.node.audience import Attendee, Audience
from tests.support.tables import Bench, Screen


def test_the_public_view_is_built_once_for_everyone_and_not_at_all_for_nobody(monkeypatch):
    bench, audience, built = Bench("Ann", "Bo", start=True), Audience("K7QF2MXD"), []
    monkeypatch.setattr(Match, "game_view", lambda match: built.append(match))
    audience.show_all(bench.table, bench.now)
    assert len(built) == 0
    audience.attendees += (Attendee(Screen(), who, "", bench.id(who)) for who in ("Ann", "Bo"))
    audience.show_all(bench.table, bench.now)
    bench.do("Ann", "chat", text="The game is as it was")
    audience.show_all(bench.table, bench.now)
    assert len(built) == 1
    assert [attendee.receiver.last("view")["you"]["seat"] for attendee in audience.attendees] == [0, 1]
