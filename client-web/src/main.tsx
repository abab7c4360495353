import "./theme.css";
import "./ui/ui.css";
import "./ui/layout.css";
import { render } from "preact";
import { App } from "./App";
import { applyPreferences } from "./storage/preferences";

applyPreferences();
render(<App />, document.getElementById("app") as HTMLElement);
