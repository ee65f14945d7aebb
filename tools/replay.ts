import { readFileSync, statSync, writeFileSync } from "node:fs"
import { resolve } from "node:path"
import { GIF_FRAME_MS, toGif } from "../sim/core/gif"
import { STEP_MS } from "../sim/core/handheld"
import { type Look, toPng, toText } from "../sim/core/picture"
import { MAX_REPLAY_BYTES, Playback, parseReplay, type Replay } from "../sim/core/replay"
import { loadBuild } from "./load-build"
import { checkWritable } from "./output"

export interface ReplayOptions extends Look {
  png?: string
  gif?: string
  text?: string | true
  /** In seconds. */
  from?: number
  to?: number
}

const MAX_GIF_MINUTES = 10
const SLICE_MS = 10_000
const PROGRESS_EVERY_MS = 1000

function readReplay(file: string): Replay {
  try {
    if (statSync(file).size > MAX_REPLAY_BYTES) throw new Error(`the limit is ${MAX_REPLAY_BYTES >> 20} MB`)
    return parseReplay(readFileSync(file))
  } catch (error) {
    throw new Error(`Cannot replay ${file}: ${(error as Error).message}`)
  }
}

function checkOutput(output: string, input: string): void {
  if (resolve(output) === resolve(input)) throw new Error(`${output} is the replay itself; name another file`)
  checkWritable(output)
}

export function replay(file: string, options: ReplayOptions): void {
  const { png, gif, text } = options
  const recording = readReplay(file)
  const end = Math.min(recording.end, Math.round(((options.to ?? Number.POSITIVE_INFINITY) * 1000) / STEP_MS) * STEP_MS)
  const from = (options.from ?? 0) * 1000
  if (from > end) throw new Error(`--from is after the end, which is at ${end / 1000} s`)
  if (gif && end - from > MAX_GIF_MINUTES * 60_000) {
    throw new Error(`The limit for a GIF is ${MAX_GIF_MINUTES} minutes; choose a part with --from and --to`)
  }
  for (const output of [png, gif, text]) if (typeof output === "string") checkOutput(output, file)

  const playback = new Playback(loadBuild(), recording)
  const { handheld } = playback
  let reportedAt = performance.now()
  const runTo = (ms: number): void => {
    do {
      playback.runTo(Math.min(ms, handheld.time + SLICE_MS))
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) continue
      reportedAt = performance.now()
      process.stderr.write(
        `Replaying: ${Math.floor((100 * handheld.time) / end)} %${process.stderr.isTTY ? "\r" : "\n"}`,
      )
    } while (handheld.time < ms)
  }
  function* pictures(): Generator<Uint8Array> {
    for (let ms = from; ms < end + GIF_FRAME_MS; ms += GIF_FRAME_MS) {
      runTo(Math.min(ms, end))
      yield handheld.pixels()
    }
  }

  if (gif) writeFileSync(gif, toGif(pictures(), options))
  runTo(end)
  if (png) writeFileSync(png, toPng(handheld.pixels(), options))
  if (typeof text === "string") writeFileSync(text, toText(handheld.pixels()))
  else if (text || !(png || gif)) process.stdout.write(toText(handheld.pixels()))
}
