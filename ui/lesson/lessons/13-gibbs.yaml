title: Gibbs
about: no rejections does not mean fast
figures: draws, ESS
pages:
  - scene: {target: gaussian(rho=0), sampler: gibbs, warmup: 0, start: "x=-2,y=2", view: stage, worked: true, at: 1, draws: 1000}
    then: {worked: false}
    say: >
      Gibbs draws x given y, and then y given x. Each draw is exact, so there is
      no step size and nothing is rejected. Here x and y are unrelated.
    predict: How many independent draws (ESS) will 1,000 be worth?
    number:
      between: 750:1250
      too-low: No draw here depends on the one before.
      too-high: They are independent, but no better than that.
    try: "Press → to see each move: across, then up or down. Then space."
    explain: >
      About as many as there are draws. Knowing y says nothing about x, so each
      draw is a fresh one from the whole density.

  - scene: {target: gaussian(rho=0.99), sampler: gibbs, warmup: 0, start: "x=-2,y=-2", view: stage, worked: true, at: 1, draws: 1000}
    say: >
      Now x and y have a correlation of 0.99. Every draw is still exact, and
      still accepted.
    predict: What will the ESS of 1,000 draws be now?
    number:
      between: 0:50
      too-high: Each move can only cross the ridge, which is very thin.
    try: Press → a few times, then space.
    explain: >
      The ESS is only a handful. Given y, x has an sd of only 0.14, so the chain climbs the
      ridge by tiny stairs. The cure is to move along the ridge.

  - scene: {target: gaussian(rho=0.99), sampler: gibbs, view: stage, speed: 500, draws: 1000}
    then: {sampler: nuts}
    say: >
      Find a sampler that does better. s lists them, and each begins with a warm-up.
    goal: {ess: 400, any-sampler: true}
    try: Press s and choose one. Then press space, if it is paused.
    explain: >
      This one is NUTS, which a later lesson explains. Its warm-up learns the
      correlation, and it then moves along the ridge, so its ESS is many times
      that of Gibbs.
