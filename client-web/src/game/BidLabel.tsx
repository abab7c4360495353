import { Pip } from "../cards";
import { bidName, capitalised } from "../wording/cards";
import { statusWords } from "../wording/game";
import { isMisere, tricksBid, trumpsOf } from "./contract";

/** A bid as it is written, "7♥", and read out in words. */
export function BidLabel({ bid }: { bid: string }) {
  const trumps = trumpsOf(bid);
  if (isMisere(bid)) return <span class="bid-label bid-word">{capitalised(bidName(bid))}</span>;
  return (
    <span class="bid-label" role="img" aria-label={bidName(bid)}>
      {tricksBid(bid)}
      {trumps ? <Pip suit={trumps} /> : <span class="bid-nt">{statusWords.noTrumps}</span>}
    </span>
  );
}
