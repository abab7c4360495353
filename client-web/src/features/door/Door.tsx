// The one way into a table or a club, for a person or a screen.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isRevisit, replaceAddress } from "../../shared/browser/route";
import { addressOf } from "../../shared/model/members";
import type { AtTheDoorReply, Claimable, Knock, Request } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Link } from "../../shared/ui/Link";
import { lazy } from "../../shared/ui/lazy";
import { unmarked } from "../../shared/wording/controls";
import { doorWords as words } from "../../shared/wording/door";
import { homeWords } from "../../shared/wording/home";
import { spacedCode } from "../../shared/wording/table";
import {
  departureFrom,
  enter,
  entered,
  placeAt,
  Refusal,
  type RoomKind,
  request,
  showingRefusal,
  withdrawEntries,
} from "../../state/connection";
import { isIdentified } from "../../state/person";
import { NameField } from "../people/NameField";
import { CodeField } from "./CodeField";
import { pathOf } from "./code";
import { Doorway, Gone, Held } from "./Doorway";

const Waiting = lazy(async () => (await import("./returning")).Waiting);
const PickName = lazy(async () => (await import("./returning")).PickName);
const Namesake = lazy(async () => (await import("./returning")).Namesake);
const KeySheet = lazy(async () => (await import("./returning")).KeySheet);
export const ThatsMeSheet = lazy(async () => (await import("./returning")).ThatsMeSheet);

interface Props {
  kind: RoomKind;
  code: string;
  screen?: boolean;
}

/** What a page shows until its room has arrived. */
export function Door(props: Props) {
  useLayoutEffect(() => withdrawEntries, []);
  const isOutside = isIdentified.value && entered(props.kind, props.screen) !== props.code;
  return isOutside ? <Outside {...props} /> : <Opening {...props} />;
}

const Opening = ({ kind }: Props) => <Doorway lead={words[kind].opening} />;

function Outside(props: Props) {
  const { kind, code, screen = false } = props;
  const [door, setDoor] = useState<AtTheDoorReply | Refusal>();
  const gone = departureFrom(kind, code);
  const comeIn = () => enter(kind, code, screen);

  async function look(mayJoin: boolean): Promise<void> {
    setDoor(undefined);
    try {
      const found = await request({ type: "door", code });
      // A code that is read out does not say which it is.
      if (found.kind !== kind) replaceAddress(pathOf(code, found.kind, screen));
      else if (screen) setDoor(found);
      else if (found.way_in === "known") comeIn();
      else if (found.club && found.way_in === "open" && mayJoin) await request({ type: "join", code });
      else setDoor(found);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setDoor(error);
    }
  }

  // A club's member sits down unasked, but not at a table that they have left, which a reload forgets.
  useEffect(() => void (!gone && (screen || placeAt(code)) ? comeIn() : look(!gone && !isRevisit())), []);

  if (!door) return <Opening {...props} />;
  if (!(door instanceof Refusal))
    return <Ways door={door} screen={screen} onAdmitted={screen ? comeIn : () => look(true)} />;
  if (door.code === "unreadable_table") return <Gone reason={words[kind].unreadable} />;
  if (door.code !== "no_such_table") return <Held refusal={door} onRetry={() => look(true)} />;
  if (gone === "expired" && !screen) return <Gone title={words[kind].goneTitle} reason={words[kind].expired} />;
  return (
    <Doorway title={words[kind].goneTitle} lead={door.message}>
      <CodeField
        initial={unmarked(spacedCode(code))}
        action={screen ? words.show : undefined}
        onSubmit={(found, kind) => (found === code ? look(true) : replaceAddress(pathOf(found, kind, screen)))}
      />
    </Doorway>
  );
}

function Ways({ door, screen, onAdmitted }: { door: AtTheDoorReply; screen: boolean; onAdmitted: () => void }) {
  const { kind, code, way_in, knocking, club } = door;
  const at = { type: "knock", ...addressOf(door) } as const;
  const [knock, setKnock] = useState<Knock | undefined>(
    screen ? { ...at, screen } : knocking && { ...at, name: knocking.name, member: knocking.claims },
  );
  const [sheet, setSheet] = useState<"names" | "key" | { typed: string; namesake: Claimable }>();
  const close = () => setSheet(undefined);
  const title = screen ? homeWords.tv : words[kind].title;

  async function join(name?: string): Promise<void> {
    const entry: Request = kind === "club" ? { type: "join_club", club: code, name } : { type: "join", code, name };
    close();
    try {
      if (way_in === "open") return void (await request(entry));
    } catch (error) {
      // It may have been locked while the name was being typed.
      if (!(error instanceof Refusal && error.code === "not_allowed")) throw error;
    }
    if ((await request({ ...at, name })).state === "admitted") onAdmitted();
    else setKnock({ ...at, name });
  }

  function claim({ member }: Claimable): void {
    close();
    setKnock({ ...at, member });
  }

  async function submit(typed: string): Promise<void> {
    const namesake = door.people.find(({ name }) => isSameName(typed, name));
    if (namesake) setSheet({ typed, namesake });
    else await join(typed);
  }

  if (knock) {
    const cancel = () => (screen ? replaceAddress("") : setKnock(undefined));
    const askForKey = () => {
      setKnock(undefined);
      setSheet("key");
    };
    return (
      <Doorway title={title}>
        <Waiting door={door} knock={knock} onAdmitted={onAdmitted} onCancel={cancel} onKey={askForKey} />
      </Doorway>
    );
  }

  const action = way_in === "open" ? words.join : words.knock;
  const lead = departureFrom(kind, code)
    ? words[kind].removed
    : way_in === "closed"
      ? words.closed
      : words.invited(door);
  return (
    <Doorway title={title} lead={lead}>
      {way_in === "knock" && <p>{words[kind].locked}</p>}
      {way_in !== "closed" &&
        (club ? (
          <Button kind="primary" onClick={() => showingRefusal(join())}>
            {action}
          </Button>
        ) : (
          <NameField action={action} onSubmit={submit} />
        ))}
      {club ? (
        <Link to={`c/${club}`} class="button button-plain">
          {words.toClub}
        </Link>
      ) : (
        <div class="section">
          <small>{words.beenHere}</small>
          <div class="row">
            {door.people.length > 0 && <Button onClick={() => setSheet("names")}>{words.thatsMe}</Button>}
            <Button onClick={() => setSheet("key")}>{words.haveKey}</Button>
          </div>
        </div>
      )}
      {sheet === "names" && <PickName people={door.people} onPick={claim} onClose={close} />}
      {sheet === "key" && <KeySheet club={kind === "club" ? code : undefined} onClose={close} />}
      {typeof sheet === "object" && (
        <Namesake
          name={sheet.namesake.name}
          onSame={() => claim(sheet.namesake)}
          onOther={() => showingRefusal(join(sheet.typed))}
          onClose={close}
        />
      )}
    </Doorway>
  );
}

// Not by the browser's own locale, since some tell capitals apart whatever is asked.
const isSameName = (one: string, other: string) => one.localeCompare(other, "en", { sensitivity: "base" }) === 0;
