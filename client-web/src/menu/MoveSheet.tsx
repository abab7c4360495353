import { useEffect, useState } from "preact/hooks";
import { act } from "../connection";
import type { PanelProps } from "../panels";
import type { OkMessage } from "../protocol.gen";
import { ShareLink } from "../ui/ShareLink";
import { Sheet } from "../ui/Sheet";
import { controlWords } from "../wording/controls";
import { menuWords as words } from "../wording/menu";

export function MoveSheet({ onClose }: PanelProps) {
  const [offer, setOffer] = useState<OkMessage | null>(null);
  useEffect(() => void act({ type: "transfer" }).then((made) => (made ? setOffer(made) : onClose())), []);
  return (
    <Sheet title={words.move} onClose={onClose}>
      {offer?.link ? (
        <div class="section">
          <p>{words.moveHelp}</p>
          <img class="qr" width={256} height={256} src={offer.qr} alt={words.moveAlt} />
          <ShareLink url={offer.link} text={words.moveText} />
          <small>{words.moveLimit}</small>
        </div>
      ) : (
        <p>{controlWords.loading}</p>
      )}
    </Sheet>
  );
}
