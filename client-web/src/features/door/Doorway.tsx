import "./door.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { path, replaceAddress } from "../../shared/browser/route";
import { Button } from "../../shared/ui/Button";
import { Greeting } from "../../shared/ui/Greeting";
import { Link } from "../../shared/ui/Link";
import { Page } from "../../shared/ui/Page";
import { controlWords, PRODUCT } from "../../shared/wording/controls";
import { doorWords as words } from "../../shared/wording/door";
import { type Refusal, type RoomKind, request } from "../../state/connection";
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
  const [refusal, setRefusal] = useState<Refusal>();
  const follow = (code: string, kind: RoomKind) => replaceAddress(pathOf(code, kind, /\/tv\b/i.test(path.peek())));
  useEffect(() => {
    if (refusal) return;
    const asked = path.peek();
    request({ type: "door", code: `/${asked}` }).then(
      ({ code, kind }) => path.peek() === asked && follow(code, kind),
      setRefusal,
    );
  }, [refusal]);
  if (!refusal) return <Doorway lead={words.table.opening} />;
  if (refusal.code !== "no_such_table") return <Held refusal={refusal} onRetry={() => setRefusal(undefined)} />;
  return (
    <Doorway title={words.table.goneTitle} lead={words.linkWrong}>
      <CodeField onSubmit={follow} />
    </Doorway>
  );
}

/** The server could not look, which says nothing about the link. */
export function Held({ refusal, onRetry }: { refusal: Refusal; onRetry: () => void }) {
  return (
    <Doorway lead={refusal.message}>
      <Button onClick={onRetry}>{controlWords.retry}</Button>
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
