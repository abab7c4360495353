"""What a program does with a `played` event, going by docs/protocol.md."""


def with_card(view, played):
    assert played["after"] == view["turn"]
    game, you, seat, winner = dict(view["game"]), view["you"], played["seat"], played.get("winner")
    game |= {"to_move": played["to_move"], "place": played["to_move"], "led": played.get("led", game["led"])}
    game["trick"] = [*game["trick"], [seat, played["card"]]]
    game["counts"] = [count - (each == seat) for each, count in enumerate(game["counts"])]
    if winner is not None:
        game["tricks"] = [*game["tricks"], {"plays": game["trick"], "led": game["led"], "winner": winner}]
        game |= {"trick": [], "led": None, "taken": [n + (each == winner) for each, n in enumerate(game["taken"])]}
    if you:
        you = you | {
            "cards": [card for card in you["cards"] if card != played["card"]],
            "legal": played.get("legal", []),
        }
    return view | {"turn": played["turn"], "seconds_left": played.get("seconds_left"), "game": game, "you": you}
