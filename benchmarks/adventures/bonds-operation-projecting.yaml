title: Operation Low Tide
rules: bonds
party:
  - {name: Ada, pow: 14, cha: 11, bonds: "Sister, Chess club 7"}
  - {name: Bram, pow: 10, cha: 8, bonds: "Daughter, Old sergeant 5", san: 44}
  - {name: Cleo, pow: 12, cha: 14, bonds: "Husband, Choir, Mother 9"}
  - {name: Dov, pow: 13, cha: 9, bonds: Twin brother, unnatural: 12, san: 47}
  - {name: Esme, pow: 9, cha: 12, bonds: "Best friend, Landlady 6"}
steps:
  - {do: check, label: The photographs, loss: 0/1}
  - {do: check, label: The body, loss: 0/1d4, source: violence}
  - {do: check, label: The autopsy, loss: 1/1d4}
  - {do: check, label: The widow, loss: 0/1, source: helplessness}
  - {do: sleep}
  - {do: check, label: The ambush, loss: 0/1d4, source: violence}
  - {do: check, label: The interrogation, loss: 0/1d6, source: violence}
  - {do: check, label: The tide ledger, loss: 1/1d6}
  - {do: check, label: Locked in, loss: 0/1d4, source: helplessness}
  - {do: check, label: The drowned get up, loss: 1/1d8}
  - {do: sleep}
  - {do: check, label: The firefight, loss: 0/1d6, source: violence}
  - {do: check, label: A friend goes under, loss: 1/1d6, source: helplessness}
  - {do: check, label: The singing, loss: 0/1d6}
  - {do: check, label: The cistern, loss: 1d4/1d12}
  - {do: check, label: The witnesses, loss: 1/1d8, source: violence}
  - {do: check, label: The report, loss: 0/1d4}
  - {do: reward, amount: 1d6}
