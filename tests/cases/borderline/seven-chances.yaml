# Its steps were drawn at random. It has many ways, and few states in each.
title: Seven chances
rules: demonlord
party:
  - {name: Ada, will: 11, insanity: 1}
  - {name: Bram, will: 12, insanity: 2}
  - {name: Cleo, will: 13, insanity: 1}
  - {name: Dev, will: 10, insanity: 1}
steps:
  - {do: rest, shake_off: true, recover: true}
  - {do: horror, intensity: minor, chance: 60%}
  - {do: creatures, difficulty: 10, count: 3, threat: beastmen}
  - {do: challenge, frightens: 1d3}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: horror, intensity: moderate}
  - {do: rest, shake_off: true, recover: true}
  - {do: horror, intensity: major}
  - {do: horror, intensity: minor, chance: 60%}
  - {do: restore-mind}
  - {do: horror, intensity: minor}
  - {do: rest, shake_off: true, recover: true}
  - {do: creatures, difficulty: 25, count: 5, threat: ghoul}
  - {do: challenge, frightens: 1d3}
  - {do: rest, shake_off: true, recover: true}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}, chance: 60%}
  - {do: gain, amount: 1d3}
  - {do: rest, shake_off: true, recover: true}
  - {do: wait, duration: 2 weeks, chance: 50%}
  - {do: quirk, when: {insanity: '>= 7'}}
  - {do: wait, duration: 2 weeks}
  - {do: creatures, difficulty: 25, count: 4, threat: demon}
  - {do: challenge, frightens: 1d3}
  - {do: creatures, difficulty: 100, count: 5, threat: demon, chance: 50%}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: gain, amount: 1d3}
  - {do: gain, amount: 1d3}
  - {do: wait, duration: 2 weeks}
  - {do: gain, amount: 1d3}
  - {do: horror, intensity: moderate}
  - {do: horror, intensity: moderate, chance: 60%}
  - {do: gain, amount: 1d3}
  - {do: horror, intensity: moderate}
  - {do: horror, intensity: minor}
  - {do: creatures, difficulty: 25, count: 4, threat: demon}
  - {do: challenge, frightens: 1d3}
  - {do: quirk, when: {insanity: '>= 7'}}
  - {do: creatures, difficulty: 25, count: 5, threat: beastmen, chance: 30%}
