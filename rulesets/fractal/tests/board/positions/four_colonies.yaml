# Red's range is 2, and it recruits a mech and a lightship. Card 5 ranks its colonies E3, D2, B1, B3.
state:
  protocol: 5
  home: E3
  imperial_track: 1
  productive_track: 1
  scientific_track: 1
  military_track: 1
  owner: {B1: red, B3: red, D2: red, E3: red}
  colony_in: {B1: imperial, B3: military, D2: scientific, E3: productive}
