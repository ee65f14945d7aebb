import { KIT } from "./compiler"

// The words of TypeScript, DeviceScript's compiler and its runtime, and what to tell a beginner instead.

type Rewording = [theirs: RegExp, ours: string]

// biome-ignore lint/suspicious/noTemplateCurlyInString: it is what the reader is to type
const AS_TEXT = "Write `${value}`, between backticks."
const PLAIN_LOOP = "Write a for loop."

/** For what JavaScript has, and the runtime lacks. */
export const INSTEAD: Record<string, string> = {
  sin: `Write sin(degrees), and import it from "${KIT}".`,
  cos: `Write cos(degrees), and import it from "${KIT}".`,
  tan: `Write sin(degrees) / cos(degrees), and import both from "${KIT}".`,
  atan2: "To aim at something, divide the distances in x and in y by Math.sqrt(x * x + y * y).",
  hypot: "Write Math.sqrt(x * x + y * y).",
  trunc: "Write Math.floor, or value | 0.",
  toFixed: "Write Math.round(value * 10) / 10.",
  toString: AS_TEXT,
  substring: "Write slice.",
  substr: "Write slice.",
  entries: PLAIN_LOOP,
  from: PLAIN_LOOP,
  repeat: PLAIN_LOOP,
  padStart: PLAIN_LOOP,
  reverse: PLAIN_LOOP,
  remove: "Write list = list.filter((each) => each !== thing).",
  append: "Write push.",
}

const OF_SYNTAX: Rewording[] = [
  [/^Unterminated string literal/, "A text has no closing quote. Each text begins and ends with a quote, on one line."],
  [/^Unterminated template literal/, "A text has no closing backtick (`)."],
  [/^Invalid character/, "This sign cannot stand in code. If it is a curly quote, type a straight one instead."],
  [/^'\*\/' expected/, "A comment begins with /* but never ends. Close it with */."],
  [/^'([)\]}])' expected/, "A closing $1 is missing, here or further up."],
  [/^'\(' expected/, "Round brackets are missing here, as in if (held.left) or function jump()."],
  [/^',' expected/, "A comma or a closing bracket is missing before this."],
  [/^':' expected/, "A field needs a colon and a value, and a fraction has a dot: speed: 0.5."],
  [/^';' expected|^Unexpected keyword or/, "This cannot follow what stands before it. Look for a typing mistake."],
  [/^Did you mean to use a ':'/, "Inside an object, write a colon instead of =, as in speed: 2."],
  [/^Declaration or statement expected/, "There is a closing bracket too many, here or further up."],
  [/^Expression expected/, "Something is missing here, such as a number or a name."],
]

const OF_NAMES: Rewording[] = [
  [/^Cannot find name '(Date|performance)'/, "A game has no clock but its own. Count frames or ticks in the state."],
  [/^Cannot find name '(Map|Set)'/, "There is no $1 here. Use a list, or an object."],
  [/^Cannot find name '(document|window|require|process)'/, "There is no $1 on a handheld."],
  [/^Cannot find name '(\w+)'\. Did you mean ('\w+')/, "Nothing is called $1. Did you mean $2?"],
  [
    /^Cannot find name '(.+?)'/,
    "Nothing is called $1. If it is a new variable, write let before it. If it is a text, put it in quotes.",
  ],
  [
    /^'Number' only refers to a type/,
    "There is no Number here. Write parseFloat(text) to read a number, or value % 1 === 0 to test for a whole one.",
  ],
  [/^'Boolean' only refers to a type/, "There is no Boolean() here. Write !!value."],
  [/^Type 'StringConstructor' has no call/, `There is no String() here. ${AS_TEXT}`],
  [/^Block-scoped variable '(\w+)' used before/, "$1 is made further down. Move this line below that one."],
  [/^'"(.*?)"' has no exported member named '(\w+)'\. Did you mean ('\w+')/, '"$1" has no $2. Did you mean $3?'],
  [/^Module '"\.\/pictures"' has no exported member '(\w+)'/, "There is no picture $1. Add pictures/$1.png."],
  [/^Module '"\.\/maps"' has no exported member '(\w+)'/, "There is no map $1. Add maps/$1.txt."],
  [
    /^Module '"(snake-handheld.*?)"' has no exported member '(\w+)'/,
    '"$1" has no $2. Its reference lists what it has.',
  ],
  [/^Module '"(.*?)"' declares '(\w+)' locally/, 'Write export before $2 in "$1".'],
]

const OF_TYPES: Rewording[] = [
  [
    /^Cannot assign to '(\w+)' because it is a constant/,
    "$1 is a const, so it cannot change. If it changes during a round, put it into the state.",
  ],
  [/^Cannot assign to '(\w+)' because it is a read-only/, "$1 can be read, but not set. To compare it, write ===."],
  [/^Parameter '(\w+)' implicitly has an 'any' type/, "Say what $1 is, such as $1: number."],
  [/^Property '(\w+)' is missing in type .* required in type 'KitGame'/, "makeGame also needs $1."],
  [/^Property '(\w+)' is missing in type .* required in type '(\w+)'/, "$1 is missing here, and each $2 needs it."],
  [/^Property '(\w+)' is missing in type/, "$1 is missing here."],
  [/^Type .* is missing the following properties from type '.*': (.*)/, "This lacks $1."],
  [/^Object literal .* '(\w+)' does not exist in type .* to write ('\w+')/, "There is no field $1. Did you mean $2?"],
  [/^Object literal .* '(\w+)' does not exist in type 'KitGame'/, "makeGame takes no $1. Is it spelt right?"],
  [/^Object literal .* '(\w+)' does not exist in type '(\w+)'/, "The type $2 has no field $1. Add it there too."],
  [/^Object literal .* '(\w+)' does not exist/, "The other objects here have no field $1. Give it to all of them."],
  [/^Property '(\w+)' does not exist on type .* Did you mean ('\w+')/, "There is no $1 here. Did you mean $2?"],
  [/^Property '(\w+)' does not exist on type 'Keys'/, "There is no key $1. Write up, down, left, right, a, b or any."],
  [
    /^Property '(\w+)' does not exist on type '\{/,
    "This object has no field $1. Add it where the object is made, with a first value.",
  ],
  [/^Property '(\w+)' does not exist on type '((?!Math|\w+Constructor)[A-Z]\w*)'/, "The type $2 has no field $1."],
  [/^Property '(\w+)' does not exist/, "There is no $1 here."],
  [
    /^(?:Argument of t|T)ype '(?:void|number|boolean)' is not assignable to (?:parameter of )?type '\(/,
    "A function belongs here. Write its name, without ().",
  ],
  [
    /^(?:Argument of t|T)ype '\(.*=>.*' is not assignable to (?:parameter of )?type '\w+'/,
    "This is a function. To call it, write () after its name, with any values that it needs.",
  ],
  [
    /^Argument of type 'string' is not assignable to parameter of type '(?:Sprite|TileMap|Image)'/,
    'Write the name without quotes, and import it from "./pictures" or "./maps".',
  ],
  [
    /^(?:Argument of t|T)ype '(\w+)' is not assignable to (?:parameter of )?type '(\w+)'/,
    "This is of the type $1, but the type $2 belongs here.",
  ],
  [
    /^(?:Argument of t|T)ype '\{.* is not assignable to (?:parameter of )?type '(\w+)'/,
    "This object's fields do not fit the type $1.",
  ],
  [/^Operator '[<>]=?' cannot be applied to types 'boolean'/, "Compare twice, as in 0 < x && x < 9."],
  [/^The body of an 'if' statement cannot be/, "This ; ends the if too early. Take it away."],
]

const OF_COMPILER: Rewording[] = [
  [/^'var' not allowed/, "Write let or const instead of var."],
  [/^please use [=!]==/, "Write === instead of ==, and !== instead of !=."],
  [
    /^closure references to loop variables/,
    "A function inside a loop cannot use the loop's variables. Move the loop's body into a function of its own.",
  ],
  [
    /^unhandled stmt type: DoStatement/,
    "There is no do...while here. Write while (true) { ... }, and leave it with break.",
  ],
  [/^unhandled operator/, "DeviceScript lacks an operator in this line. Write a = a || b instead of a ||= b."],
  [/^todo array assignment/, "Set one variable at a time. To swap two, keep one in a third."],
  [/^only top-level classes/, "Move this class out of the function."],
  [/^'this' cannot be used here/, "this works only in the methods of a class. Write the object's name instead."],
  [/^only for \(let\/const x in\/of/, "Give the loop one name, as in for (const enemy of enemies)."],
  [/^\.\.\.args has a length limit/, "Write list.pushRange(others) instead of list.push(...others)."],
  [/^'await' missing/, "Write await before this call."],
  [
    /^unsupported (?:destructuring|binding)|^only simple identifiers|^default values in bindings/,
    "DeviceScript cannot unpack this. Give it one name, and take the parts from that.",
  ],
  [
    /^(unhandled|unsupported|invalid) .*|.* not supported.*/,
    "DeviceScript cannot compile this ($&). Write it in a plainer way.",
  ],
]

const OF_RUNTIME: Rewording[] = [
  [
    /^getting field 'seed' of undefined/,
    "There is no chance before a round begins. Write 0 here, and set the real value in start.",
  ],
  [
    /^[gs]etting field '(.*?)' of (undefined|null)/,
    "This wants the field $1 of something that is $2. Is it past the end of a list, or not set yet?",
  ],
  [/^array too big/, "A list has no such place. Is the number below 0, or huge?"],
  [/^This loop never ends/, "This loop never ends, or does far too much at once."],
  [/^Unhandled exception Exception: (.*)/, "The game throws $1."],
]

function reword(message: string, table: Rewording[]): string | undefined {
  const [theirs, ours = ""] = table.find(([each]) => each.test(message)) ?? []
  return theirs && message.replace(new RegExp(`(?:${theirs.source}).*`, "s"), ours)
}

/** Undefined if there are no plainer words for it. */
export const inPlainWords = (message: string): string | undefined =>
  reword(message, [...OF_SYNTAX, ...OF_NAMES, ...OF_TYPES, ...OF_COMPILER])

/** Of why the runtime stopped a game. */
export function reasonInPlainWords(reason: string): string {
  const cause = reason.replace(/ stop program$/, "")
  return reword(cause, OF_RUNTIME) ?? cause.replace(/[^.?]$/, "$&.")
}
