import { useEffect, useRef } from "preact/hooks";
import { act, isHost, me, mySeat, view } from "../connection";
import { announce, notify } from "../notices";
import { show } from "../panels";
import type { Request, TableMessage } from "../protocol.gen";
import { Button } from "../ui/Button";
import { settingWords } from "../wording/menu";
import { attentionWords as words } from "../wording/people";
import { nameOf, personOf } from "./members";

interface Matter {
  text: string;
  answers: Record<string, () => unknown>;
}

const sends = (message: Request) => () => act(message);

/** One line above the table, for the most pressing thing that this person could settle. */
export function Attention({ table }: { table: TableMessage }) {
  const matter = myRequest(table) ?? requestToAnswer(table) ?? absence(table) ?? watching(table);
  const text = matter?.text;
  useEffect(() => void (text && announce(text)), [text]);

  const acting = isHost.value && table.host !== me.value;
  useEffect(() => void (acting && notify(words.nowActing)), [acting]);
  useRefusalNotice(table);

  if (!matter) return null;
  return (
    <section ref={keepMessagesClear} class="attention" aria-label={words.label}>
      <p>{matter.text}</p>
      {Object.entries(matter.answers).map(([label, answer]) => (
        <Button key={matter.text + label} onClick={answer}>
          {label}
        </Button>
      ))}
    </section>
  );
}

/** Messages go below the bar, and below whatever it has pushed down. */
function keepMessagesClear(bar: HTMLElement | null) {
  if (!bar) return;
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--banner", `${bar.offsetHeight}px`));
  observer.observe(bar);
  return () => {
    observer.disconnect();
    style.removeProperty("--banner");
  };
}

function requestToAnswer(table: TableMessage): Matter | undefined {
  const asked = table.requests.find(({ approved }) => !approved);
  const holder = asked && table.seats[asked.seat];
  if (!isHost.value || !asked || !holder) return;
  const { member } = asked;
  return {
    text: (holder.bot ? words.asksBotSeat : words.asksOwnSeat)(nameOf(table, member), holder.name),
    answers: {
      [words.allow]: sends({ type: "answer", member, allow: true }),
      [words.refuse]: sends({ type: "answer", member, allow: false }),
    },
  };
}

function myRequest(table: TableMessage): Matter | undefined {
  const asked = table.requests.find(({ member }) => member === me.value);
  if (!asked) return;
  return {
    text: asked.approved ? words.approved : whoAnswers(table),
    answers: { [words.withdraw]: sends({ type: "ask_seat", seat: null }) },
  };
}

function whoAnswers(table: TableMessage): string {
  if (isHost.value) return words.askedSelf;
  const host = personOf(table, table.acting_host);
  return host?.away ? words.hostAway(settingWords.duration(table.settings.host_away_seconds)) : words.asked;
}

function absence(table: TableMessage): Matter | undefined {
  const mine = mySeat.value;
  if (table.status !== "playing") return;
  if (mine !== null && table.seats[mine]?.covered) {
    return { text: words.covered, answers: { [words.takeOver]: sends({ type: "cover", seat: mine, on: false }) } };
  }
  const seat = view.value?.game.to_move ?? -1;
  const awaited = table.seats[seat];
  if (awaited?.away && !awaited.covered && seat !== mine && (mine !== null || isHost.value)) {
    return { text: words.away(awaited.name), answers: { [words.cover]: sends({ type: "cover", seat }) } };
  }
}

function watching(table: TableMessage): Matter | undefined {
  // Someone who lost their token joins under the same name, and the server numbers it: "Ann 2".
  const typedName = nameOf(table, me.value).replace(/ \d+$/, "").toLowerCase();
  const seat = table.seats.findIndex((occupant) => occupant?.away && occupant.name.toLowerCase() === typedName);
  const namesake = table.seats[seat];
  if (namesake && namesake.member !== me.value && (mySeat.value === null || table.status === "lobby")) {
    return { text: words.areYou(namesake.name), answers: { [words.askBack]: sends({ type: "ask_seat", seat }) } };
  }
  if (mySeat.value !== null) return;
  const free = table.seats.indexOf(null);
  if (free >= 0) return { text: words.watching, answers: { [words.sit]: sends({ type: "sit", seat: free }) } };
  const hopeful = table.seats.some((occupant) => occupant?.bot || occupant?.away);
  return { text: words.watching, answers: hopeful ? { [words.findSeat]: () => show("people") } : {} };
}

/** A request that is refused or lapses just disappears from the table, so say what became of it. */
function useRefusalNotice(table: TableMessage): void {
  const asked = table.requests.find(({ member }) => member === me.value)?.seat;
  const before = useRef(asked);
  useEffect(() => {
    if (before.current !== undefined && asked === undefined && mySeat.value !== before.current) notify(words.lapsed);
    before.current = asked;
  }, [asked]);
}
