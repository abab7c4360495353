import "./door.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { path, replaceAddress } from "../../shared/browser/route";
import { Greeting } from "../../shared/ui/Greeting";
import { Link } from "../../shared/ui/Link";
import { Page } from "../../shared/ui/Page";
import { PRODUCT } from "../../shared/wording/controls";
import { doorWords as words } from "../../shared/wording/door";
import { type RoomKind, request } from "../../state/connection";
import { CodeField } from "./CodeField";
import { pathOf } from "./code";

interface Props {
  title?: string;
  lead?: string;
  children?: ComponentChildren;
}

/** The frame of every screen between a link and its room. */
export function Doorway({ title = PRODUCT, lead, children }: Props) {
  return (
    <Page title={title}>
      <div class="page-body stack doorway">
        {lead && <Greeting text={lead} />}
        {children}
      </div>
    </Page>
  );
}

/** A link that a chat app or a person has changed. The server finds the code in it, if there is one. */
export function UntidyLink() {
  const [isBroken, setBroken] = useState(false);
  const follow = (code: string, kind: RoomKind) => replaceAddress(pathOf(code, kind, /\/tv\b/i.test(path.peek())));
  useEffect(() => {
    const asked = path.peek();
    request({ type: "door", code: `/${asked}` }).then(
      ({ code, kind }) => path.peek() === asked && follow(code, kind),
      () => setBroken(true),
    );
  }, []);
  if (!isBroken) return <Doorway lead={words.table.opening} />;
  return (
    <Doorway title={words.table.goneTitle} lead={words.linkWrong}>
      <CodeField onSubmit={follow} />
    </Doorway>
  );
}

export function Gone({ reason, title }: { reason: string; title?: string }) {
  return (
    <Doorway title={title} lead={reason}>
      <Link to="" class="button button-primary">
        {words.goHome}
      </Link>
    </Doorway>
  );
}
