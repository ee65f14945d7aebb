import { compilerOptions } from "../src/tsconfig.json"
import { bytesOf, type GameFiles, textOf } from "./files"
import { MAX_NAME } from "./manifest"

// What turns a game's files into a folder to work in: for `new`, and for the studio's zip.

export const STARTERS = ["comet", "runner", "platformer", "sokoban"]
/** The package's own, which a project gets a copy of. */
export const EDITOR_FILES = [".vscode/launch.json", ".vscode/tasks.json"]
const ID_LETTERS = 8
const SCRIPTS = {
  start: "play",
  web: "web",
  test: "test",
  build: "build",
  debug: "debug",
  flash: "flash",
  serve: "serve",
}
const NAME_FIELD = /\bname: *("(?:[^"\\\n]|\\.)*"|'[^'\n]*')/g

/** An editor finds DeviceScript's packages where the build has put them. */
const TSCONFIG = {
  compilerOptions: {
    ...compilerOptions,
    noImplicitAny: false,
    preserveSymlinks: true,
    skipLibCheck: true,
    baseUrl: ".",
    paths: { "@devicescript/*": [".devicescript/node_modules/@devicescript/*"] },
  },
  exclude: ["test", "migrations.ts", "site"],
  include: [
    "**/*.ts",
    ".devicescript/node_modules/@devicescript/core/src/*.ts",
    "node_modules/snake-handheld/src/iterators.d.ts",
  ],
}
const TEST_TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    module: "preserve",
    moduleResolution: "bundler",
    types: [],
    noEmit: true,
    noCheck: true,
  },
}

const readme = (name: string): string => `# ${name}

A game for the snake-handheld. Its code is in \`index.ts\`, and its pictures are in \`pictures/\`.

\`\`\`sh
npm install                              # on another computer: npm install PATH, with the path of its snake-handheld
npm run web                              # plays in a browser, and reloads when you save
npm start                                # plays in the terminal
npm test
npm run flash -- --board snake_devkitc   # puts it on a handheld
npm run web -- --out site                # a folder to share, which plays and flashes it
\`\`\`

In VS Code, F5 plays it beside the code, with breakpoints. The build writes \`pictures.ts\` and \`maps.ts\`.

Read on in the [guide](node_modules/snake-handheld/docs/adding-a-game.md) and in
[the kit's reference](node_modules/snake-handheld/docs/kit.md).
`

const firstTest = (name: string): string => `import { testConformance } from "snake-handheld/test"

testConformance(${JSON.stringify(name)})
`

/** By chance, since two games with one id would share their saves. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(ID_LETTERS)), (each) => (each % 36).toString(36)).join("")
}

/** What the handheld calls a game that somebody has named so. Its font has the letters of Western Europe. */
export function nameFrom(typed: string): string {
  const shown = typed.normalize().replace(/[^\0-\xff]/gu, (letter) => letter.normalize("NFD").replace(/\p{M}/gu, ""))
  const words = shown.match(/[a-z\dÀ-ÖØ-öø-ÿ]+(?:['’][a-z]+)?/gi)
  if (!words) throw new Error("A game's name needs Latin letters, which are all that the handheld can show.")
  const name = words.map((word) => word.replace(/^[^ßÿ]/, (first) => first.toUpperCase())).join(" ")
  if (name.length > MAX_NAME) throw new Error(`"${name}" has over ${MAX_NAME} letters, and would not fit the menu.`)
  return name
}

/** The manifest's name, as far as the text shows it. */
export function nameIn(files: GameFiles): string | undefined {
  const literal = [...textOf(files["index.ts"] ?? new Uint8Array()).matchAll(NAME_FIELD)].at(-1)?.[1]
  return literal?.slice(1, -1).replace(/\\(.)/g, "$1")
}

/** The same game under another name and id. */
export function renamed(files: GameFiles, name: string, id: string): GameFiles {
  const old = nameIn(files)
  const rename = (text: string): string =>
    text.replace(NAME_FIELD, (field, literal) =>
      literal.slice(1, -1) === old ? `name: ${JSON.stringify(name)}` : field,
    )
  const index = rename(textOf(files["index.ts"])).replace(/(.*)\bid: *["'][\w-]*["']/s, `$1id: "${id}"`)
  const tests = Object.entries(files).filter(([path]) => /^test\/.*\.ts$/.test(path))
  return {
    ...files,
    ...Object.fromEntries(tests.map(([path, bytes]) => [path, bytesOf(rename(textOf(bytes)))])),
    "index.ts": bytesOf(index),
  }
}

/** The game's own files win. `packagePath` is where npm finds snake-handheld. */
export function asProject(files: GameFiles, name: string, packagePath: string): GameFiles {
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`
  const hasTests = Object.keys(files).some((path) => path.endsWith(".test.ts"))
  const added = {
    "README.md": readme(name),
    ".gitignore": "node_modules\n.devicescript\nsite\n",
    "package.json": json({
      name:
        name
          .normalize("NFD")
          .replace(/\p{M}/gu, "")
          .toLowerCase()
          .replaceAll("ß", "ss")
          .match(/[a-z\d]+/g)
          ?.join("-") ?? "game",
      private: true,
      type: "module",
      scripts: Object.fromEntries(
        Object.entries(SCRIPTS).map(([script, command]) => [script, `snake-handheld ${command}`]),
      ),
      dependencies: { "snake-handheld": `file:${packagePath}` },
    }),
    "tsconfig.json": json(TSCONFIG),
    "test/tsconfig.json": json(TEST_TSCONFIG),
    ...(!hasTests && { "test/game.test.ts": firstTest(name) }),
  }
  return { ...Object.fromEntries(Object.entries(added).map(([path, text]) => [path, bytesOf(text)])), ...files }
}
