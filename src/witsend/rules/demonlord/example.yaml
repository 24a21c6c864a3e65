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
  - one_of:
      - label: They cross the fen by night
        chance: 40%
        steps:
          - {use: Fen ghouls}
          - {do: horror, label: Dragged under the peat, intensity: major, who: {random: 1}}
      - label: They wait in the chapel
        do: rest
        shake_off: true
  - {do: quirk, label: A new habit, when: {insanity: ">= 7"}}
  - {use: Fen ghouls, label: The ghouls at the tower}
  - {do: gain, label: Reading the inscription, amount: 1d3, who: [Ada]}
  - {do: horror, label: The bell tolls, intensity: moderate, repeat: 1d3}
  - {do: horror, label: What the bell calls up, intensity: extreme}
