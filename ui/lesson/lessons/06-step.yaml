title: One step
about: the sampler cannot see the landscape
figures: draws, accepted, mean
pages:
  - scene: {seed: 117, worked: true, at: 1}
    say: >
      The islands merge into a hill: a density, whose height at x is called p. A
      chain stands at ○, picks a point from the "proposals" curve, and compares p.
    predict: This proposal led downhill. Why was it accepted?
    choices:
      - {say: by chance, right: true, reply: "Yes: by a chance equal to the ratio of the densities."}
      - {say: all are, reply: "Many are refused. This one was lucky."}
      - {say: it is near the mean, reply: "The chain does not know where the mean is."}
    try: Press → a few times. Look for a downhill move that is refused.
    explain: >
      Here is that first step again. The ratio was 0.648, and "uniform", a random
      number from nought to one, fell below it. Uphill moves are always accepted.
      A chain that only climbed would find the peak and stay; this one visits each
      place in proportion to its height.

  - scene: {density: 1000 * x * exp(-x/2), bounds: "0:inf", step-size: 2, warmup: 0, start: 2, seed: 117, worked: true}
    then: {at: 1}
    say: >
      The same shape, but multiplied by a constant: p at the start was 0.184, and
      is now 736. The same random numbers will be used.
    predict: Will the chain move differently?
    choices:
      - {say: "yes, more boldly", reply: "Both heights grew by the same factor, so their ratio did not."}
      - {say: "no, just the same", right: true, reply: "Yes: it makes exactly the same draws."}
    try: Press →, and read the ratio. It was 0.648.
    explain: >
      The axis has grown with p, but the ratio is 0.648 as before: any constant
      cancels. So MCMC needs p only up to a constant. That is why Bayesians use
      it: a posterior is easy to write down, all but the constant.

  - scene: {seed: 117, hide-truth: true, draws: 10000, trace: latest}
    then: {hide-truth: false}
    say: >
      The shape is now hidden, as it always is from the chain. The trace (left)
      shows the latest draws, and on the right they pile up.
    predict: Can a blind walker draw the hidden shape?
    choices:
      - {say: "yes", right: true, reply: "Yes, given time."}
      - {say: only its peak, reply: "It goes downhill often enough to draw the tail too."}
      - {say: "no", reply: "It can, though no single step knows anything of the shape."}
    try: Press space, and ] to go faster. H reveals the shape.
    explain: >
      After 10,000 draws the estimate lies on the shape, and the mean of the draws
      is close to the true mean. The shape comes from nothing but the time that
      the chain spends in each place.
