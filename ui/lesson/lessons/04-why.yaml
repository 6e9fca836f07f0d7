title: Why sample?
about: a grid cannot keep up with many variables
pages:
  - scene: {target: "gaussian(rho=0, dim=2)", view: grid, step-size: 1.7, warmup: 0, start: 0, at: 100, speed: 2000, draws: 10000}
    say: >
      A grid (left) works out the density at evenly spaced points. A Markov chain
      (right) wanders, and is given as many. This density has two variables.
    predict: With 10,000 points each, which will lie closer to the shape?
    choices:
      - {say: the grid, right: true, reply: "Yes: with so few variables a grid is all but exact."}
      - {say: the draws, reply: "They come close, but chance leaves them a little uneven."}
    try: Press space.
    explain: >
      The grid has 100 points a side, and lies on the shape. For one or two
      variables there is no need to sample at all.

  - scene: {target: gaussian(dim=6), view: grid, step-size: 1, warmup: 0, start: 0, at: 100, speed: 2000, draws: 10000}
    say: >
      Now there are six variables, of which we see the first. A grid must try
      every combination of their values.
    predict: How many values of each can 10,000 points pay for?
    number:
      between: 4:5
      too-low: It can afford a few more than that.
      too-high: The values multiply, and 10 of each would be a million points.
    try: Press space, and watch the grid's steps.
    explain: >
      Only 4 a side, which makes 4,096 points. So the grid is a rough staircase.
      The draws, at the same cost, still trace the shape.

  - scene: {target: gaussian(dim=13), view: grid, step-size: 0.66, warmup: 0, start: 0, at: 100, speed: 2000, draws: 10000}
    say: >
      Thirteen variables: still a small model.
    predict: Which method breaks down?
    choices:
      - {say: the grid, right: true, reply: "Yes: it cannot even tell that there is a peak."}
      - {say: the draws, reply: "They are rougher than before, but they have the shape."}
      - {say: both, reply: "The draws are rougher than before, but they have the shape."}
    try: Press space.
    explain: >
      With 2 a side it needs 8,192 points, and sees a flat slab. Each further
      variable multiplies a grid's cost. A chain spends its points only where the
      density is high, so its cost grows slowly. That is why we sample.
