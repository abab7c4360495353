import { useState } from "preact/hooks";
import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import type { ClubMessage, NightResultsReply } from "../../../shared/protocol.gen";
import { Button } from "../../../shared/ui/Button";
import { Page } from "../../../shared/ui/Page";
import { clubWords, dateOf, nightWords, seasonWords as words } from "../../../shared/wording/club";
import { isolated } from "../../../shared/wording/controls";
import { bySide } from "../members";
import { Standings } from "../night/Standings";
import { byRound, lineUp, ranked } from "../night/scores";
import { PrintButton, Printout } from "./Printout";
import { RoundSheet } from "./RoundSheet";
import { outcome } from "./SeasonPage";

/** One night as the ledger has it, by default the latest: its standings, and each round's seating and deals. */
export function NightPage({ club, night: number }: { club: ClubMessage; night?: number }) {
  const asked = useAnswer({ type: "night_results", night: number });
  const night = asked.answer;
  const missed = night?.seating.map((round) => round.missed) ?? [];
  const rows = ranked(night?.standings ?? []).map((each) => ({ ...each, figures: byRound(each.by_round, missed) }));
  const note = `${nightWords.missed} ${words.brackets}`;
  return (
    <>
      <Page
        title={night ? dateOf(night.began) : nightWords.title}
        back={`c/${club.code}`}
        toolbar={rows.length > 0 && <PrintButton />}
      >
        <div class="page-body stack club">
          <Waiting {...asked} />
          {night && (
            <>
              <div>
                <h2>{outcome(night)}</h2>
                <small>{words.shape(night)}</small>
              </div>
              {rows.length > 0 && (
                <div class="box section">
                  <Standings
                    caption={nightWords.standings}
                    rows={rows.map(({ figures, ...each }) => ({
                      ...each,
                      note: figures.length > 1 ? figures.filter(Boolean).join(" · ") : undefined,
                    }))}
                  />
                  <small>{note}</small>
                </div>
              )}
              <Rounds night={night} />
            </>
          )}
        </div>
      </Page>
      {night && (
        <Printout
          title={isolated(club.title)}
          lines={[`${words.nightOf(night.began)}. ${outcome(night)}.`, words.shape(night)]}
          heads={night.seating.map((_, index) => words.roundHead(index + 1))}
          rows={rows}
          note={note}
        />
      )}
    </>
  );
}

function Rounds({ night }: { night: NightResultsReply }) {
  const [open, setOpen] = useState<number>();
  return (
    <div>
      {night.seating.map(({ missed, tables, bots }, index) => (
        <details key={index}>
          <summary>{words.round(index + 1)}</summary>
          <div class="section">
            {missed !== null && (
              <Button onClick={() => setOpen(index + 1)}>
                {(night.duplicate ? nightWords.deals : nightWords.results)(index + 1)}
              </Button>
            )}
            <ul class="night-tables">
              {tables.map((seats, table) => (
                <li key={table}>
                  <span class="list-text">
                    <strong>{nightWords.table(table + 1)}</strong>{" "}
                    <span>
                      {lineUp(
                        bySide(
                          seats.map((who, seat) => (who ? clubWords.marked(who) : isolated(bots[table]?.[seat] ?? ""))),
                          night.sides,
                        ),
                      )}
                    </span>
                  </span>
                </li>
              ))}
            </ul>
          </div>
        </details>
      ))}
      {open && (
        <RoundSheet night={night.night} round={open} duplicate={night.duplicate} onClose={() => setOpen(undefined)} />
      )}
    </div>
  );
}
