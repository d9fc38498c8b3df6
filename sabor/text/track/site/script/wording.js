// Numbers, dates and choices in words.
import { data, outletNames } from "./data.js";

export const whole = (n) => n.toLocaleString("en");
export const decimal = (n) => n.toLocaleString("en", n && n < 1
  ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const counted = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
const DAY = dateFormat({ day: "numeric", month: "short", year: "numeric" });
const MONTH = dateFormat({ month: "short", year: "numeric" });
export const showDay = (day) => DAY.format(new Date(day));
export const showBar = (day) => (data.step === "month" ? MONTH : DAY).format(new Date(day));
export const showPeriod = (bar) => (bar === null ? `${showDay(data.first)} to ${showDay(data.last)}`
  : (data.step === "week" ? "Week of " : "") + showBar(data.bars[bar]));
export const showChoice = ({ outlet, bar }) => `${showPeriod(bar)} · ${outletNames.get(outlet) ?? "all outlets"}`;
