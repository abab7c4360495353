"""Hints and undo over real sockets, on both stores."""


async def test_hints_play_a_whole_practice_hand_and_mark_its_record(server, connect):
    ann = await connect(server)
    await ann.do("create", practice=True, settings={"pace": "instant"})
    while ann.game["to_move"] is not None:
        await ann.until(lambda: ann.to_move or ann.game["to_move"] is None)
        if ann.to_move:
            hint = await ann.do("hint", turn=ann.view["turn"])
            assert hint["reason"].endswith(".")
            await ann.move(hint["move"])
    assert (ann.table["assisted"], (await ann.do("record"))["record"]["assisted"]) == (True, True)


async def test_undo_crosses_the_bots_moves_and_a_restart(own_server, connect):
    ann = await connect(own_server)
    await ann.do("create", practice=True, settings={"pace": "instant"})
    await ann.until(lambda: ann.to_move)
    before = ann.view
    await ann.move()
    await ann.until(lambda: ann.to_move or ann.game["to_move"] is None)
    own_server.kill()
    again = await connect(own_server.start())
    await again.do("resume", code=ann.code, token=ann.token)
    await again.do("undo", turn=ann.view["turn"])
    assert (again.game, again.view["you"]) == (before["game"], before["you"])
    assert await again.refused("move", turn=before["turn"], move="pass") == "stale_move"
