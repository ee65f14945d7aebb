import { renderScreens } from "./screens"

renderScreens()
