# Take out `party` to use your campaign's characters as they stand.
title: Station Nine Is Still Transmitting
rules: cypher
end_when: {reached: unhinged} # they run for the shuttle
party:
  - {name: Ada, intellect: 16, edge: 2, effort: 2, tier: 2, defense: 1}
  - {name: Bram, intellect: 10, armor: 1}
  - {name: Cleo, intellect: 13, edge: 1}
horrors:
  Whispers in the static: {do: attack, damage: 2, level: 3}
steps:
  - {use: Whispers in the static, repeat: 1d3}
  - one_of:
      - label: They decode the signal
        chance: 60%
        steps:
          - {do: spend, label: A night at the console, points: 4, who: [Ada]}
          - {do: intrusion, label: A dead friend's voice, who: {random: 1}}
      - label: They search the crew deck
        steps:
          - {do: attack, label: The mirror in the mess, damage: 4, level: 4}
  - {do: recovery, label: Catching their breath}
  - {do: recovery, label: An hour in the bunks, step: 1h, if: {reached: provoked}}
  - do: attack
    label: The mind beneath the ice
    damage: 6
    level: 5
    for: {Ada: {effort: 2}}
  - {do: recovery, label: The flight home, step: 10h}
