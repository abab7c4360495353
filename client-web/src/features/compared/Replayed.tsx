import { useState } from "preact/hooks";
import type { ComparedRecordsReply, TableMessage } from "../../shared/protocol.gen";
import { comparedWords as words } from "../../shared/wording/compared";
import { nameOf, scoreWords } from "../../shared/wording/game";
import { act, view } from "../../state/connection";
import { dealtCompany, lineUpOf } from "../../state/line-ups";
import { ComparedReview } from "./ComparedReview";
import { SideBySide } from "./SideBySide";

/** The end of a deal that has been played again, beside how it went before. */
export function Replayed({ table }: { table: TableMessage }) {
  const [records, setRecords] = useState<ComparedRecordsReply | null>(null);
  const [comparison] = table.comparisons;
  if (!comparison) return null;
  const company = dealtCompany(table, 1);
  const winners = view.value?.game.winners;
  const bots = lineUpOf(table, 1)?.seats.map(({ bot }) => bot);
  return (
    <>
      <SideBySide
        heading={words.replayed(comparison.score)}
        note={winners ? scoreWords.winners(company, winners) : undefined}
        comparison={comparison}
        names={[words.now, words.before]}
        bidder={(seat) => (seat === company.me ? words.own : nameOf(company, seat))}
        onParted={async () => setRecords(await act({ type: "compare", hand: 1 }))}
      />
      {records && (
        <ComparedReview
          title={words.title}
          records={records}
          plays={[
            { name: words.now, seat: company.me, bots },
            { name: words.before, seat: company.me, bots },
          ]}
          onClose={() => setRecords(null)}
        />
      )}
    </>
  );
}
