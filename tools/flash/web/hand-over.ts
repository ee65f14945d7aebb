// How the studio gives the flasher a firmware. Local files share no storage that both could rely on, so they talk.

const FROM_STUDIO = "?studio"
const WANTED = "firmware wanted"
const GONE = "The studio that opened this page is gone. Choose Flash there again."
const PATIENCE_MS = 5000

/** All local files count as one origin, by either of two names. */
const isOurs = ({ origin }: MessageEvent): boolean =>
  location.protocol === "file:" ? ["null", "file://"].includes(origin) : origin === location.origin

/** `facts` are as in a firmware.js. */
export function openFlasher(facts: string): void {
  const flasher = open(`flash.html${FROM_STUDIO}`)
  addEventListener("message", (event) => event.source === flasher && isOurs(event) && flasher?.postMessage(facts, "*"))
}

/** The studio's facts, if the studio has opened this tab. They outlast a look at the manual. */
export async function handedFacts(): Promise<string | undefined> {
  if (location.search === FROM_STUDIO) sessionStorage.setItem(FROM_STUDIO, "yes")
  if (!sessionStorage.getItem(FROM_STUDIO)) return undefined
  return new Promise((resolve, reject) => {
    addEventListener("message", (event) => event.source === opener && isOurs(event) && resolve(event.data))
    setTimeout(() => reject(new Error(GONE)), PATIENCE_MS)
    opener?.postMessage(WANTED, "*")
  })
}
