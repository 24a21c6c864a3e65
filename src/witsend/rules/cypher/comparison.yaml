cypher:
  characters:
    frail: {intellect: 9}
    average: {intellect: 12}
    steely: {intellect: 15, defense: 1}
  scenes:
    minor: {do: attack, level: 2, damage: 2}
    moderate: {do: attack, level: 3, damage: 3}
    major: {do: attack, level: 4, damage: 4}
    severe: {do: attack, level: 5, damage: 5}
    extreme: {do: attack, level: 7, damage: 7}
  rest:
    - {do: recovery, every: 10m, at_most: 1}
    - {do: recovery, step: 10h, every: 8h, at_most: 1}
  downtime: {do: recovery, every: 6h, at_most: 40}
  rattled: provoked
  broken: unhinged
  marked: never
  mends: pool
  notes:
    - A rest gives the day's next recovery roll, and one of 8 hours ends the day too. Nobody spends Effort.
