# Its steps were drawn at random. Weeks of therapy leave many states half way through.
title: Long therapy
rules: stability
party:
  - {name: Ada, iq: 11, will: 11, traits: "Addiction (gin)"}
  - {name: Bram, iq: 11, will: 12, traits: "Cowardice (12)"}
  - {name: Cleo, iq: 11, will: 11}
  - {name: Dev, iq: 14, will: 10, combat_reflexes: true}
  - {name: Edie, iq: 10, will: 13, traits: "Cowardice (12)"}
steps:
  - {do: rest, duration: 3 days}
  - {do: disturbance}
  - {do: exertion, duration: 16h, hard: true, who: [Ada, Dev]}
  - {do: rest, duration: 8h, chance: 30%}
  - {do: rest, duration: 8h}
  - {do: first-aid, skill: 13, when: {sp: '< 3'}}
  - {do: rest, duration: 8h}
  - {do: battle, intense: true}
  - {do: rest, duration: 8h}
  - {do: exertion, duration: 16h, hard: true, who: [Ada, Dev]}
  - {do: therapy, skill: 13, duration: 4 weeks, when: {lsp: '> 0'}}
  - {do: strain, duration: 2 days}
  - {do: fear, threat: hounds, looks: disgusting, count: 3}
  - {do: mend}
  - {do: strain, duration: 2 days}
  - {do: first-aid, skill: 13, when: {sp: '< 3'}}
  - {do: isolation, duration: 3 days}
  - {do: rest, duration: 8h, chance: 60%}
  - {do: battle}
  - {do: fear, modifier: -3}
  - {do: fear, threat: ghouls, looks: disgusting, count: 7, chance: 30%}
  - {do: first-aid, skill: 13, when: {sp: '< 3'}}
  - {do: fear, threat: ghouls, looks: disgusting, count: 6}
  - {do: battle}
  - {do: attack, damage: 1, hazard: missed sleep}
  - {do: rest, duration: 8h}
  - {do: therapy, skill: 13, duration: 2 weeks, when: {lsp: '> 0'}, chance: 30%}
  - {do: disturbance}
  - {do: first-aid, skill: 13, when: {sp: '< 3'}}
  - {do: strain, duration: 2 days}
  - {do: fear, threat: cult, looks: alien, count: 8}
