"""Every request: its model, the role that it needs, its limits, its handler and what its `ok` adds.

Only `club_rows.py` adds to it. A request with no row is not read, and a row cannot be written without a role.
"""

from collections.abc import Mapping
from typing import Any

from ..limits import ANALYSES, CHAT_LINES, HINTS, NEW_SECRETS, NEW_TABLES, QR_CODES, REVIEWS, TRAFFIC, WRONG_GUESSES
from ..protocol import door_requests as d
from ..protocol import person_requests as p
from ..protocol import requests as r
from ..protocol.comparisons import ComparedRecords, DailyHistory
from ..protocol.parsing import Parser
from ..protocol.person_replies import (
    Adopted,
    DeviceLink,
    Greeted,
    HistoryPage,
    Imported,
    MistakePosition,
    Owner,
    RecoveryKey,
    Verdict,
)
from ..protocol.replies import (
    Advice,
    Analysis,
    AtTheDoor,
    BidMeaning,
    Done,
    Entered,
    Knocked,
    MatchRecord,
    Peeked,
    Replay,
    Watching,
)
from ..table import actions
from ..table.rights import any_member, host, host_in_person, host_unless_idle, player
from . import advice, door, entry, mistakes, person, play
from .call import Row
from .club_rows import CLUB_ROWS
from .play import Act

NO_TABLE = None

_ROWS: tuple[Row[Any, Any], ...] = (
    Row(r.Create, NO_TABLE, (NEW_TABLES,), entry.create, Entered),
    Row(r.Join, NO_TABLE, (WRONG_GUESSES, TRAFFIC), entry.join, Entered),
    # A right token is never turned away, whatever someone else on the same network has been doing.
    Row(r.Resume, NO_TABLE, (), entry.resume, Entered),
    Row(r.Peek, NO_TABLE, (TRAFFIC,), entry.peek, Peeked),
    Row(r.Watch, NO_TABLE, (WRONG_GUESSES, TRAFFIC), entry.watch, Watching),
    Row(r.Leave, any_member, (), Act(actions.leave), Done),
    Row(r.Ping, NO_TABLE, (), entry.ping, Done),
    Row(r.WantEvents, NO_TABLE, (), play.want_events, Done),
    # The door of a table or a club. Each handler finds out who the sender is there.
    Row(d.LookAtDoor, NO_TABLE, (WRONG_GUESSES, TRAFFIC), door.look, AtTheDoor),
    Row(d.Knock, NO_TABLE, (WRONG_GUESSES, TRAFFIC), door.knock, Knocked),
    Row(d.Answer, NO_TABLE, (TRAFFIC,), door.answer, Done),
    Row(d.ShutOut, NO_TABLE, (), door.shut_out, Done),
    Row(d.Dismiss, NO_TABLE, (TRAFFIC,), door.dismiss, Done),
    # The sender's own person.
    Row(p.Hello, NO_TABLE, (), person.hello, Greeted),
    Row(p.SetProfile, NO_TABLE, (TRAFFIC,), person.set_profile, Done),
    Row(p.AddDevice, NO_TABLE, (QR_CODES, NEW_SECRETS), person.add_device, DeviceLink),
    Row(p.NewKey, NO_TABLE, (NEW_SECRETS,), person.new_key, RecoveryKey),
    Row(p.Whose, NO_TABLE, (WRONG_GUESSES,), person.whose, Owner),
    Row(p.Redeem, NO_TABLE, (WRONG_GUESSES, TRAFFIC), person.redeem, Done),
    Row(p.SignOut, NO_TABLE, (), person.sign_out, Done),
    Row(p.ForgetMe, NO_TABLE, (), person.forget_me, Done),
    Row(p.Adopt, NO_TABLE, (TRAFFIC,), person.adopt, Adopted),
    Row(p.History, NO_TABLE, (TRAFFIC,), person.past_matches, HistoryPage),
    Row(p.GetDailyHistory, NO_TABLE, (TRAFFIC,), person.daily_history, DailyHistory),
    Row(p.GetMistake, NO_TABLE, (TRAFFIC,), mistakes.show, MistakePosition),
    Row(p.Retry, NO_TABLE, (HINTS,), mistakes.retry, Verdict),
    Row(p.ImportHistory, NO_TABLE, (TRAFFIC,), person.import_history, Imported),
    Row(p.ClearHistory, NO_TABLE, (TRAFFIC,), person.clear_history, Done),
    # Seats and people.
    Row(r.Sit, any_member, (TRAFFIC,), Act(actions.sit), Done),
    Row(r.Stand, any_member, (TRAFFIC,), Act(actions.stand), Done),
    Row(r.Swap, host("swap seats"), (TRAFFIC,), Act(actions.swap), Done),
    Row(r.Rename, any_member, (TRAFFIC,), Act(actions.rename), Done),
    Row(r.ChooseFace, any_member, (TRAFFIC,), Act(actions.choose_face), Done),
    Row(r.FillBots, host_unless_idle("add bots"), (TRAFFIC,), Act(actions.fill_bots), Done),
    Row(r.AddBot, host("add bots"), (TRAFFIC,), Act(actions.add_bot), Done),
    Row(r.RemoveBot, host("remove a bot"), (TRAFFIC,), Act(actions.remove_bot), Done),
    Row(r.Remove, host("remove someone"), (), play.remove, Done),
    Row(r.MakeHost, host_in_person, (TRAFFIC,), Act(actions.make_host), Done),
    Row(r.Lock, host("lock the table"), (TRAFFIC,), Act(actions.lock), Done),
    Row(r.AskSeat, any_member, (TRAFFIC,), Act(actions.ask_seat), Done),
    # A cover is announced, so it could flood the chat too.
    Row(r.Cover, any_member, (CHAT_LINES,), Act(actions.cover), Done),
    Row(r.Chat, any_member, (TRAFFIC, CHAT_LINES), Act(actions.say), Done),
    Row(r.Pin, host("pin a link"), (TRAFFIC, CHAT_LINES), Act(actions.pin), Done),
    # The match. What moves it on is never refused for its traffic.
    Row(r.Configure, host("change the rules and settings"), (TRAFFIC,), Act(actions.configure), Done),
    Row(r.Start, host_unless_idle("start the match"), (), Act(actions.start), Done),
    Row(r.Move, any_member, (), play.move, Done),
    Row(r.DealNext, host_unless_idle("deal"), (), Act(actions.deal), Done),
    Row(r.Concede, player, (), Act(actions.concede), Done),
    Row(r.EndMatch, host("end the match"), (), Act(actions.end_match), Done),
    Row(r.AskEnd, any_member, (CHAT_LINES,), Act(actions.ask_end), Done),
    Row(r.AnswerEnd, any_member, (), Act(actions.answer_end), Done),
    Row(r.Rematch, host_unless_idle("start a rematch"), (), Act(actions.rematch), Done),
    # Asking holds the game up, so it is limited as chat is.
    Row(r.AskUndo, player, (TRAFFIC, CHAT_LINES), Act(actions.ask_undo), Done),
    Row(r.AnswerUndo, player, (), Act(actions.answer_undo), Done),
    Row(r.GetRecord, any_member, (TRAFFIC,), play.record, MatchRecord),
    # Practice and review.
    Row(r.Hint, any_member, (HINTS,), advice.hint, Advice),
    Row(r.Undo, any_member, (TRAFFIC,), Act(actions.undo), Done),
    Row(r.Compare, any_member, (TRAFFIC,), play.compare, ComparedRecords),
    Row(r.ExplainBid, NO_TABLE, (), advice.explain_bid, BidMeaning),
    Row(r.Review, NO_TABLE, (REVIEWS,), advice.review, Replay),
    Row(r.Analyse, NO_TABLE, (ANALYSES,), advice.analyse, Analysis),
)

ROWS: Mapping[type[r.Request], Row[Any, Any]] = {row.request: row for row in (*_ROWS, *CLUB_ROWS)}

parse_request = Parser(ROWS).parse
