import type { OwnerReply, PersonMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Confirm } from "../../shared/ui/Confirm";
import { notify } from "../../shared/ui/notices";
import { deviceWords as words, youWords } from "../../shared/wording/you";
import { act, person } from "../../state/connection";
import { unkeptKeys } from "../../state/storage/keys";

export function thingsOf({ places, matches }: PersonMessage): string {
  const clubs = places.filter(({ kind }) => kind === "club").length;
  const days = places.filter(({ kind }) => kind === "daily").length;
  return youWords.things(places.length - clubs - days, clubs, matches);
}

/** This device's own person, if they have anything that would pass to another. */
export function someoneToLose(): PersonMessage | undefined {
  const own = person.value;
  return own && (own.places.length > 0 || own.matches > 0 || own.devices.length > 1 || own.has_key) ? own : undefined;
}

interface Props {
  /** A link's, or a recovery key. */
  secret: string;
  owner: OwnerReply;
  onDone: () => void;
}

/** Makes this device another person's, after saying what that gives away. */
export function Become({ secret, owner, onDone }: Props) {
  const own = someoneToLose();
  const redeem = (bring: boolean) => async () => {
    if (!(await act({ type: "redeem", secret, bring }))) return;
    if (!bring) unkeptKeys.remove();
    notify(words.welcome);
    onDone();
  };
  if (!own) {
    return (
      <Button kind="primary" onClick={redeem(true)}>
        {words.use}
      </Button>
    );
  }
  return (
    <div class="stack">
      <div class="box section">
        <strong>{words.holds(own.name, thingsOf(own))}</strong>
        <p>{words.bringHelp(owner.name)}</p>
      </div>
      <Button onClick={redeem(true)}>{words.bring}</Button>
      <Confirm words={words.leave} onConfirm={redeem(false)} />
      <Button kind="primary" onClick={onDone}>
        {words.stay}
      </Button>
    </div>
  );
}
