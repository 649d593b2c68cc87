// The browser's own copies of the last few games, to go on from if the host loses a table.
import { base64 } from "./dom.js";

const STORAGE_KEY = "boardrules.games";
const MOST_COPIES = 5;

/** List the copies, newest first. A browser that forbids storage has none. */
export function copies() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    return [];
  }
}

/** Keep a table's record, with what else it takes to sit down to it again. */
export function keepCopy({ table, title, seats, undo, over, snapshot }, record) {
  const copy = { table, title, seats, undo, record, over, moves: snapshot.last_step };
  const all = [copy, ...copies().filter((each) => each.table !== table)];
  for (let count = MOST_COPIES; count > 0; count--) if (store(all.slice(0, count))) return;
}

/** Open a new table from a copy, and return the host's reply. */
export async function reopen(ask, copy) {
  const seats = copy.seats.map((level) => (level === "" ? "normal" : level));
  const reply = await ask({ do: "new", record: await base64(new Blob([copy.record])), seats, undo: copy.undo });
  store(copies().filter((each) => each.table !== copy.table));
  keepCopy(reply, copy.record);
  return reply;
}

export function describeCopy({ title, moves }) {
  return `${title}, after ${moves} ${moves === 1 ? "move" : "moves"}`;
}

function store(list) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(list));
    return true;
  } catch {
    return false; // The storage is full, or forbidden.
  }
}
