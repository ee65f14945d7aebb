// The kit: the easy way to write a game. docs/kit.md is its manual.

import "./lists"

export { Sprite, TileMap } from "./assets"
export {
  drawCircle,
  drawLine,
  drawRect,
  drawSprite,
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
export {
  drawMap,
  follow,
  isSolid,
  loadMap,
  moveX,
  moveY,
  places,
  setTile,
  takeTile,
  tileAt,
  touchingTile,
} from "./maps"
export type { Box } from "./maths"
export { chance, clamp, cos, random, sin, touching } from "./maths"
export { sound } from "./music"
export { lose, say, win } from "./status"
export { camera, info } from "./world"
