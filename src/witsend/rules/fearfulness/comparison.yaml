fearfulness:
  characters:
    frail: {iq: 10, will: 9}
    average: {iq: 11, will: 11}
    steely: {iq: 12, will: 13, fearlessness: 2}
  scenes:
    minor: {do: fright, modifier: 2}
    moderate: {do: fright}
    major: {do: fright, modifier: -2}
    severe: {do: fright, modifier: -4}
    extreme: {do: fright, modifier: -4, kind: cosmic}
  rest: {do: wait}
  downtime: {do: downtime}
  rattled: shaken
  broken: unplayable
  marked: marked
  mends: fearfulness
  notes:
    - A mark here is a level of Fearfulness, which takes half a year to fade. Nobody pays for treatment.
