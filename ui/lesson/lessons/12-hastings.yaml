title: The Hastings term
about: lopsided proposals need a correction
figures: draws, accepted, mean
pages:
  - scene: {target: "gamma(3, scale=1)", sampler: mh, step-size: 1, warmup: 0, start: 3, mistake: no-hastings, draws: 20000, trace: latest}
    say: >
      This proposal multiplies x by a random factor, so it never goes below
      zero. The chain accepts by the plain ratio of densities, as before.
    predict: The true mean is 3. Where will the draws' mean settle?
    choices:
      - {say: lower, right: true, reply: "Yes: this proposal pulls towards zero."}
      - {say: at 3, reply: "The plain ratio is right only if both ways are proposed equally."}
      - {say: higher, reply: "Its jumps up are longer, and so are spread more thinly."}
    try: Press space, and compare the estimate with the shape.
    explain: >
      The estimate is too far left, and the mean is near 2. The proposal crowds its
      points together at small x, so a move down is proposed more densely than the
      same move back up. Nothing here corrects for that.

  - scene: {target: "gamma(3, scale=1)", sampler: mh, step-size: 1, warmup: 0, start: 3, seed: 10, worked: true}
    then: {at: 1}
    say: >
      Call the proposal's density q. Hastings multiplies the ratio by
      q(back)/q(forth): how easily the move is undone, over how easily it is made.
    predict: Which moves will that factor favour?
    choices:
      - {say: up, right: true, reply: "Yes: it must cancel the pull towards zero."}
      - {say: down, reply: "Those are favoured already. It must do the opposite."}
      - {say: neither, reply: "That is so only for a proposal that is symmetric."}
    try: Press → a few times, and read the Hastings line.
    explain: >
      For this proposal the factor is the new x over the old x. So it is over one
      for a move up, as here, and under one for a move down.

  - scene: {target: "gamma(3, scale=1)", sampler: mh, step-size: 1, warmup: 0, start: 3, draws: 20000, trace: latest}
    say: >
      The same lopsided proposal, with the Hastings term.
    predict: Where will the mean settle now?
    number:
      between: 2.9:3.1
      too-low: The correction is exact, not partial.
      too-high: The correction is exact, and does not overshoot.
    try: Press space.
    explain: >
      The estimate lies on the shape, and the mean is near 3. Any proposal that
      can reach everywhere will do, so long as the ratio allows for it.
