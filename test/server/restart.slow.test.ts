import { expect, test } from "vitest"
import { Ending } from "../../src/console/link/protocol"
import { Command } from "../../src/games/navigator/rules/state"
import { scratch } from "../support/cli"
import { Browser, closes, dial, give, instance, PASSWORD, people, race, serve, shows, soon } from "./support"

test("after kill -9 every account, link and finished result is there, and a lost race is said to be over", async () => {
  const data = scratch()
  const first = await instance({ data })
  const [ann, bob, cy, di] = await people(first, "Ann", "Bob", "Cy", "Di")
  await race(cy, di)
  await race(ann, bob)
  await give(ann, Command.Act)
  await first.kill("SIGKILL")
  await closes(cy)

  const second = await instance({ data })
  await shows(dial(second, { secret: bob.secret }), "Ann won")
  for (const words of ["Your race is over", "Online\tCy"]) await shows(dial(second, { secret: cy.secret }), words)
  ann.browser.server = second
  expect((await ann.browser.get("/players/Ann")).words).toMatch(/Your results Ann .* Normal 1 1 /)
  expect((await ann.browser.get("/players/Cy")).words).toContain("Normal 0 0")
  expect((await new Browser(second).post("/sign-in", { name: "Di", password: PASSWORD })).status).toBe(303)
})

test("kill -9 in the midst of sign-ups loses none that was confirmed", async () => {
  const data = scratch()
  const first = await instance({ data })
  const confirmed = []
  await Promise.allSettled(
    Array.from({ length: 16 }, async (_, number) => {
      const { status } = await new Browser(first).post("/sign-up", { name: `Ann${number}`, password: PASSWORD })
      if (status === 303 && confirmed.push(`Ann${number}`) === 5) await first.kill("SIGKILL")
    }),
  )
  expect(confirmed.length).toBeAtLeast(5)
  const browser = new Browser(await serve({ data }))
  for (const name of confirmed) expect((await browser.get(`/players/${name}`)).status).toBe(200)
})

test("a server that is stopped tells everyone, and those in a race that it is over", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  await race(ann, bob)
  await server.stop()
  for (const client of [ann, cy]) await closes(client)
  expect(ann.ending).toEqual({ why: Ending.Stopped, text: "The server stopped. Your race is over" })
  expect(cy.ending).toEqual({ why: Ending.Stopped, text: "The server stopped" })
  await soon(() => expect(server.clock.pending).toBe(0))
})
