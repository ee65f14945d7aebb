import type { GameInfo } from "./build"
import { migrateRound, pausedFields } from "./migrate"
import { readRecord, recordOf, recordsIn, withRecord } from "./records"
import { MAX_SAVES, type Saves } from "./saves"
import { withoutLink } from "./saves-text"

const PLACES = 5
const SCORE_BYTES = 4
const TABLES = 8

const piecesIn = (saves: Saves, record: string): Saves =>
  Object.fromEntries(Object.entries(saves).filter(([key]) => recordOf(key) === record))

/** Undefined for a record that is damaged or of another version. */
function tablesIn(saves: Saves, key: string): number[][] | undefined {
  const { version, data } = key in saves ? (readRecord(saves, key) ?? {}) : { version: 1, data: new Uint8Array() }
  if (version !== 1 || !data) return undefined
  const scores = new Int32Array(TABLES * PLACES)
  new Uint8Array(scores.buffer).set(data.subarray(0, scores.length * SCORE_BYTES))
  return Array.from({ length: TABLES }, (_, table) =>
    [...scores.subarray(table * PLACES, (table + 1) * PLACES)].filter(Boolean),
  )
}

function withTables(saves: Saves, { id, lowest }: GameInfo, tables: number[][]): Saves {
  const scores = new Int32Array(TABLES * PLACES)
  for (const [table, all] of tables.entries())
    scores.set(all.toSorted((a, b) => (lowest ? a - b : b - a)).slice(0, PLACES), table * PLACES)
  return withRecord(saves, `${id}.r`, { version: 1, data: new Uint8Array(scores.buffer) })
}

function without(scores: number[], known: number[]): number[] {
  const left = [...known]
  return scores.filter((score) => !left.includes(score) || !left.splice(left.indexOf(score), 1))
}

function replaceRecord(stored: Saves, record: string, ours: Saves): Saves {
  const others = Object.entries(stored).filter(([key]) => recordOf(key) !== record)
  return { ...Object.fromEntries(others), ...piecesIn(ours, record) }
}

/** `stored`, with one record as `ours` has it. Of a table of scores, those that `known` lacks are added instead. */
function takeRecord(games: GameInfo[], stored: Saves, record: string, ours: Saves, known: Saves): Saves {
  const game = games.find(({ id }) => record === `${id}.r`)
  const [old, added, seen] = [stored, ours, known].map((saves) => game && tablesIn(saves, record))
  if (!(game && old && added && seen && record in ours && record in stored)) return replaceRecord(stored, record, ours)
  return withTables(
    stored,
    game,
    old.map((scores, table) => [...scores, ...without(added[table], seen[table])]),
  )
}

/** What is stored, with the changes from `before` to `after`. So nothing that another window has stored is undone. */
export function mergeChanges(games: GameInfo[], stored: Saves, before: Saves, after: Saves): Saves {
  const changed = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key])
  return [...new Set(changed.map(recordOf))].reduce(
    (all, record) =>
      stored[record] === before[record]
        ? replaceRecord(all, record, after)
        : takeRecord(games, all, record, after, before),
    stored,
  )
}

/** Enters the score of a paused round that `other` is about to replace, as Restart does. */
function withScoreOfRound(game: GameInfo, stored: Saves, other: Saves): Saves {
  const [round, scores] = [`${game.id}.p`, `${game.id}.r`]
  const [ours, theirs] = [stored, other].map((saves) => pausedFields(saves, game))
  const tables = tablesIn(stored, scores)
  if (!ours || !tables || game.lowest || !readRecord(other, round)?.data.length) return stored
  const isSame = theirs && (["time", "seed", "score"] as const).every((field) => theirs[field] === ours[field])
  const table = tables[Number(ours.table)]
  if (isSame || !table || !ours.score) return stored
  table.push(Number(ours.score))
  return withTables(stored, game, tables)
}

/** What is stored, with each whole record of `other` that has data, and the best scores of both. */
export function mergeWhole(games: GameInfo[], stored: Saves, other: Saves): Saves {
  return recordsIn(other)
    .filter((record) => readRecord(other, record)?.data.length)
    .reduce((all, record) => takeRecord(games, all, record, other, all), stored)
}

function isNewer(games: GameInfo[], saves: Saves, record: string): boolean {
  const game = games.find(({ id }) => record === `${id}.p`)
  if (game?.stamps) return false
  const known = record.endsWith(".p") ? game?.version : 1
  return (readRecord(saves, record)?.version ?? 0) > (known ?? Number.POSITIVE_INFINITY)
}

/** The same for a file from another handheld. It throws if anything would be lost. */
export function mergeImported(games: GameInfo[], stored: Saves, file: Saves): Saves {
  const imported = withoutLink(file)
  const records = recordsIn(imported)
  const rest = "; without its line, the rest can be imported"
  if (!records.length) throw new Error("it holds no saves")
  for (const record of records) {
    if (!readRecord(imported, record)) throw new Error(`its "${record}" is damaged, or no save${rest}`)
    if (isNewer(games, imported, record)) throw new Error(`its "${record}" is from newer firmware${rest}`)
    if (isNewer(games, stored, record)) throw new Error(`its "${record}" would replace one from newer firmware${rest}`)
  }
  for (const game of games) {
    try {
      migrateRound(imported, game)
    } catch (error) {
      throw new Error(`its "${game.id}.p" cannot be migrated, since ${(error as Error).message}${rest}`)
    }
  }
  const scored = games.reduce((all, game) => withScoreOfRound(game, all, imported), stored)
  const merged = mergeWhole(games, scored, imported)
  if (Object.keys(merged).length > MAX_SAVES) throw new Error(`with it there would be over ${MAX_SAVES} saves`)
  return merged
}
