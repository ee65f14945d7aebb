import type { BuiltGame } from "../../shell/built-game"
import { hintOf } from "./rules/hints"
import { blocksRules } from "./rules/index"
import type { BlocksState } from "./rules/state"
import { FINGERPRINT, SAVED_FIELDS } from "./saved"
import { closeArt, openArt } from "./view/art"
import { drawBlocks } from "./view/index"

export const blocks: BuiltGame<BlocksState> = {
  name: "Blocks",
  id: "blocks",
  version: 2,
  saved: SAVED_FIELDS,
  rules: blocksRules,
  open: openArt,
  close: closeArt,
  draw: drawBlocks,
  hint: hintOf,
  controls:
    "< >\tshift\n^, B\tturn, turn back\nHold ^\tswap piece\nHold ~\tsoft drop\nA\thard drop\n~ twice\thard drop (option)",
  options: "Level|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15\nUp turns|Clockwise|Anticlockwise\nDown twice drops|On|Off",
  fullScreen: true,
  ranked: {},
  fingerprint: FINGERPRINT,
}
