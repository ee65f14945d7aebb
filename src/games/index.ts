import type { Game } from "../shell/game"
import { blocks } from "./blocks/view"
import { goose } from "./goose/view"
import { navigator } from "./navigator/view"
import { snake } from "./snake/view"

/** In the order of the menu. Saves name the last game by its place here, so add to the end. */
export const games: Game[] = [snake, blocks, goose, navigator]
