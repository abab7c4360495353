import "./table.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { currentKey, departure, me, resume, stepAway, table } from "../connection";
import { fragment, replaceAddress } from "../route";
import { knownTables } from "../storage/tables";
import { Page } from "../ui/Page";
import { PRODUCT } from "../wording/controls";
import { entryWords } from "../wording/table";
import { Gone, Join, MoveHere } from "./Doorway";
import { Room } from "./Room";

/** What a table's link opens: the table itself for someone who has a place there, and otherwise a way in. */
export function TablePage({ code }: { code: string }) {
  const [tabToken, setTabToken] = useState<unknown>(history.state?.token);
  const secret = new URLSearchParams(fragment.value).get("move");
  const stored = knownTables.value.find((known) => known.code === code)?.token;
  const token = stored ?? (typeof tabToken === "string" ? tabToken : undefined);
  const member = me.value;

  useLayoutEffect(() => {
    if (token && !secret && currentKey()?.code !== code) resume({ code, token });
  }, [code, token, secret]);

  // A new practice table is entered before this page closes, and must not be left again.
  useLayoutEffect(() => {
    departure.value = null;
    return () => void (currentKey()?.code === code && stepAway());
  }, [code]);

  // The tab's history keeps the token across a reload even where storage is blocked.
  useEffect(() => {
    const key = currentKey();
    if (member && key?.code === code && !secret) replaceAddress(`t/${code}`, { token: key.token });
    if (departure.value) setTabToken(undefined);
  }, [member, code, secret, departure.value]);

  if (secret) return <MoveHere code={code} secret={secret} />;
  if (table.value?.code === code) return <Room table={table.value} />;
  if (departure.value === "expired" || departure.value === "unreadable") {
    return <Gone reason={entryWords.departures[departure.value]} />;
  }
  if (!token && !member) return <Join code={code} />;
  return (
    <Page title={PRODUCT}>
      <p class="page-body">{entryWords.opening}</p>
    </Page>
  );
}
