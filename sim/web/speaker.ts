import type { Tone } from "../core/services"

const VOLUME = 0.04

let audio: AudioContext | undefined
let playing: OscillatorNode | undefined

/** If the browser has no sound to give, play goes on in silence. */
export function playTone({ hertz, ms }: Tone): void {
  try {
    // Browsers allow sound only once the page has been touched.
    if (document.hidden || navigator.userActivation?.hasBeenActive === false) return
    audio ??= new AudioContext()
    audio.resume().catch(() => {})
    playing?.stop()
    playing = undefined
    if (!ms) return
    playing = new OscillatorNode(audio, { type: "square", frequency: hertz })
    playing.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination)
    playing.start()
    playing.stop(audio.currentTime + ms / 1000)
  } catch {
    playing = undefined
  }
}
