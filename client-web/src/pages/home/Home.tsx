import "./home.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { NewClubSheet } from "../../features/club/NewClubSheet";
import { DailyButton } from "../../features/daily/DailyButton";
import { CodeField } from "../../features/door/CodeField";
import { pathOf } from "../../features/door/code";
import { choices, choose } from "../../features/house-rules/choices";
import { rulesName } from "../../features/house-rules/options";
import { RulesPicker } from "../../features/house-rules/RulesPicker";
import { PreferencesSheet } from "../../features/menu/PreferencesSheet";
import { LevelChoice } from "../../features/people/LevelChoice";
import { NameField } from "../../features/people/NameField";
import { startPractice } from "../../features/practice/startPractice";
import { navigate } from "../../shared/browser/route";
import { Card } from "../../shared/cards";
import { Button } from "../../shared/ui/Button";
import { OPEN_SHEET, useDraft } from "../../shared/ui/drafts";
import { Link } from "../../shared/ui/Link";
import { Title } from "../../shared/ui/Page";
import { Sheet } from "../../shared/ui/Sheet";
import { PRODUCT } from "../../shared/wording/controls";
import { homeWords as words } from "../../shared/wording/home";
import { LEVEL_NAMES } from "../../shared/wording/people";
import { createTable, person, withdrawEntries } from "../../state/connection";
import { isOfAPerson } from "../../state/storage/profile";
import { MoreSheet, ToRetry } from "./MoreSheet";
import { OtherAddress } from "./OtherAddress";
import { YourClubs } from "./YourClubs";
import { YourTables } from "./YourTables";

const BEST_HEARTS = ["HA", "DJ", "HJ", "JK"];
const SHEETS = {
  create: CreateSheet,
  join: JoinSheet,
  practice: PracticeSheet,
  preferences: PreferencesSheet,
  club: NewClubSheet,
  more: MoreSheet,
};

export function Home() {
  const [sheet, setSheet] = useState<keyof typeof SHEETS | null>(null);
  useLayoutEffect(() => withdrawEntries, [sheet]);
  useDraft(OPEN_SHEET, sheet ?? "", (name) => name in SHEETS && setSheet(name as keyof typeof SHEETS));
  const Open = sheet && SHEETS[sheet];
  const { practiceRules: rules, practiceLevel: level } = choices.value;
  // Until the server has said, go by what the browser remembers, so that the buttons do not move under a thumb.
  const isNewcomer = person.value === undefined ? !isOfAPerson() : !person.value?.places.length;
  return (
    <main class="home">
      <div class="home-hero">
        <div class="home-fan" aria-hidden="true">
          {BEST_HEARTS.map((card) => (
            <Card key={card} card={card} />
          ))}
        </div>
        <Title text={PRODUCT} />
        <p>{words.tagline}</p>
      </div>
      <div class="home-body stack">
        <div class="home-actions">
          <Button kind="primary" onClick={() => setSheet("create")}>
            {words.create}
          </Button>
          {isNewcomer && <Button onClick={() => setSheet("join")}>{words.join}</Button>}
          <div class="captioned">
            <Button onClick={practise}>{words.playBots}</Button>
            <small>{words.practiceSummary(rules.players - 1, LEVEL_NAMES[level], rulesName(rules))}</small>
            <Button icon="sliders" label={words.practiceOptions} onClick={() => setSheet("practice")} />
          </div>
          <DailyButton />
        </div>
        <YourClubs />
        <YourTables />
        <OtherAddress />
        <div class="row home-links">
          {isNewcomer && (
            <Link to="first-hand" class="button">
              {words.firstHand}
            </Link>
          )}
          <Button kind="quiet" icon="menu" onClick={() => setSheet("more")}>
            {words.more}
            <ToRetry hidden />
          </Button>
        </div>
      </div>
      {Open && <Open onClose={() => setSheet(null)} onOpen={setSheet} />}
    </main>
  );
}

function practise() {
  return startPractice({ rules: choices.value.practiceRules, level: choices.value.practiceLevel });
}

function CreateSheet({ onClose }: { onClose: () => void }) {
  async function create(name: string) {
    const { code } = await createTable({ name, rules: { ...choices.value.tableRules } });
    navigate(`t/${code}`);
  }
  return (
    <Sheet title={words.create} onClose={onClose}>
      <div class="stack">
        <p>{words.createHelp}</p>
        <NameField action={words.createAction} onSubmit={create} />
      </div>
    </Sheet>
  );
}

function JoinSheet({ onClose }: { onClose: () => void }) {
  return (
    <Sheet title={words.join} onClose={onClose}>
      <CodeField onSubmit={(code, kind) => navigate(pathOf(code, kind))} />
    </Sheet>
  );
}

function PracticeSheet({ onClose }: { onClose: () => void }) {
  const start = (
    <Button kind="primary" class="wide" onClick={practise}>
      {words.startPractice}
    </Button>
  );
  return (
    <Sheet title={words.practiceOptions} onClose={onClose} footer={start}>
      <div class="stack">
        <LevelChoice level={choices.value.practiceLevel} onChange={(practiceLevel) => choose({ practiceLevel })} />
        <RulesPicker rules={choices.value.practiceRules} onChange={(practiceRules) => choose({ practiceRules })} />
        <small>{words.fairBots}</small>
      </div>
    </Sheet>
  );
}
