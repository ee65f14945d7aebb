import { copyFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"

const KINDS_OF_ENEMY = 60
const PICTURES = 20
const LEVELS = 12

const enemySource = (
  kind: number,
): string => `import { chance, clamp, drawSprite, info, moveX, sin, touching } from "snake-handheld/kit"
import { beetle${kind % PICTURES} } from "./pictures"

type Body = { x: number; y: number; width: number; height: number }

export function move${kind}(enemy: Body & { speed: number }, hero: Body): void {
  const distance = hero.x - enemy.x
  if (Math.abs(distance) < ${20 + kind}) enemy.speed = clamp(enemy.speed + distance / ${100 + kind}, -1, 1)
  else if (chance(${1 + (kind % 5)})) enemy.speed = -enemy.speed
  if (moveX(enemy, enemy.speed * (1 + sin(info.frame * ${kind + 1}) / 2))) enemy.speed = 0
  if (touching(enemy, hero) && info.frame % ${kind + 2} === 0) info.score += ${kind}
}

export function draw${kind}(enemy: Body & { speed: number }): void {
  if (info.frame % ${kind + 3} > 0) drawSprite(beetle${kind % PICTURES}, enemy.x, enemy.y, enemy.x / 2, enemy.speed < 0)
}
`

/** Grows a new platformer into more than a class would write: 60 more files with 18 KB of code, 20 pictures and 12 levels. */
export function enlarge(folder: string): void {
  const inFolder = (path: string): string => join(folder, path)
  const kinds = Array.from({ length: KINDS_OF_ENEMY }, (_, kind) => kind)
  for (const kind of kinds) {
    writeFileSync(inFolder(`enemy${kind}.ts`), enemySource(kind))
    copyFileSync(inFolder("pictures/beetle.8x6.png"), inFolder(`pictures/beetle${kind % PICTURES}.8x6.png`))
  }
  for (let level = 0; level < LEVELS; level++)
    copyFileSync(inFolder("maps/level3.txt"), inFolder(`maps/extra${level}.txt`))
  const all = (name: string): string => `[${kinds.map((kind) => name + kind).join(", ")}]`
  const head = [
    ...kinds.map((kind) => `import { draw${kind}, move${kind} } from "./enemy${kind}"`),
    `const MOVES = ${all("move")}`,
    `const DRAWINGS = ${all("draw")}`,
  ]
  const code = readFileSync(inFolder("index.ts"), "utf8")
    .replace(
      "function update(): void {",
      "$&\n  for (const each of state.beetles) MOVES[state.level](each, state.hero)",
    )
    .replace("  drawMap()", "$&\n  for (const each of state.beetles) DRAWINGS[state.level](each)")
  writeFileSync(inFolder("index.ts"), `${head.join("\n")}\n${code}`)
}
