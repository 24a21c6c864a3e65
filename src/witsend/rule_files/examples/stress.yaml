# A plain stress track. Copy this file, give it a name of your own, and change the numbers.
rule_set: stress
title: A plain stress track
source: the examples that come with Wit's End

sheet:
  composure: {default: 7, min: 2, max: 12, help: Roll this or less on 2d6 to shrug off a fright}

counters:
  stress: {start: 0, min: 0, max: 10, worse: high, help: How near they are to the end of their rope}

bands:
  steady: {when: stress < 4, help: Play as you please.}
  shaken: {when: stress < 8, help: You jump at small noises.}
  desperate: {when: stress < 10, help: You will take any way out.}
  broken: {when: true, help: You can do no more tonight.}

milestones:
  shaken: stress >= 4
  broken: stress == 10
out_of_play: stress == 10

events:
  fright:
    help: Something frightening happens. A failed roll costs stress.
    fields:
      cost: {dice: 1d3, help: The stress for a failure}
      modifier: {default: 0, min: -6, max: 6, help: A bonus or a penalty to Composure}
    do:
      - {roll: 2d6, as: composure_roll}
      - if: composure_roll > composure + modifier + conditions
        then: [{change: {stress: cost}}]
        else: [{note: They keep their head.}]
  rest:
    help: Somewhere safe, stress ebbs away.
    every: 2h
    do: [{change: {stress: -1}}]

# The rest is optional: an adventure for the demo, and how `witsend compare` plays these rules.
example:
  title: The lodger
  party: [{name: Ada, composure: 9}, {name: Bram}, {name: Cleo, composure: 6}]
  steps:
    - {do: fright, label: Steps in the empty room}
    - {do: fright, label: What is under the floor, cost: 1d6}
    - label: They stay the night
      chance: 50%
      steps: [{do: fright, modifier: -2, cost: 1d6}]
      else: [{do: rest, duration: 6h}]
    - {do: fright, label: The lodger comes home, modifier: -1, cost: 1d6}

comparison:
  characters: {frail: {composure: 6}, average: {composure: 7}, steely: {composure: 9}}
  scenes:
    minor: {do: fright, cost: 1, modifier: 1}
    moderate: {do: fright}
    major: {do: fright, cost: 1d6}
    severe: {do: fright, cost: 1d6, modifier: -2}
    extreme: {do: fright, cost: 2d6, modifier: -3}
  rest: {do: rest}
  downtime: {do: rest}
  rattled: shaken
  broken: broken
  marked: never
  mends: stress
