import "./chat.css";
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { ChatLine } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { CHAT_DRAFT, OPEN_SHEET, useDraft } from "../../shared/ui/drafts";
import { Sheet } from "../../shared/ui/Sheet";
import { Switch } from "../../shared/ui/Switch";
import { isolated } from "../../shared/wording/controls";
import { chatWords as words } from "../../shared/wording/table";
import { act, isHost, me, randomToken } from "../../state/connection";
import { type PanelProps, panel, show } from "../../state/panels";
import { prefer, preferences } from "../../state/storage/preferences";
import { charactersLeft } from "./length";
import { OutsideLink, splitAtLinks } from "./links";
import { audibleLines, textOf, unread } from "./notices";
import { Pinned } from "./Pinned";

const COUNTED_FROM = 30;

/** The line being typed. It is kept while the sheet is closed. */
const draft = signal({ code: "", text: "" });

const typedAt = (code: string) => (draft.value.code === code ? draft.value.text : "");

const sending = new Set<string>();

async function say(text: string): Promise<boolean> {
  if (sending.has(text)) return true;
  sending.add(text);
  const said = await act({ type: "chat", text, key: randomToken() });
  sending.delete(text);
  return said !== null;
}

export function ChatButton({ code }: { code: string }) {
  // Here and not in the sheet, which may be closed on a half-typed line.
  useDraft(CHAT_DRAFT + code, typedAt(code), (text) => {
    draft.value = { code, text };
  });
  useDraft(OPEN_SHEET, panel.value === "chat" ? "chat" : "", (name) => name === "chat" && show(name));
  const count = unread.value;
  return (
    <Button
      kind="quiet"
      icon="chat"
      class={count ? "chat-unread" : ""}
      label={count ? words.unread(count) : words.title}
      onClick={() => show("chat")}
    />
  );
}

export function ChatSheet({ table, onClose }: PanelProps) {
  const lines = audibleLines.value;
  const end = useRef<HTMLDivElement>(null);
  const muted = preferences.value.mutedChat;
  useEffect(() => void end.current?.scrollIntoView({ block: "end" }), [lines.at(-1)?.id]);

  return (
    <Sheet title={words.title} onClose={onClose} footer={<Composer code={table.code} />}>
      <div class="section">
        <div class="section chat-top">
          <Pinned table={table} editable />
          <Switch
            label={words.mute}
            help={muted ? words.muted : undefined}
            on={muted}
            onChange={(mutedChat) => prefer({ mutedChat })}
          />
        </div>
        <div class="chat-lines" role="log" aria-label={words.title}>
          {lines.length === 0 && <p class="chat-notice">{words.empty}</p>}
          {lines.map((line) => (
            <Line key={line.id} line={line} pinned={table.pinned} />
          ))}
        </div>
      </div>
      <div ref={end} />
    </Sheet>
  );
}

function Line({ line, pinned }: { line: ChatLine; pinned: string | null }) {
  if (line.name === null) return <p class="chat-notice">{textOf(line)}</p>;
  const parts = splitAtLinks(line.text);
  const link = parts[1];
  return (
    <p class="chat-line" data-mine={line.member === me.value}>
      <strong>{isolated(line.name)}</strong>{" "}
      <bdi>{parts.map((part, index) => (index % 2 ? <OutsideLink key={index} to={part} /> : part))}</bdi>
      {link && link !== pinned && isHost.value && (
        <Button onClick={() => act({ type: "pin", link })}>{words.pinThis}</Button>
      )}
    </p>
  );
}

function Composer({ code }: { code: string }) {
  const typed = typedAt(code);
  const left = charactersLeft(typed);

  function type(text: string): void {
    draft.value = { code, text };
  }

  async function submit(event: Event) {
    event.preventDefault();
    const text = typed.trim();
    type("");
    if (text && !(await say(text))) type(draft.peek().text || text);
  }

  return (
    <div class="section">
      <div class="chat-phrases">
        {words.phrases.map((phrase) => (
          <Button key={phrase} onClick={() => say(phrase)}>
            {phrase}
          </Button>
        ))}
      </div>
      {left <= COUNTED_FROM && (
        <small class={left < 0 ? "fault" : undefined} role="status">
          {words.left(left)}
        </small>
      )}
      <form class="chat-form" onSubmit={submit}>
        <input
          class="text-input"
          dir="auto"
          aria-label={words.message}
          placeholder={words.message}
          enterkeyhint="send"
          autocomplete="off"
          value={typed}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <Button kind="primary" submit>
          {words.send}
        </Button>
      </form>
    </div>
  );
}
