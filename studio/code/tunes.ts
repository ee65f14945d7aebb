import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view"
import { playTone } from "../../sim/web/speaker"
import { FRAMES_A_SECOND, MUSIC_FRAMES, readNote, SOUND_FRAMES, type Voice } from "../../src/kit/notes"
import { complain } from "../dialogs"
import { button } from "../dom"

/** A text of several notes, or any text in `sound(...)` or after `music:`. */
const TUNE = /(sound\(\s*|music:\s*)(["'])[^"']+\2|(["'])[A-G.][A-G#b3-7.|-]* [A-G#b3-7.| -]+\3/g
const C5_HERTZ = 523.25
const GAP_MS = 15

let playing: { notes: string; timer: ReturnType<typeof setTimeout> } | undefined

function playOn(voice: Voice, stepMs: number): void {
  playing = undefined
  try {
    const ms = readNote(voice) * stepMs
    if (!ms) return
    if (voice.semitone !== undefined) playTone({ hertz: C5_HERTZ * 2 ** (voice.semitone / 12), ms: ms - GAP_MS })
    playing = { notes: voice.notes, timer: setTimeout(() => playOn(voice, stepMs), ms) }
  } catch (error) {
    complain(error)
  }
}

class PlayButton extends WidgetType {
  constructor(private readonly code: string) {
    super()
  }

  eq(other: PlayButton): boolean {
    return other.code === this.code
  }

  /** A second press stops it. */
  private play(view: EditorView): void {
    const [before, notes] = this.code.split(/["']/)
    const tempo = Number(/\btempo:\s*([\d.]+)/.exec(view.state.doc.toString())?.[1]) || FRAMES_A_SECOND / MUSIC_FRAMES
    clearTimeout(playing?.timer)
    if (playing?.notes === notes) playing = undefined
    else playOn({ notes, at: 0 }, 1000 / (before.startsWith("sound") ? FRAMES_A_SECOND / SOUND_FRAMES : tempo))
  }

  toDOM(view: EditorView): HTMLElement {
    const made = button("", () => this.play(view), {
      className: "tune",
      ariaLabel: "Hear this tune",
      title: "Hear this tune",
    })
    // The editor would take Enter and Space for typing.
    made.onkeydown = (event) => event.stopPropagation()
    return made
  }
}

const matcher = new MatchDecorator({
  regexp: TUNE,
  decorate: (add, _, to, [code]) => add(to, to, Decoration.widget({ widget: new PlayButton(code), side: 1 })),
})

/** Puts a button after each tune in the code. */
export const tuneButtons = ViewPlugin.define(
  (view) => ({
    buttons: matcher.createDeco(view),
    update(update: ViewUpdate) {
      this.buttons = matcher.updateDeco(update, this.buttons)
    },
  }),
  { decorations: ({ buttons }) => buttons },
)
