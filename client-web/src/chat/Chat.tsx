import "./chat.css";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { act, me, randomToken } from "../connection";
import { type PanelProps, show } from "../panels";
import { prefer, preferences } from "../storage/preferences";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { chatWords as words } from "../wording/table";
import { audibleLines, unread } from "./notices";

const LONGEST_LINE = 200;

const onTheirWay = new Set<string>();

async function say(text: string): Promise<boolean> {
  if (onTheirWay.has(text)) return true;
  onTheirWay.add(text);
  const said = await act({ type: "chat", text, key: randomToken() });
  onTheirWay.delete(text);
  return said !== null;
}

export function ChatButton() {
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

export function ChatSheet({ onClose }: PanelProps) {
  const lines = audibleLines.value;
  const end = useRef<HTMLDivElement>(null);
  const muted = preferences.value.mutedChat;
  useEffect(() => void end.current?.scrollIntoView({ block: "end" }), [lines.at(-1)?.id]);

  return (
    <Sheet title={words.title} onClose={onClose} footer={<Composer />}>
      <div class="section chat">
        <Switch
          label={words.mute}
          help={muted ? words.muted : undefined}
          on={muted}
          onChange={(mutedChat) => prefer({ mutedChat })}
        />
        <div class="chat-lines" role="log" aria-label={words.title}>
          {lines.length === 0 && <p class="chat-notice">{words.empty}</p>}
          {lines.map(({ id, member, name, text }) => (
            <p key={id} class={member === null ? "chat-notice" : "chat-line"} data-mine={member === me.value}>
              {name !== null && <strong dir="auto">{name}</strong>} <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      </div>
      <div ref={end} />
    </Sheet>
  );
}

function Composer() {
  const draft = useSignal("");
  async function submit(event: Event) {
    event.preventDefault();
    const text = draft.value.trim();
    draft.value = "";
    if (text && !(await say(text))) draft.value ||= text;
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
      <form class="chat-form" onSubmit={submit}>
        <input
          class="text-input"
          dir="auto"
          aria-label={words.message}
          placeholder={words.message}
          maxLength={LONGEST_LINE}
          enterkeyhint="send"
          autocomplete="off"
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
        />
        <Button kind="primary" submit>
          {words.send}
        </Button>
      </form>
    </div>
  );
}
