// The kit: the easy way to write a game. docs/kit.md is its manual.

import "./lists"

export { Sprite, TileMap } from "./assets"
export { drawSprite } from "./canvas"
export {
  drawCircle,
  drawLine,
  drawRect,
  drawText,
  fillCircle,
  fillRect,
  HEIGHT,
  textWidth,
  WIDTH,
} from "./drawing"
export type { KitGame } from "./game"
export { makeGame } from "./game"
export { held, pressed } from "./keys"
export { drawMap } from "./map-picture"
export { isSolid, loadMap, places, setTile, tileAt } from "./maps"
export type { Box } from "./maths"
export { chance, clamp, cos, random, sin, touching } from "./maths"
export { follow, moveX, moveY, takeTile, touchingTile } from "./moving"
export { sound } from "./music"
export { lose, say, win } from "./status"
export { camera, info } from "./world"
