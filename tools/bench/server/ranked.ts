import { setTimeout as sleep } from "node:timers/promises"
import type { RankedGame } from "../../../server/games"
import { frame } from "../../../server/net/frames"
import { RULES_IN_NODE } from "../../../server/ranked/built-in"
import { ACTION_SHIFT, Ask, Note } from "../../../src/console/link/protocol"
import { Key } from "../../../src/hardware/keys"
import { Action } from "../../../src/shell/input"
import { Phase, sendKey, sendTick } from "../../../src/shell/rules"
import { Client } from "../../online/client"
import { choose, type Member, until } from "./crowd"

const SEND_MS = 1000
const TAPS_A_SEND = 3
const TAP = [Action.Press, Action.Release, Action.Click]

/** A second of a round at a time, as a handheld would note it. */
function* notesOf({ id }: RankedGame, { options, seed }: NonNullable<Client["round"]>): Generator<Buffer> {
  const rules = RULES_IN_NODE[id]
  const state = rules.create(options, seed)
  const step = Math.floor(SEND_MS / TAPS_A_SEND)
  const note = (what: number, ticks = 0, ms = 0): number[] => [what, ticks, ms & 255, ms >> 8]
  let notes = note(Note.Start)
  for (let taps = 0; state.phase <= Phase.Playing; taps++) {
    let ticks = 0
    for (; state.phase === Phase.Playing && state.due < taps * step; ticks++) sendTick(rules, state)
    const key = Math.random() < 0.1 ? Key.A : Math.floor(Math.random() * 4)
    for (const action of TAP) {
      sendKey(rules, state, taps * step, key, action)
      const isFirst = action === Action.Press
      notes.push(...note((action << ACTION_SHIFT) | key, isFirst ? ticks : 0, isFirst && taps ? step : 0))
    }
    if ((taps + 1) % TAPS_A_SEND) continue
    yield Buffer.from(notes)
    notes = []
  }
  yield Buffer.from([...notes, ...note(Note.End), ...new Uint8Array(Int32Array.of(state.score).buffer)])
}

export async function startRound(
  port: number,
  { secret }: Member,
  game: Pick<RankedGame, "id" | "ranked">,
): Promise<Client> {
  const client = new Client({ port, over: "ws", secret, game: `${game.id} ${game.ranked.fingerprint}` })
  await choose(client, "Today's round")
  await until(client, () => client.round)
  return client
}

/** Plays round after round. Returns each wait for a receipt in ms, and how many rounds the server has refused. */
export async function playRounds(
  client: Client,
  game: RankedGame,
  ms: number,
): Promise<{ waits: number[]; refused: number }> {
  const end = performance.now() + ms
  const played = { waits: [] as number[], refused: 0 }
  await sleep(Math.random() * SEND_MS)
  while (client.round) {
    for (const notes of notesOf(game, client.round)) {
      const [sentAt, taken] = [performance.now(), client.taken]
      if (sentAt > end) return played
      client.send(frame(Ask.Notes, notes))
      await until(client, () => client.taken !== taken || !client.round)
      played.waits.push(performance.now() - sentAt)
      if (!client.round) break
      await sleep(SEND_MS)
    }
    await choose(client, "Again")
    if (client.menu?.title.startsWith("Refused")) played.refused++
    await until(client, () => client.round)
  }
  return played
}
