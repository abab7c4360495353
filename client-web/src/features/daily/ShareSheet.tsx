import { useRef } from "preact/hooks";
import { copyFrom, share } from "../../shared/browser/passing-on";
import type { DailyTable, TableMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { notify } from "../../shared/ui/notices";
import { Sheet } from "../../shared/ui/Sheet";
import { controlWords } from "../../shared/wording/controls";
import { dailyWords as words } from "../../shared/wording/daily";
import { shareLine } from "./sharing";

export function ShareSheet({ table, daily, onClose }: { table: TableMessage; daily: DailyTable; onClose: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const text = shareLine(table, daily);
  const copy = async () => notify((await copyFrom(field.current)) ? words.copied : words.copyByHand);
  const canShare = "share" in navigator;
  return (
    <Sheet title={words.shareTitle} onClose={onClose}>
      <div class="section">
        <textarea
          ref={field}
          class="text-input day-line"
          rows={4}
          readOnly
          value={text}
          aria-label={words.shareLabel}
        />
        <small>{words.shareHelp}</small>
        <div class="row">
          {canShare && (
            <Button kind="primary" icon="share" onClick={async () => (await share({ text })) || copy()}>
              {controlWords.share}
            </Button>
          )}
          <Button kind={canShare ? "plain" : "primary"} icon="copy" onClick={copy}>
            {controlWords.copy}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}
