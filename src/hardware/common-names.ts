// The compiler numbers the names of fields as it meets them, and each use of one after the 248th takes two more
// bytes. So the commonest are mentioned here first, which saves over 1 KB. These lines compile to nothing,
// and a name that is missing or no longer used does no harm.

// biome-ignore lint/suspicious/noExplicitAny: it is never read
const name: any = undefined

name.A.B.Back2back.Controls.DOWN.Double.DriverError.EXIT
name.Games.I2CError.LEFT.NESW.OLED_RESET.OTHER.Online.Options
name.PAUSE.RIGHT.Restart.Resume.Rival.Scores.Single.System
name.Triple.UP._binding._changeHandlers._eventHandlers._report._reportHandlers.a
name.aehmeimqty.aehmmhmmm.aim.archId.armed.asleep.bag.bank
name.battery.beat.best.bonus.bonusMoves.bonusOwed.boostKey.boot
name.buzzer.bytes.ca.cells.changed.checksum.chests.client
name.commandsRun.controls.countdown.create.createSeat.cruising.cursor.cursorBefore
name.deaden.derived.devAddr.difficulty.dimmed.direction.doublePressDrops.draw
name.drawn.due.dueAt.earlyKeys.eaten.emit.erased.exit
name.fault.firstDie.firstRival.firstTrader.fixedHints.follow.food.forReport
name.freeCrossing.fromLink.fullRows.fullScreen.game.games.halfRows.hanging
name.hardDropUntil.head.heading.heardAt.held.hint.hints.hmq
name.hurried.hz.ignoresRepeats.initDriver.isNew.isPaused.isText.key
name.laid.landing.lastClearWasHard.lastCommand.lastTable.laterAim.leftOut.level
name.lights.lines.link.listed.lockAt.lowest.lowestRow.m
name.maxTurns.memory.mh.miso.mmhheeaaa.mosi.mover.mqty
name.mqtyty.mt.mtmt.muted.names.native.needsRebuild.newerShift
name.news.none.note.notice.occupants.offsets.online.options
name.owedMicros.ownKeys.page.pageBefore.panelLost.paused.people.peril
name.phase.picture.plain.playing.poll.position.power.press
name.pressAgain.ranked.readBuf.readReg.readRegBuf.reading.rebuild.remaining
name.restarts.room.rowMicros.rows.rules.saved.sck.score
name.scores.screen.seat.seats.secondDie.seed.serial.shape
name.sides.slipTo.softDrop.spare.spun.squares.stage.staleDownUntil
name.staleDropUntil.staleShiftUntil.startsItself.state.status.step.steps.streak
name.surePressUntil.swapped.system.t.table.tables.tail.tailStep
name.take.takeBack.tapUntil.tappingUntil.throws.tick.ticks.ticksLeft
name.time.title.tookLastKick.trail.trailStart.turn.turns.undoableUntil
name.unsaved.upTurn.version.view.viewBytes.waiting.waits.wasm
name.winner.wiped.work.writeBuf.writeReg.writeRegBuf.xfer.yryr

export {}
