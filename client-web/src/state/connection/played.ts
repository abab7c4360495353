// Adds a card to the view that came before it, as docs/protocol.md describes.

import type { PlayedMessage, ViewMessage } from "../../shared/protocol.gen";

export function withCard({ game, you }: ViewMessage, played: PlayedMessage): ViewMessage {
  const { seat, card, led = game.led, winner, to_move } = played;
  const plays: ViewMessage["game"]["trick"] = [...game.trick, [seat, card]];
  const trick =
    winner === undefined || led === null
      ? { trick: plays, led }
      : {
          trick: [],
          led: null,
          tricks: [...game.tricks, { plays, led, winner }],
          taken: game.taken.map((tricks, each) => tricks + Number(each === winner)),
        };
  const counts = game.counts.map((count, each) => count - Number(each === seat));
  return {
    type: "view",
    turn: played.turn,
    seconds_left: played.seconds_left ?? null,
    game: { ...game, ...trick, counts, to_move, place: to_move },
    you: you && { ...you, cards: you.cards.filter((held) => held !== card), legal: played.legal ?? [] },
  };
}
