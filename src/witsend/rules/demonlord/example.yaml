# Take out `party` to use your campaign's characters as they stand.
title: The Bell Under Harrow Fen
rules: demonlord
gap: 1h
stop_at: long_term
party:
  - {name: Ada, will: 12}
  - {name: Bram, will: 9, insanity: 4}
  - {name: Cora, will: 10, insanity: 1, fury_unleashed: true}
horrors:
  Fen ghouls: {do: creatures, difficulty: 25, count: 5, threat: the ghouls}
steps:
  - {do: horror, label: The hanged bell-ringer, intensity: minor}
  - {use: Fen ghouls}
  - {do: horror, label: Dragged under the peat, intensity: major, chance: 25%}
  - {do: rest, label: A night in the chapel, shake_off: true}
  - {do: quirk, label: A new habit, when: {insanity: ">= 7"}}
  - {use: Fen ghouls, label: The ghouls return}
  - {do: gain, label: Reading the inscription, amount: 1d3, who: [Ada]}
  - repeat: 2
    steps:
      - {do: horror, label: The bell tolls, intensity: moderate}
  - {do: horror, label: What the bell calls up, intensity: extreme}
