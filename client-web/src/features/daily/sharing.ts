import type { DailyTable, TableMessage } from "../../shared/protocol.gen";
import { dailyWords } from "../../shared/wording/daily";
import { totalOf } from "./seating";

/** The day's total and the site. The table's link names the site as others reach it, which the page's may not. */
export const shareLine = ({ link, comparisons }: Pick<TableMessage, "link" | "comparisons">, daily: DailyTable) =>
  dailyWords.shareLine(daily.date, totalOf(comparisons), daily.against, link.replace(/t\/\w+$/, ""));
