import type { Tone } from "../core/controls"

const VOLUME = 0.04

let audio: AudioContext | undefined
let playing: OscillatorNode | undefined

export function playTone({ hertz, ms }: Tone): void {
  // Browsers allow sound only once the page has been touched.
  if (document.hidden || !navigator.userActivation.hasBeenActive) return
  audio ??= new AudioContext()
  void audio.resume()
  playing?.stop()
  playing = new OscillatorNode(audio, { type: "square", frequency: hertz })
  playing.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination)
  playing.start()
  playing.stop(audio.currentTime + ms / 1000)
}
