import { Key } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { NO_COMMAND } from "../../../shell/online"
import { baseState, Phase, type Rules } from "../../../shell/rules"
import { buildSlice, planWing } from "./build"
import { runCommand } from "./commands"
import { commandFor, followView, Page, Report, type Seat } from "./controls"
import { headingText, seatHint } from "./hint"
import { markChanged } from "./people"
import { startRace, tickRace } from "./race"
import { Heading, readWide, VIEW_BYTES, View, writeNews, writeView, writeWide } from "./seat-view"
import { Change, FIRST_PLAYER, Field, Mode, RACE_SECONDS, RECORD, Stage, TICK_MS, type World } from "./state"

// A race alone: the world and the one person's seat, both on the handheld.

export enum Option {
  Difficulty,
  Rivals,
}

export const YOU = FIRST_PLAYER
const SLICE_MS = 10
/**
 * What a tick of the race changes is shown in a tick of its own before the next, so that a key never
 * waits for both it and a rival's thinking. Only such a tick is due at an odd time.
 */
const NEWS_DELAY_MS = 49
/** Unlike any hint of the race. */
const BUILDING_HINT = -1
/** For each value of the option, the number of players. */
const PLAYERS = "\x03\x04\x02"

export interface NavigatorState extends World, Seat {
  people: Buffer
  occupants: Buffer
}

function createNavigator(options: Buffer, seed: number): NavigatorState {
  const difficulty = options[Option.Difficulty]
  const view = Buffer.alloc(VIEW_BYTES)
  view[View.Heading] = Heading.Building
  view.set(Buffer.from("Rival"), View.Name)
  const world = planWing(seed, difficulty, PLAYERS.charCodeAt(options[Option.Rivals]))
  // Fields are searched from the first, so the world's lead. A missing one takes longest, hence `changed`.
  const state = { ...world, view, page: Page.Room, cursor: 0, changed: 0, ...baseState(world.seed, difficulty) }
  return state as unknown as NavigatorState
}

/** Brings your seat up to date with the world. */
function showChanges(state: NavigatorState): void {
  const people = state.people
  const view = state.view
  const changed = people[YOU + Field.Changed]
  people[YOU + Field.Changed] = 0
  if (view[View.Heading] === Heading.Building) state.report = Report.Everything
  if (changed & Change.Sight) {
    writeView(state, YOU, view)
    state.report |= Report.View
  } else if (changed) {
    writeNews(state, YOU, view)
    state.report |= Report.News
  }
  followView(state)
  if (people[YOU + Field.Mode] !== Mode.Finished) return
  state.phase = Phase.Lost
  if (state.winner !== YOU) return
  state.phase = Phase.Won
  state.score = RACE_SECONDS - readWide(view, View.SecondsLeft)
}

function rebuild(state: NavigatorState): void {
  if (state.stage !== Stage.Racing) return
  const people = state.people
  for (let who = YOU; who < state.firstTrader; who += RECORD) {
    const mode = people[who + Field.Mode]
    if (mode === Mode.Finished) continue
    if (mode === Mode.Waiting) continue
    // Of two fighters, the first is followed by the other.
    if (mode === Mode.Fighting) if (people[who + Field.Next] !== people[who + Field.Partner]) continue
    state.occupants[people[who + Field.Room]] = who
  }
  writeView(state, YOU, state.view)
  followView(state)
}

function pressKey(state: NavigatorState, key: Key, action: Action): void {
  if (state.phase === Phase.Waiting && action === Action.Click && (key <= Key.Left || key === Key.A)) {
    state.phase = Phase.Playing
    state.hint = BUILDING_HINT
  }
  // The news' tick comes early, so that a paused race shows what a restored one would.
  if (action === Action.Pause && state.due & 1) tick(state)
  if (action !== Action.Press) return
  if (state.stage !== Stage.Racing) return
  const command = commandFor(state, key)
  if (command !== NO_COMMAND) runCommand(state, YOU, command)
  const shownSeconds = readWide(state.view, View.SecondsLeft)
  showChanges(state)
  // The clock waits for its own tick.
  if (state.due & 1 && state.phase === Phase.Playing) writeWide(state.view, View.SecondsLeft, shownSeconds)
}

/** It never clears `peril`: at ten ticks a second, checking the panel costs less than foreseeing the end. */
function tick(state: NavigatorState): void {
  if (state.due & 1) {
    state.due += TICK_MS - NEWS_DELAY_MS
    markChanged(state, YOU, Change.News)
    showChanges(state)
    return
  }
  if (state.stage === Stage.Racing) {
    tickRace(state)
    state.due += state.people[YOU + Field.Changed] ? NEWS_DELAY_MS : TICK_MS
    return
  }
  buildSlice(state)
  if (state.stage < Stage.Racing) state.due += SLICE_MS
  else {
    startRace(state)
    state.due += NEWS_DELAY_MS
  }
}

export function hintText(state: NavigatorState): string {
  if (state.phase === Phase.Playing) return seatHint(state)
  return state.phase === Phase.Waiting ? "An arrow or A starts a race.\nBe first out" : headingText(state)
}

export const navigatorRules: Rules<NavigatorState> = {
  create: createNavigator,
  key: pressKey,
  tick,
  startsItself: true,
  derived: "view occupants firstRival changed",
  rebuild,
}
