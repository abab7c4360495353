import { Messages } from "./ui/Messages";

export function App() {
  return <Messages />;
}
