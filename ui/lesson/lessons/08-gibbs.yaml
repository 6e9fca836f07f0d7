title: Gibbs
about: no rejections does not mean fast
pages:
  - scene: {target: gaussian(rho=0), sampler: gibbs, warmup: 0, start: "x=-2,y=2", view: joint, worked: true, at: 1, draws: 1000}
    say: >
      With two variables, Gibbs draws x given y, and then y given x. Each draw is
      exact, so there is no step size and nothing is rejected.
    predict: >
      Here x and y are unrelated. How many independent draws (ESS) will 1,000
      be worth?
    try: >
      Press → to see each move: across, then up or down. Then press space.
    explain: >
      Nearly as many: the ESS is over 800. Knowing y says nothing about x, so
      each draw is a fresh one from the whole density.

  - scene: {target: gaussian(rho=0.99), sampler: gibbs, warmup: 0, start: "x=-2,y=-2", view: joint, worked: true, at: 1, draws: 1000}
    say: >
      Now x and y have a correlation of 0.99. Every draw is still exact, and
      still accepted.
    predict: >
      How many independent draws will 1,000 be worth now?
    try: >
      Press → a few times, then space.
    explain: >
      Fewer than 30. Given y, x has a standard deviation of only 0.14, so the
      chain climbs the ridge by tiny stairs. The cure is to move along the ridge:
      press s and choose nuts, whose warm-up learns the correlation.
