import { once } from "node:events"
import { setTimeout as sleep } from "node:timers/promises"
import { WebSocket } from "ws"
import { Ask } from "../../../src/console/link/protocol"
import { Heading, View } from "../../../src/games/navigator/rules/seat-view"
import { Command } from "../../../src/games/navigator/rules/state"
import type { Client } from "../../online/client"

/** The mean time between a person's commands. */
export const PACE_MS = 500
const LAST_ANSWER_MS = 2000
const WORTH_A_TRY = [Heading.Door, Heading.Chest, Heading.Mirror, Heading.Painting, Heading.Unlockable, Heading.Dark]

/** Walks, searches, unlocks and fights, but stays out of the exit so that the load lasts. */
function wander(view: Buffer): Command {
  const heading = view[View.Heading]
  if (heading === Heading.Choosing) return Math.random() < 0.5 ? Command.Rock : Command.Paper
  return WORTH_A_TRY.includes(heading) && Math.random() < 0.7 ? Command.Act : Command.TurnRight
}

/** Each sends on its own schedule, answered or not. Returns each command's wait in ms, sorted; Infinity for none. */
export async function atHumanPace(clients: Client[], ms: number): Promise<number[]> {
  const end = performance.now() + ms
  const waits: number[] = []
  const unanswered = await Promise.all(
    clients.map(async (client) => {
      const sent: number[] = []
      let answered = client.commandsRun
      client.onChange = () => {
        for (; answered !== client.commandsRun; answered = (answered + 1) % 256) {
          waits.push(performance.now() - (sent.shift() ?? Number.NaN))
        }
      }
      for (
        let pause = Math.random() * PACE_MS;
        performance.now() + pause < end;
        pause = (0.5 + Math.random()) * PACE_MS
      ) {
        await sleep(pause)
        // Whoever is beaten stays to watch.
        if (!client.view || client.view[View.Heading] === Heading.Beaten) continue
        sent.push(performance.now())
        client.command(wander(client.view))
      }
      return sent
    }),
  )
  const giveUp = performance.now() + LAST_ANSWER_MS
  while (unanswered.some(({ length }) => length) && performance.now() < giveUp) await sleep(10)
  return [...waits, ...unanswered.flat().map(() => Number.POSITIVE_INFINITY)].sort((a, b) => a - b)
}

/** Each sends its next turn, which changes its view, as soon as the last is answered. Returns how many were. */
export async function atFullRate(clients: Client[], ms: number): Promise<number> {
  let answers = 0
  for (const client of clients) {
    let answered = client.commandsRun
    client.onChange = () => {
      if (client.commandsRun === answered) return
      answered = client.commandsRun
      answers++
      client.command(Command.TurnRight)
    }
    client.command(Command.TurnRight)
  }
  await sleep(ms)
  for (const client of clients) client.onChange = undefined
  return answers
}

/** The same for the echo, with the same three bytes and nothing done with the answers. */
export async function echoAtFullRate(port: number, count: number): Promise<(ms: number) => Promise<number>> {
  const sockets = Array.from({ length: count }, () => new WebSocket(`ws://127.0.0.1:${port}`).on("error", () => {}))
  await Promise.all(sockets.map((socket) => once(socket, "open")))
  const command = Buffer.of(2, Ask.Command, Command.TurnRight)
  return async (ms) => {
    let answers = 0
    for (const socket of sockets) {
      socket.on("message", () => {
        answers++
        socket.send(command)
      })
      socket.send(command)
    }
    await sleep(ms)
    for (const socket of sockets) socket.removeAllListeners("message")
    return answers
  }
}
