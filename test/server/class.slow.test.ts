import { expect, test } from "vitest"
import { Browser, codeOn, dial, PASSWORD, person, serve, shows } from "./support"

test("100 people behind one address get in, though each slips at every step", async () => {
  const server = await serve()
  const pupils = Array.from({ length: 100 }, (_, nth) => ({
    name: `pupil${nth}`,
    browser: new Browser(server),
    handheld: dial(server),
  }))
  async function all(path, status, fieldsOf) {
    for (const pupil of pupils) expect((await pupil.browser.post(path, await fieldsOf(pupil))).status).toBe(status)
  }
  await person(server, "Max")
  await all("/sign-up", 409, () => ({ name: "max", password: "another one" }))
  await all("/sign-up", 303, ({ name }) => ({ name, password: PASSWORD }))
  await all("/sign-in", 401, ({ name }) => ({ name, password: "correct horsf" }))
  await all("/sign-in", 303, ({ name }) => ({ name, password: PASSWORD }))
  await all("/link", 404, async ({ handheld }) => ({
    code: (await codeOn(handheld)).replace(/./, (first) => (first === "C" ? "D" : "C")),
  }))
  await all("/link", 303, async ({ handheld }) => ({ code: await codeOn(handheld) }))
  for (const { name, handheld } of pupils) await shows(handheld, `Online\t${name}`)
})
