title: The lighthouse siege
rules: stability
party:
  - {name: Ada, iq: 12, will: 11, traits: "Curious (12)"}
  - {name: Bram, iq: 10, will: 12, combat_reflexes: true}
  - {name: Cleo, iq: 13, will: 10, traits: "Cowardice (12)"}
  - {name: Dev, iq: 11, will: 11, grounded: 1}
  - {name: Edie, iq: 14, will: 12, skills: "Meditation 12"}
steps:
  - {do: disturbance, label: The keeper's log}
  - repeat: 3
    steps:
      - {do: fear, label: Shapes on the rocks, threat: the drowned, looks: disgusting, count: 8, dark: true}
      - {do: battle, injured: true}
      - {do: attack, label: No sleep, damage: 1, hazard: missed sleep}
      - {do: first-aid, skill: 12, when: {sp: "< 4"}}
      - {do: strain, duration: 1 day}
      - {do: rest, duration: 4h}
  - {do: fear, label: The keeper, body: mutilated, gore: 2, for: {Bram: {victim: friend}}}
  - {do: dread, label: The thing in the lamp, level: 11, monster_will: 13, threat: the thing}
  - {do: battle, intense: true}
  - {do: mend}
  - {do: rest, duration: 1 week}
  - {do: therapy, skill: 13, duration: 3 weeks, when: {lsp: "> 0"}}
  - {do: fear, label: The nightmare, modifier: -2}
