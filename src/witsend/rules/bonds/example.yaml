# Take out `party` to use your campaign's characters as they stand.
title: High Water at the Lindow Works
rules: bonds
choices: {project: when_it_matters}
party:
  - {name: Ada, pow: 14, cha: 11, bonds: "Sister, Chess club 7"}
  - {name: Bram, pow: 10, cha: 8, bonds: "Daughter, Old sergeant 5", san: 44}
  - {name: Cleo, pow: 12, cha: 14, bonds: "Husband, Choir, Mother 9"}
horrors:
  The drowned get up: {do: check, loss: 1/1d8}
steps:
  - {do: check, label: The body in the pump house, loss: 0/1d4, source: violence}
  - {do: lose, label: The tide ledger, amount: 1d4, who: [Ada]}
  - label: They go down to the filter beds
    chance: 60%
    steps:
      - {use: The drowned get up}
    else:
      - {do: sleep, label: A night in the van}
      - {do: check, label: The door locks behind them, loss: 0/1d4, source: helplessness, who: {random: 1}}
  - {do: check, label: What lives in the cistern, loss: 1d4/1d12}
  - {do: reward, label: They open the sluices, amount: 1d4, chance: 50%}
