import { readFileSync, statSync } from "node:fs"
import { Projector, type Showing } from "../sim/core/film"
import { toGif } from "../sim/core/gif"
import { STEP_MS } from "../sim/core/handheld"
import { type Look, toText } from "../sim/core/picture"
import { Playback } from "../sim/core/playback"
import { toPng } from "../sim/core/png"
import { MAX_REPLAY_BYTES, nameOfFirmware, parseReplay, type Replay } from "../sim/core/replay"
import { replaceFile } from "../sim/terminal/files"
import { checkOutput } from "../sim/terminal/saves-file"
import { loadBuild } from "./load-build"

export interface ReplayOptions extends Look {
  png?: string
  gif?: string
  text?: string | true
  keys?: boolean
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

/** Tells on standard error how far a long run has got. */
function withProgress(playback: Playback, end: number): Showing {
  const { handheld } = playback
  let reportedAt = performance.now()
  const runTo = (ms: number): void => {
    do {
      playback.runTo(Math.min(ms, handheld.time + SLICE_MS))
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) continue
      reportedAt = performance.now()
      const share = Math.floor((100 * handheld.time) / end)
      process.stderr.write(`Replaying: ${share} %${process.stderr.isTTY ? "\r" : "\n"}`)
    } while (handheld.time < ms)
  }
  return { runTo, pixels: () => playback.pixels() }
}

function runKeys(file: string, recording: Replay): Playback {
  const firmware = nameOfFirmware(loadBuild())
  if (!recording.shots.length && recording.firmware && recording.firmware !== firmware) {
    console.error(
      `${file} has only keys, and was made on firmware ${recording.firmware}. On this one, ${firmware}, it may play differently.`,
    )
  }
  return new Playback(loadBuild(), recording)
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
  for (const output of [png, gif, text]) if (typeof output === "string") checkOutput(output, { "the replay": file })

  const hasPictures = recording.shots.length > 0
  const playback = hasPictures && !options.keys ? undefined : runKeys(file, recording)
  const run = playback ? withProgress(playback, end) : new Projector(recording.shots)
  if (gif) replaceFile(gif, toGif(run, from, end, options))
  run.runTo(end)
  if (png) replaceFile(png, toPng(run.pixels(), options))
  if (typeof text === "string") replaceFile(text, toText(run.pixels()))
  else if (text || !(png || gif)) process.stdout.write(toText(run.pixels()))
  if (playback && hasPictures) {
    const { differsAt } = playback
    if (differsAt !== undefined) process.exitCode = 1
    console.error(
      differsAt === undefined
        ? "On this firmware the keys give exactly the recorded pictures."
        : `On this firmware the pictures first differ from those recorded at ${differsAt / 1000} s.`,
    )
  }
}
