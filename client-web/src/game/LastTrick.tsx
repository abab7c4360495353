import { Card } from "../cards";
import type { TrickView } from "../protocol.gen";
import { feltWords, who } from "../wording/game";
import type { Company } from "./company";

export function LastTrick({ company, trick }: { company: Company; trick: TrickView }) {
  return (
    <div class="last-trick">
      <ol>
        {trick.plays.map(([seat, card]) => (
          <li key={card} data-winner={seat === trick.winner}>
            <bdi>{who(company, seat)}</bdi>
            <Card card={card} />
            {seat === trick.winner && <span class="trick-won">{feltWords.won}</span>}
          </li>
        ))}
      </ol>
      <p>
        {feltWords.led(trick.led)} {feltWords.takes(company, trick.winner)}
      </p>
    </div>
  );
}
