title: Five cases
rules: fearfulness
party:
  - {name: Ada, iq: 12, will: 11, fearlessness: 2}
  - {name: Bram, iq: 14, will: 12, mythos: 14, cosmic_fearlessness: 1}
  - {name: Cleo, iq: 10, will: 12, combat_reflexes: true}
  - {name: Dev, iq: 13, fearfulness: 1, traits: "Cowardice (12)"}
  - {name: Edie, iq: 15, will: 13}
  - {name: Finn, iq: 11, will: 14}
steps:
  - repeat: 5
    steps:
      - {do: fright, label: The body, body: mutilated, gore: 2}
      - {do: fright, label: Cultists, threat: cultists, count: 6, danger: true, temporary: true}
      - {do: fright, label: The ritual, kind: cosmic, dark: true, who: [Ada, Bram, Edie]}
      - {do: fright, label: Cultists again, threat: cultists, count: 10, danger: true, temporary: true}
      - {do: wait, duration: 8h}
      - {do: fright, label: The thing, kind: cosmic, threat: the thing, looks: alien, size: large}
      - {do: end-adventure}
      - {do: treatment, months: 3, when: {fearfulness: ">= 3"}}
      - {do: downtime, duration: 6 months}
