import { useEffect, useRef } from "preact/hooks";
import { navigate } from "../../shared/browser/route";
import { OneField } from "../../shared/ui/OneField";
import { homeWords as words } from "../../shared/wording/home";
import { type RoomKind, request } from "../../state/connection";
import { secretFrom } from "./code";

interface Props {
  initial?: string;
  action?: string;
  onSubmit: (code: string, kind: RoomKind) => unknown;
}

/** Passes on the table or club that the server finds in a code or an invitation. A device's link is followed. */
export function CodeField({ initial, action = words.joinAction, onSubmit }: Props) {
  const isShown = useRef(true);
  useEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );

  async function submit(typed: string) {
    const secret = secretFrom(typed);
    if (secret) return navigate(`you#add=${secret}`);
    const { code, kind } = await request({ type: "door", code: typed });
    if (isShown.current) await onSubmit(code, kind);
  }
  return (
    <OneField
      kind="code"
      label={words.code}
      missing={words.codeMissing}
      action={action}
      initial={initial}
      onSubmit={submit}
    />
  );
}
