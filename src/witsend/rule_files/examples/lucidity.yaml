# A percentile score, with one loss for a success and another for a failure, and a total for the day.
rule_set: lucidity
title: Lucidity
source: the examples that come with Wit's End

sheet:
  mettle: {default: 55, min: 10, max: 95, help: Lucidity starts here}
  anchors: {names: [Home], help: The people and places that they hold on to}

counters:
  lucidity: {start: mettle, min: 0, max: mettle, worse: low, help: Roll this or less on d100}
  today: {start: 0, min: 0, max: 12, worse: high, label: Lost today, help: At 12 it is too much for one day}
  anchor: {each: anchors, start: 3, min: 0, max: 3, help: How often it can still be leant on}

bands:
  clear: {when: lucidity > mettle - 10, help: Play as you please.}
  clouded: {when: lucidity > mettle // 2, help: You doubt what you have seen.}
  adrift: {when: true, help: You no longer know what is real.}

milestones:
  reeling: {help: reeling from one great loss}
  overwhelmed: today == 12
  gone: lucidity == 0
out_of_play: lucidity == 0

events:
  witness:
    help: See what should not be. On a roll of 96 or more, the failure costs the most that it can.
    fields:
      loss: {loss: 0/1d6, help: "The loss for a success, then for a failure"}
      modifier: {default: 0, min: -50, max: 50, help: A bonus or a penalty to the roll's target}
    do:
      - {roll: d100, as: lucidity_roll}
      - if: lucidity_roll >= 96
        then: [{event: {do: lose, amount: highest(loss_failure)}}]
        else:
          - if: lucidity_roll <= lucidity + modifier + conditions
            then: [{event: {do: lose, amount: loss_success}}]
            else: [{event: {do: lose, amount: loss_failure}}]
  lose:
    help: Lose Lucidity with no roll to resist. Of 6 or more, leaning on an anchor halves it.
    fields:
      amount: {dice: 1, help: The points lost}
    do:
      - {roll: amount, as: points}
      - if: points < 6
        then: [{change: {lucidity: -points, today: points}}]
        else:
          - {choose: anchor, as: lean_on, by: player, ask: "Lean on an anchor, to halve the loss?"}
          - if: lean_on > 0
            then: [{change: {lean_on: -1, lucidity: -(points // 2), today: points // 2}}]
            else:
              - {reach: reeling}
              - {start: Reeling, lasts: 5m, modifier: -10}
              - {change: {lucidity: -points, today: points}}
  sleep:
    help: A whole night's sleep starts a new day, and gives a point back.
    every: 8h
    do: [{set: {today: 0}}, {change: {lucidity: 1}}]

thresholds:
  - when: today == 12
    help: Too much in one day.
    do: [{start: Overwhelmed, lasts: 24h, modifier: -20}]

example:
  title: The drowned chapel
  party: [{name: Ada, mettle: 70, anchors: [Sister, The old dog]}, {name: Bram}, {name: Cleo, mettle: 40}]
  steps:
    - {do: witness, label: The bell under the lake, loss: 0/1d4}
    - {do: witness, label: The congregation, loss: 1/1d8}
    - label: They wait for morning
      chance: 50%
      steps: [{do: sleep, duration: 8h}]
    - {do: witness, label: The sermon, loss: 1d3/1d10}

comparison:
  characters: {frail: {mettle: 40}, average: {mettle: 55}, steely: {mettle: 75}}
  scenes:
    minor: {do: witness, loss: 0/1d3}
    moderate: {do: witness, loss: 0/1d6}
    major: {do: witness, loss: 1/1d8}
    severe: {do: witness, loss: 1d3/1d10}
    extreme: {do: witness, loss: 1d6/1d20}
  rest: {do: sleep}
  downtime: {do: sleep}
  rattled: reeling
  broken: overwhelmed
  marked: never
  mends: lucidity
