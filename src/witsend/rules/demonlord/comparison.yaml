demonlord:
  characters:
    frail: {will: 9}
    average: {will: 11}
    steely: {will: 13}
  scenes:
    minor: {do: horror, intensity: minor}
    moderate: {do: horror, intensity: moderate}
    major: {do: horror, intensity: major}
    severe: {do: horror, intensity: severe}
    extreme: {do: horror, intensity: extreme}
  rest:
    - {do: wait}
    - {do: rest, every: 8h, at_most: 1}
  downtime:
    - {do: wait}
    - {do: rest, every: 1 day, at_most: 1}
    - {do: quirk, when: {insanity: ">= 3"}, every: 1 day, at_most: 1}
  rattled: {insanity: ">= 1"}
  broken: mad
  marked: long_term
  mends: insanity
  notes:
    - Rest alone removes no Insanity, and nobody risks the roll to shake it off.
    - Whoever starts downtime with 3 Insanity or more takes a quirk, which is not counted as a mark.
    - Mending is of Insanity only. A long-term madness stays.
