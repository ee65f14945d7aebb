import { testConformance } from "snake-handheld/test"

const game = { name: "Platformer" }

testConformance(game.name)
