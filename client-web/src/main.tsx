import "./theme.css";
import "./ui/controls.css";
import "./ui/layout.css";
import "./ui/sheet.css";
import "./ui/messages.css";
import { render } from "preact";
import { App } from "./App";
import { applyPreferences } from "./storage/preferences";

applyPreferences();
render(<App />, document.getElementById("app") as HTMLElement);
