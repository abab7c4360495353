import { useEffect, useState } from "preact/hooks";
import { wholeNumber } from "../../shared/model/numbers";
import type { ClubMemberShown } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Confirm } from "../../shared/ui/Confirm";
import { Field } from "../../shared/ui/Field";
import { notify } from "../../shared/ui/notices";
import { OneField } from "../../shared/ui/OneField";
import { Sheet } from "../../shared/ui/Sheet";
import { clubWords, memberWords as words } from "../../shared/wording/club";
import { isolated } from "../../shared/wording/controls";
import { entryWords } from "../../shared/wording/table";
import { act, clubMe, isOrganiser, request } from "../../state/connection";
import { Merge } from "./Merge";
import type { InClub } from "./members";
import { AttendanceChoice } from "./night/Attendance";

type Props = InClub & { member: ClubMemberShown };

const PARTS = { rename: Rename, earlier: EarlierTally, merge: Merge };

/** What can be done with one member. */
export function MemberSheet(props: Props) {
  const { club, member: someone, onClose } = props;
  const { member, name, organiser, played, won } = someone;
  const [part, setPart] = useState<keyof typeof PARTS | null>(null);
  const isMe = member === clubMe.value;
  const Part = part && PARTS[part];
  return (
    <Sheet title={isolated(name)} onClose={onClose}>
      {Part ? (
        <Part {...props} />
      ) : (
        <div class="section">
          <p>{played > 0 ? clubWords.record(won, played) : words.nothingPlayed}</p>
          {(isMe || isOrganiser.value) && club.night && <AttendanceChoice night={club.night} member={member} />}
          {(isMe || isOrganiser.value) && <Button onClick={() => setPart("rename")}>{words.rename}</Button>}
          {isOrganiser.value && (
            <>
              <Button onClick={() => setPart("earlier")}>{words.earlier}</Button>
              <Button onClick={() => setPart("merge")}>{words.merge}</Button>
              <Button
                onClick={async () => (await act({ type: "set_organiser", member, organiser: !organiser })) && onClose()}
              >
                {organiser ? words.standDown : words.makeOrganiser}
              </Button>
              {!isMe && (
                <Confirm
                  words={words.signOut(name)}
                  onConfirm={async () => (await act({ type: "shut_out", club: club.code, member })) && onClose()}
                />
              )}
              {!isMe && <Confirm words={words.remove(name)} onConfirm={() => act({ type: "remove_member", member })} />}
            </>
          )}
        </div>
      )}
    </Sheet>
  );
}

function Rename({ member: { member, name }, onClose }: Props) {
  return (
    <OneField
      kind="name"
      label={member === clubMe.value ? entryWords.name : clubWords.theirName}
      missing={entryWords.nameMissing}
      action={clubWords.save}
      initial={name}
      onSubmit={(name) => request({ type: "rename_member", member, name }).then(onClose)}
    />
  );
}

function EarlierTally({ member: { member }, onClose }: Props) {
  const [typed, setTyped] = useState<{ played?: string; won?: string }>({});
  useEffect(() => {
    void act({ type: "tallies" }).then((answer) => {
      const earlier = answer?.tallies.find((each) => each.member === member)?.earlier;
      if (earlier?.played) setTyped((now) => ({ played: String(earlier.played), won: String(earlier.won), ...now }));
    });
  }, []);

  async function save(event: Event) {
    event.preventDefault();
    const [played, won] = [typed.played, typed.won].map((text = "") => wholeNumber(text));
    if (played === undefined || won === undefined) notify(words.notNumbers);
    else if (await act({ type: "set_tally", member, played, won })) onClose();
  }
  return (
    <form class="stack" onSubmit={save}>
      <p>{words.earlierHelp}</p>
      <Field
        numeric
        label={words.played}
        value={typed.played ?? ""}
        onChange={(played) => setTyped({ ...typed, played })}
      />
      <Field numeric label={words.won} value={typed.won ?? ""} onChange={(won) => setTyped({ ...typed, won })} />
      <Button kind="primary" submit>
        {clubWords.save}
      </Button>
    </form>
  );
}
