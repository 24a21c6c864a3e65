# Scenes are minor, moderate, major, severe or extreme. Characters are frail, average or steely.
title: Three Nights at Gallow Mere
rules: neutral
party:
  - {name: Frail, nerve: frail}
  - {name: Average, nerve: average}
  - {name: Steely, nerve: steely}
steps:
  - {do: scene, label: Dead birds on the jetty, intensity: minor}
  - {do: scene, label: The warden's body, intensity: moderate}
  - {do: scene, label: Something at the window, intensity: moderate}
  - {do: rest, label: The first night, duration: 8h}
  - {do: scene, label: The flooded chapel, intensity: moderate}
  - {do: scene, label: The congregation rises, intensity: major}
  - {do: rest, label: Hiding in the boathouse, duration: 30m}
  - label: They take the boat out
    chance: 50%
    steps:
      - {do: scene, label: Dragged under, intensity: severe}
  - {do: rest, label: The second night, duration: 8h}
  - {do: scene, label: The procession, intensity: major, repeat: 2}
  - {do: scene, label: The drowning of the guide, intensity: severe}
  - {do: scene, label: What sleeps in the mere, intensity: extreme}
