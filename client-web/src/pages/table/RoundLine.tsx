import { useEffect } from "preact/hooks";
import type { TableMessage } from "../../shared/protocol.gen";
import { notify } from "../../shared/ui/notices";
import { statusWords as words } from "../../shared/wording/game";
import { club } from "../../state/connection";

/** At a card night, which round and table this is, and whether time has been called. */
export function RoundLine({ table }: { table: TableMessage }) {
  const { round, table: number } = table.club ?? {};
  const night = club.value?.night;
  const rounds = night?.tables.some(({ code }) => code === table.code) ? night.rounds : undefined;
  useEffect(() => void (table.time_called && notify(words.timeCalled)), [table.time_called]);
  if (!round) return null;
  return (
    <p class="round-line" data-last={table.time_called}>
      {[number && words.table(number), words.round(round, rounds), table.time_called && words.lastHand]
        .filter(Boolean)
        .join(" · ")}
    </p>
  );
}
