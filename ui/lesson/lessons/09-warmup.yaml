title: Warm-up
about: early draws are not typical
figures: draws, step size, mean
pages:
  - scene: {start: 60, at: 60, speed: 30, draws: 300, trace: whole}
    say: >
      In a real problem you do not know where the density is. This chain started
      at 60, far out in the tail, and has made 60 draws. The true mean is 4.
    predict: What will the mean of its first 300 draws be?
    number:
      between: 8:25
      too-low: The way down counts too, and it is long.
      too-high: It does not stay up there for long.
    try: Press space, and watch it come down.
    explain: >
      The chain takes about a third of the run to come down. Those draws tell of
      the start, not of the density, and they drag the mean up to 15.

  - scene: {start: 60, step-size: 2, warmup: 150, speed: 30, draws: 1000, trace: whole}
    say: >
      The same chain again. Its first 150 draws (dimmed) are now set aside as
      warm-up, also called burn-in.
    predict: Will the bad start spoil the mean of the rest?
    choices:
      - {say: "yes, for ever", reply: "A chain forgets: each step depends only on the last."}
      - {say: "no", right: true, reply: "Right: once it is down, it is as if it had begun there."}
    try: Press space, and ] to go faster.
    explain: >
      The descent is all in the dimmed part, and in no estimate. The mean of the
      rest is close to the true mean. In a run of your own, b marks all the draws so
      far as warm-up, and the estimate starts afresh.

  - scene: {start: 60, warmup: 1000, step-size: auto, draws: 2000, trace: whole}
    say: >
      Warm-up has a second use. This chain has just spent 1,000 draws (dimmed)
      adjusting its own step size, from a first guess of 2.
    predict: Will it go on adjusting, now that warm-up is over?
    choices:
      - {say: "yes, to do better", reply: "A step that changed with the chain's history could bias it."}
      - {say: "no, it is frozen", right: true, reply: "Right: the rule must not depend on the chain's past."}
    try: Press space, and watch the step size.
    explain: >
      The step size is still 6.52, just as warm-up left it. So warm-up does two
      jobs: it finds the density, and it tunes the sampler.
