/** As in "today at 14:05" or "3 Jan 2027, 14:05". @param {number} time */
export function when(time) {
  const date = new Date(time);
  if (date.toDateString() === new Date().toDateString())
    return `today at ${date.toLocaleTimeString("en-GB", { timeStyle: "short" })}`;
  return date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number | null} time */
export const lastDownload = (time) => (time ? `Downloaded ${when(time)}` : "Never downloaded");
