import type { Image } from "@devicescript/graphics"
import { breathe } from "../../../shell/pace"
import { FIELD_TOP, fill, frame, HEIGHT } from "../../../shell/screen"
import { LINE_HEIGHT, print } from "../../../shell/text"
import { CHOOSE_TICKS } from "../rules/fight"
import { nameIn } from "../rules/hint"
import { Light, LOCKED, PASSAGE_BITS, THING_BITS, Thing } from "../rules/house"
import { Heading, keyOf, readWide, SEARCHED, View } from "../rules/seat-view"
import { Command, Mode } from "../rules/state"
import { COMMANDS, textAt } from "../rules/texts"
import { emptyRoom, frontPicture, icon, Picture, sidePicture, TICK_ICON } from "./art"

/** The scene is the left of the field; the rest is the dashboard. */
export const SCENE_WIDTH = 88
export const FIELD_HEIGHT = HEIGHT - FIELD_TOP
const PICTURE_X = 28
const PICTURE_Y = FIELD_TOP + 8
const SIDE_X = 2
const SIDE_Y = FIELD_TOP + 6
const TIMER_Y = HEIGHT - 4

/** The scene has just been cleared, so nothing that is drawn on it needs a `touch`. */
function paint(sprite: Image, x: number, y: number): void {
  frame.drawImage(sprite, x, y)
}

/** Paints a sprite of the left half as the right half has it. */
function paintMirrored(sprite: Image, x: number, y: number): void {
  sprite.flipX()
  paint(sprite, SCENE_WIDTH - x - sprite.width, y)
}

function drawPicture(picture: Picture): void {
  paint(frontPicture(picture), PICTURE_X, PICTURE_Y)
}

function drawExit(picture: Picture): void {
  drawPicture(picture)
  print("EXIT", PICTURE_X + 7, FIELD_TOP, 20)
}

export function drawTitle(): void {
  frame.drawTransparentImage(emptyRoom(), 0, FIELD_TOP)
  drawExit(Picture.Daylight)
}

function pictureOf(look: number): Picture {
  return (look & PASSAGE_BITS) === Thing.Door ? Picture.OpenDoor : (look & THING_BITS) - Thing.Door
}

function drawAhead(look: number, daylight: number): void {
  if (daylight) drawExit(look & LOCKED ? Picture.LockedDoor : Picture.Daylight)
  else if (look === (Thing.Chest | SEARCHED)) drawPicture(Picture.OpenChest)
  else drawPicture(pictureOf(look))
  const lockY = PICTURE_Y + ((look & THING_BITS) === Thing.Door ? 12 : 1)
  if (look & LOCKED) paint(icon(keyOf(look)), PICTURE_X + 12, lockY)
  else if (look & SEARCHED) paint(icon(TICK_ICON), PICTURE_X + 12, FIELD_TOP)
}

async function drawRoom(view: Buffer): Promise<void> {
  const light = view[View.Light]
  // A flashlight picks out the things, but not the walls.
  if (!(light & Light.Dark)) frame.drawTransparentImage(emptyRoom(), 0, FIELD_TOP)
  await breathe()
  if (view[View.Ahead]) drawAhead(view[View.Ahead], light & Light.Daylight)
  for (let at = View.Right; at <= View.Left; at++) {
    const look = view[at]
    if (!look) continue
    const put = at === View.Right ? paintMirrored : paint
    put(sidePicture(pictureOf(look)), SIDE_X, SIDE_Y)
    if (look & SEARCHED) paint(icon(TICK_ICON), at === View.Right ? SCENE_WIDTH - 11 : 4, FIELD_TOP + 2)
  }
}

function drawFight(view: Buffer): void {
  const width = SCENE_WIDTH - 2
  print(`You\t${nameIn(view)}\n${readWide(view, View.Worth)}\t${readWide(view, View.FoeWorth)}`, 0, FIELD_TOP, width)
  if (view[View.Hand] >= Command.Rock) {
    print(
      `${textAt(COMMANDS, view[View.Hand])}\t${view[View.FoeHand] < Command.Rock ? "?" : textAt(COMMANDS, view[View.FoeHand])}`,
      0,
      HEIGHT - LINE_HEIGHT,
      width,
    )
  }
  paint(frontPicture(Picture.Rival), PICTURE_X - 1, PICTURE_Y)
}

export function drawFightTimer(ticks: number): void {
  fill(8, TIMER_Y, CHOOSE_TICKS, 3, 0)
  frame.fillRect(8, TIMER_Y, ticks, 3, 1)
}

/** Draws what you face, onto a cleared scene. */
export async function drawScene(view: Buffer): Promise<void> {
  const heading = view[View.Heading]
  if (view[View.Mode] === Mode.Fighting) {
    await breathe()
    drawFight(view)
  } else if (heading === Heading.Escaped) drawTitle()
  else if (heading === Heading.Outrun) drawExit(Picture.Rival)
  else if (heading === Heading.Beaten) drawPicture(Picture.Rival)
  else if (heading === Heading.Waiting) {
    paint(frontPicture(Picture.Rival), 10, PICTURE_Y)
    paintMirrored(frontPicture(Picture.Rival), 10, PICTURE_Y)
  } else await drawRoom(view)
}
