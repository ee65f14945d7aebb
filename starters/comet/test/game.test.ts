import { testConformance } from "snake-handheld/test"

const game = { name: "Comet" }

testConformance(game.name)
