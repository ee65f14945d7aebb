// Tables of texts, in the order of their enums. One string takes neither code nor heap, as an array would.
// Every row is ROW_LENGTH long, and its text follows the bar. A star stands for a name or some loot.
const ROW_LENGTH = 48

export function textAt(table: string, row: number): string {
  const line = table.slice(row * ROW_LENGTH, (row + 1) * ROW_LENGTH)
  return line.slice(line.indexOf("|") + 1)
}

export const HEADINGS = `
Wall                     |Wall\t<> turn   ~ more
Door                    |Open door\t^ go through
Chest                             |Chest\t^ open
Mirror                    |Mirror\t^ look behind
Painting                |Painting\t^ look behind
Trader                          |Trader\t^ trade
Searched                      |Searched\t<> turn
Exit                        |The exit!\t^ escape
Dark                    |Dark\t^ feel for a door
DarkWithSwitch      |Dark, with a switch\t~ more
DarkWithFlashlight  |Dark\t~ for your flashlight
LockedDoor                      |Door locked: *
LockedChest                    |Chest locked: *
Unlockable                |^ unlock with your *
Poorer                     |* is poorer\t^ fight
Equal                       |* is equal\t^ fight
Richer                     |* is richer\tBeware!
Trading                 |Trader\t< back   > deal
Fighting                         |Fight with *!
Choosing         |< rock   ^ paper   > scissors
Waiting              |You will fight the winner
Escaped                           |You escaped!
Outrun                                   |* won
Beaten                             |Knocked out
TimeUp                              |Time is up
Actions                  |Actions\t< back   > do
Inventory                     |Inventory\t< back
Map                                 |Map\t< back
Building                 |Building the house...
`

export const NEWS = `
None                                          |
Start              |The exit is near the middle
Unsupported              |Key is not supported!
WhileFinished                |Your race is over
WhileNavigating        |No trade or fight is on
WhileTrading            |Leave the trader first
WhileFighting               |Not during a fight
WhileWaiting        |Wait for this fight to end
Bumped                       |The wall is solid
Groped                       |You grope in vain
NoDoorBehind           |No open door behind you
NoSwitch               |This room has no switch
NoFlashlight            |You have no flashlight
NoLock                  |There is no lock ahead
SoldOut                       |That is sold out
NotOwned                 |You have none to sell
TooPoor               |You have too little gold
TraderTooPoor      |The trader is short of gold
Needs                           |You need the *
Nothing                       |You find nothing
LightOn                     |The light comes on
LightOff                    |The light goes out
BeamOn                   |Your flashlight is on
BeamOff                 |Your flashlight is off
Worth                          |You are worth *
Locked                       |Locked with the *
Fight               |Whoever is worth more wins
Tie                   |A tie! Choose within 7 s
Draw                    |The same! Choose again
Hurry                    |Only 30 seconds left!
Chosen                     |Your hand is chosen
Unlocked                   |Unlocked with the *
Bought                              |Bought a *
Sold                                  |Sold a *
Share                       |A rival is out: +*
Found                                    |Got *
Victory                   |You win all items, *
`

export const ITEMS = `
Gold                                      |gold
FirstKey                               |Sun key
                                      |Moon key
                                      |Star key
                                     |Heart key
                                     |Skull key
Flashlight                          |Flashlight
`

export const COMMANDS = `
StepBack                             |Step back
Switch                            |Light switch
Flashlight                          |Flashlight
Lock                            |Lock or unlock
Inventory                            |Inventory
Map                                        |Map
TurnLeft                                      |
TurnRight                                     |
Act                                           |
Look                                          |
Rock                                      |rock
Paper                                    |paper
Scissors                              |scissors
Leave                                    |Leave
`
