import { testConformance } from "snake-handheld/test"

const game = { name: "Sokoban" }

testConformance(game.name)
