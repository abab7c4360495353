import { isolated } from "./controls";

export const tvWords = {
  lead: "Type the code of a table or a club. This screen then shows it to the room, with no seat and no hidden cards.",
  join: "Scan to join",
  at: (site: string) => `or use this code at ${isolated(site)}`,
  scores: "Scores",
  waiting: "Waiting for the host to start.",
};
