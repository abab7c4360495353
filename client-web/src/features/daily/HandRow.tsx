import "./daily.css";
import type { HandOutcome } from "../../shared/protocol.gen";
import { Icon } from "../../shared/ui/Icon";
import { ContractOf } from "../compared/SideBySide";
import { Change } from "../game/scores/Result";

interface Props {
  title: string;
  outcome: HandOutcome;
  score: number;
  bidder: (seat: number) => string;
  onOpen: () => unknown;
}

/** Someone's finished hand, which opens in review. */
export function HandRow({ title, outcome, score, bidder, onOpen }: Props) {
  return (
    <li>
      <button type="button" class="list-row day-hand" onClick={onOpen}>
        <span class="list-text">
          <strong>{title} </strong>
          <span>
            <ContractOf outcome={outcome} bidder={bidder} />{" "}
          </span>
        </span>
        <Change by={score} />
        <Icon name="next" />
      </button>
    </li>
  );
}
