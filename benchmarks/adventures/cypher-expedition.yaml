title: The signal
rules: cypher
party:
  - {name: Ada, intellect: 16, edge: 2, effort: 2, tier: 2, defense: 1}
  - {name: Bram, intellect: 9, armor: 1}
  - {name: Cleo, intellect: 13, edge: 1}
  - {name: Dev, intellect: 11, defense: -1, tier: 2, effort: 2}
  - {name: Edie, intellect: 22, edge: 3, effort: 3, tier: 3}
steps:
  - repeat: 8
    steps:
      - {do: attack, label: The whisper, damage: 3, level: 3}
      - {do: spend, points: 2, who: [Ada, Edie]}
      - {do: attack, label: The vision, damage: 5, level: 5, effort: 1}
      - {do: recovery}
      - {do: resist-impulse, when: {track: ">= 1"}}
      - {do: attack, label: The signal, damage: 4, level: 4}
      - {do: recovery}
      - {do: recovery}
      - {do: recovery}
