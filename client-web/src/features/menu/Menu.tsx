import "./menu.css";
import { navigate } from "../../shared/browser/route";
import type { Request } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Confirm } from "../../shared/ui/Confirm";
import { MenuItem } from "../../shared/ui/MenuItem";
import { notify } from "../../shared/ui/notices";
import { Sheet } from "../../shared/ui/Sheet";
import { saveJson } from "../../shared/ui/saving";
import { homeWords } from "../../shared/wording/home";
import { preferenceWords, menuWords as words } from "../../shared/wording/menu";
import { peopleWords } from "../../shared/wording/people";
import { lobbyWords } from "../../shared/wording/table";
import { act, club, isHost, mySeat } from "../../state/connection";
import { type Panel, type PanelProps, show } from "../../state/panels";
import { Pinned } from "../chat/Pinned";

const KEPT_MATCHES = 10;

export function Menu({ table, onClose }: PanelProps) {
  // A round is the organiser's to end.
  const mayStop = table.status === "playing" && !table.club?.round;
  const kept = table.daily ? 0 : Math.min(table.match - 1, KEPT_MATCHES);
  const earlier = Array.from({ length: kept }, (_, ago) => table.match - 1 - ago);
  const opens = (next: Panel) => () => show(next);
  const sends = (message: Request) => async () => (await act(message)) && onClose();
  const clubPath = table.club?.code && `c/${table.club.code}`;
  async function leave() {
    // Leave the night too, or its next round would wait for someone who has gone home.
    const night = club.peek()?.night;
    if (table.club?.round && mySeat.peek() !== null && night && night.status !== "finished")
      await act({ type: "attend", attendance: "left" });
    if (!(await act({ type: "leave" }))) return;
    navigate(clubPath || "");
  }
  const mayFoundClub = table.status === "finished" && isHost.value && !table.club && !table.practice;

  return (
    <Sheet title={words.title} onClose={onClose}>
      <div class="stack">
        <Pinned table={table} />
        <ul class="list menu">
          {clubPath && (
            <MenuItem
              icon="back"
              label={table.club?.round ? words.standings : words.club}
              onClick={() => navigate(clubPath)}
            />
          )}
          {mayFoundClub && <MenuItem icon="plus" label={words.foundClub} onClick={opens("club")} />}
          <MenuItem icon="people" label={peopleWords.title} onClick={opens("people")} />
          {!table.practice && !table.club?.round && (
            <MenuItem icon="share" label={lobbyWords.invite} onClick={opens("invite")} />
          )}
          <MenuItem icon="file" label={words.rules} onClick={opens("rules")} />
          <MenuItem icon="book" label={homeWords.howToPlay} onClick={opens("guide")} />
          <MenuItem icon="sliders" label={preferenceWords.title} onClick={opens("preferences")} />
          {isHost.value && <MenuItem icon="clock" label={lobbyWords.settings} onClick={opens("settings")} />}
          <MenuItem icon="phone" label={words.addDevice} onClick={opens("device")} />
          {!table.practice && <MenuItem icon="undo" label={words.thatsMe} onClick={opens("thatsMe")} />}
          {table.scorecard.length > 0 && (
            <MenuItem icon="download" label={words.download} onClick={() => download(table.match)} />
          )}
          <MenuItem icon="home" label={words.home} onClick={() => navigate("")} />
        </ul>
        {earlier.length > 0 && (
          <details>
            <summary>{words.earlier}</summary>
            <div class="row">
              {earlier.map((match) => (
                <Button key={match} icon="download" onClick={() => download(match)}>
                  {words.downloadEarlier(match)}
                </Button>
              ))}
            </div>
          </details>
        )}
        {/* Nobody waits at a practice table, so going home is its one way out. */}
        {!table.practice && (
          <div class="row">
            {mayStop && mySeat.value !== null && (
              <Confirm words={words.concede} onConfirm={sends({ type: "concede" })} />
            )}
            {mayStop && (mySeat.value !== null || isHost.value) && (
              <Confirm words={words.callOff} onConfirm={sends({ type: "ask_end" })} />
            )}
            <Confirm words={words.leave(Boolean(table.club?.round) && mySeat.value !== null)} onConfirm={leave} />
          </div>
        )}
      </div>
    </Sheet>
  );
}

async function download(match: number) {
  const record = (await act({ type: "record", match }))?.record;
  if (record?.hands.length === 0) notify(words.nothingToDownload);
  // The code is left out of the name: a record gets passed around, and the code lets people in.
  else if (record) saveJson(words.recordFile(match), record);
}
