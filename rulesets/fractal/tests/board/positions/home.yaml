# Red, with one colony and no units yet, against blue. Its range is 1.
state:
  protocol: 5
  home: E3
  military_track: 1
  owner: {E3: red}
  colony_in: {E3: military}
  objectives: [utopian, mystery, arid]
