"""Playing today's deals on a `Phone`."""

from fivehundred_server.node.kinds import PEOPLE

TODAY, TOMORROW = "2027-03-10", "2027-03-11"
INSTANT = {"pace": "instant"}


async def begin(phone, date=TODAY, **fields):
    return (await phone.do("create", daily=True, date=date, settings=INSTANT, **fields))["code"]


async def play(phone, hands=4, level="standard", date=TODAY, **fields):
    """Begin or resume the day, and play until this many of its hands are finished. Returns the table's code."""
    code = await begin(phone, date, **fields)
    while len(phone.last("table")["comparisons"]) < hands:
        if phone.last("view")["game"]["to_move"] is None:
            await phone.do("deal")
        await phone.play_hand(level)
    return code


def scores(phone):
    return [each["score"] for each in phone.last("table")["comparisons"]]


async def damage(phone, page):
    """Make one page of the phone's person unreadable."""

    def write(person, transaction):
        transaction.write(page, "junk")
        return person

    await phone.connection.entered(PEOPLE)[0].submit(write)
