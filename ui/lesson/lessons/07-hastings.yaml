title: The Hastings term
about: lopsided proposals need a correction
pages:
  - scene: {target: "gamma(3, scale=1)", sampler: mh, step-size: 1, warmup: 0, start: 3, mistake: no-hastings, draws: 20000}
    say: >
      This proposal multiplies x by a random factor, so it never goes below
      zero. The chain accepts by the plain ratio of densities, as before.
    predict: >
      Will the draws still follow the filled shape?
    try: >
      Press space, and compare the mean with the true mean.
    explain: >
      No: the mean settles near 2, not 3. The proposal crowds its points together
      at small x and spreads them out at large x, so a move down is proposed more
      densely than the same move back up. The plain ratio assumes that both are
      equally likely.

  - scene: {target: "gamma(3, scale=1)", sampler: mh, step-size: 1, warmup: 0, start: 3, worked: true, at: 1, draws: 20000}
    say: >
      Hastings multiplies the ratio by q(back) / q(forth): how easily the move
      could be undone, over how easily it was proposed.
    predict: >
      Will that factor favour moves up, or moves down?
    try: >
      Press → a few times and read the Hastings line. Then press space.
    explain: >
      It favours moves up. For this proposal the factor is the new x over the old
      x, which exactly cancels the pull towards zero. The mean now settles near 3.
