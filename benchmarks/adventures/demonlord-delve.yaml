title: The catacombs
rules: demonlord
party:
  - {name: Ada, will: 11, insanity: 3}
  - {name: Bram, will: 9, insanity: 2}
  - {name: Cleo, will: 8, insanity: 1}
  - {name: Dev, will: 12, insanity: 4}
  - {name: Edie, will: 10, insanity: 2, fury_unleashed: true}
steps:
  - repeat: 6
    steps:
      - {do: horror, label: The ossuary, intensity: moderate}
      - {do: creatures, label: Ghouls, difficulty: 25, count: 5, threat: ghouls}
      - {do: gain, label: The inscription, amount: 1d3, who: [Ada, Dev]}
      - {do: creatures, label: The wraith, difficulty: 250, threat: wraith}
      - {do: quirk, when: {insanity: ">= 7"}}
      - {do: rest, shake_off: true, recover: true}
      - {do: wait, duration: 3 days}
