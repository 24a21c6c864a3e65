stability:
  characters:
    frail: {iq: 10, will: 9}
    average: {iq: 11, will: 11}
    steely: {iq: 12, will: 13, fearlessness: 2}
  scenes:
    minor: {do: fear, modifier: 2}
    moderate: {do: fear}
    major: {do: fear, modifier: -2}
    severe: {do: fear, modifier: -4, severity: 2}
    extreme: {do: fear, modifier: -6, severity: 3}
  rest: {do: rest}
  downtime: {do: rest}
  rattled: shock
  broken: breaking
  marked: scarred
  mends: sp
  notes:
    - Every scene costs at least 1 SP, so these rules wear down even those who pass each roll.
