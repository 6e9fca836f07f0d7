title: One step
about: the sampler cannot see the landscape
pages:
  - scene: {seed: 117, worked: true, at: 1}
    say: >
      The filled shape is a density p. A Metropolis chain stands at x (○),
      proposes a point from the dotted bell, and compares p at the two.
    predict: >
      This proposal led downhill. Why was it accepted?
    try: >
      Press → a few times to make more draws, and ← to go back. Look for a
      downhill move that is refused.
    explain: >
      The first proposal had 0.648 times the density of the start. "uniform", a
      random number between nought and one, fell below that ratio, so the chain moved. An uphill move is
      always accepted, and a downhill move with a chance equal to the ratio. A
      chain that only climbed would find the peak and stay there; this one
      visits each place in proportion to its height.

  - scene: {density: 1000 * x * exp(-x/2), bounds: "0:inf", step-size: 2, warmup: 0, start: 2, seed: 117, worked: true, at: 1}
    say: >
      You see the whole shape, but the chain knows only two numbers: p where it
      is, and p at the proposal. Here p is typed without its constant,
      so every value is thousands of times larger.
    predict: >
      The first ratio was 0.648 before. Will the chain move differently?
    try: >
      Read the ratio, and press → a few times.
    explain: >
      It makes exactly the same draws, since any constant cancels in the ratio.
      So MCMC needs p only up to a constant. That is why Bayesians use it: a
      posterior is easy to write down, all but the constant.

  - scene: {seed: 117, draws: 10000}
    say: >
      The trace (left) shows the latest draws, and under them "all" the whole
      run. The line on the right estimates the density from the draws alone.
    predict: >
      Can a blind walker draw the filled shape?
    try: >
      Press space and watch. ] makes it faster.
    explain: >
      After 10,000 draws the line lies on the shape, and the mean of the draws
      is within 0.2 of the true mean. No single step knew anything of the shape:
      it comes from the time that the chain spends in each place.
