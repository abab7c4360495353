import type { ComponentChildren } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { useBackCloses } from "../browser/route";
import { controlWords } from "../wording/controls";
import { Button } from "./Button";
import { layers, Messages } from "./Messages";
import { StatusContext } from "./status";

interface Props {
  title: string;
  onClose: () => void;
  /** Fills a phone's screen. */
  full?: boolean;

  /** Stays in sight below the scrolling body. While a field is wrong, a tap here leads to that field instead. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A modal dialog that rises from the bottom of a phone. It is open for as long as it is rendered. */
export function Sheet({ title, onClose, full, footer, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const rendered = useRef(true);
  const { badge, request } = useContext(StatusContext);
  useBackCloses(onClose);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    layers.value = [...layers.peek(), id];
    return () => {
      // The close event comes later, and would shut whichever sheet has taken this one's place.
      rendered.current = false;
      // Closing, unlike removing, hands the focus back.
      element?.close();
      layers.value = layers.peek().filter((layer) => layer !== id);
    };
  }, [id]);

  function stopAtWrongField(tap: Event): void {
    const field = dialog.current?.querySelector<HTMLElement>('.sheet-body [aria-invalid="true"]');
    if (!field) return;
    tap.stopPropagation();
    for (const fold of dialog.current?.querySelectorAll("details") ?? []) fold.open ||= fold.contains(field);
    field.focus();
    field.scrollIntoView({ block: "center" });
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape is its key
    <dialog
      ref={dialog}
      class={full ? "sheet sheet-full" : "sheet"}
      aria-labelledby={id}
      onClose={() => rendered.current && onClose()}
      onClick={(event) => event.target === dialog.current && onClose()}
    >
      <div class="sheet-head">
        <h2 id={id}>{title}</h2>
        {badge.value && <span class="your-turn">{badge.value}</span>}
        <Button kind="quiet" icon="close" label={controlWords.close} onClick={onClose} />
      </div>
      {layers.value.at(-1) === id && request}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
      {footer && (
        <div class="sheet-foot" onClickCapture={stopAtWrongField}>
          {footer}
        </div>
      )}
      <Messages layer={id} />
    </dialog>
  );
}
