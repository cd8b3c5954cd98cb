# Red has banished all its other colonies, so no sector is colonizable. Its range is 3.
state:
  protocol: 5
  home: E3
  imperial_track: 3
  productive_track: 3
  scientific_track: 3
  military_track: 3
  owner: {E3: red}
  colony_in: {E3: military}
