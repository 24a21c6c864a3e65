# Its steps were drawn at random. Of five such adventures, it gained least on the first release.
title: A Stability medley
rules: stability
party:
  - {name: Ada, iq: 14, will: 12}
  - {name: Bram, iq: 13, will: 10}
  - {name: Cleo, iq: 13, will: 14, combat_reflexes: true}
  - {name: Dev, iq: 13, will: 13, fearlessness: 2}
steps:
  - {do: fear, body: mutilated, gore: 1}
  - {do: battle, intense: true}
  - {do: attack, damage: 2, hazard: cold}
  - {do: dread, level: 9, monster_will: 13, threat: ghouls}
  - {do: attack, damage: 1d-2, hazard: missed sleep}
  - {do: fear, modifier: 1}
  - {do: rest, duration: 30m}
  - {do: therapy, skill: 13, duration: 2 weeks, when: {lsp: "> 0"}}
  - {do: exertion, duration: 16h, hard: true}
  - {do: fear, modifier: -3, chance: 50%}
  - {do: fear, threat: ghouls, looks: disgusting, count: 8}
  - {do: dread, level: 13, monster_will: 13, threat: hounds}
  - {do: rest, duration: 8h, chance: 50%}
  - {do: rest, duration: 3 days}
  - {do: attack, damage: 2, hazard: missed sleep}
  - {do: fear, threat: ghouls, looks: alien, count: 1}
  - {do: attack, damage: 2, hazard: cold}
  - {do: rest, duration: 1h}
  - {do: dread, level: 13, monster_will: 14, threat: cult}
  - {do: dread, level: 13, monster_will: 11, threat: the widow}
  - {do: fear, body: mutilated, gore: 3}
  - {do: battle, injured: true}
  - {do: mend}
  - {do: rest, duration: 1 week}
  - {do: battle, injured: true}
