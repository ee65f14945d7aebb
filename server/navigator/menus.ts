import { MAX_ROWS, SEAT_KEPT_MS } from "../../src/console/link/protocol"
import type { Listing, Refusal, WaitingRoom } from "../cluster/messages"
import { type Act, type Menu, type Row, stay, text } from "../lobby/screen"
import { counted } from "../words"
import { asTime, DIFFICULTIES, type Outcome, type Tally } from "./races"

const GAMES_A_PAGE = MAX_ROWS - 1

export const lastPage = (games: number): number => Math.max(0, Math.ceil(games / GAMES_A_PAGE) - 1)

export function home(
  name: string,
  last: Outcome | undefined,
  acts: Record<"quick" | "join" | "create" | "record" | "back", Act>,
  open: number,
): Menu {
  const news = last ? `Last winner\t${last.winner ?? "no one"}` : "Every race here counts"
  return {
    title: `Online\t${name}\n${news}`,
    rows: [
      [`Join a game\t${open} open`, acts.join],
      ["Create a game", acts.create],
      ["Race the computer", acts.quick],
      ["My record", acts.record],
    ],
    back: acts.back,
  }
}

export function difficulties(choose: (difficulty: number) => Promise<void>, back: Act): Menu {
  return { title: "Create a game\nHow hard?", rows: DIFFICULTIES.map((name, at) => [name, () => choose(at)]), back }
}

export function games(
  all: (Listing | undefined)[],
  page: number,
  acts: { join(table: string): Promise<void>; turnTo(page: number): void; back: Act },
): Menu {
  const first = page * GAMES_A_PAGE
  const rows = all
    .slice(first, first + GAMES_A_PAGE)
    .map(
      (game): Row =>
        game
          ? [`${game.host}\t${DIFFICULTIES[game.difficulty]} ${game.people + game.rivals}`, () => acts.join(game.table)]
          : ["(no longer open)"],
    )
  if (all.length > first + GAMES_A_PAGE) rows.push(["More games", () => acts.turnTo(page + 1)])
  const back = page ? () => acts.turnTo(page - 1) : acts.back
  return rows.length
    ? { title: "Join a game\nHost\tPlayers", rows, back }
    : text("Join a game", ["None is open yet.", "New games show here.", "", "< Back"], back, stay)
}

export function waitingRoom(room: WaitingRoom, name: string, acts: Record<"start" | "rivals" | "leave", Act>): Menu {
  const { host, difficulty, people, rivals, names } = room
  const heading = `${DIFFICULTIES[difficulty]}\t${counted(people + rivals, "player")}`
  const list = (most: number): string[] =>
    people > most ? [...names.slice(0, most - 1), `and ${people - most + 1} more`] : names
  if (host !== name) {
    const computers = rivals ? [counted(rivals, "computer rival")] : []
    const lines = [...list(5 - computers.length), ...computers, "< Leave"]
    return text(`${heading}\n${host} will start`, lines, acts.leave, stay)
  }
  return {
    title: `${heading}\n${people + rivals > 1 ? "Start when all are in" : "Wait, or add a rival"}`,
    rows: [
      ["Start", acts.start],
      [`Computer rivals\t${rivals}`, acts.rivals],
      ...list(MAX_ROWS - 2).map((each): Row => [`@ ${each}`]),
    ],
    back: acts.leave,
  }
}

export function tooFew(back: Act): Menu {
  return text("A race needs two", ["Wait for someone to join,", "or add a computer rival.", "", "< Back"], back)
}

export function out(victor: string, leave: Act): Menu {
  const lines = ["The race goes on.", "Stay to see who wins.", "", "< Leave"]
  return text(`You are out\n${victor && `Beaten by ${victor}`}`, lines, leave, stay)
}

export function result(outcome: Outcome, name: string, saved: boolean, onward: Act): Menu {
  const { winner, difficulty, racers, ms } = outcome
  const title = winner === name ? "You won!" : winner ? `${winner} won` : "No one won"
  const lines = [`Time\t${asTime(ms)}`, `Difficulty\t${DIFFICULTIES[difficulty]}`, `Players\t${racers}`]
  return text(title, [...lines, saved ? "" : "It is not saved yet", "> Go on"], onward)
}

export function record(name: string, tallies: Tally[], back: Act): Menu {
  const rows = tallies.flatMap(({ difficulty, games, wins, best }) => [
    `${DIFFICULTIES[difficulty]}\t${wins} of ${games} won`,
    `  best time\t${best === null ? "-" : asTime(best)}`,
  ])
  return text(`My record\t${name}`, rows, back)
}

const REFUSALS: Record<Refusal, [title: string, ...lines: string[]]> = {
  started: ["That game has started"],
  full: ["That game is full"],
  closed: ["That game is over"],
  away: ["You lost your seat", "You were away for", `over ${SEAT_KEPT_MS / 1000} seconds.`],
  fault: ["Your race is over", "The server had a fault.", "The race does not count."],
  lost: ["Your race is over", "Its server has stopped, or", "is out of reach. The race", "does not count for you."],
  unknown: ["Your race is over", "The server cannot tell yet", "whether it counts. Look", "at My record later."],
}

export function refusal(why: Refusal, onward: Act): Menu {
  const [title, ...lines] = REFUSALS[why]
  return text(title, [...lines, "", "> Go on"], onward)
}
