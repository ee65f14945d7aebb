import { expect, test } from "vitest"
import { LEADERS, PAGE_ROWS } from "../../server/page/ranking"
import { today } from "../../server/ranked/leaderboards"
import { Browser, serve, signUp } from "./support"

const OTHERS = PAGE_ROWS + 5

/** In Snake and in Navigator, Ann is last. */
async function withLongTables() {
  const server = await serve()
  const { accounts, catalog, database, leaderboards } = server.services
  const ann = await signUp(server, "Ann")
  const { id } = await accounts.named("Ann")
  const others = Array.from({ length: OTHERS }, (_, nth) => ({ id: `P${nth}`, name: `P${nth}`, folded: `p${nth}` }))
  await database
    .insertInto("accounts")
    .values(others.map((each) => ({ ...each, password: "" })))
    .execute()
  const { ranked } = await catalog.find("snake")
  for (const [at, account] of [id, ...others.map((each) => each.id)].entries()) {
    await leaderboards.enter(ranked, { account, day: today(), score: at + 1 })
    await database
      .updateTable("accounts")
      .set({ wins: at + 1, games: 200 })
      .where("id", "=", account)
      .execute()
  }
  return ann
}

test("a table links to more places, has a row of one's own, and says where it ends", async () => {
  const ann = await withLongTables()
  const { html, words } = await ann.get("/leaderboard")
  expect(words.match(new RegExp(` ${LEADERS}\\. P\\d+ [\\d ]+ ${OTHERS + 1}\\. Ann you 1 `, "g"))).toHaveLength(2)
  const paths = [...html.matchAll(/href="([^"]*)">More places/g)].map(([, path]) => path)
  expect(paths).toEqual([`/tables/snake/${today()}`, "/tables/nav/wins"])
  for (const path of paths) {
    expect((await ann.get(path)).html).toContain(`href="${path}?after=${PAGE_ROWS}"`)
    const last = (await ann.get(`${path}?after=${PAGE_ROWS}`)).words
    expect([last.match(/Ann you/g).length, last.includes("The next places")]).toEqual([1, false])
    expect((await ann.get(`${path}?after=500`)).words).toContain("The table ends before place 501. The first places")
  }
})

test("signing up comes before the cards, and one's own results are one tap from any page", async () => {
  const server = await serve()
  expect((await new Browser(server).get("/")).html).toMatch(/<main>.*href="\/sign-up".*class="cards"/s)
  const ann = await signUp(server, "Ann")
  for (const path of ["/", "/games", "/leaderboard"])
    expect((await ann.get(path)).html).toContain('href="/players/Ann">Your results')
})
