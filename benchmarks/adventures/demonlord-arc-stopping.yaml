title: Tales of the Demon Lord
rules: demonlord
stop_at: long_term
party:
  - {name: Ada, will: 12}
  - {name: Bram, will: 9, insanity: 2}
  - {name: Cleo, will: 10, fury_unleashed: true}
  - {name: Dev, will: 13}
  - {name: Edie, will: 11, insanity: 1}
steps:
  - repeat: 3
    steps:
      - {do: horror, label: Corpse, intensity: minor}
      - {do: creatures, label: Beastmen, difficulty: 10, count: 6, threat: beastmen}
      - {do: challenge, label: Howl, frightens: 1d3}
      - {do: creatures, label: Demon, difficulty: 100, threat: demon, chance: 50%}
      - {do: rest, shake_off: true, recover: true}
      - {do: gain, label: Tome, amount: 1d3, who: [Ada, Dev]}
      - {do: horror, label: Buried alive, intensity: major, chance: 30%}
      - {do: creatures, label: Beastmen again, difficulty: 10, count: 3, threat: beastmen}
      - {do: quirk, when: {insanity: ">= 7"}}
      - {do: horror, label: The void, intensity: severe}
      - {do: cure, amount: 1d3, when: {insanity: ">= 4"}}
      - {do: restore-mind, chance: 50%}
      - {do: wait, duration: 2 weeks}
      - {do: rest, shake_off: true, recover: true}
