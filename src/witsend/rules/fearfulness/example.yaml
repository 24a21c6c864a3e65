# Take out `party` to use your campaign's characters as they stand.
title: Two Winters at the Observatory
rules: fearfulness
party:
  - {name: Ada, iq: 12, will: 11, fearlessness: 2}
  - {name: Bram, iq: 14, will: 12, mythos: 14, cosmic_fearlessness: 1}
  - {name: Cleo, iq: 11, will: 12, combat_reflexes: true}
horrors:
  The plates: {do: fright, kind: cosmic, modifier: 1}
steps:
  - do: fright
    label: The night assistant
    body: mutilated
    dark: true
    for: {Cleo: {victim: friend}}
  - {use: The plates, who: [Ada, Bram]}
  - {do: fright, label: Steps on the dome, modifier: -1, alone: true, who: {random: 1}}
  - {do: downtime, label: A quiet summer, duration: 6 months}
  - {do: treatment, label: The sanatorium, months: 2, when: {fearfulness: ">= 3"}}
  - label: They turn the telescope on it
    chance: 70%
    steps:
      - {use: The plates, label: The new plates, modifier: 0}
      - {do: fright, label: What looks back, kind: both, modifier: -1, size: vast, in_combat: true}
    else:
      - {do: fright, label: The plates burn, modifier: 1}
  - {do: downtime, label: A year at home, duration: 1 year}
