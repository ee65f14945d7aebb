import type { BuiltGame } from "../shell/built-game"
import { blocks } from "./blocks/index"
import { goose } from "./goose/index"
import { navigator } from "./navigator/index"
import { snake } from "./snake/index"

/** The built-in games, in the order of the menu. A build with other games takes another list in place of this one. */
export const games: BuiltGame[] = [snake, blocks, goose, navigator]
