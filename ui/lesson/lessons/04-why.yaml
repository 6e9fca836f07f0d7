title: Why sample?
about: a grid cannot keep up with many variables
figures: ""
pages:
  - scene: {target: "gaussian(rho=0, dim=2)", view: grid, step-size: 1.7, warmup: 0, start: 0, at: 25, speed: 200, seed: 2, draws: 900}
    say: >
      Two ways to map a posterior in two variables. A grid (left) tries evenly
      spaced points. Markov chain Monte Carlo, or MCMC (right), wanders at random.
    predict: With 900 points each, which will lie closer to the shape?
    choices:
      - {say: the grid, right: true, reply: "Yes: with so few variables a grid is all but exact."}
      - {say: the draws, reply: "With so few, chance leaves them uneven."}
    try: Press space.
    explain: >
      The grid has 30 points a side, and lies on the shape. For one or two
      variables there is no need to sample at all.

  - scene: {target: gaussian(dim=6), view: grid, step-size: 1, warmup: 0, start: 0, at: 100, speed: 2000, draws: 10000}
    say: >
      Now there are six variables, of which we see the first. A grid must try
      every combination of their values.
    predict: How many values of each can 10,000 points pay for?
    number:
      exactly: 4
      too-low: It can afford more than that.
      too-high: The values multiply, so even 5 of each would be 15,625 points.
    try: Press space, and watch the grid's steps.
    explain: >
      Only 4 a side, which makes 4,096 points. So the grid is a rough staircase.
      The draws, at the same cost, still trace the shape.

  - scene: {target: gaussian(dim=13), view: grid, step-size: 0.66, warmup: 0, start: 0, at: 100, speed: 2000, draws: 10000}
    say: >
      Thirteen variables: still a small model.
    predict: How many points would a grid of only 10 a side need?
    choices:
      - {say: "130", reply: "They multiply, and do not add: it is ten million million."}
      - {say: a million, reply: "That pays for six variables. It is ten million million."}
      - {say: ten million million, right: true, reply: "Yes: ten times more for each variable."}
    try: Press space.
    explain: >
      Even 2 a side take 8,192 points, and show only a flat slab. A chain spends
      its points where the posterior is high, so its cost grows slowly, and its
      draws still have the shape. That is why we sample.
