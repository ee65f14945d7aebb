import { CODE_LIMIT, codeEnd } from "../sim/core/build"
import { STORE_BYTES } from "../sim/core/runtime"
import { SETTINGS_BYTES } from "../sim/core/store"
import { withCommas } from "./problems"

const FLASH_PAGE_BYTES = 4096
const PROGRAM_HEADER_BYTES = 128
/** What the runtime's store has room for: all beside the saves, but for its last page, which it never uses. */
export const MOST_IMAGE_BYTES = STORE_BYTES - SETTINGS_BYTES - FLASH_PAGE_BYTES - PROGRAM_HEADER_BYTES

/** Why no board would run this program, if none would. */
export function faultOfSize(bytecode: Uint8Array): string | undefined {
  if (codeEnd(bytecode) >= CODE_LIMIT)
    return "This game alone has more code than a board can hold. Move tables and art into texts, pictures or maps, which do not count."
  const over = bytecode.length - MOST_IMAGE_BYTES
  return over > 0
    ? `The pictures and maps are at least ${withCommas(over)} bytes too large for a board. Make some smaller.`
    : undefined
}
