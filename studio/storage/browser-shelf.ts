import { type DBSchema, openDB } from "idb"
import { type Draft, fateOf, isWorthKeeping, leastMissed } from "../../builder/drafts"
import type { Shelf } from "./shelf"

interface Stores extends DBSchema {
  drafts: { key: string; value: Draft }
  earlier: { key: [draft: string, changed: number]; value: string }
}

const open = () =>
  openDB<Stores>("snake-handheld studio", 1, {
    upgrade(database) {
      database.createObjectStore("drafts", { keyPath: "id" })
      database.createObjectStore("earlier")
    },
  })

/** Each use opens it anew, since browsers may close a connection at any time. */
async function using<T>(work: (database: Awaited<ReturnType<typeof open>>) => Promise<T>): Promise<T> {
  try {
    const database = await open()
    return await work(database).finally(() => database.close())
  } catch (error) {
    const isFull = (error as Error).name === "QuotaExceededError"
    throw new Error(isFull ? "This browser's storage is full." : "This browser does not let the page store anything.")
  }
}

const earlierOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY])

export const browserShelf: Shelf = {
  owner: "",
  place: "in this browser",
  list: () => using((database) => database.getAll("drafts")),
  load: (id) => using((database) => database.get("drafts", id)),

  save: (change) =>
    using(async (database) => {
      const { draft } = change
      const transaction = database.transaction(["drafts", "earlier"], "readwrite", { durability: "strict" })
      const [drafts, earlier] = [transaction.objectStore("drafts"), transaction.objectStore("earlier")]
      const write = async (): Promise<"saved" | "conflict"> => {
        const stored = await drafts.get(draft.id)
        const fate = fateOf(change, stored)
        if (fate !== "replaces") return fate === "stale" ? "saved" : fate
        const times = (await earlier.getAllKeys(earlierOf(draft.id))).map(([, time]) => time)
        if (stored && isWorthKeeping(change, stored, times)) {
          await earlier.put(stored.files, [draft.id, stored.changed])
          const spare = leastMissed([...times, stored.changed], draft.changed)
          if (spare) await earlier.delete([draft.id, spare])
        }
        await drafts.put(draft)
        return "saved"
      }
      return (await Promise.all([write(), transaction.done]))[0]
    }),

  earlierTimes: (id) =>
    using(async (database) => (await database.getAllKeys("earlier", earlierOf(id))).map(([, time]) => time)),
  earlierFiles: (id, time) => using((database) => database.get("earlier", [id, time])),
  erase: (id) =>
    using(async (database) => {
      await database.delete("earlier", earlierOf(id))
      await database.delete("drafts", id)
    }),
}
