import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { migrateSaves } from "../../sim/core/migrate"
import { readRecord, recordsIn } from "../../sim/core/records"
import { withoutLink } from "../../sim/core/saves-text"
import { readSavesFile } from "../../sim/terminal/saves-file"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"

export const sample = (...path) => join(ROOT, "test/samples", ...path)
export const RELEASES = readdirSync(sample()).filter((release) => existsSync(sample(release, "saves.json")))
export const savesOf = (release) => readSavesFile(sample(release, "saves.json"))

const recordsOf = (saves) =>
  Object.fromEntries(recordsIn(withoutLink(saves)).map((key) => [key, readRecord(saves, key)]))

/** What a browser has made of a release's saves is what Node makes of them, which samples.test.ts plays. */
export function expectWhole(saves, release) {
  expect(recordsOf(saves)).toEqual(recordsOf(migrateSaves(loadBuild().games, savesOf(release))))
}
