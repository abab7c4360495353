import { useState } from "preact/hooks";
import { sideOf } from "../../../shared/model/company";
import type { TableMessage, ViewMessage } from "../../../shared/protocol.gen";
import { Question } from "../../../shared/ui/Confirm";
import { actionWords } from "../../../shared/wording/game";
import { act } from "../../../state/connection";
import { Tool } from "./Tool";
import { facesPerson, whyNoTakeBack } from "./undoing";

/** Asks to take back a move. With nobody to ask it is granted and the match is marked, so it confirms first. */
export function TakeBack({ table, view }: { table: TableMessage; view: ViewMessage }) {
  const [warning, setWarning] = useState(false);
  const seat = view.you?.seat ?? 0;
  const harmless = facesPerson(table, seat) || table.helped.includes(sideOf(table, seat));
  const ask = () => act({ type: "ask_undo", turn: view.turn });
  return (
    <>
      <Tool
        icon="undo"
        label={actionWords.askUndo}
        whyNot={whyNoTakeBack(table, view)}
        onClick={() => (harmless ? ask() : setWarning(true))}
      />
      {warning && <Question words={actionWords.undoAgainstBots} onConfirm={ask} onClose={() => setWarning(false)} />}
    </>
  );
}
