import { type Act, type Menu, stay, text } from "../lobby/screen"
import { ordinal } from "../words"
import { ALL_TIME, type RoundRow, type Standing, today } from "./leaderboards"
import type { RoundEnding } from "./round"

export const TABLE_ROWS = 6

type Acts = Record<"daily" | "free" | "todaysTable" | "allTimeTable" | "back", Act>

const when = (day: string): string => (day === ALL_TIME ? "all time" : day === today() ? "today" : "that day")
const placeIn = (day: string, { place, of }: Standing): string => `${ordinal(place)} of ${of} ${when(day)}`

export function home(name: string, variety: string, standing: Standing | undefined, acts: Acts): Menu {
  return {
    title: `Online\t${name}\n${standing ? placeIn(today(), standing) : "Your best try counts"}`,
    rows: [
      ["Today's round", acts.daily],
      ["Free round", acts.free],
      ["Today's table", acts.todaysTable],
      ["All-time table", acts.allTimeTable],
      ...(variety ? [[`  Today's ${variety}`] as [string]] : []),
    ],
    back: acts.back,
  }
}

/**
 * It lies behind the round, and shows if that ends before the server has answered. No key leaves it, since a stray one
 * would cut off the notes that are still to come. If the link stalls, the handheld offers a way out by itself.
 */
export const waiting = (): Menu => text("Online\tSending...", ["The server is scoring", "your round."], stay)

const ENDINGS: Record<RoundEnding, [title: string, ...remark: string[]]> = {
  over: ["Round over"],
  left: ["You left", "It counts as far as it got."],
  cut: ["Cut off", "It counts as far as the", "server saw it."],
  long: ["Time is up", "It counts as far as it got."],
  foul: ["Refused", "Keys came ahead of time.", "It counts up to there."],
  fault: ["Game fault", "The game failed, not you.", "It counts up to there."],
  differs: ["Scores differ", "The game's fault, not yours.", "The server's score counts."],
}

export function result(
  { ending, score, day }: RoundRow,
  game: { name: string; scoreName: string },
  standing: Standing | "unsaved" | undefined,
  acts: { again?: Act; table?: Act; back: Act },
): Menu {
  const [title, ...remark] = ENDINGS[ending ?? "cut"]
  const isPlaced = typeof standing === "object"
  const place = isPlaced ? placeIn(day, standing) : standing ? "It is not saved yet" : "No score, so no place"
  const heading = `${title}\t${game.scoreName} ${score}\n${place}`
  const best = isPlaced && standing.best !== score ? [`Your best counts: ${standing.best}`] : []
  if (!acts.again) return text(heading, [`Your last round of ${game.name}.`, ...remark, ...best, "> Go on"], acts.back)
  return {
    title: heading,
    rows: [["Again", acts.again], ["The table", acts.table], ...[...remark, ...best].map((line): [string] => [line])],
    back: acts.back,
  }
}

export function table(day: string, top: { name: string; score: number }[], own: Standing | undefined, back: Act): Menu {
  const rows = top.map(({ name, score }, at) => `${at + 1}. ${name}\t${score}`)
  const which = day === ALL_TIME ? "Free rounds" : day === today() ? "Today's round" : day
  const title = `${which}\n${own ? `You: ${ordinal(own.place)} of ${own.of}\t${own.best}` : ""}`
  return text(title, rows.length ? rows : ["Nobody has scored yet.", "", "< Back"], back)
}
