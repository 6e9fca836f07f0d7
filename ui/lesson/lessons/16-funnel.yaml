title: The funnel
about: divergences, and their cure by non-centring
figures: draws, divergences, sd
pages:
  - scene: {target: funnel, sampler: hmc, step-size: 0.5, leapfrog: 4, seed: 7, warmup: 0, start: "x=0.5,y=0", view: stage, var: y, speed: 200, draws: 2000}
    say: >
      y sets the spread of x, as in a model of groups, so the funnel narrows as y
      falls. A divergence (◆) is a path whose steps were too long for the curve.
    predict: Where will the divergences be?
    choices:
      - {say: in the wide mouth, reply: "The curve is gentle there, so the steps are short enough."}
      - {say: at the neck, right: true, reply: "Yes: where the walls are too close for the step."}
      - {say: all over, reply: "They gather, and that is what makes them a useful warning."}
    try: Press space.
    explain: >
      They gather where the neck begins, and the chain gets no further down. So
      the sd of y is under its true value. Divergences mark a region that is being
      missed, and are not safe to ignore.

  - scene:
      model: |
        param z, y
        y ~ normal(0, 3)
        z ~ normal(0, 1)
      view: stage
      var: y
      chains: 1
      speed: 200
      draws: 2000
    say: >
      Non-centring: sample a standard normal z in place of x, and work out
      x = z × exp(y/2) afterwards. This is y against z.
    predict: How many divergences will 2,000 draws have?
    number:
      exactly: 0
      too-low: A count cannot be negative.
      too-high: There is no neck left for a path to fly off.
    try: Press space.
    explain: >
      None. The spread of z is the same at every y, so one step size suits the
      whole density. The draws go as far down as they go up, and the sd of y is
      now close to its true value.

  - scene:
      model: |
        param z, y
        y ~ normal(0, 3)
        z ~ normal(0, 1)
        x = z * exp(y / 2)
        report x
      view: stage
      var: x,y
      chains: 1
      speed: 200
      draws: 2000
    say: >
      The same draws, but with x worked out from each.
    predict: What shape will they make?
    choices:
      - {say: a round cloud, reply: "That is what the sampler sees. The model has not changed."}
      - {say: the funnel, right: true, reply: "Yes, and this time with all of its neck."}
    try: Press space.
    explain: >
      It is the same funnel, with no divergence, and its neck now goes twice as
      far down. Only the sampler's view of the model has changed. When groups have
      little data each, write their model in this way.
