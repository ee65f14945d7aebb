import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import envPaths from "env-paths"
import { type Board, CHIPS } from "../boards"

/** The newest release of the ESP32 runtime; it runs the bytecode of the pinned compiler. */
const RELEASE = "v2.16.1"
const DOWNLOAD_TIMEOUT_MS = 120_000
const ESP_IMAGE_MAGIC = 0xe9

export interface RuntimeSource {
  url: string
  cache: string
}

const UPSTREAM: RuntimeSource = {
  url: `https://github.com/microsoft/devicescript-esp32/releases/download/${RELEASE}`,
  cache: join(envPaths("snake-handheld", { suffix: "" }).cache, RELEASE),
}

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) })
  if (!response.ok) throw new Error(`status ${response.status}`)
  const bytes = new Uint8Array(await response.arrayBuffer())
  // A hotel's login page also answers 200.
  if (bytes[0] !== ESP_IMAGE_MAGIC) throw new Error("the answer is no ESP32 image")
  return bytes
}

/** The chip's bare runtime: the given file as it is, or else the pinned release, downloaded once. */
export async function bareRuntime({ archId }: Board, file?: string, source = UPSTREAM): Promise<Uint8Array> {
  if (file) {
    if (!existsSync(file)) throw new Error(`There is no file ${file}. Check the path after --runtime.`)
    return readFileSync(file)
  }
  const name = `devicescript-${archId}-${archId}_bare-0x${CHIPS[archId].flashOffset.toString(16)}.bin`
  const cached = join(source.cache, name)
  if (!existsSync(cached)) {
    const url = `${source.url}/${name}`
    const bytes = await download(url).catch((error) => {
      throw new Error(
        `Cannot download the runtime (${error.message}). Go online, or fetch ${url} elsewhere and pass it with --runtime.`,
      )
    })
    mkdirSync(source.cache, { recursive: true })
    writeFileSync(`${cached}.part`, bytes)
    renameSync(`${cached}.part`, cached)
  }
  return readFileSync(cached)
}
