# Take out `party` to use your campaign's characters as they stand.
title: The Ferryman's House
rules: stability
choices: {breakdown: lsp}
party:
  - {name: Ada, iq: 12, will: 11, fearlessness: 2}
  - {name: Bram, iq: 10, will: 12, combat_reflexes: true}
  - {name: Cleo, iq: 13, will: 10, fearfulness: 2}
horrors:
  The drowned: {do: fear, looks: disgusting, count: 6, threat: the drowned}
steps:
  - {do: disturbance, label: The ferryman's diary, who: [Ada, Cleo]}
  - do: fear
    label: The body in the cellar
    body: mutilated
    dark: true
    for: {Bram: {victim: friend}}
  - {do: rest, label: Brandy in the kitchen, duration: 30m, indulgence: true}
  - label: They open the boathouse
    chance: 60%
    steps:
      - {use: The drowned}
      - {do: battle, label: The fight on the slipway, injured: true}
    else:
      - {do: fear, label: A face at the window, dark: true, who: {random: 1}}
  - {do: rest, label: A breather if shaken, duration: 1h, when: {sp: "< 5"}}
  - {do: attack, label: Whispers in the wall, damage: 1d-2, mental_only: true, chance_each: 50%, repeat: 2}
  - {do: dread, label: The thing in the well, level: 14, monster_will: 13}
  - {do: rest, label: A week by the sea, duration: 1 week}
