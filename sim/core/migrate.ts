import type { Fields } from "../../src/shell/migration"
import type { GameInfo, Kind, Layout } from "./build"
import { readRecord, withRecord } from "./records"
import type { Saves } from "./saves"

const NUMBER_BYTES = 4
const bytesOf = (kind: Kind): number => (typeof kind === "number" ? kind : NUMBER_BYTES)

/** Undefined for a value that a save cannot hold exactly. */
export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === "boolean") return "boolean"
  if (typeof value === "number") return value === (value | 0) ? "number" : undefined
  return value instanceof Uint8Array ? value.length : undefined
}

export function sizeOf(layout: Layout): number {
  return Object.values(layout).reduce<number>((sum, kind) => sum + bytesOf(kind), 0)
}

export function unpack(layout: Layout, data: Uint8Array): Fields {
  const view = new DataView(data.buffer, data.byteOffset)
  const fields: Fields = {}
  let at = 0
  for (const [name, kind] of Object.entries(layout)) {
    if (typeof kind === "number") fields[name] = Uint8Array.from(data.subarray(at, at + kind))
    else fields[name] = kind === "number" ? view.getInt32(at, true) : view.getInt32(at, true) !== 0
    at += bytesOf(kind)
  }
  return fields
}

export function pack(layout: Layout, fields: Fields): Uint8Array {
  const data = new Uint8Array(sizeOf(layout))
  let at = 0
  for (const [name, kind] of Object.entries(layout)) {
    const value = fields[name]
    if (kindOf(value) !== kind) throw new Error(`it gives no fitting value for ${name}`)
    if (typeof value === "object") data.set(value, at)
    else new DataView(data.buffer).setInt32(at, Number(value), true)
    at += bytesOf(kind)
  }
  return data
}

/** Throws if the game has a paused round of an earlier version that it cannot take. */
export function migrateRound(saves: Saves, { id, version, layouts, stamps, migrations }: GameInfo): Saves {
  const key = `${id}.p`
  const old = readRecord(saves, key)
  const stamp = stamps?.[version] ?? version
  if (!old || old.version === stamp) return saves
  const oldVersion = Number(Object.keys(stamps ?? {}).find((each) => stamps?.[each] === old.version) ?? old.version)
  const layout = layouts[oldVersion]
  // Its maker has deleted the record of its fields, which says that no paused round is to be kept.
  if (stamps && !layout) return withRecord(saves, key)
  if (oldVersion > version) return saves
  if (!old.data.length) return withRecord(saves, key)
  if (!layout || old.data.length !== sizeOf(layout)) throw new Error(`it is no round of version ${oldVersion}`)
  let fields: Fields | undefined = unpack(layout, old.data)
  for (let from = oldVersion; from < version && fields; from++) fields = migrations?.[from](fields)
  return withRecord(saves, key, fields && { version: stamp, data: pack(layouts[version], fields) })
}

/** Brings paused rounds into the present layouts. One that cannot be stays as it is, and the firmware says so. */
export function migrateSaves(games: GameInfo[], saves: Saves): Saves {
  return games.reduce((all, game) => {
    try {
      return migrateRound(all, game)
    } catch (error) {
      console.warn(`The paused round of ${game.name} cannot be migrated: ${(error as Error).message}`)
      return all
    }
  }, saves)
}

/** Undefined unless the game has a paused round that it can take. */
export function pausedFields(saves: Saves, game: GameInfo): Fields | undefined {
  const round = readRecord(migrateSaves([game], saves), `${game.id}.p`)
  const layout = game.layouts[game.version]
  const isCurrent = round?.version === (game.stamps?.[game.version] ?? game.version)
  return isCurrent && round.data.length >= sizeOf(layout) ? unpack(layout, round.data) : undefined
}
