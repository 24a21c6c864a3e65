# Stress as a pool of dice, with a panic table whose worst rows spread to companions.
rule_set: contagion
title: Catching panic
source: the examples that come with Wit's End
round: 5s

sheet:
  cool: {default: 1, min: 0, max: 3, help: Taken off every roll on the panic table}

counters:
  stress: {start: 0, min: 0, max: 8, worse: high, help: One die for each point}
  scars: {start: 0, min: 0, max: 3, worse: high, help: At 3 they walk away for good}

bands:
  collected: {when: stress < 3, help: Play as you please.}
  wired: {when: stress < 6, help: You talk too fast and check every corner.}
  unravelling: {when: true, help: Anything could set you off.}

milestones:
  panicked: {help: panicking}
  scarred: scars > 0
  finished: scars == 3
out_of_play: scars == 3

events:
  shock:
    help: Take stress, then roll a die for each point. Any 6 brings a roll on the panic table.
    fields:
      amount: {dice: 1, help: The stress taken first}
    do:
      - {change: {stress: amount}}
      - {pool: stress, of: d6, count: 6, as: sixes}
      - if: sixes > 0
        then: [{table: panic, plus: stress + sixes - cool - conditions}]
  unsettle:
    help: Take a point of stress, with no roll.
    do: [{change: {stress: 1}}]
  regroup:
    help: A quiet spell behind a locked door.
    every: 30m
    do: [{change: {stress: -1}}]

thresholds:
  - when: stress == 8
    help: Something gives way, and leaves its mark.
    do: [{change: {scars: 1}}, {set: {stress: 4}}]

tables:
  panic:
    dice: d6
    rows:
      - {roll: 5 or less, name: Swallows it}
      - {roll: 6-7, name: Cold sweat, lasts: 1d6 minutes, modifier: -1}
      - roll: 8-9
        name: Torn
        do:
          - choose:
              freeze: [{start: Frozen, lasts: 1d3 rounds, text: cannot act}]
              snap: [{others: {do: unsettle}}, {change: {stress: -1}}]
            as: reaction
            ask: Freeze up, or snap at the others?
            by: player
      - {roll: 10-11, name: Screams, do: [{reach: panicked}, {change: {stress: -1d3}}, {others: {do: unsettle}}]}
      - roll: 12+
        name: Runs blindly
        lasts: 1d6 rounds
        do: [{reach: panicked}, {set: {stress: 2}}, {others: {do: shock}}]

example:
  title: The pumping station
  party: [{name: Ada, cool: 2}, {name: Bram}, {name: Cleo, cool: 0}]
  steps:
    - {do: shock, label: The lights fail}
    - {do: shock, label: Something in the water, amount: 2, who: {random: 1}}
    - one_of:
        - {label: They bar the door, chance: 60%, do: regroup, duration: 1h}
        - {label: They go down the ladder, do: shock, amount: 1d3}
    - {do: shock, label: It surfaces, amount: 1d3}

comparison:
  characters: {frail: {cool: 0}, average: {cool: 1}, steely: {cool: 3}}
  scenes:
    minor: {do: unsettle}
    moderate: {do: shock}
    major: {do: shock, amount: 2}
    severe: {do: shock, amount: 1d3+1}
    extreme: {do: shock, amount: 1d6+1}
  rest: {do: regroup}
  downtime: {do: regroup}
  rattled: panicked
  broken: finished
  marked: scarred
  mends: stress
