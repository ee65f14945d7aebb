import { Phase } from "../../../shell/rules"
import { type GooseState, News, Seat, Stage } from "./state"
import { throwsAgain } from "./track"

function nameOf(state: GooseState, seat: number): string {
  return `${state.seats[seat] === Seat.Person ? "Player" : "CPU"} ${seat + 1}`
}

function newsLine(state: GooseState, name: string): string {
  const { news, mover, firstDie, secondDie } = state
  if (news === News.None) return ""
  if (news === News.Begun) return "First to square 63 wins"
  if (news === News.Thrown) {
    return secondDie ? `${name} throws ${firstDie} and ${secondDie}` : `${name} throws a ${firstDie}`
  }
  if (news === News.Overshot) return `Too far! ${name} bounces back`
  if (news === News.Skull) return `Skull! ${name} starts again`

  const waits = state.waits[mover]
  if (news === News.Missed) return waits ? `${name} misses a turn, ${waits} to go` : `${name} misses one last turn`
  if (news === News.Inn) return `Inn! ${name} misses ${waits} turns`
  if (news === News.Well) return `Well! ${name} misses ${waits} turns`
  if (news === News.Jail) return `Jail! ${name} misses ${waits} turns`

  let end = state.squares[mover]
  if (state.stage === Stage.Carried) end += state.steps * state.direction
  if (news === News.Opening) return `Lucky start! ${name} to ${end}`
  if (news === News.Goose) return `Goose! ${name} flies to ${end}`
  if (news === News.Bridge) return `Bridge! ${name} crosses to ${end}`
  if (news === News.Dice) return `Dice! ${name} jumps to ${end}`
  if (news === News.Labyrinth) return `Labyrinth! ${name} back to ${end}`
  if (state.direction < 0) return `${name} bounces back to ${end}`
  return `${name} stops on ${end}`
}

function turnLine(state: GooseState): string {
  if (state.stage === Stage.Rolling) return "Throwing..."
  if (state.stage !== Stage.Ready) return ""
  const seat = state.turn
  const name = nameOf(state, seat)
  const again = throwsAgain(state.news)
  if (state.waits[seat]) return `${name} has to wait`
  if (state.seats[seat] === Seat.Computer) return `${name} ${again ? "throws again" : "is next"}`
  return `${name}, ${again ? "throw again" : "your throw"}\t>`
}

/** While playing, one line says what happened and the other who is next. */
export function statusText(state: GooseState): string {
  if (state.phase === Phase.Waiting) return "An arrow or A starts Goose.\n1 to 4 play"
  const name = nameOf(state, state.mover)
  return state.phase === Phase.Playing ? `${newsLine(state, name)}\n${turnLine(state)}` : `${name} wins!`
}
