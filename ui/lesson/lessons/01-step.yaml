title: x
pages:
  - say: hi
