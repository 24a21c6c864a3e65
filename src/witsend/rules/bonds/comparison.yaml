bonds:
  characters:
    frail: {pow: 9, cha: 9, bonds: "Sibling, Friend"}
    average: {pow: 12, cha: 11, bonds: "Sibling, Friend, Partner"}
    steely: {pow: 15, cha: 11, bonds: "Sibling, Friend, Partner"}
  scenes:
    minor: {do: check, loss: 0/1}
    moderate: {do: check, loss: 0/1d4}
    major: {do: check, loss: 1/1d6}
    severe: {do: check, loss: 1d4/1d10}
    extreme: {do: check, loss: 1d6/1d20}
  rest: {do: downtime}
  downtime:
    - {do: downtime}
    - {do: home, pursuit: nature, every: 1 month, at_most: 12}
  rattled: temporary
  broken: lost
  marked: disorder
  mends: san
  choices: {project: never}
  notes:
    - Every scene is unnatural, so nobody adapts, and nobody projects. SAN returns only through a monthly scene at home.
