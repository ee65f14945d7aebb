import workerpool from "workerpool"
import type { Jobs } from "./worker/main"

/** From studio-worker.js, which the page loads when it first needs it. */
declare const studioWorker: string

/** Far above any real build, also on a slow computer. */
const LONGEST_JOB_MS = 120_000

let script: Promise<string> | undefined

function loadScript(): Promise<string> {
  script ??= new Promise<string>((resolve, reject) => {
    const onload = (): void => resolve(URL.createObjectURL(new Blob([studioWorker], { type: "text/javascript" })))
    const onerror = (): void => {
      script = undefined
      reject(new Error("The compiler could not be loaded. Check the network."))
    }
    document.head.append(Object.assign(document.createElement("script"), { src: "studio-worker.js", onload, onerror }))
  })
  return script
}

/** A worker with the compiler in it. It does one job after another, and is replaced if one never ends. */
class Thread {
  private pool?: workerpool.Pool

  async run<Name extends keyof Jobs>(name: Name, ...values: Parameters<Jobs[Name]>): Promise<ReturnType<Jobs[Name]>> {
    const url = await loadScript()
    this.pool ??= workerpool.pool(url, { maxWorkers: 1, workerType: "web" })
    return await this.pool.exec(name, values).timeout(LONGEST_JOB_MS)
  }
}

/** Two, so that a hint never waits for a build. */
export const [building, hinting] = [new Thread(), new Thread()]
