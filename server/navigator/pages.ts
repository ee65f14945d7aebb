import { html } from "hono/html"
import { CARD_ROWS, card, columns, type GamePages, type Html, moment, table } from "../page/layout"
import { LEADERS, PAGE_ROWS, type Ranking, ranking } from "../page/ranking"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import { counted } from "../words"
import type { RaceLeaders, Runner, Winner } from "./leaders"
import { asTime, DIFFICULTIES } from "./races"
import { NAVIGATOR_ID } from "./referee"

const RECENT_RACES = 10
/** The last words of the tables' addresses. */
const TABLES = ["wins", ...DIFFICULTIES.map((name) => name.toLowerCase())]

const time = (ms: number | null): string => (ms === null ? "-" : asTime(ms))

async function rankingOf(leaders: RaceLeaders, name: string, viewer?: Account): Promise<Ranking & { title: string }> {
  const common = { path: `/tables/${NAVIGATOR_ID}/${name}`, ifEmpty: "Nobody has won yet." }
  if (name === "wins") {
    const own = viewer && (await leaders.winsOf(viewer.id))
    const row = <Row extends Winner>(each: Row) => ({ ...each, cells: [each.wins, each.games] })
    const rows = async (count: number, skip: number) => (await leaders.mostWins(count, skip)).map(row)
    return { ...common, title: "Most wins", headings: ["Wins", "Games"], rows, own: own && row(own) }
  }
  const level = TABLES.indexOf(name) - 1
  const own = viewer && (await leaders.timeOf(viewer.id, level))
  const row = <Row extends Runner>(each: Row) => ({ ...each, cells: [time(each.best)] })
  const rows = async (count: number, skip: number) => (await leaders.bestTimes(level, count, skip)).map(row)
  return { ...common, title: `Best times: ${DIFFICULTIES[level]}`, headings: ["Time"], rows, own: own && row(own) }
}

/** One page of a table, if there is one of that name. */
export async function raceTable(leaders: RaceLeaders, name: string, skip: number, viewer?: Account) {
  if (!TABLES.includes(name)) return undefined
  const found = await rankingOf(leaders, name, viewer)
  return { title: `Navigator. ${found.title}`, body: await ranking(found, PAGE_ROWS, skip) }
}

export const navigatorPages = ({ races, raceLeaders }: Services): GamePages => ({
  async card(maySeeNames) {
    const wins = maySeeNames ? await raceLeaders.mostWins(CARD_ROWS) : []
    const lines = wins.map((row, at): [string, string] => [`${at + 1}. ${row.name}`, counted(row.wins, "win")])
    if (!lines.length) lines.push(["Find the keys, and be first", ""], ["out of the house.", ""])
    return card({ id: NAVIGATOR_ID, name: "Navigator", kind: "built-in" }, "Live races", lines, "Join or start a race")
  },

  async leaders(viewer) {
    const tables: Html[] = []
    for (const name of TABLES) {
      const found = await rankingOf(raceLeaders, name, viewer)
      tables.push(html`<h3>${found.title}</h3> ${await ranking(found, LEADERS)}`)
    }
    return columns(tables)
  },

  async record(account) {
    const tallies = (await races.talliesOf(account)).map((row) => [
      DIFFICULTIES[row.difficulty],
      row.games,
      row.wins,
      time(row.best),
    ])
    const recent = (await races.latest(account, RECENT_RACES)).map((race) => [
      html`${moment(race.ended)}<br /><span class="faint">${DIFFICULTIES[race.difficulty]}, ${race.racers} players${race.hasLeft && ", left early"}</span>`,
      race.winner ?? "no one",
      time(race.ms),
    ])
    return html`${table(["Difficulty", "Games", "Wins", "Best time"], tallies)}
      <h3>Last races</h3> ${table(["Race", "Winner", "Time"], recent, "None yet. Only races under Online count.")}`
  },
})
