import "./compared.css";
import { useState } from "preact/hooks";
import type { ComparedRecordsReply } from "../../shared/protocol.gen";
import { Choice } from "../../shared/ui/Choice";
import { comparedWords as words } from "../../shared/wording/compared";
import { Review } from "../review/Review";
import type { Bots } from "../review/useSteps";

export interface Play {
  name: string;
  /** The reader's seat, if this play is theirs. */
  seat: number | null;
  bots?: Bots;
}

interface Props {
  title: string;
  records: ComparedRecordsReply;
  /** The reader's play and, unless there is only that to show, the other. */
  plays: [Play, Play?];
  /** Opens the reader's own play as it was dealt, and not the other where the two part. */
  fromTheDeal?: boolean;
  onClose: () => void;
}

/** The review of a deal that was played twice. Switching between the two keeps the step. */
export function ComparedReview({ title, records, plays: [own, other], fromTheDeal, onClose }: Props) {
  const [showsOther, setShowsOther] = useState(Boolean(other) && !fromTheDeal);
  const { yours, theirs, comparison } = records;
  const { parted } = comparison;
  const play = (showsOther && other) || own;

  const chooser = (onStep: (step: number) => void) =>
    other && (
      <div class="versions">
        <Choice
          label={words.whose}
          options={[
            [false, own.name],
            [true, other.name],
          ]}
          value={showsOther}
          onChange={setShowsOther}
        />
        {parted === null ? (
          <small>{words.same}</small>
        ) : (
          <button type="button" class="finding" onClick={() => onStep(parted)}>
            <small>{words.firstDifference}</small>
            {words.chose(own.name, yours.hands[0]?.moves[parted - 1] ?? "")}{" "}
            <b>{words.chose(other.name, theirs.hands[0]?.moves[parted - 1] ?? "")}</b>
          </button>
        )}
      </div>
    );
  return (
    <Review
      record={showsOther ? theirs : yours}
      scorecard={[]}
      hand={1}
      seatIn={() => play.seat}
      version={{ name: play.name, title, step: fromTheDeal ? 0 : (parted ?? 0), bots: play.bots, chooser }}
      onClose={onClose}
    />
  );
}
