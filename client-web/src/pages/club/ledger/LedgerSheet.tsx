import { useState } from "preact/hooks";
import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import type { ClubMessage, WinCount } from "../../../shared/protocol.gen";
import { Button } from "../../../shared/ui/Button";
import { Choice } from "../../../shared/ui/Choice";
import { FieldSheet } from "../../../shared/ui/FieldSheet";
import { Figures, type FiguresProps, type FiguresRow } from "../../../shared/ui/Figures";
import { Select } from "../../../shared/ui/Select";
import { Sheet } from "../../../shared/ui/Sheet";
import { ledgerWords as words } from "../../../shared/wording/club";
import { unmarked } from "../../../shared/wording/controls";
import { clubMe, isOrganiser, request } from "../../../state/connection";
import { type InClub, nameIn } from "../members";
import { SeasonChoice } from "../season/SeasonChoice";
import { LedgerPages } from "./Matches";
import { SaveButton } from "./SaveButton";
import { WinsPlot } from "./WinsPlot";

type View = keyof typeof words.views;

const VIEWS = Object.entries(words.views) as [View, string][];
const WINS = [words.name, words.won, words.played, words.share];

const wins = (name: string, { won, played }: WinCount): FiguresRow[] =>
  played > 0 ? [[name, won, played, `${Math.round((100 * won) / played)}%`]] : [];

export function LedgerSheet({ club, onClose }: InClub) {
  const [view, setView] = useState<View>("people");
  const [starting, setStarting] = useState(false);
  return (
    <Sheet full title={words.title} onClose={onClose}>
      <div class="stack ledger">
        <Choice label={words.show} options={VIEWS} value={view} onChange={setView} />
        {view === "matches" ? <LedgerPages /> : <Tallies key={club.seasons.length} club={club} view={view} />}
        <div class="row">
          <SaveButton what="spreadsheet" />
          {isOrganiser.value && <Button onClick={() => setStarting(true)}>{words.newSeason}</Button>}
        </div>
      </div>
      {starting && <NewSeason club={club} onClose={() => setStarting(false)} />}
    </Sheet>
  );
}

function Tallies({ club, view }: { club: ClubMessage; view: View }) {
  const [season, setSeason] = useState(club.seasons.length);
  const [member, setMember] = useState(clubMe.value ?? "");
  const asked = useAnswer({ type: "tallies", season, member });
  const { tallies = [], partnerships = [], rivals = [] } = asked.answer ?? {};
  const name = (id: string) => nameIn(club, id, tallies);
  const assisted = tallies.flatMap((each) => wins(name(each.member), each.assisted));
  return (
    <>
      <SeasonChoice club={club} season={season} onChange={setSeason} />
      {view === "rivals" && (
        <Select
          label={words.whose}
          options={[...club.members, ...tallies.filter(({ former }) => former)].map((each) => [
            each.member,
            unmarked(name(each.member)),
          ])}
          value={member}
          onChange={setMember}
        />
      )}
      <Waiting {...asked} />
      {asked.answer && view === "people" && (
        <>
          <FiguresOrNone
            caption={words.wins}
            heads={WINS}
            rows={tallies.flatMap((each) => wins(name(each.member), each))}
          />
          <WinsPlot tallies={tallies} />
          <FiguresOrNone
            caption={words.contracts}
            heads={[words.name, words.made, words.bid, words.share]}
            rows={tallies.flatMap((each) => wins(name(each.member), each.contracts))}
          />
          {assisted.length > 0 && <FiguresOrNone caption={words.assisted} heads={WINS} rows={assisted} />}
        </>
      )}
      {asked.answer && view === "pairs" && (
        <FiguresOrNone
          caption={words.partnerships}
          heads={WINS}
          rows={partnerships.flatMap((each) => wins(words.pair(each.members.map(name)), each))}
        />
      )}
      {asked.answer && view === "rivals" && (
        <FiguresOrNone
          caption={words.headToHead}
          heads={[words.against, words.won, words.lost, words.played]}
          rows={rivals.map((each) => [name(each.member), each.won, each.lost, each.played])}
        />
      )}
    </>
  );
}

function FiguresOrNone(props: FiguresProps) {
  if (props.rows.length > 0) return <Figures {...props} />;
  return (
    <p>
      <b>{props.caption}:</b> {words.none}
    </p>
  );
}

function NewSeason({ club, onClose }: InClub) {
  // The season when this sheet opened, so that two organisers do not start a new one each.
  const [season] = useState(club.seasons.length);
  return (
    <FieldSheet
      title={words.newSeason}
      onClose={onClose}
      help={words.newSeasonHelp}
      kind="title"
      label={words.seasonTitle}
      missing={words.seasonMissing}
      action={words.begin}
      initial={words.seasonName(null, season + 1)}
      onSubmit={(title) => request({ type: "new_season", season, title }).then(onClose)}
    />
  );
}
