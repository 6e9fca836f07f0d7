title: Toss by toss
about: each observation updates what we believe
figures: mean, sd
pages:
  - scene:
      model: &coin |
        param p
        heads = [1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1, 0]
        p ~ uniform(0, 1)
        heads ~ bernoulli(p)
      prior: true
      view: bayes
      chains: 1
      draws: 8000
      at: 8000
    then: {prior: false, rows: 1}
    say: >
      A bent coin lands heads with an unknown chance p. Before any toss, we hold
      every p from 0 to 1 equally plausible. That level shape is the prior.
    predict: The first toss is heads. Which p does that rule out?
    choices:
      - {say: p = 0, right: true, reply: "Yes: a coin with p = 0 could not have landed heads."}
      - {say: p = 1/2, reply: "A fair coin gives heads half the time, so it is still plausible."}
      - {say: none, reply: "One is gone: at p = 0, heads cannot happen."}
    try: Press > to feed in the toss (1 is heads), and < to take it back.
    explain: >
      The likelihood is the chance of the data at each p. For one head that grows
      with p: a ramp. The posterior (filled) is the prior times the likelihood,
      so here it is the same ramp. Each curve is scaled to an area of one.

  - scene: {model: *coin, rows: 2, view: bayes, chains: 1, draws: 8000, at: 8000}
    then: {rows: 3}
    say: >
      After two heads, p = 1 is the most plausible. We now update this posterior
      with the third toss, which is tails (0).
    predict: At what p will the peak be then?
    number:
      between: 0.6:0.72
      too-low: Two of the three tosses were heads.
      too-high: One tail is enough to rule out p = 1.
    try: Press >. The curve labelled "before" is the last posterior.
    explain: >
      The tail multiplies the curve by the chance of tails at each p, and so
      pulls its right end down to nothing. The peak is at two thirds, the share
      of heads so far. But the curve is wide: three tosses settle very little.

  - scene: {model: *coin, rows: 3, view: bayes, chains: 1, draws: 8000, at: 8000}
    then: {rows: ""}
    say: >
      Nine more tosses are to come, and again two thirds of them are heads.
    predict: What will they do to the posterior?
    choices:
      - {say: nothing, reply: "The peak stays where it is, but there is more evidence for it."}
      - {say: move it, reply: "It sways with each toss, but its peak ends where it began."}
      - {say: narrow it, right: true, reply: "Yes: the same share, from more tosses, is surer."}
    try: Press > nine times. Heads push it right, and tails left.
    explain: >
      After 12 tosses its sd is down to 0.12. Each toss multiplies the curve by one
      more factor, so their order makes no difference to where it ends. Press A
      twice, to go back to the prior and take all the tosses at once.

  - scene:
      model: |
        param p
        heads = [1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 1, 0]
        p ~ beta(4, 12)
        heads ~ bernoulli(p)
      prior: true
      view: bayes
      chains: 1
      draws: 8000
      at: 8000
    then: {prior: false}
    say: >
      Someone who has handled the coin expects mostly tails. This is her prior.
      She sees the same 12 tosses, of which 8 are heads.
    predict: Where will her posterior lie?
    choices:
      - {say: on her prior, reply: "The tosses count for her too: it moves well to the right."}
      - {say: on the likelihood, reply: "Her prior holds it back, well to the left of that."}
      - {say: between them, right: true, reply: "Yes: it is high only where both are."}
    try: Press > for each toss, or A for them all.
    explain: >
      The posterior is a compromise, with a mean of 0.43. It is narrower than
      either the prior or the likelihood, since it has the evidence of both.
      With ever more tosses, the likelihood would narrow and win.
