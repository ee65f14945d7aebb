import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js"
import { zipSync } from "fflate"
import { type GameFiles, isSource } from "../../builder/files"
import { hashOf } from "../../builder/fingerprint"
import { withCommas } from "../../builder/problems"
import { unzipGame } from "./zip"

// A link holds a hash, and then a zip of the game's sources, after its "#", which a browser sends to no server.

/** The largest starter needs 5,000. */
export const LONGEST_LINK = 100_000
/** Of every file, so that one game always has one link. */
const MODIFIED = "2000-01-01T12:00:00"

export function linkTextOf(files: GameFiles): string {
  const sources = Object.fromEntries(Object.entries(files).filter(([path]) => isSource(path)))
  const zip = toBase64url(zipSync(sources, { level: 9, mtime: MODIFIED }))
  const text = hashOf(zip) + zip
  if (text.length <= LONGEST_LINK) return text
  const [needs, may] = [text.length, LONGEST_LINK].map(withCommas)
  throw new Error(`A link may have ${may} letters, and this game needs ${needs}. Download it, and share the zip.`)
}

export function filesInLink(text: string): GameFiles {
  if (text.length > LONGEST_LINK)
    throw new Error(`This link has over ${withCommas(LONGEST_LINK)} letters, so it is no game's.`)
  // A message may have put a full stop or a bracket after it.
  const [, hash, zip] = /^(\w{12})([\w-]*)/.exec(text) ?? []
  if (!zip || hash !== hashOf(zip))
    throw new Error("This link is damaged or cut short. Ask for it again, and copy all of it.")
  return unzipGame(fromBase64url(zip))
}
