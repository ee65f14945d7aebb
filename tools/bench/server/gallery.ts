import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { sql } from "kysely"
import { bytesOf, textOf } from "../../../builder/files"
import { packFiles } from "../../../builder/packed-files"
import { frame } from "../../../server/net/frames"
import { ALL_TIME, today } from "../../../server/ranked/leaderboards"
import { migrate, openDatabase } from "../../../server/store/database"
import { ACTION_SHIFT, Ask, Note } from "../../../src/console/link/protocol"
import { Command } from "../../../src/games/navigator/rules/state"
import { Key } from "../../../src/hardware/keys"
import { FRAMES_A_SECOND } from "../../../src/kit/notes"
import { Action } from "../../../src/shell/input"
import { readGameFolder } from "../../build/folders"
import type { Client } from "../../online/client"
import { ROOT } from "../../paths"
import { type Member, until } from "./crowd"

export const STARTERS = ["comet", "runner", "platformer", "sokoban"]
const PROBE_MS = 20

/** Saves a starter with one change to its code, and publishes it, as the studio does. Returns the game's id. */
export async function publish(
  port: number,
  member: Member,
  starter: string,
  from: string,
  to: string,
): Promise<string> {
  async function call(path: string, body?: object) {
    const headers = { cookie: member.cookie, "X-Studio-Owner": member.name }
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) }
    return (await fetch(`http://127.0.0.1:${port}/studio/${path}`, request)).json()
  }
  const files = readGameFolder(join(ROOT, "starters", starter))
  files["index.ts"] = bytesOf(textOf(files["index.ts"]).replace(from, to))
  const facts = { id: "draft", name: starter, revision: "bench:1", changed: Date.now(), isDeleted: false }
  await call("drafts", { draft: { ...facts, files: packFiles(files) }, base: "", keepsBefore: false })
  const problems = await call("drafts/draft/publish", {})
  if (problems.length !== 0) throw new Error(`${starter} was not published: ${JSON.stringify(problems)}`)
  return (await call("published")).draft.page.split("/")[2]
}

/** The racer turns on the spot for as long as the work lasts. Returns each wait for an answer in ms, sorted. */
export async function waitsDuring(racer: Client, work: Promise<unknown>): Promise<number[]> {
  let isDone = false
  const done = work.finally(() => (isDone = true))
  done.catch(() => {})
  const waits: number[] = []
  while (!isDone) {
    const [sentAt, count] = [performance.now(), racer.commandsRun]
    racer.command(Command.TurnRight)
    await until(racer, () => racer.commandsRun !== count)
    waits.push(performance.now() - sentAt)
    await sleep(PROBE_MS)
  }
  await done
  return waits.sort((a, b) => a - b)
}

/** Sends a second of a kit game at a time, with a key held for half of it. Returns each wait for a receipt in ms. */
export async function playKitGame(client: Client, ms: number): Promise<number[]> {
  const end = performance.now() + ms
  const note = (key: Key, action: Action, ticks = 0): number[] => [(action << ACTION_SHIFT) | key, ticks, 0, 0]
  const waits: number[] = []
  await sleep(Math.random() * 1000)
  let notes = [Note.Start, 0, 0, 0, ...note(Key.A, Action.Click)]
  while (performance.now() < end) {
    const [sentAt, taken] = [performance.now(), client.taken]
    client.send(frame(Ask.Notes, Buffer.from(notes)))
    await until(client, () => client.taken !== taken)
    waits.push(performance.now() - sentAt)
    await sleep(Math.max(0, sentAt + 1000 - performance.now()))
    const key = Math.random() < 0.5 ? Key.Left : Key.Right
    notes = [Action.Press, Action.Release].flatMap((action) => note(key, action, FRAMES_A_SECOND / 2))
  }
  return waits
}

/** Gives so many accounts a copy each of the one game that is published, and each copy a class's scores. */
export async function multiplyGame(data: string, count: number): Promise<void> {
  const [database] = await openDatabase({ data }, console.error, migrate)
  const { game } = await database.selectFrom("versions").select("game").executeTakeFirstOrThrow()
  const makers = sql`(select id, rowid as nth from accounts limit ${count - 1}) makers`
  const info = sql`replace(info, ${game}, makers.id)`
  for (const statement of [
    sql`insert into games select id, id, 'copy', '', 1, null, nth from ${makers}`,
    sql`insert into editions select makers.id, fingerprint, makers.id, made, ${info} from ${makers}, editions`,
    sql`insert into versions select makers.id, 1, name, preview, makers.id, builder, ${info}, picture, source, prepared,
      firmware from ${makers}, versions`,
    ...[today(), ALL_TIME].map(
      (day) => sql`insert into bests select players.id, makers.id, ${day}, 1 + abs(random()) % 300, nth
        from ${makers}, (select id from accounts limit 30) players`,
    ),
  ])
    await statement.execute(database)
  await database.destroy()
}
