import { Card, CardRow, Said, Won } from "../cards";
import { type Company, clockwise, saidBy } from "../company";
import type { Step } from "../protocol.gen";
import { partnership, seatWords, who } from "../wording/game";
import { reviewWords } from "../wording/review";

interface Props {
  company: Company;
  step: Step;
  kitty: string[];
  discards: string[];
  /** The cards that Expert would rather have used at this step. */
  better: string[];
}

/** Every seat's cards, face up, each beside its card in the trick. */
export function OpenHands({ company, step, kitty, discards, better }: Props) {
  const { game } = step;
  const finished = game.trick.length === 0 && step.move?.startsWith("play") ? game.tricks.at(-1) : undefined;
  const plays = new Map(finished?.plays ?? game.trick);
  return (
    <div class="open-hands" data-players={company.seats.length}>
      {clockwise(company).map((seat) => {
        const played = plays.get(seat);
        const said = saidBy(game, seat);
        const notes = [
          game.dealer === seat && seatWords.dealer,
          partnership(company, game, seat),
          game.sitting_out.includes(seat)
            ? seatWords.sittingOut
            : game.contract && seatWords.tricks(game.taken[seat] ?? 0),
        ];
        return (
          <div key={seat} class="open-hand" data-moved={step.seat === seat}>
            <p>
              <b>{who(company, seat)}</b>
              {said && <Said said={said} />}
              <span>{notes.filter(Boolean).join(" · ")}</span>
            </p>
            <CardRow cards={step.cards[seat] ?? []} marked={better} label={reviewWords.cardsOf(company, seat)} />
            <div class="open-played" data-winner={finished?.winner === seat}>
              {played && <Card card={played} />}
              {finished?.winner === seat && <Won />}
            </div>
          </div>
        );
      })}
      <div class="open-kitty">
        {Object.entries({ [reviewWords.kitty]: kitty, [reviewWords.discards]: discards }).map(
          ([label, cards]) =>
            cards.length > 0 && (
              <div key={label}>
                <p>{label}</p>
                <CardRow cards={cards} label={label} />
              </div>
            ),
        )}
      </div>
    </div>
  );
}
