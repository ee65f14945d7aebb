import { expect, test } from "vitest"
import { SILENCE_MS } from "../../src/console/link/protocol"
import { Command } from "../../src/games/navigator/rules/state"
import { beginRound, endRound, lastNotes, maker, sendNotes, tapper } from "./makers"
import { choose, gameOf, give, person, race, serve, shows } from "./support"

test("a game that reaches for the saves, the link or the runtime is not published", async () => {
  const eve = await maker(await serve(), "Eve")
  for (const top of [
    'import { readSetting } from "@devicescript/settings"',
    'import { link } from "snake-handheld/src/console/link/link"',
    'import { link } from "../../console/link/link"',
    'export * from "@devicescript/core"',
    'import core = require("@devicescript/core"); core.reboot()',
    'import("@devicescript/core")',
    "declare const ds: any",
    "const all = (globalThis as any).localStorage",
    '// @ts-ignore\nconst made = new Function("return this")',
  ])
    expect(await eve.tryToPublish(tapper({ top })), top).toMatch(/^index.ts\([23],\d+\): error/)
})

test("the link of a game's page reaches only that game's rounds", async () => {
  const server = await serve()
  const [eve, ann] = [await maker(server, "Eve"), await maker(server, "Ann")]
  const id = await eve.publish(tapper())
  for (const words of [gameOf("snake").game, "nav 0"])
    await shows(await ann.dialFrom(id, { words }), "This page plays only its own game")

  const [racing, bob] = [Object.assign(ann.play(), { name: "Ann" }), await person(server, "Bob")]
  await shows(racing, "Online\tAnn")
  await race(racing, bob)
  const intruder = await ann.dialFrom(id)
  await shows(intruder, "Online\tAnn")
  intruder.leave()
  intruder.command(Command.Act)
  await shows(intruder, "End: ")
  await give(racing, Command.TurnLeft)

  const inSnake = await ann.dialFrom(id, { words: gameOf("snake").game, path: "/socket" })
  await shows(inSnake, "Today's round")
  await choose(inSnake, "Today's round", "Sending")
  const again = await ann.dialFrom(id)
  await shows(again, "Today's round")
  again.leave()
  sendNotes(again, ...lastNotes(0))
  await choose(again, "Today's round", "You are in a round of another game")
  expect(inSnake.round).toBeDefined()

  // A round whose player has gone does not keep them out of other games.
  inSnake.hangUp()
  await server.pass(SILENCE_MS)
  await endRound(await beginRound(await ann.dialFrom(id)), 1)
})
