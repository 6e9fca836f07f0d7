title: Warm-up
about: early draws are not typical
pages:
  - scene: {start: 60, speed: 20, draws: 300}
    say: >
      In a real problem you do not know where the density is. This chain starts
      at 60, far out in the tail.
    predict: >
      After 300 draws, will their mean be near the true mean?
    try: >
      Press space, and watch the mean.
    explain: >
      The chain needs about 100 draws to come down. Those draws tell of the
      start, not of the density, and they drag the mean above 10. Set aside as
      warm-up (or burn-in), they do no harm: the mean of the rest is within 1 of
      the truth. Press b to treat all so far as warm-up, and then space.

  - scene: {start: 60, warmup: 1000, step-size: auto, draws: 2000}
    say: >
      Warm-up has a second use. This chain has the same bad start, and it has
      just spent 1,000 draws (dimmed) adjusting its own step size.
    predict: >
      Why must the adjusting stop when warm-up ends?
    try: >
      Press space, and check that the step size no longer moves. Press z twice
      for the whole run.
    explain: >
      Tuning found a step between 5 and 8, and then froze it. A step that went on
      changing with the chain's own history could bias the draws. So warm-up does
      both jobs, and none of its draws is in any estimate.
