// The screens between a table's link and the table.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { departure, Refusal, randomToken, request } from "../connection";
import { notify } from "../notices";
import { NameField } from "../people/NameField";
import { replaceAddress } from "../route";
import { Button } from "../ui/Button";
import { Greeting } from "../ui/Greeting";
import { Link } from "../ui/Link";
import { Page } from "../ui/Page";
import { spacedCode, entryWords as words } from "../wording/table";
import { CodeField } from "./CodeField";

function Doorway({ title, lead, children }: { title: string; lead: string; children: ComponentChildren }) {
  return (
    <Page title={title}>
      <div class="page-body stack doorway">
        <Greeting text={lead} />
        {children}
      </div>
    </Page>
  );
}

export function Join({ code }: { code: string }) {
  // Chosen here, so that a request repeated after a lost answer cannot take a second seat.
  const [token] = useState(randomToken);
  // Only `join` tells whether a code is a table's, so a misheard one is put right here, under the name already typed.
  const [astray, setAstray] = useState<{ name: string; reason: string } | null>(null);

  async function enter(code: string, name: string) {
    const entered = await request({ type: "join", code, name, token });
    replaceAddress(`t/${entered.code}`);
  }

  async function join(name: string) {
    try {
      await enter(code, name);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no_such_table")) throw error;
      setAstray({ name, reason: error.message });
    }
  }

  if (astray) {
    return (
      <Doorway title={words.goneTitle} lead={astray.reason}>
        <CodeField initial={spacedCode(code)} onSubmit={(corrected) => enter(corrected, astray.name)} />
      </Doorway>
    );
  }

  return (
    <Doorway title={words.title} lead={departure.value ? words.departures[departure.value] : words.invited(code)}>
      <NameField action={words.join} onSubmit={join} />
      <small>{words.returning}</small>
    </Doorway>
  );
}

/** Waits for a tap, since some chat apps run a page to draw its preview, and that would spend the link. */
export function MoveHere({ code, secret }: { code: string; secret: string }) {
  const [token] = useState(randomToken);

  async function redeem() {
    try {
      await request({ type: "redeem", code, secret, token });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message);
      if (error.code !== "bad_token") return;
    }
    replaceAddress(`t/${code}`);
  }

  return (
    <Doorway title={words.moveTitle} lead={words.moveHelp}>
      <Button kind="primary" onClick={redeem}>
        {words.move}
      </Button>
    </Doorway>
  );
}

export function BrokenLink() {
  return (
    <Doorway title={words.goneTitle} lead={words.linkWrong}>
      <CodeField onSubmit={(code) => replaceAddress(`t/${code}`)} />
    </Doorway>
  );
}

export function Gone({ reason }: { reason: string }) {
  return (
    <Doorway title={words.goneTitle} lead={reason}>
      <Link to="" class="button button-primary">
        {words.goHome}
      </Link>
    </Doorway>
  );
}
