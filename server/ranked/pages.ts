import { html } from "hono/html"
import type { RankedGame } from "../games"
import { CARD_ROWS, card, columns, type GamePages, type Html, moment, table } from "../page/layout"
import { LEADERS, PAGE_ROWS, type Ranking, ranking } from "../page/ranking"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import { ordinal } from "../words"
import { ALL_TIME, today } from "./leaderboards"
import { optionsFor } from "./options"

const DAYS_LINKED = 7

const pathOf = (tables: string, day: string): string => `/tables/${tables}/${day}`
const dayLink = ({ tables }: RankedGame, day: string, label = day): Html =>
  html`<a href="${pathOf(tables, day)}">${label}</a>`

async function scores({ leaderboards }: Services, game: RankedGame, day: string, viewer?: Account): Promise<Ranking> {
  const own = viewer && (await leaderboards.standingOf(viewer.id, game, day))
  return {
    path: pathOf(game.tables, day),
    headings: [game.scoreName],
    ifEmpty: "Nobody has scored.",
    rows: async (count, skip) =>
      (await leaderboards.top(game, day, count, skip)).map(({ name, score }) => ({ name, cells: [score] })),
    own: own && { name: viewer.name, place: own.place, cells: [own.best] },
  }
}

/** From a table for all time, they begin with today. */
async function earlierDays({ leaderboards }: Services, game: RankedGame, day: string): Promise<Html | false> {
  const days = await leaderboards.daysBefore(game, day === ALL_TIME ? "9999" : day, DAYS_LINKED)
  const links = days.map((each) => html`${dayLink(game, each)} `)
  return days.length > 0 && html`<p class="links">${day === ALL_TIME ? "Days" : "Earlier days"}: ${links}</p>`
}

async function otherVersions({ editions }: Services, game: RankedGame): Promise<Html | false> {
  const others = await editions.others(game)
  const links = others.map(({ tables, made }) => html`<a href="${pathOf(tables, ALL_TIME)}">${moment(made)}</a> `)
  return links.length > 0 && html`<p class="links">Tables of other versions: ${links}</p>`
}

/** One page of a table, from the place after `skip`. */
export async function tableOf(services: Services, game: RankedGame, day: string, skip: number, viewer?: Account) {
  return html`<p class="faint">${optionsFor(game, day).words}</p>
    ${await ranking(await scores(services, game, day, viewer), PAGE_ROWS, skip)} ${await earlierDays(services, game, day)}`
}

export const rankedPages = (services: Services, game: RankedGame): GamePages => ({
  async card(maySeeNames) {
    const top = maySeeNames ? await services.leaderboards.top(game, today(), CARD_ROWS) : []
    const lines = top.map(({ name, score }, at): [string, number | string] => [`${at + 1}. ${name}`, score])
    if (!lines.length) lines.push(["One round, the same for all.", ""], ["Your best try counts.", ""])
    return card(game, optionsFor(game, today()).words || "Today", lines, "Play today's round")
  },

  async leaders(viewer) {
    const top = async (day: string): Promise<Html> => ranking(await scores(services, game, day, viewer), LEADERS)
    const tables = [
      html`<h3>${dayLink(game, today(), "Today")}</h3> ${await top(today())} ${await earlierDays(services, game, today())}`,
      html`<h3>${dayLink(game, ALL_TIME, "All time, in free rounds")}</h3> ${await top(ALL_TIME)}`,
    ]
    return html`${columns(tables)} ${await otherVersions(services, game)}`
  },

  async record(account) {
    const { leaderboards } = services
    const bestDay = await leaderboards.bestDayOf(account, game)
    const tables = [
      ["Today", today()],
      ["Free rounds", ALL_TIME],
      ...(bestDay ? [[`Best day: ${bestDay}`, bestDay]] : []),
    ]
    const rows = []
    for (const [label, day] of tables) {
      const own = await leaderboards.standingOf(account, game, day)
      if (own) rows.push([dayLink(game, day, label), own.best, `${ordinal(own.place)} of ${own.of}`])
    }
    return table(["Table", "Best", "Place"], rows, "None yet. Only rounds under Online count.")
  },
})
