import { DAY_MS } from "../../../shared/model/daily";

export const daysAfter = (date: string, days: number) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** The text, if it is a date written like 2031-01-26. */
export const dateIn = (text: string) =>
  !Number.isNaN(Date.parse(text)) && daysAfter(text, 0) === text ? text : undefined;
