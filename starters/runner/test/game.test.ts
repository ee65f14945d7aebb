import { testConformance } from "snake-handheld/test"

const game = { name: "Runner" }

testConformance(game.name)
