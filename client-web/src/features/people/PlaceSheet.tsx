import { useEffect, useState } from "preact/hooks";
import { keepsSide } from "../../shared/model/members";
import type { Request, TableMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Confirm } from "../../shared/ui/Confirm";
import { Sheet } from "../../shared/ui/Sheet";
import { isolated } from "../../shared/wording/controls";
import { peopleWords as words } from "../../shared/wording/people";
import { act, isHost, me, request } from "../../state/connection";
import { show } from "../../state/panels";
import { actionsFor, seatsMayChange } from "./actions";
import { describe } from "./describe";
import { FaceChoice } from "./FaceChoice";
import { LevelChoice } from "./LevelChoice";
import { NameField } from "./NameField";

interface Props {
  table: TableMessage;
  place: { member: string } | { seat: number };
  onClose: () => void;
}

/** What can be done with one seat or one person. */
export function PlaceSheet({ table, place, onClose }: Props) {
  const [renaming, setRenaming] = useState(false);
  const everyone = [...table.seats, ...table.watchers];
  const index = "seat" in place ? place.seat : everyone.findIndex((someone) => someone?.member === place.member);
  const seat = index < table.seats.length ? index : null;
  const someone = everyone[index] ?? null;
  const gone = "seat" in place ? seat === null || Boolean(someone?.member) : index < 0;

  useEffect(() => void (gone && onClose()), [gone]);
  if (gone) return null;

  async function send(message: Request) {
    if (!(await act(message))) return;
    onClose();
    // The answer shows on the table, behind the list of people.
    if (message.type === "ask_seat") show(null);
  }

  async function rename(name: string) {
    await request({ type: "rename", name });
    void act({ type: "set_profile", name });
    onClose();
  }

  const member = someone?.member ?? null;
  const bot = someone && "bot" in someone ? someone.bot : null;
  const isMe = member === me.value;
  const arranges = isHost.value && !table.club?.round && !table.daily;
  const actions = actionsFor(table, someone, seat);
  return (
    <Sheet title={someone ? isolated(someone.name) : words.free} onClose={onClose}>
      {renaming ? (
        <NameField action={words.renameAction} initial={someone?.name} onSubmit={rename} />
      ) : (
        <div class="section">
          <small>
            {[
              seat === null ? words.watching : words.seat(seat),
              ...(someone ? describe(table, someone, me.value) : []),
            ].join(" · ")}
          </small>
          {bot && seat !== null && arranges && (
            <LevelChoice level={bot} onChange={(level) => act({ type: "add_bot", seat, level })} />
          )}
          {isMe && <FaceChoice />}
          {isMe && <Button onClick={() => setRenaming(true)}>{words.rename}</Button>}
          {actions.map(([label, message]) => (
            <Button key={label} onClick={() => send(message)}>
              {label}
            </Button>
          ))}
          {someone && seat !== null && arranges && <Swaps table={table} seat={seat} send={send} />}
          {someone && member && arranges && !isMe && member !== table.host && (
            <Confirm words={words.remove(someone.name)} onConfirm={() => send({ type: "remove", member })} />
          )}
          {!isHost.value && !isMe && actions.length === 0 && <p>{words.hostOnly}</p>}
        </div>
      )}
    </Sheet>
  );
}

function Swaps({ table, seat, send }: { table: TableMessage; seat: number; send: (message: Request) => void }) {
  const maySwap = (other: number) =>
    other !== seat &&
    keepsSide(table, table.seats[seat]?.member, other) &&
    keepsSide(table, table.seats[other]?.member, seat);
  if (!table.seats.some((_, other) => maySwap(other))) return null;
  if (!seatsMayChange(table)) return table.practice ? null : <small>{words.betweenHands}</small>;
  return (
    <fieldset class="choice">
      <legend class="field-label">{words.swap}</legend>
      <div class="row swaps">
        {table.seats.map(
          (occupant, other) =>
            maySwap(other) && (
              <Button
                key={other}
                onClick={() =>
                  send({
                    type: "swap",
                    seats: [seat, other],
                    names: [table.seats[seat]?.name ?? null, occupant?.name ?? null],
                  })
                }
              >
                {occupant ? isolated(occupant.name) : words.seat(other)}
              </Button>
            ),
        )}
      </div>
    </fieldset>
  );
}
