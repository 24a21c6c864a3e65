# Its steps were drawn at random. Its states multiply only in the last few.
title: Late madnesses
rules: demonlord
party:
  - {name: Ada, will: 12, insanity: 2}
  - {name: Bram, will: 12, insanity: 0}
  - {name: Cleo, will: 13, insanity: 2}
  - {name: Dev, will: 10, insanity: 2}
  - {name: Edie, will: 9, insanity: 0}
  - {name: Finn, will: 12, insanity: 2}
steps:
  - {do: rest, shake_off: true, recover: true}
  - {do: horror, intensity: minor}
  - {do: rest, shake_off: true, recover: true}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: horror, intensity: moderate}
  - {do: gain, amount: 1d3}
  - {do: restore-mind}
  - {do: rest, shake_off: true, recover: true}
  - {do: quirk, when: {insanity: '>= 7'}}
  - {do: gain, amount: 1d3}
  - {do: creatures, difficulty: 100, count: 4, threat: ghoul}
  - {do: quirk, when: {insanity: '>= 7'}}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: wait, duration: 2 weeks}
  - {do: wait, duration: 2 weeks}
  - {do: horror, intensity: minor}
  - {do: rest, shake_off: true, recover: true}
  - {do: horror, intensity: moderate}
  - {do: creatures, difficulty: 10, count: 5, threat: demon}
  - {do: rest, shake_off: true, recover: true}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: cure, amount: 1d3, when: {insanity: '>= 4'}}
  - {do: wait, duration: 2 weeks}
  - {do: rest, shake_off: true, recover: true}
  - {do: rest, shake_off: true, recover: true}
  - {do: horror, intensity: minor}
