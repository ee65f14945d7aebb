import { Phase } from "../../../shell/rules"
import { filledIn } from "../../../shell/strings"
import { type GooseState, News, Seat, Stage } from "./state"
import { throwsAgain } from "./track"

function nameOf(state: GooseState, seat: number): string {
  return `${state.seats[seat] === Seat.Person ? "Player" : "CPU"} ${seat + 1}`
}

/** In the order of `News`. A star stands for the player, and a hash for the dice, the turns to miss or a square. */
const NEWS = `First to square 63 wins

* throws #
Too far! * bounces back
* misses a turn, # to go
Lucky start! * to #
Goose! * flies to #
Bridge! * crosses to #
Dice! * jumps to #
Labyrinth! * back to #
Skull! * starts again
Inn! * misses # turns
Well! * misses # turns
Jail! * misses # turns
* stops on #
`

function newsLine(state: GooseState, name: string): string {
  const { news, mover, firstDie, secondDie } = state
  let from = 0
  for (let line = 0; line < news; line++) from = NEWS.indexOf("\n", from) + 1
  let text = NEWS.slice(from, NEWS.indexOf("\n", from))
  let value: string | number = state.waits[mover]
  if (news === News.Thrown) value = secondDie ? `${firstDie} and ${secondDie}` : `a ${firstDie}`
  else if (!value) {
    value = state.squares[mover] + (state.stage === Stage.Carried ? state.steps * state.direction : 0)
    if (news === News.Missed) text = "* misses one last turn"
    if (news === News.Plain && state.direction < 0) text = "* bounces back to #"
  }
  return filledIn(filledIn(text, "*", name), "#", value)
}

function turnLine(state: GooseState): string {
  if (state.stage === Stage.Rolling) return "Throwing..."
  if (state.stage !== Stage.Ready) return ""
  const seat = state.turn
  const name = nameOf(state, seat)
  const again = throwsAgain(state.news)
  if (state.waits[seat]) return `${name} has to wait`
  if (state.seats[seat] === Seat.Computer) return `${name} ${again ? "throws again" : "is next"}`
  if (state.tappingUntil) return `${name} is next`
  return `${name}, ${again ? "throw again" : "your throw"}\t>`
}

/** While playing, one line says what happened and the other who is next. */
export function statusText(state: GooseState): string {
  if (state.phase === Phase.Waiting) return "An arrow or A starts Goose.\n1 to 4 play"
  const name = nameOf(state, state.mover)
  return state.phase === Phase.Playing ? `${newsLine(state, name)}\n${turnLine(state)}` : `${name} wins!`
}
